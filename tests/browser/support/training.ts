import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "./board.ts";
import { binary, repository, type Server } from "./server.ts";

type Puzzle<Action> = { id: string; level: object; proof: Action[] };

/** The puzzle on show, which on a new site is one of the shipped stock. */
export async function stockPuzzle<Action>(board: Board): Promise<Puzzle<Action>> {
  const { game, level } = await board.stored();
  const stock = readFileSync(join(repository, "levels", game, "training.jsonl"), "utf8");
  return JSON.parse(stock.split("\n").find((line) => line.includes(level)) ?? "");
}

/** The first moves of a puzzle's proof, and then one of `moves` that loses at once. */
export function losingLine<Action>(
  server: Server,
  { id, level, proof }: Puzzle<Action>,
  moves: Action[],
): Action[] {
  const file = join(server.data, "puzzle.json");
  writeFileSync(file, JSON.stringify(level));
  const loses = (line: Action[]) => {
    const input = line.map((action) => JSON.stringify(action)).join("\n");
    const said = execFileSync(binary, ["play", file, "--actions", "-"], { input, stdio: "pipe" });
    return JSON.parse(String(said).trim().split("\n").at(-1) ?? "").status === "lost";
  };
  const lines = proof.flatMap((_, kept) => moves.map((move) => [...proof.slice(0, kept), move]));
  const line = lines.find(loses);
  if (!line) throw new Error(`No single move off the proof of ${id} loses.`);
  return line;
}
