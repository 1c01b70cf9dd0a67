import type { Page } from "@playwright/test";
import { json } from "./people.ts";

const east = { type: "move", direction: "E" };

/** A level of Silent Grid that is won by walking east, handled through the API. */
export class Corridor {
  private readonly author: Page;
  private length = 0;
  id = "";

  constructor(author: Page) {
    this.author = author;
  }

  /** Saves the draft, and makes the level first if need be. */
  async draw(name: string, length: number): Promise<void> {
    this.length = length;
    const places = Array.from({ length: length + 1 }, (_, x) => x);
    const type = (x: number) => ({ 0: "start", [length]: "goal" })[x];
    await this.write(
      JSON.stringify({
        game: "grid",
        name,
        nodes: places.map((x) => ({ id: `n${x}`, x, y: 0, type: type(x) })),
        edges: places.slice(1).map((x) => ({ from: `n${x - 1}`, to: `n${x}` })),
      }),
    );
  }

  async write(text: string): Promise<void> {
    const api = this.author.request;
    if (!this.id) {
      this.id = (await json(api.post("/api/v1/levels?game=grid", { data: text }))).id;
      return;
    }
    const { version } = (await json(api.get(`/api/v1/drafts/${this.id}`))).level;
    await json(api.put(`/api/v1/drafts/${this.id}`, { data: { version, text } }));
  }

  async publish(name: string, length: number): Promise<void> {
    await this.draw(name, length);
    const data = { solution: Array(length).fill(east) };
    await json(this.author.request.post(`/api/v1/levels/${this.id}/publish`, { data }));
  }

  /** Opens a session for a player and walks in it, by default to the win. Returns its id. */
  async walk(player: Page, steps = this.length): Promise<string> {
    const api = player.request;
    const { id } = await json(api.post("/api/v1/sessions", { data: { level: this.id } }));
    for (let seq = 0; seq < steps; seq++) {
      await json(api.post(`/api/v1/sessions/${id}/actions`, { data: { seq, action: east } }));
    }
    return id;
  }
}
