import type { Request } from "@playwright/test";
import { Board } from "./support/board.ts";
import { installClock } from "./support/clock.ts";
import { joinGame, resign, startCtf } from "./support/contests.ts";
import { ensurePlayer, follow, post } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const online = { mode: "online" };
const sessionStream = /\/sessions\/\w+\/events\?/;

test("an invitation fits a small phone, and is withdrawn with no loss", async ({ page, board }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await startCtf(board, online);
  await expect(page.locator(".invitation")).toContainText("works only on this computer");
  await expect(page.locator(".invitation")).toBeInViewport({ ratio: 1 });
  await expect(board.button("Copy")).toBeInViewport({ ratio: 1 });

  await board.button("Resign").click();
  await board.button("Withdraw the invitation").click();
  await expect(board.result("Withdrawn")).toContainText("Nobody joined");
  await page.goto("/replays");
  await expect(page.getByRole("listitem")).toContainText("Withdrawn");
});

test("both players see a claim coming, and a rematch outlives its withdrawal", async ({
  page,
  board,
  server,
  anotherBrowser,
}) => {
  await server.kill();
  await server.start("--claim-seconds", "200");
  await ensurePlayer(page);
  const { id } = await post(page, "/sessions", { level: "ctf-small", options: online });
  await page.goto(`/sessions/${id}`);
  const red = await joinGame(board, await anotherBrowser());
  await expect(page.getByText(/Your opponent can claim the win in \d:\d\d/)).toBeVisible();
  await expect(red.page.getByText(/You can claim the win in \d:\d\d/)).toBeVisible();

  await page.keyboard.press("r");
  await expect(page.getByRole("dialog", { name: "Leave this game?" })).toContainText("claim");
  await board.button("Keep playing").click();
  await page.getByRole("link", { name: "Levels" }).click();
  await expect(page.getByRole("dialog", { name: "Leave this game?" })).toBeVisible();
  await board.button("Close").click();
  await resign(board);
  await board.button("Rematch").click();
  await expect(red.button("Join the rematch")).toBeVisible();
  await board.button("Resign").click();
  await board.button("Withdraw the invitation").click();
  await red.button("Rematch").click();
  await expect(red.page.getByLabel("Invitation link")).toBeVisible();

  await red.page.goBack();
  await follow(red.page, "Replay");
  await expect(red.button("Red 1")).toHaveCount(0);
  await red.button("Play from here").click();
  await expect(red.button("Red 1")).toBeVisible();
});

test("a stream that falls silent is opened afresh", async ({ page, board }) => {
  await installClock(page);
  await page.clock.setFixedTime(0);
  await startCtf(board, online);
  const reopened = page.waitForRequest(sessionStream);
  await page.clock.setFixedTime(40_000);
  expect((await (await reopened).response())?.status()).toBe(200);
  await expect(page.getByRole("img", { name: "Offline" })).toHaveCount(0);
});

test("a finished game holds no stream", async ({ page, board }) => {
  const streams = new Set<Request>();
  page.on("request", (request) => sessionStream.test(request.url()) && streams.add(request));
  page.on("requestfailed", (request) => streams.delete(request));
  await startCtf(board, { mode: "bot" }, { turnSeconds: 600 });
  await expect.poll(() => streams.size).toBe(1);
  await resign(board);
  await expect.poll(() => streams.size).toBe(0);
});

test("seven tabs of online games leave the site usable, and all hear news", async ({
  page,
  board,
  context,
  request,
}) => {
  await startCtf(board, online);
  for (let tabs = 1; tabs < 7; tabs++) {
    const { id } = await post(page, "/sessions", { level: "ctf-small", options: online });
    const tab = new Board(await context.newPage());
    await tab.page.goto(`/sessions/${id}`);
    await tab.ready();
  }
  await request.post("/api/v1/guests", { data: {} });
  const { invitation } = (await board.stored()).contest;
  await request.post(`/api/v1/invitations/${invitation}`, { data: {} });
  await expect(page.locator(".turns")).toContainText("against");
});
