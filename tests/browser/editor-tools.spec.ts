import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Editor } from "./support/editor.ts";
import { repository } from "./support/server.ts";
import { expect, phone, test } from "./support/test.ts";

const shipped = (level: string) =>
  readFileSync(join(repository, "levels", level.split("-")[0] ?? "", `${level}.json`), "utf8");
let editor: Editor;

test.beforeEach(({ page }) => {
  editor = new Editor(page);
});

async function open(level: string): Promise<void> {
  await editor.begin(level.split("-")[0] ?? "");
  await editor.tab("Source");
  await editor.source.fill(shipped(level));
  await expect(editor.page.getByLabel("Title")).toHaveValue(JSON.parse(shipped(level)).name);
  await editor.tab("Check");
}

test("rectangles, moves, erasing and resizing can all be undone", async ({ page }) => {
  await editor.begin("charges");
  const blank = await editor.savedText();
  await editor.take("Rectangle");
  await editor.draw("Wall", [27, 28], [28, 29]);
  await editor.draw("Guard", [29, 28]);
  await editor.draw("Select", [27, 28], [29, 29]);
  await editor.drag({ x: 27, y: 28 }, { x: 28, y: 29 });
  await editor.draw("Erase", [28, 29]);
  await editor.drag({ x: 36, y: 31 }, { x: 32, y: 31 });
  await editor.ready();
  await editor.click({ x: 29, y: 27 });

  const { bounds, tiles, guards } = await editor.saved();
  expect(bounds).toEqual({ x: 27, y: 27, w: 5, h: 8 });
  expect(tiles.slice(1, 5)).toEqual([".....", "..#..", ".##..", "....."]);
  expect(guards).toEqual([{ x: 30, y: 29 }]);
  for (let edits = 0; edits < 6; edits++) await page.keyboard.press("z");
  expect(await editor.savedText()).toBe(blank);
  await page.keyboard.press("y");
  expect((await editor.saved()).tiles[0]).toBe("##.......");
});

test("a level can be drawn with the keyboard alone", async ({ page }) => {
  await editor.begin("grid");
  const keys = ["Enter", "Space", "ArrowRight", "PageDown", "Space", "3", "Enter"];
  for (const key of [...keys, "Home", "ArrowLeft", "2", "Enter"]) await page.keyboard.press(key);
  await expect(editor.summary).toHaveText("Par 2");
});

test("properties, pieces and source stay in step", async () => {
  await editor.begin("charges");
  await editor.draw("Guard", [30, 30]);
  await editor.draw("Select", [30, 30]);
  await editor.set("Hearing radius", "2");
  await editor.set("Blast range", "999");
  await editor.panel.getByLabel("Timers allowed").check();
  expect(await editor.saved()).toMatchObject({
    guards: [{ x: 30, y: 30, hearingRadius: 2 }],
    config: { blastRange: 64 },
    bombs: { timersAllowed: true },
  });

  await editor.tab("Source");
  await editor.source.fill('{"tiles": ["3.T"], "config": {"maxActiveBombs": "7"}}');
  await editor.tab("Properties");
  await expect(editor.panel.getByLabel("Max active")).toHaveValue("7");
  await expect(editor.panel.getByLabel("Width")).toHaveValue("4");
});

test("an error is marked on its cell, and a sealed target is unsolvable", async ({ page }) => {
  await editor.begin("charges");
  await editor.tab("Source");
  await editor.source.fill('{"tiles": ["#T#."], "guards": [{"x": 30, "y": 31}]}');
  await expect(editor.panel).toContainText("This guard is in a wall.Cell (30, 31)");
  await expect(page.locator(".stage .flaw")).toHaveCount(1);
  await editor.draw("Wall", [30, 31]);
  await expect(editor.summary).toHaveText("Unsolvable");
});

