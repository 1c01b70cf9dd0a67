import { installClock } from "./support/clock.ts";
import { kid, startCtf } from "./support/contests.ts";
import { holdNext, intercept } from "./support/network.ts";
import { expect, test } from "./support/test.ts";

const hotSeat = { mode: "hotseat" };

test.describe("in hot-seat", () => {
  test("a tab that finds the turn has passed asks for the other player", async ({
    page,
    board,
  }) => {
    await startCtf(board, hotSeat);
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
    await startCtf(board, hotSeat, { sight: 17 });
    await page.keyboard.press("ArrowUp");
    await expect(page.locator(".cursor-mark")).toHaveCount(1);
    await page.keyboard.press("w");
    await expect(page.getByRole("region", { name: "Hand over" })).toBeFocused();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(board.button("Red 1")).toBeVisible();
    await expect(page.locator("p.unseen[role=status]")).toContainText("Blue 0 moved to 8, 5");
    await expect(page.locator(".cursor-mark")).toHaveCount(0);
  });

  test("nothing of one player's view reaches the next", async ({ page, board }) => {
    await startCtf(board, hotSeat);
    await page.keyboard.press("+");
    await expect(board.button("Fit the board")).toBeVisible();
    await page.keyboard.press("w");
    await expect(page.getByRole("region", { name: "Hand over" })).toBeFocused();
    for (const key of ["Space", "Enter", "ArrowUp"]) await page.keyboard.press(key);
    await expect(page.locator("p.unseen[role=status]")).toHaveText("Pass the device to Red.");
    await expect(page.getByRole("application")).toBeHidden();
    await board.button("I am Red").click();
    await expect(board.button("Red 1")).toBeVisible();
    await expect(board.button("Fit the board")).toBeHidden();
  });

  test("the home page draws nobody's move", async ({ page, board }) => {
    await startCtf(board, hotSeat);
    const address = page.url();
    const picture = async () => {
      await page.goto("/");
      return page.locator(".banner .picture").innerHTML();
    };
    const opening = await picture();
    await page.goto(address);
    await board.ready();
    await page.keyboard.press("w");
    await expect(board.button("I am Red")).toBeVisible();
    expect(await picture()).toBe(opening);
  });

  test("nobody resigns for the other, or after the end", async ({ page, board }) => {
    await startCtf(board, hotSeat);
    const { release } = await holdNext(page, /\/actions$/);
    await page.keyboard.press("w");
    await expect(board.button("Resign")).toBeDisabled();
    release();
    await board.button("I am Red").click();
    await board.button("Resign").click();
    await board.button("Resign the game").click();
    await expect(board.result("Lost")).toContainText("Blue wins");
    await expect(board.button("Resign")).toBeHidden();
  });

  test("a clock that runs out behind the cover draws nothing", async ({ page, board }) => {
    await startCtf(board, hotSeat, { turnSeconds: 4 });
    await page.keyboard.press("w");
    await expect(board.button("I am Red")).toBeVisible();
    await expect(board.button("I am Blue")).toBeVisible();
    expect(await kid(board, 1).count()).toBe(0);
  });
});

test("an order outlasts a reload, and waits behind a dialog", async ({ page, board }) => {
  await installClock(page);
  await startCtf(board, { mode: "bot" });
  const { release } = await holdNext(page, /\/actions$/);
  await page.keyboard.press("Space");
  await expect(board.button("Stop")).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toBeVisible();
  const answered = page.waitForResponse(/\/actions$/);
  release();
  await answered;
  await expect(page.locator("p.unseen[role=status]")).toContainText("Blue to move");
  await page.clock.runFor(5000);
  expect((await board.stored()).seq).toBe(1);

  await page.reload();
  await expect.poll(async () => (await board.stored()).seq).toBeGreaterThan(1);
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
  await intercept(page, "**/actions", (route) => route.fulfill({ status: 500, json }));
  await page.keyboard.press("Space");
  await board.expectTurn(1);
  await page.goto("/");
  await expect(page.getByRole("link", { name: /Silent Grid.* of \d+ won/ })).toBeVisible();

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
