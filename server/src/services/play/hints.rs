//! Giving hints, and marking those who take them.

use std::sync::Arc;
use std::time::Duration;

use turnstone_shared::api::{Hint, HintRequest, SessionId};
use turnstone_shared::core::command::{Refusal, ShellRefusal};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::search::Budget;

use super::Sessions;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{LARGE_JOB_BYTES, Priority, Work};
use crate::store::PlayerKey;

const BUDGET: Budget = Budget { bytes: LARGE_JOB_BYTES, ..Budget::HINT };
/// After this long, a search ends with what it has.
const SEARCH_TIME: Duration = Duration::from_secs(5);
/// So that a shipped level's hint comes within a second, with time left to free the search.
const SHIPPED_SEARCH_TIME: Duration = Duration::from_millis(700);

impl Sessions {
    pub async fn hint(
        &self,
        id: &SessionId,
        player: PlayerKey,
        request: HintRequest,
    ) -> Result<Hint> {
        let (live, place) = self.hold_for(id, player).await?;
        let history = self.history(&live).await?.ok_or(Error::NoHints)?;
        live.require_seq(place, request.seq)?;
        if live.is_closed() || live.play.run.status(Seat::FIRST) == Status::Won {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let session = live.record.key;
        let length = live.play.length;
        let level = Arc::clone(&live.revision.level);
        let record = &live.revision.record;
        let shipped = self.catalog.level(&record.level).ok();
        let shipped = shipped.filter(|shipped| shipped.revision.record.key == record.key);
        // The player may go on moving during the search.
        drop(live);

        let proof = shipped.and_then(|shipped| shipped.proof.clone()).unwrap_or_default();
        let time = if shipped.is_some() { SHIPPED_SEARCH_TIME } else { SEARCH_TIME };
        let search = move |work: &mut Work| {
            work.limit_time(time);
            let solver = level.solver().ok_or(Error::NoHints)?;
            let watcher = &mut work.watcher();
            Ok(solver.hint(&history, proof.actions(), request.step, BUDGET, watcher)?)
        };
        let idea = shipped.and_then(|shipped| shipped.idea.clone());
        let hint = Hint { idea, ..self.scheduler.run(Priority::Interactive, search).await? };
        if hint.gives_anything_away() {
            self.store.write.add_hint(session, length, request.step, self.clock.now()).await?;
        }
        Ok(hint)
    }
}
