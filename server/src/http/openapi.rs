//! The OpenAPI document, which is generated from the routes themselves.

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use serde_json::{Value, json};
use turnstone_shared::api::{Bots, ProblemDocument, Vantage};
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::{AppState, cookies, problem};

const PREFIX: &str = "/api/v1";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Turnstone",
        description = "A self-hosted home for deterministic turn-based grid games",
        license(name = "MIT")
    ),
    // The last two are only ever in query strings, whose types are not gathered.
    components(schemas(ProblemDocument, Bots, Vantage)),
    security(("token" = []), ("cookie" = []))
)]
struct Preamble;

/// Routes under the API's prefix. A nested router would rewrite the address of every request.
pub struct Routes(OpenApiRouter<AppState>);

impl Routes {
    pub fn new() -> Self {
        Self(OpenApiRouter::with_openapi(Preamble::openapi()))
    }

    pub fn routes(self, (schemas, mut paths, handlers): UtoipaMethodRouter<AppState>) -> Self {
        let prefixed =
            paths.paths.into_iter().map(|(path, item)| (format!("{PREFIX}{path}"), item));
        paths.paths = prefixed.collect();
        Self(self.0.routes((schemas, paths, handlers)))
    }
}

/// Mounts the routes together with the document that describes them.
pub fn document(Routes(routes): Routes) -> Router<AppState> {
    let (router, mut document) = routes.split_for_parts();
    add_security_schemes(&mut document);
    add_problems(&mut document);
    let mut document = json!(document);
    let schemas = document["components"]["schemas"].clone();
    correct(&mut document, &schemas);
    let document = Bytes::from(document.to_string());
    let serve = async move || ([(CONTENT_TYPE, "application/json")], document);
    router.route(&format!("{PREFIX}/openapi.json"), get(serve))
}

fn add_security_schemes(document: &mut utoipa::openapi::OpenApi) {
    let components = document.components.get_or_insert_default();
    let cookie = ApiKey::Cookie(ApiKeyValue::with_description(
        cookies::COMMON_NAME,
        "Browsers are given a cookie of the site's own name, which is read before this one",
    ));
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme("cookie", SecurityScheme::ApiKey(cookie));
}

/// Any operation can fail, and all fail in the same shape.
fn add_problems(document: &mut utoipa::openapi::OpenApi) {
    let response = ResponseBuilder::new()
        .description("A problem document, with a stable `code`")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("ProblemDocument"))))
        .build();
    for path in document.paths.paths.values_mut() {
        let operations =
            [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete];
        for operation in operations.into_iter().flatten() {
            operation.responses.responses.insert("default".to_owned(), response.clone().into());
        }
    }
}

/// Mends what the generator says more strictly than the server means it.
fn correct(part: &mut Value, schemas: &Value) {
    // It gives unsigned numbers a signed format, which has no room for the larger half of them.
    if part["format"] == "int32" && part["minimum"].is_u64() {
        part["format"] = json!("uint32");
    }
    // No body counts as `{}`, so one whose fields are all optional may be left out.
    let body = part["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
    let body = body.and_then(|reference| reference.rsplit('/').next()).map(|name| &schemas[name]);
    if body.is_some_and(|body| body["type"] == "object" && body["required"].is_null()) {
        part["requestBody"]["required"] = json!(false);
    }
    match part {
        Value::Object(parts) => parts.values_mut().for_each(|part| correct(part, schemas)),
        Value::Array(parts) => parts.iter_mut().for_each(|part| correct(part, schemas)),
        _ => {}
    }
}
