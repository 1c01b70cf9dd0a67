import { expect, type Locator } from "@playwright/test";
import { Board, type Cell } from "./board.ts";

/** The editor, as a designer handles it. */
export class Editor extends Board {
  /** Starts a new level of a game, and waits until it can be drawn on. */
  async begin(game: string): Promise<void> {
    await this.page.goto(`/studio/new/${game}`);
    await this.ready();
  }

  override async ready(): Promise<void> {
    await expect(this.page.locator('.editor[aria-busy="false"]')).toBeVisible();
    await super.ready();
  }

  get summary(): Locator {
    return this.page.locator(".draft-summary");
  }

  get panel(): Locator {
    return this.page.getByRole("complementary", { name: "Panel" });
  }

  get source(): Locator {
    return this.page.getByRole("textbox", { name: "Source" });
  }

  async take(tool: string): Promise<void> {
    const tools = this.page.getByRole("group", { name: "Tools" });
    await tools.getByRole("button", { name: tool, exact: true }).click();
  }

  /** Takes a tool and makes one stroke through the cells, which for one cell is a click. */
  async draw(tool: string, ...cells: [number, number][]): Promise<void> {
    await this.take(tool);
    const points: Cell[] = [];
    for (const [x, y] of cells) points.push(await this.locate({ x, y }));
    for (const [index, { x, y }] of points.entries()) {
      await this.page.mouse.move(x, y, { steps: 2 });
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async tab(name: "Check" | "Properties" | "Source" | "Generate"): Promise<void> {
    await this.button(name).click();
  }

  async set(property: string, value: string): Promise<void> {
    const field = this.panel.getByLabel(property, { exact: true }).first();
    await field.fill(value);
    await field.blur();
  }

  /** The draft's text, once the server has it. */
  async savedText(): Promise<string> {
    await expect(this.page.locator(".save-mark")).toHaveAttribute("title", "Saved");
    const id = new URL(this.page.url()).pathname.split("/").at(-1);
    return (await (await this.page.request.get(`/api/v1/drafts/${id}`)).json()).text;
  }

  async saved() {
    return JSON.parse(await this.savedText());
  }

  /** Leaves for a test game of the draft. */
  async test(): Promise<Board> {
    await this.button("Test").click();
    await this.page.waitForURL(/\/sessions\//);
    const board = new Board(this.page);
    await board.ready();
    return board;
  }

  async returnFromTest(): Promise<void> {
    await this.page.goBack();
    await this.ready();
  }

  /** Returns the link to the level. */
  async publish(title: string): Promise<string> {
    await this.button("Publish").click();
    const dialog = this.page.getByRole("dialog");
    await dialog.getByLabel("Title").fill(title);
    await this.button("Publish now").click();
    return dialog.getByLabel("Link").inputValue();
  }
}
