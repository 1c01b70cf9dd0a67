//! Names as people type them.

use serde_json::json;
use sqlx::Executor;

use crate::support::Server;
use crate::support::people::PASSWORD;

#[tokio::test]
async fn accents_and_curly_apostrophes_need_not_be_typed() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let owl = server.member("O’Wl").await;
    owl.publish("Étoile").await;
    owl.publish("The Warden’s Keep").await;
    assert_eq!(owl.names("/levels?q=etoile").await, ["Étoile"]);
    assert_eq!(owl.names("/levels?q=WARDEN%27s+o%27wl").await, ["The Warden’s Keep"]);
    assert_eq!(owl.names("/levels?q=wardens+owl").await, ["The Warden’s Keep"]);
    assert_eq!(admin.names("/admin/players?q=owl").await, ["O’Wl"]);
    assert_eq!(admin.names("/admin/players?q=o%27w").await, ["O’Wl"]);
    assert_eq!(server.visitor().sign_in("o'wl", PASSWORD).await.ok()["name"], "O’Wl");
    server.guest().await.register("Ó'Wl").await.problem(409, "name_taken");
}

#[tokio::test]
async fn stored_names_are_folded_anew_and_two_that_then_agree_both_sign_in() {
    let mut server = Server::start().await;
    let plain = server.member("Zoe").await;
    let accented = server.member("Other").await;
    accented.publish("Étoile").await;
    let as_they_were_stored = "
        UPDATE players SET name = 'Zoë' WHERE name = 'Other';
        UPDATE accounts SET folded_name = 'zoë' WHERE folded_name = 'other';
        UPDATE authored_levels SET folded_name = 'étoile';
        UPDATE players SET search_name = '';
        UPDATE site SET folding = 0";
    server.database().await.execute(as_they_were_stored).await.unwrap();
    server.restart().await;
    assert_eq!(plain.names("/levels?q=etoile+zoe").await, ["Étoile"]);

    let visitor = server.visitor();
    let name_of =
        async |typed, password| visitor.sign_in(typed, password).await.ok()["name"].take();
    assert_eq!(name_of("zoe", PASSWORD).await, "Zoe");
    assert_eq!(name_of("ZOË", PASSWORD).await, "Zoë");

    let change = json!({"current": PASSWORD, "password": "hers alone"});
    accented.post("/account/password", change).await.done();
    assert_eq!(name_of("Zoe", "hers alone").await, "Zoë");
    plain.delete("/me", json!({"password": "hers alone"})).await.problem(403, "wrong_password");
}
