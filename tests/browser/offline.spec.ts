import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Board, type Cell, proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { plainHost, test, untilKept } from "./support/device.ts";
import { playProof } from "./support/grid.ts";
import {
  follow,
  forgetPlayer,
  json,
  password,
  post,
  press,
  register,
  win,
} from "./support/people.ts";
import { expect } from "./support/test.ts";

const spark = "charges-first-spark";
const countdown = proofOf<Turn>("charges-countdown");

async function sessions(page: Page) {
  const reply = await page.request.get("/api/v1/me/sessions");
  return reply.ok() ? (await reply.json()).items : [];
}

async function expectSessions(page: Page, expected: object[]): Promise<void> {
  await expect.poll(() => sessions(page), { timeout: 30_000 }).toMatchObject(expected);
}

async function winColdStart(board: Board): Promise<void> {
  await board.open("reactor-cold-start");
  let pulses = 0;
  for (const action of proofOf<Cell & { type: string }>("reactor-cold-start")) {
    if (action.type === "walk") {
      await board.click(action);
      continue;
    }
    await board.page.locator(".actions .primary").first().click();
    await board.expectTurn(++pulses);
    if (pulses > 1) continue;
    await board.page.reload();
    await board.button("Undo").click();
    await board.expectTurn(0);
    await board.button("Redo").click();
    await board.expectTurn(1);
  }
  await expect(board.result("Won")).toContainText("Not recorded yet");
}

test.describe.configure({ mode: "parallel" });

test("after a look at the home page, a cold start with the server stopped plays all three games", async ({
  device,
  server,
}) => {
  let board = await device.start(server.url);
  await board.page.goto("/");
  await untilKept(board.page);
  const devtools = await board.page.context().newCDPSession(board.page);
  expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
  expect((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  await server.kill();

  board = await device.start(server.url);
  const { page } = board;
  await page.goto("/");
  await expect(page.getByText("Dailies, training and contests need the network")).toBeVisible();
  await page.getByRole("link", { name: "Start playing" }).click();
  await win(page);
  await playProof(board, "grid-blind-side");
  await winColdStart(board);
  await follow(page, "Levels");
  for (const way of [[/Moonlit Mines/], [/Silent Grid/, /^Training$/], [/^Daily$/]]) {
    await follow(page, "Turnstone");
    await expect(page.getByRole("link", { name: /1 of \d+ won/ })).toHaveCount(3);
    for (const name of way) await page.getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { name: "This needs the network" })).toBeVisible();
  }

  // Both tabs find the server at once, and there is no guest yet.
  const other = await page.context().newPage();
  await other.goto("/games/charges");
  await expect(other.getByRole("img", { name: "3 of 3 stars" })).toHaveCount(1);
  await server.start();
  await expectSessions(page, Array(3).fill({ status: "won" }));
  await expect(page.getByRole("heading", { name: "This needs the network" })).toBeHidden();
  const leaders = await json(page.request.get("/api/v1/levels/reactor-cold-start/leaderboard"));
  expect(leaders.items).toHaveLength(1);
});

test("a game goes on offline in two tabs, and counts once though replies are lost", async ({
  device,
  server,
  gateway,
  complaints,
}) => {
  complaints.allow(/502/);
  const board = await device.start(gateway.url);
  const { page } = board;
  await board.open("charges-countdown");
  await playTurn(board, countdown[0] as Turn);
  await untilKept(page);
  await expectSessions(page, [{ seq: 1 }]);
  await server.kill();

  await board.button("End turn").click();
  await expect(page.getByRole("img", { name: "Offline" })).toBeVisible();
  const other = new Board(await page.context().newPage());
  await other.page.goto(page.url());
  await other.expectTurn(2);
  for (const turn of [1, 0]) {
    await other.button("Undo").click();
    await other.expectTurn(turn);
  }
  // This tab is behind, so it shows the other's moves in place of its own.
  await board.button("End turn").click();
  await board.expectTurn(0);
  for (const turn of countdown) await playTurn(board, turn);
  await expect(board.result("Won")).toContainText("Not recorded yet");

  gateway.losesRepliesTo = /offline\/games/;
  await server.start();
  await expect.poll(() => gateway.repliesLost).toBeGreaterThan(1);
  gateway.losesRepliesTo = undefined;
  await expect(board.result("Won")).not.toContainText("Not recorded yet");
  await expect(page.getByRole("img", { name: "Offline" })).toHaveCount(0);
  await expectSessions(page, [{ status: "won", seq: 4 + countdown.length }]);
});

test("on a network that hangs the site still opens, and a game that moved on becomes a second", async ({
  device,
  server,
  gateway,
}) => {
  const board = await device.start(gateway.url);
  const { page } = board;
  await board.open("charges-countdown");
  await untilKept(page);
  const { id } = await board.stored();
  const data = { seq: 0, action: { type: "turn" } };
  await json(page.request.post(`${server.url}/api/v1/sessions/${id}/actions`, { data }));

  gateway.fault = () => true;
  await page.reload();
  await board.ready();
  await playTurn(board, countdown[0] as Turn);
  await board.expectTurn(1);
  gateway.fault = undefined;
  gateway.hangUp();

  await expect(page.getByText("kept as a second game")).toBeVisible();
  await expect(page).not.toHaveURL(new RegExp(id));
  await press(page, "Dismiss");
  await board.ready();
  for (const turn of countdown.slice(1)) await playTurn(board, turn);
  await expectSessions(page, [
    { status: "won", seq: countdown.length },
    { id, seq: 1 },
  ]);
});

