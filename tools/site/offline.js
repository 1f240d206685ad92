// The service worker. It has one cache for each build, and serves a build only when its cache is complete.
//
// index.html lists its build's files, and their names contain the build id. So the choice of index.html decides every
// other file, and a page never mixes two builds. This script is the same for all builds. Its URL and the cache names
// must not change, because installed workers update from that URL and leave caches with those names.

/**
 * @typedef {object} Build
 * @property {string} cacheName
 * @property {string} html The text of its index.html.
 * @property {string[]} requiredFiles The files that the console needs to start.
 * @property {string[]} optionalFiles The manifest, the home screen icons, and the modules that load on demand.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const INDEX_URL = `${SCOPE}index.html`;
/** Includes the scope, because other directories of this origin may hold other sites. */
const CACHE_PREFIX = `oxcade ${SCOPE} `;
const BUILD_PATTERN = /<meta name="oxcade-build" content="(\w+)" data-required="([^"]*)" data-optional="([^"]*)">/;

/** A navigation gets the cached build if no data arrives for this long. */
const STALL_TIMEOUT_MS = 1500;
/** It also gets the cached build if a newer one takes longer than this to download. The download continues. */
const UPDATE_TIMEOUT_MS = 5000;
/** A download is aborted after this long. */
const DOWNLOAD_TIMEOUT_MS = 240_000;

/**
 * Returns the build that `html` describes, or undefined if it is some other page.
 * @param {string} html
 * @returns {Build | undefined}
 */
function parseBuild(html) {
  const match = BUILD_PATTERN.exec(html);
  if (!match) return undefined;
  const [, id, required, optional] = match;
  return { cacheName: CACHE_PREFIX + id, html, requiredFiles: required.split(' '), optionalFiles: optional.split(' ') };
}

/** @param {string} file */
const isModule = (file) => file.endsWith('.wasm');

/**
 * Returns the name that the module at `url` has in every build, such as `importer`.
 * @param {string} url
 */
const getModuleName = (url) => url.match(/([^/]+)\.\w+\.wasm$/)?.[1];

/** The names of this site's caches, newest first. */
const listCacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX)).reverse();

/**
 * Returns the index.html in the cache `cacheName`, if all the files that it requires are there too.
 * @param {string} cacheName
 */
async function readCompleteIndex(cacheName) {
  const html = await (await caches.match(INDEX_URL, { cacheName }))?.text();
  if (html === undefined) return undefined;
  // An index.html with no file list was cached atomically with its files, by an earlier version of this script.
  const files = parseBuild(html)?.requiredFiles ?? [];
  const responses = await Promise.all(files.map((file) => caches.match(file, { cacheName })));
  return responses.every(Boolean) ? html : undefined;
}

/** Returns the index.html of the newest complete build, if there is one. */
async function findCompleteIndex() {
  for (const cacheName of await listCacheNames()) {
    const html = await readCompleteIndex(cacheName);
    if (html !== undefined) return html;
  }
  return undefined;
}

/** @param {string} html */
const createHtmlResponse = (html) => new Response(html, { headers: { 'Content-Type': 'text/html; charset=utf-8' } });

/**
 * Downloads `file` into `cache`, unless it is there already.
 * @param {Cache} cache
 * @param {string} file
 * @param {RequestCache} httpCacheMode
 * @param {() => void} [onData] Called for each chunk received.
 */
