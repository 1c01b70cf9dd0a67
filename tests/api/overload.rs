//! More requests than can wait. The disk is made slow by locking the database.

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::json;
use sqlx::Executor;

use crate::support::{Reply, Server, go};

/// Sends them all while nothing can be written. One must be refused before any write could have
/// been made. Returns the replies that were not refusals.
async fn flood(
    server: &Server,
    requests: impl Iterator<Item: Future<Output = Reply>>,
) -> Vec<Reply> {
    let mut database = server.database().await;
    database.execute("BEGIN IMMEDIATE").await.unwrap();
    let mut replies: FuturesUnordered<_> = requests.collect();
    let first = replies.next().await.unwrap();
    database.execute("ROLLBACK").await.unwrap();

    let (mut refused, answered): (Vec<_>, _) =
        replies.collect::<Vec<_>>().await.into_iter().partition(|reply| reply.status == 503);
    refused.push(first);
    for refusal in refused {
        refusal.problem(503, "overloaded");
        assert_eq!(refusal.header("retry-after"), "1");
    }
    answered
}

#[tokio::test]
async fn writes_beyond_the_queue_are_refused_and_the_rest_are_stored() {
    let server = Server::start().await;
    let visitor = server.visitor();
    // The writer may have taken a whole queue before it meets the lock.
    let guests =
        flood(&server, (0..2 * 1024 + 1).map(|_| visitor.post("/guests", json!({})))).await;
    assert!(guests.len() >= 1024 && guests.iter().all(|reply| reply.status == 201));
    let stored = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM players");
    assert_eq!(
        stored.fetch_one(&mut server.database().await).await.unwrap() as usize,
        guests.len()
    );
}

#[tokio::test]
async fn only_so_many_requests_wait_for_one_session() {
    let server = Server::start().await;
    let table = server.guest().await.open("grid-hall").await;
    let replies = flood(&server, (0..65).map(|_| table.send(0, go("E")))).await;
    assert_eq!(replies.len(), 64);
    assert!(replies.iter().all(|reply| reply.ok()["seq"] == 1));
    assert_eq!(table.session().await["seq"], 1);
}
