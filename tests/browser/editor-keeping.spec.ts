// The editor loses no work, and says so only when it is kept.

import type { Page } from "@playwright/test";
import { Editor } from "./support/editor.ts";
import { dropOne, intercept } from "./support/network.ts";
import { json, password, post, register } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

let editor: Editor;

test.beforeEach(({ page }) => {
  editor = new Editor(page);
});

async function open(game: string, level: object): Promise<string> {
  const text = JSON.stringify(level);
  await editor.begin(game);
  await editor.tab("Source");
  await editor.source.fill(text);
  return text;
}

const draftsPath = (page: Page) => `/api/v1/drafts/${page.url().split("/").at(-1)}`;
const drafts = async (page: Page) => (await json(page.request.get("/api/v1/drafts"))).items;

async function deleteElsewhere(page: Page): Promise<void> {
  await expect(await page.request.delete(draftsPath(page).replace("drafts", "levels"))).toBeOK();
}

test("a row that is too long is cropped only when the author says so", async ({ page }) => {
  const bounds = { x: 20, y: 20, w: 5, h: 3 };
  const plant = { tiles: ["..."], robot: { x: 0, y: 0 }, reactors: [{ x: 2, y: 0 }] };
  for (const [game, level, tool, cell] of [
    ["charges", { bounds, tiles: ["#####", "#T....T#", "#####"] }, "Wall", [22, 21]],
    ["reactor", { ...plant, fuel: ["+++++"] }, "Wall", [1, 0]],
  ] as const) {
    const text = await open(game, level);
    await expect(page.getByRole("alert")).toContainText("locked");
    await page.getByLabel("Title").press("A");
    await editor.draw(tool, [...cell]);
    await expect(editor.summary).toContainText("error");
    expect(await editor.savedText()).toBe(text);
    await editor.button("Keep only what is drawn").click();
    await expect(page.getByLabel("Title")).toBeEditable();
    await editor.button("Undo").click();
    await expect(editor.source).toHaveValue(text);
  }
});

test("an error off the board leads to its line", async () => {
  const level = { tiles: ["#####", "#T..#", "#####"], guards: [{ x: 2, y: 1 }] };
  await open("charges", level);
  await editor.source.fill(JSON.stringify(level).replace('"guards"', '\n"guards"'));
  await editor.tab("Check");
  await editor.panel.getByRole("button", { name: "off the board" }).click();
  await expect(editor.source).toBeFocused();
  const selected = await editor.source.evaluate((area: HTMLTextAreaElement) =>
    area.value.slice(area.selectionStart, area.selectionEnd),
  );
  expect(selected).toMatch(/^"guards"/);
});

test("what is typed in a field that still has the focus survives a reload", async ({ page }) => {
  const reloaded = async (label: string) => {
    await page.reload();
    await editor.ready();
    await editor.tab("Properties");
    return editor.panel.getByLabel(label, { exact: true });
  };
  await editor.begin("reactor");
  await editor.tab("Properties");
  await editor.panel.getByLabel("Briefing").pressSequentially("Mind the\nfuel line");
  await expect(await reloaded("Briefing")).toHaveValue("Mind the\nfuel line");

  // The 1 on the way to 14 must crop nothing.
  const { robot } = await editor.saved();
  const width = editor.panel.getByLabel("Width");
  await width.selectText();
  await width.pressSequentially("14");
  await expect(await reloaded("Width")).toHaveValue("14");
  expect((await editor.saved()).robot).toEqual(robot);

  await editor.begin("charges");
  await editor.tab("Properties");
  const hearing = editor.panel.getByLabel("Hearing radius");
  await hearing.fill("7");
  await editor.button("Undo").click();
  await expect(hearing).not.toHaveValue("7");
  await hearing.fill("9");
  await expect(await reloaded("Hearing radius")).toHaveValue("9");
});

