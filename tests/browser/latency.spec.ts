import { proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { installClock } from "./support/clock.ts";
import { resign, startCtf } from "./support/contests.ts";
import { dropOne, dropped, holdNext, slowDown } from "./support/network.ts";
import { ensurePlayer, follow, json, password, post, press } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const latency = 700;

test.describe("with 700 ms of latency, double clicks and a failed request", () => {
  test.beforeEach(async ({ page, complaints }) => {
    complaints.allow(dropped);
    await ensurePlayer(page);
    await slowDown(page, latency);
  });

  test("a puzzle is won, and its replay shared and unshared", async ({ page, board }) => {
    await dropOne(page, /\/games$/);
    await dropOne(page, /\/actions$/);
    await board.open("charges-first-spark");
    await board.button("End turn").dblclick();
    await board.expectTurn(1);
    await board.button("Undo").click();
    for (const turn of proofOf<Turn>("charges-first-spark")) await playTurn(board, turn);
    await expect(page.getByRole("link", { name: "Next" })).toHaveAttribute("href", /^\/play\//);
    await expect(board.result("Won")).not.toContainText("Not recorded");
    const { id, seq } = await board.stored();
    expect(seq).toBe(3);

    await dropOne(page, /\/film/);
    await page.getByRole("link", { name: "Replay" }).dblclick();
    await board.button("Share").dblclick();
    await expect(board.button("Copy")).toBeHidden();
    await dropOne(page, /\/sharing$/);
    await page.getByRole("switch").check();
    await expect(board.button("Copy")).toBeVisible();
    for (let flips = 0; flips < 3; flips++) await page.getByRole("switch").click();
    await expect(page.getByText("Turn this on to get a link")).toBeVisible();
    expect((await post(page, `/replays/${id}/film`)).shared).toBe(false);
  });

  test("a contest is started once, and resigned behind a move", async ({ page, board }) => {
    await page.goto("/new/mines-classic");
    await dropOne(page, /\/sessions$/);
    await press(page, "Start");
    await expect(page.getByRole("alert")).toHaveText("The server cannot be reached.");
    await board.button("Start").dblclick();
    await board.ready();
    expect((await json(page.request.get("/api/v1/me/sessions"))).items).toHaveLength(1);

    const { release } = await holdNext(page, /\/actions$/);
    const { view } = await board.stored();
    const isMinedBelow = view.mines.some(({ x }: { x: number }) => x === 0);
    await page.keyboard.press(isMinedBelow ? "d" : "s");
    await resign(board);
    await expect(page.getByText("Resigning…")).toBeVisible();
    release();
    await expect(board.result("Lost")).toContainText("By resignation");
    expect((await board.stored()).seq).toBe(2);
  });

  test("an account is made once, and its code survives a drag and Escape", async ({
    page,
    board,
  }) => {
    // The page asks, and so does the cue for online games.
    await dropOne(page, /\/whoami$/);
    await dropOne(page, /\/whoami$/);
    await page.goto("/account");
    await page.getByLabel("Name").fill("Ada");
    await page.getByLabel("Password").fill(password);
    await board.button("Create account").dblclick();
    await press(page, "I have saved it");
    await board.button("New recovery code").dblclick();
    await page.getByLabel("Password", { exact: true }).fill(password);
    await page.getByRole("dialog").getByText("Your old code").hover();
    await page.mouse.down();
    await page.mouse.move(2, 2);
    await page.mouse.up();
    await board.button("Make a code").dblclick();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("textbox", { name: "Recovery code" })).toBeVisible();
  });
});

test("a long replay goes on after a failed request", async ({ page, board, complaints }) => {
  complaints.allow(dropped);
  await ensurePlayer(page);
  const { id } = await post(page, "/sessions", { level: "charges-first-spark" });
  const [win] = proofOf<Turn>("charges-first-spark");
  for (let seq = 0; seq <= 100; seq++) {
    const action = seq === 0 ? win : { type: seq % 2 ? "undo" : "redo" };
    await post(page, `/sessions/${id}/actions`, { seq, action });
  }
  await page.goto(`/replays/${id}`);
  await board.ready();
  await dropOne(page, /from=100/);
  await page.keyboard.press("End");
  await expect(page.locator(".turns")).toHaveText("Turn 1 · redo");
});

test("a second tap lands on no button of the result that the first brought up", async ({
  page,
  board,
}) => {
  await installClock(page);
  await startCtf(board, { mode: "bot" });
  await board.button("Resign").click();
  await page.clock.pauseAt(Date.now() + 60_000);
  await board.button("Resign the game").click();
  const address = page.url();
  await board.button("Rematch").click({ force: true });
  await page.clock.resume();
  await follow(page, "Replay");
  await page.goBack();
  await expect(page).toHaveURL(address);
  expect((await board.stored()).contest.rematch).toBe(false);
});
