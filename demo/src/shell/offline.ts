/** How long the first visit waits for threads before it goes on with one, in milliseconds. */
const patience = 2500;

/**
 * Installs the service worker. On a host that sends no isolation headers the page has threads only
 * once it has come through that worker, so the first visit reloads before there is work to lose.
 */
export function installOffline(): Promise<'reload' | 'ready'> {
  const isSite = document.querySelector('link[rel=manifest]') !== null;
  if (!isSite || !('serviceWorker' in navigator)) return Promise.resolve('ready');
  const { serviceWorker } = navigator;
  return new Promise((resolve) => {
    const goOn = (): void => resolve('ready');
    if (crossOriginIsolated || serviceWorker.controller) goOn();
    serviceWorker.addEventListener('controllerchange', () => resolve('reload'));
    serviceWorker
      .register('service-worker.js')
      .then(({ active }) => active && goOn())
      .catch(goOn);
    setTimeout(goOn, patience);
  });
}
