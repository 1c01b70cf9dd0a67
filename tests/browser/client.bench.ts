// Measures the client. `npm run bench` runs this; see docs/performance.md.
import type { Page } from "@playwright/test";
import { type Board, proofOf } from "./support/board.ts";
import { playTurn, type Turn } from "./support/charges.ts";
import { start } from "./support/contests.ts";
import { type Direction, play } from "./support/grid.ts";
import { json } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const median = (values: number[]) => percentile(values, 0.5);
const percentile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
const millis = (value: number) => `${value.toFixed(1)} ms`;

async function throttle(page: Page, latency: number): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const rate = 10_000_000 / 8;
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency,
    downloadThroughput: rate,
    uploadThroughput: rate,
  });
}

test("a cold load at 10 Mbit/s and 40 ms", async ({ anotherBrowser }) => {
  const times: number[] = [];
  for (let run = 0; run < 5; run++) {
    const page = await anotherBrowser();
    await throttle(page, 40);
    await page.addInitScript(() => {
      const look = () =>
        document.querySelector(".stage .guard")
          ? requestAnimationFrame(() => performance.mark("playable"))
          : requestAnimationFrame(look);
      look();
    });
    await page.goto("/play/charges-first-spark");
    const mark = await page.waitForFunction(
      () => performance.getEntriesByName("playable")[0]?.startTime,
      undefined,
      { polling: 500 },
    );
    times.push((await mark.jsonValue()) ?? Number.NaN);
    await page.close();
  }
  console.log(`Playable after ${millis(median(times))} (worst ${millis(Math.max(...times))})`);
});

