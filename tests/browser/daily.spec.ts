import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { dropOne, dropped } from "./support/network.ts";
import { type Client, post } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

test.beforeEach(async ({ server, request }) => {
  await server.kill();
  await server.start("--dailies", "on");
  const made = async () => (await (await request.get("/api/v1/dailies/today")).json()).items.length;
  await expect.poll(made, { timeout: 60_000 }).toBe(3);
});

/** Nobody knows today's puzzle in advance, so a guest follows the hints through it. */
async function solve(guest: Client, level: string): Promise<object[]> {
  await post(guest, "/guests", {});
  const path = `/sessions/${(await post(guest, "/sessions", { level })).id}`;
  const line: object[] = [];
  for (let status = "playing"; status === "playing"; ) {
    const [action] = (await post(guest, `${path}/hints`, { seq: line.length, step: "move" }))
      .actions;
    ({ status } = await post(guest, `${path}/actions`, { seq: line.length, action }));
    line.push(action);
  }
  return line;
}

async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test("a first try is ranked, starts a streak and can be shared", async ({
  page,
  board,
  request,
  context,
  complaints,
}) => {
  complaints.allow(dropped);
  await page.goto("/");
  await page.getByRole("link", { name: /^Silent Grid Par is/ }).click();
  await board.ready();
  await board.button("Hint").click();
  await expect(page.getByRole("dialog", { name: "Take a hint?" })).toContainText("leaderboard");
  await board.button("Close").click();

  const { id, level, par } = await board.stored();
  for (const [seq, action] of (await solve({ request }, level)).entries()) {
    await post(page, `/sessions/${id}/actions`, { seq, action });
    if (seq > 0) continue;
    await page.reload();
    await board.ready();
    await page.keyboard.press("r");
    await expect(page.getByRole("dialog", { name: "Restart?" })).toContainText("first try");
  }
  await dropOne(page, /\/leaderboard/);
  await page.reload();
  await expect(board.result("Won")).toContainText(/1 of 1\s*Leaderboard\s*1 day\s*Streak/);

  await context.grantPermissions(["clipboard-read"]);
  await board.button("Share").click();
  await board.button("Copy").click();
  const day = level.replace("daily-grid-", "");
  expect((await page.evaluate(() => navigator.clipboard.readText())).split("\n")).toEqual([
    `Turnstone daily ${day}, Silent Grid`,
    `Won first try in ${par} turns (par ${par})`,
    new URL(`/daily/${day}`, page.url()).href,
  ]);
  await board.button("Close").click();

  await board.button("Retry").click();
  await board.expectTurn(0);
  await board.button("Undo").click();
  await page.getByRole("link", { name: "Dailies" }).click();
  await expect(page).toHaveURL(`/daily/${day}`);
  await expect(page.getByText("1-day streak")).toBeVisible();
  await expect(page.getByRole("region", { name: "Silent Grid" })).toContainText("You");
  await expectAccessible(page);
});

test("the daily field is one game, and keeps its mines after it", async ({ page, board }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Daily", exact: true }).click();
  const field = page.getByRole("region", { name: "Moonlit Mines" });
  await field.getByRole("link", { name: "Play" }).click();
  await board.ready();
  await expect(page.locator(".stage .number").first()).toBeVisible();
  const [session, sensed] = [page.url(), await page.locator(".stage .mine").count()];
  await board.button("Resign").click();
  await board.button("Resign the game").click();
  await expect(board.result("Lost")).toContainText("Not won");
  await expect(board.result("Lost")).not.toContainText("Seed");
  await expect(page.locator(".stage .mine")).toHaveCount(sensed);

  await page.getByRole("link", { name: "Dailies" }).click();
  await field.getByRole("link", { name: "Open" }).click();
  await expect(page).toHaveURL(session);
});