test("an account's games wait for it, and a game that is refused is not lost", async ({
  device,
  server,
  gateway,
  complaints,
}) => {
  complaints.allow(/502|422/);
  const board = await device.start(gateway.url);
  const { page } = board;
  await register(page, "Ada");
  await page.goto("/");
  await untilKept(page);
  await server.kill();
  await board.open(spark);
  await win(page);

  await forgetPlayer(page);
  await server.start();
  await page.goto("/");
  await expect(page.getByText("Sign in again to send 1 game")).toBeVisible();
  await register(page, "Bob");
  await page.goto("/");
  await expect(page.getByRole("link", { name: /Silent Charges.*0 of \d+ won/ })).toBeVisible();
  expect(await sessions(page)).toEqual([]);

  await forgetPlayer(page);
  const problem = { type: "", title: "", status: 422, code: "over_quota", detail: "No room." };
  gateway.fault = ({ url }, response) =>
    url === "/api/v1/offline/games" &&
    Boolean(response.writeHead(422).end(JSON.stringify(problem)));
  await post(page, "/sign-in", { name: "Ada", password });
  await page.goto("/");
  const notice = page.getByText("Your offline game of First Spark was not recorded. No room.");
  await expect(notice).toBeVisible();
  gateway.fault = undefined;
  await page.reload();
  const saving = page.waitForEvent("download");
  await follow(page, "Save moves");
  expect(JSON.parse(readFileSync(await (await saving).path(), "utf8"))).toMatchObject({
    type: "turn",
  });
  await press(page, "Send again");
  await expectSessions(page, [{ level: spark, status: "won" }]);
  await expect(notice).toBeHidden();
});

test("an unsent game outlasts a rollback and an upgrade, and no page reloads twice", async ({
  device,
  server,
  gateway,
  complaints,
}) => {
  complaints.allow(/502|404/);
  const board = await device.start(gateway.url);
  const { page } = board;
  await board.open(spark);
  await untilKept(page);
  await server.kill();
  await win(page);
  const address = page.url();
  let loads = 0;
  page.on("load", () => loads++);

  // A release from before offline play has another page, no worker and no route for the game.
  gateway.build = "0".repeat(16);
  gateway.fault = ({ url = "" }, response) => {
    const isPage = url.startsWith("/sessions/");
    if (!isPage && !/offline\/|service-worker/.test(url)) return false;
    const headers = { "x-turnstone-build": gateway.build, "content-type": "text/html" };
    return Boolean(response.writeHead(isPage ? 200 : 404, headers).end("<h1>Rolled back</h1>"));
  };
  await server.start();
  await expect(page.getByRole("heading", { name: "Rolled back" })).toBeVisible();
  const workers = () => page.evaluate(() => navigator.serviceWorker.getRegistrations());
  await expect.poll(workers).toHaveLength(0);
  expect(loads).toBe(1);

  gateway.build = "1".repeat(16);
  gateway.fault = undefined;
  await page.goto(address);
  await expect(board.result("Won")).not.toContainText("Not recorded yet");
  await expectSessions(page, [{ status: "won", seq: 1 }]);
  await untilKept(page);

  // The next upgrade's page does not get through, so a reload brings the kept one again.
  loads = 0;
  gateway.build = "2".repeat(16);
  gateway.fault = ({ url = "" }, response) =>
    !url.startsWith("/api/") && Boolean(response.writeHead(502).end());
  await Promise.all([page.waitForEvent("load"), board.button("Retry").click()]);
  await board.expectTurn(0);
  await win(page);
  await expectSessions(page, [{ status: "won", seq: 3 }]);
  expect(loads).toBe(1);

  gateway.fault = undefined;
  await page.reload();
  await untilKept(page);
  const cacheNames = () => page.evaluate(() => caches.keys());
  await expect.poll(cacheNames).toEqual(["1", "2"].map((it) => `turnstone-${it.repeat(16)}`));
  await server.kill();
  await page.goto("/");
  await expect(page.locator("html")).toHaveAttribute("data-build", gateway.build);
  await expect(page.getByRole("link", { name: /Silent Charges.*1 of \d+ won/ })).toBeVisible();
});

test("over plain HTTP the site plays as ever, and says why not offline", async ({
  device,
  server,
}) => {
  const board = await device.start(server.url.replace("127.0.0.1", plainHost));
  await board.open(spark);
  await win(board.page);
  await expect(board.result("Won")).not.toContainText("Not recorded yet");
  await press(board.page, "Settings");
  await expect(board.page.getByText("only on HTTPS or localhost")).toBeVisible();
  expect(await board.page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(/offline/);
});

test("a site that was first opened by a link keeps a page without that link's card", async ({
  device,
  server,
}) => {
  const board = await device.start(server.url);
  const title = board.page.locator('meta[property="og:title"]');
  await board.open(spark);
  await expect(title).toHaveAttribute("content", "First Spark");
  await untilKept(board.page);
  await server.kill();
  await board.page.goto("/games/grid");
  await expect(title).toHaveAttribute("content", "Turnstone");
});
