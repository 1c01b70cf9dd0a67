// Visits every kind of page. With SCREENSHOTS set to a folder, it also saves a picture of each.
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { proofOf } from "./support/board.ts";
import { expectToFit } from "./support/fit.ts";
import { json, post, publish, register, signInAs } from "./support/people.ts";
import type { Server } from "./support/server.ts";
import { expect, phone, test } from "./support/test.ts";

const games = ["charges", "grid", "reactor", "mines", "ctf"];
const boards = [
  "charges-countdown",
  "grid-pinball",
  "reactor-last-shift",
  "mines-heath",
  "ctf-maze",
];

type Size = { width: number; height: number };
/** A desktop's window at 400% zoom, in which alone a board's page may scroll. */
const zoomed = { width: 320, height: 200 };

async function playersPages(page: Page): Promise<Record<string, string>> {
  await register(page, "Tourist");
  const level = await publish(page, "Fuse");
  const won = await post(page, "/sessions", { level: "charges-decoy" });
  for (const [seq, action] of proofOf("charges-decoy").entries()) {
    await post(page, `/sessions/${won.id}/actions`, { seq, action });
  }
  const last = await post(page, "/sessions", { level: "charges-last-orders" });
  for (const [seq, action] of proofOf("charges-last-orders").entries()) {
    await post(page, `/sessions/${last.id}/actions`, { seq, action });
  }
  const pages: Record<string, string> = {
    home: "/",
    campaign: "/games/charges",
    daily: "/daily",
    training: "/training/grid",
    "first-try": `/sessions/${(await post(page, "/training/charges/next", {})).id}`,
    community: "/community",
    level: `/levels/${level}`,
    leaderboard: "/levels/charges-decoy",
    progress: "/me",
    account: "/account",
    recovery: "/account/recover",
    options: "/new/ctf-small",
    won: `/sessions/${won.id}`,
    finale: `/sessions/${last.id}`,
    replays: "/replays",
    replay: `/replays/${won.id}`,
    missing: "/nowhere",
  };
  for (const level of boards) {
    pages[level] = `/sessions/${(await post(page, "/sessions", { level })).id}`;
  }
  const online = await post(page, "/sessions", { level: "ctf-small", options: { mode: "online" } });
  const resigned = await post(page, "/sessions", { level: "mines-classic" });
  await post(page, `/sessions/${resigned.id}/actions`, { seq: 0, action: { type: "resign" } });
  return { ...pages, invitation: `/sessions/${online.id}`, resigned: `/sessions/${resigned.id}` };
}

async function onlinePages(page: Page, rival: Page): Promise<Record<string, string>> {
  await register(page, "Tourist");
  await register(rival, "Rival");
  const challenge = async (host: Page) => {
    const options = { mode: "online", listed: true, pace: 86_400 };
    return (await post(host, "/sessions", { level: "ctf-small", options })).id;
  };
  const id = await challenge(page);
  const other = await challenge(page);
  await challenge(rival);
  for (const game of [id, other]) await post(rival, `/challenges/${game}`, {});
  for (const player of [page, rival]) {
    await json(player.request.put(`/api/v1/sessions/${id}/watching`, { data: { allowed: true } }));
  }
  return {
    lobby: "/lobby",
    challenge: "/new/ctf-small?for=lobby",
    online: `/sessions/${id}`,
    watching: `/watch/${id}`,
  };
}

async function studioPages(page: Page, server: Server): Promise<Record<string, string>> {
  server.run("simulate", "grid-blind-side", "--games", "40", "--player", "easy");
  await signInAs(page, server, "admin");
  const level = await publish(page, "Fuse");
  await page.request.post(`/api/v1/levels/${level}/reports`, { data: { reason: "other" } });
  const levels = [level, "charges-decoy"];
  const pack = (await post(page, "/collections", { name: "Week one", levels })).id;
  await post(page, `/collections/${pack}/publish`, {});
  await page.request.put("/api/v1/admin/featured", { data: { packs: [pack] } });
  const group = (await post(page, `/collections/${pack}/group/link`, {})).code;
  await post(page, `/groups/${group}`, { name: "Pupil" });
  const session = (await post(page, "/sessions", { level })).id;
  const note = await post(page, `/sessions/${session}/notes`, { text: "Where do I begin?" });
  await page.request.post(`/api/v1/notes/${note.id}/reports`, { data: { reason: "spam" } });
  const { starters } = await json(page.request.get("/api/v1/analytics/workbook"));
  const queries = [];
  for (const starter of starters.slice(0, 6)) {
    queries.push((await post(page, "/analytics/queries", starter)).id);
  }
  const dashboard = (await post(page, "/analytics/dashboards", { name: "Weekly", queries })).id;
  return {
    pack: `/collections/${pack}`,
    "pack-overview": `/studio/packs/${pack}`,
    "group-invitation": `/groups/${group}`,
    group: `/studio/groups/${pack}`,
    "my-levels": "/studio",
    notes: "/studio/notes",
    "noted-replay": `/replays/${session}`,
    collection: "/studio/collections",
    analytics: "/studio/analytics?game=grid&bots=only",
    insights: "/studio/insights/grid-blind-side?bots=only",
    console: "/studio/console?p.bots=1",
    dashboard: `/studio/dashboards/${dashboard}?p.bots=1`,
    admin: "/studio/admin",
    ...Object.fromEntries(games.map((game) => [`editor-${game}`, `/studio/new/${game}`])),
  };
}

async function audit(
  page: Page,
  smaller: readonly Size[],
  pages: Record<string, string>,
): Promise<void> {
  const usual = page.viewportSize() as Size;
  for (const [name, address] of Object.entries(pages)) {
    await page.setViewportSize(usual);
    await page.goto(address);
    await expect(page.locator("h1").first()).toBeAttached();
    await expect(page.locator('.loading, [aria-busy="true"]')).toHaveCount(0);
    const { violations } = await new AxeBuilder({ page })
      .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
      .analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(faults, name).toEqual([]);
    for (const size of [usual, ...smaller]) {
      await page.setViewportSize(size);
      await expectToFit(page, name, size === zoomed);
      const folder = process.env.SCREENSHOTS;
      const path = `${folder}/${size.width}x${size.height}-${name}.png`;
      if (folder) await page.screenshot({ path });
    }
  }
}

const looks = {
  desktop: { options: { colorScheme: "light" }, smaller: [zoomed] },
  phone: {
    options: { ...phone, colorScheme: "dark" },
    smaller: [
      { width: 320, height: 568 },
      { width: 750, height: 340 },
    ],
  },
} as const;

for (const [look, { options, smaller }] of Object.entries(looks)) {
  test.describe(`${look}, ${options.colorScheme}`, () => {
    test.use({ ...options, contextOptions: { reducedMotion: "reduce" } });
    test.slow();

    test("the players' pages meet WCAG 2.2 AA and fit the screen", async ({ page }) => {
      await audit(page, smaller, await playersPages(page));
    });

    test("the pages of online play do too", async ({ page, anotherBrowser }) => {
      await audit(page, smaller, await onlinePages(page, await anotherBrowser()));
    });

    test("the studio's pages meet WCAG 2.2 AA and fit the screen", async ({ page, server }) => {
      await audit(page, smaller, await studioPages(page, server));
    });
  });
}
