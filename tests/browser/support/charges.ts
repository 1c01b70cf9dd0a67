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
