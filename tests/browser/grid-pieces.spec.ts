import { Editor } from "./support/editor.ts";
import { expectPlayerOn, play, playProof } from "./support/grid.ts";
import { expect, test } from "./support/test.ts";

test("a hound's run is previewed and spoken, and so is its being stuck", async ({
  page,
  board,
}) => {
  const said = page.locator("p.unseen[role=status]");
  await board.open("grid-on-the-scent");
  await board.hover({ x: 0, y: 2 });
  await expect(page.locator(".guard.ghost .fur")).toHaveCount(1);
  await expect(page.locator(".paws:not(.outline)")).toHaveAttribute("d", /^M/);

  await play(board, ["E", "E"]);
  await expect(page.getByText("A hound ran east and south to c2.")).toBeAttached();
  await board.hover({ x: 1, y: 3 });
  await expect(page.locator(".held-mark")).toHaveCount(1);
  await expect(page.locator(".guard.ghost")).toHaveCount(0);

  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowLeft");
  await expect(said).toContainText("The hound on c2 could get no nearer.");
});

test("a hound that catches the player is named", async ({ page, board }) => {
  await board.open("grid-on-the-scent");
  await play(board, ["N"]);
  await board.hover({ x: 0, y: 1 });
  await expect(page.locator(".trail.fatal")).toHaveCount(1);
  await play(board, ["N"]);
  await expect(board.result("Lost")).toContainText("A hound caught you.");
});

test("a sentry shows where it will look, and then looks there", async ({ page, board }) => {
  await board.open("grid-about-turn");
  const next = await page.locator(".stage .beam.next").getAttribute("d");
  await play(board, ["W"]);
  await expect(page.locator(".stage .beam.glow")).toHaveAttribute("d", String(next));
  await expect(page.getByText("The sentry on c3 turned east.")).toBeAttached();
});

test("a lever's swap is previewed, made and undone", async ({ page, board }) => {
  const swapped = page.locator(".stage .gates.swapped .lever-arm");
  await board.open("grid-give-and-take");
  await play(board, ["N"]);
  await board.hover({ x: 0, y: 0 });
  await expect(page.locator(".foreseen .gates.swapped")).toHaveCount(1);
  await expect(swapped).toHaveCount(0);

  await play(board, ["N"]);
  await expect(swapped).toHaveCount(2);
  await expect(page.getByText("The lever swapped the gates.")).toBeAttached();
  await board.button("Undo").click();
  await expect(swapped).toHaveCount(0);
});

test("the last level, which has all three, is won by its proof", async ({ board }) => {
  await playProof(board, "grid-lights-out");
});

test("the editor's tools place them, and the solver takes them into account", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("grid");
  await editor.draw("Path", [1, 1], [4, 1]);
  await editor.draw("Start", [2, 1]);
  await editor.draw("Goal", [4, 1]);
  await expect(editor.summary).toHaveText("Par 2");
  await editor.draw("Gate", [3, 1], [4, 1]);
  await editor.draw("Lever", [1, 1]);
  await expect(editor.summary).toHaveText("Par 4");

  await editor.draw("Path", [1, 3], [4, 3]);
  await editor.draw("Hound", [4, 3]);
  await editor.draw("Sentry", [2, 3], [1, 3]);
  await editor.draw("Sentry", [2, 3]);
  await expect
    .poll(async () => (await editor.saved()).enemies)
    .toMatchObject([{ type: "hound" }, { type: "sentry", facing: "W", anticlockwise: true }]);
});

test.describe("dragging the agent", () => {
  test("through a spinner makes the move that it previews", async ({ page, board }) => {
    await board.open("grid-signpost");
    await play(board, ["E"]);
    await expect(page.locator(".exits")).toHaveCount(1);
    await board.drag({ x: 1, y: 0 }, { x: 2, y: 1 });
    await expectPlayerOn(board, "c2");
  });

  test("back to its stone previews nothing and costs nothing", async ({ page, board }) => {
    await board.open("grid-signpost");
    await board.hover({ x: 0, y: 0 });
    await page.mouse.down();
    await board.hover({ x: 1, y: 0 });
    await expect(page.locator(".agent.ghost")).toHaveCount(1);
    await board.hover({ x: 0, y: 0 });
    await expect(page.locator(".agent.ghost")).toHaveCount(0);
    await page.mouse.up();
    await play(board, ["E"]);
    await expectPlayerOn(board, "b1");
    await board.expectTurn(1);
  });
});
