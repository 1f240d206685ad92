// Gives the page the title and icon of the program's cart, if it has only one.

import { rootClasses } from './dom.js';

/** @import { ProgramInfo } from './protocol.js' */

const SMALL_ICON_SIZE = 192;
const LARGE_ICON_SIZE = 512;

/** @param {number} size The width and height in pixels. */
const createCanvas = (size) => Object.assign(document.createElement('canvas'), { width: size, height: size });

/**
 * Returns a data URL of `icon`, scaled without smoothing to `size` pixels square.
 * @param {HTMLCanvasElement} icon
 * @param {number} size
 */
function createIconUrl(icon, size) {
  const scaled = createCanvas(size);
  const context = scaled.getContext('2d');
  if (context) {
    context.imageSmoothingEnabled = false;
    context.drawImage(icon, 0, 0, size, size);
  }
  return scaled.toDataURL();
}

/**
 * Replaces the name and icons in the web app manifest, which a home screen shows.
 * @param {string} name
 * @param {HTMLCanvasElement} icon
 */
async function updateManifest(name, icon) {
  // The single HTML file has no manifest.
  const link = document.querySelector('link[rel=manifest]');
  if (!(link instanceof HTMLLinkElement) || link.href.startsWith('data:')) return;
  const siteUrl = new URL('./', location.href).href;
  const icons = [SMALL_ICON_SIZE, LARGE_ICON_SIZE]
    .map((size) => ({ src: createIconUrl(icon, size), sizes: `${size}x${size}`, type: 'image/png' }));
  const defaults = await (await fetch(link.href)).json();
  const manifest = { ...defaults, name, short_name: name, start_url: siteUrl, scope: siteUrl, icons };
  link.href = `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}`;
}

/**
 * @param {ProgramInfo} program
 * @param {Uint8Array} iconRgba
 */
export function applyBranding({ title, iconSize, hasRewind }, iconRgba) {
  rootClasses.toggle('no-rewind', !hasRewind);
  if (title === null) return;
  rootClasses.add('single-cart');
  document.title = title;
  for (const element of document.querySelectorAll('.name')) element.textContent = title;
  const icon = createCanvas(iconSize);
  icon.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(iconRgba), iconSize), 0, 0);
  const iconUrl = createIconUrl(icon, SMALL_ICON_SIZE);
  for (const image of document.querySelectorAll('#console img')) image.setAttribute('src', iconUrl);
  for (const link of document.querySelectorAll('link[rel$=icon]')) link.setAttribute('href', iconUrl);
  updateManifest(title, icon).catch(console.warn);
}
