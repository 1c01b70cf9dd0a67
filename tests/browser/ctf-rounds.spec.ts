import type { Locator } from "@playwright/test";
import type { Board, Cell } from "./support/board.ts";
import { cellOf, joinGame, kid, news, start, takeDevice } from "./support/contests.ts";
import { Editor } from "./support/editor.ts";
import { expect, phone, test } from "./support/test.ts";

/** Blue's 0, 3 and 4 start on (1, 3), (2, 2) and (9, 3), and Red's 1 and 5 on (9, 9) and (1, 9). */
const level = "ctf-hedges";
/** Where Blue sees a cell, since the board is turned for it. */
const turned = (x: number, y: number): Cell => ({ x: 10 - x, y: 12 - y });
const ghosts = (board: Board): Locator => board.page.locator(".stage .ghost");

async function send(board: Board): Promise<void> {
  const answer = board.page.waitForResponse(/\/actions$/);
  await board.button("Send the plan").click();
  await answer;
}

test("a plan shows as ghosts, can be changed, outlives a reload and is played whole", async ({
  page,
}) => {
  const board = await start(page, level, "Easy");
  await board.click(turned(2, 5));
  await expect(page.locator(".notices")).toContainText("A hedge or a pond is in the way");
  await board.click(turned(1, 4));
  await expect(board.button("Blue 3")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("d");
  await board.click(turned(9, 4));
  await expect(ghosts(board)).toHaveCount(3);
  await page.keyboard.press("z");
  await expect(ghosts(board)).toHaveCount(2);

  await page.reload();
  await board.ready();
  await expect(ghosts(board)).toHaveCount(2);
  await board.expectTurn(0);
  await board.button("Send the plan").dblclick();
  await board.expectTurn(1);
  await expect(board.button("Send the plan")).toBeEnabled();
  await expect(ghosts(board)).toHaveCount(0);
  const { turns, view } = await board.stored();
  expect(turns).toBe(1);
  expect(view.units.filter((unit: { team: string }) => unit.team === "blue")).toMatchObject([
    { id: 0, x: 1, y: 4 },
    { id: 3, x: 1, y: 2 },
    { id: 4, x: 9, y: 3 },
  ]);
});

test("pressing only the main button loses to the medium bot", async ({ page }) => {
  test.slow();
  const board = await start(page, level, "Medium");
  for (let turn = 1; (await board.stored()).status === "playing"; turn++) {
    await page.keyboard.press("Space");
    await board.expectTurn(turn);
  }
  await expect(board.result("Lost")).toContainText("Blue 0 · Red 2");
});

test("in hot-seat neither side sees the other's ghosts, and runs go on", async ({ page }) => {
  const board = await start(page, level, "Hot-seat");
  await board.click(turned(1, 6));
  await send(board);
  await takeDevice(board, "Red");
  await expect(news(board)).toHaveText("Blue is ready");
  await expect(ghosts(board)).toHaveCount(0);
  await board.drag({ x: 1, y: 9 }, { x: 1, y: 6 });
  await send(board);
  for (const side of ["Blue", "Red", "Blue", "Red"] as const) {
    await takeDevice(board, side);
    await expect(ghosts(board)).toHaveCount(1);
    await send(board);
  }
  // The two runners met on the gravel.
  await takeDevice(board, "Blue");
  await expect(news(board)).toHaveText("Red 5 tagged Blue 0");
  await expect(kid(board, 0)).toHaveCount(0);
  await expect(ghosts(board)).toHaveCount(0);
});

test("online either side may be ready first, and a plan waits out a lost connection", async ({
  page,
  context,
  complaints,
  anotherBrowser,
}) => {
  const blue = await start(page, level, "Online");
  await expect(news(blue)).toHaveText("No opponent yet");
  const red = await joinGame(blue, await anotherBrowser());
  await expect(news(blue)).toHaveText("Make a plan");

  await blue.click(turned(1, 4));
  await red.click({ x: 9, y: 8 });
  await send(red);
  await expect(news(blue)).toHaveText("Red is ready");
  await expect(ghosts(blue)).toHaveText(["0"]);
  await red.page.evaluate(() => localStorage.clear());
  await red.page.reload();
  await expect(news(red)).toHaveText("Waiting for Blue");
  await expect(ghosts(red)).toHaveText(["1"]);
  await expect(red.button("Send the plan")).toBeDisabled();
  await send(blue);
  await red.expectTurn(1);
  expect(await cellOf(red, 1)).toEqual({ x: 9, y: 8 });

  await blue.click(turned(1, 5));
  complaints.allow(/ERR_INTERNET_DISCONNECTED/);
  await context.setOffline(true);
  await blue.button("Send the plan").click();
  await send(red);
  await expect(ghosts(blue)).toHaveText(["0"]);
  await context.setOffline(false);
  await red.expectTurn(2);
  await blue.expectTurn(2);
  expect(await cellOf(blue, 0)).toEqual({ x: 1, y: 5 });
});

test("the editor paints, erases and resizes terrain, and tests a simultaneous draft", async ({
  page,
}) => {
  const editor = new Editor(page);
  await editor.begin("ctf");
  await editor.draw("Hedge", [0, 6], [8, 6]);
  await expect(editor.panel).toContainText("has no way to Red's flag");
  await editor.draw("Erase", [4, 6]);
  await editor.draw("Pond", [0, 0]);
  await editor.draw("Tall grass", [8, 12]);
  await editor.tab("Properties");
  await editor.set("Height", "15");
  await editor.panel.getByRole("switch", { name: "Simultaneous" }).check();
  await expect.poll(async () => (await editor.saved()).simultaneous).toBe(true);
  const { tiles } = await editor.saved();
  expect([tiles[0], tiles[8], tiles[14]]).toEqual(["~........", "####.####", "........*"]);

  const board = await editor.test();
  await send(board);
  await board.expectTurn(1);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a tap plans a step, and a second tap on it sends nobody else there", async ({ page }) => {
    const board = await start(page, level, "Easy");
    await board.tap(turned(1, 4));
    await board.tap(turned(1, 4));
    await expect(ghosts(board)).toHaveText(["0"]);
    await board.button("Blue 4").tap();
    await board.button("Run for the flag").tap();
    await expect(ghosts(board)).toHaveText(["0", "4"]);
    await board.button("Send the plan").tap();
    await board.expectTurn(1);
    await expect(ghosts(board)).toHaveText(["4"]);
  });
});
