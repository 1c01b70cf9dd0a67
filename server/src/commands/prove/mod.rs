//! `turnstone prove`

mod difficulty;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use turnstone_shared::core::game::GameKind;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::{Aim, Answer, Solution};
use turnstone_shared::games;

use super::resistance::{Resistance, Verdict};
use super::searching::{Limits, explain, turns};
use super::{estimates, files};
use crate::services::catalog::load_valid;
use crate::services::catalog::shipped::{self, CampaignEntry};

#[derive(clap::Args)]
pub struct Options {
    /// A folder laid out like levels/. Without it, the levels built into this program
    folder: Option<PathBuf>,
    /// Only this game's levels
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Only this level
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Write the solver's win where a proof is missing, does not win or is longer, and write
    /// each level's difficulty
    #[arg(long, requires = "folder")]
    write: bool,
    /// Fail where a search could not finish, too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Limits,
}

/// From best to worst. A level gets the worst mark of its checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Proven,
    Unsettled,
    Failed,
}

type Finding = (Mark, String);

#[derive(Clone, Copy)]
struct Par {
    turns: u32,
    is_proven: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let mut marks = Vec::new();
    let mut shelves = BTreeMap::<_, Resistance>::new();
    for (game, entry) in options.selection()? {
        let findings = match options.prove(game, &entry) {
            Ok((findings, verdict)) => {
                shelves.entry((game.info().id, entry.is_extra)).or_default().count(verdict);
                findings
            }
            Err(error) => vec![(Mark::Failed, format!("{error:#}"))],
        };
        let (found, notes): (Vec<_>, Vec<_>) = findings.into_iter().unzip();
        let mark = found.into_iter().fold(Mark::Proven, Mark::max);
        writeln!(io::stdout(), "{:<9} {}: {}", mark.word(), entry.id, notes.join("; "))?;
        marks.push(mark);
    }
    for ((game, are_extras), resistance) in shelves {
        eprintln!("{game}{}: {resistance}", if are_extras { " extras" } else { "" });
    }
    let count = |mark| marks.iter().filter(|&&given| given == mark).count();
    let unsettled = count(Mark::Unsettled);
    let failed = count(Mark::Failed);
    let summary = format!("{} proven, {unsettled} unsettled, {failed} failed", count(Mark::Proven));
    ensure!(failed == 0 && (unsettled == 0 || !options.strict), summary);
    eprintln!("{summary}");
    Ok(())
}

impl Options {
    fn selection(&self) -> Result<Vec<(&'static dyn AnyGame, CampaignEntry)>> {
        let is_wanted =
            |wanted: &Option<String>, id: &str| wanted.as_deref().is_none_or(|it| it == id);
        let mut selection = Vec::new();
        for game in games::all().filter(|game| game.info().kind == GameKind::Puzzle) {
            let path = format!("{}/campaign.toml", game.info().id);
            if is_wanted(&self.game, game.info().id)
                && let Some(campaign) = self.read(&path)?
            {
                let entries =
                    shipped::campaign_entries(&campaign).with_context(|| format!("in {path}"))?;
                let wanted = entries.filter(|entry| is_wanted(&self.level, entry.id.as_str()));
                selection.extend(wanted.map(|entry| (game, entry)));
            }
        }
        ensure!(!selection.is_empty(), "no <game>/campaign.toml lists such a puzzle level");
        Ok(selection)
    }

    fn prove(
        &self,
        game: &dyn AnyGame,
        CampaignEntry { id, teaches, .. }: &CampaignEntry,
    ) -> Result<(Vec<Finding>, Verdict)> {
        let stem = format!("{}/{id}", game.info().id);
        let file = self.read(&format!("{stem}.json"))?.context("its file is missing")?;
        let level = load_valid(game, &file)?.level;
        let solver = level.solver().context("its game has no solver")?;

        let (answer, _) = self.limits.search(id.as_str(), &*solver, Aim::Shortest);
        let (par, finding) = self.settle_par(&*level, &format!("{stem}.proof.jsonl"), &answer)?;
        let estimate = self.estimate(&stem, &*solver)?;
        let mut findings = vec![
            finding,
            self.settle_difficulty(game.info().id, id, estimate.rating)?,
            (Mark::Proven, estimates::describe(&estimate)),
        ];
        for mechanic in teaches {
            let without = (solver.without(mechanic))
                .with_context(|| format!("it teaches `{mechanic}`, which is not a mechanic"))?;
            let (answer, _) =
                self.limits.search(&format!("{id} without {mechanic}"), &*without, Aim::Shortest);
            let (mark, note) = judge_without(par, &answer);
            findings.push((mark, format!("without {mechanic} {note}")));
        }
        Ok((findings, Verdict::of(&*solver, estimate.par, estimate.trial)))
    }

