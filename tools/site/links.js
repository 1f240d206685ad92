// Encodes and decodes shared files. A link has the data in its fragment, which a browser never sends to a server.

/** Whether a link to this page works for other people. A frame's URL, as on itch.io, changes with each upload. */
export const IS_LINKABLE = self === top && location.protocol !== 'file:';

const FILE_PREFIX = '#file=';
/** A page that is not linkable shares a file as a code, which is this prefix and the same data. */
const FILE_CODE_PREFIX = 'oxcade-file-';
const FILE_CODE_PATTERN = new RegExp(`^\\s*${FILE_CODE_PREFIX}([\\w\\s-]*)$`);
const CHALLENGE_PREFIX = '#oxcade-race-';
/** Messaging apps truncate longer links. */
const MAX_LINK_LENGTH = 16_000;
const MAX_NAME_BYTE_COUNT = 200;

/**
 * Pipes `input` through `transform`, and returns the output.
 * @param {BlobPart} input
 * @param {CompressionStream | DecompressionStream} transform
 * @param {number} maxLength Reading stops at the first chunk that takes the output past this many bytes.
 */
async function transformBytes(input, transform, maxLength) {
  const reader = new Blob([input]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  let length = 0;
  while (length <= maxLength) {
    const { value: chunk } = await reader.read();
    if (!chunk) break;
    chunks.push(chunk);
    length += chunk.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {Uint8Array} bytes */
function encodeBase64Url(bytes) {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @param {string} text */
function decodeBase64Url(text) {
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));
}

/**
 * Returns a link or a code for `content`, as the file `name` of the cart `cartId`, or undefined if it is too long.
 * @param {string} cartId
 * @param {string} name
 * @param {BlobPart} content
 */
export async function encodeSharedFile(cartId, name, content) {
  const input = new Blob([name, '\n', content]);
  const compressed = await transformBytes(input, new CompressionStream('deflate'), MAX_LINK_LENGTH);
  const data = encodeBase64Url(compressed);
  const text = IS_LINKABLE ? `${getSiteUrl()}?cart=${cartId}${FILE_PREFIX}${data}` : FILE_CODE_PREFIX + data;
  return text.length <= MAX_LINK_LENGTH ? text : undefined;
}

export const hasFileLink = () => location.hash.startsWith(FILE_PREFIX);
export const hasChallengeLink = () => location.hash.startsWith(CHALLENGE_PREFIX);
/** Returns the page's URL without its query and fragment. */
export const getSiteUrl = () => location.origin + location.pathname;

/** @param {string} hash The URL's new fragment with its `#`, or an empty string. No `hashchange` event follows. */
export function setFragment(hash) {
  history.replaceState(null, '', location.pathname + location.search + hash);
}

/** Returns the URL's fragment and removes it from the URL, so that a reload does not open it again. */
export function takeFragment() {
  const { hash } = location;
  setFragment('');
  return hash;
}

/** Returns the data of the file link in the URL's fragment, and removes the fragment. */
export const takeFileLink = () => takeFragment().slice(FILE_PREFIX.length);

/**
 * Returns the data in `text`, if that is a file's code. A messaging app may have broken it into lines.
 * @param {string} text
 */
export const parseFileCode = (text) => FILE_CODE_PATTERN.exec(text)?.[1].replace(/\s/g, '');

/**
 * Decodes the `data` of a file's link or code. Rejects if it is malformed.
 * @param {string} data
 * @param {number} maxFileSize Decompression stops soon after this many bytes.
 */
export async function decodeSharedFile(data, maxFileSize) {
  const compressed = decodeBase64Url(data);
  const bytes = await transformBytes(compressed, new DecompressionStream('deflate'), maxFileSize + MAX_LINK_LENGTH);
  const nameLength = bytes.subarray(0, MAX_NAME_BYTE_COUNT).indexOf('\n'.charCodeAt(0));
  if (nameLength < 0) throw new Error('the link has no file name');
  return { name: new TextDecoder().decode(bytes.subarray(0, nameLength)), bytes: bytes.subarray(nameLength + 1) };
}
