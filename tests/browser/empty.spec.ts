import { expectToFit } from "./support/fit.ts";
import { follow, publish, register, signInAs } from "./support/people.ts";
import { expect, phone, test } from "./support/test.ts";

test("each empty page leads on to something to do", async ({ page, server }) => {
  await signInAs(page, server, "admin");
  const steps = [
    ["/community", "Make a level", "/studio"],
    ["/replays", "Play a game", "/"],
    ["/daily", "Play a campaign", "/"],
    ["/lobby", "Play a bot", "/new/ctf-hedges"],
    ["/levels/grid-crossfire", "Have a go", "/play/grid-crossfire"],
    ["/studio", "Draw a first level", "/studio/new/charges"],
    ["/studio/analytics", "Play a level", "/"],
    ["/studio/analytics?bots=only", "Clear them", "/studio/analytics"],
    ["/studio/insights/grid-crossfire", "Go to my levels", "/studio"],
    ["/studio/admin", "See the newest levels", "/community"],
  ] as const;
  for (const [address, name, to] of steps) {
    await page.goto(address);
    await expect(page.locator(".empty").getByRole("link", { name })).toHaveAttribute("href", to);
  }
});

test("the insights of an unplayed level give no win rate, and fit a phone", async ({
  page,
  server,
}) => {
  await signInAs(page, server, "admin");
  await page.goto("/studio/insights/grid-crossfire");
  await expect(page.getByText("No attempts", { exact: true })).toBeVisible();
  await page.setViewportSize(phone.viewport);
  await expectToFit(page, "insights");
});

test("a search that finds nothing can be cleared, field and all", async ({ page }) => {
  await register(page, "Ada");
  await publish(page, "Fuse");
  await page.goto("/community?q=nothing");
  await follow(page, "Show all levels");
  await expect(page.getByRole("heading", { name: "Fuse" })).toBeVisible();
  await expect(page.getByRole("searchbox")).toHaveValue("");
});
