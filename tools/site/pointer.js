// Mouse and touch input on the stage.

import { consoleElement, rootClasses, stage } from './dom.js';
import { postEvent } from './ffi.js';
import { canvas } from './screen.js';

/** @import { TouchPhase } from './protocol.js' */

/** Hundredths of a wheel notch per unit of `deltaY`, by `deltaMode`. A notch is about 100 pixels, 3 lines or a page. */
const WHEEL_SCALES = [1, 100 / 3, 100];
const MAX_WHEEL_DELTA = 1000;

/** Only the most recent touch is tracked. */
let activePointerId = -1;

/**
 * Returns the position of `event` in the console's pixels.
 * @param {PointerEvent} event
 */
function getPosition(event) {
  const bounds = canvas.getBoundingClientRect();
  const scale = bounds.width / canvas.width || 1;
  return { x: Math.floor((event.clientX - bounds.left) / scale), y: Math.floor((event.clientY - bounds.top) / scale) };
}

/**
 * @param {TouchPhase} phase
 * @param {PointerEvent} event
 */
function postPointerEvent(phase, event) {
  if (event.pointerType === 'mouse') {
    postEvent({ mouseMove: getPosition(event) });
    if (event.button === 0) postEvent({ leftMouseButton: Boolean(event.buttons & 1) });
    if (event.button === 2) postEvent({ rightMouseButton: Boolean(event.buttons & 2) });
    return;
  }
  if (phase === 'start') activePointerId = event.pointerId;
  if (activePointerId === event.pointerId) postEvent({ touch: { phase, ...getPosition(event) } });
}

/** @param {WheelEvent} event */
function handleWheel(event) {
  // With Ctrl, the wheel zooms the page.
  if (event.ctrlKey) return;
  const delta = event.deltaY * WHEEL_SCALES[event.deltaMode];
  postEvent({ wheel: Math.round(Math.max(-MAX_WHEEL_DELTA, Math.min(delta, MAX_WHEEL_DELTA))) });
}

export function initPointer() {
  stage.addEventListener('wheel', handleWheel, { passive: true });
  stage.addEventListener('contextmenu', (event) => event.preventDefault());
  stage.addEventListener('pointerdown', (event) => {
    stage.setPointerCapture(event.pointerId);
    postPointerEvent('start', event);
  });
  stage.addEventListener('pointermove', (event) => postPointerEvent('move', event));
  stage.addEventListener('pointerup', (event) => {
    postPointerEvent('end', event);
    // The touch controls appear only when the touch ends, because they move the canvas.
    if (event.pointerType === 'touch') rootClasses.add('touch');
  });
  consoleElement.addEventListener('contextmenu', (event) => {
    if (rootClasses.contains('touch')) event.preventDefault();
  });
  // Safari zooms on a double tap and magnifies on a long press, regardless of `touch-action`.
  for (const element of [stage, ...consoleElement.querySelectorAll('.pad')]) {
    element.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });
  }
  // A move without a start is no input, but it makes prompts name the on-screen buttons from the first frame.
  if (rootClasses.contains('touch')) postEvent({ touch: { phase: 'move', x: 0, y: 0 } });
}
