//! How a win compares with par, and with the other players' best.

use turnstone_shared::api::{Leaderboard, Tally};

const COLUMNS: u32 = 6;

/// One bar of the chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub label: String,
    /// How many other players' best lies here.
    pub others: u32,
    pub is_own: bool,
}

pub fn against_par(turns: u32, par: u32) -> String {
    match turns.abs_diff(par) {
        0 => "on par".to_owned(),
        by if turns > par => format!("{by} over par"),
        by => format!("{by} under par"),
    }
}

/// A leaderboard's results without the viewer's own, fewest turns first.
pub fn others(board: &Leaderboard) -> Vec<Tally> {
    let own = board.own.as_ref().map(|own| own.turns);
    let without_own = |&Tally { turns, players }: &Tally| {
        let players = players.saturating_sub((own == Some(turns)).into());
        (players > 0).then_some(Tally { turns, players })
    };
    board.histogram.iter().filter_map(without_own).collect()
}

pub fn against_others(turns: u32, others: &[Tally], is_ranked: bool) -> String {
    let Some(best) = others.first().map(|best| best.turns) else {
        let own = if is_ranked { " Yours is the score to beat." } else { "" };
        return format!("Nobody else is ranked here yet.{own}");
    };
    let all: u32 = others.iter().map(|tally| tally.players).sum();
    let behind: u32 = others.iter().filter(|it| it.turns > turns).map(|it| it.players).sum();
    match (all, behind) {
        (1, 1) => "Better than the one other player.".to_owned(),
        (1, _) if best == turns => "Level with the one other player.".to_owned(),
        (1, _) => format!("The one other player took {best}."),
        _ if behind == all => format!("Better than all {all} other players."),
        _ if best == turns => format!("Level with the best of {all} other players."),
        (_, 0) => format!("The best of {all} other players took {best}."),
        _ => format!("Better than {behind} of {all} other players. The best took {best}."),
    }
}

/// The first column is par or better, or without a par the best result. The last has no end.
pub fn columns(turns: u32, par: Option<u32>, others: &[Tally]) -> Vec<Column> {
    let first = par.unwrap_or_else(|| others.first().map_or(turns, |best| best.turns.min(turns)));
    // The closed columns reach to half as much again, where the second star is lost.
    let width = first.div_ceil(2).div_ceil(COLUMNS - 2).max(1);
    let column_of = |turns: u32| turns.saturating_sub(first).div_ceil(width).min(COLUMNS - 1);
    let column = |index: u32| {
        let most = first + index * width;
        let label = match index {
            0 if par.is_some() => format!("Par {first}"),
            _ if index == COLUMNS - 1 => format!("{}+", most - width + 1),
            _ if index == 0 || width == 1 => most.to_string(),
            _ => format!("{}–{most}", most - width + 1),
        };
        let here = others.iter().filter(|tally| column_of(tally.turns) == index);
        Column { label, others: here.map(|it| it.players).sum(), is_own: column_of(turns) == index }
    };
    (0..COLUMNS).map(column).collect()
}

#[cfg(test)]
mod tests {
    use turnstone_shared::api::Placing;

    use super::*;

    fn tallies(counts: &[(u32, u32)]) -> Vec<Tally> {
        counts.iter().map(|&(turns, players)| Tally { turns, players }).collect()
    }

    #[test]
    fn a_win_is_on_over_or_under_par() {
        assert_eq!([4, 6, 3].map(|it| against_par(it, 4)), ["on par", "2 over par", "1 under par"]);
    }

    #[test]
    fn the_viewers_own_best_is_not_among_the_others() {
        let board = Leaderboard {
            revision: 1,
            par: Some(3),
            difficulty: None,
            items: Vec::new(),
            own: Some(Placing { rank: 1, name: "Ada".to_owned(), turns: 3, at: 0, replay: None }),
            histogram: tallies(&[(3, 1), (5, 2)]),
            earlier_revisions: Vec::new(),
        };
        assert_eq!(others(&board), tallies(&[(5, 2)]));
    }

    #[test]
    fn each_standing_has_its_sentence() {
        let crowd = tallies(&[(4, 1), (6, 2), (9, 1)]);
        let said = |turns| against_others(turns, &crowd, true);
        assert_eq!(said(3), "Better than all 4 other players.");
        assert_eq!(said(4), "Level with the best of 4 other players.");
        assert_eq!(said(5), "Better than 3 of 4 other players. The best took 4.");
        assert_eq!(said(9), "The best of 4 other players took 4.");
        assert_eq!(against_others(5, &crowd[..1], true), "The one other player took 4.");
    }

    #[test]
    fn only_a_ranked_win_is_the_score_to_beat() {
        assert!(against_others(3, &[], true).ends_with("Yours is the score to beat."));
        assert_eq!(against_others(3, &[], false), "Nobody else is ranked here yet.");
    }

    #[test]
    fn every_result_falls_in_the_column_that_names_it() {
        let crowd = tallies(&[(10, 1), (12, 2), (13, 3), (14, 4), (20, 5), (21, 6), (900, 7)]);
        let columns = columns(15, Some(12), &crowd);
        let told: Vec<_> = columns.iter().map(|it| (&*it.label, it.others, it.is_own)).collect();
        let expected = [
            ("Par 12", 3, false),
            ("13–14", 7, false),
            ("15–16", 0, true),
            ("17–18", 0, false),
            ("19–20", 5, false),
            ("21+", 13, false),
        ];
        assert_eq!(told, expected);
    }

    #[test]
    fn without_a_par_the_columns_start_at_the_best_result() {
        let labels = columns(7, None, &tallies(&[(5, 1)])).into_iter().map(|it| it.label);
        assert_eq!(labels.collect::<Vec<_>>(), ["5", "6", "7", "8", "9", "10+"]);
    }
}
