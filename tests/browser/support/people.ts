import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type APIResponse, expect, type Page } from "@playwright/test";
import { Board, proofOf } from "./board.ts";
import { playTurn, type Turn } from "./charges.ts";
import { repository, type Server } from "./server.ts";

export const password = "correct horse";
const spark = "charges-first-spark";

export async function json(request: Promise<APIResponse>) {
  const reply = await request;
  await expect(reply).toBeOK();
  return reply.json();
}

/** A page, or a player who has no browser. */
export type Client = Pick<Page, "request">;

export const post = ({ request }: Client, path: string, data: object = {}) =>
  json(request.post(`/api/v1${path}`, { data }));

/** Makes a guest, unless the browser has a player, whom its open pages may still need. */
export async function ensurePlayer(page: Page): Promise<void> {
  const { player } = await json(page.request.get("/api/v1/whoami"));
  if (!player) await post(page, "/guests");
}

/** Leaves the site in every tab first, or a late request would go out as the next player. */
export async function forgetPlayer(page: Page): Promise<void> {
  for (const tab of page.context().pages()) await tab.goto("about:blank");
  await page.context().clearCookies();
}

/** Signs a browser in to a new account. */
export async function register(page: Page, name: string): Promise<void> {
  await forgetPlayer(page);
  await post(page, "/guests");
  await post(page, "/account", { name, password });
}

/** Signs a browser in with a new token of a role. `options` are more of `turnstone token`'s. */
export async function signInAs(
  page: Page,
  server: Server,
  role: "analyst" | "admin",
  ...options: string[]
): Promise<void> {
  const value = server.run("token", "--role", role, ...options);
  await forgetPlayer(page);
  await page.context().addCookies([{ name: "turnstone", value, url: server.url }]);
}

/** Uploads First Spark under another name, and returns its id. */
export async function upload(page: Page, name: string): Promise<string> {
  const file = readFileSync(join(repository, "levels/charges", `${spark}.json`), "utf8");
  const data = { ...JSON.parse(file), name };
  return (await post(page, "/levels?game=charges", data)).id;
}

export async function publish(page: Page, name: string): Promise<string> {
  const id = await upload(page, name);
  await post(page, `/levels/${id}/publish`, { solution: proofOf(spark) });
  return id;
}

/** Wins the copy of First Spark that is on the page. */
export async function win(page: Page): Promise<void> {
  const board = new Board(page);
  await board.ready();
  for (const turn of proofOf<Turn>(spark)) await playTurn(board, turn);
  await expect(board.result("Won")).toBeVisible();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function follow(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name, exact: true }).click();
}
