mod cases;
mod checks;
mod rules;
mod search;

use serde_json::Value;

use super::*;
use crate::engine::level_file::load_str;

fn level(file: &Value) -> Level {
    load_str::<Grid>(&file.to_string()).unwrap_or_else(|problems| panic!("{problems:#?}")).level
}

fn start(level: &Level) -> State {
    Grid::start(level, &Setup::default())
}
