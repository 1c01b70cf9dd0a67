import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { Editor } from "./support/editor.ts";
import { expectToFit } from "./support/fit.ts";
import { ensurePlayer } from "./support/people.ts";
import { repository } from "./support/server.ts";
import { expect, phone, test } from "./support/test.ts";

async function open(page: Page, game: string, text: string): Promise<Editor> {
  await ensurePlayer(page);
  const made = await page.request.post("/api/v1/drafts", { data: { game, text } });
  await page.goto(`/studio/levels/${(await made.json()).level.id}`);
  const editor = new Editor(page);
  await editor.ready();
  return editor;
}

const room = (...tiles: string[]) =>
  JSON.stringify({ bounds: { x: 0, y: 0, w: tiles[0]?.length, h: tiles.length }, tiles });

test("history shows what changed, and a restore can be undone", async ({ page }) => {
  const editor = await open(page, "charges", room("T....", ".....", "....."));
  await expect(editor.summary).toHaveText("Par 1");
  await editor.publish("First");
  await page.keyboard.press("Escape");
  await editor.draw("Wall", [1, 1], [2, 1]);
  await editor.draw("Target", [4, 2]);
  const edited = await editor.savedText();

  await editor.button("History").press("Enter");
  const rows = page.getByRole("dialog", { name: "History" }).getByRole("listitem");
  await expect(rows.first()).toContainText("Since revision 1: 1 target added, 2 walls added.");
  await expect(rows.first().locator(".change-mark")).toHaveAttribute(
    "d",
    "M100 100h200v100h-200zM400 200h100v100h-100z",
  );
  await expect(rows.nth(1)).toContainText(/Revision 1.*PublishedPar 1/);
  await expect(rows.last()).toContainText(/Snapshot.*Par 1/);
  expect((await new AxeBuilder({ page }).include("dialog[open]").analyze()).violations).toEqual([]);

  await editor.button("Restore revision 1").press("Enter");
  await expect(rows).toHaveCount(0);
  expect(await editor.saved()).toMatchObject({ name: "First", targets: [{ x: 0, y: 0 }] });
  await page.keyboard.press("z");
  expect(await editor.savedText()).toBe(edited);
  await page.keyboard.press("y");
  await editor.savedText();

  // What the restore replaced outlasts the page.
  await page.reload();
  await editor.button("History").click();
  await rows.nth(1).getByRole("button").dblclick();
  await expect.poll(() => editor.savedText()).toBe(edited);
});

test("a copy floats over the board, and reaches another tab", async ({ page, context }) => {
  const editor = await open(page, "charges", room("#G...", "..T..", "....."));
  await editor.draw("Select", [0, 0], [1, 0]);
  await page.keyboard.press("ControlOrMeta+c");
  await editor.hover({ x: 2, y: 1 });
  await page.keyboard.press("ControlOrMeta+v");
  await expect.poll(async () => (await editor.saved()).targets).toEqual([]);
  await editor.drag({ x: 2, y: 1 }, { x: 3, y: 1 });
  await page.keyboard.press("o");
  expect(await editor.saved()).toMatchObject({
    tiles: ["#....", "...#.", "....."],
    guards: [
      { x: 1, y: 0 },
      { x: 3, y: 2 },
    ],
    targets: [{ x: 2, y: 1 }],
  });

  const other = await open(await context.newPage(), "charges", room("."));
  await other.button("Paste").click();
  await expect(other.page.locator(".notice")).toContainText("the board grew");
  expect(await other.saved()).toMatchObject({ tiles: ["#."], guards: [{ x: 1, y: 0 }] });
  await other.begin("mines");
  const blank = await other.savedText();
  await other.page.keyboard.press("ControlOrMeta+v");
  await expect(other.page.locator(".notice")).toContainText("another game");
  expect(await other.savedText()).toBe(blank);
});

test("four rotations give back the very text", async ({ page }) => {
  for (const level of ["grid-signpost", "ctf-small"]) {
    const game = level.split("-")[0] ?? "";
    const text = readFileSync(join(repository, "levels", game, `${level}.json`), "utf8");
    const editor = await open(page, game, text);
    await editor.tab("Source");
    await editor.button("Rotate").click();
    if (game === "grid") await expect(editor.source).not.toHaveValue(text);
    const said = game === "ctf" ? "half way round. It is the same that way" : "Rotated the level.";
    await expect(page.locator(".notice")).toContainText(said);
    await editor.button("Rotate").click({ clickCount: 3 });
    await expect(editor.source).toHaveValue(text);
  }
});

test.describe("on a small phone", () => {
  test.use({ ...phone, viewport: { width: 320, height: 568 } });

  test("buttons cut, paste, duplicate and mirror, and history fits", async ({ page }) => {
    const editor = await open(page, "charges", room("#...", "...T"));
    await editor.take("Select");
    await editor.ready();
    await expectToFit(page, "arranging");
    await editor.tap({ x: 0, y: 0 });
    await editor.button("Cut").tap();
    await editor.tap({ x: 0, y: 1 });
    await editor.button("Paste").tap();
    await editor.button("Duplicate").tap();
    await editor.take("Select");
    await editor.button("Mirror").tap();
    expect((await editor.saved()).tiles).toEqual(["....", "..##"]);

    await editor.button("History").tap();
    await page.getByRole("button", { name: /^Restore the snapshot/ }).tap();
    await expect.poll(() => editor.savedText()).toBe(room("#...", "...T"));
  });
});
