import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { proofOf } from "./support/board.ts";
import { json, password } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const level = "grid-blind-side";

test("DuckDB reads a warehouse as a full export, and gets the site's figures", async ({
  request,
  server,
}) => {
  const warehouse = join(server.data, "warehouse");
  const full = join(server.data, "full");
  const call = (token: string, method: string, path: string, data?: object) =>
    request.fetch(`/api/v1${path}`, {
      method,
      data,
      headers: { authorization: `Bearer ${token}` },
    });
  const guest = async () => (await json(call("", "POST", "/guests", {}))).token;
  const open = async (token: string) =>
    (await json(call(token, "POST", "/sessions", { level }))).id;
  const analyst = server.run("token", "--role", "analyst");
  const duckdb = await (await DuckDBInstance.create()).connect();
  const ask = async (sql: string) => (await duckdb.runAndReadAll(sql)).getRowObjectsJson();
  const files = (table: string) => `'${warehouse}/${table}/**/*.parquet'`;

  const loadAndCompare = async () => {
    server.run("export", "--incremental", "--out", warehouse);
    server.run("export", "--out", full);
    const { tables } = await json(call(analyst, "GET", "/analytics/workbook"));
    for (const { name } of tables) {
      const loaded = `SELECT COLUMNS(lambda c: c <> 'session_day') FROM ${files(name)} ORDER BY ALL`;
      expect(await ask(loaded)).toEqual(await ask(`FROM '${full}/${name}.parquet' ORDER BY ALL`));
    }
    const funnel = await json(call(analyst, "GET", "/games/grid/funnel?bots=include"));
    const stages = await ask(
      `SELECT level, count(DISTINCT player)::INT AS players,
              count(DISTINCT player) FILTER (outcome = 'won')::INT AS winners,
              {attempts: count(*)::INT, won: count_if(outcome = 'won')::INT,
               abandoned: count_if(outcome = 'abandoned')::INT} AS outcomes
       FROM ${files("attempts")} WHERE game = 'grid' GROUP BY level`,
    );
    expect(stages.length).toBeGreaterThan(0);
    for (const stage of stages) {
      expect(funnel.items.find((it: { level: string }) => it.level === stage.level)).toMatchObject(
        stage,
      );
    }
    const [people] = await ask(
      `SELECT count(DISTINCT player)::INT AS players, count_if(outcome = 'won')::INT AS won
       FROM ${files("attempts")} WHERE NOT is_bot`,
    );
    return people;
  };

  server.run("simulate", "--players", "20", "--days", "3");
  const [returning, member, leaving] = [await guest(), await guest(), await guest()];
  const session = await open(returning);
  await open(member);
  await open(leaving);
  expect(await loadAndCompare()).toEqual({ players: 3, won: 0 });

  for (const [seq, action] of proofOf(level).entries()) {
    await json(call(returning, "POST", `/sessions/${session}/actions`, { seq, action }));
  }
  await json(call(member, "POST", "/account", { name: "Marigold", password }));
  await json(call(returning, "POST", "/sign-in", { name: "Marigold", password, merge: true }));
  await expect(await call(leaving, "DELETE", "/me", {})).toBeOK();
  expect(await loadAndCompare()).toEqual({ players: 1, won: 1 });
  duckdb.closeSync();
});
