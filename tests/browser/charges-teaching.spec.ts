import type { Page } from "@playwright/test";
import type { Board, Cell } from "./support/board.ts";
import { playTurn } from "./support/charges.ts";
import { installClock } from "./support/clock.ts";
import { expect, phone, test } from "./support/test.ts";

const firstSpark = "charges-first-spark";
/** In First Spark, between the guard and the target. */
const doorway = { x: 31, y: 31 };
const shelter = { x: 32, y: 32 };
/** Longer than the hand ever waits. */
const hesitation = 5000;

function cellOf(page: Page, selector: string): Promise<Cell> {
  return page.locator(selector).evaluate((mark) => {
    const { e, f } = new DOMMatrix(mark.parentElement?.style.transform);
    return { x: Math.floor(e / 100), y: Math.floor(f / 100) };
  });
}

async function expectNoHand(board: Board): Promise<void> {
  await board.page.clock.runFor(hesitation);
  await expect(board.page.locator(".hand")).toHaveCount(0);
}

test("a hand shows a newcomer a harmless bomb and End turn, once", async ({ page, board }) => {
  await installClock(page);
  await board.open(firstSpark);
  await expect(page.locator(".beacon.lasting")).toHaveCount(1);
  await expect(page.locator(".end-turn.calm")).toHaveCount(1);
  const shown = await cellOf(page, ".coach.placing");
  await expect(page.locator(".stage")).toHaveText("");

  await board.click(shown);
  await expect(page.locator(".coach, .beacon, .calm")).toHaveCount(0);
  await expect(page.locator(".end-turn.beckoning .hand")).toBeVisible();
  await board.button("End turn").click();
  await expect.poll(() => board.stored()).toMatchObject({ status: "playing", turns: 1 });

  await board.open("charges-decoy");
  await expectNoHand(board);
  await expect(page.locator(".beacon.lasting")).toHaveCount(0);
});

test("the third level shows the tap on a timer, until it is made", async ({ page, board }) => {
  const alcove = { x: 29, y: 33 };
  await installClock(page);
  await board.open("charges-countdown");
  await playTurn(board, { place: [alcove] });
  expect(await cellOf(page, ".coach.retiming")).toEqual(alcove);
  const dials = page.locator(".coach .dials > g");
  await expect(dials).toHaveClass(["yellow", "red", "green"]);

  await board.click(alcove);
  await expect(page.locator(".foreseen .ripples.noise-3")).toHaveCount(1);
  await page.reload();
  await board.ready();
  await expectNoHand(board);
});

test("only after a first loss does a preview mark whom it would kill", async ({ page, board }) => {
  const doomed = page.locator(".doomed");
  await board.open(firstSpark);
  await board.click(doorway);
  await expect(page.locator(".reach.imminent")).toHaveCount(1);
  await expect(doomed).toHaveCount(0);
  await board.button("End turn").click();
  await board.button("Take it back").click();
  await expect.poll(async () => (await board.stored()).status).toBe("playing");

  await page.reload();
  await board.ready();
  await board.hover(doorway);
  const [{ x, y }] = (await board.stored()).view.guards;
  expect(await cellOf(page, ".doomed")).toEqual({ x, y });
  await board.hover(shelter);
  await expect(doomed).toHaveCount(0);
  await board.click(doorway);
  await board.button("End turn").hover();
  await expect(doomed).toHaveCount(1);
  await expect(page.locator("p.unseen[role=status]")).toContainText("A guard would be killed.");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the hand asks for the second tap where the first one was", async ({ page, board }) => {
    await board.open(firstSpark);
    await board.tap(shelter);
    await expect.poll(() => cellOf(page, ".coach.placing")).toEqual(shelter);
  });
});
