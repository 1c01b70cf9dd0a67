//! Finding the line of the file that a problem is about.

use std::collections::BTreeMap;

use crate::core::problem::Problem;

/// Past this many errors or warnings, the rest are only counted.
const MOST_LISTED: usize = 200;

/// Where the value at each JSON Pointer of the draft was written.
#[derive(Debug, Default)]
pub(super) struct Lines(BTreeMap<String, Written>);

#[derive(Debug)]
struct Written {
    line: u32,
    /// Differs from the draft's pointer if a faulty list entry before it was left out.
    path: String,
}

impl Lines {
    pub fn insert(&mut self, path: &str, line: u32) {
        self.0.insert(path.to_owned(), Written { line, path: path.to_owned() });
    }

    /// Follows a list entry that moved up because a faulty one before it was left out.
    pub fn moved(&mut self, from: &str, to: &str) {
        self.take(to);
        for (path, written) in self.take(from) {
            self.0.insert(path.replacen(from, to, 1), written);
        }
    }

    /// Removes a path and all below it. `0` is the character after `/`.
    fn take(&mut self, path: &str) -> Vec<(String, Written)> {
        self.0.extract_if(path.to_owned()..format!("{path}0"), |_, _| true).collect()
    }

    /// Gives each problem its line, and puts them in the order of the file.
    pub fn locate(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        for problem in problems.iter_mut().filter(|problem| problem.line.is_none()) {
            if let Some(written) = problem.path.as_deref().and_then(|path| self.nearest(path)) {
                problem.line = Some(written.line);
                problem.path = Some(written.path);
            }
        }
        problems.sort_by_key(|problem| problem.line);
        if problems.len() > MOST_LISTED {
            let unlisted = problems.len() - MOST_LISTED;
            problems.truncate(MOST_LISTED);
            problems.push(Problem::new(format!("There are {unlisted} more problems.")));
        }
        problems
    }

    /// The pointer into the file for a pointer into the draft.
    pub fn as_written(&self, path: &str) -> Option<String> {
        self.nearest(path).map(|written| written.path)
    }

    /// A value that was left to its default has no line, so the nearest one around it stands in.
    fn nearest(&self, path: &str) -> Option<Written> {
        let mut around = path;
        loop {
            if let Some(written) = self.0.get(around) {
                let path = format!("{}{}", written.path, &path[around.len()..]);
                return Some(Written { line: written.line, path });
            }
            around = around.rsplit_once('/')?.0;
        }
    }
}
