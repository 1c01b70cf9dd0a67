import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { expectApart } from "./support/fit.ts";
import { ensurePlayer, post } from "./support/people.ts";
import { expect, phone, test } from "./support/test.ts";

// Otherwise the cards turn over by themselves.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const tray = (page: Page) => page.getByRole("complementary", { name: "New pieces" });
const shown = (page: Page) => tray(page).locator("strong");

test("a card is shown once, and is then under the question mark", async ({ page, board }) => {
  await board.open("grid-on-the-scent");
  await expect(shown(page)).toHaveText("Flag");
  await board.button("Next card").click();
  await expect(shown(page)).toHaveText("Hound");
  await board.button("Hide the cards").click();
  await expect(tray(page)).toHaveCount(0);

  await board.open("grid-sidestep");
  await expect(tray(page)).toHaveCount(0);
  await board.open("grid-about-turn");
  await expect(shown(page)).toHaveText("Sentry");

  await board.button("How to play").click();
  const album = page.getByRole("dialog").locator(".album");
  await expect(album.locator("strong")).toHaveText(["Sentry", "Flag", "Hound"]);
  await expect(album.getByRole("img", { name: "Not met yet" })).toHaveCount(10);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a card moves, and gives way to the next by itself", async ({ page, board }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await board.open("grid-on-the-scent");
  const playing = () => tray(page).evaluate((it) => it.getAnimations({ subtree: true }).length);
  await expect.poll(playing).toBeGreaterThan(2);
  await page.locator(".card-pips .on-top").evaluate((pip) => pip.getAnimations()[0]?.finish());
  await expect(shown(page)).toHaveText("Hound");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(playing).toBe(0);
});

test("in Charges a card shows no words, and play goes on past it", async ({ page, board }) => {
  await board.open("charges-decoy");
  await expect(shown(page)).toHaveText("Bomb");
  await expect(tray(page).locator("p:not(.unseen), text")).toHaveCount(0);
  await expect(page.locator(":focus")).toHaveCount(0);

  const [first, second] = proofOf<Turn>("charges-decoy") as [Turn, Turn];
  const place = await board.locate({ x: 30, y: 30 });
  await playTurn(board, first);
  await board.expectTurn(1);
  expect(await board.locate({ x: 30, y: 30 })).toEqual(place);
  await playTurn(board, second);
  await expect(board.result("Won")).toBeVisible();

  // Those that never came to the top are still to come.
  await board.open("charges-countdown");
  await expect(shown(page)).toHaveText("Guard");
});

test("a piece that is out of sight has no card until it is seen", async ({ page, board }) => {
  await board.open("reactor-last-straw");
  expect((await board.stored()).view.underground).toBeFalsy();
  const worn = page.getByRole("dialog").locator(".album").getByText("Worn line");
  await board.button("Hide the cards").click();
  await board.button("How to play").click();
  await expect(page.getByRole("dialog").locator(".album")).toContainText("Terminal");
  await expect(worn).toHaveCount(0);
  await page.keyboard.press("Escape");

  const terminal = { x: 5, y: 3 };
  await board.click(terminal);
  await expect(page.locator(".help.has-news")).toBeVisible();
  await expect(tray(page)).toHaveCount(0);
  await board.button("How to play").click();
  await expect(worn).toBeVisible();
});

test("every game's first card lies clear of its board", async ({ page, board }) => {
  await ensurePlayer(page);
  const firsts = ["charges-decoy", "grid-blind-side", "reactor-cold-start", "mines-glade"];
  for (const level of [...firsts, "ctf-hedges"]) {
    await page.goto(`/sessions/${(await post(page, "/sessions", { level })).id}`);
    await board.ready();
    await expectApart(page, tray(page));
  }
});

test("the help lists keys on a desktop", async ({ page, board }) => {
  await board.open("charges-first-spark");
  await board.button("How to play").click();
  await page.getByRole("radio", { name: "Controls" }).check();
  await expect(page.getByText("End the turn")).toBeVisible();
  await expect(page.getByText("Pinch")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the help lists gestures, and no keys until one is pressed", async ({ page, board }) => {
    await board.open("grid-blind-side");
    await board.button("How to play").tap();
    await page.getByRole("radio", { name: "Controls" }).check();
    await expect(page.getByText("Swipe", { exact: true })).toBeVisible();
    await expect(page.locator("kbd:visible")).toHaveCount(0);

    await board.button("Close").tap();
    await page.keyboard.press("?");
    await page.getByRole("radio", { name: "Controls" }).check();
    await expect(page.getByText("Move diagonally")).toBeVisible();
  });
});
