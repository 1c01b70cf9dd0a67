import type { Page } from "@playwright/test";
import { level, prepare } from "./support/analyst.ts";
import { holdNext } from "./support/network.ts";
import { follow, press, signInAs } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

async function run(page: Page, sql: string, button = "Run"): Promise<void> {
  await page.getByLabel("SQL").fill(sql);
  await press(page, button);
}

test("the console's rows are those of the query on show", async ({ page, server }) => {
  await prepare(page, server);
  const sql = `SELECT '%2026-12-25' AS day, avg("turn") AS mean FROM attempts`;
  await page.goto("/studio/console");
  await expect(page.getByText("0 rows")).toBeVisible();
  const starter = await holdNext(page, "**/analytics/query");
  await page.locator(".opener").last().click();
  await starter.arrived;
  await page.getByLabel("SQL").fill(sql);
  await press(page, "Run");
  starter.release();
  await expect(page.getByRole("cell")).toHaveText(["%2026-12-25", /^0/]);
  await expect(page.getByText('"turn" is not a column')).toBeVisible();
  await expect(page.getByRole("link", { name: "CSV" })).toHaveAttribute("href", /bom=true/);

  await page.reload();
  await expect(page.getByLabel("SQL")).toHaveValue(sql);
  await page.getByLabel("SQL").fill("VALUES ('below', -9), ('above', 5), ('endless', 9e999)");
  await press(page, "Run");
  await page.getByRole("radio", { name: "Bar" }).check();
  await expect(page.locator(".bars li")).toHaveText(["below-9", "above5", "endlessInfinity"]);
  const below = await page.locator(".bars i").nth(0).boundingBox();
  const above = await page.locator(".bars i").nth(1).boundingBox();
  expect((below?.x ?? 0) + (below?.width ?? 0)).toBeCloseTo(above?.x ?? -1, 0);
});

test("the console runs, charts, refuses and saves queries", async ({
  page,
  server,
  complaints,
}) => {
  complaints.allow(/422/);
  await prepare(page, server);
  await page.goto("/studio/console");
  await expect(page.getByText("0 rows")).toBeVisible();
  await run(page, "DROP TABLE attempts");
  await expect(page.getByRole("alert")).toContainText("may only read");
  await run(page, "SELECT session, last_action FROM attempts");
  const first = page.getByRole("link", { name: "Replay 1", exact: true });
  await expect(first).toHaveAttribute("href", /replays\/~1\?at=[1-9]/);

  await run(page, "SELECT level, count(*) FROM attempts GROUP BY 1");
  await page.getByRole("radio", { name: "Bar" }).check();
  await expect(page.locator(".bars li")).toHaveText([`${level}40`]);
  await press(page, "Save");
  await page.getByLabel("Name", { exact: true }).fill("Attempts by level");
  await press(page, "Save the query");
  await page.goto(await page.getByLabel("Link to the query").inputValue());
  await expect(page.getByRole("cell", { name: level })).toBeVisible();
});

test("parameters and a chart's columns are chosen, and kept in the address", async ({
  page,
  server,
}) => {
  await prepare(page, server);
  await page.goto("/studio/console");
  await run(
    page,
    `${counting} SELECT i, i * i AS square, -i AS minus, i % 2 AS odd FROM n
    LIMIT ifnull(:most, 3)`,
  );
  await expect(page.getByText("3 rows")).toBeVisible();
  await page.getByLabel("Most").fill("6");
  await page.getByLabel("Most").press("Enter");
  await expect(page.getByText("6 rows")).toBeVisible();
  await expect(page.getByRole("link", { name: "CSV" })).toHaveAttribute("href", /most%22%3A6/);

  await page.getByRole("radio", { name: "Line" }).check();
  await expect(page.getByRole("img", { name: "square by i" })).toBeVisible();
  await page.getByLabel("Up", { exact: true }).selectOption("minus");
  await page.getByLabel("Series", { exact: true }).selectOption("odd");
  await expect(page.locator(".plot polyline")).toHaveCount(2);
  await page.getByRole("radio", { name: "Scatter" }).check();
  await expect(page).toHaveURL(/chart=scatter/);
  await page.reload();
  const points = page.getByRole("img", { name: "minus by i" }).locator("circle");
  await expect(points).toHaveCount(6);
  const [first, second] = [await points.nth(0).boundingBox(), await points.nth(1).boundingBox()];
  expect(second?.x).toBeGreaterThan(first?.x ?? Infinity);
  expect(second?.y).toBeGreaterThan(first?.y ?? Infinity);
});

