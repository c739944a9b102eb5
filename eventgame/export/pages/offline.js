// The service worker, which keeps a copy of the game for when there is no network. `eventgame export` writes `FILES`
// and `EDITION`, a digest of them all, above this line.

// Games on one host share its caches, so each touches only those named for its own address.
const PREFIX = `eventgame ${registration.scope} `;
const CACHE = PREFIX + EDITION;
// On a network that has all but gone, the copy is better than a wait.
const PATIENCE_MS = 3000;

async function keepCopy() {
  const cache = await caches.open(CACHE);
  // A file that is named by its digest never changes, so the browser's own cache will do.
  const request = (file) => new Request(file, { cache: /[0-9a-f]{16}/.test(file) ? "force-cache" : "no-cache" });
  await cache.addAll(FILES.map(request));
  await skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The page comes from the network if it can, so that a new revision is seen at once. */
async function frontPage(request) {
  const copy = await caches.match("index.html", { cacheName: CACHE });
  if (!copy) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => {}), late]);
  // Some hosts send index.html on to its folder, and a browser takes no redirected copy for a page.
  return response && response.status < 500 ? response : new Response(copy.body, copy);
}

async function file(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepCopy()));
addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(registration.scope, "");
  if (path === "" || path === "index.html") event.respondWith(frontPage(event.request));
  else if (FILES.includes(path)) event.respondWith(file(event.request));
});
