//! Whether each of the console's starters answers within the usual limit on a large site.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::Options;
use crate::analytics::analyst;
use crate::http::Client;
use crate::load::percentile;
use crate::site::Site;

/// Populations are added until there are enough actions.
const POPULATION: &str = "simulate --players 2000 --days 180 --last-day 2026-06-30 --json";

pub async fn run(options: &Options) -> Result<()> {
    let site = populated(options, 10 * options.actions)?;
    let server = site.serve()?;
    let mut analyst = analyst(&site, &server).await?;
    let size = "SELECT sum(actions), (SELECT count(*) FROM attempts), count(*) FROM sessions";
    println!(
        "Actions, attempts and sessions: {}",
        ask(&mut analyst, &json!(size)).await?["rows"][0]
    );

    let workbook: Value =
        serde_json::from_slice(analyst.request("GET", "/analytics/workbook", "").await?.1)?;
    println!("{:<40}{:>8}{:>12}", "Starter", "rows", "median ms");
    let mut failures = 0;
    for starter in workbook["starters"].as_array().context("no starters")? {
        let name = starter["name"].as_str().context("no name")?;
        let mut millis = Vec::new();
        let mut rows = 0;
        for _ in 0..options.rounds {
            let began = Instant::now();
            let answer = ask(&mut analyst, &starter["sql"]).await?;
            millis.push(began.elapsed().as_secs_f64() * 1000.0);
            rows = answer["rows"].as_array().map_or(0, Vec::len);
            if rows == 0 {
                println!("{name}: {answer}");
                failures += 1;
            }
        }
        println!("{name:<40}{rows:>8}{:>12.0}", percentile(millis, 50));
    }
    ensure!(failures == 0, "{failures} runs gave no rows");
    Ok(())
}

async fn ask(analyst: &mut Client, sql: &Value) -> Result<Value> {
    let query = json!({"sql": sql, "parameters": {"bots": 1}}).to_string();
    Ok(serde_json::from_slice(analyst.request("POST", "/analytics/query", &query).await?.1)?)
}

fn populated(options: &Options, wanted: u64) -> Result<Site> {
    let site = Site::kept(options, &format!("population-{wanted}"))?;
    let mark = site.folder.join("complete");
    if !mark.exists() {
        eprintln!("Making {wanted} actions in {}", site.folder.display());
        site.empty()?;
        let mut actions = 0;
        while actions < wanted {
            for day in site.run(&format!("{POPULATION} --seed {actions}"))?.lines() {
                actions +=
                    serde_json::from_str::<Value>(day)?["actions"].as_u64().context("no count")?;
            }
        }
        site.run("reindex")?;
        fs::write(mark, "")?;
    }
    Ok(site)
}
