// A static file host like a typical real one: the site is in a subdirectory, and responses are cacheable.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { findSiteFile, stripBuildId } from './native.js';

const BASE_PATH = '/games/some%20where/';
const MEDIA_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/**
 * Serves `directory` until `test` ends, and returns an object with these properties:
 * - `url`: the site's URL.
 * - `directory`: assigning another one deploys a different build.
 * - `intercept`: if set, it is called with a file's name without its build id, the request and the response. A truthy
 *   result means that it has taken over the response.
 * - `notFoundPaths`: the paths that have been answered with 404.
 * - `stop()`: closes the server and its connections.
 */
export async function startStaticHost(test, directory) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, site.url);
    const name = pathname.startsWith(BASE_PATH) ? pathname.slice(BASE_PATH.length) || 'index.html' : 'outside-the-site';
    if (await site.intercept?.(stripBuildId(name), request, response)) return;
    const body = await readFile(path.join(site.directory, path.basename(name))).catch(() => null);
    if (!body) site.notFoundPaths.push(pathname);
    const mediaType = MEDIA_TYPES[path.extname(name)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'Content-Type': mediaType, 'Cache-Control': 'max-age=600' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  const site = { url: `http://127.0.0.1:${server.address().port}${BASE_PATH}`, directory, notFoundPaths: [], stop };
  test.after(stop);
  return site;
}

/** Ends `response` with the start.js of `site`, preceded by `source`. For pages that Playwright does not drive. */
export function respondWithInjectedScript(site, response, source) {
  const startScript = readFileSync(findSiteFile(site.directory, 'start.js'), 'utf8');
  return response.setHeader('Content-Type', 'text/javascript').end(`${source}\n${startScript}`);
}

/** Ends `response` with the bundle of `site`, followed by `source`, in which `ffi.js` is `$ffi` and so on. */
export function respondWithExtendedBundle(site, response, source) {
  const bundle = readFileSync(findSiteFile(site.directory, 'main.js'), 'utf8');
  return response.setHeader('Content-Type', 'text/javascript').end(`${bundle}\n${source}`);
}
