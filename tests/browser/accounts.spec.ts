import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { intercept } from "./support/network.ts";
import { follow, password, press, publish, register, win } from "./support/people.ts";
import type { Server } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

async function enter(page: Page, way: string, name: string, secret = password): Promise<void> {
  await page.getByRole("radio", { name: way }).check();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(secret);
  await press(page, way);
}

async function keepRecoveryCode(page: Page): Promise<string> {
  await expect(page.getByText("Keep this recovery code")).toBeVisible();
  const code = await page.getByRole("textbox", { name: "Recovery code" }).inputValue();
  await press(page, "I have saved it");
  return code;
}

async function becomeAdmin(page: Page, server: Server): Promise<void> {
  await expect.poll(() => server.output).toContain("/account/admin/");
  await page.goto(/http\S+\/account\/admin\/\S+/.exec(server.output)?.[0] ?? "");
  await enter(page, "Create account", "Root");
  await keepRecoveryCode(page);
  await press(page, "Become an admin");
  await expect(heading(page, "Admin")).toBeVisible();
}

test("a second device merges its guest", async ({ page, anotherBrowser, complaints }) => {
  await page.goto("/");
  await follow(page, "Account");
  await enter(page, "Create account", "Zoë");
  await keepRecoveryCode(page);
  await expect(heading(page, "Zoë")).toBeVisible();

  const laptop = await anotherBrowser();
  await laptop.goto("/play/charges-first-spark");
  await win(laptop);
  await laptop.goto("/account");
  complaints.allow(/403/);
  await enter(laptop, "Sign in", "zoë", "a wrong guess");
  await expect(laptop.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await expect(laptop.getByRole("switch", { name: "1 level played" })).toBeChecked();
  await enter(laptop, "Sign in", "zoë");
  await press(laptop, "Sign out");
  await expect(heading(laptop, "Account")).toBeVisible();

  await page.goto("/games/charges");
  await expect(page.getByRole("link", { name: "First Spark" })).toContainText("Won");
});

test("a forgotten password is replaced by the recovery code", async ({ page, anotherBrowser }) => {
  await page.goto("/account");
  await enter(page, "Create account", "Ada");
  const code = await keepRecoveryCode(page);

  const laptop = await anotherBrowser();
  await laptop.goto("/account");
  await laptop.getByRole("radio", { name: "Sign in" }).check();
  await follow(laptop, "Forgot your password?");
  await laptop.getByLabel("Recovery code").fill(code);
  await laptop.getByLabel("New password").fill("second password");
  await press(laptop, "Set password");
  expect(await keepRecoveryCode(laptop)).not.toBe(code);

  await press(laptop, "Change password");
  await laptop.getByLabel("Current password").fill("second password");
  await laptop.getByLabel("New password").fill("third password");
  await press(laptop, "Change");
  await expect(laptop.getByText("Your password is changed")).toBeVisible();
  await page.reload();
  await enter(page, "Sign in", "Ada", "third password");
  await expect(heading(page, "Ada")).toBeVisible();
});

test("a player downloads their data and deletes it", async ({ page }) => {
  await register(page, "Ada");
  await publish(page, "Fuse");
  await page.goto("/account");
  const saving = page.waitForEvent("download");
  await follow(page, "Download my data");
  const data = JSON.parse(readFileSync(await (await saving).path(), "utf8"));
  expect(data).toMatchObject({ player: { name: "Ada" }, levels: [{ name: "Fuse" }] });

  await page.evaluate(() => localStorage.setItem("draft:fuse:1", "{}"));
  await press(page, "Delete my data");
  await page.getByLabel("Password", { exact: true }).fill(password);
  await press(page, "Delete everything");
  await expect(heading(page, "Games")).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
  await follow(page, "Community");
  await expect(page.getByText("Nobody has published a level here yet.")).toBeVisible();
});

test("an admin hides a level and looks after players", async ({ page, server, anotherBrowser }) => {
  const [author, reporter] = [await anotherBrowser(), await anotherBrowser()];
  await register(author, "Ada");
  await reporter.goto(`/levels/${await publish(author, "Rude")}`);
  await press(reporter, "Report");
  await reporter.getByLabel("Reason").selectOption("It is spam");
  await reporter.getByLabel("Note").fill("<i>An advert</i>");
  await press(reporter, "Send report");
  await expect(reporter.getByText("An admin will look at it.")).toBeVisible();
  await author.goto("/studio/admin");
  await expect(heading(author, "Admins only")).toBeVisible();

  await becomeAdmin(page, server);
  await expect(page.locator(".report")).toContainText(/Spam.*<i>An advert<\/i>/);
  await press(page, "Hide");
  await expect(page.getByRole("button", { name: "Show again" })).toBeVisible();
  await author.goto("/studio");
  await expect(author.getByText("Hidden by an admin")).toBeVisible();

  await page.getByRole("searchbox", { name: "Search players" }).fill("ada");
  await expect(page.getByLabel("Role")).toHaveCount(1);
  const granted = page.waitForResponse((reply) => reply.request().method() === "PATCH");
  await page.getByLabel("Role").selectOption("Analyst");
  await granted;
  await press(page, "Reset password");
  await press(page, "Make a link");
  await author.goto(await page.getByRole("textbox", { name: "Reset link" }).inputValue());
  await author.getByLabel("New password").fill("another password");
  await press(author, "Set password");
  await keepRecoveryCode(author);
  await expect(author.getByText("signed in as an analyst")).toBeVisible();

  await press(page, "Close");
  await press(page, "Suspend");
  await expect(page.getByRole("button", { name: "Reinstate" })).toBeVisible();
  await author.reload();
  await expect(author.getByText("An admin has suspended you")).toBeVisible();
});

test("a join code leads on to the page asked for", async ({ page, server, board, complaints }) => {
  complaints.allow(/40[13]/);
  await server.kill();
  await server.start("--join-code", "Tuesday Club");
  await page.goto("/play/charges-first-spark");
  await page.getByLabel("Join code").fill("Monday Club");
  await press(page, "Join");
  await expect(page.getByRole("alert")).toHaveText("That is not this site's join code.");
  await page.getByLabel("Join code").fill("tuesday club");
  await press(page, "Join");
  await board.ready();
});

test("a browser that keeps no cookie is told so", async ({ page }) => {
  await intercept(page, "**/guests", async (route) => {
    const guest = await (await fetch(route.request().url(), { method: "POST" })).json();
    await route.fulfill({ json: guest });
  });
  await page.goto("/play/charges-first-spark");
  await expect(heading(page, "Cookies are blocked")).toBeVisible();
});

test("a move made after a sign-out elsewhere waits for the next sign-in", async ({
  page,
  board,
  complaints,
}) => {
  complaints.allow(/401/);
  await register(page, "Ada");
  await board.open("charges-countdown");
  const address = page.url();
  await page.request.post("/api/v1/sign-out", { data: {} });
  await press(page, "End turn");
  await expect(heading(page, "You are signed out")).toBeVisible();
  await follow(page, "Sign in");
  await enter(page, "Sign in", "Ada");
  await expect(heading(page, "Ada")).toBeVisible();
  await page.goto(address);
  await board.expectTurn(1);
});
