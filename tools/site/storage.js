// The journal and the stored files (replays, levels and lists), as the module's synchronous calls see them.
//
// A write goes to the log in localStorage, so it survives a tab that is killed at once. The archiver later moves it to
// the archive in IndexedDB. A write that does not fit in the log is pending in memory until the archiver has stored it.

import { consoleElement } from './dom.js';
import { postEvent } from './ffi.js';
import { Archive, isQuotaError } from './storage-archive.js';
import { Archiver, collectReplacedIds } from './storage-archiver.js';
import { StorageLog, listArchivedPrefixes } from './storage-log.js';
import { requestPersistence } from './storage-persistence.js';
import { readSessionItem, writeSessionItem } from './tab-storage.js';

const TIMESTAMP_DIGIT_COUNT = 14;
/** Keeps the chunk ids of two tabs distinct. */
const TAB_ID = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
/** Starts the id of a chunk that replaces others. It sorts first, as lines of journal formats 1 and 2 must. */
const REPLACEMENT_ID_PREFIX = `${'0'.repeat(TIMESTAMP_DIGIT_COUNT)}:`;

/**
 * The archives loaded before the namespace is known, by key prefix.
 * @type {Map<string, Archive>}
 */
const preloadedArchives = new Map();
let keyPrefix = '';
/** @type {StorageLog} */
let log;
/** @type {Archive} */
let archive;
/** @type {Archiver} */
let archiver;
/** The timestamp in the newest chunk id. The next id gets a later one, even if the clock has been set back. */
let latestTimestamp = 0;
/**
 * The ids of the chunks that `readJournal` last returned.
 * @type {string[]}
 */
let readChunkIds = [];

/** Loads or updates the cache of each archive on this origin. With no archive, it does not open IndexedDB. */
export async function preloadArchives() {
  try {
    await Promise.allSettled(listArchivedPrefixes().map((prefix) => {
      const preloaded = preloadedArchives.get(prefix) ?? new Archive(prefix);
      preloadedArchives.set(prefix, preloaded);
      return preloaded.update();
    }));
  } catch {
    // localStorage is blocked, which `readJournal` reports.
  }
}

/**
 * Selects the keys and the database. Several games can share one origin, as they do on itch.io.
 * @param {string | null} name The cart's `saved_in` name. With null, the package's name is used.
 */
export function setNamespace(name) {
  // An instance that starts after a panic keeps the pending writes.
  if (keyPrefix) return;
  keyPrefix = `oxcade:${name ?? consoleElement.dataset.name}:`;
  log = new StorageLog(keyPrefix);
  archive = preloadedArchives.get(keyPrefix) ?? new Archive(keyPrefix);
  preloadedArchives.clear();
  archiver = new Archiver(log, archive, {
    onJournalChanged: () => postEvent('journalReplaced'),
    onWriteFailed: () => postEvent({ storageWarning: "This browser's storage is full. Recent changes may be lost." }),
  });
}

/**
 * Calls `operation`, and rethrows a storage error with a message for the player.
 * @template T
 * @param {() => T} operation
 */
function withStorage(operation) {
  try {
    return operation();
  } catch (cause) {
    throw new Error(`This browser's storage is ${isQuotaError(cause) ? 'full' : 'blocked'}.`, { cause });
  }
}

/**
 * Calls `writeToLog`. If that returns false or the log is full, calls `addPendingWrite`, unless the archive has failed.
 * @param {() => boolean | void} writeToLog
 * @param {() => void} addPendingWrite
 */
function writeWithFallback(writeToLog, addPendingWrite) {
  withStorage(() => {
    let isWritten = false;
    try {
      isWritten = writeToLog() !== false;
    } catch (error) {
      if (!isQuotaError(error)) throw error;
    }
    archiver.scheduleCheck();
    if (isWritten) return;
    if (archiver.hasFailed) throw new DOMException('the archive has failed', 'QuotaExceededError');
    addPendingWrite();
    archiver.requestRun();
  });
}

/** Whether any of the data is, or may soon be, in the archive. */
const isArchiveInUse = () =>
  log.hasArchiveMarker() || archive.segments.length + archive.files.size + archiver.pendingSegments.length > 0;

