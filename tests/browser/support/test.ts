import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Board } from "./board.ts";
import { Server } from "./server.ts";

export { expect };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Collects what browsers complain of. Any complaint fails the test. */
export class Complaints {
  readonly heard: string[] = [];
  private readonly expected: RegExp[] = [];

  listenTo(context: BrowserContext): void {
    context.on("weberror", (error) => this.note(error.error().message, error.page()?.url()));
    context.on("console", (message) => {
      if (message.type() === "error") this.note(message.text(), message.location().url);
    });
  }

  /** For a test that causes a failed request on purpose, which Chromium always logs. */
  allow(pattern: RegExp): void {
    this.expected.push(pattern);
  }

  /** Patterns are not held against the address, whose port or id could match a status. */
  private note(text: string, address = "a closed page"): void {
    if (this.expected.some((pattern) => pattern.test(text))) return;
    this.heard.push(`${text}, at ${address}`);
  }
}

type Fixtures = {
  server: Server;
  complaints: Complaints;
  board: Board;
  /** Opens another browser, which shares nothing with the first but the given cookies. */
  anotherBrowser: (cookies?: Awaited<ReturnType<BrowserContext["cookies"]>>) => Promise<Page>;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from it.
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.dispose();
  },
  baseURL: ({ server }, use) => use(server.url),
  complaints: [
    async ({ context }, use) => {
      const complaints = new Complaints();
      complaints.listenTo(context);
      await use(complaints);
      expect(complaints.heard).toEqual([]);
    },
    { auto: true },
  ],
  board: ({ page }, use) => use(new Board(page)),
  anotherBrowser: async ({ browser, baseURL, complaints }, use) => {
    const opened: BrowserContext[] = [];
    await use(async (cookies = []) => {
      const context = await browser.newContext({ baseURL });
      opened.push(context);
      complaints.listenTo(context);
      await context.addCookies(cookies);
      return context.newPage();
    });
    await Promise.all(opened.map((context) => context.close()));
  },
});
