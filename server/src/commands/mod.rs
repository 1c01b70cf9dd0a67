//! The command line. Results go to standard output, and messages to standard error.

mod access;
mod backup;
mod check;
mod estimates;
mod export;
mod files;
mod generate;
mod measure;
mod observation;
mod pack;
mod play;
mod process;
mod prove;
mod rerate;
mod resistance;
mod searching;
mod serve;
mod simulate;
mod solve;
mod training;
mod verify;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::http::Client;
use crate::services::analytics::console;

/// A self-hosted home for deterministic turn-based grid games. Without a command, it serves.
#[derive(Parser)]
#[command(name = "turnstone", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: Box<serve::Options>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the games, and print the address
    Serve(Box<serve::Options>),
    /// Check level files, listing every problem
    Check(check::Options),
    /// Play actions on a level, printing the position after each
    Play(play::Options),
    /// Find the shortest win of a puzzle level
    Solve(solve::Options),
    /// Report how careless players fare on puzzle levels
    Measure(measure::Options),
    /// Check that puzzle levels have a proof at par, and need what they teach
    Prove(prove::Options),
    /// Make a puzzle level to order
    Generate(generate::Options),
    /// Play seeded games between bots and report the results, or make a population of players
    Simulate(simulate::Options),
    /// Make a stock of puzzles for training, or simulate its ratings
    #[command(subcommand)]
    Training(training::Command),
    /// Export, import, convert or check a pack of levels
    #[command(subcommand)]
    Pack(pack::Command),
    /// Replay sessions and compare their digests
    Verify(verify::Options),
    /// Copy a data folder's database to one file, even during play
    Backup(backup::BackupOptions),
    /// Put a backup into a data folder
    Restore(backup::RestoreOptions),
    /// Write the analytics tables as files, current to the last action
    Export(export::Options),
    /// Build the analytics database again from the log
    Reindex(export::ReindexOptions),
    /// Work out every player's and puzzle's rating again from the results
    Rerate(rerate::Options),
    /// The server starts this itself, for each of an analyst's queries
    #[command(name = console::COMMAND, hide = true)]
    RunQuery,
    /// Print a token for a script
    Token(access::TokenOptions),
    /// Print a link that makes one admin, once and within a day
    AdminLink(access::AdminLinkOptions),
}

/// Exits with 0 on success, 1 for a bad file or a failed check, and 2 for bad usage.
pub fn run(client: &'static Client) -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(*options, client),
        Command::Check(options) => check::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Measure(options) => measure::run(&options),
        Command::Prove(options) => prove::run(&options),
        Command::Generate(options) => generate::run(&options),
        Command::Simulate(options) => simulate::run(&options),
        Command::Training(command) => training::run(&command),
        Command::Pack(command) => pack::run(&command),
        Command::Verify(options) => verify::run(&options),
        Command::Backup(options) => backup::backup(options),
        Command::Restore(options) => backup::restore(options),
        Command::Export(options) => export::run(&options),
        Command::Reindex(options) => export::reindex(&options),
        Command::Rerate(options) => rerate::run(options),
        Command::RunQuery => console::serve_one(),
        Command::Token(options) => access::token(options),
        Command::AdminLink(options) => access::admin_link(options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Some bad usage shows only once a file has been read.
            if let Some(usage) = error.downcast_ref::<clap::Error>() {
                usage.exit();
            }
            // A reader such as `head` has left, and wants no explanation.
            let kind = error.downcast_ref().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}
