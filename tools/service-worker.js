// Lets the app run with no server. tools/offline.js puts `VERSION` and `FILES` in front of this.
// The network is asked first, so that a new release, or a file that `jostle FILE` serves, is never hidden.

const PREFIX = `jostle ${registration.scope} `;
const CACHE = PREFIX + VERSION;
/** Milliseconds after which a silent network counts as none. */
const PATIENCE = 4000;

addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => skipWaiting()),
  );
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** A tab that an older release opened may still load parts of that release, so they stay until a new tab is alone. */
async function dropOldReleases(newTabId) {
  // This waits until the page has taken the place of whatever its tab showed before.
  await clients.get(newTabId);
  if ((await clients.matchAll({ includeUncontrolled: true })).some(({ id }) => id !== newTabId)) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // The list is in order of making, and a newer release may be installing.
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) await caches.delete(name);
}

addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(registration.scope)) return;
  event.respondWith(answer(event.request));
  if (mode === "navigate") event.waitUntil(dropOldReleases(event.resultingClientId));
});

async function answer(request) {
  // These names change with their contents, so any release's copy will do.
  if (request.url.startsWith(`${registration.scope}assets/`))
    return (await caches.match(request.url, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
  const cache = await caches.open(CACHE);
  const stored = await cache.match(request.url.replace(/\/index\.html(?=$|[?#])/, "/"), {
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (!stored) return fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fetch(request).catch(() => undefined), silence]);
  if (response && response.status < 500) return response;
  return request.mode === "navigate" ? withoutServedFiles(stored) : stored;
}

/** The tags by which a server tells of files beside the app mean nothing once it has gone. */
async function withoutServedFiles(page) {
  const text = (await page.text()).replace(/<meta name="jostle-[^>]*>/g, "");
  const headers = [...page.headers].filter(([name]) => !/^content-(length|encoding)$/.test(name));
  return new Response(text, { headers });
}
