//! Plays a replay on the page's own board, a frame at a time, and makes a GIF of it.

use std::pin::Pin;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_client_logic::gif::{self, Full, Gif};

use super::{Made, Order};
use crate::browser::settings;
use crate::browser::snapshots::{Script, Snapshots};
use crate::kit::replay::ReplayPlayer;
use crate::kit::{Orientation, Stage};
use crate::net::{Failure, parts};
use crate::pages::replay::viewer::Viewer;

const OPENING_MILLIS: u32 = 900;
/// From one action coming to rest until the next, at normal speed.
const REST_MILLIS: u32 = 300;
const ENDING_MILLIS: u32 = 2000;
/// How often to look whether a position has come from the server.
const POLL_MILLIS: u32 = 50;

pub const UNREACHABLE: &str =
    "The server could not be reached. Check your connection, and try again.";
const NO_PICTURES: &str = "This browser would not take pictures of the board.";

/// Dropping it cancels it. An error is a sentence for the player.
pub(super) type Recording = Pin<Box<dyn Future<Output = Result<Made, &'static str>>>>;

struct Recorder {
    viewer: Viewer,
    stage: Stage,
    snapshots: Snapshots,
    gif: Gif,
}

enum Stop {
    Full,
    Failed(&'static str),
}

/// Puts the player back as it was found, unless its page has gone.
struct Borrowed {
    player: ReplayPlayer,
    position: u32,
}

pub(super) fn record(viewer: Viewer, order: Order) -> Recording {
    Box::pin(async move {
        let script = parts::or_failure(Script::load().await).await;
        let script = script.map_err(|_: Failure| UNREACHABLE)?;
        let stage = viewer.player.stage();
        let snapshots = script.snapshots(&view_box(stage), &order.title, gif::LONGEST_SIDE).await;
        let snapshots = snapshots.ok_or(NO_PICTURES)?;
        let (width, height) = snapshots.size();
        let gif = Gif::new(width, height, gif::MOST_BYTES).ok_or(NO_PICTURES)?;
        let _borrowed = Borrowed::new(viewer.player);
        let mut recorder = Recorder { viewer, stage, snapshots, gif };
        if let Err(Stop::Failed(reason)) = recorder.play(&order).await {
            return Err(reason);
        }
        recorder.gif.linger(ENDING_MILLIS);
        let file = recorder.gif.finish();
        Ok(Made { bytes: file.len(), gif: script.offer_gif(&file).await.ok_or(NO_PICTURES)? })
    })
}

impl Recorder {
    async fn play(&mut self, order: &Order) -> Result<(), Stop> {
        self.go_to(order.first).await?;
        self.stage.animation.skip();
        self.rest(OPENING_MILLIS).await?;
        for &position in &order.later {
            self.go_to(position).await?;
            self.animate(order.later.len()).await?;
            self.rest(settings::current().speed.stretch(REST_MILLIS)).await?;
            order.recorded.update(|actions| *actions += 1);
        }
        Ok(())
    }

    async fn go_to(&self, position: u32) -> Result<(), Stop> {
        self.viewer.player.go_to(Some(position));
        self.snapshots.advance(0).await;
        while !untrack(|| self.viewer.player.is_up_to_date()) {
            TimeoutFuture::new(POLL_MILLIS).await;
            if untrack(|| self.viewer.fetching.has_failed()) {
                return Err(Stop::Failed(UNREACHABLE));
            }
        }
        Ok(())
    }

    /// Frames are evenly spaced, wherever the beats begin and end.
    async fn animate(&mut self, actions: usize) -> Result<(), Stop> {
        let animation = self.stage.animation;
        let interval = gif::frame_millis(animation.whole_millis(), actions);
        let mut until_frame = interval;
        while untrack(|| animation.index()).is_some() {
            let mut left = untrack(|| animation.millis());
            self.snapshots.advance(0).await;
            while until_frame < left {
                self.snapshots.advance(until_frame).await;
                self.add_frame(interval).await?;
                left -= until_frame;
                until_frame = interval;
            }
            self.snapshots.advance(left).await;
            until_frame -= left;
            animation.step();
        }
        Ok(())
    }

    async fn rest(&mut self, millis: u32) -> Result<(), Stop> {
        self.snapshots.advance(0).await;
        self.snapshots.settle();
        self.add_frame(millis).await
    }

    async fn add_frame(&mut self, millis: u32) -> Result<(), Stop> {
        let is_sideways = self.stage.camera.orientation_now() == Orientation::Sideways;
        let caption = untrack(|| self.viewer.turn(self.viewer.player.position()));
        let pixels = self.snapshots.take(&view_box(self.stage), is_sideways, &caption).await;
        self.gif.add(&pixels.ok_or(Stop::Failed(NO_PICTURES))?, millis).map_err(|Full| Stop::Full)
    }
}

/// The whole board, however the player has zoomed it.
fn view_box(stage: Stage) -> String {
    stage.camera.orientation_now().area(stage.camera.area()).view_box()
}

impl Borrowed {
    fn new(player: ReplayPlayer) -> Self {
        player.stage().animation.hold(true);
        Self { player, position: untrack(|| player.position()) }
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        if !self.player.skips_undone.is_disposed() {
            self.player.stage().animation.hold(false);
            self.player.go_to(Some(self.position));
        }
    }
}
