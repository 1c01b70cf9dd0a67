import { Board, proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { dropped, intercept } from "./support/network.ts";
import { follow, post } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const countdown = proofOf<Turn>("charges-countdown");

test("position, undo history and progress outlast the browser and the server", async ({
  page,
  board,
  server,
  anotherBrowser,
}) => {
  await board.open("charges-first-spark");
  for (const turn of proofOf<Turn>("charges-first-spark")) await playTurn(board, turn);
  await expect(board.result("Won")).toBeVisible();
  await board.open("charges-countdown");
  for (const turn of countdown.slice(0, 2)) await playTurn(board, turn);
  await board.button("Undo").click();
  await expect.poll(async () => (await board.stored()).seq).toBe(3);

  const cookies = await page.context().cookies();
  await page.close();
  await server.kill();
  await server.start();

  const later = new Board(await anotherBrowser(cookies));
  await later.page.goto("/");
  await expect(
    later.page.getByRole("link", { name: /Silent Charges.*1 of \d+ won/ }),
  ).toBeVisible();
  await later.page.getByRole("link", { name: "Continue" }).click();
  await later.expectTurn(1);
  await later.button("Undo").click();
  await later.expectTurn(0);
  await later.button("Redo").click();
  await later.button("Redo").click();
  await later.expectTurn(2);
  for (const turn of countdown.slice(2)) await playTurn(later, turn);
  await expect(later.result("Won")).toBeVisible();
});

test("moves show offline, and the server decides the win on return", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(/ERR_INTERNET_DISCONNECTED/);
  await board.open("charges-countdown");
  await page.context().setOffline(true);
  for (const turn of countdown) await playTurn(board, turn);
  await board.expectTurn(countdown.length);
  await expect(page.getByRole("img", { name: "Offline" })).toBeVisible();
  await expect(page.getByText("Your moves are kept")).toBeVisible();
  await expect(board.result("Won")).toContainText("Not recorded yet");

  await page.context().setOffline(false);
  await expect(board.result("Won")).not.toContainText("Not recorded yet");
  await expect(page.getByRole("img", { name: "Offline" })).toHaveCount(0);
  expect(await board.stored()).toMatchObject({ status: "won", seq: countdown.length });
});

test("moves made while the server is down outlast their tab", async ({
  page,
  board,
  server,
  complaints,
}) => {
  complaints.allow(/ERR_CONNECTION|ERR_EMPTY_RESPONSE/);
  await board.open("charges-countdown");
  const address = page.url();
  await server.kill();
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  await board.expectTurn(2);
  await page.goto("about:blank");

  await server.start();
  await page.goto(address);
  await board.expectTurn(2);
  expect((await board.stored()).seq).toBe(2);
});

test("of two racing tabs, the loser shows the winner's move", async ({
  page,
  board,
  complaints,
  anotherBrowser,
}) => {
  complaints.allow(/409/);
  await board.open("charges-countdown");
  const other = new Board(await anotherBrowser(await page.context().cookies()));
  await other.page.goto(page.url());
  await other.ready();

  await playTurn(board, countdown[0] as Turn);
  await expect.poll(async () => (await board.stored()).seq).toBe(1);
  await other.page.keyboard.press("Space");
  await expect(other.page.locator(".stage .bomb")).toHaveCount(1);
  expect((await other.stored()).seq).toBe(1);
});

for (const tab of ["open", "closed"]) {
  test(`an offline win is kept when its game moved on, with the tab ${tab}`, async ({
    page,
    board,
    complaints,
  }) => {
    complaints.allow(dropped);
    complaints.allow(/409/);
    await board.open("charges-countdown");
    const { id } = await board.stored();
    await intercept(page, "**/actions", (route) => route.abort());
    for (const turn of countdown) await playTurn(board, turn);
    await expect(board.result("Won")).toBeVisible();
    await post(page, `/sessions/${id}/actions`, { seq: 0, action: { type: "turn" } });

    if (tab === "closed") await page.goto("about:blank");
    await page.unroute("**/actions");
    if (tab === "closed") await page.goto("/replays");
    await follow(page, "See the win");
    await expect(page).not.toHaveURL(new RegExp(id));
    await expect(board.result("Won")).toBeVisible();
    expect(await board.stored()).toMatchObject({ purpose: "play", status: "won", unranked: null });
  });
}

test("where storage is full, play says so and asks before the tab closes", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(dropped);
  await board.open("charges-countdown");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await intercept(page, "**/actions", (route) => route.abort());
  await board.button("End turn").click();
  await expect(page.getByText("Keep this tab open")).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("two tabs keep each other's settings", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await tab.goto("/");
    await tab.getByRole("button", { name: "Settings" }).click();
  }
  await page.getByRole("radio", { name: "Dark" }).check();
  await expect(other.locator("html")).toHaveAttribute("data-theme", "dark");
  await other.getByRole("switch", { name: "Fast resolve" }).check();
  await expect(page.getByRole("switch", { name: "Fast resolve" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "Dark" })).toBeChecked();
});

test("restart can be undone", async ({ page, board }) => {
  await board.open("charges-countdown");
  await playTurn(board, countdown[0] as Turn);
  await page.keyboard.press("r");
  await board.expectTurn(0);
  await expect.poll(async () => (await board.stored()).seq).toBe(2);
  await page.reload();
  await board.button("Undo").click();
  await board.expectTurn(1);
});
