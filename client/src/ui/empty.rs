//! What stands where there is nothing to list: why, and what to do about it.

use leptos::prelude::*;
use turnstone_client_logic::address::Address;

use super::{group, link, paragraph};

#[derive(Clone)]
pub struct Empty {
    text: &'static str,
    steps: Vec<(&'static str, Address)>,
}

impl Empty {
    /// Adds a link to a next step. The first is the main one.
    #[must_use]
    pub fn then(mut self, label: &'static str, to: Address) -> Self {
        self.steps.push((label, to));
        self
    }

    pub fn view(&self) -> AnyView {
        let step = |(index, (label, to)): (usize, &(&str, Address))| {
            link(if index == 0 { "button primary" } else { "button" }, None, label, to.clone())
        };
        self.view_with(self.steps.iter().enumerate().map(step).collect())
    }

    /// For steps that are not links.
    pub fn view_with(&self, steps: Vec<AnyView>) -> AnyView {
        if steps.is_empty() {
            return paragraph("empty", self.text);
        }
        group("empty offering", vec![paragraph("", self.text), group("row centred", steps)])
    }
}

/// Words alone will do only where the next step is a control right beside them.
impl From<&'static str> for Empty {
    fn from(text: &'static str) -> Self {
        empty(text)
    }
}

pub fn empty(text: &'static str) -> Empty {
    Empty { text, steps: Vec::new() }
}
