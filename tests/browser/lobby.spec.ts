import type { Page, Request } from "@playwright/test";
import { Board } from "./support/board.ts";
import { kid, resign } from "./support/contests.ts";
import { intercept } from "./support/network.ts";
import { follow, json, post, press, register } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const day = 86_400;

/** Puts a challenge in the lobby. Its host plays Blue, who moves first. */
async function challenge(host: Page, pace = day): Promise<string> {
  const options = { mode: "online", listed: true, pace };
  return (await post(host, "/sessions", { level: "ctf-small", options })).id;
}

/** A game between two new accounts, in which Ada is to move. */
async function game(ada: Page, bob: Page): Promise<string> {
  await register(ada, "Ada");
  await register(bob, "Bob");
  const id = await challenge(ada);
  await post(bob, `/challenges/${id}`);
  return id;
}

/** Steps Blue's first kid forward. */
async function move(blue: Page, id: string): Promise<void> {
  const { seq, view } = await json(blue.request.get(`/api/v1/sessions/${id}`));
  const { id: unit, x, y } = view.units[0];
  await post(blue, `/sessions/${id}/actions`, { seq, action: { type: "move", unit, x, y: y + 1 } });
}

const cue = (page: Page) => page.getByRole("link", { name: /^Your move in/ });
const row = (page: Page, text: string) => page.getByRole("listitem").filter({ hasText: text });

test("a challenge is joined in two clicks, and its result is rated", async ({
  page,
  board,
  anotherBrowser,
}) => {
  const bob = await anotherBrowser();
  await register(page, "Ada");
  await register(bob, "Bob");
  await bob.goto("/");
  await follow(bob, "Lobby");
  await expect(bob.getByText("Nobody is waiting")).toBeVisible();

  await page.goto("/lobby");
  await press(page, "New challenge");
  await page.locator('a[href^="/new/ctf-small"]').click();
  await page.getByLabel("Pace").selectOption("3 days a move");
  await press(page, "Start");
  await expect(page.getByRole("heading", { name: "Waiting in the lobby" })).toBeVisible();

  await expect(row(bob, "Ada (1500?)")).toContainText("3 days a move");
  await new Board(bob).button("Join").dblclick();
  await expect(bob.locator(".turns")).toContainText("against Ada (1500?)");
  await expect(page).toHaveTitle(/^\(1\) Your move/);
  await expect(page.getByRole("img", { name: /^Time left: (3 d 0|2 d 23) h/ })).toBeVisible();

  await resign(board);
  await expect(board.result("Lost")).toContainText("Rating 1338 (-162)");
  await expect(new Board(bob).result("Won")).toContainText("Rating 1662 (+162)");
  await expect(page).not.toHaveTitle(/Your move/);
  await press(page, "Rematch");
  await bob.goto("/lobby");
  await expect(row(bob, "Ada")).toContainText("Rematch offered");
  await expect(bob.locator(".figure")).toHaveText("1662");
});

test("a stranger who comes second to a challenge is told so, and takes another", async ({
  page,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/409/);
  const ada = await anotherBrowser();
  await register(ada, "Ada");
  const withdrawn = await challenge(ada, 3600);
  await challenge(ada);
  await page.goto("/lobby");
  await intercept(page, "**/challenges/*", async (route) => {
    await post(ada, `/sessions/${withdrawn}/withdraw`);
    await route.fallback();
  });
  await row(page, "1 hour").getByRole("button").click();
  await expect(page.getByText("This challenge is no longer open")).toBeVisible();
  await expect(row(page, "1 hour")).toHaveCount(0);
  await press(page, "Join");
  await expect(page.locator(".turns")).toHaveText(/against Ada$/);
});

