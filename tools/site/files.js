// Opens files from the picker, a drop, pasted text or a link, and saves files as downloads.

import { fileInput, initDialogs } from './dialogs.js';
import { getElement, rootClasses } from './dom.js';
import { postEvent, runQuery } from './ffi.js';
import { focusStage } from './frame-loop.js';
import { loadImporter } from './importer.js';
import { decodeSharedFile, hasChallengeLink, hasFileLink, parseFileCode, takeFileLink, takeFragment } from './links.js';
import { showStatusDuring } from './status.js';

/** A browser may ask where to save before it reads the blob, and no event says when it has read it. */
const DOWNLOAD_URL_LIFETIME_MS = 10 * 60_000;
/** An export starts with this text, and may be larger than any other file. */
const EXPORT_PREFIX = '{"format":';
const MAX_EXPORT_SIZE = 256 << 20;
let maxFileSize = 0;

/** @param {number} byteCount The size of the largest file that the console opens. */
export function setMaxFileSize(byteCount) {
  maxFileSize = byteCount;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function downloadFile(name, bytes) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_URL_LIFETIME_MS);
}

/**
 * Reads `file`, up to one byte over its size limit, which is enough for the console to reject it.
 * @param {File} file
 */
async function readUserFile(file) {
  const isExport = await file.slice(0, EXPORT_PREFIX.length).text() === EXPORT_PREFIX;
  return file.slice(0, (isExport ? MAX_EXPORT_SIZE : maxFileSize) + 1).arrayBuffer();
}

/** @param {File} file */
async function openFile(file) {
  const name = file.name.toWellFormed();
  const buffer = await readUserFile(file).catch(() => undefined);
  if (!buffer) {
    postEvent({ fileUnreadable: { name } });
    return;
  }
  const bytes = new Uint8Array(buffer);
  if (!runQuery('needsImporter', bytes)) {
    postEvent({ fileOpened: { name } }, bytes);
    return;
  }
  await showStatusDuring('Loading your list…', async () => {
    await loadImporter();
    postEvent({ fileOpened: { name } }, bytes);
  });
}

/** @param {FileList | null | undefined} files */
async function openFirstFile(files) {
  if (!files?.length) return;
  await openFile(files[0]);
  focusStage();
  scrollTo(0, 0);
}

/** @param {string} data The data of a file's link or code. */
async function openSharedFile(data) {
  const file = await decodeSharedFile(data, maxFileSize).catch(() => undefined);
  // The console strips one extension, and the name itself may contain a dot.
  if (file) postEvent({ sharedFileOpened: { name: `${file.name}.txt` } }, file.bytes);
  else postEvent('fileLinkInvalid');
}

/** @param {string} text A file's code, or its content. */
function openPastedText(text) {
  const data = parseFileCode(text);
  if (data === undefined) openFile(new File([text], 'Pasted'));
  else openSharedFile(data);
}

/** Opens the challenge or file in the URL's fragment, if there is one. */
function openFragment() {
  if (hasChallengeLink()) postEvent({ fileOpened: { name: 'That link' } }, new TextEncoder().encode(takeFragment()));
  if (hasFileLink()) openSharedFile(takeFileLink());
}

function initDragAndDrop() {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    rootClasses.add('drag-over');
  });
  addEventListener('dragleave', () => rootClasses.remove('drag-over'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    rootClasses.remove('drag-over');
    openFirstFile(event.dataTransfer?.files);
  });
}

export function initFiles() {
  initDialogs(openPastedText);
  initDragAndDrop();
  getElement('#open', HTMLElement).addEventListener('click', () => fileInput.click());
  fileInput.addEventListener('change', async () => {
    await openFirstFile(fileInput.files);
    // Otherwise choosing the same file again, after editing it, would dispatch no `change` event.
    fileInput.value = '';
  });
  getElement('#screenshot', HTMLElement).addEventListener('click', () => postEvent('screenshotRequested'));
  addEventListener('hashchange', openFragment);
  openFragment();
}
