import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Page } from "@playwright/test";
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

test("a level's page leads from its points of no return to a replay", async ({
  page,
  server,
  board,
  complaints,
}) => {
  complaints.allow(/409/);
  await prepare(page, server);
  await page.goto("/studio/analytics?game=grid&bots=only");
  await follow(page, "Blind Side");
  await expect(page.getByText(/won, of 40 attempts/)).toBeVisible();
  await press(page, "Find them");
  await page.locator(".heat.pickable").first().click();
  await follow(page, "Example 1");
  await press(page, "Watch it anyway");
  await board.ready();
  await expect(page.getByText("After this move, no win was left.")).toBeVisible();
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
               FROM '${join(out, "actions.parquet")}' WHERE x IS NOT NULL GROUP BY x, y ORDER BY y, x`),
  );
  duckdb.closeSync();
});
