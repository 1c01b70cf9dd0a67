//! The moves that a seat may make, as they are told to a program.

use serde::Serialize;
use serde_json::{Value, json};

use crate::core::json::{Json, json};

/// Where moves are built from parts there can be billions, so only so many are listed.
const MOST_COMBINATIONS: usize = 1_000;

#[derive(Debug, Serialize)]
pub struct Legal {
    /// Every move. `None` if there are too many, and then there are `parts`.
    #[serde(rename = "legal")]
    pub moves: Option<Vec<Json>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Parts>,
}

/// How to build any move of a game in which one action bundles independent choices.
#[derive(Debug, Serialize)]
pub struct Parts {
    /// That of the action.
    pub r#type: &'static str,
    pub lists: Vec<PartList>,
}

/// A field of an action that holds a list: one item from each of at most `most` of the groups.
#[derive(Debug, Serialize)]
pub struct PartList {
    field: &'static str,
    most: usize,
    groups: Vec<Vec<Value>>,
}

impl Legal {
    pub fn listed(moves: &[impl Serialize]) -> Self {
        Self { moves: Some(moves.iter().map(json).collect()), parts: None }
    }

    pub fn built_from(parts: Parts) -> Self {
        Self { moves: parts.combinations(), parts: Some(parts) }
    }
}

impl Parts {
    fn combinations(&self) -> Option<Vec<Json>> {
        let mut moves = vec![json!({"type": self.r#type})];
        for list in &self.lists {
            let selections = list.selections()?;
            if moves.len() * selections.len() > MOST_COMBINATIONS {
                return None;
            }
            let with_each = |begun: &Value| {
                let with = |selection| {
                    let mut action = begun.clone();
                    action[list.field] = json!(selection);
                    action
                };
                selections.iter().map(with).collect::<Vec<_>>()
            };
            moves = moves.iter().flat_map(with_each).collect();
        }
        Some(moves.iter().map(json).collect())
    }
}

impl PartList {
    /// Empty groups are left out, and `most` is at most the number of the rest.
    pub fn new<T: Serialize>(
        field: &'static str,
        most: usize,
        groups: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Self {
        let groups = groups.into_iter().map(|group| group.into_iter().map(|item| json!(item)));
        let groups: Vec<Vec<_>> =
            groups.map(Vec::from_iter).filter(|group| most > 0 && !group.is_empty()).collect();
        Self { field, most: most.min(groups.len()), groups }
    }

    fn selections(&self) -> Option<Vec<Vec<&Value>>> {
        let mut selections = vec![Vec::new()];
        for group in &self.groups {
            let with_room = selections.iter().filter(|selection| selection.len() < self.most);
            let longer: Vec<_> = with_room
                .flat_map(|begun| group.iter().map(move |item| [&begun[..], &[item]].concat()))
                .collect();
            selections.extend(longer);
            if selections.len() > MOST_COMBINATIONS {
                return None;
            }
        }
        Some(selections)
    }
}
