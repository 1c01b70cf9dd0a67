import { execFileSync } from "node:child_process";
import { Editor } from "./support/editor.ts";
import { binary } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const requests = [
  { game: "grid", needs: "sight,slides", added: "traps", least: "6", most: "9" },
  { game: "charges", needs: "hearing,walls", added: "crates", least: "2", most: "4" },
];

for (const { game, needs, added, least, most } of requests) {
  test(`the editor makes the very ${game} level that the command does`, async ({ page }) => {
    const editor = new Editor(page);
    await editor.begin(game);
    const blank = await editor.savedText();
    await editor.tab("Generate");
    await editor.panel.getByRole("button", { name: added }).click();
    const settings = { Seed: "oak", Width: "5", Height: "4", Effort: "1" };
    const pars = { "Least par": least, "Most par": most };
    for (const [name, value] of Object.entries({ ...settings, ...pars })) {
      await editor.set(name, value);
    }
    await editor.button("Make a level").click();
    await expect(page.locator(".notice")).toContainText("Generated.", { timeout: 25_000 });

    const options = `--seed oak --size 5x4 --effort 1 --par ${least}-${most}`.split(" ");
    const command = ["generate", "--game", game, "--needs", `${needs},${added}`, ...options];
    const native = execFileSync(binary, command, { encoding: "utf8", stdio: "pipe" });
    await expect.poll(() => editor.savedText()).toBe(native);

    await editor.tab("Check");
    await expect(editor.panel.getByRole("img", { name: /^Difficulty \d\.\d of 5/ })).toBeVisible();
    await editor.button("Undo").click();
    await expect.poll(() => editor.savedText()).toBe(blank);
  });
}

test("a bad request is explained, and a long search can be cancelled", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("grid");
  const blank = await editor.savedText();
  await editor.tab("Generate");
  await editor.set("Least par", "30");
  await editor.button("Make a level").click();
  await expect(editor.panel.getByRole("alert")).toHaveText(
    "The par range runs backward: 30 to 16.",
  );

  await editor.set("Least par", "10");
  await editor.set("Effort", "10000");
  await editor.button("Make a level").click();
  await expect(editor.panel.getByText(/^Tried [1-9]/)).toBeVisible();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await editor.button("Cancel").click();
  await ended;
  await expect(editor.button("Make a level")).toBeVisible();
  expect(await editor.savedText()).toBe(blank);
});

test("a game without a generator has no such tab", async ({ page }) => {
  const editor = new Editor(page);
  await editor.begin("reactor");
  await expect(editor.button("Source")).toBeVisible();
  await expect(editor.button("Generate")).toHaveCount(0);
});
