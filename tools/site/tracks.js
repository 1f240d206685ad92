// Loads the track player once the game is running, and forwards each tick's track frame to it.
// A site without tracks has neither this file nor the lines that use it.
//
// The player is one file: a module whose custom sections hold the scripts in track-player/ and the list of tracks.

import { createWorkletUrl, embeddedUrls, isSingleFile } from './embedded-files.js';
import { fetchBytes } from './loader.js';
import { cacheModule } from './offline-cache.js';

const PLAYER_URL = './track-player.wasm';
const RETRY_DELAY_MS = 3000;
const SILENT_FRAME = new Uint8Array();

/** @type {Uint8Array} */
let lastFrame = SILENT_FRAME;
/**
 * The worker, until it has loaded every track. It downloads the tracks in frames first.
 * @type {Worker | undefined}
 */
let loadingWorker;
/** @type {AudioWorkletNode | undefined} */
let mixerNode;
/** @type {(chipNode: AudioNode) => void} */
let resolveChipNode;
/** @type {Promise<AudioNode>} */
const chipNodePromise = new Promise((resolve) => {
  resolveChipNode = resolve;
});

/** Returns the player's bytes and module. Retries until the download succeeds. */
async function downloadPlayer() {
  for (;;) {
    try {
      const bytes = await fetchBytes(PLAYER_URL);
      const module = await WebAssembly.compile(bytes);
      await cacheModule(PLAYER_URL, bytes);
      return { bytes, module };
    } catch (error) {
      console.warn(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    }
  }
}

/**
 * Returns the script in the custom section `name` of `module`.
 * @param {WebAssembly.Module} module
 * @param {string} name
 */
const getScript = (module, name) => WebAssembly.Module.customSections(module, name)[0];

/**
 * @param {WebAssembly.Module} module
 * @param {MessagePort} mixerPort
 */
function startWorker(module, mixerPort) {
  const worker = new Worker(URL.createObjectURL(new Blob([getScript(module, 'worker')], { type: 'text/javascript' })));
  const source = isSingleFile ? embeddedUrls : new URL('./', location.href).href;
  worker.postMessage({ module, source, frame: lastFrame }, [mixerPort]);
  worker.onmessage = () => {
    loadingWorker = undefined;
  };
  loadingWorker = worker;
}

/**
 * Inserts the mixer between the chip's node and the output, so that its limiter gets the sum of both.
 * @param {{bytes: Uint8Array, module: WebAssembly.Module}} player
 * @param {MessagePort} decoderPort
 */
async function startMixer({ bytes, module }, decoderPort) {
  const chipNode = await chipNodePromise;
  const { context } = chipNode;
  await context.audioWorklet.addModule(createWorkletUrl(getScript(module, 'worklet')));
  const options = { outputChannelCount: [2], processorOptions: bytes.buffer };
  const node = new AudioWorkletNode(context, 'track-mixer', options);
  node.port.postMessage(null, [decoderPort]);
  // Otherwise a resumed context would play on from where it was suspended, until the next frame.
  context.addEventListener('statechange', () => {
    if (context.state !== 'running') node.port.postMessage(SILENT_FRAME);
  });
  chipNode.disconnect();
  chipNode.connect(node).connect(context.destination);
  mixerNode = node;
}

/** Loads the player and the tracks. Plain HTTP has no audio worklet, so nothing is then downloaded. */
export async function loadTracks() {
  if (!isSecureContext) return;
  const player = await downloadPlayer();
  const { port1, port2 } = new MessageChannel();
  startWorker(player.module, port1);
  await startMixer(player, port2);
}

/** @param {AudioNode} chipNode The node of the chip channels, which exists from the first user gesture on. */
export function setChipNode(chipNode) {
  resolveChipNode(chipNode);
}

/**
 * A frame has each track's offset, so none is queued while the mixer is not running.
 * @param {Uint8Array} frame
 */
export function applyFrame(frame) {
  lastFrame = frame;
  loadingWorker?.postMessage(frame);
  if (mixerNode?.context.state === 'running') mixerNode.port.postMessage(frame);
}
