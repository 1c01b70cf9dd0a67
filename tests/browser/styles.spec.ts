import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { repository } from "./support/server.ts";

const folder = join(repository, "client/style");
const games = readdirSync(join(repository, "levels"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

/** The rules of a game's sheet that could reach what the game does not draw, or fail in WebKit. */
function findStrays({ game, text }: { game: string; text: string }): string[] {
  const inside = (rule: CSSRule): CSSRule[] =>
    "cssRules" in rule
      ? [...(rule.cssRules as CSSRuleList)].flatMap((it) => [it, ...inside(it)])
      : [];
  const isPalette = (rule: CSSRule) =>
    rule instanceof CSSStyleRule &&
    rule.selectorText === `.${game}` &&
    rule.cssRules.length === 0 &&
    [...rule.style].every((property) => property.startsWith("--"));
  const isArt = (rule: CSSRule) =>
    rule instanceof CSSStyleRule && rule.selectorText === `.${game}-art`;
  const isAnimation = (rule: CSSRule) =>
    rule instanceof CSSKeyframesRule && rule.name.startsWith(`${game}-`);

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const rules = [...sheet.cssRules];
  const loose = rules.filter((rule) => !isPalette(rule) && !isArt(rule) && !isAnimation(rule));
  const reachingOut = rules
    .filter(isArt)
    .flatMap((art) => [...(art as CSSStyleRule).cssRules])
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter((rule) => /&\s*[+~]|:(has|not)\([^)]*&/.test(rule.selectorText));
  // WebKit ignores a filter on a shape inside an SVG.
  const filtered = rules.flatMap(inside).filter((it) => (it as CSSStyleRule).style?.filter);
  return [...loose, ...reachingOut, ...filtered].map((rule) => rule.cssText.slice(0, 80));
}

test("each game's styles reach only what that game draws", async ({ page }) => {
  expect(games).toContain("reactor");
  for (const game of games) {
    const files = readdirSync(folder).filter((file) => file.split(/[-.]/)[0] === game);
    expect(files).toContain(`${game}.css`);
    for (const file of files) {
      const text = readFileSync(join(folder, file), "utf8");
      expect.soft(await page.evaluate(findStrays, { game, text }), file).toEqual([]);
    }
  }
});

test("a rule that strays is found", async ({ page }) => {
  for (const text of [
    ".grid { & .hot { opacity: 0.1; } }",
    ".grid { color: red; }",
    ".hot { opacity: 0.1; }",
    ".grid-art { & + .panel { opacity: 0.1; } }",
    ".grid-art { & .lamp { filter: blur(2px); } }",
    "@keyframes pop { to { scale: 2; } }",
  ]) {
    expect(await page.evaluate(findStrays, { game: "grid", text }), text).toHaveLength(1);
  }
});
