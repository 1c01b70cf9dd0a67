import type { Page } from "@playwright/test";
import { signInAs } from "./people.ts";
import type { Server } from "./server.ts";

export const level = "grid-blind-side";

/** Fills the log with bots' games, and signs the browser in as an analyst. */
export async function prepare(page: Page, server: Server): Promise<void> {
  server.run("simulate", level, "--games", "40", "--player", "easy");
  await signInAs(page, server, "analyst");
}
