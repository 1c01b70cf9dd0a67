import type { Board, Cell } from "./board.ts";

type Order = Cell & { timer?: number };
export type Turn = { place?: Order[]; retime?: Order[] };

const colours = ["red", "yellow", "green"];

/** Stages a turn by clicking, and ends it. */
export async function playTurn(board: Board, turn: Turn): Promise<void> {
  for (const order of turn.place ?? []) await board.click(order);
  for (const order of [...(turn.place ?? []), ...(turn.retime ?? [])]) {
    const said = board.page.locator("p.unseen[role=status]");
    const wanted = `${colours[(order.timer ?? 0) - 1] ?? ""} bomb`;
    if (turn.retime?.includes(order)) await board.click(order);
    for (let clicks = 0; clicks < 3 && !(await said.textContent())?.includes(wanted); clicks++) {
      await board.click(order);
    }
  }
  await board.button("End turn").click();
}

/** Plays the move that a hint draws, going by its marks alone. */
export async function followHint(board: Board): Promise<void> {
  const { page } = board;
  await page.locator(".hinted-part, .hinted-end").first().waitFor({ state: "attached" });
  const part = page.locator(".stage .hinted-part").first();
  for (let clicks = 0; clicks < 12 && (await part.count()) > 0; clicks++) {
    const { cell, isLift } = await part.evaluate((mark) => {
      const { e, f } = new DOMMatrix(mark.parentElement?.style.transform);
      const cell = { x: Math.floor(e / 100), y: Math.floor(f / 100) };
      return { cell, isLift: mark.matches(".hinted-lift") };
    });
    const { x, y } = await board.locate(cell);
    await page.mouse.click(x, y, { button: isLift ? "right" : "left" });
  }
  await page.locator(".hinted-end button").click();
}
