// The canvas: its pixels, its size and fullscreen.

import { consoleElement, getElement, rootClasses, stage } from './dom.js';
import { postEvent, runQuery, viewModuleMemory } from './ffi.js';

/** A larger factor for `upscaledCanvas` costs time and makes no visible difference. */
const MAX_UPSCALE_FACTOR = 6;

export const canvas = getElement('#screen', HTMLCanvasElement);
const context = canvas.getContext('2d', { alpha: false });
/** Covers `canvas` with a filter, or at a fractional scale. It is upscaled by an integer, then resized smoothly. */
const upscaledCanvas = getElement('#upscaled-screen', HTMLCanvasElement);
let isFullscreenRequested = false;
let isFiltered = false;

/**
 * Wraps a whole frame's pixels, without copying them.
 * @param {Uint8Array<ArrayBuffer>} rgba
 * @param {number} width
 */
export const createImageData = (rgba, width = canvas.width) =>
  new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width);

/** @param {boolean} isCleared Whether `upscaledCanvas` has lost the previous frame. */
function drawUpscaled(isCleared) {
  const upscaledContext = upscaledCanvas.hidden ? null : upscaledCanvas.getContext('2d', { alpha: false });
  if (!upscaledContext) return;
  const { width, height } = upscaledCanvas;
  const result = isFiltered && runQuery({ filterFrame: [width / canvas.width, isCleared] });
  if (Array.isArray(result)) {
    const [address, top, rowCount] = result;
    const rgba = viewModuleMemory(address, width * height * 4);
    if (rgba) upscaledContext.putImageData(createImageData(rgba, width), 0, 0, 0, top, width, rowCount);
  } else {
    upscaledContext.imageSmoothingEnabled = false;
    upscaledContext.drawImage(canvas, 0, 0, width, height);
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} rgba
 * @param {boolean} needsFilter
 */
export function presentFrame(rgba, needsFilter) {
  context?.putImageData(createImageData(rgba), 0, 0);
  if (isFiltered === needsFilter) return drawUpscaled(false);
  isFiltered = needsFilter;
  layOutCanvas();
}

/**
 * Returns the scale of `upscaledCanvas` for a screen that is shown at `scale`.
 * @param {number} scale
 * @returns {number}
 */
function chooseUpscaleFactor(scale) {
  const factor = Math.max(Math.ceil(scale), 1);
  if (factor <= MAX_UPSCALE_FACTOR || !isFiltered) return Math.min(factor, MAX_UPSCALE_FACTOR);
  // A filter's pattern would beat with the display's pixels, unless the factor divides the scale.
  return factor % 2 === 0 ? chooseUpscaleFactor(factor / 2) : factor;
}

/**
 * Scales the canvas by the largest integer number of device pixels that fits, aligned to the device's pixel grid.
 * On a touch screen or in a frame, where space is short, it fills the stage at a fractional scale instead.
 */
function layOutCanvas() {
  const bounds = stage.getBoundingClientRect();
  const ratio = devicePixelRatio;
  // Layout rounds lengths, so a stage that fits an integer scale exactly can measure slightly less.
  const maxScale = Math.min((bounds.width * ratio + 0.5) / canvas.width, (bounds.height * ratio + 0.5) / canvas.height);
  const fillsStage = rootClasses.contains('touch') || rootClasses.contains('embedded') || maxScale < 1;
  const isIntegerScale = !fillsStage || maxScale % 1 < 0.01;
  const cssScale = (isIntegerScale ? Math.floor(maxScale) : maxScale - 0.5 / canvas.width) / ratio;
  const width = canvas.width * cssScale;
  const height = canvas.height * cssScale;
  /** @type {(start: number, freeSpace: number) => string} */
  const getCenteredOffset = (start, freeSpace) => `${Math.round((start + freeSpace / 2) * ratio) / ratio - start}px`;
  const geometry = {
    width: `${width}px`,
    height: `${height}px`,
    left: getCenteredOffset(bounds.left + scrollX, bounds.width - width),
    top: getCenteredOffset(bounds.top + scrollY, bounds.height - height),
  };
  Object.assign(canvas.style, geometry);
  Object.assign(upscaledCanvas.style, geometry);
  const upscaleFactor = chooseUpscaleFactor(isIntegerScale ? Math.floor(maxScale) : maxScale);
  upscaledCanvas.hidden = (isIntegerScale && !isFiltered) || canvas.hidden;
  upscaledCanvas.width = canvas.width * upscaleFactor;
  upscaledCanvas.height = canvas.height * upscaleFactor;
  drawUpscaled(true);
}

/** Moving a window to another display can change its pixel ratio without resizing it. */
function watchPixelRatio() {
  layOutCanvas();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchPixelRatio, { once: true });
}

function postFullscreenState() {
  isFullscreenRequested = Boolean(document.fullscreenElement);
  postEvent({ fullscreenChanged: isFullscreenRequested });
}

/** @param {boolean} isFullscreen */
async function setFullscreen(isFullscreen) {
  try {
    await (isFullscreen ? consoleElement.requestFullscreen({ navigationUI: 'hide' }) : document.exitFullscreen());
  } catch {
    postFullscreenState();
  }
}

/**
 * Enters or leaves fullscreen when the console's setting changes.
 * @param {boolean} isFullscreen
 */
export function syncFullscreen(isFullscreen) {
  if (isFullscreen === isFullscreenRequested) return;
  isFullscreenRequested = isFullscreen;
  setFullscreen(isFullscreen);
}

export function hideCanvas() {
  canvas.hidden = true;
  upscaledCanvas.hidden = true;
}

export function initScreen() {
  canvas.hidden = false;
  watchPixelRatio();
  new ResizeObserver(layOutCanvas).observe(stage);
  const fullscreenButton = getElement('#fullscreen', HTMLElement);
  fullscreenButton.hidden = !document.fullscreenEnabled;
  fullscreenButton.addEventListener('click', () => setFullscreen(!document.fullscreenElement));
  document.addEventListener('fullscreenchange', postFullscreenState);
  // The instructions are outside the fullscreen element.
  getElement('.tools a', HTMLElement).addEventListener('click', () => {
    if (document.fullscreenElement) setFullscreen(false);
  });
}
