// Keeps one build of the site, and opens it when the server does not answer. Calls of the API and
// event streams never pass through here.

const build = "{{build}}";
const assets = "{{files}}".split(" ").map((name) => `/assets/${name}`);
const cacheName = `turnstone-${build}`;
const levels = "/api/v1/offline/levels";
/** How long a page waits for a network that neither answers nor refuses. */
const patienceMillis = 3000;

const buildOf = (response) => response.headers.get("x-turnstone-build");

/** Refuses what another build sends, as during an upgrade, so that a cache is never a mixture. */
async function store(cache, address, response) {
  if (!response.ok || buildOf(response) !== build) throw new Error(`${address} is not of ${build}`);
  await cache.put(address, response);
}

/** Fetches whatever is missing. The levels come last, so a cache that has them is complete. */
async function fill() {
  const cache = await caches.open(cacheName);
  for (const address of assets) {
    if (await cache.match(address)) continue;
    // An asset's name holds its hash, so any build's copy will do.
    const response = (await caches.match(address)) ?? (await fetch(address));
    if (!response.ok) throw new Error(`${address} could not be fetched`);
    await cache.put(address, response);
  }
  // Each page has its own link's tags. The one at "/" has the site's, and stands in for all.
  for (const address of ["/", "/manifest.webmanifest"]) {
    if (!(await cache.match(address))) await store(cache, address, await fetch(address));
  }
  // Levels can change without the client, so they are asked for each time.
  const version = (await cache.match(levels))?.headers.get("etag");
  const response = await fetch(levels, { headers: version ? { "if-none-match": version } : {} });
  if (response.status !== 304) await store(cache, levels, response);
}

/** Keeps the last complete build too, for a tab that is still running it. */
async function removeOldBuilds() {
  const others = (await caches.keys()).filter((it) => it.startsWith("turnstone-") && it !== cacheName);
  let isOneKept = false;
  for (const name of others.reverse()) {
    if (!isOneKept && (await caches.match(levels, { cacheName: name }))) isOneKept = true;
    else await caches.delete(name);
  }
}

/** A server that was rolled back to before offline play would never take a game played offline. */
async function leaveIfUnwanted(response) {
  if (!buildOf(response) || buildOf(response) === build) return;
  if ((await fetch(location.href)).status !== 404) return;
  await registration.unregister();
  await caches.delete(cacheName);
}

/** The network comes first, so an upgrade shows at the next load. */
async function openPage(event) {
  const fetched = fetch(event.request);
  event.waitUntil(fetched.then(leaveIfUnwanted).catch(() => {}));
  const impatience = new Promise((resolve) => setTimeout(resolve, patienceMillis));
  const response = await Promise.race([fetched, impatience]).catch(() => {});
  if (response && response.status < 500) return response;
  return (await caches.match("/", { cacheName })) ?? fetched;
}

async function openFile(request) {
  const kept = await caches.match(request.url, { cacheName });
  return kept ?? (await caches.match(request.url)) ?? fetch(request);
}

/** As the server has it, a path without an extension is a page. */
function isKeptPage(path) {
  return !/^\/(api|healthz|metrics)(\/|$)/.test(path) && !/\.[^/]*$/.test(path);
}

addEventListener("install", (event) => {
  // Where a browser has this, it need not even wake the worker for a call of the API.
  event.addRoutes?.({ condition: { urlPattern: "/api/*" }, source: "network" }).catch(() => {});
  // A page is never reloaded for a new worker, and a new worker serves an old page just as well.
  event.waitUntil(fill().then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  event.waitUntil(removeOldBuilds().then(() => clients.claim()));
});

// A page has loaded with the network up. If that goes again, the next page will ask.
addEventListener("message", (event) => event.waitUntil(fill().catch(() => {})));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith("/assets/") || pathname === "/manifest.webmanifest") {
    event.respondWith(openFile(request));
  } else if (request.mode === "navigate" && isKeptPage(pathname)) {
    event.respondWith(openPage(event));
  }
});
