import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Board, type Cell, proofOf } from "./support/board.ts";
import { followHint as followChargesHint } from "./support/charges.ts";
import { repository } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

/** Between them: retiming, waiting, two bombs a turn, ice, spinners, remedies and repairs. */
const sample = [
  "charges-countdown",
  "charges-pincer",
  "grid-side-entrance",
  "reactor-brief-window",
  "reactor-patchwork",
];

function levelsOf(game: string): string[] {
  const campaign = readFileSync(join(repository, "levels", game, "campaign.toml"), "utf8");
  return campaign.match(/(?<=\bid = ")[^"]+/g) ?? [];
}

/** The cell around the middle of a shape that is drawn on the board. */
function cellUnder(board: Board, shape: string): Promise<Cell> {
  return board.page.locator(shape).evaluate((drawn: SVGGraphicsElement) => {
    const { x, y, width, height } = drawn.getBBox();
    return { x: Math.floor((x + width / 2) / 100), y: Math.floor((y + height / 2) / 100) };
  });
}

async function followGridHint(board: Board): Promise<void> {
  await board.click(await cellUnder(board, ".suggested-stone:not(.outline)"));
}

async function followReactorHint(board: Board): Promise<void> {
  const cell = await board.page.locator(".hinted-deed").evaluate((tag) => {
    const { e, f } = new DOMMatrix(tag.parentElement?.style.transform);
    return { x: Math.floor(e / 100), y: Math.floor(f / 100) };
  });
  const button = board.page.locator(".beckoning > button");
  if ((await button.count()) === 0) await board.click(cell);
  await expect(board.page.locator(".awaiting")).toHaveCount(0);
  await button.click();
}

const followers = { charges: followChargesHint, grid: followGridHint, reactor: followReactorHint };

async function takeEveryStep(board: Board): Promise<void> {
  for (const step of [1, 2, 3]) {
    await expect(board.button("Hint")).toBeEnabled();
    await board.hint();
    await expect(board.page.locator(".notice.good .taken")).toHaveCount(step);
  }
}

test.describe.configure({ mode: "parallel" });
test.use({ reducedMotion: "reduce" });

for (const [game, follow] of Object.entries(followers)) {
  for (const level of levelsOf(game)) {
    if (!process.env.EVERY_PUZZLE && !sample.includes(level)) continue;

    test(`${level} is won at par from what its hints draw`, async ({ page, board, server }) => {
      await server.kill();
      await server.start("--rate-limits", "off");
      await board.open(level);
      const par = proofOf<{ type: string }>(level).filter(({ type }) => type !== "walk").length;
      for (let turn = 0; turn < par; turn++) {
        await takeEveryStep(board);
        await follow(board);
        await expect(page.locator(".notice.good")).toHaveCount(0);
      }
      await expect(board.result("Won").getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
    });
  }
}
