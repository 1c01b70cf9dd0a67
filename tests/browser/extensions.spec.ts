import type { Page } from "@playwright/test";
import { type Board, proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { ensurePlayer, json } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

/** Opens a draft of Silent Charges whose first tile is (0, 0). */
async function open(page: Page, board: Board, tiles: string[], more = {}): Promise<void> {
  const bounds = { x: 0, y: 0, w: tiles[0]?.length, h: tiles.length };
  await ensurePlayer(page);
  const upload = page.request.post("/api/v1/levels?game=charges", {
    data: { name: "Extras", bounds, tiles, ...more },
  });
  await board.open((await json(upload)).id);
}

test("a push and the door that it opens are shown before they happen", async ({ page, board }) => {
  await open(page, board, ["..CP", "D###", "T###"]);
  await board.hover({ x: 1, y: 0 });
  await expect(page.locator(".landing")).toHaveCount(1);
  await expect(page.locator(".stirring")).toHaveCount(1);
  await expect(page.locator(".door.open")).toHaveCount(0);

  await board.click({ x: 1, y: 0 });
  await board.button("End turn").click();
  await expect(page.locator(".door.open")).toHaveCount(1);
  await expect(page.locator("p.unseen[role=status]")).toContainText(
    "A crate slides east. A door opens.",
  );
  await board.click({ x: 0, y: 1 });
  await board.button("End turn").click();
  await expect(board.result("Won")).toBeVisible();
});

test("a fast guard's two steps are both shown, and a deaf guard has none", async ({
  page,
  board,
}) => {
  const guards = [
    { x: 6, y: 0, kind: "fast" },
    { x: 1, y: 1, kind: "deaf" },
  ];
  await open(page, board, [".......", "#.####T"], { guards });
  await board.hover({ x: 0, y: 0 });
  await expect(page.locator(".intent-head")).toHaveCount(2);
});

for (const level of ["charges-both-barrels", "charges-back-stairs", "charges-the-last-charge"]) {
  test(`${level} is won by clicking`, async ({ board }) => {
    await board.open(level);
    for (const turn of proofOf<Turn>(level)) await playTurn(board, turn);
    await expect(board.result("Won")).toBeVisible();
  });
}

test("the editor draws crates, doors, plates and kinds of guard", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("charges");
  await editor.draw("Plate", [28, 29]);
  await editor.draw("Brave", [28, 29]);
  await editor.draw("Door", [30, 30]);
  await editor.draw("Crate", [31, 32]);
  await editor.draw("Target", [33, 33]);
  await expect(editor.summary).toContainText("Par 1");
  expect(await editor.saved()).toMatchObject({
    guards: [{ x: 28, y: 29, kind: "brave" }],
    plates: [{ x: 28, y: 29, link: 1 }],
    doors: [{ x: 30, y: 30, link: 1 }],
    crates: [{ x: 31, y: 32 }],
  });
});
