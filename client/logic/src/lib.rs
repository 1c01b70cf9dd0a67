//! The parts of the browser client that need no browser. Internal to Turnstone, with no stable API.
//!
//! [`outbox`], [`latest`], [`listener`], [`saver`] and [`gesture`] are state machines: each takes
//! an event and returns the effects that should follow, which a driver in the client carries out.
//! This is a crate of its own so that they cannot reach a signal, a timer or the DOM, and so that
//! their tests run natively without compiling Leptos.

pub mod address;
pub mod advice;
pub mod analytics;
pub mod backoff;
pub mod bar_scale;
pub mod comparison;
pub mod editing;
pub mod failure;
pub mod geometry;
pub mod gesture;
pub mod gif;
pub mod journey;
pub mod keys;
pub mod latest;
pub mod listener;
pub mod offline;
pub mod online_games;
pub mod orientation;
pub mod outbox;
pub mod pace;
pub mod pack_study;
pub mod plan;
pub mod query;
pub mod relay;
pub mod saver;
pub mod settings;
