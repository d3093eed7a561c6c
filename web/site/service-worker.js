// Keeps one whole build of the site, for when its host cannot be reached. Only the page has the
// same address in every build, so only that is asked of the host first.

const PATIENCE_MILLISECONDS = 2000;

/** @type {any} The types of a page and of a service worker cannot be loaded together. */
const worker = self;
const HOME = new URL(".", location.href).href;
const CACHE_PREFIX = `connectk ${HOME} `;
const CACHE = CACHE_PREFIX + SITE.build;

async function install() {
  await (await caches.open(CACHE)).addAll(SITE.files);
  await worker.skipWaiting();
}

/** A page that is still open has loaded all that it needs. */
async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {string} url */
async function page(url) {
  const fresh = await Promise.race([
    fetch(url, { cache: "no-store", redirect: "manual" }).catch(() => undefined),
    new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MILLISECONDS)),
  ]);
  if (fresh?.ok || fresh?.type === "opaqueredirect") return fresh;
  return new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherBuilds());
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === HOME || address === `${HOME}index.html`) {
    event.respondWith(page(event.request.url));
  } else if (address.startsWith(`${HOME}${SITE.build}/`)) {
    event.respondWith(file(event.request));
  }
};
