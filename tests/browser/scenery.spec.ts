import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { playTurn } from "./support/charges.ts";
import { Editor } from "./support/editor.ts";
import { playProof } from "./support/grid.ts";
import { intercept } from "./support/network.ts";
import { repository } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const folder = join(repository, "client/scenery");
const parts = {
  charges: ["backdrop", "floor", "light", "top", "face", "target"],
  grid: ["backdrop", "ground", "back", "verge", "front", "post", "sprigs", "props"],
};

for (const [game, wanted] of Object.entries(parts)) {
  test(`a designer of ${game} can choose each setting, and all its art is there`, async ({
    page,
  }) => {
    const editor = new Editor(page);
    await editor.begin(game);
    await editor.tab("Properties");
    const choice = editor.panel.getByRole("combobox", { name: "Setting" });
    const names = (await choice.getByRole("option").allTextContents()).map((it) =>
      it.toLowerCase(),
    );
    expect(names.length).toBeGreaterThanOrEqual(4);
    for (const name of names) {
      await choice.selectOption(name);
      await expect(page.locator(`.stage .in-${name} .pattern`).first()).toBeAttached();
      const art = page.locator(`.scenery-art.in-${name}`);
      for (const part of wanted) await expect(art.locator(`#${name}-${part}`)).toBeAttached();
      const text = readFileSync(join(folder, `${name}.svg`), "utf8");
      const undefinedColours = await art.evaluate(
        (svg, colours) => colours.filter((it) => !getComputedStyle(svg).getPropertyValue(it)),
        text.match(/(?<=var\()--[a-z-]+/g) ?? [],
      );
      expect(undefinedColours, name).toEqual([]);
    }
    await expect.poll(async () => (await editor.saved()).setting).toBe(names.at(-1));
  });
}

test("art refers only to its own parts, and has no colour of a piece outside its target", () => {
  for (const file of readdirSync(folder)) {
    const text = readFileSync(join(folder, file), "utf8");
    for (const [, id] of text.matchAll(/(?:href="|url\()#([\w-]+)/g)) {
      expect(text, file).toContain(`id="${id}"`);
    }
    const decoration = text.replace(/<g id="\w+-target".*?\n<\/g>/s, "");
    expect(decoration, file).not.toMatch(/#(a855e8|2b62d9|3ddc84|ffd633|ff4d4d|d92b35|1f5fc4)/);
  }
});

test("a level fetches only its own setting, and the backdrop follows", async ({ page, board }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/scenery-\w+/) ?? [])));
  await board.open("charges-first-spark");
  await expect(page.locator(".backdrop.in-museum use")).toBeAttached();
  await expect(page.locator(".stage .target use")).toBeVisible();
  expect(fetched).toEqual(["scenery-museum"]);

  await page.emulateMedia({ forcedColors: "active" });
  await expect(page.locator(".backdrop")).toBeHidden();
  await expect(page.locator(".stage .floor-pattern")).toBeHidden();
  await expect(page.locator(".stage .target use")).toBeVisible();
});

test.describe("when the art never comes", () => {
  test.use({ serviceWorkers: "block" });

  test("levels are won without it", async ({ page, board, complaints }) => {
    complaints.allow(/ERR_FAILED/);
    await intercept(page, "**/assets/scenery-*", (route) => route.abort());
    await board.open("charges-first-spark");
    await expect(page.locator(".stage .target .screen")).toBeVisible();
    await playTurn(board, { place: [{ x: 32, y: 32 }] });
    await expect(board.result("Won")).toBeVisible();
    await playProof(board, "grid-blind-side");
    await expect(page.locator(".pattern")).toHaveCount(0);
  });
});

test("ambience has its own switch, and ends with the level", async ({ page, board }) => {
  // Settings as a release without ambience stored them.
  await page.addInitScript(() => {
    if (!localStorage.getItem("turnstone.settings")) {
      localStorage.setItem("turnstone.settings", '{"theme":"dark","sound":true,"ripples":false}');
    }
    const { start, stop } = AudioScheduledSourceNode.prototype;
    const count = (source: AudioScheduledSourceNode, by: number) => {
      const { dataset } = document.body;
      const loops = source instanceof AudioBufferSourceNode && source.loop;
      if (loops) dataset.loops = String(Number(dataset.loops ?? 0) + by);
    };
    const startBuffer = AudioBufferSourceNode.prototype.start;
    for (const [prototype, name, real, by] of [
      [AudioScheduledSourceNode.prototype, "start", start, 1],
      [AudioBufferSourceNode.prototype, "start", startBuffer, 1],
      [AudioScheduledSourceNode.prototype, "stop", stop, -1],
    ] as const) {
      prototype[name] = function (this: AudioBufferSourceNode, when?: number) {
        count(this, by);
        real.call(this, when);
      };
    }
  });
  const expectLoops = (loops: number) =>
    expect(page.locator("body")).toHaveAttribute("data-loops", String(loops));
  const ambience = page.getByRole("switch", { name: "Ambience" });
  await board.open("grid-blind-side");
  await board.button("Settings").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expectLoops(1);
  await ambience.uncheck();
  await expectLoops(0);
  await expect(page.getByRole("switch", { name: "Sound", exact: true })).toBeChecked();
  await ambience.check();
  await expectLoops(1);

  await page.keyboard.press("Escape");
  await board.button("Mute").click();
  await expectLoops(0);
  await board.button("Unmute").click();
  await expectLoops(1);
  await page.getByRole("link", { name: "Levels" }).click();
  await expectLoops(0);
});
