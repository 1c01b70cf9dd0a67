//! What cards say.

use turnstone_shared::core::game::GameInfo;

use crate::platform::day::Day;

pub const SITE: &str = "Turn-based grid games: play, design and study them.";
/// Chat programs show about this much of a description.
const DESCRIPTION_CHARS: usize = 200;

/// `by Ada`. A name from a pack file is told as that file's claim.
pub fn byline(player: &str, claimed_author: Option<&str>) -> String {
    match claimed_author.filter(|&name| name != player) {
        Some(name) => format!("imported by {player} (its file credits {name})"),
        None => format!("by {player}"),
    }
}

/// `own` is what its author says of it, which may be nothing.
pub fn level(game: GameInfo, byline: Option<String>, par: Option<u32>, own: &str) -> String {
    let by = byline.map(|byline| format!(" {byline}")).unwrap_or_default();
    let par = par.map(|par| format!(", par {par}")).unwrap_or_default();
    let more = if own.is_empty() { game.tagline.to_owned() } else { excerpt(own) };
    format!("A {} level{by}{par}. {more}", game.name)
}

pub fn campaign(game: GameInfo, levels: usize) -> String {
    format!("{} {}.", game.tagline, count_levels(levels))
}

pub fn collection(byline: &str, levels: usize, own: &str) -> String {
    let text = format!("A pack of {} {byline}. {}", count_levels(levels), excerpt(own));
    text.trim_end().to_owned()
}

pub fn dailies(day: Day, today: Day, games: &[&str]) -> String {
    let terms = if day == today {
        "Everyone gets the same boards, and only your first try is ranked."
    } else {
        "The day is over, but its boards can still be played."
    };
    format!("{}. {terms}", games.join(", "))
}

/// Says nothing of who played, or of how it went.
pub fn replay(game: GameInfo) -> String {
    format!("Watch a game of {}, move by move. {}", game.name, game.tagline)
}

fn count_levels(levels: usize) -> String {
    format!("{levels} level{}", if levels == 1 { "" } else { "s" })
}

/// The start of a text on one line, cut between words where it has any.
fn excerpt(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = line.char_indices().nth(DESCRIPTION_CHARS) else { return line };
    let last_space = line[..end].rfind(' ').filter(|&space| space > end / 2);
    format!("{}…", &line[..last_space.unwrap_or(end)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carried_credit_never_takes_the_players_place() {
        assert_eq!(byline("Ada", Some("Bo")), "imported by Ada (its file credits Bo)");
        assert_eq!([byline("Ada", Some("Ada")), byline("Ada", None)], ["by Ada"; 2]);
    }

    #[test]
    fn an_excerpt_is_one_line_and_ends_between_words_if_it_can() {
        assert_eq!(excerpt("One.\n\n  Two."), "One. Two.");
        assert_eq!(excerpt(&"garden ".repeat(90)), ["garden"; 28].join(" ") + "…");
        assert_eq!(excerpt(&format!("a {}", "庭".repeat(900))), format!("a {}…", "庭".repeat(198)));
    }
}
