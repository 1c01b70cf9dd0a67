//! How a browser stays signed in.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::people::{PASSWORD, text};
use crate::support::{Client, Reply, Server};

/// The cookies of one host, which all its ports share.
#[derive(Default)]
struct Jar(BTreeMap<String, String>);

impl Jar {
    fn with_common_cookie(token: &Value) -> Self {
        Self([("turnstone".to_owned(), text(token))].into())
    }

    fn at(&self, server: &Server) -> Client {
        let cookies = self.0.iter().map(|(name, value)| format!("{name}={value}"));
        server.visitor().with_header("cookie", &cookies.collect::<Vec<_>>().join("; "))
    }

    fn keep(&mut self, reply: &Reply) {
        for line in reply.headers.get_all("set-cookie") {
            let (cookie, attributes) = line.to_str().unwrap().split_once(';').unwrap();
            let (name, value) = cookie.split_once('=').unwrap();
            if attributes.contains("Max-Age=0") {
                self.0.remove(name);
            } else {
                self.0.insert(name.to_owned(), value.to_owned());
            }
        }
    }

    async fn post(&mut self, server: &Server, path: &str, body: Value) -> Reply {
        let reply = self.at(server).post(path, body).await;
        self.keep(&reply);
        reply
    }

    /// Opens a page, and returns the id of the player that it finds.
    async fn visit(&mut self, server: &Server) -> Value {
        let reply = self.at(server).get("/whoami").await;
        self.keep(&reply);
        reply.ok()["player"]["id"].clone()
    }
}

fn as_ada() -> Value {
    json!({"name": "Ada", "password": PASSWORD})
}

#[tokio::test]
async fn a_guest_is_known_by_token_or_by_cookie() {
    let mut server = Server::start().await;
    let reply = server.visitor().post("/guests", json!({})).await;
    let guest = reply.created();
    let token = text(&guest["token"]);
    let (name, rest) = reply.header("set-cookie").split_once('=').unwrap();
    assert!(name.starts_with("turnstone-"), "{name}");
    assert_eq!(rest, format!("{token}; HttpOnly; SameSite=Lax; Path=/; Max-Age=34560000"));

    server.restart().await;
    let by_token = server.visitor().with_token(&token).get("/whoami").await;
    assert_eq!((&by_token.ok()["player"]["id"], by_token.header("set-cookie")), (&guest["id"], ""));
    let browser = server.visitor().with_header("cookie", &format!("a=é; {name}={token}"));
    let me = browser.get("/me").await;
    assert_eq!((&me.ok()["id"], me.header("set-cookie")), (&guest["id"], ""));
}

#[tokio::test]
async fn two_sites_on_one_host_each_keep_their_guest() {
    let first = Server::start().await;
    let second = Server::start().await;
    let mut jar = Jar::default();
    let on_first = jar.post(&first, "/guests", json!({})).await.created();
    assert_eq!(jar.visit(&second).await, Value::Null);
    let on_second = jar.post(&second, "/guests", json!({})).await.created();
    assert_eq!(jar.visit(&first).await, on_first["id"]);
    assert_eq!(jar.visit(&second).await, on_second["id"]);
}

#[tokio::test]
async fn the_common_cookie_signs_in_and_other_sites_leave_it_alone() {
    let home = Server::start().await;
    let other = Server::start().await;
    let guest = home.visitor().post("/guests", json!({})).await.created();
    let mut jar = Jar::with_common_cookie(&guest["token"]);
    jar.post(&other, "/guests", json!({})).await.created();
    jar.post(&other, "/sign-out", json!({})).await.done();
    assert_eq!(jar.visit(&home).await, guest["id"]);

    // An older site on the same host may take the name.
    jar.0.insert("turnstone".to_owned(), "another".to_owned());
    assert_eq!(jar.visit(&home).await, guest["id"]);
}

#[tokio::test]
async fn a_reply_that_arrives_after_a_sign_in_does_not_undo_it() {
    let server = Server::start().await;
    let ada = server.member("Ada").await.id().await;
    let mut jar = Jar::default();
    jar.post(&server, "/guests", json!({})).await.created();
    let guest = jar.at(&server);
    let late = [guest.open("grid-hall").await.hint("move").await, guest.get("/whoami").await];
    jar.post(&server, "/sign-in", as_ada()).await.ok();
    late.iter().for_each(|reply| jar.keep(reply));
    assert_eq!(jar.visit(&server).await, ada);
}

#[tokio::test]
async fn a_regular_visitor_outlasts_the_cookie_that_they_were_first_given() {
    let server = Server::start().await;
    let mut jar = Jar::default();
    let guest = jar.post(&server, "/guests", json!({})).await.created();
    let first = jar.0.keys().next().unwrap().clone();
    jar.visit(&server).await;
    jar.0.remove(&first);
    assert_eq!(jar.visit(&server).await, guest["id"]);
}

#[tokio::test]
async fn signing_out_leaves_no_cookie_to_fall_back_on() {
    let server = Server::start().await;
    let ada = server.member("Ada").await.id().await;
    let guest = server.visitor().post("/guests", json!({})).await.created();
    let mut jar = Jar::with_common_cookie(&guest["token"]);
    jar.visit(&server).await;
    jar.post(&server, "/sign-in", as_ada()).await.ok();
    assert_eq!(jar.visit(&server).await, ada);
    jar.post(&server, "/sign-out", json!({})).await.done();
    assert_eq!(jar.0, BTreeMap::new());
}
