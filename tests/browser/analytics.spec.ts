import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Page } from "@playwright/test";
import { holdNext } from "./support/hold.ts";
import { follow, press } from "./support/people.ts";
import type { Server } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const level = "grid-blind-side";

/** Fills the log with bots' games, and signs the browser in as an analyst. */
async function prepare(page: Page, server: Server): Promise<void> {
  server.run("simulate", level, "--games", "40", "--player", "easy");
  const value = server.run("token", "--role", "analyst");
  await page.context().addCookies([{ name: "turnstone", value, url: server.url }]);
}

test("a level's page leads from its points of no return to a replay, and back", async ({
  page,
  server,
  board,
}) => {
  await prepare(page, server);
  await page.goto("/studio/analytics?game=grid&bots=only");
  await follow(page, "Blind Side");
  await expect(page.getByText(/won, of 40 attempts/)).toBeVisible();
  await press(page, "Find them");
  await page.locator(".heat.pickable").first().click();
  await expect(page).toHaveURL(/points=\d+_\d+/);
  const example = page.getByRole("link", { name: "Example 1", exact: true }).first();
  const address = (await example.getAttribute("href")) ?? "";
  await example.click();
  await board.ready();
  await expect(page.getByText("After this move, no win was left.")).toBeVisible();
  await page.goBack();
  await expect(example).toHaveAttribute("href", address);
});

test("the counts on a large board can be read", async ({ page, server }) => {
  await prepare(page, server);
  server.run("simulate", "ctf-classic", "--games", "1", "--player", "easy", "--opponent", "easy");
  await page.goto("/studio/insights/ctf-classic?bots=only");
  const count = await page.locator(".heat-peak text").first().boundingBox();
  expect(count?.height).toBeGreaterThan(11);
});

test("the console's rows are those of the query on show", async ({ page, server }) => {
  await prepare(page, server);
  const sql = `SELECT '%2026-12-25' AS day, avg("turn") AS mean FROM attempts`;
  await page.goto("/studio/console");
  await expect(page.getByText("0 rows")).toBeVisible();
  const starter = await holdNext(page, "**/analytics/query");
  await page.locator(".opener").last().click();
  await starter.arrived;
  await page.getByLabel("SQL").fill(sql);
  await press(page, "Run");
  starter.release();
  await expect(page.getByRole("cell")).toHaveText(["%2026-12-25", /^0/]);
  await expect(page.getByText('"turn" is not a column')).toBeVisible();
  await expect(page.getByRole("link", { name: "CSV" })).toHaveAttribute("href", /bom=true/);

  await page.reload();
  await expect(page.getByLabel("SQL")).toHaveValue(sql);
  await page.getByLabel("SQL").fill("VALUES ('below', -9), ('above', 5), ('endless', 9e999)");
  await press(page, "Run");
  await page.getByRole("radio", { name: "Chart" }).check();
  await expect(page.locator(".bars li")).toHaveText(["below-9", "above5", "endlessInfinity"]);
  const below = await page.locator(".bars i").nth(0).boundingBox();
  const above = await page.locator(".bars i").nth(1).boundingBox();
  expect((below?.x ?? 0) + (below?.width ?? 0)).toBeCloseTo(above?.x ?? -1, 0);
});

test("the console runs, charts, refuses and saves queries", async ({
  page,
  server,
  complaints,
}) => {
  complaints.allow(/422/);
  await prepare(page, server);
  await page.goto("/studio/console");
  await expect(page.getByText("0 rows")).toBeVisible();
  const run = async (sql: string) => {
    await page.getByLabel("SQL").fill(sql);
    await press(page, "Run");
  };
  await run("DROP TABLE attempts");
  await expect(page.getByRole("alert")).toContainText("may only read");
  await run("SELECT session, last_action FROM attempts");
  const first = page.getByRole("link", { name: "Replay 1", exact: true });
  await expect(first).toHaveAttribute("href", /replays\/~1\?at=[1-9]/);

  await run("SELECT level, count(*) FROM attempts GROUP BY 1");
  await page.getByRole("radio", { name: "Chart" }).check();
  await expect(page.locator(".bars li")).toHaveText([`${level}40`]);
  await press(page, "Save");
  await page.getByLabel("Name").fill("Attempts by level");
  await press(page, "Save the query");
  await page.goto(await page.getByLabel("Link to the query").inputValue());
  await expect(page.getByRole("cell", { name: level })).toBeVisible();
});

test("DuckDB gets the dashboard's figures from the Parquet export", async ({ page, server }) => {
  await prepare(page, server);
  const out = join(server.data, "tables");
  server.run("export", "--format", "parquet", "--out", out);
  const report = await (await page.request.get(`/api/v1/levels/${level}/report?bots=only`)).json();

  const duckdb = await (await DuckDBInstance.create()).connect();
  const ask = async (sql: string) => (await duckdb.runAndReadAll(sql)).getRowObjectsJson();
  const actions = `'${join(out, "actions.parquet")}'`;
  expect(await ask(`SELECT session, epoch_ms(max("at")) FROM ${actions} GROUP BY 1`)).toHaveLength(
    40,
  );
  const attempts = `'${join(out, "attempts.parquet")}'`;
  const [outcomes] = await ask(
    `SELECT count(*)::INT AS attempts, count_if(outcome = 'won')::INT AS won,
            count_if(outcome = 'lost')::INT AS lost FROM ${attempts}`,
  );
  expect(outcomes?.attempts).toBe(40);
  expect(report.outcomes).toMatchObject(outcomes ?? {});
  expect(report.turnsOfWins).toEqual(
    await ask(`SELECT turns::INT AS value, count(*)::INT AS count FROM ${attempts}
               WHERE outcome = 'won' GROUP BY 1 ORDER BY 1`),
  );
  expect(report.moves).toEqual(
    await ask(`SELECT {x: x::INT, y: y::INT} AS cell, count(*)::INT AS count
               FROM ${actions} WHERE x IS NOT NULL GROUP BY x, y ORDER BY y, x`),
  );
  duckdb.closeSync();
});
