import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";

/** What Chromium logs of a request that the functions here make fail. */
export const dropped = /ERR_FAILED/;

/** Delays every call of the API. */
export async function slowDown(page: Page, millis: number): Promise<void> {
  await page.route("**/api/v1/**", async (route) => {
    await sleep(millis);
    await route.fallback();
  });
}

/** Drops the next request to an address. */
export async function dropOne(page: Page, address: RegExp): Promise<void> {
  await page.route(address, (route) => route.abort(), { times: 1 });
}

/** Holds back requests to an address until the function that it returns is called. */
export async function holdBack(page: Page, address: RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(address, (route) => released.then(() => route.fallback()));
  return release;
}
