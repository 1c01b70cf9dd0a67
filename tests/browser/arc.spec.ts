import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { expectApart } from "./support/fit.ts";
import { dropped, intercept } from "./support/network.ts";
import { ensurePlayer, post, register, win } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const spark = "charges-first-spark";

/** Wins by the proof, after any other actions, and returns the session's address. */
async function prove(page: Page, level: string, before: object[] = []): Promise<string> {
  const { id } = await post(page, "/sessions", { level });
  for (const [seq, action] of [...before, ...proofOf<object>(level)].entries()) {
    await post(page, `/sessions/${id}/actions`, { seq, action });
  }
  return `/sessions/${id}`;
}

test("a win is held against par and against others, by no name", async ({
  page,
  board,
  anotherBrowser,
}) => {
  await register(page, "Ada");
  const idle = { ...proofOf<object>(spark)[0], place: [] };
  await page.goto(await prove(page, spark, [idle]));
  await expect(board.result("Won")).toContainText("2 turns 1 over par");
  await expect(board.result("Won")).toContainText("Nobody else is ranked here yet.");
  await expectApart(page, board.result("Won"));

  const other = await anotherBrowser();
  await other.goto(`/play/${spark}`);
  await win(other);
  const card = other.getByRole("region", { name: "Won" });
  await expect(card).toContainText("on par");
  await expect(card).toContainText("Better than the one other player.");
  await expect(card).not.toContainText("Ada");
  await expect(card.locator(".ending")).toHaveCount(0);
});

test("if the others' results do not come, par is enough", async ({ page, board, complaints }) => {
  complaints.allow(dropped);
  await intercept(page, /\/leaderboard/, (route) => route.abort());
  await board.open(spark);
  const failed = page.waitForEvent("requestfailed");
  await win(page);
  await failed;
  await expect(board.result("Won")).toContainText("on par");
  await expect(page.locator(".standing")).toBeEmpty();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the last level left ends its chapter, and the map shows the way", async ({ page, board }) => {
  await ensurePlayer(page);
  for (const level of ["first-spark", "countdown", "left-wing", "out-of-line"]) {
    await prove(page, `charges-${level}`);
  }
  await page.goto("/games/charges");
  await expect(page.locator(".stop.here")).toHaveText("2");
  await expect(page.locator(".region .lit")).toHaveCount(0);
  const progress = page.waitForResponse(/\/me\/progress/);
  await page.locator(".stop.here").click();
  await progress;
  await board.ready();
  for (const turn of proofOf<Turn>("charges-decoy")) await playTurn(board, turn);
  await expect(board.result("Won")).toContainText(/Chapter 1 complete.*museum.*15 of 15 stars/);
  await expectApart(page, board.result("Won"));

  await page.getByRole("link", { name: "Levels" }).click();
  await expect(page.locator(".stop.won .earned")).toHaveCount(15);
  await expect(page.locator(".region .lit")).toHaveCount(1);
  await expect(page.locator(".stop.here")).toHaveText("6");
  await expect(page.getByRole("img", { name: "Stars: 15 of 180" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Continue" })).toHaveAttribute("href", /-echo$/);
  await expect(page.locator(".chapter .story")).toHaveCount(1);
  for (let presses = 0; presses < 9; presses++) await board.button("Later on the map").click();
  await expect(page.locator(".goal-post")).toBeInViewport();
});

test("each puzzle's last level has a finale, which its page keeps", async ({ page, board }) => {
  await ensurePlayer(page);
  for (const [level, title] of [
    ["charges-last-orders", "Not a scratch"],
    ["reactor-last-shift", "Lights on"],
    ["grid-lights-out", "Never seen"],
  ] as const) {
    await page.goto(await prove(page, level));
    await expect(board.result("Won").getByRole("heading", { name: title })).toBeVisible();
  }
  await expect(board.result("Won")).toContainText("59 levels still to win");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await expectApart(page, board.result("Won"));
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator(".page").getByRole("heading", { name: "Never seen" })).toBeVisible();
});
