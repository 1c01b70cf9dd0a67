import { installClock } from "./support/clock.ts";
import { expectPlayerOn, play, playProof } from "./support/grid.ts";
import { expect, phone, test } from "./support/test.ts";

test("a proof with slides and diagonals wins by the keys", async ({ board }) => {
  await playProof(board, "grid-pitfalls");
});

test("a proof that breaks a bridge and a stone wins by the keys", async ({ board }) => {
  await playProof(board, "grid-the-long-way-out");
});

test("a fatal move is previewed, and the loss names its cause", async ({ page, board }) => {
  await board.open("grid-blind-side");
  await board.hover({ x: 0, y: 1 });
  await expect(page.locator(".trail:not(.fatal)")).toHaveCount(1);
  await board.hover({ x: 1, y: 0 });
  await expect(page.locator(".trail.fatal")).toHaveCount(1);

  await board.click({ x: 1, y: 0 });
  await expect(board.result("Lost")).toContainText("A guard saw you.");
  await expect(page.locator(".guard.alarmed")).toHaveCount(1);
  await page.keyboard.press("z");
  await board.expectTurn(0);
  await expect(page.locator(".guard.alarmed")).toHaveCount(0);
});

test("a way with no path costs no turn", async ({ page, board }) => {
  await board.open("grid-blind-side");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator(".notice")).toContainText("no usable path");
  await board.expectTurn(0);
});

test("moves are ignored during a slide", async ({ page, board }) => {
  await installClock(page);
  await board.open("grid-black-ice");
  await play(board, ["N"]);
  await expect(page.locator(".exits")).toHaveCount(1);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.clock.resume();
  await expectPlayerOn(board, "d1");
  await board.expectTurn(2);
});

test("a cracked stone leaves a hole, which undo mends", async ({ page, board }) => {
  await board.open("grid-stopping-short");
  await play(board, ["N", "W", "W", "S", "N"]);
  await expect(page.locator(".stage .hole")).toHaveCount(1);
  await board.button("Undo").click();
  await expect(page.locator(".stage .hole")).toHaveCount(0);
});

test("the keyboard cursor names a node and moves there", async ({ page, board }) => {
  await board.open("grid-blind-side");
  const said = page.locator("p.unseen[role=status]");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await expect(said).toContainText("b1: stone, watched.");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expectPlayerOn(board, "a2");
});

test("hints mark a node to head for, and then the move", async ({ page, board }) => {
  await board.open("grid-blind-side");
  await board.hint();
  await expect(page.locator(".notice.good")).toBeVisible();
  await board.hint();
  await expect(page.locator(".hint-mark")).toHaveCount(1);
  await expect(page.locator(".suggestion")).toHaveCount(0);
  await board.hint();
  await expect(page.locator(".suggestion")).toHaveCount(1);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a tap previews and a second moves", async ({ page, board }) => {
    await board.open("grid-blind-side");
    await board.tap({ x: 0, y: 1 });
    await expect(page.locator(".agent.ghost")).toHaveCount(1);
    await board.expectTurn(0);
    await board.tap({ x: 0, y: 1 });
    await expectPlayerOn(board, "a2");
  });

  test("a swipe from anywhere moves, diagonals included", async ({ page, board }) => {
    await board.open("grid-pitfalls");
    const touch = await page.context().newCDPSession(page);
    const swipe = async (dx: number, dy: number) => {
      const { x, y } = await board.locate({ x: 3, y: 2 });
      const moved = [{ x: x + dx, y: y + dy }];
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: moved });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(5, -60);
    await expectPlayerOn(board, "a2");
    await swipe(50, -45);
    await expectPlayerOn(board, "b1");
  });
});
