//! What the solver's studies of a pack's levels say about the pack.

use serde::{Deserialize, Serialize};
use turnstone_shared::api::Rating;
use turnstone_shared::api::review::{Importance, Solvability, Study};

/// As much of one level's study as its pack's page needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub game: String,
    pub rating: Option<Rating>,
    pub is_unwinnable: bool,
    /// Those without which it cannot be won, or has another par.
    pub mechanics: Vec<String>,
    /// Whether the solver ran out of time before it could tell of them all.
    pub has_doubts: bool,
}

impl Findings {
    pub fn of(game: &str, study: &Study) -> Self {
        let matters = |importance| !matches!(importance, Importance::Idle | Importance::Unknown);
        let mechanics = study.mechanics.iter().filter(|role| matters(role.importance));
        Self {
            game: game.to_owned(),
            rating: study.estimate.map(|estimate| estimate.rating),
            is_unwinnable: study.solvability == Some(Solvability::Unsolvable),
            mechanics: mechanics.map(|role| role.name.clone()).collect(),
            has_doubts: matches!(study.solvability, Some(Solvability::Unknown(_)))
                || study.mechanics.iter().any(|role| role.importance == Importance::Unknown),
        }
    }
}

/// Where a mechanic matters, by the indices of a pack's levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Appearance<'a> {
    pub game: &'a str,
    pub mechanic: &'a str,
    pub first: usize,
    pub later: Vec<usize>,
}

/// In the order in which a player meets them. Two games' mechanics of one name are not the same.
pub fn appearances(levels: &[Option<Findings>]) -> Vec<Appearance<'_>> {
    let mut met: Vec<Appearance> = Vec::new();
    for (index, findings) in levels.iter().enumerate() {
        let Some(Findings { game, mechanics, .. }) = findings else { continue };
        for mechanic in mechanics {
            match met.iter_mut().find(|it| it.game == game && it.mechanic == mechanic) {
                Some(known) => known.later.push(index),
                None => met.push(Appearance { game, mechanic, first: index, later: Vec::new() }),
            }
        }
    }
    met
}

#[cfg(test)]
mod tests {
    use turnstone_shared::api::review::MechanicRole;

    use super::*;

    fn studied(game: &str, roles: &[(&str, Importance)]) -> Findings {
        let role = |&(name, importance): &(&str, Importance)| MechanicRole {
            name: name.to_owned(),
            effect: String::new(),
            importance,
        };
        Findings::of(
            game,
            &Study { mechanics: roles.iter().map(role).collect(), ..Study::default() },
        )
    }

    #[test]
    fn a_mechanic_first_appears_where_it_is_known_to_matter() {
        let levels = [
            Some(studied("grid", &[("keys", Importance::Idle), ("ice", Importance::Essential)])),
            None,
            Some(studied(
                "grid",
                &[("keys", Importance::Unknown), ("ice", Importance::Obstacle(2))],
            )),
            Some(studied("charges", &[("ice", Importance::Essential)])),
            Some(studied("grid", &[("keys", Importance::Shortcut(9))])),
        ];
        let found = appearances(&levels);
        let found: Vec<_> = found.iter().map(|it| (it.mechanic, it.first, &it.later[..])).collect();
        assert_eq!(found, [("ice", 0, &[2][..]), ("ice", 3, &[]), ("keys", 4, &[])]);
        let doubts: Vec<_> = levels.iter().flatten().map(|level| level.has_doubts).collect();
        assert_eq!(doubts, [false, true, false, false]);
    }
}
