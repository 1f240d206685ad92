// Shows one tick. The image and the state load immediately, and the rest loads after a debounce delay.

import { postJson, sendQueries } from './api.js';
import { renderCallItem } from './call-item.js';
import { HEIGHT, WIDTH, drawCalls, drawFrame, drawOverdraw, getPixelPosition, showCursor } from './canvas.js';
import { createElement, getElement, showError } from './dom.js';
import { renderSnapshotTree } from './snapshot-tree.js';
import { renderStateTree } from './state-tree.js';

/** Draw calls are fetched once the tick has been unchanged for this long. */
const DEBOUNCE_MS = 120;
/** @type {Record<string, number[]>} */
const ARROW_OFFSETS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const callSlider = getElement('step', HTMLInputElement);
const overdrawButton = getElement('overdraw', HTMLButtonElement);

/**
 * Wraps `task` so that all calls made while it runs cause a single further run. Scrubbing then builds no backlog.
 * @param {() => Promise<void>} task
 */
function coalesceCalls(task) {
  let isRunning = false;
  let isPending = false;
  return async () => {
    isPending = true;
    if (isRunning) return;
    isRunning = true;
    while (isPending) {
      isPending = false;
      await task().catch(showError);
    }
    isRunning = false;
  };
}

export class FrameView {
  tick = 0;
  /** @type {{ x: number, y: number } | undefined} */
  #selectedPixel;
  /** The number of draw calls to show. `Infinity` shows the complete frame. */
  #callLimit = Infinity;
  /** @type {import('./api.js').FrameImage} */
  #image = { pixels: '0'.repeat(WIDTH * HEIGHT), palette: ['#000000'] };
  /** @type {{ tick: number, calls: import('./api.js').CallPixels[] }} */
  #callCache = { tick: -1, calls: [] };
  #debounceTimer = 0;
  #onSelectPath;
  #onEdit;

  /**
   * @param {(path: string) => void} onSelectPath Called with the path of a state value that is clicked.
   * @param {(path: string, json: string) => void} onEdit Called with the new value of a field of the snapshot.
   */
  constructor(onSelectPath, onEdit) {
    this.#onEdit = onEdit;
    this.#onSelectPath = onSelectPath;
    const stage = getElement('stage', HTMLElement);
    stage.onclick = (event) => this.selectPixel(getPixelPosition(event));
    stage.onkeydown = (event) => {
      const [dx, dy] = ARROW_OFFSETS[event.key]?.map((offset) => offset * (event.shiftKey ? 10 : 1)) ?? [];
      if (dx === undefined) return;
      event.preventDefault();
      const pixel = this.#selectedPixel;
      this.selectPixel(pixel ? { x: pixel.x + dx, y: pixel.y + dy } : { x: WIDTH / 2, y: HEIGHT / 2 });
    };
    callSlider.oninput = () => this.#setCallLimit(callSlider.valueAsNumber);
    overdrawButton.onclick = () => {
      overdrawButton.ariaPressed = String(overdrawButton.ariaPressed !== 'true');
      this.#renderCalls();
    };
  }

  /** @param {number} tick */
  showTick(tick) {
    this.tick = tick;
    this.#callLimit = Infinity;
    this.#renderTick();
  }

  /** @param {{ x: number, y: number }} pixel It is clamped to the frame. */
  selectPixel({ x, y }) {
    this.#selectedPixel = { x: Math.min(Math.max(x, 0), WIDTH - 1), y: Math.min(Math.max(y, 0), HEIGHT - 1) };
    showCursor(this.#selectedPixel);
    this.#renderCalls();
  }

  /** @param {number} delta The number of draw calls to add to the frame, or to remove if negative. */
  stepCalls(delta) {
    this.#setCallLimit(Math.max(Math.min(this.#callLimit, this.#callCache.calls.length) + delta, 0));
  }

  #setCallLimit = (/** @type {number} */ callLimit) => {
    this.#callLimit = callLimit;
    this.#renderCalls();
  };

