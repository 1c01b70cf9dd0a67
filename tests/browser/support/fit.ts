import { expect, type Locator, type Page } from "@playwright/test";

/** Whatever is cut off, breaks a word, spills out of its box or lies on another control, in words. */
function findMisfits({ width, mayScroll }: { width: number; mayScroll: boolean }): string[] {
  const misfits: string[] = [];
  const note = (fault: string, element: Element) =>
    misfits.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);
  const scrolls = (element: Element, axis: "overflowX" | "overflowY") =>
    !element.matches("main") && /auto|scroll/.test(getComputedStyle(element)[axis]);
  const ancestors = (element: Element): Element[] =>
    element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];

  if (document.documentElement.scrollWidth > width) note("too wide", document.documentElement);
  const screen = document.querySelector(".play, .editor");
  if (screen && !mayScroll && screen.scrollHeight > screen.clientHeight + 1) {
    note(`${screen.scrollHeight - screen.clientHeight} px too high`, screen);
  }

  const parts = "a, button, input, select, textarea, label, h1, h2, h3, p, .chip, .badge";
  const shown = [...document.querySelectorAll(parts)].filter(
    (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".unseen"),
  );
  for (const part of shown) {
    const box = part.getBoundingClientRect();
    let room = { left: 0, right: width };
    for (const around of ancestors(part)) {
      const isClipping = getComputedStyle(around).overflowX !== "visible";
      const isStrip = scrolls(around, "overflowX") && !around.matches(".panel, .toolbar");
      if (isClipping) room = isStrip ? box : around.getBoundingClientRect();
      if (isClipping) break;
    }
    if (box.left < room.left - 1 || box.right > room.right + 1) note("cut off", part);
    const spills = part.scrollWidth > part.clientWidth + 4;
    if (part.matches("button:not(.round), a.button") && spills) note("spills", part);
  }

  // Only a word that is longer than the screen can hold has reason to break.
  for (const title of shown.filter((part) => part.matches(".heading h1"))) {
    const text = title.firstChild;
    for (const { 0: word, index } of text?.nodeValue?.matchAll(/\p{L}+/gu) ?? []) {
      const range = new Range();
      range.setStart(text as Node, index);
      range.setEnd(text as Node, index + word.length);
      const lines = [...range.getClientRects()];
      const length = lines.reduce((sum, line) => sum + line.width, 0);
      if (lines.length > 1 && length < width * 0.8) note(`breaks "${word}"`, title);
    }
  }

  const isFixed = (part: Element) => !ancestors(part).some((it) => scrolls(it, "overflowY"));
  const controls = shown.filter((it) => screen && it.matches("button, a, .chip") && isFixed(it));
  for (const control of controls) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isCovered = above && !control.contains(above) && !above.contains(control);
    if (isCovered) note("covered", control);
  }
  return misfits;
}

/** Nothing overflows, and a board has half of the screen's height at least. */
export async function expectToFit(page: Page, name: string, mayScroll = false): Promise<void> {
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  const where = `${name} at ${width}×${height}`;
  expect.soft(await page.evaluate(findMisfits, { width, mayScroll }), where).toEqual([]);
  for (const board of await page.getByRole("application", { name: "Board" }).all()) {
    const box = await board.boundingBox();
    expect.soft(box?.height, `the board of ${where}`).toBeGreaterThanOrEqual(height / 2);
  }
}

/** On a desktop and on phones both ways up, a part is on screen and takes none of the board. */
export async function expectApart(page: Page, part: Locator): Promise<void> {
  const board = page.getByRole("application", { name: "Board" });
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [320, 568],
    [1280, 800],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect(part).toBeInViewport({ ratio: 0.99 });
    const [one, other] = [await part.boundingBox(), await board.boundingBox()];
    const overlap = (start: "x" | "y", size: "width" | "height") =>
      one && other
        ? Math.min(one[start] + one[size], other[start] + other[size]) -
          Math.max(one[start], other[start])
        : Number.NaN;
    const least = Math.min(overlap("x", "width"), overlap("y", "height"));
    expect.soft(least, `${page.url()} at ${width}×${height}`).toBeLessThanOrEqual(0);
    await expectToFit(page, page.url());
  }
}
