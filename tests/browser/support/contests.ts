import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { Board } from "./board.ts";
import { json } from "./people.ts";
import { repository } from "./server.ts";

export const kid = (board: Board, id: number): Locator => board.page.locator(`.stage .kid-${id}`);

export const post = (page: Page, path: string, data: object = {}) =>
  json(page.request.post(`/api/v1${path}`, { data }));

/** Starts a game on the small CTF board, with some of its settings changed. Returns its id. */
export async function startCtf(board: Board, options: object, settings = {}): Promise<string> {
  const file = JSON.parse(readFileSync(join(repository, "levels/ctf/ctf-small.json"), "utf8"));
  await post(board.page, "/guests");
  const level = await post(board.page, "/levels?game=ctf", { ...file, ...settings });
  const session = await post(board.page, "/sessions", { level: level.id, options });
  await board.page.goto(`/sessions/${session.id}`);
  await board.ready();
  return session.id;
}

/** Seats the player of another browser in the online game on `host`. */
export async function joinGame(host: Board, page: Page): Promise<Board> {
  await page.goto(await host.page.getByLabel("Invitation link").inputValue());
  const guest = new Board(page);
  await guest.ready();
  return guest;
}

export async function resign(board: Board): Promise<void> {
  await board.button("Resign").click();
  await board.button("Resign the game").click();
}
