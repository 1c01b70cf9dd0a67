import type { Page } from "@playwright/test";
import { follow, press, publish, register, upload, win } from "./support/people.ts";
import { expect, phone, test } from "./support/test.ts";

const titles = (page: Page) => page.locator(".caption > :is(h2, h3)");
const markup = '<img src=x onerror="alert(1)"> & co';

test("a player finds a level, wins it and likes it", async ({ page, anotherBrowser }) => {
  const author = await anotherBrowser();
  await register(author, "<b>Ada</b>");
  await publish(author, markup);
  await publish(author, "Second fuse");
  await upload(author, "Still a draft");

  await page.goto("/");
  await follow(page, "Community");
  await expect(titles(page)).toHaveText(["Second fuse", markup]);
  await page.getByRole("searchbox").fill("ONERROR ada");
  await expect(titles(page)).toHaveText([markup]);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("ONERROR ada");
  await titles(page).click();
  await expect(page.getByRole("link", { name: "by <b>Ada</b>" })).toBeVisible();

  await page.getByRole("main").getByRole("link", { name: "Play" }).click();
  await win(page);
  await follow(page, "Next");
  await press(page, "Like · 0");
  await expect(page.getByRole("button", { name: "Like · 1", pressed: true })).toBeVisible();

  await follow(page, "Community");
  await page.getByLabel("Sort").selectOption("Most liked");
  await expect(titles(page)).toHaveText([markup, "Second fuse"]);
  await page.getByLabel("Show").selectOption("Not played yet");
  await expect(titles(page)).toHaveText(["Second fuse"]);
  await page.getByLabel("Game").selectOption("Silent Grid");
  await expect(page.getByText("No level matches.")).toBeVisible();
});

test("a long list grows a page at a time", async ({ page }) => {
  await register(page, "Ada");
  for (let number = 1; number <= 26; number++) await publish(page, `Fuse ${number}`);
  await page.goto("/community");
  await expect(titles(page)).toHaveCount(24);
  await press(page, "Show more");
  await expect(titles(page)).toHaveCount(26);
  await expect(page.getByRole("button", { name: "Show more" })).toBeHidden();
});

test("an author duplicates, unpublishes and deletes", async ({ page }) => {
  await register(page, "Ada");
  await publish(page, "Fuse");
  await page.goto("/studio");
  const card = (name: string) =>
    page.locator(".card.own", { has: page.getByRole("link", { name, exact: true }) });
  const manage = (name: string) => card(name).getByRole("button", { name: "Manage" }).click();

  await manage("Fuse");
  await press(page, "Duplicate");
  await expect(titles(page)).toHaveText(["Fuse (copy)", "Fuse"]);
  await expect(card("Fuse").locator(".badge")).toHaveText("Published");
  await manage("Fuse");
  await press(page, "Unpublish");
  await expect(card("Fuse").locator(".badge")).toHaveText("Draft");
  await manage("Fuse");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await expect(titles(page)).toHaveText(["Fuse (copy)"]);
});

test("a pack is arranged, and played in its order", async ({ page, anotherBrowser }) => {
  await register(page, "Ada");
  await publish(page, "Alpha");
  await publish(page, "Beta");
  await page.goto("/studio");
  await follow(page, "New pack");
  await page.getByLabel("Name").fill("Week one");
  for (const level of ["Alpha", "Decoy", "Beta"]) {
    await page.getByLabel("Add a level").selectOption(level);
  }
  await page.getByRole("button", { name: "Remove" }).nth(1).click();
  await page.getByRole("button", { name: "Move up" }).nth(1).click();
  await press(page, "Save");
  await follow(page, "View");
  await expect(titles(page)).toHaveText(["Beta", "Alpha"]);

  const pupil = await anotherBrowser();
  await pupil.goto(page.url());
  await follow(pupil, "Start");
  for (const level of ["Beta", "Alpha"]) {
    await expect(pupil).toHaveTitle(`${level} · Turnstone`);
    await win(pupil);
    await follow(pupil, "Next");
  }
  await expect(pupil.getByText("A pack by Ada · 2 of 2 won")).toBeVisible();
  await expect(pupil.getByText("You have won every level, with 6 of 6 stars.")).toBeVisible();
});

test("a playtest link brings its author the results", async ({ page, anotherBrowser }) => {
  await register(page, "Ada");
  await upload(page, "Unlisted");
  await page.goto("/studio");
  await press(page, "Manage");
  await press(page, "Make a playtest link");
  const link = await page.getByRole("textbox", { name: "Playtest link" }).inputValue();

  const tester = await anotherBrowser();
  await register(tester, "Tess");
  await tester.goto(link);
  await expect(tester.getByText("Its author will see your name")).toBeVisible();
  await tester.getByRole("main").getByRole("link", { name: "Play" }).click();
  await win(tester);

  await page.reload();
  await press(page, "Manage");
  await expect(page.getByRole("dialog")).toContainText(/Tess\s*Won in 1 turn/);
  await press(page, "Close link");
  await expect(page.getByRole("textbox", { name: "Playtest link" })).toBeHidden();
});

test("remixing warns until the level is won", async ({ page, board }) => {
  await page.goto("/levels/charges-first-spark");
  await follow(page, "Remix");
  await expect(page.getByText("you stay off its leaderboard")).toBeVisible();
  await follow(page, "Play it first");
  await win(page);
  await board.button("How to play").click();
  await follow(page, "Remix or share this level");
  await follow(page, "Remix");
  await expect(page.getByText("You get a copy of your own")).toBeVisible();
  await press(page, "Remix");
  await expect(page).toHaveURL(/\/studio\/levels\/\w+$/);
  await page.goto("/studio");
  await expect(titles(page)).toHaveText(["First Spark (remix)"]);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the longest names fit, and the tabs are in reach", async ({ page }) => {
    await register(page, "W".repeat(80));
    const level = await publish(page, "M".repeat(80));
    for (const address of ["/community", `/levels/${level}`, "/studio", "/account"]) {
      await page.goto(address);
      await expect(page.getByText(/[MW]{80}/).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(390);
      await expect(page.getByRole("navigation", { name: "Site" })).toBeInViewport({ ratio: 1 });
    }
  });
});