test("work that neither server nor browser has is not called kept", async ({
  page,
  complaints,
}) => {
  complaints.allow(/ERR_FAILED/);
  await editor.begin("charges");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await intercept(page, "**/drafts/*", (route) => route.abort());
  await editor.draw("Target", [31, 31]);
  await expect(page.locator(".save-mark")).toHaveText("Not saved");
  await expect(page.getByRole("alert").getByRole("link", { name: "Download" })).toBeVisible();
  await page.unrouteAll();
  expect((await editor.saved()).targets).toHaveLength(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

for (const when of ["at once", "after a reload"]) {
  test(`a deleted level becomes one new draft ${when}`, async ({ page, complaints }) => {
    complaints.allow(/404/);
    await editor.begin("mines");
    const address = page.url();
    await deleteElsewhere(page);
    await page.getByLabel("Title").fill("Rescued");
    await expect(page.getByRole("alert")).toContainText("deleted");
    if (when === "after a reload") await page.reload();
    await editor.button("Save as a new draft").dblclick();
    await page.waitForURL((url) => url.href !== address);
    await editor.ready();
    expect(await editor.saved()).toMatchObject({ game: "mines", name: "Rescued" });
    expect(await drafts(page)).toHaveLength(1);
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("draft:");
  });
}

test("an edit made after another player signed in waits for its author", async ({
  page,
  complaints,
}) => {
  complaints.allow(/404/);
  await register(page, "Ada");
  await editor.begin("mines");
  await editor.savedText();
  await post(page, "/guests");
  await page.getByLabel("Title").fill("Still mine");
  await expect(page.getByRole("alert")).toContainText("another player has signed in");
  for (const [width, height] of [
    [390, 844],
    [320, 568],
    [844, 390],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect(editor.button("Save as a new draft")).toBeInViewport({ ratio: 0.99 });
    await expect(editor.button("Test")).toBeInViewport({ ratio: 0.99 });
  }

  await post(page, "/sign-in", { name: "Ada", password });
  await page.reload();
  await editor.ready();
  await expect.poll(() => editor.saved()).toMatchObject({ name: "Still mine" });
});

/** Delays each request of the API by 700 ms, and fails the first write to each address. */
async function spoilConnection(page: Page): Promise<string[]> {
  const answered: string[] = [];
  const failed = new Set<string>();
  await intercept(page, "**/api/v1/**", async (route) => {
    const request = `${route.request().method()} ${new URL(route.request().url()).pathname}`;
    await new Promise((done) => setTimeout(done, 700));
    if (!failed.has(request) && !request.startsWith("GET")) {
      failed.add(request);
      return route.abort();
    }
    answered.push(request);
    await route.continue();
  });
  return answered;
}

test("Test opens one game of the latest edit over a bad connection", async ({
  page,
  complaints,
}) => {
  complaints.allow(/ERR_FAILED/);
  await editor.begin("charges");
  const answered = await spoilConnection(page);
  await editor.draw("Target", [31, 31]);
  await expect(editor.summary).toHaveText("Par 1");
  await editor.button("Test").dblclick();
  await page.keyboard.press("t");
  await page.waitForURL(/\/sessions\//);
  expect((await editor.stored()).view.targets).toHaveLength(1);
  expect(answered.filter((it) => it === "POST /api/v1/sessions")).toHaveLength(1);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("Keep both makes one copy, however often it is pressed", async ({ page, complaints }) => {
  complaints.allow(/409|ERR_FAILED/);
  await editor.begin("charges");
  await json(page.request.put(draftsPath(page), { data: { version: 1, text: "T.." } }));
  await editor.draw("Guard", [31, 31]);
  const both = editor.button("Keep both");
  await expect(both).toBeVisible();
  await spoilConnection(page);
  await both.click();
  await expect(page.getByText("The server cannot be reached.")).toBeVisible();
  await both.dblclick();
  await both.press("Enter");
  await expect(page.getByText("Your version is now a draft of its own")).toBeVisible();
  expect(await drafts(page)).toHaveLength(2);
});

test("a checker that fails to load is loaded again", async ({ page, complaints }) => {
  complaints.allow(/ERR_FAILED/);
  await dropOne(page, "**/worker-boot-*");
  await editor.begin("mines");
  await expect(editor.summary).toHaveText("Playable");
});

test("unsent work is not offered to the next person at this browser", async ({
  page,
  context,
  complaints,
}) => {
  complaints.allow(/Failed to load resource/);
  await editor.begin("charges");
  await intercept(page, "**/api/v1/drafts/*", (route) => route.abort());
  await page.getByLabel("Title").fill("Secret plan");
  await expect(page.getByText("Kept on this device")).toBeVisible();
  await context.clearCookies();
  await page.request.post("/api/v1/guests", { data: {} });
  await page.unrouteAll();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  await expect(editor.button("Save as a new draft")).toHaveCount(0);
});
