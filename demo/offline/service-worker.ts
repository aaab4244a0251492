// Keeps the site for use offline, and adds the headers that threads need where the host does not.

declare const self: ServiceWorkerGlobalScope;
/** From the build. */
declare const SITE: { version: string; files: string[]; headers: Record<string, string> };

// Other sites on this origin have caches too.
const prefix = `infogain ${self.registration.scope} `;
const cacheName = prefix + SITE.version;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: 'no-cache' })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The page comes from the network if it can, so that a new version shows at once. */
async function find(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, '/');
  const kept = await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(request);
  return request.mode === 'navigate' ? fetch(request).catch(() => kept) : kept;
}

function isolated(response: Response): Response {
  const { body, status, statusText } = response;
  // A redirect cannot be read, and the page that it leads to comes through here again.
  if (status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(SITE.headers)) headers.set(name, value);
  return new Response(body, { status, statusText, headers });
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => event.respondWith(find(event.request).then(isolated)));

export {};
