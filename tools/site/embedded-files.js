// The modules and tracks inside the single HTML file, which tools/src/site_files/single_file.rs writes.

const table = document.getElementById('embedded-files');

/** Whether the page is the single HTML file, which has no server. */
export const isSingleFile = table !== null;

/**
 * The `data:` URL of each embedded file, by its relative URL on a site.
 * @type {Record<string, string | undefined>}
 */
export const embeddedUrls = JSON.parse(table?.textContent ?? '{}');

/**
 * Returns a URL from which a worklet can load `source`. In a `file:` page, Chromium refuses it a `blob:` URL.
 * @param {BufferSource} source
 */
export function createWorkletUrl(source) {
  const type = 'text/javascript';
  if (isSingleFile) return `data:${type},${encodeURIComponent(new TextDecoder().decode(source))}`;
  return URL.createObjectURL(new Blob([source], { type }));
}
