//! Tests of the server from outside: its API, its commands and its stored data. They are one
//! binary, so that they link once.

#![allow(clippy::unwrap_used, reason = "the helpers of tests fail by panicking too")]

mod api;
mod campaigns;
mod cli;
mod floors;
mod fuzzed;
mod release;
mod stored;
mod support;