    /// Replays the proof and holds it against the solver's answer.
    fn settle_par(
        &self,
        level: &dyn AnyLevel,
        path: &str,
        answer: &Answer<Json>,
    ) -> Result<(Par, Finding)> {
        let proof = self.read(path)?.context("it has no proof");
        let proven = proof.and_then(|proof| Ok(proof.parse::<Proof>()?.turns(level)?));
        let better = (answer.solution())
            .filter(|solution| !proven.as_ref().is_ok_and(|&turns| turns <= solution.turns));
        let (par, written) = match (better, self.folder.as_ref().filter(|_| self.write)) {
            (Some(solution), Some(folder)) => {
                let proof: Proof = solution.actions().cloned().collect();
                fs::write(folder.join(path), proof.to_string())
                    .with_context(|| format!("cannot write {path}"))?;
                (solution.turns, ", proof written")
            }
            (Some(solution), None) => {
                bail!(
                    "its proof takes {}, but the solver wins in {}",
                    turns(proven?),
                    solution.turns
                )
            }
            (None, _) if matches!(answer, Answer::Unsolvable) && proven.is_err() => {
                bail!("it is unsolvable")
            }
            (None, _) => (proven?, ""),
        };
        let (mark, note) = match answer {
            Answer::Solved(Solution { optimal: false, .. }) => {
                (Mark::Unsettled, ", not proven shortest".to_owned())
            }
            Answer::Unknown(reason) => {
                (Mark::Unsettled, format!(", not proven shortest: {}", explain(*reason)))
            }
            Answer::Solved(solution) if solution.turns == par => (Mark::Proven, String::new()),
            Answer::Solved(_) | Answer::Unsolvable => {
                bail!(
                    "its proof wins in {}, which the solver rules out: the solver has a bug",
                    turns(par)
                )
            }
        };
        Ok((
            Par { turns: par, is_proven: mark == Mark::Proven },
            (mark, format!("par {par}{note}{written}")),
        ))
    }

    /// `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<String>> {
        match &self.folder {
            Some(folder) => files::read_text(&folder.join(path)),
            None => Ok(shipped::text(path).map(str::to_owned)),
        }
    }
}

/// Whether the answer without a mechanic shows that the level needs it. A count of turns that is
/// not proven shortest may be too high, so it settles nothing by being the higher of the two.
fn judge_without<A>(par: Par, answer: &Answer<A>) -> Finding {
    let &Solution { turns: without, optimal, .. } = match answer {
        Answer::Solved(solution) => solution,
        Answer::Unsolvable => return (Mark::Proven, "unsolvable".to_owned()),
        Answer::Unknown(reason) => {
            return (Mark::Unsettled, format!("unknown: {}", explain(*reason)));
        }
    };
    let found = format!("{}{}", if optimal { "" } else { "at most " }, turns(without));
    if (optimal && without > par.turns) || (par.is_proven && without < par.turns) {
        (Mark::Proven, found)
    } else if optimal && par.is_proven {
        (Mark::Failed, format!("{found} as well, so the level does not need it"))
    } else {
        (Mark::Unsettled, format!("{found}, which settles nothing"))
    }
}

impl Mark {
    fn word(self) -> &'static str {
        match self {
            Self::Proven => "proven",
            Self::Unsettled => "unsettled",
            Self::Failed => "FAILED",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Mark::{Failed, Proven, Unsettled};
    use super::*;

    #[test]
    fn a_mechanic_is_needed_only_if_the_two_pars_provably_differ() {
        let marks = |is_proven, optimal| {
            [4, 5, 6].map(|turns| {
                let answer = Answer::<()>::Solved(Solution { turns, optimal, moves: Vec::new() });
                judge_without(Par { turns: 5, is_proven }, &answer).0
            })
        };
        assert_eq!(marks(true, true), [Proven, Failed, Proven]);
        assert_eq!(marks(true, false), [Proven, Unsettled, Unsettled]);
        assert_eq!(marks(false, true), [Unsettled, Unsettled, Proven]);
        assert_eq!(marks(false, false), [Unsettled; 3]);
    }
}
