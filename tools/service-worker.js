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

addEventListener("activate", (event) => event.waitUntil(dropOldReleases().then(() => clients.claim())));

async function dropOldReleases() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});

async function answer(request) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(request.url.replace(/\/index\.html(?=$|[?#])/, "/"), {
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (!stored) return fetch(request);
  // These names change with their contents.
  if (request.url.startsWith(`${registration.scope}assets/`)) return stored;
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
