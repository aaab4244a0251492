// Keeps the site for use offline, and adds the headers that threads need where the host does not.
// It leaves every other page of the origin alone, also one that later takes the site's address.

declare const self: ServiceWorkerGlobalScope;
/** From the build. Every version of the page holds `mark`. */
declare const SITE: {
  version: string;
  assets: string[];
  mark: string;
  headers: Record<string, string>;
};

const home = self.registration.scope;
const assets = SITE.assets.map((name) => home + name);
// Other sites on this origin have caches too.
const prefix = `infogain ${home} `;
const cacheName = prefix + SITE.version;
/** How long the host has to send the page, in milliseconds. */
const deadline = 2000;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([home, ...assets].map((url) => new Request(url, { cache: 'no-cache' })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

const kept = (url: string): Promise<Response | undefined> =>
  caches.match(url, { cacheName, ignoreVary: true });

function isolated({ body, status, statusText, headers: given }: Response): Response {
  const headers = new Headers(given);
  for (const [name, value] of Object.entries(SITE.headers)) headers.set(name, value);
  return new Response(body, { status, statusText, headers });
}

async function fromHost(request: Request, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(request, { signal });
  if (!response.ok) return response;
  if ((await response.clone().text()).includes(SITE.mark)) return isolated(response);
  await Promise.all([self.registration.unregister(), caches.delete(cacheName)]);
  return response;
}

/** It comes from the host if that answers well and in time, so that a new version shows at once. */
async function page(request: Request): Promise<Response> {
  const spare = await kept(home);
  if (!spare) return fromHost(request);
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), deadline);
  const response = await fromHost(request, controller.signal).catch(() => undefined);
  clearTimeout(timer);
  return response && response.status < 500 ? response : isolated(spare);
}

function respond(event: FetchEvent): void {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '');
  if (request.method !== 'GET') return;
  if (request.mode === 'navigate' && [home, `${home}index.html`].includes(url))
    event.respondWith(page(request));
  else if (assets.includes(url))
    event.respondWith(kept(url).then((response) => response ?? fetch(request)));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', respond);

export {};
