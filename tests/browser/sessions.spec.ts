import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import type { Board } from "./support/board.ts";
import { repository } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const kid = (board: Board, id: number): Locator => board.page.locator(`.stage .kid-${id}`);

/** Starts a game on the small CTF board, with some of its settings changed. */
async function start(board: Board, mode: "hotseat" | "online", settings = {}): Promise<void> {
  const post = async (path: string, data: object) =>
    (await board.page.request.post(`/api/v1${path}`, { data })).json();
  const file = JSON.parse(readFileSync(join(repository, "levels/ctf/ctf-small.json"), "utf8"));
  await post("/guests", {});
  const level = await post("/levels?game=ctf", { ...file, ...settings });
  const session = await post("/sessions", { level: level.id, options: { mode } });
  await board.page.goto(`/sessions/${session.id}`);
  await board.ready();
}

test.describe("in hot-seat", () => {
  test("a tab that finds the turn has passed asks for the other player", async ({
    page,
    board,
  }) => {
    await start(board, "hotseat");
    const data = { seq: 0, action: { type: "move", unit: 0, x: 8, y: 5 } };
    await page.request.post(`/api/v1${new URL(page.url()).pathname}/actions`, { data });
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await expect(board.button("I am Red")).toBeVisible();
    await expect(kid(board, 1)).toHaveCount(0);
    await board.button("I am Red").click();
    await expect(kid(board, 1)).toBeVisible();
  });

  test("the next player is told the move, and not where the cursor was", async ({
    page,
    board,
  }) => {
    await start(board, "hotseat", { sight: 17 });
    await page.keyboard.press("ArrowUp");
    await expect(page.locator(".cursor-mark")).toHaveCount(1);
    await page.keyboard.press("w");
    await expect(board.button("I am Red")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(board.button("Red 1")).toBeVisible();
    await expect(page.locator("p.unseen[role=status]")).toContainText("Blue 0 moved to 8, 5");
    await expect(page.locator(".cursor-mark")).toHaveCount(0);
  });

  test("nobody resigns for the other, or after the end", async ({ page, board }) => {
    await start(board, "hotseat");
    await page.keyboard.press("w");
    await expect(board.button("Resign")).toBeDisabled();
    await board.button("I am Red").click();
    await board.button("Resign").click();
    await board.button("Resign the game").click();
    await expect(board.result("Lost")).toContainText("Blue wins");
    await expect(board.button("Resign")).toBeHidden();
  });

  test("a clock that runs out behind the cover draws nothing", async ({ page, board }) => {
    await start(board, "hotseat", { turnSeconds: 4 });
    await page.keyboard.press("w");
    await expect(board.button("I am Red")).toBeVisible();
    await expect(board.button("I am Blue")).toBeVisible();
    expect(await kid(board, 1).count()).toBe(0);
  });
});

test("a device that has slept listens afresh for the opponent", async ({ page, board }) => {
  await page.clock.setFixedTime(0);
  await start(board, "online");
  const reopened = page.waitForRequest(/\/events\?/);
  await page.clock.setFixedTime(60_000);
  expect((await (await reopened).response())?.status()).toBe(200);
});

test("a move that the server fails on is kept, and other pages still open", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(/500/);
  await board.open("charges-countdown");
  const address = page.url();
  const json = { type: "about:blank", title: "", status: 500, code: "internal", detail: "" };
  await page.route("**/actions", (route) => route.fulfill({ status: 500, json }));
  await page.keyboard.press("Space");
  await board.expectTurn(1);
  await page.goto("/");
  await expect(page.getByRole("link", { name: /Silent Grid/ })).toBeVisible();

  await page.unroute("**/actions");
  await page.goto(address);
  await board.expectTurn(1);
});

test("the middle button plays nothing", async ({ page, board }) => {
  await board.open("charges-first-spark");
  const [target] = (await board.stored()).view.targets;
  const { x, y } = await board.locate({ x: target.x, y: target.y - 1 });
  await page.mouse.click(x, y, { button: "middle" });
  await expect(board.button("Undo")).toBeDisabled();
  await page.mouse.click(x, y);
  await expect(board.button("Undo")).toBeEnabled();
});
