// The service worker. It stores the site at the first visit, and the extra fonts and data when they are used.

/** The build puts these before this script. */
declare const CACHE_NAME: string;
declare const CORE_FILES: string[];

const scope = self as unknown as ServiceWorkerGlobalScope;
/** Sites in other subdirectories share the origin's caches. */
const cachePrefix = `mazeprint ${scope.registration.scope} `;
const openCache = (): Promise<Cache> => caches.open(cachePrefix + CACHE_NAME);

async function deleteOldCaches(): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cachePrefix + CACHE_NAME);
  await Promise.all(names.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function fetchThroughCache(request: Request): Promise<Response> {
  const cache = await openCache();
  const stored = await cache.match(request, { ignoreSearch: true });
  if (stored) return stored;
  const response = await fetch(request);
  if (response.ok) await cache.put(request, response.clone());
  return response;
}

scope.addEventListener("install", (event) => {
  event.waitUntil(openCache().then((cache) => cache.addAll(CORE_FILES.map((path) => new Request(path, { cache: "no-cache" })))));
});
scope.addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
scope.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope.registration.scope)) event.respondWith(fetchThroughCache(event.request));
});
