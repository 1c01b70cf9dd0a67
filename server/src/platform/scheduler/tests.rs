use std::sync::mpsc;

use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::Requester::Player;
use super::*;

/// A job that holds so much memory and computes until it is stopped. Returns once it has begun.
async fn endless(
    scheduler: &Scheduler,
    player: i64,
    bytes: usize,
) -> (JoinHandle<impl Sized + use<>>, oneshot::Receiver<Stop>) {
    let (tell_begun, begun) = oneshot::channel();
    let (tell_stopped, stopped) = oneshot::channel();
    let scheduler = scheduler.clone();
    let job = move |work: &mut Work| {
        work.check_holding(bytes)?;
        tell_begun.send(()).unwrap();
        let stop = std::iter::repeat_with(|| work.check()).find_map(Result::err);
        Ok(tell_stopped.send(stop.unwrap()))
    };
    let answer = async move { scheduler.run(Priority::Interactive, job).await };
    let client = tokio::spawn(on_behalf_of(Player(player), answer));
    begun.await.unwrap();
    (client, stopped)
}

#[test]
fn requesters_take_turns_however_much_each_asks_for() {
    let queue = Queue::new(1, 1);
    let mut waiting =
        Vec::from([1, 1, 1, 2, 2, 3].map(|player| (player, queue.join(Player(player)))));
    let mut order = Vec::new();
    while let Some(index) = waiting.iter_mut().position(|(_, place)| place.try_recv().is_ok()) {
        order.push(waiting.remove(index).0);
    }
    assert_eq!(order, [1, 2, 3, 1, 2, 1]);
}

#[test]
fn one_requester_cannot_take_every_place() {
    let queue = Queue::new(2, 1);
    let [mut first, mut second, mut other] = [1, 1, 2].map(|player| queue.join(Player(player)));
    let places = [first.try_recv(), second.try_recv(), other.try_recv()];
    assert_eq!(places.each_ref().map(Result::is_ok), [true, false, true]);
}

#[test]
fn the_place_of_one_who_left_goes_to_the_next() {
    let queue = Queue::new(1, 1);
    let [held, left, mut next] = [1, 2, 3].map(|player| queue.join(Player(player)));
    drop((left, held));
    assert!(next.try_recv().is_ok());
}

#[tokio::test]
async fn a_short_job_ends_beside_endless_ones_on_one_core() {
    let scheduler = Scheduler::for_cores(1);
    let _endless = (endless(&scheduler, 1, 0).await, endless(&scheduler, 2, 0).await);
    for priority in [Priority::Turn, Priority::Interactive, Priority::Background] {
        assert_eq!(scheduler.run(priority, |work| Ok(work.check())).await.unwrap(), Ok(()));
    }
}

#[tokio::test]
async fn a_job_stops_when_its_client_hangs_up() {
    let (client, stopped) = endless(&Scheduler::for_cores(1), 1, 0).await;
    client.abort();
    assert_eq!(stopped.await.unwrap(), Stop::Unwanted);
}

#[tokio::test]
async fn a_large_job_waits_for_another_until_its_deadline_and_a_small_one_does_not() {
    let scheduler = Scheduler::for_cores(1);
    let _large = endless(&scheduler, 1, 64 << 20).await;
    let hold = |bytes, time| {
        scheduler.run(Priority::Interactive, move |work| {
            work.limit_time(time);
            Ok(work.check_holding(bytes))
        })
    };
    assert_eq!(hold(1 << 20, Duration::from_hours(1)).await.unwrap(), Ok(()));
    assert_eq!(hold(64 << 20, Duration::from_millis(50)).await.unwrap(), Err(Stop::OutOfTime));
    assert_eq!(hold(1 << 30, Duration::from_hours(1)).await.unwrap(), Err(Stop::OutOfMemory));
}

#[tokio::test]
async fn jobs_beyond_a_requesters_share_of_the_queue_are_refused_and_others_are_not() {
    let scheduler = Scheduler::for_cores(2);
    let (release, released) = mpsc::channel::<()>();
    let mut jobs = vec![scheduler.run(Priority::Turn, move |_| Ok(_ = released.recv())).boxed()];
    let room = MOST_BEGUN_EACH + MOST_WAITING_EACH;
    jobs.extend((1..room).map(|_| scheduler.run(Priority::Turn, |_| Ok(())).boxed()));
    assert!(jobs.iter_mut().all(|job| job.now_or_never().is_none()));

    assert!(matches!(scheduler.run(Priority::Turn, |_| Ok(())).await, Err(Error::Overloaded)));
    let other = scheduler.clone();
    let other = on_behalf_of(Player(1), async move { other.run(Priority::Turn, |_| Ok(())).await });
    assert!(other.await.unwrap().is_ok());
    drop(release);
    assert!(join_all(jobs).await.iter().all(Result::is_ok));
}
