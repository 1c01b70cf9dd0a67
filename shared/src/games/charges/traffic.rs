//! Guards all step at once, and this settles who gives way.

/// Takes where each guard stands and where it wants to be, and cancels every step that cannot be
/// made by setting its wish back to where it stands.
pub(super) fn settle<T: Copy + Eq>(standing: &[T], wishes: &mut [T]) {
    for guard in 0..standing.len() {
        let here = standing[guard];
        let wanted = wishes[guard];
        // A guard that stays wants its own tile, so this also covers walking into one.
        let clashes = |other: usize| {
            let swaps = standing[other] == wanted && wishes[other] == here;
            other != guard && (wishes[other] == wanted || swaps)
        };
        if wanted != here && (0..standing.len()).any(clashes) {
            close(wanted, standing, wishes);
        }
    }
}

/// Lets nobody enter `tile`. Those who wanted to stay where they are, which closes their tiles too.
fn close<T: Copy + Eq>(tile: T, standing: &[T], wishes: &mut [T]) {
    for (guard, &here) in standing.iter().enumerate() {
        if wishes[guard] == tile && here != tile {
            wishes[guard] = here;
            close(here, standing, wishes);
        }
    }
}
