import type { Page } from "@playwright/test";
import { Board } from "./support/board.ts";
import { playTurn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { expect, test } from "./support/test.ts";

type Design = {
  draw: (editor: Editor) => Promise<void>;
  /** Plays the level to a win. */
  win: (board: Board) => Promise<void>;
};

/** Presses a key for a move, and waits for the server's answer. */
async function playKey(board: Board, key: string, ready: string): Promise<void> {
  await expect(board.page.locator(ready).first()).toBeAttached();
  const answer = board.page.waitForResponse(/\/actions$/);
  await board.page.keyboard.press(key);
  await answer;
}

const designs: Record<string, Design> = {
  charges: {
    async draw(editor) {
      await editor.draw("Wall", [30, 29], [30, 33]);
      await editor.draw("Target", [31, 31]);
      await editor.draw("Guard", [28, 31]);
      await expect(editor.summary).toHaveText("Par 1");
    },
    win: (board) => playTurn(board, { place: [{ x: 32, y: 31 }] }),
  },
  grid: {
    async draw(editor) {
      await editor.draw("Path", [1, 2], [2, 1], [3, 1], [3, 2], [1, 2]);
      await editor.draw("Start", [1, 2]);
      await editor.draw("Goal", [3, 2]);
      await expect(editor.summary).toHaveText("Par 2");
      await editor.draw("Trap", [2, 2]);
      await editor.draw("Patrol", [4, 3], [5, 3]);
      await expect(editor.summary).toHaveText("Par 3");
    },
    async win(board) {
      for (const key of ["e", "ArrowRight", "ArrowDown"]) await playKey(board, key, ".exits");
    },
  },
  reactor: {
    async draw(editor) {
      await editor.draw("Robot", [1, 1]);
      await editor.draw("Reactor", [5, 3]);
      await editor.page.getByRole("radio", { name: "Fuel" }).check();
      await editor.draw("Pipe", [3, 3], [5, 3]);
      await editor.draw("Source", [3, 3]);
      await expect(editor.summary).toHaveText("Par 2");
    },
    async win(board) {
      for (const [index, x] of [3, 5].entries()) {
        await board.click({ x, y: 3 });
        await expect.poll(async () => (await board.stored()).view.robot.x).toBe(x);
        await board.page.locator(".actions .primary").first().click();
        await board.expectTurn(index + 1);
      }
    },
  },
  mines: {
    async draw(editor) {
      await editor.draw("Mine", [0, 3], [2, 3]);
      await editor.draw("Exit", [2, 0]);
      await expect(editor.panel.getByRole("row", { name: /^Easy/ })).toContainText("%");
    },
    async win(board) {
      await board.click({ x: 2, y: 0 });
    },
  },
  ctf: {
    async draw(editor) {
      await editor.tab("Properties");
      await editor.set("Keep out", "0");
      await editor.set("Move limit", "6");
      await editor.draw("Blue zone", [0, 5]);
      await editor.draw("Red zone", [0, 6]);
      await editor.draw("Red flag", [0, 6]);
      await editor.draw("Select", [6, 3], [0, 5]);
      await editor.draw("Select", [2, 9], [8, 12]);
      await editor.tab("Check");
      await expect(editor.panel.getByRole("row", { name: /^Easy/ })).toContainText("%");
    },
    async win(board) {
      // Blue sees the board turned, with Red's end at the top.
      for (const key of ["w", "s"]) await playKey(board, key, ".stage .step");
    },
  },
};

async function findAndOpen(page: Page, title: string): Promise<Board> {
  await page.goto("/community");
  await page.getByRole("searchbox").fill(title);
  await page.getByRole("link", { name: title }).first().click();
  await page.getByRole("main").getByRole("link", { name: "Play" }).click();
  const board = new Board(page);
  const start = board.button("Start");
  await expect(start.or(page.getByRole("application"))).toBeVisible();
  if (await start.isVisible()) await start.click();
  await board.ready();
  return board;
}

for (const [game, { draw, win }] of Object.entries(designs)) {
  test(`a ${game} level is drawn, tested, published and won by someone else`, async ({
    page,
    anotherBrowser,
  }) => {
    const editor = new Editor(page);
    await editor.begin(game);
    await draw(editor);
    const drawn = await editor.savedText();

    const trial = await editor.test();
    await win(trial);
    await expect(trial.result("Won")).toBeVisible();
    await editor.returnFromTest();
    expect(await editor.savedText()).toBe(drawn);

    const title = `Ölweg <b>${game}</b>`;
    await editor.publish(title);
    const board = await findAndOpen(await anotherBrowser(), title);
    await win(board);
    await expect(board.result("Won")).toBeVisible();
  });
}
