// The service worker. It answers from its copy of the site only when the network does not.
/* global KEPT */

/**
 * The DOM's types leave out a service worker's.
 * @typedef {Event & {
 *   request: Request,
 *   waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response>): void,
 * }} WorkerEvent
 * @typedef {object} Scope
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 * @property {() => Promise<void>} skipWaiting
 * @property {{claim(): Promise<void>}} clients
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (globalThis));

const FOLDER = new URL(".", location.href).href;
// Other sites may share the host.
const PREFIX = `bytecade ${FOLDER} `;
const NAME = PREFIX + KEPT.edition;

scope.addEventListener("install", (event) => {
  const requests = KEPT.atOnce.map((path) => new Request(path, { cache: "no-cache" }));
  const filling = caches.open(NAME).then((cache) => cache.addAll(requests));
  event.waitUntil(filling.then(() => scope.skipWaiting()));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));

/**
 * @param {WorkerEvent} event
 * @param {string} path
 */
async function answer(event, path) {
  const response = await fetch(event.request).catch(() => Response.error());
  const cache = await caches.open(NAME);
  if (response.type === "error" || response.status >= 500) {
    return (await cache.match(path)) ?? response;
  }
  if (response.ok && KEPT.onDemand.includes(path))
    event.waitUntil(cache.put(path, response.clone()));
  return response;
}

scope.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const path = address.startsWith(FOLDER) ? address.slice(FOLDER.length) : "";
  if ([...KEPT.atOnce, ...KEPT.onDemand].includes(path)) event.respondWith(answer(event, path));
});
