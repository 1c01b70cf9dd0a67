import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { repository } from "./server.ts";

export type Cell = { x: number; y: number };

/** The play page, as a player handles it. */
export class Board {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Opens a level, and waits until it can be played. */
  async open(level: string): Promise<void> {
    await this.page.goto(`/play/${level}`);
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect(this.page.getByRole("application", { name: "Board" })).toBeVisible();
    // The camera is fitted once the stage has been measured, a frame later.
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** Where the middle of a cell is on screen. */
  locate(cell: Cell): Promise<Cell> {
    return this.page.locator(".stage .plane").evaluate((plane: SVGGElement, { x, y }) => {
      const middle = new DOMPoint(x * 100 + 50, y * 100 + 50);
      const onScreen = middle.matrixTransform(plane.getScreenCTM() ?? undefined);
      return { x: onScreen.x, y: onScreen.y };
    }, cell);
  }

  async hover(cell: Cell): Promise<void> {
    const { x, y } = await this.locate(cell);
    await this.page.mouse.move(x, y);
  }

  async click(cell: Cell): Promise<void> {
    const { x, y } = await this.locate(cell);
    await this.page.mouse.click(x, y);
  }

  async tap(cell: Cell): Promise<void> {
    const { x, y } = await this.locate(cell);
    await this.page.touchscreen.tap(x, y);
  }

  async drag(from: Cell, to: Cell): Promise<void> {
    const end = await this.locate(to);
    await this.hover(from);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Takes the next step of a hint, and accepts the warning if the game was still ranked. */
  async hint(): Promise<void> {
    await this.button("Hint").click();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const accept = this.button("Take the hint");
    if (await accept.isVisible()) await accept.click();
  }

  /** The card that a finished game shows. */
  result(name: "Won" | "Lost" | "Draw" | "Withdrawn"): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async expectTurn(turn: number): Promise<void> {
    await expect(this.page.locator(".turns")).toHaveText(new RegExp(`^(Turn|Pulse) ${turn}\\b`));
  }

  /** The session on show, as the server has it. */
  async stored() {
    const reply = await this.page.request.get(`/api/v1${new URL(this.page.url()).pathname}`);
    return reply.json();
  }
}

/** The actions that prove a shipped level. */
export function proofOf<Action>(level: string): Action[] {
  const file = join(repository, "levels", level.split("-")[0] ?? "", `${level}.proof.jsonl`);
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
