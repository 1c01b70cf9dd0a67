//! Players with accounts, roles and levels.

use serde_json::{Value, json};

use super::{Client, Reply, Server, go, test_level_file};

pub const PASSWORD: &str = "correct horse";

/// The file of `grid-hall` under another name.
pub fn hall(name: &str) -> String {
    test_level_file("grid/grid-hall.json").unwrap().replace("\"Hall\"", &json!(name).to_string())
}

/// The same with its stairs on the rug, so that one move east wins.
pub fn short_hall(name: &str) -> String {
    hall(name)
        .replace(r#", "type": "goal""#, "")
        .replace(r#""rug", "x""#, r#""rug", "type": "goal", "x""#)
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

impl Server {
    pub async fn member(&self, name: &str) -> Client {
        let member = self.guest().await;
        member.register(name).await.created();
        member
    }

    pub async fn admin(&self) -> Client {
        let link = self.app.first_admin_link("").await.unwrap().unwrap();
        let admin = self.member("Admin").await;
        admin.post("/account/admin", json!({"code": link.rsplit('/').next()})).await.done();
        admin
    }

    /// The holder of the token in a reply.
    pub fn signed_in(&self, reply: &Value) -> Client {
        self.visitor().with_token(&text(&reply["token"]))
    }
}

impl Client {
    pub async fn id(&self) -> String {
        text(&self.get("/me").await.ok()["id"])
    }

    pub async fn register(&self, name: &str) -> Reply {
        self.post("/account", json!({"name": name, "password": PASSWORD})).await
    }

    pub async fn sign_in(&self, name: &str, password: &str) -> Reply {
        self.post("/sign-in", json!({"name": name, "password": password})).await
    }

    /// Signs a guest in to an account, and brings their games along.
    pub async fn merge_into(&self, name: &str) -> Value {
        let body = json!({"name": name, "password": PASSWORD, "merge": true});
        self.post("/sign-in", body).await.ok()
    }

    pub async fn try_upload(&self, game: &str, file: impl Into<Vec<u8>>) -> Reply {
        self.send("POST", &format!("/api/v1/levels?game={game}"), file.into()).await
    }

    /// Uploads a hall, and returns its id.
    pub async fn upload(&self, name: &str) -> String {
        text(&self.try_upload("grid", hall(name)).await.created()["id"])
    }

    /// Uploads and publishes a hall, and returns its id.
    pub async fn publish(&self, name: &str) -> String {
        let id = self.upload(name).await;
        let solution = json!({"solution": [go("E"), go("E")]});
        self.post(&format!("/levels/{id}/publish"), solution).await.ok();
        id
    }

    /// Makes a pack, and returns its path.
    pub async fn pack(&self, name: &str, levels: &[&str]) -> String {
        let made = self.post("/collections", json!({"name": name, "levels": levels})).await;
        format!("/collections/{}", text(&made.created()["id"]))
    }

    /// Saves a draft over whatever its version is.
    pub async fn save(&self, id: &str, text: &str) -> Value {
        let path = format!("/drafts/{id}");
        let version = self.get(&path).await.ok()["level"]["version"].take();
        self.put(&path, json!({"version": version, "text": text})).await.ok()
    }

    /// Wins a hall, and returns the session's id.
    pub async fn win(&self, level: &str) -> String {
        let mut table = self.open(level).await;
        assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
        table.id
    }

    /// The names on a page of a list.
    pub async fn names(&self, path: &str) -> Vec<String> {
        let page = self.get(path).await.ok();
        page["items"].as_array().unwrap().iter().map(|item| text(&item["name"])).collect()
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", &format!("/api/v1{path}"), body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", &format!("/api/v1{path}"), body.to_string()).await
    }

    pub async fn delete(&self, path: &str, body: Value) -> Reply {
        self.send("DELETE", &format!("/api/v1{path}"), body.to_string()).await
    }
}

impl Reply {
    #[track_caller]
    pub fn done(&self) {
        assert_eq!(self.status, 204, "{:?}", self.body);
    }
}
