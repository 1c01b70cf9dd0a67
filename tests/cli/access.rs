use serde_json::json;

use super::{Scratch, exits, turnstone};
use crate::support::{Server, assert_has};

#[tokio::test]
async fn a_token_works_at_once_on_a_running_server() {
    let server = Server::start().await;
    let printed =
        exits(0, turnstone(&[&"token", &"--role", &"analyst", &"--data", &server.data()]));
    let script = server.visitor().with_token(printed.out.trim_end());
    let expected = json!({"player": {"name": "Script"}, "standing": {"role": "analyst"}});
    assert_has(&script.get("/whoami").await.ok(), expected);
    exits(2, turnstone(&[&"token", &"--role", &"wizard", &"--data", &server.data()]));
}

#[tokio::test]
async fn the_command_makes_another_admin() {
    let server = Server::start().await;
    server.admin().await;
    let mut command = turnstone(&[&"admin-link", &"--data", &server.data()]);
    command.args(["--public-url", "https://games.test"]);
    let link = exits(0, command).out;
    let code = link.trim_end().strip_prefix("https://games.test/account/admin/").unwrap();
    let second = server.member("Second").await;
    second.post("/account/admin", json!({"code": code})).await.done();
    assert_eq!(second.names("/admin/players").await, ["Second", "Admin"]);
}

#[test]
fn an_admin_link_needs_a_database() {
    let printed = exits(1, turnstone(&[&"admin-link", &"--data", &Scratch::new().path("typo")]));
    assert!(printed.err.contains("no Turnstone database"));
}
