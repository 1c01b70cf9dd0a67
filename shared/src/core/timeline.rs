//! A line of steps with a place in it: the shape of undo and redo.

/// Steps before the position are done; those after it were undone and can be redone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline<T> {
    steps: Vec<T>,
    position: usize,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), position: 0 }
    }
}

impl<T> Timeline<T> {
    /// A timeline whose first `position` steps are done.
    pub fn resume(steps: Vec<T>, position: usize) -> Self {
        let position = position.min(steps.len());
        Self { steps, position }
    }

    /// Does a step, forgetting those that could have been redone.
    pub fn push(&mut self, step: T) {
        self.steps.truncate(self.position);
        self.steps.push(step);
        self.position += 1;
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        let possible = self.position > 0;
        self.position -= usize::from(possible);
        possible
    }

    /// Returns whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        let possible = self.position < self.steps.len();
        self.position += usize::from(possible);
        possible
    }

    pub fn steps(&self) -> &[T] {
        &self.steps
    }

    pub fn done(&self) -> &[T] {
        &self.steps[..self.position]
    }

    pub fn undone(&self) -> &[T] {
        &self.steps[self.position..]
    }

    pub fn latest_mut(&mut self) -> Option<&mut T> {
        self.steps[..self.position].last_mut()
    }
}