/** @param {string} chunkId */
function updateLatestTimestamp(chunkId) {
  latestTimestamp = Math.max(latestTimestamp, Number(chunkId.slice(0, TIMESTAMP_DIGIT_COUNT)) || 0);
}

function createChunkId() {
  latestTimestamp = Math.max(latestTimestamp + 1, Date.now());
  return `${String(latestTimestamp).padStart(TIMESTAMP_DIGIT_COUNT, '0')}:${TAB_ID}`;
}

export function readJournal() {
  return withStorage(() => {
    readChunkIds = [];
    if (log.hasArchiveMarker() && !archive.isLoaded) throw new Error('the archive is not loaded');
    const segments = [...archive.segments, ...archiver.pendingSegments];
    const chunks = log.readChunks();
    for (const segment of segments) segment.chunks.forEach((text, id) => chunks.set(id, text));
    for (const id of collectReplacedIds(segments)) chunks.delete(id);
    readChunkIds = [...chunks.keys()].sort();
    for (const id of readChunkIds) updateLatestTimestamp(id);
    // Ending each chunk with a newline keeps a truncated one from corrupting the next line.
    return readChunkIds.map((id) => `${chunks.get(id)?.trimEnd()}\n`).join('');
  });
}

/** @param {string} lines */
export function appendJournal(lines) {
  const id = createChunkId();
  writeWithFallback(
    () => log.writeChunk(id, lines),
    () => archiver.pendingSegments.push({ chunks: new Map([[id, lines]]), replacedIds: [], bypassedLog: true }),
  );
  if (lines.includes('"score":')) requestPersistence();
}

/** @param {string} journal Replaces the lines that `readJournal` last returned. */
export function replaceJournal(journal) {
  const id = REPLACEMENT_ID_PREFIX + createChunkId();
  const replacedIds = readChunkIds;
  writeWithFallback(
    () => !isArchiveInUse() && log.replaceChunks(replacedIds, id, journal),
    () => archiver.pendingSegments.push({ chunks: new Map([[id, journal]]), replacedIds, bypassedLog: true }),
  );
  readChunkIds = [id];
}

/** @param {string} name */
const findFile = (name) => archiver.pendingFiles.get(name) ?? log.readFile(name) ?? archive.files.get(name)?.text ?? '';

/** @param {string} name */
export function readFile(name) {
  const text = withStorage(() => findFile(name));
  if (!text) throw new Error('This browser no longer has it.');
  return text;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function writeFile(name, text) {
  const writeToLog = () => {
    log.writeFile(name, text);
    archiver.pendingFiles.delete(name);
  };
  writeWithFallback(writeToLog, () => archiver.pendingFiles.set(name, text));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function appendFile(name, text) {
  const writeToLog = () => {
    if (archiver.pendingFiles.has(name) || !log.appendFile(name, text)) writeFile(name, findFile(name) + text);
  };
  writeWithFallback(writeToLog, () => archiver.pendingFiles.set(name, findFile(name) + text));
}

/** @param {string} name */
export function removeFile(name) {
  withStorage(() => {
    if (archiver.pendingSegments.length > 0 && !archiver.hasFailed) {
      // The stored journal may refer to the file until the pending changes commit.
      archiver.pendingFiles.set(name, '');
      archiver.requestRun();
    } else if (isArchiveInUse() || archiver.pendingFiles.has(name)) {
      writeFile(name, '');
    } else {
      log.removeFile(name);
    }
  });
}

/** Returns the identifier of the player who was selected in this tab before it was reloaded. */
export const readTabPlayer = () => readSessionItem(`${keyPrefix}player`);

/** @param {string} playerId */
export const storeTabPlayer = (playerId) => writeSessionItem(`${keyPrefix}player`, playerId);

/** Posts the changes that other tabs make to the journal, and starts the archiver. */
export function watchOtherTabs() {
  addEventListener('storage', ({ key, newValue }) => {
    if (!key?.startsWith(log.chunkPrefix) || newValue === null) return;
    const id = key.slice(log.chunkPrefix.length);
    updateLatestTimestamp(id);
    if (id.startsWith(REPLACEMENT_ID_PREFIX)) postEvent('journalReplaced');
    else postEvent('journalAppended', new TextEncoder().encode(newValue));
  });
  // A page receives no notifications while it is in the back/forward cache.
  addEventListener('pageshow', () => archiver.requestRun());
  archiver.requestRun();
}
