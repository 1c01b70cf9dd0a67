import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Board } from "./support/board.ts";
import { playTurn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { follow, press, register, signInAs } from "./support/people.ts";
import { Server } from "./support/server.ts";
import { test as base, expect } from "./support/test.ts";

const test = base.extend<{ secondSite: Server }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from it.
  secondSite: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.dispose();
  },
});

const levels = ["Porch", "Cellar"];
const bomb = { place: [{ x: 32, y: 31 }] };

async function winLevel(page: Page, name: string): Promise<void> {
  await expect(page).toHaveTitle(new RegExp(`^${name} · `));
  const board = new Board(page);
  await board.ready();
  await playTurn(board, bomb);
  await expect(board.result("Won")).toBeVisible();
}

async function importFile(page: Page, text: string): Promise<void> {
  const file = { name: "pack.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.getByLabel("Choose a pack file").setInputFiles(file);
}

test("a pack goes from an empty site to the home page of another", async ({
  page,
  secondSite,
  complaints,
  anotherBrowser,
}) => {
  test.slow();
  const editor = new Editor(page);
  const dialog = page.getByRole("dialog");

  const playtestLink = await test.step("a designer draws two levels and packs them", async () => {
    await register(page, "Ada");
    for (const name of levels) {
      await editor.begin("charges");
      await editor.draw("Target", [31, 31]);
      await page.getByLabel("Title").fill(name);
      await expect.poll(async () => (await editor.saved()).name).toBe(name);
    }
    await page.goto("/studio");
    await follow(page, "New pack");
    await page.getByLabel("Name").fill("Down & out");
    await page.getByLabel("Description").fill("Two rooms, one bomb each.");
    for (const name of levels) await page.getByLabel("Add a level").selectOption(name);
    await press(page, "Save");
    await press(page, "Make a playtest link");
    return page.getByLabel("Playtest link").inputValue();
  });
  const overview = page.url();

  await test.step("a tester leaves a note", async () => {
    const tester = await anotherBrowser();
    await tester.goto(playtestLink);
    await follow(tester, "Start");
    await winLevel(tester, "Porch");
    await press(tester, "Note to the author");
    await tester.getByLabel("what did you notice?").fill("Could it use a second target?");
    await press(tester, "Send");
    await expect(tester.getByText("Note sent.")).toBeVisible();
  });

  await test.step("the designer tries that, and restores what was tested", async () => {
    await page.goto("/studio");
    await page.locator(".card.own").getByRole("link", { name: "Notes · 1 new" }).click();
    await expect(page.getByText("Could it use a second target?")).toBeVisible();
    await page.goto(overview);
    await page.getByRole("link", { name: "Edit", exact: true }).first().click();
    await editor.ready();
    await editor.draw("Target", [28, 29]);
    await expect.poll(async () => (await editor.saved()).targets).toHaveLength(2);
    await press(page, "History");
    await expect(dialog).toContainText("1 target added");
    await press(page, "Restore revision 1");
    await expect.poll(async () => (await editor.saved()).targets).toEqual([{ x: 31, y: 31 }]);
  });

  const file = await test.step("the pack is published and exported", async () => {
    await page.goto(overview);
    await press(page, "Publish pack");
    await expect(page.getByText("Published 2 levels.")).toBeVisible();
    await press(page, "Export");
    const download = page.waitForEvent("download");
    await press(page, "Download");
    expect((await download).suggestedFilename()).toBe("Down & out.pack.json");
    return readFileSync(await (await download).path(), "utf8");
  });

  await test.step("the other site's admin imports and features it", async () => {
    const admin = await anotherBrowser();
    await signInAs(admin, secondSite, "admin", "--name", "Bob");
    await admin.goto(`${secondSite.url}/studio`);
    await press(admin, "Import a pack");

    complaints.allow(/422/);
    const forged = JSON.parse(file);
    forged.levels[1].proof = [{ type: "turn", place: [{ x: 28, y: 28 }] }];
    await importFile(admin, JSON.stringify(forged));
    await expect(admin.getByText("Level 2, “Cellar”: Its proof does not win.")).toBeVisible();

    await importFile(admin, `\ufeff${file.replaceAll("\n", "\r\n")}`);
    await expect(admin.getByText("Imported “Down & out”, with 2 levels.")).toBeVisible();
    await expect(admin.locator(".card.own")).toHaveCount(2);
    await admin.getByRole("dialog").getByRole("link", { name: "Manage" }).click();
    const listed = admin.waitForResponse("**/listing");
    await admin.getByLabel("List it in Community").check();
    await listed;
    await admin.goto(`${secondSite.url}/studio/admin`);
    await press(admin, "Feature");
    await expect(admin.getByText("1. Down & out")).toBeVisible();
  });

  await test.step("a newcomer starts it from the home page", async () => {
    const newcomer = await anotherBrowser();
    await newcomer.goto(secondSite.url);
    const card = newcomer.locator(".featured").getByRole("link", { name: "Down & out" });
    await expect(card).toContainText("imported by Bob · its file credits Ada");
    await card.click();
    await expect(newcomer.getByText("Two rooms, one bomb each.")).toBeVisible();
    await follow(newcomer, "Start");
    await winLevel(newcomer, "Porch");
    await follow(newcomer, "Next");
    await winLevel(newcomer, "Cellar");
  });
});
