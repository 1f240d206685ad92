// The page's share of the offline copy. It stores the modules that it downloads, so that the service worker
// (offline.js) need not download them again.

/** Undefined in the single HTML file, which needs no offline copy. */
const buildId = document.querySelector('meta[name=oxcade-build]')?.getAttribute('content');
/** Must match the names in offline.js. */
const CACHE_NAME = `oxcade ${new URL('./', location.href)} ${buildId}`;

/**
 * Adds a module to this build's cache. It never rejects: without the cache the game still runs, but not offline.
 * @param {string} url
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function cacheModule(url, bytes) {
  try {
    if (!buildId || !navigator.serviceWorker) return;
    const cache = await caches.open(CACHE_NAME);
    if (!await cache.match(url)) await cache.put(url, new Response(bytes));
  } catch (error) {
    console.warn(error);
  }
}

/** Tells the service worker that this build has loaded, so that it can complete the copy and delete older ones. */
export async function notifyBuildLoaded() {
  if (!buildId) return;
  const registration = await navigator.serviceWorker?.ready;
  registration?.active?.postMessage(buildId);
}
