// Plays a level of each game to its end in the system's Firefox. Playwright drives only its own
// build of that browser, so Puppeteer does the driving here.
import { expect, test } from "@playwright/test";
import puppeteer, { type Browser, type KeyInput, type Page } from "puppeteer-core";
import { type Cell, proofOf } from "./support/board.ts";
import type { Turn } from "./support/charges.ts";
import { Server } from "./support/server.ts";

let server: Server;
let browser: Browser;
let page: Page;
const errors: string[] = [];

test.beforeAll(async () => {
  server = new Server();
  await server.start();
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox";
  browser = await puppeteer.launch({ browser: "firefox", executablePath });
  page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  page.on("pageerror", (error) => errors.push(String(error)));
});

test.afterEach(() => expect(errors).toEqual([]));

test.afterAll(async () => {
  await browser.close();
  await server.dispose();
});

/** Opens a page, presses these buttons, and waits for a board. */
async function open(path: string, ...buttons: string[]): Promise<void> {
  await page.goto(server.url + path);
  for (const name of buttons) await page.locator(`button::-p-text(${name})`).click();
  await page.waitForSelector(".stage .plane");
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/firefox-${path.split("/").at(-1)}.png` });
}

async function click(cell: Cell): Promise<void> {
  const at = await page.$eval(
    "g.plane",
    (plane, { x, y }) => {
      const middle = new DOMPoint(x * 100 + 50, y * 100 + 50);
      return middle.matrixTransform(plane.getScreenCTM() ?? undefined).toJSON();
    },
    cell,
  );
  await page.mouse.click(at.x, at.y);
}

const stored = () => page.evaluate(async () => (await fetch(`/api/v1${location.pathname}`)).json());

/** Makes a move, and waits until the page shows the next turn. */
async function turn(move: () => Promise<void>): Promise<void> {
  const shown = () => page.$eval(".turns", (turns) => turns.textContent);
  const before = await shown();
  await move();
  await expect.poll(shown, { timeout: 15_000 }).not.toBe(before);
}

const press = (key: string) => page.keyboard.press(key as KeyInput);
const result = (name: string) => page.waitForSelector(`.result[aria-label="${name}"]`);

test("Silent Charges", async () => {
  await open("/play/charges-dead-weight");
  for (const { place } of proofOf<Turn>("charges-dead-weight")) {
    for (const bomb of place ?? []) await click(bomb);
    await turn(() => press(" "));
  }
  await result("Won");
});

test("Silent Grid", async () => {
  const keys: Record<string, string> = { N: "w", E: "d", S: "s", W: "a" };
  await open("/play/grid-pinball");
  for (const { direction } of proofOf<{ direction: string }>("grid-pinball")) {
    await page.waitForSelector(".exits");
    await turn(() => press(keys[direction] ?? ""));
  }
  await result("Won");
});

test("Reactor Maintenance", async () => {
  await open("/play/reactor-cold-start");
  for (const route of ["ddwwaaww", "ssddddd", "assdd", "aaa"]) {
    for (const key of route) await press(key);
    await turn(() => press(" "));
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
  await page.locator('button[aria-label="Blue 4"]').click();
  for (let session = await stored(); session.status === "playing"; session = await stored()) {
    const { y } = session.view.units.find((unit: { id: number }) => unit.id === 4);
    await page.waitForSelector(".actions .main:not([aria-disabled=true], :disabled)");
    await turn(() => press(y === 3 ? "s" : "w"));
  }
  await result("Lost");
});
