// Loads the module, connects it to the page, and restarts it after a panic.

import * as audio from './audio.js';
import { applyBranding } from './branding.js';
import { addCartCard } from './cart-cards.js';
import * as dialogs from './dialogs.js';
import { rootClasses } from './dom.js';
import { runQuery, startModule } from './ffi.js';
import * as files from './files.js';
import * as frameLoop from './frame-loop.js';
import { resetGamepads } from './gamepads.js';
import { runImporter } from './importer.js';
import { initKeyboard } from './keyboard.js';
import { IS_LINKABLE, getSiteUrl, setFragment } from './links.js';
import { fetchModule, fetchWithRetry } from './loader.js';
import * as network from './network.js';
import { cacheModule, notifyBuildLoaded } from './offline-cache.js';
import { initPointer } from './pointer.js';
import { readResumeTokens, storeRoom } from './resume-tokens.js';
import * as screen from './screen.js';
import { initScrolling } from './scrolling.js';
import { hasFatalError, hideStatus, showFatalError } from './status.js';
import * as storage from './storage.js';
import { warnIfStorageIsTemporary } from './storage-persistence.js';
import { showTouchKeys } from './touch-keyboard.js';
import { initTouchPad } from './touch-pad.js';
import * as tracks from './tracks.js'; // Only with tracks.

/** @import { CallHandlers, RequestHandlers } from './ffi.js' */
/** @import { LaunchOptions, View } from './protocol.js' */

const MODULE_URL = './console.wasm';

/** @type {WebAssembly.Module} */
let module;
/**
 * The message of the last panic, until the instance that replaces the trapped one has started.
 * @type {string | null}
 */
let panicMessage = null;
let pendingRestart = Promise.resolve();

/** @returns {LaunchOptions} */
function getLaunchOptions() {
  // After a panic the URL's parameters are ignored, because they may have caused it.
  const parameters = new URLSearchParams(panicMessage === null ? location.search : '');
  return {
    cart: parameters.get('cart') || null,
    seed: parameters.get('seed') || null,
    joinCode: parameters.get('join') || null,
    siteUrl: getSiteUrl(),
    isLinkable: IS_LINKABLE,
    player: storage.readTabPlayer(),
    canShare: 'share' in navigator,
    panicMessage,
  };
}

/** @param {View} view */
function applyView({ touchKeys, isPlaying, isFullscreen, isOnline }) {
  rootClasses.toggle('text-input', touchKeys !== null);
  if (touchKeys) showTouchKeys(touchKeys);
  rootClasses.toggle('playing', isPlaying);
  screen.syncFullscreen(isFullscreen);
  frameLoop.setRunsInBackground(isOnline);
}

/** @param {string} message */
function stopWithError(message) {
  screen.hideCanvas();
  showFatalError(`The cart stopped. Reload the page to start again.\n\n${message}`);
}

async function restartModule() {
  network.closeSocket();
  await startModule(module, requestHandlers, callHandlers);
  panicMessage = null;
  resetGamepads();
  network.postRelayStatus();
  frameLoop.syncModule();
}

/**
 * A panic traps in WebAssembly, so a new instance takes over and shows `message`. A panic during that start is fatal.
 * @param {string} message
 */
function handlePanic(message) {
  const reason = message || 'It gave no reason. It may have run out of memory.';
  console.error(`The cart stopped: ${reason}`);
  if (panicMessage !== null) {
    stopWithError(reason);
    return;
  }
  panicMessage = reason;
  pendingRestart = restartModule().catch(() => stopWithError(reason));
}

/** @type {RequestHandlers} */
const requestHandlers = {
  describeProgram({ program }, iconRgba) {
    files.setMaxFileSize(program.maxFileSize);
    applyBranding(program, iconRgba);
  },
  describeCart: ({ cart }, rgba) => addCartCard(cart, rgba),
  present: ({ isFiltered }, rgba) => screen.presentFrame(rgba, isFiltered),
  updateView: ({ view }) => applyView(view),
  queueAudioFrame: (_, frame) => audio.queueFrame(frame),
  addAudioSample: (_, pcm) => audio.addSample(pcm),
  applyTrackFrame: (_, frame) => tracks.applyFrame(frame), // Only with tracks.
  download: ({ name }, bytes) => files.downloadFile(name, bytes),
  chooseFile: dialogs.showFilePicker,
  pasteText: dialogs.showPasteDialog,
  pasteCode: dialogs.showCodeDialog,
  copyLink: ({ url }) => dialogs.copyLink(url),
  shareLink: ({ url }) => dialogs.shareLink(url),
  shareFile: ({ cart, name }, bytes) => dialogs.shareFile(cart, name, bytes),
  shareText: ({ heading, text }) => dialogs.shareText(heading, text),
  storeTabPlayer: ({ name }) => storage.storeTabPlayer(name),
  storeChallenge: ({ code }) => setFragment(code ? `#${code}` : ''),
  openSocket: ({ url }) => network.openSocket(url),
  sendToSocket: (_, message) => network.sendMessage(message),
  closeSocket: network.closeSocket,
  storeRoom: ({ room }) => storeRoom(room),
  panic: ({ message }) => handlePanic(message),
};

/** @type {CallHandlers} */
const callHandlers = {
  launch({ storageName }) {
    storage.setNamespace(storageName);
    return JSON.stringify(getLaunchOptions());
  },
  readJournal: storage.readJournal,
  appendJournal: ({ lines }) => storage.appendJournal(lines),
  replaceJournal: (_, journal) => storage.replaceJournal(new TextDecoder().decode(journal)),
  readFile: ({ name }) => storage.readFile(name),
  writeFile: ({ name, text }) => storage.writeFile(name, text),
  appendFile: ({ name, text }) => storage.appendFile(name, text),
  removeFile: ({ name }) => storage.removeFile(name),
  readResumeTokens,
  runImporter: ({ overrides }, bytes) => runImporter(overrides, bytes),
};

/** Loads and starts the console. */
export async function main() {
  // The worklet's source is downloaded now, so that sound works even if the connection drops later.
  const downloads = Promise.all([fetchModule(MODULE_URL), fetchWithRetry('./audio-worklet.js')]);
  const archivesLoaded = storage.preloadArchives();
  network.initRelayDetection();
  const [moduleBytes, workletSource] = await downloads;
  module = await WebAssembly.compile(moduleBytes);
  cacheModule(MODULE_URL, moduleBytes).then(notifyBuildLoaded).catch(console.warn);
  // Another tab may have archived more data during the download.
  await archivesLoaded.then(storage.preloadArchives);
  await startModule(module, requestHandlers, callHandlers);
  await pendingRestart;
  if (hasFatalError()) return;
  hideStatus();
  screen.initScreen();
  initKeyboard();
  initPointer();
  initTouchPad();
  initScrolling();
  storage.watchOtherTabs();
  warnIfStorageIsTemporary();
  network.postRelayStatus();
  files.initFiles();
  audio.initAudio(moduleBytes, workletSource);
  frameLoop.startFrameLoop();
  tracks.loadTracks().catch(console.warn); // Only with tracks.
  Object.assign(window, { oxcade: { state: () => runQuery('state') } });
}
