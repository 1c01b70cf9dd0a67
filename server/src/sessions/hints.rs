//! Giving hints, and marking those who take them.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use turnstone_shared::api::{Hint, HintRequest, Outlook};
use turnstone_shared::command::{Refusal, ShellRefusal};
use turnstone_shared::game::{Seat, Status};
use turnstone_shared::search::{Budget, Progress};

use super::Sessions;
use crate::error::{Error, Result};
use crate::store::PlayerKey;

/// After this long, a search ends with what it has.
const SEARCH_TIME: Duration = Duration::from_secs(5);

impl Sessions {
    pub async fn hint(&self, id: &str, player: PlayerKey, request: HintRequest) -> Result<Hint> {
        let (live, place) = self.hold_for(id, player).await?;
        let history = live.play.run.history().ok_or(Error::NoHints)?;
        let (sent, current) = (request.seq, live.play.seq(place));
        if sent != current {
            return Err(Error::StaleSeq { sent, current });
        }
        if live.is_closed() || live.play.run.status(Seat::FIRST) == Status::Won {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let (session, length) = (live.record.key, live.play.length);
        let level = Arc::clone(&live.revision.level);
        // The player may go on moving during the search.
        drop(live);

        let search = move || {
            let solver = level.solver().ok_or(Error::NoHints)?;
            let began = Instant::now();
            let mut in_time = |_: &Progress| match began.elapsed() < SEARCH_TIME {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            Ok(solver.hint(&history, request.step, Budget::HINT, &mut in_time)?)
        };
        let hint = self.searchers.run(search).await?;
        // A search that found nothing has given nothing away.
        if hint.outlook != Outlook::Unknown {
            self.store.write.add_hint(session, length, request.step, self.clock.now()).await?;
        }
        Ok(hint)
    }
}
