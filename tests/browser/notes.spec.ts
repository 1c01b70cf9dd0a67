import type { Page } from "@playwright/test";
import { Board } from "./support/board.ts";
import { Corridor } from "./support/corridor.ts";
import { Editor } from "./support/editor.ts";
import { intercept } from "./support/network.ts";
import { follow, json, press, register, signInAs } from "./support/people.ts";
import { expect, test } from "./support/test.ts";

const markup = '<img src=x onerror="alert(1)"> & co';
const noteField = (page: Page) => page.getByLabel("what did you notice?");

async function send(page: Page, text: string): Promise<void> {
  await noteField(page).fill(text);
  await page.getByRole("button", { name: "Send" }).dblclick();
  await expect(page.getByText("Note sent.")).toBeVisible();
}

test("a tester's notes reach the author, open the replay and can be reported", async ({
  page,
  server,
  complaints,
  anotherBrowser,
}) => {
  await register(page, "Ada");
  const corridor = new Corridor(page);
  await corridor.draw("Long walk", 4);
  const link = await json(
    page.request.post(`/api/v1/levels/${corridor.id}/playtests`, { data: {} }),
  );

  const tester = await anotherBrowser();
  const board = new Board(tester);
  await register(tester, "Tess");
  await board.open(link.code);
  for (const [key, turn] of [
    ["ArrowRight", 1],
    ["z", 0],
    ["ArrowRight", 1],
  ] as const) {
    await tester.keyboard.press(key);
    await board.expectTurn(turn);
  }
  await press(tester, "Note to the author");
  await expect(noteField(tester)).toBeFocused();
  await expect(tester.getByText("The author will see your name")).toBeVisible();

  // Neither a lost request nor closing the dialog loses what was typed, and typing moves nothing.
  complaints.allow(/ERR_FAILED/);
  await tester.keyboard.type("zr");
  await intercept(tester, "**/notes", (route) => route.abort());
  await press(tester, "Send");
  await expect(tester.getByRole("alert")).toHaveText("The server cannot be reached.");
  await tester.unrouteAll();
  await press(tester, "Close");
  await press(tester, "Note to the author");
  await expect(noteField(tester)).toHaveValue("zr");
  await send(tester, markup);

  await tester.goto(tester.url().replace("sessions", "replays"));
  await press(tester, "Note to the author");
  await send(tester, "Never mind");
  const sent = tester.getByRole("dialog").getByRole("listitem");
  await sent.filter({ hasText: "Never mind" }).getByRole("button").click();
  await expect(sent).toHaveCount(1);
  await send(tester, "A dull start");

  await page.goto("/studio");
  await page.locator(".card.own").getByRole("link", { name: "Notes · 2 new" }).click();
  await expect(page.locator(".prose")).toHaveText(["A dull start", markup]);
  await follow(page, "Turn 1");
  await expect(page.getByRole("slider", { name: "Action" })).toHaveValue("3");
  await expect(page.getByRole("complementary", { name: "Notes" })).toContainText(markup);

  await page.goto("/studio");
  await page.getByRole("link", { name: "Notes · 2", exact: true }).first().click();
  await page.getByRole("button", { name: "Report" }).last().click();
  await press(page, "Send report");
  await expect(page.getByText("An admin will look at it.")).toBeVisible();

  await signInAs(tester, server, "admin");
  await tester.goto("/studio/admin");
  await expect(tester.locator(".prose")).toHaveText([markup]);
  await press(tester, "Remove");
  await expect(tester.getByText("No note has been reported.")).toBeVisible();
  await page.reload();
  await expect(page.locator(".prose")).toHaveText(["A dull start"]);
});

test("a level is described as it is published, and found by a tag", async ({
  page,
  complaints,
}) => {
  complaints.allow(/422/);
  await register(page, "Ada");
  await new Corridor(page).publish("Untagged", 2);
  const corridor = new Corridor(page);
  await corridor.draw("Long walk", 4);
  await page.goto(`/studio/levels/${corridor.id}`);
  await new Editor(page).ready();
  await press(page, "Publish");
  await page.getByLabel("Description").fill(markup);
  await page.getByLabel("Tags").fill("a/b");
  await page.keyboard.press("Escape");
  await press(page, "Publish");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("letters, digits");
  await page.getByLabel("Tags").fill("First Steps, #easy");
  await press(page, "Publish now");
  await page.getByRole("dialog").getByRole("link", { name: "My levels" }).click();

  await page.getByRole("button", { name: "Manage" }).first().click();
  await press(page, "Describe");
  await expect(page.getByLabel("Description")).toHaveValue(markup);
  await expect(page.getByLabel("Tags")).toHaveValue("first-steps, easy");
  await page.getByLabel("Tags").fill("first-steps");
  await press(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.goto(`/levels/${corridor.id}`);
  await expect(page.locator(".about").locator("p, a")).toHaveText([markup, "#first-steps"]);
  await follow(page, "#first-steps");
  await expect(page.locator(".caption > h2")).toHaveText(["Long walk"]);
  await page.getByLabel("Tag", { exact: true }).selectOption("All tags");
  await expect(page.locator(".caption > h2")).toHaveText(["Long walk", "Untagged"]);
});
