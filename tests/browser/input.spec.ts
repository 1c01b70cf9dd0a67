// Keyboards of other layouts, a Mac's mouse and a finger.
import type { Page } from "@playwright/test";
import { proofOf } from "./support/board.ts";
import { Editor } from "./support/editor.ts";
import { expect, phone, test } from "./support/test.ts";

/** Presses the key at `code` of a layout on which it types `key`. Playwright knows only QWERTY. */
function press(page: Page, key: string, code: string, held: KeyboardEventInit = {}) {
  return page.locator("body").dispatchEvent("keydown", { key, code, ...held });
}

test("Cyrillic and AZERTY keyboards steer by place, and undo", async ({ page, board }) => {
  const layouts = {
    cyrillic: { steers: { N: "ц", W: "ф", S: "ы", E: "в" }, undo: ["я", "KeyZ"] },
    azerty: { steers: { N: "z", W: "q", S: "s", E: "d" }, undo: ["z", "KeyW"] },
  } as const;
  const places = { N: "KeyW", W: "KeyA", S: "KeyS", E: "KeyD" };
  const level = "grid-pinball";
  const proof = proofOf<{ direction: keyof typeof places }>(level).map((it) => it.direction);
  const moves = proof.slice(0, proof.indexOf("N") + 1);
  expect(moves).toContain("N");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await board.open(level);
  for (const { steers, undo } of Object.values(layouts)) {
    for (const direction of moves) {
      await expect(page.locator(".exits")).toHaveCount(1);
      await press(page, steers[direction], places[direction]);
    }
    await board.expectTurn(moves.length);
    for (const _ of moves) await press(page, undo[0], undo[1], { ctrlKey: true });
    await board.expectTurn(0);
  }
});

test("the editor's keys work in Cyrillic, and with AltGr or Option", async ({ page }) => {
  const editor = new Editor(page);
  const active = page.locator('.tool[aria-pressed="true"]');
  await editor.begin("charges");
  await press(page, "]", "Digit9", { ctrlKey: true, altKey: true });
  await expect(active).toHaveText("Floor");
  await press(page, "[", "Digit5", { altKey: true });
  await expect(active).toHaveText("Wall");
  await press(page, "у", "KeyE");
  await expect(active).toHaveText("Erase");
  await editor.draw("Guard", [31, 31]);
  await expect(page.locator(".stage .guard")).toHaveCount(1);
  await press(page, "я", "KeyZ", { ctrlKey: true });
  await expect(page.locator(".stage .guard")).toHaveCount(0);
});

test("Ctrl-click on a Mac erases, and does not paint again", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("charges");
  await editor.draw("Target", [31, 31]);
  await editor.draw("Target", [32, 31]);
  // A Mac asks for the context menu between the press and the release of the left button.
  const { x, y } = await editor.locate({ x: 32, y: 31 });
  await page.mouse.down();
  await page.locator(".stage > svg").evaluate(
    (board, at) => {
      board.dispatchEvent(new MouseEvent("contextmenu", { ...at, bubbles: true, ctrlKey: true }));
    },
    { clientX: x, clientY: y },
  );
  await page.mouse.up();
  await expect.poll(async () => (await editor.saved()).targets).toEqual([{ x: 31, y: 31 }]);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a tap that zooms leaves its cell under the finger", async ({ page, board }) => {
    await board.open("charges-decoy");
    const fit = board.button("Fit the board");
    for (const [index, cell] of [
      { x: 27, y: 35 },
      { x: 35, y: 35 },
      { x: 29, y: 28 },
    ].entries()) {
      const finger = await board.locate(cell);
      await page.touchscreen.tap(finger.x, finger.y);
      await expect(fit).toBeVisible();
      const after = await board.locate(cell);
      expect(Math.hypot(after.x - finger.x, after.y - finger.y)).toBeLessThan(3);
      await page.touchscreen.tap(finger.x, finger.y);
      await expect(page.locator(".bomb.staged"), `bomb ${index}`).toHaveCount(1);
      await board.button("Undo").tap();
      await fit.tap();
    }
  });
});
