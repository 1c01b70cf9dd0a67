//! Analysts' queries and downloads.

use serde_json::json;

use super::analytics::rows;
use crate::support::{Server, assert_has, go, json_lines};

pub const COUNTING: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

#[tokio::test]
async fn the_maths_functions_are_sqlites() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    for (sql, expected) in [
        (
            "sqrt(9), pow(2, 10), exp(0), ln(1), log(1000), log(2, 8), log2('8')",
            json!([3.0, 1024.0, 1.0, 0.0, 3.0, 3.0, 3.0]),
        ),
        (
            "floor(-1.5), ceil(1.2), trunc(-1.9), ceiling(7), mod(-7, 3)",
            json!([-2.0, 2.0, -1.0, 7, -1.0]),
        ),
        ("degrees(pi()), cos(0), atan2(0, 1), sign(-3)", json!([180.0, 1.0, 0.0, -1])),
        (
            "sqrt(-1), ln(0), log(1, 5), acos(2), mod(1, 0), exp(NULL), sin('text')",
            json!([null, null, null, null, null, null, null]),
        ),
    ] {
        assert_eq!(
            rows(&analyst, &format!("SELECT {sql}; -- all")).await,
            json!([expected]),
            "{sql}"
        );
    }
}

#[tokio::test]
async fn statistics_pass_over_nulls_and_keep_their_precision() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    for (sql, values, expected) in [
        (
            "median(x), percentile(x, 0), percentile(x, 25), percentile(x, 100)",
            "[9, 1, null, 4, 2]",
            json!([3.0, 1.0, 1.75, 9.0]),
        ),
        ("stddev(x), stddev(x + 1767225600000)", "[2, 4, null, 6]", json!([2.0, 2.0])),
        (
            "corr(x, 3 * x), corr(x, -x), round(corr(x, x * x), 4), corr(x, 1)",
            "[1, 2, 3]",
            json!([1.0, -1.0, 0.9897, null]),
        ),
        ("stddev(x), corr(x, x), median(x)", "[5]", json!([null, null, 5.0])),
        ("stddev(x), corr(x, x), percentile(x, 50)", "[]", json!([null, null, null])),
    ] {
        let sql = format!("SELECT {sql} FROM (SELECT value AS x FROM json_each('{values}'))");
        assert_eq!(rows(&analyst, &sql).await, json!([expected]), "{sql}");
    }
}

#[tokio::test]
async fn a_parameter_is_a_value_and_never_sql() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let ask = async |parameters| {
        let sql = "SELECT :text, :n + :n, :real, :yes, :none, :missing";
        analyst.post("/analytics/query", json!({"sql": sql, "parameters": parameters})).await
    };
    let text = "'; DROP TABLE levels; --";
    let given = json!({"text": text, "n": 2, "real": 0.5, "yes": true, "none": null, "spare": 1});
    let answer = ask(given).await.ok();
    assert_eq!(answer["rows"], json!([[text, 4, 0.5, 1, null, null]]));
    assert_eq!(answer["warnings"], json!([":missing was given no value, so it is null."]));
    let many: serde_json::Map<_, _> =
        (0..21).map(|number| (number.to_string(), json!(1))).collect();
    for (parameters, cause) in [
        (json!({"n": [1]}), "The value of :n must be"),
        (json!({"text": "x".repeat(201)}), "at most 200 characters"),
        (json!(many), "at most 20 parameters"),
    ] {
        assert!(ask(parameters).await.problem(422, "bad_query").contains(cause), "{cause}");
    }

    let download = "/analytics/query?sql=SELECT+:a+AS+a&parameters=";
    assert_eq!(analyst.get(&format!("{download}%7B%22a%22:7%7D")).await.body, "a\n7\n");
    analyst.get(&format!("{download}7")).await.problem(400, "malformed_url");
}

#[tokio::test]
async fn whatever_is_not_a_bounded_read_gets_a_clear_error() {
    let server = Server::start_with(&[], |config| config.sandbox.memory_mib = 16).await;
    let analyst = server.admin().await;
    let elsewhere = server.data().join("copy.db").display().to_string();
    let cases = [
        ("DELETE FROM attempts".to_owned(), "only read"),
        ("CREATE TEMP TABLE t (x)".to_owned(), "only read"),
        (format!("ATTACH '{}' AS live", server.data().join("turnstone.db").display()), "only read"),
        (format!("VACUUM INTO '{elsewhere}'"), "only read"),
        ("PRAGMA user_version".to_owned(), "only read"),
        ("SELECT * FROM pragma_database_list".to_owned(), "only read"),
        ("SELECT * FROM follower".to_owned(), "only read"),
        ("SELECT ?".to_owned(), "a colon and a name"),
        ("SELECT percentile(1, 101)".to_owned(), "from 0 to 100"),
        ("SELECT stddev('grid')".to_owned(), "needs numbers"),
        ("SELECT 1; SELECT 2".to_owned(), "one statement"),
        ("SELECT nonsense FROM levels".to_owned(), "no such column: nonsense"),
        (format!("{COUNTING} SELECT count(*) FROM n"), "limit of 2 s"),
        (format!("{COUNTING} SELECT zeroblob(500000) || i FROM n ORDER BY 1"), "limit of 16 MiB"),
        ("SELECT randomblob(1000000000)".to_owned(), "at most 1 MiB"),
        (format!("SELECT '{}'", "x".repeat(8192)), "at most 8 KiB"),
    ];
    for (sql, cause) in cases {
        let detail =
            analyst.post("/analytics/query", json!({"sql": sql})).await.problem(422, "bad_query");
        assert!(detail.contains(cause), "{sql}: {detail}");
    }
    assert!(!server.data().join("copy.db").exists());
}

