use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde_json::json;

use super::*;
use crate::core::game::{GameKind, Status};
use crate::engine::contest::{BotSkill, Mode};
use crate::engine::replay::Actor;

fn assert_spelt_as_in_json<T>(variants: &[T])
where
    T: Copy + Debug + PartialEq + Serialize + Display + FromStr + Into<&'static str>,
{
    for &variant in variants {
        let word: &str = variant.into();
        assert_eq!(json!(variant), json!(word));
        assert_eq!(variant.to_string(), word);
        assert_eq!(word.parse().ok(), Some(variant));
    }
    assert!("no such word".parse::<T>().is_err());
}

#[test]
fn an_enum_has_the_same_words_as_text_and_as_json() {
    assert_spelt_as_in_json(&[Actor::Player, Actor::Bot, Actor::Clock, Actor::Referee]);
    assert_spelt_as_in_json(&[Bots::Exclude, Bots::Include, Bots::Only]);
    assert_spelt_as_in_json(&BotSkill::ALL);
    assert_spelt_as_in_json(&[GameKind::Puzzle, GameKind::Contest]);
    assert_spelt_as_in_json(&[HintStep::Outlook, HintStep::Place, HintStep::Move]);
    assert_spelt_as_in_json(&[LevelOrder::Newest, LevelOrder::MostLiked, LevelOrder::MostPlayed]);
    assert_spelt_as_in_json(&[Mode::Bot, Mode::HotSeat, Mode::Online]);
    assert_spelt_as_in_json(&[Purpose::Play, Purpose::Test, Purpose::Playtest, Purpose::Daily]);
    assert_spelt_as_in_json(&[ReportReason::Offensive, ReportReason::Spam, ReportReason::Other]);
    assert_spelt_as_in_json(&[Role::Player, Role::Analyst, Role::Admin]);
    assert_spelt_as_in_json(&[Shelf::Liked, Shelf::Unplayed]);
    assert_spelt_as_in_json(&[Status::Playing, Status::Won, Status::Lost, Status::Draw]);
    assert_spelt_as_in_json(&[Vantage::First, Vantage::Second, Vantage::Full]);
}

#[test]
fn hot_seat_has_the_same_aliases_as_text_and_as_json() {
    for alias in ["hotseat", "hot-seat"] {
        assert_eq!(alias.parse(), Ok(Mode::HotSeat));
        assert_eq!(serde_json::from_value::<Mode>(json!(alias)).unwrap(), Mode::HotSeat);
    }
}

#[test]
fn a_win_earns_two_stars_up_to_one_and_a_half_times_par() {
    assert_eq!([4, 5, 6, 8, 9].map(|turns| stars(turns, Some(5))), [3, 3, 2, 2, 1]);
    assert_eq!(stars(99, None), 3);
}
