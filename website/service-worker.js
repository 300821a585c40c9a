// Keeps the site for use offline. The build puts `SITE` above this: the page's folder, and the hash
// of each `core` and `optional` file.
//
// A new version takes over only once all of it has arrived, and while no page of the old one is
// open, unless the user asks. Saved work is in the page's storage, which nothing here touches.

const home = new URL(".", location.href).href;
// Several sites may share one host, and with it one set of caches.
const [family, current] = [`cluesmith ${home} `, `cluesmith ${home} ${SITE.page}`];
const hashes = { ...SITE.core, ...SITE.optional };
const BESIDE = ["./", "manifest.webmanifest", "icon.png", "puzzles.jsonl"];

/** A file in a folder never changes, so a copy that any version has kept will do. */
async function fetchAndKeep(name) {
  const cache = await caches.open(current);
  const kept = await cache.match(name);
  if (kept) return kept;
  const response = (await caches.match(name)) ?? (await fetch(name, { integrity: hashes[name] }));
  await cache.put(name, response.clone());
  return response;
}

/** The host's latest copy if there is a connection, and else the last that was seen. */
async function refreshed(name) {
  const cache = await caches.open(current);
  try {
    const response = await fetch(name, { cache: "no-cache" });
    if (response.status < 500) await cache.put(name, response.clone());
    return response;
  } catch {
    return (await cache.match(name)) ?? Response.error();
  }
}

async function install() {
  const [index] = await Promise.all(BESIDE.map(refreshed));
  if (!(await index.text()).includes(SITE.page)) throw new Error("the host is part-way updated");
  // What worked offline before must do so after.
  const had = (await Promise.all((await ownCaches()).map(namesIn))).flat().map(partOf);
  const optional = Object.keys(SITE.optional).filter((name) => had.includes(partOf(name)));
  await Promise.all([...Object.keys(SITE.core), ...optional].map(fetchAndKeep));
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(family));
const namesIn = async (cache) =>
  (await (await caches.open(cache)).keys()).map(({ url }) => url.slice(home.length));
const partOf = (name) => name.split("-")[0];

async function activate() {
  const old = (await ownCaches()).filter((name) => name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function beside(name) {
  return (await (await caches.open(current)).match(name)) ?? fetch(name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  if (event.data === "take over") return skipWaiting();
  const all = Promise.all(Object.keys(SITE.optional).map(fetchAndKeep));
  const reply = (isKept) => () => event.ports[0].postMessage(isKept);
  event.waitUntil(all.then(reply(true), reply(false)));
});
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(home)) return;
  const name = address.slice(home.length).replace(/^(index\.html)?$/, "./");
  if (name === "puzzles.jsonl") event.respondWith(refreshed(name));
  else if (BESIDE.includes(name)) event.respondWith(beside(name));
  else if (Object.hasOwn(hashes, name)) event.respondWith(fetchAndKeep(name));
});