#[tokio::test]
async fn a_long_result_says_that_it_was_cut() {
    let server = Server::start().await;
    let sql = format!("{COUNTING} SELECT i FROM n");
    let answer = server.admin().await.post("/analytics/query", json!({"sql": sql})).await.ok();
    assert_eq!(
        (answer["rows"].as_array().unwrap().len(), &answer["truncated"]),
        (10_000, &json!(true))
    );
}

#[tokio::test]
async fn a_saved_query_is_listed_linked_and_deleted() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let saved = analyst
        .post("/analytics/queries", json!({"name": "<b>One</b>", "sql": "SELECT 1"}))
        .await
        .created();
    let link = format!("/analytics/queries/{}", saved["id"].as_str().unwrap());
    assert_eq!(analyst.get(&link).await.ok(), saved);
    assert_eq!(analyst.get("/analytics/workbook").await.ok()["saved"], json!([saved]));
    analyst.delete(&link, json!({})).await.done();
    analyst.get(&link).await.problem(404, "not_found");
}

#[tokio::test]
async fn downloads_are_filtered_and_text_is_never_a_formula() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let player = server.guest().await;
    let id = server.guest().await.publish("=1+1").await;
    player.win(&id).await;
    player.open("grid-hall").await.play(go("S")).await;
    let text = async |path: &str| String::from_utf8(analyst.get(path).await.body.to_vec()).unwrap();

    let levels = text(&format!("/analytics/tables/levels?level={id}")).await;
    let columns = "level,revision,game,name,par,estimate,rating,careless_win_rate";
    assert_eq!(levels, format!("{columns}\n{id},1,grid,'=1+1,2,1.0,,1.0\n"));
    let actions = json_lines(&text("/analytics/tables/actions?level=grid-hall&format=jsonl").await);
    assert_has(&json!(actions), json!([{"type": "move", "status": "lost"}]));
    assert_eq!(
        text("/analytics/query?sql=SELECT+-1+AS+%22@a%22,+'-x'+AS+b").await,
        "'@a,b\n-1,'-x\n"
    );
    analyst.get("/analytics/tables/follower").await.problem(404, "not_found");
}

#[tokio::test]
async fn a_word_in_double_quotes_that_is_no_column_runs_with_a_warning() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    server.guest().await.win("grid-hall").await;
    let ask = async |sql| analyst.post("/analytics/query", json!({"sql": sql})).await.ok();

    let answer = ask(r#"SELECT avg("turn"), avg("turns") FROM attempts WHERE game = "grid""#).await;
    assert_eq!(answer["rows"], json!([[0.0, 2.0]]));
    let warnings = answer["warnings"].as_array().unwrap().iter();
    let words: Vec<_> =
        warnings.map(|it| it.as_str().unwrap().split(' ').next().unwrap()).collect();
    assert_eq!(words, ["\"turn\"", "\"grid\""]);

    let joined =
        r#"SELECT 1 FROM attempts a JOIN levels ON a.level = "it""s" AND a.game = "it""s""#;
    assert_eq!(ask(joined).await["warnings"].as_array().unwrap().len(), 1);
    let sound = r#"SELECT "at" AS "when", '"text"' FROM actions ORDER BY "when" -- "note""#;
    assert_eq!(ask(sound).await["warnings"], json!([]));
}

#[tokio::test]
async fn an_infinite_number_is_not_null() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    assert_eq!(rows(&analyst, "SELECT 9e999, -9e999").await, json!([["Infinity", "-Infinity"]]));
    let csv = analyst.get("/analytics/query?sql=SELECT+9e999+a,+-9e999+b").await.body;
    assert_eq!(csv, "a,b\nInfinity,-Infinity\n");
}

#[tokio::test]
async fn csv_has_a_byte_order_mark_only_when_asked() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    server.guest().await.win("grid-hall").await;
    for (path, mark) in [
        ("/analytics/query?sql=SELECT+1", "\u{feff}"),
        ("/analytics/tables/levels?format=csv", "\u{feff}"),
        ("/analytics/tables/levels?format=jsonl", ""),
    ] {
        let plain = analyst.get(path).await.body;
        assert!(plain[0].is_ascii(), "{path}");
        let marked = analyst.get(&format!("{path}&bom=true")).await.body;
        assert_eq!(marked, [mark.as_bytes(), &plain].concat(), "{path}");
    }
}
