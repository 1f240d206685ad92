// The WebSocket to the relay that serves the page, and the detection of that relay.

import { isSingleFile } from './embedded-files.js';
import { postEvent } from './ffi.js';
import { getSiteUrl } from './links.js';

/** @import { PageEvent } from './protocol.js' */

/** The path of the relay's WebSocket. A relay answers HEAD with 204, and a static host serves a placeholder file. */
const RELAY_PATH = 'relay';
const RELAY_STATUS = 204;
const HIDDEN_RECONNECT_DELAY_MS = 1000;

/** @type {WebSocket | undefined} */
let socket;
let hasRelay = false;

/** Tells the module whether a relay has been detected. */
export function postRelayStatus() {
  if (hasRelay) postEvent({ relayDetected: getSiteUrl() });
}

async function detectRelay() {
  if (hasRelay || isSingleFile) return;
  const response = await fetch(RELAY_PATH, { method: 'HEAD', cache: 'no-store' }).catch(() => undefined);
  hasRelay ||= response?.status === RELAY_STATUS;
  postRelayStatus();
}

/** Probes for a relay now, without delaying the start, and again whenever the browser comes back online. */
export function initRelayDetection() {
  detectRelay();
  addEventListener('online', detectRelay);
}

/** A hidden tab gets no animation frames, but must keep running to stay in its match. */
function runFrameIfHidden() {
  if (document.hidden) postEvent('frame');
}

export function closeSocket() {
  if (!socket) return;
  socket.onopen = null;
  socket.onmessage = null;
  socket.onclose = null;
  socket.close();
  socket = undefined;
  // Without socket events, nothing else would run the frame in which a hidden tab reconnects.
  setTimeout(runFrameIfHidden, HIDDEN_RECONNECT_DELAY_MS);
}

/**
 * @param {PageEvent} event
 * @param {Uint8Array} [payload]
 */
function postSocketEvent(event, payload) {
  postEvent(event, payload);
  runFrameIfHidden();
}

/** @param {string} url */
export function openSocket(url) {
  closeSocket();
  socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => postSocketEvent('socketOpened');
  socket.onmessage = ({ data }) => postSocketEvent('socketMessage', new Uint8Array(data));
  socket.onclose = () => postSocketEvent('socketClosed');
}

/** @param {Uint8Array} message It is discarded unless the socket is open. */
export function sendMessage(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}
