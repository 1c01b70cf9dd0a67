//! Guards all step at once, and this settles who gives way.

/// Takes where each guard stands and where it wants to be, and cancels every step that cannot be
/// made by setting its wish back to where it stands.
pub(super) fn settle<T: Copy + Eq>(standing: &[T], wishes: &mut [T]) {
    let guards = 0..standing.len();
    let clashes = |wishes: &[T], guard: usize| {
        guards.clone().filter(|&other| other != guard).any(|other| {
            let swaps = wishes[guard] == standing[other] && wishes[other] == standing[guard];
            wishes[guard] == wishes[other] || swaps
        })
    };
    // A guard that stays wants its own tile, so each cancelled step may cancel the one behind it.
    let mut cancelled = true;
    while std::mem::take(&mut cancelled) {
        for guard in guards.clone() {
            let wanted = wishes[guard];
            if wanted == standing[guard] || !clashes(wishes, guard) {
                continue;
            }
            // All who want the tile give way together, or the last of them would find it free.
            for rival in guards.clone() {
                if wishes[rival] == wanted {
                    wishes[rival] = standing[rival];
                }
            }
            cancelled = true;
        }
    }
}
