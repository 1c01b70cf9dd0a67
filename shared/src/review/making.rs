//! Generating a level for the editor to start from.

use std::ops::ControlFlow;

use super::{Clock, REPORT_INTERVAL_MILLIS, Report};
use crate::generate::{AnyGenerator, Request};
use crate::level_file::Header;

pub(super) fn make(
    generator: &dyn AnyGenerator,
    request: &Request,
    name: String,
    clock: Clock,
    report: &mut dyn FnMut(Report),
) {
    let mut next_report = clock();
    let made = generator.generate(request, &Header { id: None, name }, &mut |&headway| {
        if clock() >= next_report {
            next_report = clock() + REPORT_INTERVAL_MILLIS;
            report(Report::Generating(headway));
        }
        ControlFlow::Continue(())
    });
    report(Report::Generated(made.map(|made| made.file).map_err(|failure| failure.to_string())));
}
