// A player's own page, and the checkpoints of a puzzle.
import { proofOf } from "./support/board.ts";
import { ensurePlayer, post } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

test("my page gathers what I win, and others see it only while I share it", async ({
  page,
  anotherBrowser,
  complaints,
}) => {
  complaints.allow(/404/);
  await page.goto("/");
  await page.getByRole("link", { name: "My progress" }).click();
  await expect(page.getByRole("link", { name: "Choose a game" })).toBeVisible();

  await ensurePlayer(page);
  const puzzle = await post(page, "/sessions", { level: "charges-decoy" });
  for (const [seq, action] of proofOf("charges-decoy").entries()) {
    await post(page, `/sessions/${puzzle.id}/actions`, { seq, action });
  }
  const contest = await post(page, "/sessions", { level: "mines-classic" });
  await post(page, `/sessions/${contest.id}/actions`, { seq: 0, action: { type: "resign" } });
  await page.reload();
  await expect(page.getByText("1 level won, 3 stars")).toBeVisible();
  await expect(page.getByRole("row", { name: "Easy bot 0 0 1" })).toBeVisible();

  await page.getByRole("button", { name: "Share" }).click();
  const sharing = page.getByRole("switch", { name: "Share my page" });
  await sharing.check();
  const friend = await anotherBrowser();
  await friend.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(friend.getByText("1 level won, 3 stars")).toBeVisible();
  await expect(friend.getByRole("button", { name: "Share" })).toHaveCount(0);

  await Promise.all([page.waitForResponse("**/me/profile/sharing"), sharing.uncheck()]);
  await friend.reload();
  await expect(friend.getByRole("heading", { name: "This page is private" })).toBeVisible();
});

test("a checkpoint survives a reload, and leads back from another line", async ({
  page,
  board,
}) => {
  await board.open("charges-countdown");
  const view = async () => (await board.stored()).view;
  const endTurn = async (turn: number) => {
    await board.button("End turn").click();
    await board.expectTurn(turn);
  };
  await endTurn(1);
  await page.keyboard.press("b");
  await page.getByRole("textbox", { name: "Name" }).fill("<i>Quiet</i>");
  await board.button("Save this position").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  const saved = await view();

  await board.button("Restart").click();
  await board.expectTurn(0);
  await page.reload();
  await board.button("Checkpoints").click();
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveText([/^<i>Quiet<\/i>After 1 turn/]);
  await board.button("Go back").click();
  await board.expectTurn(1);
  expect(await view()).toEqual(saved);
  await endTurn(2);

  await board.button("Checkpoints").click();
  await board.button("Forget").click();
  await expect(rows).toHaveCount(0);
});
