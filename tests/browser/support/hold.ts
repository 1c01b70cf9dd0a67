import type { Page } from "@playwright/test";
import { intercept } from "./network.ts";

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
