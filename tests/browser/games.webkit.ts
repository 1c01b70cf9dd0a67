// The system's WebKitGTK, which has Safari's engine, over WebDriver. It needs a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { playEachGame } from "./support/other-browser.ts";

/** The driver cannot pick a port and tell it. */
async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

playEachGame(async () => {
  const port = await freePort();
  const program = process.env.WEBKIT_DRIVER ?? "WebKitWebDriver";
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn");
  process.once("exit", () => driver.kill());

  const call = async (method: string, path: string, body?: object) => {
    const request = { method, body: JSON.stringify(body) };
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => call("GET", "/status")).toPass({ timeout: 15_000 });
  const session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  const post = (path: string, body: object) => call("POST", session + path, body);
  const perform = (type: string, ...actions: object[]) =>
    post("/actions", { actions: [{ type, id: type, actions }] });
  await post("/window/rect", { width: 1280, height: 840 });

  return {
    goto: (url) => post("/url", { url }),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: ({ x, y }) =>
      perform(
        "pointer",
        { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    press: (value) => perform("key", { type: "keyDown", value }, { type: "keyUp", value }),
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    close: async () => {
      await call("DELETE", session);
      driver.kill();
    },
  };
});
