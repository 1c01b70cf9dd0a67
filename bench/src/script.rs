//! Games that are known in advance, so that a player need not think or read the replies.

use std::fs;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::site::Site;
use crate::{Options, in_repository};

#[derive(Clone)]
pub struct Script {
    /// The request that opens its session.
    pub opening: String,
    pub actions: Vec<String>,
}

impl Script {
    /// The least that a turn can be: the player waits, and one guard walks on.
    pub fn waiting(turns: usize) -> Self {
        let actions = vec![json!({"type": "turn"}).to_string(); turns];
        Self { opening: json!({"level": "charges-decoy"}).to_string(), actions }
    }

    /// Wins a puzzle by its shipped proof.
    pub fn proof(level: &str) -> Result<Self> {
        let (game, _) = level.split_once('-').context("a level's id starts with its game's")?;
        let proof =
            fs::read_to_string(in_repository(&format!("levels/{game}/{level}.proof.jsonl")))?;
        let actions = proof.lines().map(str::to_owned).collect();
        Ok(Self { opening: json!({"level": level}).to_string(), actions })
    }

    /// Wins a puzzle, restarts and wins again, until it has taken so many turns.
    pub fn repeated_proof(level: &str, turns: usize) -> Result<Self> {
        let Self { opening, mut actions } = Self::proof(level)?;
        actions.push(json!({"type": "restart"}).to_string());
        Ok(Self { opening, actions: actions.into_iter().cycle().take(turns).collect() })
    }

    /// The first seat's side of a simulated contest. Bots are deterministic, so on the same seed
    /// the server's gives the same answers.
    pub fn against_bot(options: &Options, level: &str, bot: &str, most: usize) -> Result<Self> {
        let site = Site::temporary(options, "script")?;
        site.run(&format!("simulate {level} --games 1 --seed s --player medium --opponent {bot}"))?;
        let rows = site.actions()?;
        let rows = rows.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
        let own = rows.iter().filter(|row| row["seat"] == 0).take(most);
        let terms = json!({"mode": "bot", "difficulty": bot, "side": 0, "seed": "s-1"});
        Ok(Self {
            opening: json!({"level": level, "options": terms}).to_string(),
            actions: own.filter_map(|row| row["action"].as_str()).map(str::to_owned).collect(),
        })
    }
}
