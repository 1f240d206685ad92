// HTML dialogs for what a canvas cannot do: accepting pasted text, and offering text to copy.

import { getElement } from './dom.js';
import { postEvent } from './ffi.js';
import { focusStage } from './frame-loop.js';
import { IS_LINKABLE, encodeSharedFile } from './links.js';

const addDialog = getElement('#adding', HTMLDialogElement);
const pasteField = getElement('textarea', HTMLTextAreaElement, addDialog);
const chooseFileButton = getElement('[value=file]', HTMLElement, addDialog);
const shareDialog = getElement('#sharing', HTMLDialogElement);
const shareField = getElement('input', HTMLInputElement, shareDialog);
const copyButton = getElement('#copy', HTMLElement);
const shareButton = getElement('#share', HTMLElement);
const codeDialog = getElement('#joining', HTMLDialogElement);
const codeField = getElement('input', HTMLInputElement, codeDialog);
const LINK_HEADING = 'Play with friends';
const SHARED_FILE_USAGE = IS_LINKABLE
  ? 'link. Anyone who opens it can play'
  : 'code. Anyone who pastes it into the shelf of this game can play';
export const fileInput = getElement('#picker', HTMLInputElement);

/** @param {HTMLElement} focusTarget */
function showAddDialog(focusTarget) {
  addDialog.returnValue = '';
  addDialog.showModal();
  focusTarget.focus();
}

export function showPasteDialog() {
  showAddDialog(pasteField);
}

export function showCodeDialog() {
  codeDialog.returnValue = '';
  codeField.value = '';
  codeDialog.showModal();
}

/** @param {string} text */
function postPastedText(text) {
  postEvent('textPasted', new TextEncoder().encode(text));
}

/** @param {ClipboardEvent} event */
function handlePaste({ clipboardData }) {
  // A dialog's field takes the text itself.
  if (clipboardData && !document.querySelector('dialog[open]')) postPastedText(clipboardData.getData('text'));
}

export function showFilePicker() {
  // The picker needs user activation. A gamepad, or a touch that has not ended, gives none, so those get a button.
  if (navigator.userActivation?.isActive) fileInput.click();
  else showAddDialog(chooseFileButton);
}

/**
 * @param {string} heading
 * @param {string} description
 * @param {string} [text] The text to copy. Without it, the field and its buttons are hidden.
 */
function showShareDialog(heading, description, text) {
  getElement('h2', HTMLElement, shareDialog).textContent = heading;
  getElement('p', HTMLElement, shareDialog).textContent = description;
  copyButton.textContent = 'Copy';
  copyButton.hidden = !text;
  shareButton.hidden = !text || !('share' in navigator);
  shareField.value = text ?? '';
  shareField.hidden = !text;
  shareDialog.showModal();
  shareField.select();
}

/**
 * @param {string} heading
 * @param {string} text
 */
export function shareText(heading, text) {
  showShareDialog(heading, 'Copy this, and send it to a friend.', text);
}

/**
 * Offers a link or a code that opens the file `name`, with the content `bytes`, in the cart `cartId`.
 * @param {string} cartId
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function shareFile(cartId, name, bytes) {
  const text = await encodeSharedFile(cartId, name, bytes);
  const description = text
    ? `The whole file and its settings are inside this ${SHARED_FILE_USAGE}, and no server gets a copy.`
    : 'This file is too long to share this way. Send the file itself, or split it.';
  showShareDialog(`Share ${name}`, description, text);
}

/**
 * Returns whether `text` was copied. A page on plain HTTP has no clipboard.
 * @param {string} text
 */
const writeClipboard = (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);

/**
 * Returns false if the browser refused to open its share sheet for `data`. The player may have cancelled the sheet.
 * @param {ShareData} data
 */
const openShareSheet = (data) => navigator.share(data).then(() => true, (error) => error.name === 'AbortError');

/**
 * Copies `url`. That needs user activation, which a gamepad does not give, so a refusal opens the dialog.
 * @param {string} url
 */
export async function copyLink(url) {
  if (await writeClipboard(url)) postEvent('linkCopied');
  else shareText(LINK_HEADING, url);
}

/**
 * Opens the share sheet for `url`. As in `copyLink`, a refusal opens the dialog.
 * @param {string} url
 */
export async function shareLink(url) {
  if (!await openShareSheet({ url })) shareText(LINK_HEADING, url);
}

async function copyToClipboard() {
  shareField.select();
  copyButton.textContent = await writeClipboard(shareField.value) ? 'Copied' : 'Copy it by hand';
}

/** @param {(text: string) => void} onPaste Gets the text that the player submits. */
export function initDialogs(onPaste) {
  chooseFileButton.addEventListener('click', () => fileInput.click());
  addDialog.addEventListener('close', () => {
    // The field keeps its text, so that the player can correct a mistake in it.
    if (addDialog.returnValue === 'text') onPaste(pasteField.value);
    focusStage();
  });
  shareDialog.addEventListener('close', focusStage);
  copyButton.addEventListener('click', copyToClipboard);
  shareButton.addEventListener('click', () => openShareSheet({ text: shareField.value }));
  codeDialog.addEventListener('close', () => {
    if (codeDialog.returnValue === 'text') postPastedText(codeField.value);
    focusStage();
  });
  addEventListener('paste', handlePaste);
}
