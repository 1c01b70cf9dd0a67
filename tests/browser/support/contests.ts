import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { Board, type Cell } from "./board.ts";
import { ensurePlayer, post } from "./people.ts";
import { repository } from "./server.ts";

export const kid = (board: Board, id: number): Locator => board.page.locator(`.stage .kid-${id}`);

/** Starts a game on the small CTF board, with some of its settings changed. Returns its id. */
export async function startCtf(board: Board, options: object, settings = {}): Promise<string> {
  const file = JSON.parse(readFileSync(join(repository, "levels/ctf/ctf-small.json"), "utf8"));
  await ensurePlayer(board.page);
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

export const news = (board: Board): Locator => board.page.locator(".news");

/** Starts a game from its page of options. */
export async function start(page: Page, level: string, ...choices: string[]): Promise<Board> {
  await page.goto(`/new/${level}`);
  for (const choice of choices) await page.getByText(choice, { exact: true }).click();
  await page.getByRole("button", { name: "Start" }).click();
  const board = new Board(page);
  await board.ready();
  return board;
}

export async function cellOf(board: Board, id: number): Promise<Cell | undefined> {
  const units: (Cell & { id: number })[] = (await board.stored()).view.units;
  return units.filter((unit) => unit.id === id).map(({ x, y }) => ({ x, y }))[0];
}

/** The board turns for its new side only once the server has sent that side's view. */
export async function takeDevice(board: Board, side: "Blue" | "Red"): Promise<void> {
  await board.button(`I am ${side}`).click();
  await expect(board.button(`I am ${side}`)).toBeHidden();
}