test("the solver names what a level needs, and plays its solution", async ({ page }) => {
  await open("charges-decoy");
  await expect(editor.panel).toContainText("HearingNeeded: no win without it");
  await expect(editor.panel.getByRole("heading", { name: "First moves" })).toBeVisible();
  await editor.button("Watch the solution").click();
  await expect(page.locator(".turns")).toHaveText(/: won$/);
  await page.keyboard.press("Escape");
  await editor.ready();
});

test("a study that is stopped ends its worker", async ({ page }) => {
  await open("ctf-classic");
  await expect(editor.panel.getByRole("table")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(2);
  await editor.button("Stop").click();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a reactor's layers have their own tools and opacities", async ({ page }) => {
  await open("reactor-cold-start");
  const opacities = () =>
    page
      .locator(".stage :is(.surface, .network)")
      .evaluateAll((all) => all.map((layer) => getComputedStyle(layer).opacity).join(" "));
  await expect.poll(opacities).toBe("1 0.25 0.25 0.25 1");
  await page.getByRole("radio", { name: "Coolant" }).check();
  await expect.poll(opacities).toBe("0.5 0.25 1 0.25 0.5");
  await expect(editor.button("Door")).toHaveCount(0);
  await editor.draw("Erase", [6, 3]);
  await page.getByRole("radio", { name: "Surface" }).check();
  await editor.draw("Sprinkler", [6, 2], [5, 2]);
  await editor.draw("Cable leak", [4, 2], [3, 2]);
  const { coolant, consumers, sprinklers, leaks } = await editor.saved();
  expect([coolant[3], consumers.length]).toEqual([".........", 2]);
  expect(sprinklers).toEqual([{ x: 6, y: 2, outlets: [{ x: 5, y: 2 }] }]);
  expect(leaks).toMatchObject([{ x: 4, y: 2, carrier: "electricity", face: "west" }]);
});

test("a plant can be stepped and pulsed, and the result made the start", async ({ page }) => {
  await open("reactor-cold-start");
  await editor.draw("Coolant leak", [6, 2]);
  await expect(editor.summary).toHaveText(/^(Par|Winnable)/);
  await editor.button("Step").click();
  await expect(page.getByRole("heading", { name: "Left alone" })).toBeVisible();
  await editor.button("Pulse").click();
  await editor.button("Start here").click();
  const { name, hazards } = await editor.saved();
  expect(name).toBe("Cold Start");
  expect(hazards).toContainEqual(expect.objectContaining({ x: 6, y: 2 }));
});

for (const game of readdirSync(join(repository, "levels"))) {
  test(`redrawing the shipped ${game} levels changes none of them`, async ({ page }) => {
    await editor.begin(game);
    await editor.tab("Source");
    const upload = async (data: string) => {
      const made = await page.request.post(`/api/v1/levels?game=${game}`, { data });
      const { id } = await made.json();
      return (await (await page.request.get(`/api/v1/levels/${id}@draft`)).json()).picture;
    };
    const files = readdirSync(join(repository, "levels", game)).filter((it) => /\.json$/.test(it));
    for (const text of files.slice(0, 4).map((file) => shipped(file.slice(0, -5)))) {
      await editor.source.fill(text);
      await expect(page.getByLabel("Title")).toHaveValue(JSON.parse(text).name);
      await page.getByLabel("Title").fill("Rewritten");
      await expect(editor.source).toHaveValue(/Rewritten/);
      expect(await upload(await editor.source.inputValue())).toEqual(await upload(text));
    }
  });
}

test.describe("on a phone", () => {
  test.use(phone);

  test("one tap draws, and a level is published without leaving the board", async ({ page }) => {
    await editor.begin("charges");
    await editor.take("Target");
    await editor.tap({ x: 31, y: 31 });
    await expect(editor.summary).toHaveText("Par 1");
    await editor.summary.tap();
    await expect(editor.button("Watch the solution")).toBeInViewport();
    await expect(page.locator(".stage .target")).toBeInViewport();
    expect(await editor.publish("Pocket")).toContain("/levels/");
  });
});
