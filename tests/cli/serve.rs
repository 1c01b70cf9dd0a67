use std::fs;

use sqlx::Executor;

use super::process::{Process, serve};
use super::{Scratch, exits, turnstone};
use crate::support::Server;

#[test]
fn it_serves_without_a_command_and_takes_its_options_from_the_environment() {
    let scratch = Scratch::new();
    let mut command = turnstone(&[]);
    command.env("TURNSTONE_LISTEN", "127.0.0.1:0").env("TURNSTONE_DATA", scratch.path("a/b"));
    let server = Process::start(command);
    assert_eq!(server.client.fetch("/api/v1/games").ok()["items"][0]["id"], "charges");
    assert!(scratch.path("a/b/turnstone.db").is_file());

    let help = exits(0, turnstone(&[&"serve", &"--help"])).out;
    for option in help.lines().filter_map(|line| line.trim().strip_prefix("--")) {
        let name = option.split(' ').next().unwrap().to_uppercase().replace('-', "_");
        // The value of a secret's variable is not shown.
        let is_listed = |end| help.contains(&format!("[env: TURNSTONE_{name}{end}"));
        assert!(is_listed('=') || is_listed(']'), "{option}");
    }
}

#[test]
fn a_folder_or_a_port_in_use_is_refused_by_name() {
    let scratch = Scratch::new();
    let first = Process::start(serve(&scratch.path("data"), ""));
    let printed = exits(1, serve(&scratch.path("data"), ""));
    assert!(printed.err.contains("another Turnstone server is using the data folder"));

    let address = &first.client.address;
    let printed = exits(1, turnstone(&[&"--listen", address, &"--data", &scratch.path("other")]));
    assert!(printed.err.contains(&format!("cannot listen on {address}")));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let server = Server::start().await;
    let upgrade =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                   VALUES (9999, 'the future', 1, x'00', 0)";
    server.database().await.execute(upgrade).await.unwrap();
    server.app.close().await.unwrap();
    for command in [serve(server.data(), ""), turnstone(&[&"verify", &"--data", &server.data()])] {
        assert!(exits(1, command).err.contains("newer release of Turnstone (schema 9999"));
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_and_kept() {
    let scratch = Scratch::new();
    let file = scratch.file("turnstone.db", "notes ".repeat(1000));
    assert!(exits(1, serve(&scratch.path(""), "")).err.contains("cannot open the database"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes ".repeat(1000));
    assert!(exits(1, serve(&file, "")).err.contains("as the data folder"));
}
