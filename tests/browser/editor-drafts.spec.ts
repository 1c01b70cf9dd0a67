import { readFileSync } from "node:fs";
import { playTurn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { intercept } from "./support/network.ts";
import { expect, test } from "./support/test.ts";

const target = { x: 31, y: 31 };
let editor: Editor;

test.beforeEach(async ({ page }) => {
  editor = new Editor(page);
  await editor.begin("charges");
});

test("a draft that is not even JSON is saved, and cannot be played", async ({ page }) => {
  await editor.tab("Source");
  await editor.source.fill('{"tiles": ["T.');
  await expect(editor.summary).toHaveText("1 error");
  expect(await editor.savedText()).toBe('{"tiles": ["T.');

  await page.reload();
  await editor.ready();
  await editor.button("Test").click();
  await expect(page.getByText("Mend the errors first.")).toBeVisible();
  await editor.draw("Wall", [31, 31]);
  await editor.tab("Source");
  await expect(editor.source).toHaveValue('{"tiles": ["T.');
});

test("an edit that the server never got survives a reload", async ({ page, complaints }) => {
  complaints.allow(/ERR_FAILED/);
  await intercept(page, "**/drafts/*", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  await editor.draw("Target", [31, 31]);
  await expect(page.locator(".save-mark")).toHaveText("Kept on this device");
  await page.reload();
  await editor.ready();
  await expect(editor.summary).toHaveText("Par 1");
  await page.unrouteAll();
  expect((await editor.saved()).targets).toEqual([target]);
});

test("drawing goes on while the server is down", async ({ page, server, complaints }) => {
  complaints.allow(/ERR_CONNECTION/);
  await server.kill();
  await editor.draw("Target", [31, 31]);
  await editor.draw("Target", [32, 31]);
  await expect(page.locator(".save-mark")).toHaveText("Kept on this device");
  await server.start();
  expect((await editor.saved()).targets).toHaveLength(2);
});

test("two tabs that both edit can keep both versions", async ({ page, context, complaints }) => {
  complaints.allow(/409/);
  const other = new Editor(await context.newPage());
  await other.page.goto(page.url());
  await other.ready();
  await other.draw("Guard", [29, 29]);
  await other.saved();

  await editor.draw("Target", [31, 31]);
  await editor.button("Keep both").click();
  await expect(page.locator(".stage .guard")).toHaveCount(1);
  const { items } = await (await page.request.get("/api/v1/drafts")).json();
  const pieces = [];
  for (const { id } of items) {
    const { text } = await (await page.request.get(`/api/v1/drafts/${id}`)).json();
    const { guards, targets } = JSON.parse(text);
    pieces.push([guards.length, targets.length]);
  }
  expect(pieces.sort()).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test("a tab that wakes shows what another saved", async ({ page, context }) => {
  const other = new Editor(await context.newPage());
  await other.page.goto(page.url());
  await other.ready();
  await other.draw("Target", [31, 31]);
  await other.saved();
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(editor.summary).toHaveText("Par 1");
});

test("a file comes in by picker, drop and paste, and goes out as it came", async ({ page }) => {
  const sketch = (title: string) => `${title}\n\n#####\n#T..#\n#####\n`;
  const title = page.getByLabel("Title");
  await editor.tab("Source");
  const buffer = Buffer.from(`\ufeff${sketch("Погреб").replaceAll("\n", "\r\n")}`, "utf16le");
  await page.getByLabel("Open a file").setInputFiles({ name: "a.txt", mimeType: "", buffer });
  await expect(title).toHaveValue("Погреб");

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "b.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, sketch("Dropped"));
  await expect(title).toHaveValue("Dropped");

  const paste = (text: string) =>
    page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await paste(sketch("Pasted"));
  await expect(title).toHaveValue("Pasted");
  await paste("a stray line from the clipboard");
  await expect(page.getByText("That is not a level")).toBeVisible();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe(sketch("Pasted"));
  await editor.button("Undo").click();
  await expect(title).toHaveValue("Dropped");
});

test("a misspelt key is named, and drawing cannot drop it unasked", async ({ page }) => {
  const text = '{"tiles": ["T.."], "gaurds": []}';
  await editor.tab("Source");
  await editor.source.fill(text);
  await expect(editor.panel).toContainText("Unknown key gaurds. Did you mean guards?");
  await editor.draw("Wall", [32, 31]);
  await expect(editor.source).toHaveValue(text);
  await editor.button("Keep only what is drawn").click();
  await expect(editor.summary).toHaveText("Par 1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("without the solver, the author's own win is the proof", async ({ page, complaints }) => {
  complaints.allow(/422/);
  // The checker is running already, so only the solver's worker fails to load.
  await intercept(page, "**/worker-boot-*", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "" }),
  );
  await editor.draw("Target", [31, 31]);
  await editor.button("Stop").click();
  await editor.button("Publish").click();
  await editor.button("Publish now").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await page.keyboard.press("Escape");

  const trial = await editor.test();
  await playTurn(trial, { place: [{ x: 32, y: 31 }] });
  await expect(trial.result("Won")).toBeVisible();
  await page.unrouteAll();
  await editor.returnFromTest();
  await expect(editor.button("Undo")).toBeEnabled();
  expect(await editor.publish("By hand")).toContain("/levels/");
});
