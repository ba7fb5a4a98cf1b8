// Keeps the site for use offline. A new build is fetched whole in the background, and takes over
// once the old one's tabs are closed, so that no tab mixes the files of two builds.
export {};

declare const self: ServiceWorkerGlobalScope;
/** Each file's SHA-256, and a digest of them all. host/bundle.ts fills them in. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

// Caches belong to the origin, which other sites may share.
const { scope } = self.registration;
const buildPrefix = `${scope} build `;
const buildCache = buildPrefix + VERSION;
const fontCache = `${scope} fonts`;

async function keepBuild(): Promise<void> {
  const cache = await caches.open(buildCache);
  const keeping = Object.entries(FILES).map(async ([name, digest]) => {
    // A half-updated host fails the check, and the browser tries again at the next visit. Pages are
    // not checked, since some hosts add to them.
    const isPage = name.endsWith(".html");
    const integrity = isPage ? "" : `sha256-${digest}`;
    const response = await fetch(name, { cache: "no-cache", integrity });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // A copy forgets any redirection, which a browser would refuse for a page.
    await cache.put(name, new Response(response.body, response));
  });
  await Promise.all(keeping);
}

async function dropOlderBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(buildPrefix) && name !== buildCache) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(event: FetchEvent, name: string): Promise<Response> {
  const ofBuild = name in FILES;
  const cacheName = ofBuild ? buildCache : fontCache;
  const kept = await caches.match(name, { cacheName, ignoreVary: true }).catch(() => undefined);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (!ofBuild && response.status === 200) {
    const copy = response.clone();
    event.waitUntil(caches.open(fontCache).then((cache) => cache.put(name, copy)));
  }
  return response;
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepBuild());
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderBuilds());
});

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const name = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (name in FILES || name.startsWith("fonts/")) event.respondWith(answer(event, name));
});