test("a position in a row is drawn, and leads to the explorer", async ({ page, server }) => {
  await prepare(page, server);
  await page.goto("/studio/console?p.bots=1");
  await press(page, "Common positions");
  const sessions = await page.getByRole("cell").nth(2).innerText();
  await page.getByTitle("Draw this position").first().click();
  await expect(page.getByRole("dialog").locator(".picture svg *").first()).toBeAttached();
  await follow(page, "Explore from here");
  await expect(page.locator(".explorer")).toContainText(`${sessions} of 40 sessions`);
});

test("a background query shows its progress, outlasts a reload and is cancelled", async ({
  page,
  server,
  complaints,
}) => {
  complaints.allow(/422/);
  await prepare(page, server);
  await page.goto("/studio/console");
  await run(page, `${counting} SELECT count(*) FROM n`, "Run in the background");
  await expect(page.getByText(/Running for \d+ s, [1-9]\d* million steps/)).toBeVisible();
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Run it in the background");
  await run(page, "SELECT count(*) AS attempts FROM attempts", "Run in the background");
  await expect(page.getByText("Waiting for an earlier query")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByRole("button", { name: "Cancel" }).last().click();
  await expect(page.getByRole("cell")).toHaveText(["40"]);
  const file = (await page.getByRole("link", { name: "CSV" }).getAttribute("href")) ?? "";
  expect(await (await page.request.get(file)).text()).toContain("attempts\n40\n");
  await press(page, "Forget it");
  await expect(page.locator(".background-queries")).toHaveCount(0);
});

test("a dashboard's filters drive every query, for another analyst too", async ({
  page,
  server,
  anotherBrowser,
}) => {
  await prepare(page, server);
  await page.goto("/studio/analytics");
  await press(page, "New dashboard");
  await page.getByLabel("Name", { exact: true }).fill("<b>Weekly</b>");
  for (const label of ["Latest losses", "Hardest levels"]) {
    await page.getByLabel("Add a query").selectOption({ label });
  }
  await page.getByRole("button", { name: "Move up" }).last().click();
  await page.getByRole("button", { name: "Save the dashboard" }).dblclick();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Weekly</b>");
  await expect(page.locator(".tiles h2")).toHaveText(["Hardest levels", "Latest losses"]);
  await expect(page.getByText("Nothing matches these filters.")).toHaveCount(2);
  await page.getByLabel("Bots", { exact: true }).selectOption("Bots");
  await expect(page.locator(".bars li")).toContainText(["Blind Side"]);
  await expect(page.getByRole("cell", { name: "Blind Side" }).first()).toBeVisible();

  const colleague = await anotherBrowser();
  await signInAs(colleague, server, "analyst");
  await colleague.goto(page.url());
  await expect(colleague.locator(".bars li")).toContainText(["Blind Side"]);
  await expect(colleague.getByRole("button", { name: "Edit" })).toHaveCount(0);

  await follow(page, "Hardest levels");
  await expect(page.getByRole("cell", { name: "Blind Side" })).toBeVisible();
  await run(page, "SELECT 'Changed' AS name, 1 AS win_percent");
  await press(page, "Save");
  await expect(page.getByText("This replaces your query")).toBeVisible();
  await press(page, "Save the query");
  await expect(page.getByLabel("Link to the query")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".bars li")).toHaveText(["Changed1"]);

  await press(page, "Edit");
  await page.getByRole("button", { name: "Remove" }).first().click();
  await press(page, "Save the dashboard");
  await expect(page.locator(".tiles h2")).toHaveText(["Latest losses"]);
  await press(page, "Edit");
  await press(page, "Delete dashboard");
  await press(page, "Delete for good");
  await expect(page.locator(".dashboard-links > :not(dialog)")).toHaveText(["New dashboard"]);
});
