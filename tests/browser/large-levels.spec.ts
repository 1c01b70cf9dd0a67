import type { Page } from "@playwright/test";
import { json, press, register } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

/** A room with 256 guards, too large for a list to picture or for a page to hold a hundred turns. */
async function uploadCrowd(page: Page): Promise<string> {
  await register(page, "Ada");
  const guards = Array.from({ length: 256 }, (_, n) => ({ x: n % 24, y: 23 - Math.floor(n / 24) }));
  const level = {
    game: "charges",
    name: "Crowd",
    bounds: { x: 0, y: 0, w: 64, h: 64 },
    guards,
    targets: [{ x: 0, y: 0 }],
    bombs: { timersAllowed: true },
    config: { hearingRadius: 64 },
  };
  return (await json(page.request.post("/api/v1/levels", { data: level }))).id;
}

test("a list draws a large level as a miniature", async ({ page }) => {
  await uploadCrowd(page);
  await page.goto("/studio");
  for (const feature of ["ground", "danger", "goal"]) {
    await expect(page.locator(`.picture .miniature-${feature}`)).toBeVisible();
  }
});

test("a replay whose pages end early opens anywhere, and steps past their ends", async ({
  page,
}) => {
  const level = `${await uploadCrowd(page)}@draft`;
  const { id } = await json(page.request.post("/api/v1/sessions", { data: { level } }));
  for (let seq = 0; seq < 60; seq++) {
    const action = { type: "turn", [seq === 0 ? "place" : "retime"]: [{ x: 12, y: 3, timer: 3 }] };
    await page.request.post(`/api/v1/sessions/${id}/actions`, { data: { seq, action } });
  }
  await page.goto(`/replays/${id}?at=55`);
  await expect(page.locator(".turns")).toHaveText("Turn 55 · replay");
  await press(page, "Step back");
  await expect(page.locator(".turns")).toHaveText("Turn 54 · replay");
  await page.getByRole("slider").fill("3");
  await expect(page.locator(".turns")).toHaveText("Turn 3 · replay");
  await page.getByRole("slider").fill("40");
  await expect(page.locator(".turns")).toHaveText("Turn 40 · replay");
});
