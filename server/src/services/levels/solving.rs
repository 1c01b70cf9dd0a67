//! Finding a proof for a draft that is published without the editor's solver.

use std::time::Duration;

use turnstone_shared::core::json::Json;
use turnstone_shared::engine::search::{Aim, Answer, Budget};

use super::Levels;
use crate::platform::error::Result;
use crate::platform::scheduler::{LARGE_JOB_BYTES, Priority, Work};
use crate::services::access::OwnedLevel;

const BUDGET: Budget = Budget { bytes: LARGE_JOB_BYTES, ..Budget::HINT };
/// After this long, the search ends with the best win that it has.
const SEARCH_TIME: Duration = Duration::from_secs(5);

impl Levels {
    /// `None` for a contest.
    pub async fn solve_draft(&self, level: &OwnedLevel) -> Result<Option<Answer<Json>>> {
        let draft = self.checked_draft(level).await?;
        let search = move |work: &mut Work| {
            // A search that was cut short would leave the level with a worse par.
            work.outlast_client();
            work.limit_time(SEARCH_TIME);
            Ok(draft.solver().map(|it| it.solve(Aim::Shortest, BUDGET, &mut work.watcher())))
        };
        self.scheduler.run(Priority::Interactive, search).await
    }
}
