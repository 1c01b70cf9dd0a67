import type { Locator, Page } from "@playwright/test";
import { password, signInAs } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const mostTabs = 80;

/** Tabs until a control has the focus, which must show. */
async function reach(page: Page, control: Locator): Promise<void> {
  await expect(control).toBeVisible();
  const hasFocus = () => control.evaluate((element) => element === document.activeElement);
  for (let tabs = 0; tabs < mostTabs && !(await hasFocus()); tabs++) {
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
  await expect(control).not.toHaveCSS("outline-style", "none");
}

async function use(page: Page, role: "link" | "button", name: string | RegExp): Promise<void> {
  await reach(page, page.getByRole(role, { name }).first());
  await page.keyboard.press("Enter");
}

test("a player finds a level, opens its settings and takes an account", async ({ page, board }) => {
  await page.goto("/");
  await use(page, "link", /^Silent Grid.*won/);
  await use(page, "link", /Blind Side/);
  await board.ready();
  await use(page, "button", "Settings");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await use(page, "link", "Levels");
  await use(page, "link", "Account");
  await reach(page, page.getByLabel("Name"));
  await page.keyboard.type("Keys");
  await reach(page, page.getByLabel("Password"));
  await page.keyboard.type(`${password}\n`);
  await expect(page.getByText("Keep this recovery code")).toBeVisible();
});

test("a designer starts a level and publishes it", async ({ page }) => {
  await page.goto("/");
  await use(page, "link", "Create");
  await use(page, "link", /Moonlit Mines/);
  await expect(page.locator(".draft-summary")).toContainText("Playable");
  await use(page, "button", "Publish");
  await use(page, "button", "Publish now");
  await expect(page.getByText("Published as revision 1")).toBeVisible();
});

test("an analyst runs a query", async ({ page, server }) => {
  await signInAs(page, server, "analyst");
  await page.goto("/studio");
  await use(page, "link", "Analytics");
  await use(page, "link", /console/i);
  await reach(page, page.getByRole("textbox").first());
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("SELECT 6 * 7 AS answer");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("cell", { name: "42" })).toBeVisible();
});

test("a key opens a dialog in the very frame that closed it", async ({ page, board }) => {
  await board.open("grid-blind-side");
  await page.keyboard.press("?");
  await board.button("Close").evaluate(async (close: HTMLElement) => {
    const dialog = close.closest("dialog") as HTMLDialogElement;
    const shut = new Promise((done) =>
      new MutationObserver(done).observe(dialog, { attributeFilter: ["open"] }),
    );
    const told = new Promise((done) => dialog.addEventListener("close", done));
    close.click();
    await shut;
    // The browser has yet to send `close`, and to take the focus from the hidden button.
    document.activeElement?.dispatchEvent(
      new KeyboardEvent("keydown", { key: "?", bubbles: true }),
    );
    await told;
  });
  await expect(page.getByRole("dialog", { name: "How to play" })).toBeVisible();
});