/** Reports the frames that the page draws while `play` runs. */
async function timeFrames(page: Page, name: string, play: () => Promise<void>): Promise<void> {
  const stamps = await page.evaluateHandle(() => {
    const stamps: number[] = [];
    const note = (now: number) => {
      stamps.push(now);
      requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
    return stamps;
  });
  await play();
  const times = await stamps.jsonValue();
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  console.log(`${name}: ${rate.toFixed(1)} frames/s, 95% within ${millis(percentile(gaps, 0.95))}`);
}

/** A 64 by 64 hall of pillars, with 64 guards. */
async function openCrowd(page: Page, board: Board, hearingRadius: number): Promise<void> {
  const tile = (x: number, y: number) => {
    if (x % 8 === 6 && y % 8 === 6) return "G";
    return x % 4 === 3 && y % 4 === 3 ? "#" : ".";
  };
  const side = Array.from({ length: 64 }, (_, index) => index);
  const data = {
    name: "Crowd",
    tiles: side.map((y) => side.map((x) => tile(x, y)).join("")),
    targets: [{ x: 63, y: 0 }],
    config: { hearingRadius, blastRange: 1 },
  };
  await json(page.request.post("/api/v1/guests", { data: {} }));
  await board.open((await json(page.request.post("/api/v1/levels?game=charges", { data }))).id);
}

test("frames on an empty page", async ({ page }) => {
  await timeFrames(page, "Empty page", () => page.waitForTimeout(3000));
});

for (const hearing of [16, 128]) {
  test(`frames with 64 guards who hear ${hearing} tiles, on 64 by 64`, async ({ page, board }) => {
    await openCrowd(page, board, hearing);
    const corner = await board.locate({ x: 0, y: 0 });
    await timeFrames(page, `64 guards hearing ${hearing}`, async () => {
      for (let turn = 0; turn < 6; turn++) {
        await page.mouse.click(corner.x, corner.y);
        await page.waitForTimeout(500);
        await page.keyboard.press("Space");
        await page.waitForTimeout(1400);
      }
    });
    await board.expectTurn(6);
  });
}

test("frames while bombs go off in a setting", async ({ page, board }) => {
  const level = "charges-the-last-charge";
  await board.open(level);
  await timeFrames(page, "Charges", async () => {
    for (const turn of proofOf<Turn>(level)) {
      await playTurn(board, turn);
      await page.waitForTimeout(1900);
    }
  });
  await expect(board.result("Won")).toBeVisible();
});

test("frames on the last Reactor level", async ({ page, board }) => {
  const level = "reactor-last-shift";
  await board.open(level);
  const { id } = await board.stored();
  const actions = proofOf<object>(level).slice(0, -1);
  for (const [seq, action] of actions.entries()) {
    await json(page.request.post(`/api/v1/sessions/${id}/actions`, { data: { seq, action } }));
  }
  await page.reload();
  await board.ready();
  for (const _ of actions) await page.keyboard.press("z");
  await timeFrames(page, "Reactor", async () => {
    for (const _ of actions) {
      await page.keyboard.press("y");
      await page.waitForTimeout(700);
    }
  });
});

test("frames while Reactor's lines flow, and while it starts up", async ({ page, board }) => {
  const level = "reactor-last-shift";
  await board.open(level);
  const { id } = await board.stored();
  const onTerminal = { type: "walk", x: 6, y: 3 };
  const actions = [...proofOf<object>(level).slice(0, -1), onTerminal];
  for (const [seq, action] of actions.entries()) {
    await json(page.request.post(`/api/v1/sessions/${id}/actions`, { data: { seq, action } }));
  }
  await page.reload();
  await board.ready();
  await timeFrames(page, "Reactor's flow", () => page.waitForTimeout(3000));
  await page.keyboard.press("z");
  await expect(board.button("Activate")).toBeVisible();
  await timeFrames(page, "Reactor's start-up", async () => {
    await page.keyboard.press("Space");
    await page.waitForTimeout(2400);
  });
  await expect(board.result("Won")).toBeVisible();
});

test("frames in a meltdown", async ({ page, board }) => {
  await board.open("reactor-borrowed-water");
  await board.click({ x: 6, y: 5 });
  for (const pulse of [1, 2]) {
    await page.keyboard.press("Space");
    await board.expectTurn(pulse);
  }
  await timeFrames(page, "Meltdown", async () => {
    await page.keyboard.press("Space");
    await page.waitForTimeout(2500);
  });
  await expect(board.result("Lost")).toBeVisible();
});

test("frames on a Grid level with slides", async ({ page, board }) => {
  await board.open("grid-pitfalls");
  const moves = proofOf<{ direction: Direction }>("grid-pitfalls").map((it) => it.direction);
  await timeFrames(page, "Grid", async () => {
    await play(board, moves);
    await expect(board.result("Won")).toBeVisible();
  });
});

for (const [ending, cells] of [
  ["blast", ["20"]],
  ["dawn", ["02", "04", "24", "25", "45", "55"]],
] as const) {
  test(`frames in a ${ending} in Mines`, async ({ page, board }) => {
    await page.goto("/new/mines-classic");
    await board.button("Use MoonlitSeed-001").click();
    await board.button("Start").click();
    await board.ready();
    for (const [turn, [x, y]] of cells.entries()) {
      await board.expectTurn(turn);
      await board.click({ x: Number(x), y: Number(y) });
    }
    await timeFrames(page, `Mines' ${ending}`, () => page.waitForTimeout(1600));
  });
}

test("frames in a CTF game with tags, pickups and scores", async ({ page }) => {
  test.slow();
  const board = await start(page, "ctf-hedges", "Medium");
  await timeFrames(page, "CTF", async () => {
    while (await board.result("Lost").isHidden()) {
      if ((await page.locator(".camera-follows").count()) === 0) await page.keyboard.press("Space");
      await page.waitForTimeout(200);
    }
  });
});

/** Presses a key, and tells how long the page worked and whether the next frame had the move. */
function timeMove(page: Page, key: string) {
  return page.evaluate(async (key) => {
    const picture = () => document.querySelector(".arena")?.outerHTML;
    const before = picture();
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const work = await new Promise<number>((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      port2.postMessage(null);
    });
    return { work, isDrawn: picture() !== before };
  }, key);
}

/** Keys that lead up to a move, and then the one that makes it. */
const moves = [
  ["a Charges turn", "charges-countdown", ["Enter", "ArrowLeft", "Enter", " "]],
  ["a Grid move", "grid-blind-side", ["x", "ArrowDown"]],
  ["a Reactor step", "reactor-cold-start", ["x", "d"]],
  ["the start of a Reactor pulse", "reactor-cold-start", [..."ddwwaaww "]],
] as const;

for (const [move, level, keys] of moves) {
  test(`${move} with 2 s of latency`, async ({ page, board }) => {
    await board.open(level);
    for (const key of keys.slice(0, -1)) await page.keyboard.press(key);
    await page.waitForTimeout(1000);
    const { seq } = await board.stored();
    await throttle(page, 2000);
    const { work, isDrawn } = await timeMove(page, keys.at(-1) ?? "");
    await expect.poll(async () => (await board.stored()).seq).toBe(seq + 1);
    console.log(`${move}: ${isDrawn ? "drawn" : "NOT drawn"} after ${millis(work)}`);
  });
}
