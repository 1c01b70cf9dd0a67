import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";

/** What Chromium logs of a request that the functions here make fail. */
export const dropped = /ERR_FAILED/;

/**
 * `page.route`, sure to be in force when it returns. Chromium may miss or hang a request while
 * interception goes on or off, so a route of the context keeps it on, and a probe waits for that.
 */
export async function intercept(page: Page, ...rule: Parameters<Page["route"]>): Promise<void> {
  await page.context().route(/\/healthz\?probe$/, (route) => route.fulfill({ status: 204 }));
  await page.route(...rule);
  if (page.url() === "about:blank") return;
  const probe = () => page.evaluate(async () => (await fetch("/healthz?probe")).status);
  await expect.poll(probe).toBe(204);
}

/** Delays every call of the API. */
export async function slowDown(page: Page, millis: number): Promise<void> {
  await intercept(page, "**/api/v1/**", async (route) => {
    await sleep(millis);
    await route.fallback();
  });
}

/** Drops the next request to an address. */
export async function dropOne(page: Page, address: string | RegExp): Promise<void> {
  await intercept(page, address, (route) => route.abort(), { times: 1 });
}

/** Holds up the next request to an address. `arrived` settles when it is made. */
export async function holdNext(page: Page, address: string | RegExp) {
  let arrive = () => {};
  let release = () => {};
  const arrived = new Promise<void>((done) => {
    arrive = done;
  });
  const released = new Promise<void>((done) => {
    release = done;
  });
  await intercept(
    page,
    address,
    async (route) => {
      arrive();
      await released;
      await route.fallback();
    },
    { times: 1 },
  );
  return { arrived, release };
}
