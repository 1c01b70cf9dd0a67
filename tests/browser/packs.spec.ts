import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { follow, json, press, publish, register, signInAs, upload, win } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const markup = "<b>Tuesday</b> & co";

async function makePack(page: Page, name: string, levels: string[]): Promise<string> {
  return (await json(page.request.post("/api/v1/collections", { data: { name, levels } }))).id;
}

test("a pack is studied, tested, published and featured on a named site", async ({
  page,
  server,
  anotherBrowser,
}) => {
  await register(page, "Ada");
  const drafts = [await upload(page, "Alpha"), await upload(page, "Beta")];
  const unfinished = { game: "grid", text: '{"name": "Sketch"}' };
  const sketch = (await json(page.request.post("/api/v1/drafts", { data: unfinished }))).level.id;
  const pack = await makePack(page, "Week one", [...drafts, "charges-decoy", sketch]);
  await page.goto(`/studio/packs/${pack}`);
  await expect(page.getByRole("img", { name: /^1\. Alpha: \w+, \d\.\d of 5$/ })).toBeVisible();
  await expect(page.locator(".debuts li").last()).toContainText("3. Decoy");

  await press(page, "Make a playtest link");
  await expect(page.getByText("Sketch was left out. The level has errors.")).toBeVisible();
  const tester = await anotherBrowser();
  await tester.goto(await page.getByLabel("Playtest link").inputValue());
  await follow(tester, "Start");
  await win(tester);
  await follow(tester, "Next");
  await expect(tester).toHaveTitle("Beta · Turnstone");
  await follow(tester, "Levels");
  await expect(tester.getByText("A playtest of a pack by Ada · 1 of 3 won")).toBeVisible();

  await page.reload();
  await expect(page.locator(".funnel li").first()).toContainText("1 of 1 player got past");
  await press(page, "Publish pack");
  await expect(page.getByText("Published 2 levels. The pack is not listed.")).toBeVisible();
  await expect(page.getByText("Sketch was not published.")).toBeVisible();
  await page.getByLabel("List it in Community").check();
  await expect(page.getByText("Published", { exact: true })).toHaveCount(2);

  const admin = await anotherBrowser();
  await signInAs(admin, server, "admin");
  await admin.goto("/studio/admin");
  await admin.getByLabel("Site name").fill(markup);
  await press(admin, "Save name");
  await press(admin, "Feature");
  await expect(admin.getByText("1. Week one")).toBeVisible();

  await tester.goto("/");
  await expect(tester).toHaveTitle(markup);
  await expect(tester.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(tester.locator(".featured")).toContainText("Week one");
  await follow(tester, "Community");
  await tester.getByRole("searchbox").fill("week ada");
  await expect(tester.getByText("No level matches.")).toBeVisible();
  await tester.getByRole("link", { name: "Week one" }).click();
  await expect(tester).toHaveTitle(`Week one · ${markup}`);

  await press(admin, "Take off the list");
  await expect(admin.getByText("1. Week one")).toBeHidden();
});

test("a guest joins a group, is seen by its owner, and leaves", async ({
  page,
  anotherBrowser,
}) => {
  await register(page, "Ada");
  const pack = await makePack(page, "Week one", [
    await publish(page, "Alpha"),
    "charges-countdown",
  ]);
  await page.goto(`/studio/groups/${pack}`);
  await press(page, "Make a group link");

  const pupil = await anotherBrowser();
  await pupil.goto(await page.getByLabel("Group link").inputValue());
  await expect(pupil.getByText("replays of your games")).toBeVisible();
  await pupil.getByLabel("Your name in the group").fill(markup);
  await press(pupil, "Join");
  await follow(pupil, "Start");
  await win(pupil);
  await pupil.goto("/");
  await expect(pupil.locator(".banner h2")).toHaveText("Countdown");

  await press(page, "Refresh");
  const row = page.getByRole("row", { name: markup });
  await expect(row.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await expect(row).toContainText("1 try");
  const saved = page.waitForEvent("download");
  await follow(page, "CSV");
  expect(readFileSync(await (await saved).path(), "utf8")).toContain(`${markup},3,3,1,0,http`);
  await follow(page, "Replay");
  await expect(page.getByRole("heading", { name: "Alpha" })).toBeVisible();

  await pupil.goto("/account");
  await press(pupil, "Leave the group");
  await press(pupil, "Leave");
  await expect(pupil.getByText("You have left the group")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Nobody has joined yet.")).toBeVisible();
});
