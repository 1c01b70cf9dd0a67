use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};

use super::*;

const DONE: &str = "HTTP/1.0 200 OK\r\n\r\n{}";

/// A site whose log is due for a checkpoint.
async fn site() -> (TempDir, Store, Litestream) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).await.unwrap();
    let litestream = Litestream::hold_log(&store, folder.path()).await.unwrap();
    let fill = "CREATE TABLE rows (filler); INSERT INTO rows VALUES (zeroblob(17000000))";
    store.write.change(sqlx::query(fill)).await.unwrap();
    (folder, store, litestream)
}

async fn commit(store: &Store) {
    store.write.change(sqlx::query("INSERT INTO rows VALUES (1)")).await.unwrap();
}

async fn next_request(listener: &UnixListener) -> UnixStream {
    let mut stream = BufReader::new(listener.accept().await.unwrap().0);
    let mut request = Vec::new();
    stream.read_until(b'}', &mut request).await.unwrap();
    assert!(request.starts_with(b"POST /sync ") && request.ends_with(b"/turnstone.db\"}"));
    stream.into_inner()
}

async fn answer(mut stream: UnixStream, reply: &str) {
    stream.write_all(reply.as_bytes()).await.unwrap();
}

/// Checkpoints as Litestream does, and says whether that restarted the log.
async fn restarts_log(data: &Path) -> bool {
    let mut db = open::options(&data.join(DATABASE)).connect().await.unwrap();
    db.execute("PRAGMA wal_checkpoint(PASSIVE); INSERT INTO rows VALUES (0)").await.unwrap();
    let state = sqlx::query_as("PRAGMA wal_checkpoint(NOOP)").fetch_one(&mut db);
    let (_, pages): (bool, i64) = state.await.unwrap();
    pages < CHECKPOINT_PAGES
}

#[tokio::test]
async fn the_log_restarts_only_once_writes_are_paused_and_copied() {
    let (folder, store, mut litestream) = site().await;
    let listener = UnixListener::bind(&litestream.socket).unwrap();
    let stand_in = async {
        let before_pause = next_request(&listener).await;
        commit(&store).await;
        assert!(!restarts_log(folder.path()).await);
        answer(before_pause, DONE).await;

        let copy = next_request(&listener).await;
        let writer = store.clone();
        let held_up = tokio::spawn(async move { commit(&writer).await });
        assert!(!restarts_log(folder.path()).await);
        answer(copy, DONE).await;

        let checkpoint = next_request(&listener).await;
        assert!(restarts_log(folder.path()).await && !held_up.is_finished());
        answer(checkpoint, DONE).await;
        held_up.await.unwrap();
    };
    let (outcome, ()) = tokio::join!(litestream.checkpoint_if_due(), stand_in);
    outcome.unwrap();

    drop(listener);
    litestream.checkpoint_if_due().await.expect("a short log needs no Litestream");
}

#[tokio::test]
async fn a_litestream_that_hangs_ends_the_pause_with_the_log_held() {
    for answers in [1, 2] {
        let (folder, store, mut litestream) = site().await;
        let listener = UnixListener::bind(&litestream.socket).unwrap();
        let stand_in = async {
            for _ in 0..answers {
                answer(next_request(&listener).await, DONE).await;
            }
        };
        let (outcome, ()) = tokio::join!(litestream.checkpoint_if_due(), stand_in);
        assert!(outcome.unwrap_err().to_string().contains("too slow"));
        commit(&store).await;
        assert!(!restarts_log(folder.path()).await);
    }
}

#[tokio::test]
async fn a_refusal_is_named_and_leaves_the_log_held() {
    let (folder, _store, mut litestream) = site().await;
    let listener = UnixListener::bind(&litestream.socket).unwrap();
    let refusal = "HTTP/1.0 404 Not Found\r\n\r\nno such database\n";
    let stand_in = async { answer(next_request(&listener).await, refusal).await };
    let (outcome, ()) = tokio::join!(litestream.checkpoint_if_due(), stand_in);
    assert_eq!(outcome.unwrap_err().to_string(), "it answered no such database");
    assert!(!restarts_log(folder.path()).await);
}

#[tokio::test]
async fn the_log_is_emptied_while_litestream_is_stopped() {
    for was_killed in [false, true] {
        let (_folder, _store, mut litestream) = site().await;
        if was_killed {
            drop(UnixListener::bind(&litestream.socket).unwrap());
        }
        let error = litestream.checkpoint_if_due().await.unwrap_err();
        assert!(error.to_string().ends_with(LITESTREAM_SOCKET));
        assert_eq!(litestream.log_pages().await.unwrap(), 0);
    }
}

#[test]
fn the_shipped_configuration_agrees() {
    let shipped = include_str!("../../../../deploy/litestream.yml");
    assert!(shipped.contains(&format!("min-checkpoint-page-count: {CHECKPOINT_PAGES}\n")));
    assert!(shipped.contains(&format!("/{LITESTREAM_SOCKET}\n")));
}
