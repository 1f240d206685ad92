// Entry point of the inspector page. It owns the current tick, and passes it to the frame view and the timeline.

import { postJson, sendQueries } from './api.js';
import { createButton, createElement, getElement, showError, showStatus } from './dom.js';
import { FrameView } from './frame-view.js';
import { revealPath } from './snapshot-tree.js';
import { Timeline } from './timeline.js';

const TICKS_PER_SECOND = 60;
const EVENT_KINDS = /** @type {const} */ (['input', 'sounds', 'results', 'failures']);
const COMPARISON_OPERATOR = /[<>=!]/;

const tickSlider = getElement('scrub', HTMLInputElement);
const tickInput = getElement('tick', HTMLInputElement);
const queryInput = getElement('query', HTMLInputElement);
const playButton = getElement('play', HTMLButtonElement);

/**
 * @type {{ name: string, tick: number | null, pixel: [number, number] | null,
 *   edits: { tick: number, path: string, json: string }[] }}
 */
const summary = await postJson('about', null).catch((error) => {
  showError(error);
  throw error;
});
/** @type {import('./api.js').TimelineEvents[]} */
const [events] = await sendQueries('ask marks');
const frameView = new FrameView(
  (path) => runWithStatus(`Charting ${path}…`, () => chartValue(path)),
  (path, json) => runWithStatus('Playing on…', () => editValue(path, json)),
);
const timeline = new Timeline(events.end, seekToTick);

/**
 * Formats `tick` as minutes and seconds.
 * @param {number} tick
 */
function formatTime(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} requestedTick It is rounded and clamped to the run. */
function seekToTick(requestedTick) {
  const tick = Math.min(Math.max(Math.round(requestedTick) || 0, 0), events.end);
  tickSlider.valueAsNumber = tick;
  tickInput.valueAsNumber = tick;
  getElement('length', HTMLElement).textContent = `of ${events.end}, at ${formatTime(tick)}`;
  const eventLabels = EVENT_KINDS.flatMap((kind) => {
    const texts = events[kind].filter(([eventTick]) => eventTick === tick).map(([, text]) => text);
    return texts.length ? createElement('span', kind === 'failures' ? 'wrong' : '', `${texts.join(', ')}   `) : [];
  });
  getElement('happenings', HTMLElement).replaceChildren(...eventLabels);
  timeline.movePlayhead(tick);
  showStatus('');
  frameView.showTick(tick);
}

/**
 * Shows `progressText` while `task` runs, and then the text that it returns or its error.
 * @param {string} progressText
 * @param {() => Promise<string>} task
 */
function runWithStatus(progressText, task) {
  showStatus(progressText);
  task().then(showStatus, showError);
}

/** @param {string} path The path of a state value. */
async function chartValue(path) {
  queryInput.value = path;
  updateSearchLabel();
  /** @type {{ points: import('./timeline.js').DataPoints }[]} */
  const [{ points }] = await sendQueries(`ask chart ${path}`);
  if (points.every(([, value]) => value === null)) return `${path} is not a number, but you can find its changes.`;
  timeline.showChart('chart', path, points);
  return '';
}

function updateSearchLabel() {
  getElement('go', HTMLElement).textContent = COMPARISON_OPERATOR.test(queryInput.value) ? 'First tick' : 'Next change';
}

/** @param {string} query A condition, to seek to its first tick, or a state path, to seek to its next change. */
async function searchRun(query) {
  const isCondition = COMPARISON_OPERATOR.test(query);
  const [{ tick }] = await sendQueries(`seek ${frameView.tick}`, `ask ${isCondition ? 'until' : 'change'} ${query}`);
  if (tick === null) return isCondition ? `${query} never holds.` : `${query} does not change after this tick.`;
  seekToTick(tick);
  return isCondition ? `${query} first holds at tick ${tick}.` : `${query} changes at tick ${tick}.`;
}

/** Charts the duration of `update` and `draw` on every tick, and adds a button for the slowest tick of each. */
async function profileRun() {
  /** @type {Record<'update' | 'draw', [number, number][]>[]} */
  const [durations] = await sendQueries('ask times');
  const container = getElement('slowest', HTMLElement);
  container.hidden = false;
  container.replaceChildren();
  for (const name of /** @type {const} */ (['update', 'draw'])) {
    timeline.showChart(name, name, durations[name], ' µs');
    const [tick, micros] = durations[name].reduce((max, point) => (point[1] > max[1] ? point : max), [0, 0]);
    const text = `Slowest ${name}: ${micros} µs, at tick ${tick}`;
    container.append(createButton(text, 'Seek to this tick', () => seekToTick(tick)));
  }
  return '';
}

