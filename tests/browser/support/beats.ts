import { expect, type Locator, type Page } from "@playwright/test";

/** Stops the page's timers, so that a beat lasts until the test moves on. Needs `installClock`. */
export async function holdBeats(page: Page): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
}

/** Lets time pass, less than a beat at a time, until something is on the page. */
export async function runUntil(shown: Locator): Promise<void> {
  const step = async () => {
    if ((await shown.count()) === 0) await shown.page().clock.runFor(70);
    return shown.count();
  };
  await expect.poll(step, { intervals: [0] }).toBeGreaterThan(0);
}

/** The name and length of the CSS animation that the first match has, as in `wave 0.2s`. */
export function animationOf(element: Locator): Promise<string> {
  return element.first().evaluate((it) => {
    const { animationName, animationDuration } = getComputedStyle(it);
    return animationName === "none" ? "none" : `${animationName} ${animationDuration}`;
  });
}
