//! Generating a level for the editor to start from.

use std::ops::ControlFlow;

use super::{Clock, REPORT_INTERVAL_MILLIS, Reply};
use crate::engine::generate::{AnyGenerator, Request};
use crate::engine::level_file::Header;

pub(super) fn run(
    generator: &dyn AnyGenerator,
    request: &Request,
    name: String,
    clock: Clock,
    report: &mut dyn FnMut(Reply),
) {
    let mut next_report = clock();
    let made = generator.generate(request, &Header { id: None, name }, &mut |&progress| {
        if clock() >= next_report {
            next_report = clock() + REPORT_INTERVAL_MILLIS;
            report(Reply::Generating(progress));
        }
        ControlFlow::Continue(())
    });
    report(Reply::Generated(made.map(|made| made.file).map_err(|failure| failure.to_string())));
}
