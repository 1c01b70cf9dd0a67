//! Each case makes one edit to a small document, and says what the comparison must find.

use serde_json::{Value, json};

use super::breaks;

const ROUTE: &str = "/paths/~1games/post";
const REQUEST: &str = "/components/schemas/NewGame";
const REPLY: &str = "/components/schemas/Game";
/// As the value of an edit, this removes the member.
const REMOVED: Value = Value::Null;

fn document() -> Value {
    let named = |name| json!({"$ref": format!("#/components/schemas/{name}")});
    let content = |name| json!({"application/json": {"schema": named(name)}});
    json!({
        "security": [{"token": []}],
        "paths": {"/games": {"post": {
            "security": [],
            "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer"}}],
            "requestBody": {"content": content("NewGame")},
            "responses": {"201": {"content": content("Game")}},
        }}},
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": {
                "NewGame": {"type": "object", "properties": {
                    "seed": {"type": ["string", "null"]},
                    "seats": {"type": "integer", "format": "int32", "default": 2},
                }},
                "Game": {"type": "object", "required": ["id"], "properties": {
                    "id": {"type": "string"},
                    "modes": {"type": "array", "items": named("Mode")},
                    "end": {"oneOf": [variant("draw"), variant("win")]},
                    "rematch": {"oneOf": [{"type": "null"}, named("Game")]},
                }},
                "Mode": {"type": "string", "enum": ["bot", "online"]},
                "Unused": {"type": "string"},
            },
        },
    })
}

fn variant(kind: &str) -> Value {
    json!({"allOf": [
        {"type": "object", "properties": {"kind": {"type": "string", "enum": [kind]}}},
        {"type": "object", "properties": {"turn": {"type": "integer"}}},
    ]})
}

/// What breaks when `member`, a path below `parent`, is given this value.
fn breaks_of(parent: &str, member: &str, value: Value) -> Vec<String> {
    let mut edited = document();
    let pointer = format!("{parent}/{member}");
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let parent = edited.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    let key = key.replace("~1", "/");
    let before = if value == REMOVED { parent.remove(&key) } else { parent.insert(key, value) };
    assert!(edited != document(), "{pointer} was {before:?} already");
    breaks(&document(), &edited)
}

/// Asserts that the edit breaks one thing, which the route's report ends with.
#[track_caller]
fn assert_breaks(parent: &str, member: &str, value: Value, report: &str) {
    assert_eq!(breaks_of(parent, member, value), [format!("POST /games{report}")]);
}

#[track_caller]
fn assert_passes(parent: &str, member: &str, value: Value) {
    assert_eq!(breaks_of(parent, member, value), [""; 0]);
}

#[test]
fn a_route_keeps_its_method_statuses_and_media_types() {
    assert_breaks("/paths", "~1games", REMOVED, ": is gone");
    assert_breaks("/paths/~1games", "post", REMOVED, ": is gone");
    assert_breaks(ROUTE, "responses/201", REMOVED, " 201: is gone");
    assert_breaks(ROUTE, "responses/201/content", REMOVED, " 201: application/json is gone");
    assert_breaks(ROUTE, "requestBody", REMOVED, " body: application/json is gone");
    assert_breaks(ROUTE, "requestBody/required", json!(true), " body: becomes required");
    assert_breaks(ROUTE, "security", REMOVED, ": needs other credentials");
}

#[test]
fn a_parameter_keeps_its_place_and_type_and_stays_optional() {
    let limit = &format!("{ROUTE}/parameters/0");
    assert_breaks(limit, "name", json!("most"), " query limit: is gone");
    assert_breaks(limit, "in", json!("header"), " query limit: is gone");
    assert_breaks(limit, "required", json!(true), " query limit: becomes required");
    let report = r#" query limit: its type was {"integer"} and is {"string"}"#;
    assert_breaks(limit, "schema/type", json!("string"), report);
}

#[test]
fn components_keep_their_names() {
    assert_eq!(breaks_of("/components", "schemas/Unused", REMOVED), ["schema Unused: is gone"]);
    assert_eq!(
        breaks_of("/components", "securitySchemes/token/scheme", json!("basic")),
        ["security scheme token: has changed"]
    );
}

#[test]
fn a_request_may_not_allow_less() {
    assert_breaks(REQUEST, "properties/seed", REMOVED, " body.seed: is gone");
    assert_breaks(REQUEST, "required", json!(["seed"]), " body.seed: becomes required");
    let report = r#" body.seed: its type was {"null", "string"} and is {"string"}"#;
    assert_breaks(REQUEST, "properties/seed/type", json!("string"), report);

    let seats = &format!("{REQUEST}/properties/seats");
    assert_breaks(seats, "enum", json!([2]), " body.seats: allows only [2]");
    assert_breaks(seats, "default", json!(1), " body.seats: its default was 2 and is 1");
    assert_breaks(seats, "maximum", json!(4), " body.seats: its maximum was null and is 4");
    let report = r#" body.seats: its format was "int32" and is "int8""#;
    assert_breaks(seats, "format", json!("int8"), report);
}

#[test]
fn a_reply_may_not_promise_less() {
    // The reply contains itself as `rematch`, so each break is found there too.
    let first = |member, value| breaks_of(REPLY, member, value).into_iter().min().unwrap();
    assert_eq!(first("properties/id", REMOVED), "POST /games 201.id: is gone");
    assert_eq!(first("required", json!([])), "POST /games 201.id: becomes optional");
    assert_eq!(
        first("properties/id/type", json!(["string", "null"])),
        r#"POST /games 201.id: its type was {"string"} and is {"null", "string"}"#
    );
    assert_eq!(
        first("properties/modes/items", json!({"type": "string", "enum": ["bot"]})),
        r#"POST /games 201.modes[]: "online" is gone"#
    );
    assert_eq!(
        first("properties/end/oneOf", json!([variant("win")])),
        r#"POST /games 201.end.kind: "draw" is gone"#
    );
    assert_eq!(
        first("properties/end/oneOf/0/allOf/1/properties/turn", REMOVED),
        "POST /games 201.end.turn: is gone"
    );
}

#[test]
fn additions_and_rewording_pass() {
    assert_passes("/paths", "~1games~1{id}", json!({"get": {}}));
    assert_passes(ROUTE, "summary", json!("Start a game"));
    assert_passes(ROUTE, "responses/200", json!({}));
    assert_passes(REQUEST, "properties/name", json!({"type": "string"}));
    assert_passes(REQUEST, "properties/seats/type", json!(["integer", "null"]));
    assert_passes(REPLY, "properties/id/description", json!("Names the game"));
    assert_passes(REPLY, "required", json!(["id", "modes"]));
    assert_passes("/components/schemas/Mode", "enum", json!(["bot", "hotSeat", "online"]));
    let variants = json!([variant("loss"), variant("win"), variant("draw")]);
    assert_passes(REPLY, "properties/end/oneOf", variants);
}

#[test]
fn the_same_values_spelt_another_way_pass() {
    let inline = json!({"type": "string", "enum": ["online", "bot"]});
    assert_passes(REPLY, "properties/modes/items", inline);
    let either = json!({"oneOf": [{"type": "null"}, {"type": "string"}]});
    assert_passes(REQUEST, "properties/seed", either);
}
