// Forwards each tick's audio frame to audio-worklet.js, on the audio thread, where a busy page cannot cause underruns.

import { createWorkletUrl } from './embedded-files.js';
import { setChipNode } from './tracks.js'; // Only with tracks.

/** The capacity of the worklet's own queue. */
const MAX_PENDING_FRAME_COUNT = 60;

/** @type {AudioContext | undefined} */
let audioContext;
/** @type {MessagePort | undefined} */
let workletPort;
let moduleBytes = new Uint8Array();
let workletUrl = '';
let isActive = true;
/**
 * The frames received while the worklet was starting or resuming.
 * @type {Uint8Array[]}
 */
const pendingFrames = [];
/**
 * The PCM samples that the worklet does not have yet. Frames refer to them by index, so it needs all of them, in order.
 * @type {ArrayBuffer[]}
 */
const pendingSamples = [];

function flushSamples() {
  if (!workletPort) return;
  for (const pcm of pendingSamples.splice(0)) workletPort.postMessage(pcm, [pcm]);
}

async function startWorklet() {
  // With any other session type, an iPhone's silent switch mutes the game.
  if ('audioSession' in navigator) Object.assign(/** @type {object} */ (navigator.audioSession), { type: 'playback' });
  const context = new AudioContext({ latencyHint: 'interactive' });
  audioContext = context;
  await context.audioWorklet.addModule(workletUrl);
  const options = { numberOfInputs: 0, outputChannelCount: [1], processorOptions: moduleBytes.buffer };
  const node = new AudioWorkletNode(context, 'synthesizer', options);
  node.connect(context.destination);
  setChipNode(node); // Only with tracks.
  workletPort = node.port;
  flushSamples();
}

/** @param {Uint8Array<ArrayBuffer>} pcm Its buffer is transferred to the worklet. */
export function addSample(pcm) {
  pendingSamples.push(pcm.buffer);
  flushSamples();
}

/** @param {Uint8Array} frame */
export function queueFrame(frame) {
  if (!audioContext) return;
  pendingFrames.push(frame);
  if (pendingFrames.length > MAX_PENDING_FRAME_COUNT) pendingFrames.shift();
  if (!workletPort || audioContext.state !== 'running') return;
  for (const pendingFrame of pendingFrames.splice(0)) workletPort.postMessage(pendingFrame);
}

/** @param {boolean} active */
export function setAudioActive(active) {
  isActive = active;
  const transition = isActive ? audioContext?.resume() : audioContext?.suspend();
  transition?.catch(console.warn);
}

/**
 * Browsers allow audio only after a user gesture. Not every input counts as one, and a phone call suspends the context
 * again, so every gesture retries.
 */
export function handleUserGesture() {
  if (audioContext) setAudioActive(isActive);
  else startWorklet().catch(console.warn);
}

/**
 * @param {Uint8Array<ArrayBuffer>} module The console's module, which the worklet instantiates again.
 * @param {Uint8Array<ArrayBuffer>} workletSource
 */
export function initAudio(module, workletSource) {
  moduleBytes = module;
  workletUrl = createWorkletUrl(workletSource);
  for (const type of ['keydown', 'mousedown', 'pointerup', 'touchend']) addEventListener(type, handleUserGesture);
}
