import { Board, type Cell } from "./support/board.ts";
import { cellOf, kid, news, start, takeDevice } from "./support/contests.ts";
import { expect, phone, test } from "./support/test.ts";

/** Where Blue sees a cell of the small board, which is turned for it. */
const turned = (x: number, y: number): Cell => ({ x: 10 - x, y: 16 - y });

/** Plays one key as soon as it is this player's move, and waits for the server's answer. */
async function playKey(board: Board, key: string): Promise<void> {
  await expect(board.page.locator(".actions .main")).toBeEnabled();
  const answer = board.page.waitForResponse(/\/actions$/);
  await board.page.keyboard.press(key);
  const { seq } = await (await answer).json();
  await expect(board.page.locator(".turns")).toHaveText(new RegExp(`^Turn ${seq}\\b`));
}

test("the smallest map is offered first, with a guide one tap away", async ({ page }) => {
  await page.goto("/games/ctf");
  await expect(page.locator('a[href^="/play/"]').first()).toHaveAttribute("href", /ctf-hedges/);
  await start(page, "ctf-small");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Defenders tire.");
});

test("a defender dims after three steps, and its own blanket is refused", async ({ page }) => {
  const board = await start(page, "ctf-small", "Easy");
  await board.click(turned(7, 3));
  await expect(page.locator(".notices")).toContainText("own team's blanket");
  for (const key of ["s", "s", "s"]) await playKey(board, key);
  await expect(kid(board, 0)).toHaveClass(/winded/);
  await board.button("Catch breath").click();
  await board.expectTurn(4);
  await expect(kid(board, 0)).not.toHaveClass(/winded/);
  expect(await cellOf(board, 0)).toEqual({ x: 8, y: 1 });
});

test("the medium bot beats a team that only shuffles, and offers a rematch", async ({ page }) => {
  test.slow();
  const board = await start(page, "ctf-small", "Medium");
  await board.button("Blue 4").click();
  for (let session = await board.stored(); session.status === "playing"; ) {
    const { y } = session.view.units.find((unit: { id: number }) => unit.id === 4);
    await playKey(board, y === 3 ? "s" : "w");
    session = await board.stored();
  }
  await expect(board.result("Lost")).toContainText("Blue 0 · Red 2");
  await expect(kid(board, 5)).toBeVisible();
  await board.button("Rematch").click();
  await expect(board.result("Lost")).toBeHidden();
});

test("hot-seat covers the board, turns it round and keeps each side's order", async ({ page }) => {
  const board = await start(page, "ctf-small", "Hot-seat");
  await expect(kid(board, 1)).toHaveCount(0);
  await board.click(turned(8, 6));
  await takeDevice(board, "Red");
  await expect(kid(board, 1)).toBeVisible();
  await expect(kid(board, 0)).toHaveCount(0);
  await board.click({ x: 2, y: 11 });
  await takeDevice(board, "Blue");

  // Blue's order takes its second step unasked.
  await takeDevice(board, "Red");
  await board.click({ x: 2, y: 10 });
  await takeDevice(board, "Blue");
  expect(await cellOf(board, 0)).toEqual({ x: 8, y: 6 });
  await expect(board.button("Run for the flag")).toBeVisible();
});

test("two browsers play a whole game online, each in its own fog", async ({
  page,
  anotherBrowser,
}) => {
  test.slow();
  const blue = await start(page, "ctf-small", "Online");
  await expect(news(blue)).toHaveText("No opponent yet");
  const red = new Board(await anotherBrowser());
  await red.page.goto(await page.getByLabel("Invitation link").inputValue());
  await red.ready();
  await expect(news(red)).toHaveText("Blue's move");
  await expect(news(blue)).toHaveText("Your move");

  // Red's 1 paces about in a corner while Blue's 0 fetches the flag twice.
  const play = async (keys: string) => {
    for (const key of keys) {
      await playKey(blue, key);
      if ((await red.stored()).status !== "playing") return;
      await playKey(red, (await cellOf(red, 1))?.x === 2 ? "a" : "d");
    }
  };
  await play("wwwwww");
  await expect(kid(red, 0)).toHaveCount(1);
  await expect(kid(red, 3)).toHaveCount(0);
  await expect(kid(blue, 1)).toHaveCount(0);
  await play("wwwwwddd");
  await expect(red.page.getByRole("img", { name: "Red: 0 of 2, flag away" })).toBeVisible();
  await expect(kid(red, 0)).toHaveCount(0);

  await red.page.reload();
  await red.ready();
  await play("s".repeat(9));
  await expect(red.page.getByRole("img", { name: "Blue: 1 of 2, flag at home" })).toBeVisible();
  await play("w".repeat(9) + "s".repeat(9));
  await expect(blue.result("Won")).toContainText("Blue 2 · Red 0");
  await expect(red.result("Lost")).toBeVisible();
  await expect(kid(red, 3)).toHaveCount(1);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the tall board opens zoomed in, and a run stops when it meets someone", async ({
    page,
  }) => {
    const board = await start(page, "ctf-classic", "Easy");
    const [left, right] = [await board.locate({ x: 0, y: 0 }), await board.locate({ x: 1, y: 0 })];
    expect(right.x - left.x).toBeGreaterThan(39.9);
    await expect(kid(board, 0)).toBeInViewport();

    await board.tap({ x: 9, y: 33 });
    await board.expectTurn(1);
    await board.button("Run for the flag").tap();
    await expect(news(board)).toHaveText("Red 1 spotted", { timeout: 15_000 });
    await expect(board.button("Run for the flag")).toBeEnabled();
    await expect(kid(board, 1)).toBeInViewport();
    expect((await cellOf(board, 0))?.y).toBeGreaterThan(20);

    await board.button("Blue 3").tap();
    await expect(kid(board, 3)).toBeInViewport();
  });

  test("the overview keeps the fog, and a tap on it looks elsewhere", async ({ page }) => {
    const board = await start(page, "ctf-classic", "Easy");
    const overview = page.getByRole("img", { name: "Overview of the board" });
    await expect(overview.locator(".pin")).toHaveCount(3);
    await overview.tap({ position: { x: 30, y: 5 } });
    await expect(page.locator(".plane .red .flying")).toBeInViewport();
    await expect(kid(board, 0)).not.toBeInViewport();
    await board.expectTurn(0);
    await board.button("Fit the board").tap();
    await expect(overview).toBeHidden();
    await expect(page.locator(".zone-name")).toHaveText(["NEUTRAL", "BLUE'S LAWN", "RED'S LAWN"]);
  });
});
