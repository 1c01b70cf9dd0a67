//! A player's list of online games: keeping it current, and what in it is news.

use turnstone_shared::api::{OnlineGame, OnlineStage};

/// The list after a game is new or has changed.
pub fn with(games: &[OnlineGame], changed: OnlineGame) -> Vec<OnlineGame> {
    let mut games = games.to_vec();
    match games.iter_mut().find(|game| game.id == changed.id) {
        Some(game) => *game = changed,
        None => games.insert(0, changed),
    }
    games.retain(|game| game.stage != OnlineStage::Withdrawn);
    games
}

/// Those that wait for the player, then those under way, then challenges, then those that are over.
pub fn in_order(games: &[OnlineGame]) -> impl Iterator<Item = &OnlineGame> {
    let rank = |game: &OnlineGame| match game.stage {
        OnlineStage::YourMove => 0,
        OnlineStage::TheirMove => 1,
        OnlineStage::Listed | OnlineStage::Inviting => 2,
        _ => 3,
    };
    // Sorting would add more to the download than this costs.
    (0..=3).flat_map(move |wanted| games.iter().filter(move |game| rank(game) == wanted))
}

/// Whether the opponent of a finished game waits in its rematch.
pub fn offers_rematch(games: &[OnlineGame], game: &OnlineGame) -> bool {
    game.rematch.as_ref().is_some_and(|rematch| games.iter().all(|own| own.id != *rematch))
}

/// The title of a notification, if a game has changed since `before` in a way that deserves one.
pub fn news(before: &[OnlineGame], game: &OnlineGame) -> Option<&'static str> {
    let old = before.iter().find(|old| old.id == game.id)?;
    match (old.stage, game.stage) {
        (old, new) if old == new => None,
        (_, OnlineStage::YourMove) => Some("Your move"),
        (OnlineStage::Listed | OnlineStage::Inviting, OnlineStage::TheirMove) => {
            Some("Your game has begun")
        }
        (_, OnlineStage::Won) => Some("You won"),
        (_, OnlineStage::Lost) => Some("You lost"),
        (_, OnlineStage::Draw) => Some("A draw"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use OnlineStage::{Listed, Lost, TheirMove, Withdrawn, Won, YourMove};

    use super::*;

    fn game(id: &str, stage: OnlineStage) -> OnlineGame {
        OnlineGame {
            id: id.into(),
            game: "ctf".to_owned(),
            level_name: "Yard".to_owned(),
            stage,
            opponent: None,
            move_seconds: 30,
            due_at: None,
            rating: None,
            rematch: None,
        }
    }

    fn ids(games: &[OnlineGame]) -> String {
        in_order(games).map(|game| game.id.as_str()).collect()
    }

    #[test]
    fn changes_add_reorder_and_remove_games() {
        let games = [game("a", Won), game("b", Listed), game("c", TheirMove)];
        assert_eq!(ids(&games), "cba");
        assert_eq!(ids(&with(&games, game("b", YourMove))), "bca");
        assert_eq!(ids(&with(&games, game("b", Withdrawn))), "ca");
        assert_eq!(ids(&with(&games, game("d", Listed))), "cdba");
    }

    #[test]
    fn only_what_the_player_did_not_just_do_is_news() {
        let after = |old, new| news(&[game("a", old)], &game("a", new));
        assert_eq!(after(TheirMove, YourMove), Some("Your move"));
        assert_eq!(after(Listed, TheirMove), Some("Your game has begun"));
        assert_eq!(after(TheirMove, Lost), Some("You lost"));
        assert_eq!([after(YourMove, YourMove), after(YourMove, TheirMove)], [None, None]);
        assert_eq!(news(&[], &game("a", YourMove)), None);
    }

    #[test]
    fn a_rematch_is_on_offer_until_the_player_sits_in_it() {
        let finished = OnlineGame { rematch: Some("b".into()), ..game("a", Won) };
        assert!(offers_rematch(&[], &finished));
        assert!(!offers_rematch(&[game("b", YourMove)], &finished));
    }
}
