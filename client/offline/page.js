// What offline play needs of the browser, for `client/src/browser/offline.rs` to call. It is left
// undefined where browsers allow no service worker, which is anywhere but HTTPS and localhost.

const cacheName = `turnstone-${document.documentElement.dataset.build}`;
const keptLevels = () => caches.match("/api/v1/offline/levels", { cacheName });
let standIn;

async function loadStandIn() {
  const levels = await keptLevels();
  if (!levels) throw new Error("The site has not been kept yet.");
  const rules = await import("{{worker-js}}");
  await rules.default({ module_or_path: "{{worker-wasm}}" });
  return new rules.StandIn(await levels.text());
}

/** Resolves once a worker is in charge, and fails if none could be installed. */
async function install() {
  const registration = await navigator.serviceWorker.register("/service-worker.js");
  if (!registration.installing && !(await keptLevels())) await registration.update();
  const worker = registration.installing ?? registration.waiting;
  if (!worker) return registration.active.postMessage("fill");
  await new Promise((done, fail) => {
    worker.onstatechange = () => ({ activated: done, redundant: fail })[worker.state]?.();
  });
}

if ("serviceWorker" in navigator && "caches" in self && "locks" in navigator) {
  self.turnstoneOffline = {
    install,
    isKept: async () => Boolean(await keptLevels()),
    standIn() {
      standIn ??= loadStandIn().catch((error) => {
        standIn = undefined;
        throw error;
      });
      return standIn;
    },
    /** Resolves when no other tab is sending games, with the function that lets them. */
    takeTurn: () =>
      new Promise((begin, fail) =>
        navigator.locks.request("turnstone.offline", () => new Promise(begin)).catch(fail),
      ),
  };
}
