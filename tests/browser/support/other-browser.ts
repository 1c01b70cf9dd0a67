// Plays a level of each game to its end, in a browser that Playwright cannot drive.
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { type Cell, proofOf } from "./board.ts";
import type { Turn } from "./charges.ts";
import { Server } from "./server.ts";

/** The little that is asked of such a browser. Its window is about 1280 by 800. */
export interface OtherBrowser {
  goto(url: string): Promise<void>;
  /** Evaluates a JavaScript expression, and waits for it if it is a promise. */
  evaluate(expression: string): Promise<unknown>;
  click(point: Cell): Promise<void>;
  press(character: string): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

const patiently = { timeout: 30_000 };
let server: Server;
let browser: OtherBrowser;

function inPage<Input, Output>(script: (input: Input) => Output, input?: Input) {
  return browser.evaluate(`(${script})(${JSON.stringify(input)})`) as Promise<Awaited<Output>>;
}

/** Waits for an element that holds the text, and returns its middle. */
async function find(selector: string, text = ""): Promise<Cell> {
  const middle = () =>
    inPage(
      ({ selector, text }) => {
        const all = [...document.querySelectorAll(selector)];
        const box = all.find((it) => it.textContent?.includes(text))?.getBoundingClientRect();
        return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
      },
      { selector, text },
    );
  await expect.poll(middle, { ...patiently, message: `${selector} ${text}` }).toBeTruthy();
  return (await middle()) as Cell;
}

/** Opens a page, presses these buttons, and waits for a board. */
async function open(path: string, ...buttons: string[]): Promise<void> {
  await browser.goto(server.url + path);
  await inPage(() => {
    addEventListener("error", ({ message }) => sessionStorage.setItem("error", message));
  });
  for (const name of buttons) await browser.click(await find("button", name));
  await find(".stage .plane");
  await inPage(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const folder = process.env.SCREENSHOTS;
  const name = `${test.info().project.name}-${path.split("/").at(-1)}`;
  if (folder) writeFileSync(`${folder}/${name}.png`, await browser.screenshot());
}

async function click(cell: Cell): Promise<void> {
  const point = await inPage(({ x, y }) => {
    const plane = document.querySelector<SVGGElement>(".stage .plane");
    const middle = new DOMPoint(x * 100 + 50, y * 100 + 50);
    const onScreen = middle.matrixTransform(plane?.getScreenCTM() ?? undefined);
    return { x: onScreen.x, y: onScreen.y };
  }, cell);
  await browser.click(point);
}

const stored = () => inPage(async () => (await fetch(`/api/v1${location.pathname}`)).json());
const result = (name: string) => find(`.result[aria-label="${name}"]`);

/** Makes a move, and waits until the page shows the next turn. */
async function turn(move: () => Promise<void>): Promise<void> {
  const shown = () => inPage(() => document.querySelector(".turns")?.textContent);
  const before = await shown();
  await move();
  await expect.poll(shown, patiently).not.toBe(before);
}

export function playEachGame(launch: () => Promise<OtherBrowser>): void {
  test.beforeAll(async () => {
    server = new Server();
    await server.start();
    browser = await launch();
  });

  test.afterEach(async () => {
    expect(await inPage(() => sessionStorage.getItem("error"))).toBeNull();
  });

  test.afterAll(async () => {
    await server.dispose();
    await browser.close();
  });

  test("the client is downloaded once, and a board's text cannot be selected", async () => {
    await open("/play/charges-first-spark");
    const names = await inPage(() => performance.getEntriesByType("resource").map((it) => it.name));
    expect(names.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
    const selects = await inPage(() => {
      const board = document.querySelector(".stage > svg") as Element;
      return getComputedStyle(board).getPropertyValue("-webkit-user-select");
    });
    expect(selects).toBe("none");
  });

  test("Silent Charges", async () => {
    await open("/play/charges-dead-weight");
    for (const { place } of proofOf<Turn>("charges-dead-weight")) {
      for (const bomb of place ?? []) await click(bomb);
      await turn(() => browser.press(" "));
    }
    await result("Won");
  });

  test("Silent Grid", async () => {
    const keys: Record<string, string> = { N: "w", E: "d", S: "s", W: "a" };
    await open("/play/grid-pinball");
    for (const { direction } of proofOf<{ direction: string }>("grid-pinball")) {
      await find(".exits");
      await turn(() => browser.press(keys[direction] ?? ""));
    }
    await result("Won");
  });

  test("Reactor Maintenance", async () => {
    await open("/play/reactor-cold-start");
    for (const route of ["ddwwaaww", "ssddddd", "assdd", "aaa"]) {
      for (const key of route) await browser.press(key);
      await turn(() => browser.press(" "));
    }
    await result("Won");
  });

  test("Moonlit Mines", async () => {
    await open("/new/mines-classic", "Use MoonlitSeed-001", "Start");
    for (const [x, y] of ["02", "04", "24", "25", "45", "55"]) {
      await turn(() => click({ x: Number(x), y: Number(y) }));
    }
    await result("Won");
  });

  test("Backyard CTF, lost by a team that only shuffles", async () => {
    await open("/new/ctf-small", "Start");
    await browser.click(await find('button[aria-label="Blue 4"]'));
    for (let session = await stored(); session.status === "playing"; session = await stored()) {
      const { y } = session.view.units.find((unit: { id: number }) => unit.id === 4);
      await find(".actions .main:not([aria-disabled=true], :disabled)");
      await turn(() => browser.press(y === 3 ? "s" : "w"));
    }
    await result("Lost");
  });

  test("the editor draws, solves in its worker and saves", async () => {
    await open("/studio/new/charges");
    await find('.editor[aria-busy="false"]');
    await browser.click(await find(".tool", "Target"));
    await click({ x: 31, y: 31 });
    await find(".draft-summary", "Par 1");
    await find('.save-mark[title="Saved"]');
  });
}
