import { expect } from "@playwright/test";
import { type Board, proofOf } from "./board.ts";

const keys = {
  N: "ArrowUp",
  NE: "e",
  E: "ArrowRight",
  SE: "c",
  S: "ArrowDown",
  SW: "x",
  W: "ArrowLeft",
  NW: "q",
};
export type Direction = keyof typeof keys;

/** Presses a key for each move, waiting for the board to come to rest before each. */
export async function play(board: Board, directions: Direction[]): Promise<void> {
  for (const direction of directions) {
    await expect(board.page.locator(".exits")).toHaveCount(1);
    await board.page.keyboard.press(keys[direction]);
  }
}

export async function expectPlayerOn(board: Board, node: string): Promise<void> {
  await expect.poll(async () => (await board.stored()).view.player).toBe(node);
}

/** Opens a shipped level, and wins it at par by the keys. */
export async function playProof(board: Board, level: string): Promise<void> {
  await board.open(level);
  const directions = proofOf<{ direction: Direction }>(level).map((action) => action.direction);
  await play(board, directions);
  await expect(board.result("Won").getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
}
