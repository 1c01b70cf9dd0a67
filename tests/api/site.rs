//! What is served beside the API: pages, health and the API's description.

use serde_json::Value;

use crate::support::{Server, repository};

#[tokio::test]
async fn every_page_is_the_client_and_everything_has_the_standard_headers() {
    let server = Server::start().await;
    let get = async |uri| server.visitor().send("GET", uri, "").await;
    let home = get("/").await;
    assert_eq!((home.status, home.header("content-type")), (200, "text/html; charset=utf-8"));
    assert_eq!(home.header("cache-control"), "no-cache");
    assert_eq!(get("/play/abc?from=a.b").await.body, home.body);
    assert_eq!(get("/healthz").await.body, "ok\n");
    assert_eq!(get("/api/v1/games").await.header("cache-control"), "no-store");

    for uri in ["/", "/api/v1/games", "/api/v1/me", "/api/v1/nothing"] {
        let reply = get(uri).await;
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe-inline"));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert_eq!(reply.header("x-turnstone-build").len(), 16);
    }
}

#[tokio::test]
async fn the_openapi_document_defines_all_that_it_refers_to() {
    let server = Server::start().await;
    let document = server.visitor().get("/openapi.json").await.ok();
    let text = document.to_string();
    let pointers = text.split("\"$ref\":\"#").skip(1).filter_map(|rest| rest.split('"').next());
    let pointers: Vec<_> = pointers.collect();
    assert!(pointers.contains(&"/components/schemas/ProblemDocument"));
    for pointer in pointers {
        assert!(document.pointer(pointer).is_some_and(Value::is_object), "{pointer}");
    }
}

#[tokio::test]
async fn the_openapi_document_allows_what_the_server_takes_and_sends() {
    let server = Server::start().await;
    let paths = server.visitor().get("/openapi.json").await.ok()["paths"].take();
    let needs_body = |path: &str| &paths[path]["post"]["requestBody"]["required"];
    assert_eq!([needs_body("/api/v1/guests"), needs_body("/api/v1/sessions")], [false, true]);

    let stream = &paths["/api/v1/sessions/{id}/events"]["get"]["responses"]["200"]["content"];
    let event = &stream["text/event-stream"]["schema"]["$ref"];
    assert_eq!(event, "#/components/schemas/ServerSentEvent");

    server.admin().await.get("/analytics/levels?revision=2147483648").await.ok();
    let filter = paths["/api/v1/analytics/levels"]["get"]["parameters"].as_array().unwrap();
    let revision = filter.iter().find(|parameter| parameter["name"] == "revision").unwrap();
    assert_eq!(revision["schema"]["format"], "uint32");
}

#[tokio::test]
async fn the_manual_lists_every_route() {
    let server = Server::start().await;
    let document = server.visitor().get("/openapi.json").await.ok();
    let manual = std::fs::read_to_string(repository("docs/api.md")).unwrap();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let route = format!("`{} {}`", method.to_uppercase(), path.replace("/api/v1", ""));
            assert!(manual.contains(&route), "docs/api.md lacks {route}");
        }
    }
}
