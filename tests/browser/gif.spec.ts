import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { type Board, proofOf } from "./support/board.ts";
import { dropOne } from "./support/network.ts";
import { ensurePlayer, post, press } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

/** Plays actions by the API, and opens their replay at a position with its GIF dialog. */
async function openDialog(board: Board, level: string, actions: object[], at = 0): Promise<void> {
  const { page } = board;
  await ensurePlayer(page);
  const { id } = await post(page, "/sessions", { level });
  for (const [seq, action] of actions.entries()) {
    await post(page, `/sessions/${id}/actions`, { seq, action });
  }
  await page.goto(`/replays/${id}?at=${at}`);
  await board.ready();
  await press(page, "Share");
  await press(page, "Save as a GIF");
}

/** Saves the GIF, and has the browser decode each frame and count its pixels of each colour. */
async function save(page: Page, colours: number[]) {
  const downloading = page.waitForEvent("download", { timeout: 60_000 });
  await page.getByRole("link", { name: "Save the GIF" }).click({ timeout: 60_000 });
  const download = await downloading;
  const file = readFileSync(await download.path()).toString("base64");
  const frames = await page.evaluate(
    async ({ file, colours }) => {
      const data = Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0));
      const decoder = new ImageDecoder({ type: "image/gif", data });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = [];
      while (frames.length < (decoder.tracks.selectedTrack?.frameCount ?? 0)) {
        const { image }: ImageDecodeResult = await decoder.decode({ frameIndex: frames.length });
        const { displayWidth: width, displayHeight: height } = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context?.drawImage(image, 0, 0);
        const pixels = new DataView(
          context?.getImageData(0, 0, width, height).data.buffer ?? data.buffer,
        );
        const counts = colours.map(() => 0);
        for (let at = 0; at < pixels.byteLength; at += 4) {
          const index = colours.indexOf(pixels.getUint32(at) >>> 8);
          if (index >= 0) counts[index] = (counts[index] ?? 0) + 1;
        }
        frames.push({
          side: Math.max(width, height),
          millis: (image.duration ?? 0) / 1000,
          counts,
        });
        image.close();
      }
      return frames;
    },
    { file, colours },
  );
  return { name: download.suggestedFilename(), frames };
}

test("a replay is saved as a GIF of its board's own art, in motion and in the player's theme", async ({
  page,
  board,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "no-preference" });
  await openDialog(board, "charges-first-spark", proofOf("charges-first-spark"));
  await expect(page.getByText("at most 600 frames, 640 pixels a side and 8 MB")).toBeVisible();
  expect(fetched.filter((url) => url.includes("/assets/gif"))).toEqual([]);
  await press(page, "Make the GIF");

  const [uniform, wallByNight, wallByDay] = [0x2b62d9, 0x572c3d, 0x74394a];
  const { name, frames } = await save(page, [uniform, wallByNight, wallByDay]);
  expect(name).toBe("First Spark.gif");
  expect(frames.length).toBeGreaterThan(5);
  expect([frames[0]?.millis, frames[1]?.millis, frames.at(-1)?.millis]).toEqual([900, 70, 2300]);
  for (const { side, counts } of [frames[0], frames.at(-1)].flatMap((frame) => frame ?? [])) {
    expect(side).toBeLessThanOrEqual(640);
    expect(counts.map((pixels) => pixels > 200)).toEqual([true, true, false]);
  }
  await board.expectTurn(0);
});

test("a long replay says what will fit, and can be cancelled and begun again", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(/ERR_FAILED/);
  const [move = {}] = proofOf<object>("grid-pinball");
  const actions = Array.from({ length: 81 }, () => [move, { type: "undo" }]).flat();
  await openDialog(board, "grid-pinball", actions, 160);
  await expect(page.getByText("the first 150 of 162 actions")).toBeVisible();

  await dropOne(page, "**/assets/gif-snapshots-*");
  await press(page, "Make the GIF");
  await expect(page.getByRole("alert")).toContainText("could not be reached");
  await press(page, "Make the GIF");
  await expect(page.getByText(/Recorded [1-9]\d* of 150/)).toBeVisible({ timeout: 30_000 });
  await press(page, "Cancel");
  await expect(page).toHaveURL(/at=160/);

  await page.getByRole("radio", { name: "This position" }).click();
  await expect(page.getByText("It will show 2 actions.")).toBeVisible();
  await press(page, "Make the GIF");
  const { frames } = await save(page, []);
  expect(frames.length).toBeGreaterThanOrEqual(3);
  expect(frames.length).toBeLessThan(40);
});