async function cacheFile(cache, file, httpCacheMode, onData) {
  if (await cache.match(file)) return;
  const response = await fetch(file, { cache: httpCacheMode, signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  const contentType = response.headers.get('Content-Type') ?? '';
  const reader = response.clone().body?.getReader();
  while (reader && !(await reader.read()).done) onData?.();
  const bytes = await response.arrayBuffer();
  // During a deployment, a host may return its index page for a missing file, or a partly uploaded module.
  const isValid = isModule(file) ? WebAssembly.validate(bytes) : !contentType.startsWith('text/html');
  if (!response.ok || !isValid) throw new Error(`the response for ${file} is invalid (status ${response.status})`);
  await cache.put(file, new Response(bytes, { headers: { 'Content-Type': contentType } }));
}

/**
 * Caches the index.html of `build`, and `files`.
 * @param {Build} build
 * @param {string[]} files
 * @param {RequestCache} httpCacheMode
 * @param {() => void} [onData]
 */
async function cacheBuild(build, files, httpCacheMode, onData) {
  const cache = await caches.open(build.cacheName);
  await cache.put(INDEX_URL, createHtmlResponse(build.html));
  await Promise.all(files.map((file) => cacheFile(cache, file, httpCacheMode, onData)));
}

/**
 * Caches each on-demand module of `build` of which any build's cache has a version, and which has thus been used.
 * @param {Build} build
 * @param {() => void} [onData]
 */
async function cacheUsedModules(build, onData) {
  const cachedNames = new Set();
  for (const cacheName of await listCacheNames()) {
    for (const { url } of await (await caches.open(cacheName)).keys()) cachedNames.add(getModuleName(url));
  }
  const usedModules = build.optionalFiles.filter((file) => isModule(file) && cachedNames.has(getModuleName(file)));
  await cacheBuild(build, usedModules, 'no-store', onData);
}

/**
 * Caches the build at `url`, except for its module, which the page stores. The page has downloaded the other files
 * already, so they usually come from the HTTP cache.
 * @param {string} url
 * @param {RequestCache} indexCacheMode
 */
async function cachePageFiles(url, indexCacheMode) {
  const build = parseBuild(await (await fetch(url, { cache: indexCacheMode })).text());
  if (build) await cacheBuild(build, build.requiredFiles.filter((file) => !isModule(file)), 'force-cache');
}

/**
 * Fetches the server's page. If it is a build that is not cached yet, resolves once all its required files are.
 * @param {Request} request
 * @param {() => void} onData
 */
async function fetchLatestPage(request, onData) {
  const response = await fetch(request, { cache: 'no-cache', signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  onData();
  // `oxcade-tools serve` sends `Refresh` while it builds the site. The cached build would hide that page.
  if (response.type === 'opaqueredirect' || response.headers.has('Refresh')) return response;
  if (!response.ok) throw new Error(`the server returned status ${response.status} for ${request.url}`);
  const build = parseBuild(await response.clone().text());
  if (!build) return response;
  // These come first, so that the build does not become complete without a module that has worked offline.
  await cacheUsedModules(build, onData);
  // With the HTTP cache, a request would wait for an earlier stalled request for the same file.
  await cacheBuild(build, build.requiredFiles, 'no-store', onData);
  return response;
}

/**
 * Returns the server's build if it can be cached in time, and otherwise the newest complete cached build.
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function handleNavigation(event) {
  const cachedHtml = await findCompleteIndex();
  if (cachedHtml === undefined) return fetch(event.request, { cache: 'no-cache' });
  return new Promise((resolve) => {
    const useCachedBuild = () => resolve(createHtmlResponse(cachedHtml));
    let stallTimer = 0;
    const restartStallTimer = () => {
      clearTimeout(stallTimer);
      stallTimer = setTimeout(useCachedBuild, STALL_TIMEOUT_MS);
    };
    restartStallTimer();
    setTimeout(useCachedBuild, UPDATE_TIMEOUT_MS);
    event.waitUntil(fetchLatestPage(event.request, restartStallTimer).then(resolve, useCachedBuild));
  });
}

/** @param {Request} request */
async function handleFileRequest(request) {
  for (const cacheName of await listCacheNames()) {
    const response = await caches.match(request.url, { cacheName });
    if (response) return response;
  }
  return fetch(request);
}

/**
 * Deletes the caches that were created before `cacheName`, unless another tab is open and may be using one.
 * @param {string} cacheName
 */
async function deleteOlderCaches(cacheName) {
  if ((await worker.clients.matchAll()).length > 1) return;
  const names = await listCacheNames();
  await Promise.all(names.slice(names.indexOf(cacheName) + 1).map((name) => caches.delete(name)));
}

/**
 * Completes the cache of the build that a page has loaded, and takes control of that page.
 * @param {string} buildId
 * @param {string} pageUrl
 */
async function handleBuildLoaded(buildId, pageUrl) {
  const cacheName = CACHE_PREFIX + buildId;
  if (!await readCompleteIndex(cacheName)) await cachePageFiles(pageUrl, 'force-cache');
  const build = parseBuild(await readCompleteIndex(cacheName) ?? '');
  if (!build) return;
  const cache = await caches.open(cacheName);
  await Promise.allSettled([
    // The older caches record which modules have been used, so they stay until this one has those modules.
    cacheUsedModules(build).then(() => deleteOlderCaches(cacheName)),
    ...build.optionalFiles.filter((file) => !isModule(file)).map((file) => cacheFile(cache, file, 'no-store')),
  ]);
  await worker.clients.claim();
}

worker.addEventListener('install', (event) => {
  // A failure must not prevent the installation: `handleBuildLoaded` tries again.
  event.waitUntil(cachePageFiles(SCOPE, 'no-cache').catch(console.warn).then(() => worker.skipWaiting()));
});

worker.addEventListener('message', (event) => {
  event.waitUntil(handleBuildLoaded(event.data, /** @type {Client} */ (event.source).url).catch(console.warn));
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname;
  if (request.method !== 'GET' || new URL('./', url).href !== SCOPE) return;
  if (request.mode !== 'navigate') event.respondWith(handleFileRequest(request));
  else if (url === SCOPE || url === INDEX_URL) event.respondWith(handleNavigation(event));
});