async function saveGolden() {
  return `Saved ${await postJson('golden', frameView.tick)}, with its image.`;
}

/**
 * Loads the page again, because the run has changed.
 * @param {number} tick The tick to show.
 */
function reloadAtTick(tick) {
  location.hash = String(tick);
  location.reload();
  return '';
}

/**
 * @param {string} path
 * @param {string} json
 */
async function editValue(path, json) {
  const { tick } = frameView;
  await postJson('edit', { tick, path, json });
  // Like input, an edit takes effect between two ticks.
  return reloadAtTick(tick + 1);
}

async function discardEdits() {
  await postJson('revert', null);
  return reloadAtTick(frameView.tick);
}

async function openWindow() {
  await postJson('window', frameView.tick);
  return `A window is open at tick ${frameView.tick}.`;
}

/** @type {number | undefined} */
let playbackTimer;

function togglePlayback() {
  clearInterval(playbackTimer);
  playButton.ariaPressed = String(playButton.ariaPressed !== 'true');
  if (playButton.ariaPressed === 'false') return;
  if (frameView.tick === events.end) seekToTick(0);
  let previousTime = performance.now();
  let accumulatedTicks = 0;
  playbackTimer = setInterval(() => {
    const now = performance.now();
    accumulatedTicks += ((now - previousTime) * TICKS_PER_SECOND) / 1000;
    previousTime = now;
    seekToTick(frameView.tick + Math.floor(accumulatedTicks));
    accumulatedTicks %= 1;
    if (frameView.tick === events.end) togglePlayback();
  }, 1000 / TICKS_PER_SECOND);
}

/** Seeks to the next result or failure, and wraps around after the last one. */
function seekToNextResult() {
  const ticks = [...events.results, ...events.failures].map(([tick]) => tick).sort((first, second) => first - second);
  seekToTick(ticks.find((tick) => tick > frameView.tick) ?? ticks[0]);
}

/** @type {Record<string, () => void>} */
const BUTTON_HANDLERS = {
  back: () => seekToTick(frameView.tick - 1),
  forward: () => seekToTick(frameView.tick + 1),
  play: togglePlayback,
  'next-result': seekToNextResult,
  time: () => runWithStatus('Timing every tick…', profileRun),
  revert: () => runWithStatus('Undoing…', discardEdits),
  window: () => runWithStatus('Opening a window…', openWindow),
  save: () => runWithStatus('Saving…', saveGolden),
};
/** @type {Record<string, () => void>} */
const KEY_HANDLERS = {
  ',': BUTTON_HANDLERS.back,
  '.': BUTTON_HANDLERS.forward,
  '<': () => seekToTick(frameView.tick - TICKS_PER_SECOND),
  '>': () => seekToTick(frameView.tick + TICKS_PER_SECOND),
  '[': () => frameView.stepCalls(-1),
  ']': () => frameView.stepCalls(1),
  '/': () => queryInput.focus(),
  o: () => getElement('overdraw', HTMLElement).click(),
  p: togglePlayback,
};

for (const [id, handler] of Object.entries(BUTTON_HANDLERS)) getElement(id, HTMLButtonElement).onclick = handler;
addEventListener('keydown', (event) => {
  // AltGr is reported as Ctrl+Alt, and some keyboard layouts need it to type brackets.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (isShortcut || isTyping || !Object.hasOwn(KEY_HANDLERS, event.key)) return;
  event.preventDefault();
  KEY_HANDLERS[event.key]();
});
tickSlider.oninput = () => seekToTick(tickSlider.valueAsNumber);
tickInput.onchange = () => seekToTick(tickInput.valueAsNumber);
queryInput.oninput = updateSearchLabel;
getElement('find', HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const query = queryInput.value.trim();
  if (query) runWithStatus('Searching…', () => searchRun(query));
};

document.title = `${summary.name} - oxcade inspector`;
getElement('name', HTMLElement).textContent = summary.name;
getElement('next-result', HTMLButtonElement).disabled = !events.results.length && !events.failures.length;
tickSlider.max = String(events.end);
tickInput.max = String(events.end);
for (const kind of EVENT_KINDS) timeline.showMarkers(kind, events[kind]);
for (const { tick, path, json } of summary.edits) {
  getElement('edits', HTMLElement).append(createElement('li', '', `${path} = ${json} after tick ${tick}`));
  revealPath(path);
}
getElement('revert', HTMLElement).hidden = !summary.edits.length;
seekToTick(location.hash ? Number(location.hash.slice(1)) : (summary.tick ?? events.failures[0]?.[0] ?? events.end));
if (summary.pixel) frameView.selectPixel({ x: summary.pixel[0], y: summary.pixel[1] });
