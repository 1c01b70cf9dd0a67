import { Board } from "./support/board.ts";
import { playTurn } from "./support/charges.ts";
import { follow, press, register, win } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

/** Kills the guard of First Spark, takes that back, and wins. */
async function stumbleAndWin(board: Board): Promise<void> {
  await board.open("charges-first-spark");
  const [target] = (await board.stored()).view.targets;
  await playTurn(board, { place: [{ x: target.x, y: target.y - 1 }] });
  await press(board.page, "Take it back");
  await win(board.page);
}

test("a replay steps through what was undone, and is played on from", async ({ page, board }) => {
  await stumbleAndWin(board);
  await follow(page, "Replay");
  await press(page, "Step forward");
  await expect(page.locator(".turns")).toHaveText("Turn 1 · later taken back");
  await expect(page.locator(".kill-line")).toHaveCount(1);
  await expect(page).toHaveURL(/at=1/);
  await page.reload();
  await expect(page.locator(".kill-line")).toHaveCount(1);

  await press(page, "Play");
  await expect(page.locator(".turns")).toHaveText("Turn 1 · replay");
  await page.getByRole("slider").fill("2");
  await press(page, "Play from here");
  await expect(page).toHaveURL(/sessions/);
  expect(await board.stored()).toMatchObject({ purpose: "fork", seq: 2, turns: 0 });
  await win(page);
  await expect(board.result("Won")).toContainText("played on from a replay");
});

test("a shared replay asks before it spoils, and its player is ranked", async ({
  page,
  board,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/409/);
  await register(page, "Ada");
  await stumbleAndWin(board);
  await follow(page, "Replay");
  await press(page, "Share");
  const shared = page.waitForResponse(/sharing/);
  await page.getByRole("switch").check();
  await shared;

  const viewer = await anotherBrowser();
  await viewer.goto("/levels/charges-first-spark");
  await expect(viewer.getByRole("listitem").filter({ hasText: "Ada" })).toContainText("1 turn");
  await follow(viewer, "Watch");
  await expect(viewer.getByRole("heading", { name: "This replay is a spoiler" })).toBeVisible();
  await press(viewer, "Watch it anyway");
  await new Board(viewer).expectTurn(0);
});

test("a file in UTF-16 opens, and a wrong one is explained", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(/422/);
  await stumbleAndWin(board);
  const file = await page.request.get(`/api/v1/replays/${(await board.stored()).id}`);
  await page.goto("/replays");
  await expect(page.getByRole("listitem")).toContainText(["First Spark"]);
  const open = (buffer: Buffer) =>
    page.getByLabel("Open a file").setInputFiles({ name: "r.json", mimeType: "", buffer });
  await open(Buffer.from("a shopping list"));
  await expect(page.getByText("The file is not a replay that this site can play")).toBeVisible();
  await follow(page, "Open another file");
  await open(Buffer.from(`\ufeff${await file.text()}`, "utf16le"));
  await board.ready();
  await page.keyboard.press("End");
  await board.expectTurn(1);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Open the file again" })).toBeVisible();
});

test("a finished contest is watched in full", async ({ page, board }) => {
  await register(page, "Ada");
  const opened = await page.request.post("/api/v1/sessions", { data: { level: "ctf-classic" } });
  const { id } = await opened.json();
  const data = { seq: 0, action: { type: "resign" } };
  await page.request.post(`/api/v1/sessions/${id}/actions`, { data });
  await page.goto(`/replays/${id}`);
  await board.ready();
  await press(page, "Options");
  const film = page.waitForResponse(/vantage=full/);
  await page.getByRole("radio", { name: "In full" }).click();
  expect((await (await film).json()).shots[0].view.units).toHaveLength(6);
  await board.ready();
});
