import { Board, proofOf } from "./support/board.ts";
import { Corridor } from "./support/corridor.ts";
import { Editor } from "./support/editor.ts";
import { dropOne, holdNext, intercept } from "./support/network.ts";
import { follow, json, press, register, signInAs } from "./support/people.ts";
import { Server } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

test("a reset is announced, and the old game and board stay in reach", async ({
  page,
  anotherBrowser,
}) => {
  const player = await anotherBrowser();
  await register(page, "Ada");
  await register(player, "Early");
  const level = new Corridor(page);
  await level.publish("Hall", 2);
  await level.walk(player);
  const unfinished = await level.walk(player, 1);
  await level.draw("Hall", 3);

  const editor = new Editor(page);
  await page.goto(`/studio/levels/${level.id}`);
  await expect(editor.summary).toHaveText("Par 3");
  await press(page, "Publish");
  await expect(page.getByText("1 of 1 win would break.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Replay 1" })).toHaveAttribute("target", "_blank");
  await press(page, "Publish now");
  await expect(page.getByRole("alert")).toContainText("1 player who won it");
  await press(page, "Publish anyway");
  await expect(page.getByText("Published as revision 2")).toBeVisible();

  await player.goto(`/levels/${level.id}`);
  await expect(player.getByText("Nobody has won this without help yet.")).toBeVisible();
  await player.getByLabel("Revision").selectOption("Earlier: revision 1");
  await expect(player.locator(".entry")).toContainText("Early");

  await player.getByRole("main").getByRole("link", { name: "Play" }).click();
  const old = player.getByRole("link", { name: "Finish the old one" });
  await expect(old).toHaveAttribute("href", `/sessions/${unfinished}`);
  await press(player, "Play the new version");
  const board = new Board(player);
  await board.ready();
  expect(await board.stored()).toMatchObject({ revision: 2, seq: 0 });
});

test("a level that cannot be won can only be playtested, and its link resumes", async ({
  page,
  board,
}) => {
  await register(page, "Ada");
  const level = new Corridor(page);
  const nodes = [
    { id: "in", x: 0, y: 0, type: "start" },
    { id: "hall", x: 1, y: 0 },
    { id: "out", x: 2, y: 0, type: "goal" },
  ];
  await level.write(JSON.stringify({ name: "Cut", nodes, edges: [{ from: "in", to: "hall" }] }));
  await page.goto(`/studio/levels/${level.id}`);
  await expect(new Editor(page).summary).toHaveText("Unsolvable");
  await press(page, "Publish");
  await expect(board.button("Publish now")).toBeDisabled();
  await press(page, "Make a playtest link");
  const link = await page.getByRole("dialog").getByLabel("Link").inputValue();

  const play = async () => {
    await page.goto(link);
    await page.getByRole("main").getByRole("link", { name: "Play" }).click();
    await board.ready();
  };
  await play();
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await board.stored()).seq).toBe(1);
  await play();
  await board.expectTurn(1);
});

test("a level out of sight says so, to its author and to an admin", async ({
  page,
  server,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/422/);
  await register(page, "Ada");
  const level = new Corridor(page);
  await level.publish("Hall", 2);
  await page.request.post(`/api/v1/levels/${level.id}/unpublish`);
  await page.goto(`/levels/${level.id}`);
  await expect(page.getByText("Only you can see this draft.")).toBeVisible();
  await expect(page.getByRole("button", { name: /Like|Share/ })).toHaveCount(0);

  const admin = await anotherBrowser();
  await signInAs(admin, server, "admin");
  await admin.request.patch(`/api/v1/admin/levels/${level.id}`, { data: { hidden: true } });
  await admin.goto("/studio/admin");
  await follow(admin, "Hall");
  await expect(admin.getByText("Players cannot see this level.")).toBeVisible();

  await level.write("{ broken");
  await page.goto("/studio");
  await press(page, "Manage");
  await expect(page.getByText("it cannot be shared or copied")).toBeVisible();
  await expect(page.getByRole("button", { name: "Duplicate" })).toHaveCount(0);
  await page.keyboard.press("Escape");
  await follow(page, "Insights");
  await expect(page.getByRole("heading", { name: "No insights yet" })).toBeVisible();
});

test("a card stays Won through a hint and a retry", async ({ page }) => {
  await register(page, "Ada");
  const level = "grid-blind-side";
  const api = page.request;
  const { id } = await json(api.post("/api/v1/sessions", { data: { level } }));
  let seq = 0;
  const act = (action: unknown) =>
    json(api.post(`/api/v1/sessions/${id}/actions`, { data: { seq: seq++, action } }));
  const card = page.getByRole("link", { name: /Blind Side/ });
  const [first, ...rest] = proofOf(level);
  await act(first);
  await page.goto("/games/grid");
  await expect(card.locator(".badge")).toHaveText("In progress");

  for (const action of [...rest, { type: "restart" }, first]) await act(action);
  await json(api.post(`/api/v1/sessions/${id}/hints`, { data: { seq, step: "outlook" } }));
  await page.reload();
  await expect(card.locator(".badge")).toHaveText("Won");
  await expect(card).not.toContainText("Hinted");
});

test("a leaderboard shows the bot chosen last, and survives a failed request", async ({
  page,
  complaints,
}) => {
  complaints.allow(/ERR_FAILED/);
  await intercept(page, "**/leaderboard?*", async (route) => {
    const board = await (await route.fetch()).json();
    const items = [{ rank: 1, name: `Beat ${board.difficulty}`, turns: 9, at: 0, replay: null }];
    await route.fulfill({ json: { ...board, items } });
  });
  await page.goto("/levels/ctf-small");
  const rows = page.locator(".entry");
  await expect(rows).toContainText("Beat easy");

  const medium = await holdNext(page, /difficulty=medium/);
  await page.getByRole("radio", { name: "Medium" }).check();
  await medium.arrived;
  await dropOne(page, /difficulty=hard/);
  await page.getByRole("radio", { name: "Hard" }).check();
  await expect(rows).toHaveCount(0);
  medium.release();
  await expect(rows).toContainText("Beat hard");
});

test("two sites on one host each keep their player", async ({ page }) => {
  const other = new Server();
  await other.start();
  try {
    await register(page, "Ada");
    await page.goto(`${other.url}/play/grid-blind-side`);
    await new Board(page).ready();
    await page.goto("/account");
    await expect(page.getByRole("heading", { name: "Ada" })).toBeVisible();
  } finally {
    await other.dispose();
  }
});
