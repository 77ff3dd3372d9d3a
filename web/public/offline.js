/** A published site's service worker. It keeps the page, the module and the small tables for when there is no network. */

/* global EDITION -- `publish` writes it above: a `version`, the `page`'s files, and those with a hash in their path. */

const { scope } = registration;
const CACHE = `retrograde ${scope} ${EDITION.version}`;
const addressOf = (path) => new URL(path, scope).href;
const FILES = new Set([...EDITION.page, ...EDITION.hashed].map(addressOf));

addEventListener("install", (event) => {
  const page = EDITION.page.map((path) => new Request(path, { cache: "no-cache" }));
  const hashed = EDITION.hashed.map((path) => new Request(path, { cache: "force-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll([...page, ...hashed]))
      .then(() => skipWaiting()),
  );
});

addEventListener("activate", (event) => {
  const isOutdated = (name) => name.startsWith(`retrograde ${scope} `) && name !== CACHE;
  const tidy = (names) => Promise.all(names.filter(isOutdated).map((name) => caches.delete(name)));
  event.waitUntil(
    caches
      .keys()
      .then(tidy)
      .then(() => clients.claim()),
  );
});

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname === scope ? addressOf("index.html") : origin + pathname;
  if (!FILES.has(address) || event.request.headers.has("range")) return;
  // A host may redirect index.html to its folder, and a page may not be opened from a redirected response.
  const kept = () =>
    caches.match(address, { cacheName: CACHE }).then((found) => found && new Response(found.body, found));
  const fresh = () => fetch(event.request);
  // The network comes first, so that a site that is published again shows at once.
  const isHashed = EDITION.hashed.map(addressOf).includes(address);
  event.respondWith(
    isHashed
      ? kept().then((found) => found ?? fresh())
      : fresh().catch(async () => (await kept()) ?? Response.error()),
  );
});
