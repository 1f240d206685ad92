// The timeline tracks below the tick slider: event markers and value charts that span the whole run.

import { getContext, getElement } from './dom.js';

const TRACK_COLORS = {
  input: '#62b4ff', sounds: '#f57fc4', results: '#b4ec5e', failures: '#f5554e',
  chart: '#8ef0e6', update: '#f58b2e', draw: '#9152cc',
};
const PLAYHEAD_COLOR = '#ffc83d';
/** A click within this many pixels of a marker seeks to the marker's tick. */
const SNAP_DISTANCE = 5;

/**
 * @typedef {keyof typeof TRACK_COLORS} TrackName
 * @typedef {[tick: number, value: number | null][]} DataPoints One point for each tick on which the value changes.
 * @typedef {{ canvas: HTMLCanvasElement, ticks: number[], points?: DataPoints, image?: ImageData }} Track
 */

export class Timeline {
  /** @type {Map<TrackName, Track>} */
  #tracks = new Map();
  #playheadTick = 0;
  #endTick;
  #onSeek;

  /**
   * @param {number} endTick
   * @param {(tick: number) => void} onSeek Called when a track is clicked.
   */
  constructor(endTick, onSeek) {
    this.#endTick = Math.max(endTick, 1);
    this.#onSeek = onSeek;
    addEventListener('resize', () => {
      for (const [name, track] of this.#tracks) this.#renderTrack(name, track);
    });
  }

  /**
   * @param {TrackName} name
   * @param {import('./api.js').EventList} events
   */
  showMarkers(name, events) {
    const canvas = getElement(`track-${name}`, HTMLCanvasElement);
    this.#renderTrack(name, { canvas, ticks: events.map(([tick]) => tick) });
  }

  /**
   * @param {TrackName} name
   * @param {string} title
   * @param {DataPoints} points
   */
  showChart(name, title, points, unit = '') {
    const [min, max] = getValueRange(points);
    const label = getElement(`label-${name}`, HTMLElement);
    label.hidden = false;
    label.textContent = `${title}\n${min} to ${max}${unit}`;
    label.title = label.textContent;
    const canvas = getElement(`track-${name}`, HTMLCanvasElement);
    canvas.hidden = false;
    this.#renderTrack(name, { canvas, ticks: [], points });
  }

  /** @param {number} tick */
  movePlayhead(tick) {
    this.#playheadTick = tick;
    for (const { canvas, image } of this.#tracks.values()) {
      const context = getContext(canvas);
      if (image) context.putImageData(image, 0, 0);
      context.fillStyle = PLAYHEAD_COLOR;
      context.fillRect(this.#getColumn(tick, canvas), 0, 1, canvas.height);
    }
  }

  /**
   * Returns the x coordinate of `tick` on `canvas`.
   * @param {number} tick
   * @param {HTMLCanvasElement} canvas
   */
  #getColumn(tick, canvas) {
    return Math.round((tick / this.#endTick) * (canvas.width - 1));
  }

  /**
   * Draws `track` at the current size of its canvas, and caches the image for `movePlayhead`.
   * @param {TrackName} name
   * @param {Track} track
   */
  #renderTrack(name, track) {
    const { canvas, ticks, points = [] } = track;
    const width = canvas.clientWidth || 1;
    const height = canvas.clientHeight || 1;
    canvas.width = width;
    canvas.height = height;
    const context = getContext(canvas);
    context.fillStyle = TRACK_COLORS[name];
    for (const column of new Set(ticks.map((tick) => this.#getColumn(tick, canvas)))) {
      context.fillRect(column - 1, 2, 3, height - 4);
    }
    const [min, max] = getValueRange(points);
    for (const [index, [tick, value]] of points.entries()) {
      if (value === null) continue;
      const left = this.#getColumn(tick, canvas);
      const right = this.#getColumn(points[index + 1]?.[0] ?? this.#endTick, canvas);
      const barHeight = 2 + Math.round(((value - min) / (max - min || 1)) * (height - 4));
      context.fillRect(left, height - barHeight, Math.max(right - left, 1), barHeight);
    }
    this.#tracks.set(name, { ...track, image: context.getImageData(0, 0, width, height) });
    canvas.onclick = ({ offsetX }) => {
      const getDistance = (/** @type {number} */ tick) => Math.abs(this.#getColumn(tick, canvas) - offsetX);
      const nearbyTicks = ticks.filter((tick) => getDistance(tick) <= SNAP_DISTANCE);
      nearbyTicks.sort((first, second) => getDistance(first) - getDistance(second));
      this.#onSeek(nearbyTicks[0] ?? Math.round((offsetX / (width - 1)) * this.#endTick));
    };
    this.movePlayhead(this.#playheadTick);
  }
}

/**
 * Returns the minimum and maximum value of `points`, or zeros if there are no values.
 * @param {DataPoints} points
 */
function getValueRange(points) {
  const values = points.flatMap(([, value]) => value ?? []);
  const initial = values[0] ?? 0;
  return [
    values.reduce((min, value) => Math.min(min, value), initial),
    values.reduce((max, value) => Math.max(max, value), initial),
  ];
}