test("every tab has the cue, from one stream that outlives its tab", async ({
  page,
  context,
  anotherBrowser,
}) => {
  const streams = new Set<Request>();
  context.on("request", (it) => it.url().includes("/me/games/events") && streams.add(it));
  context.on("requestfailed", (it) => streams.delete(it));
  const ada = await anotherBrowser();
  const first = await game(ada, page);
  const second = await challenge(ada);
  await post(page, `/challenges/${second}`);

  await page.goto("/play/charges-first-spark");
  await new Board(page).ready();
  const lobby = await context.newPage();
  await lobby.goto("/lobby");
  await expect(row(lobby, "Their move")).toHaveCount(2);
  await expect.poll(() => streams.size).toBe(1);

  await move(ada, first);
  await expect(row(lobby, "Your move")).toContainText("Ada");
  for (const tab of [page, lobby]) {
    await expect(tab).toHaveTitle(/^\(1\) Your move · /);
    await expect(cue(tab)).toHaveAttribute("href", `/sessions/${first}`);
  }

  await lobby.close();
  await move(ada, second);
  await expect(page).toHaveTitle("(2) Your move · First Spark · Turnstone");
  await cue(page).click();
  await expect(row(page, "Your move")).toHaveCount(2);
});

test("the cue catches up after a restart, and goes on signing out", async ({
  page,
  context,
  server,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/ERR_/);
  const ada = await anotherBrowser();
  const id = await game(ada, page);
  await page.goto("/lobby");
  await expect(row(page, "Their move")).toBeVisible();
  await server.kill();
  await server.start();
  await move(ada, id);
  await expect(cue(page)).toBeVisible();

  const account = await context.newPage();
  await account.goto("/account");
  await press(account, "Sign out");
  await expect(page).toHaveTitle("Lobby · Turnstone");
  await expect(row(page, "Ada")).toHaveCount(0);
});

test("a notification comes only once it has been asked for", async ({ page, anotherBrowser }) => {
  const shown: string[] = [];
  await page.exposeFunction("noteNotification", (text: string) => shown.push(text));
  // Headless Chromium shows none, and its pages always have the focus.
  await page.addInitScript(`
    document.hasFocus = () => false;
    window.Notification = class {
      static requestPermission = async () => "granted";
      constructor(title, { body }) { noteNotification(title + ": " + body); }
    };`);
  const ada = await anotherBrowser();
  const first = await game(ada, page);
  await page.goto("/lobby");
  await expect(row(page, "Their move")).toBeVisible();
  await move(ada, first);
  await expect(cue(page)).toBeVisible();

  await page.getByRole("switch", { name: "Notify me" }).check();
  const second = await challenge(ada);
  await post(page, `/challenges/${second}`);
  await move(ada, second);
  await expect.poll(() => shown).toEqual([expect.stringMatching(/^Your move: .*, against Ada$/)]);
});

test("a browser that refuses notifications leaves the switch off", async ({ page }) => {
  await page.addInitScript("delete window.Notification");
  await page.goto("/lobby");
  await page.getByRole("switch", { name: "Notify me" }).click();
  await expect(page.getByText("does not allow notifications")).toBeVisible();
  await expect(page.getByRole("switch", { name: "Notify me" })).not.toBeChecked();
});

test("a stranger watches while both players allow it, and sees all at the end", async ({
  page,
  board,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/404/);
  const [ada, bob] = [await anotherBrowser(), await anotherBrowser()];
  const id = await game(ada, bob);
  const consent = (player: Page) => player.getByRole("switch", { name: "Let others watch" });
  for (const player of [ada, bob]) {
    await player.goto(`/sessions/${id}`);
    await press(player, "Watching");
    await consent(player).check();
  }
  await expect(ada.getByLabel("Link to watch")).toHaveValue(new RegExp(`/watch/${id}$`));

  await page.goto("/lobby");
  await follow(page, "Watch");
  await board.ready();
  await move(ada, id);
  await board.expectTurn(1);
  await expect(kid(board, 0)).toHaveCount(0);

  await consent(bob).uncheck();
  await expect(page.getByText("The players have made this game private")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Nothing to watch" })).toBeVisible();

  await consent(bob).check();
  await expect(ada.getByLabel("Link to watch")).toBeVisible();
  await page.reload();
  await board.ready();
  await press(bob, "Close");
  await resign(new Board(bob));
  await expect(page.getByText("Ada wins by resignation")).toBeVisible();
  await expect(kid(board, 0)).toHaveCount(1);
});
