// Draws a frame on the inspector's canvas: complete, up to one draw call, or as an overdraw heat map.

import { getContext, getElement } from './dom.js';

export const WIDTH = 320;
export const HEIGHT = 180;
/** Heat map colours, indexed by the number of writes to a pixel. */
const OVERDRAW_PALETTE = ['#0d0b1a', '#1f3d8a', '#1fa39a', '#b4ec5e', '#ffc83d', '#f58b2e', '#f5554e', '#fffdf5'];

const canvas = getElement('screen', HTMLCanvasElement);

/**
 * @param {ArrayLike<number>} colorIndices One index into `palette` for each pixel, in row-major order.
 * @param {string[]} palette
 */
function drawIndices(colorIndices, palette) {
  const colors = palette.map((color) => parseInt(color.slice(1), 16));
  const image = new ImageData(WIDTH, HEIGHT);
  const bytes = new DataView(image.data.buffer);
  for (let index = 0; index < colorIndices.length; index++) {
    bytes.setUint32(index * 4, (colors[colorIndices[index]] << 8) | 0xff);
  }
  getContext(canvas).putImageData(image, 0, 0);
}

/**
 * Decodes one base-32 digit (0-9, a-v) per pixel into palette indices.
 * @param {string} digits
 */
function decodePixels(digits) {
  const colorIndices = new Uint8Array(digits.length);
  for (let index = 0; index < digits.length; index++) {
    const code = digits.charCodeAt(index);
    colorIndices[index] = code < 97 ? code - 48 : code - 87;
  }
  return colorIndices;
}

/** @param {import('./api.js').FrameImage} image */
export function drawFrame({ pixels, palette }) {
  drawIndices(decodePixels(pixels), palette);
}

/**
 * Draws the partial frame that `calls` produce.
 * @param {import('./api.js').CallPixels[]} calls
 * @param {string[]} palette
 */
export function drawCalls(calls, palette) {
  const colorIndices = new Uint8Array(WIDTH * HEIGHT);
  for (const [offset, digits] of calls.flatMap((call) => call.painted)) colorIndices.set(decodePixels(digits), offset);
  drawIndices(colorIndices, palette);
}

/**
 * Draws the overdraw heat map of `calls`. Returns the mean and maximum number of writes per pixel.
 * @param {import('./api.js').CallPixels[]} calls
 */
export function drawOverdraw(calls) {
  const writeCounts = new Uint32Array(WIDTH * HEIGHT);
  for (const [offset, digits] of calls.flatMap((call) => call.painted)) {
    for (let index = offset; index < offset + digits.length; index++) writeCounts[index]++;
  }
  drawIndices(writeCounts.map((count) => Math.min(count, OVERDRAW_PALETTE.length - 1)), OVERDRAW_PALETTE);
  return {
    mean: writeCounts.reduce((sum, count) => sum + count) / writeCounts.length,
    max: writeCounts.reduce((max, count) => Math.max(max, count)),
  };
}

/**
 * Moves the cursor to `pixel`, and centres the magnifier on it.
 * @param {{ x: number, y: number }} pixel
 */
export function showCursor({ x, y }) {
  const cursor = getElement('cursor', HTMLElement);
  cursor.hidden = false;
  cursor.style.left = `${(x / WIDTH) * 100}%`;
  cursor.style.top = `${(y / HEIGHT) * 100}%`;
  const magnifier = getElement('magnifier', HTMLCanvasElement);
  magnifier.hidden = false;
  const context = getContext(magnifier);
  context.clearRect(0, 0, magnifier.width, magnifier.height);
  context.drawImage(canvas, (magnifier.width >> 1) - x, (magnifier.height >> 1) - y);
}

/**
 * Converts the position of `event` to frame coordinates.
 * @param {MouseEvent} event
 */
export function getPixelPosition({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return { x: Math.floor(((clientX - left) / width) * WIDTH), y: Math.floor(((clientY - top) / height) * HEIGHT) };
}
