import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../../..");
export const binary = process.env.TURNSTONE_BINARY ?? join(repository, "target/debug/turnstone");

/** The real server, on a free port and a data folder of its own. */
export class Server {
  readonly data = mkdtempSync(join(tmpdir(), "turnstone-"));
  url = "";
  /** Everything that it has printed. */
  output = "";
  private child?: ChildProcess;

  /** Starts it, on the same port as before if it has run already. */
  async start(...options: string[]): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    // Making dailies would keep a core busy at every start. `--dailies on` overrides this.
    const env = { ...process.env, TURNSTONE_DAILIES: "off" };
    const words = ["serve", "--listen", listen, "--data", this.data, ...options];
    const child = spawn(binary, words, { env });
    this.child = child;
    this.output = "";
    child.stderr.on("data", (chunk) => {
      this.output += chunk;
    });
    this.url = await new Promise((announce, fail) => {
      child.stdout.on("data", (chunk) => {
        this.output += chunk;
        const address = /http:\/\/[\d.]+:\d+/.exec(String(chunk));
        if (address) announce(address[0]);
      });
      child.once("error", fail);
      child.once("exit", () => fail(new Error(`The server did not start:\n${this.output}`)));
    });
  }

  /** Runs another command on its data folder, and returns what that prints. */
  run(...command: string[]): string {
    return execFileSync(binary, [...command, "--data", this.data], { encoding: "utf8" }).trim();
  }

  /** Ends it without warning, as a power cut would. */
  async kill(): Promise<void> {
    const child = this.child;
    this.child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}
