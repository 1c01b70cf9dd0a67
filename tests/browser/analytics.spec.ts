import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { request } from "@playwright/test";
import { level, prepare } from "./support/analyst.ts";
import { proofOf } from "./support/board.ts";
import { holdNext } from "./support/network.ts";
import { follow, json, post, press, publish, register } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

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

test("the explorer follows a move, keeps its place and opens a replay there", async ({
  page,
  server,
  board,
}) => {
  await prepare(page, server);
  await page.goto(`/studio/insights/${level}?bots=only`);
  const explorer = page.locator(".explorer");
  await expect(explorer.getByRole("status")).toHaveText("40 of 40 sessions played from here.");
  const winning = explorer.locator(".opener", { hasText: "Still wins" }).first();
  await expect(winning).toContainText(/Move \w+\s*\d+ times · \d+% won/);
  const start = await explorer.locator("svg").first().innerHTML();

  const next = await holdNext(page, "**/position?*");
  await winning.dblclick();
  await next.arrived;
  next.release();
  await expect(explorer).toHaveAttribute("aria-busy", "false");
  await expect(page).toHaveURL(/trail=\d+_\d+$/);
  expect(await explorer.locator("svg").first().innerHTML()).not.toBe(start);
  const summary = await explorer.getByRole("status").innerText();

  await explorer.getByRole("link", { name: "Open a replay" }).first().click();
  await board.ready();
  await expect(page).toHaveURL(/replays\/~\d+\?at=[1-9]/);
  await page.goBack();
  await expect(explorer.getByRole("status")).toHaveText(summary);
  await press(page, "Back one move");
  await expect(explorer.getByRole("status")).toHaveText("40 of 40 sessions played from here.");
});

test("an author compares two revisions, and is told when there are too few", async ({ page }) => {
  await register(page, "Ada");
  const id = await publish(page, "Fuse");
  const play = async (players: number, turns: unknown[]) => {
    for (let player = 0; player < players; player++) {
      const guest = { request: await request.newContext({ baseURL: new URL(draft.url()).origin }) };
      await post(guest, "/guests");
      const session = (await post(guest, "/sessions", { level: id })).id;
      for (const [seq, action] of turns.entries()) {
        await post(guest, `/sessions/${session}/actions`, { seq, action });
      }
      await guest.request.dispose();
    }
  };
  const draft = await page.request.get(`/api/v1/drafts/${id}`);
  await play(6, [{ type: "resign" }]);
  const { level: own, text } = await draft.json();
  const data = { version: own.version, text: text.replace('"Fuse"', '"Short fuse"') };
  await json(page.request.put(`/api/v1/drafts/${id}`, { data }));
  const solution = proofOf("charges-first-spark");
  await post(page, `/levels/${id}/publish`, { solution });
  await play(2, solution);

  await page.goto(`/studio/insights/${id}`);
  await expect(page.getByText("Too few players to tell.")).toBeVisible();
  await expect(page.getByText("Revision 2: Short fuse")).toBeVisible();
  await play(5, solution);
  await page.reload();
  await expect(page.getByText("Players win revision 2 more often than revision 1.")).toBeVisible();
  await page.getByLabel("First to compare").selectOption("2");
  await expect(page.getByText("Choose two different revisions.")).toBeVisible();
  await page.getByLabel("Second to compare").selectOption("1");
  await page.reload();
  await expect(page.getByText("Players win revision 1 less often than revision 2.")).toBeVisible();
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
