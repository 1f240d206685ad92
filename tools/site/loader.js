// Downloads the site's files.

import { embeddedUrls } from './embedded-files.js';
import { showProgress, showStatus } from './status.js';

const RETRY_DELAY_MS = 3000;

/**
 * Downloads `url`. Rejects with a `TypeError` if the connection fails, and with an `Error` on an HTTP error status.
 * @param {string} url
 * @param {(byteCount: number) => void} [onProgress] Gets the number of decompressed bytes received so far.
 */
export async function fetchBytes(url, onProgress) {
  const response = await fetch(embeddedUrls[url] ?? url);
  if (!response.ok || !response.body) throw new Error(`the server returned status ${response.status} for ${url}`);
  const reader = response.body.getReader();
  const chunks = [];
  let byteCount = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    byteCount += chunk.value.length;
    onProgress?.(byteCount);
  }
  const bytes = new Uint8Array(byteCount);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/**
 * Like `fetchBytes`, but retries for as long as the connection fails.
 * @param {string} url
 * @param {(byteCount: number) => void} [onProgress]
 */
export async function fetchWithRetry(url, onProgress) {
  for (;;) {
    try {
      return await fetchBytes(url, onProgress);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      showStatus('The connection failed. Trying again…');
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    }
  }
}

/**
 * Downloads the console's module, and updates the progress bar.
 * @param {string} url
 */
export function fetchModule(url) {
  return fetchWithRetry(url, (byteCount) => {
    showStatus('Loading…');
    showProgress(byteCount);
  });
}
