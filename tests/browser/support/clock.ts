import type { Page } from "@playwright/test";

/** Cuts timers' ids to 32 bits, as a browser's are, and finds the whole id again to cancel one. */
function shortenTimerIds(): void {
  const wholeIds = new Map<number | undefined, number>();
  for (const kind of ["Timeout", "Interval"] as const) {
    const [start, cancel] = [window[`set${kind}`], window[`clear${kind}`]];
    Object.assign(window, {
      [`set${kind}`]: (run: TimerHandler, millis?: number, ...values: unknown[]) => {
        const id = start(run, millis, ...values);
        wholeIds.set(id | 0, id);
        return id | 0;
      },
      [`clear${kind}`]: (id?: number) => cancel(wholeIds.get(id)),
    });
  }
}

/**
 * Playwright's fake clock, whose own ids overflow Leptos's handles, so that none would cancel its
 * timer. Call it before a page is opened: it cannot cancel a real timer either.
 */
export async function installClock(page: Page): Promise<void> {
  await page.clock.install();
  await page.addInitScript(shortenTimerIds);
}
