import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BrowserContext, chromium, type LaunchOptions, type Page } from "@playwright/test";
import { Board } from "./board.ts";
import { Gateway } from "./gateway.ts";
import { test as base, type Complaints, expect } from "./test.ts";

/** A name for this machine that browsers do not trust as they do localhost. */
export const plainHost = "club.test";

/** A browser with service workers and a profile on disk, so that it can be quit and started. */
export class Device {
  private readonly profile = mkdtempSync(join(tmpdir(), "turnstone-profile-"));
  private readonly options: LaunchOptions;
  private readonly complaints: Complaints;
  private context?: BrowserContext;

  constructor(options: LaunchOptions, complaints: Complaints) {
    this.options = options;
    this.complaints = complaints;
  }

  /** Quits the browser and starts it again, with nothing in its HTTP cache. */
  async start(baseURL: string): Promise<Board> {
    await this.context?.close();
    const local = ["--no-proxy-server", `--host-resolver-rules=MAP ${plainHost} 127.0.0.1`];
    this.context = await chromium.launchPersistentContext(this.profile, {
      ...this.options,
      args: [...(this.options.args ?? []), ...local],
      baseURL,
      reducedMotion: "reduce",
      serviceWorkers: "allow",
    });
    this.complaints.listenTo(this.context);
    const page = await this.context.newPage();
    await (await this.context.newCDPSession(page)).send("Network.clearBrowserCache");
    return new Board(page);
  }

  async dispose(): Promise<void> {
    await this.context?.close();
    rmSync(this.profile, { recursive: true, maxRetries: 3 });
  }
}

/** Waits until the settings say that the site has been kept. */
export async function untilKept(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Settings" }).click();
  await expect(page.getByText(/^Ready to play offline/)).toBeVisible({ timeout: 30_000 });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.keyboard.press("Escape");
}

export const test = base.extend<{ device: Device; gateway: Gateway }>({
  device: async ({ launchOptions, complaints }, use) => {
    complaints.allow(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_FAILED|when fetching the script/);
    const device = new Device(launchOptions, complaints);
    await use(device);
    await device.dispose();
  },
  gateway: async ({ server }, use) => {
    const gateway = new Gateway(server.url);
    await gateway.start();
    await use(gateway);
    gateway.stop();
  },
});