  #renderTick = coalesceCalls(async () => {
    const { tick } = this;
    clearTimeout(this.#debounceTimer);
    const lines = [`seek ${Math.max(tick - 1, 0)}`, 'show', `seek ${tick}`, 'show', 'ask picture'];
    // The previous tick is used only to highlight changes, so an error in its response is ignored.
    const [previous, current, image] = await postJson('ask', lines);
    const error = current.error ?? image.error;
    if (error) throw new Error(error);
    this.#image = image;
    if (overdrawButton.ariaPressed === 'true') await this.#renderCalls();
    else drawFrame(image);
    renderStateTree(current.state, previous.state ?? current.state, this.#onSelectPath);
    document.body.dataset.tick = String(tick);
    this.#debounceTimer = setTimeout(() => this.#renderCalls().then(this.#renderSnapshot), DEBOUNCE_MS);
  });

  #renderSnapshot = coalesceCalls(async () => {
    const { tick } = this;
    const [{ snapshot }] = await sendQueries(`seek ${tick}`, 'ask snapshot');
    if (tick !== this.tick) return;
    renderSnapshotTree(snapshot, this.#onEdit);
    document.body.dataset.snapshotTick = String(tick);
  });

  #renderCalls = coalesceCalls(async () => {
    const { tick } = this;
    if (this.#callCache.tick !== tick) {
      const [{ calls }] = await sendQueries(`seek ${tick}`, 'ask calls');
      this.#callCache = { tick, calls };
    }
    if (tick !== this.tick) return;
    const callCount = this.#callCache.calls.length;
    const visibleCalls = this.#callCache.calls.slice(0, this.#callLimit);
    const isStepping = this.#callLimit <= callCount;
    const label = getElement('call-label', HTMLElement);
    label.textContent = isStepping ? `call ${visibleCalls.length} of ${callCount}` : `${callCount} calls`;
    callSlider.max = String(callCount);
    callSlider.valueAsNumber = visibleCalls.length;
    if (overdrawButton.ariaPressed === 'true') {
      const { mean, max } = drawOverdraw(visibleCalls);
      label.append(`; a pixel is painted ${mean.toFixed(1)} times, at most ${max}`);
    } else if (visibleCalls.length < callCount) {
      drawCalls(visibleCalls, this.#image.palette);
    } else {
      drawFrame(this.#image);
    }
    await this.#renderCurrentCall(tick, isStepping ? visibleCalls.length : 0);
    await this.#renderPixelHistory(tick);
  });

  /**
   * @param {number} tick
   * @param {number} callNumber Counted from 1. 0 hides the panel.
   */
  async #renderCurrentCall(tick, callNumber) {
    const calls = callNumber ? await sendQueries(`seek ${tick}`, `ask call ${callNumber}`) : [];
    const items = calls.map((call) => renderCallItem(call, 1, this.#setCallLimit));
    getElement('call', HTMLElement).replaceChildren(...(await Promise.all(items)));
    getElement('call-panel', HTMLElement).hidden = !callNumber;
  }

  /** @param {number} tick */
  async #renderPixelHistory(tick) {
    if (!this.#selectedPixel) return;
    const { x, y } = this.#selectedPixel;
    showCursor(this.#selectedPixel);
    /** @type {{ calls: import('./api.js').CallDetails[] }[]} */
    const [{ calls }] = await sendQueries(`seek ${tick}`, `ask pixel ${x} ${y}`);
    const list = getElement('history', HTMLElement);
    const key = `${tick} ${x} ${y}`;
    // Rebuilding an unchanged list would remove keyboard focus from the button that was just pressed.
    if (list.dataset.key === key) return;
    const items = calls.map((call) => renderCallItem(call, call === calls.at(-1) ? 1 : 0, this.#setCallLimit));
    list.replaceChildren(...(await Promise.all(items)));
    if (!calls.length) list.append(createElement('li', 'muted', 'No call drew this pixel, so it is Color::INK.'));
    list.dataset.key = key;
    list.scrollTop = list.scrollHeight;
    getElement('pixel', HTMLElement).textContent = `Pixel ${x}, ${y}: its draw calls, first to last`;
  }
}
