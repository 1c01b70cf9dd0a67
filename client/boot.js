// Starts the client, or says why it cannot. The content security policy allows no inline script.

function explain(reason) {
  const splash = document.getElementById("splash");
  if (!splash) return;
  splash.className = "message";
  splash.removeAttribute("aria-label");
  splash.replaceChildren(document.getElementById(reason).content);
}

async function start() {
  // WebKit uses the page's preload only for a request with exactly these options.
  const wasm = fetch("{{wasm}}", { credentials: "include", mode: "no-cors" });
  const client = await import("{{js}}");
  await client.default({ module_or_path: wasm });
}

// Of all that the client needs, `:has()` came last to Firefox, and `light-dark()` to the others.
const isRecent = CSS.supports("selector(:has(a))") && CSS.supports("color: light-dark(red, red)");

if (!isRecent) {
  explain("too-old");
} else if (typeof WebAssembly !== "object") {
  explain("no-webassembly");
} else {
  start().catch((error) => {
    explain("not-loaded");
    throw error;
  });
}
