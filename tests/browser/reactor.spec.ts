import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { type Board, proofOf } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

type Action = { type: string; x: number; y: number; carrier?: string };

const remedies: Record<string, string> = {
  fuel: "Fuel neutralizer",
  coolant: "Water neutralizer",
  electricity: "Electricity neutralizer",
};

function section(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** Plays a level's proof through the page, walking as `walk` does. */
async function playProof(board: Board, level: string, walk: (to: Action) => Promise<void>) {
  let pulses = 0;
  for (const action of proofOf<Action>(level)) {
    if (action.type === "walk") {
      await walk(action);
      continue;
    }
    const remedy = action.type === "shield" ? "Heat shield" : remedies[action.carrier ?? ""];
    const isRemedy = action.type === "shield" || action.type === "neutralize";
    await (isRemedy
      ? board.page.getByRole("button", { name: new RegExp(`^${remedy}: [12]$`) })
      : board.page.locator(".actions .primary").first()
    ).click();
    await board.expectTurn(++pulses);
  }
  await expect(board.result("Won")).toBeVisible();
}

for (const level of ["reactor-patchwork", "reactor-hot-zone", "reactor-last-shift"]) {
  test(`${level} is won with the mouse`, async ({ board }) => {
    await board.open(level);
    await playProof(board, level, (to) => board.click(to));
  });
}

test("the lamps light up to REACTOR READY, by keyboard", async ({ page, board }) => {
  await board.open("reactor-cold-start");
  await expect(section(page, "Commentary")).toContainText("Walking is free");
  const unmet = page.locator(".stage .need-lamp:not(.lit)");
  const routes = ["ddwwaaww", "ssddddd", "assdd"];
  for (const [done, route] of routes.entries()) {
    await expect(unmet).toHaveCount(3 - done);
    for (const key of route) await page.keyboard.press(key);
    await board.expectTurn(done);
    await page.keyboard.press("Space");
    await board.expectTurn(done + 1);
    await expect(page.locator(".stage .source.on, .stage .consumer.on")).toHaveCount(3 + done);
  }
  await expect(unmet).toHaveCount(0);
  await page.keyboard.press("n");
  await expect(section(page, "The reactor needs").locator(".need.met")).toHaveCount(4);
  await expect(section(page, "Briefing")).toContainText("Walking is free");
  await expect(page.locator(".condition")).toHaveText("REACTOR READY");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(board.result("Won")).toBeVisible();
});

test("the underground is sent and shown only at the terminal", async ({ page, board }) => {
  await board.open("reactor-all-seeing-eye");
  const reply = page.waitForResponse(/\/actions$/);
  await board.click({ x: 2, y: 6 });
  const walked = await (await reply).json();
  expect(walked).not.toHaveProperty("board");
  expect(walked.view.underground).toBeNull();
  expect(JSON.stringify(await board.stored())).not.toContain("networks");
  await expect(page.locator(".network, .share")).toHaveCount(0);

  await board.click({ x: 1, y: 6 });
  await board.button("Numbers").click();
  await expect(page.locator(".network:not(.faint)")).toHaveCount(3);
  await page.getByRole("radio", { name: "Fuel" }).check();
  await expect(page.locator(".network:not(.faint)")).toHaveCount(1);
  await board.hover({ x: 5, y: 4 });
  await expect(section(page, "Inspector")).toContainText("integrity 1.0");
  await expect(section(page, "Inspector")).toContainText("Heat4.5caution");

  await board.click({ x: 2, y: 6 });
  await expect(page.locator(".network")).toHaveCount(0);
  await board.expectTurn(0);
});

test("a forecast points at its cell, and comes true", async ({ page, board }) => {
  await board.open("reactor-borrowed-water");
  await expect(page.locator(".omens")).toContainText("Meltdown in 3");
  await board.button("Numbers").click();
  await board.button("Meltdown in 3 pulses").click();
  await expect(section(page, "Inspector")).toContainText("Reactor");
  await board.click({ x: 6, y: 5 });
  for (const pulse of [1, 2, 3]) {
    await page.keyboard.press("Space");
    await board.expectTurn(pulse);
  }
  await expect(board.result("Lost")).toContainText("melted down");
  await expect(section(page, "Forecast")).toContainText("melted down");
  await page.keyboard.press("z");
  await expect(board.button("Meltdown in 1 pulse")).toBeVisible();
});

test("a hint leads to a cell, and then to the button", async ({ page, board }) => {
  await board.open("reactor-last-shift");
  for (const shown of [".notice.good", ".hint-mark", ".route"]) {
    await board.hint();
    await expect(page.locator(shown)).toHaveCount(1);
  }
  await expect(page.locator(".hinted-deed")).toHaveText("Close door");
  await board.click({ x: 4, y: 1 });
  await expect(page.locator(".beckoning")).toHaveText("Close door");
  await expect(page.locator(".hinted-deed")).toHaveText("Close door");
});

test("the red button judges the action on offer", async ({ page, board }) => {
  await board.open("reactor-fire-doors");
  await board.button("Numbers").click();
  await board.click({ x: 1, y: 6 });
  await board.button("Switch on").click();
  await board.expectTurn(1);
  await board.click({ x: 1, y: 2 });
  await expect(board.button("Close door")).not.toHaveClass(/fatal/);
  await expect(section(page, "Forecast")).not.toContainText("Robot lost");
  await board.button("Close door").click();
  await board.expectTurn(2);
  const deadly = board.button("Open door, which loses the robot to heat");
  await expect(deadly).toHaveClass(/fatal/);
  await expect(section(page, "Forecast")).toContainText("Robot lost to heat");
  await deadly.click();
  await expect(board.result("Lost")).toBeVisible();
});

test("at a terminal, pointing at a prop previews its pulse", async ({ page, board }) => {
  await board.open("reactor-dry-run");
  await board.button("Numbers").click();
  await board.ready();
  const inspector = section(page, "Inspector");
  const junction = { x: 5, y: 4 };
  await board.hover(junction);
  await expect(inspector).toContainText("Junction");
  await expect(page.locator(".stage .preview")).toHaveCount(0);
  await expect(inspector).not.toContainText("meltdown");

  await board.click({ x: 2, y: 5 });
  await expect(page.locator(".network")).toHaveCount(3);
  await board.hover(junction);
  await expect(inspector).toContainText("The fuel line bursts at 5, 2.");
  await expect(inspector).toContainText("Turn junction: ends in a meltdown.");
  await expect(page.locator(".stage .preview")).toContainText("MELTDOWN");
  await expect(page.locator(".stage .preview .service.ends")).toHaveCount(1);

  await page.mouse.move(0, 0);
  for (const key of ["Enter", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
  }
  await expect(inspector).toContainText("After Switch off: Fuel pressure falls to 0.0.");
  await board.expectTurn(0);
});

test("lines flow from their source, and a junction's outlets show their shares", async ({
  page,
  board,
}) => {
  await board.open("reactor-dry-run");
  await board.click({ x: 2, y: 5 });
  await expect(page.locator(".share")).toHaveText(["all", "", ""]);
  // The source is on (5, 6), and feeds north and then west.
  const flow = page.locator(".fuel > .current > .strong");
  await expect(flow).toHaveAttribute("d", /M550 650l0 -100/);
  await expect(flow).toHaveAttribute("d", /M550 450l-100 0/);
  await expect(flow).toHaveCSS("animation-name", "reactor-flow");

  await board.hover({ x: 5, y: 4 });
  await expect(page.locator(".share.next")).toHaveText(["", "all", ""]);
  await expect(page.locator(".need-lamp.going")).toHaveCount(1);
  await expect(section(page, "Commentary")).toContainText("Fuel no longer reaches 1 consumer.");
  await expect(section(page, "Commentary")).not.toContainText(/\d\.\d/);
});

test("a burst is forecast on its cell only while the lines are in view", async ({
  page,
  board,
}) => {
  await board.open("reactor-last-straw");
  const omens = page.locator(".omens");
  await expect(omens).toContainText("A hidden line bursts in");
  await expect(omens).not.toContainText("Bursts in");
  const { board: plant, view } = await board.stored();
  const terminal = view.props.findIndex((prop: { kind: string }) => prop.kind === "terminal");
  await board.click(plant.sites[terminal]);
  await expect(omens).toContainText("Bursts in");
  await expect(omens).not.toContainText("hidden");
});

test("a terminal says why there is nothing more to do on it", async ({ page, board }) => {
  await board.open("reactor-fork-in-the-road");
  await board.click({ x: 1, y: 3 });
  await expect(page.locator(".network")).toHaveCount(3);
  await page.keyboard.press("f");
  await expect(page.locator(".notices")).toContainText("no leak to repair");
  await board.button("Keep view").click();
  await expect(page.locator(".turns")).toContainText("Pulse 1");
  await page.keyboard.press("Space");
  await expect(page.locator(".notices")).toContainText("stays in view already");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the page and its guide are accessible in ${colorScheme}`, async ({ page, board }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await board.open("reactor-last-shift");
    await board.click({ x: 6, y: 3 });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await board.button("Numbers").click();
    await expect(page.getByRole("radio", { name: "All" })).toBeChecked();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await board.button("How to play").click();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}
