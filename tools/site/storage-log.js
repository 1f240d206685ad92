// The write-ahead log: the journal's recent chunks and the recently written files, in localStorage.
//
// localStorage has no locks, so a journal chunk is never rewritten. Each append is a chunk with a new id, and the
// journal is the concatenation of the chunks in id order.

/** A game in progress is appended to ten times a second, so its file is split into parts of about this length. */
const FILE_PART_LENGTH = 8000;
const MARKER_NAME = 'archive';
const MARKER_KEY_PATTERN = /^oxcade:.+:archive$/;

/** Returns the key prefix of each namespace that has an archive. Throws if localStorage is blocked. */
export function listArchivedPrefixes() {
  const markerKeys = Object.keys(localStorage).filter((key) => MARKER_KEY_PATTERN.test(key));
  return markerKeys.map((key) => key.slice(0, -MARKER_NAME.length));
}

/**
 * Returns the keys that start with `prefix`, without it.
 * @param {string} prefix
 */
const listKeySuffixes = (prefix) =>
  Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));

/** One namespace of localStorage. Every method throws if localStorage is blocked, and a write also if it is full. */
export class StorageLog {
  /** @param {string} prefix The start of every key. */
  constructor(prefix) {
    this.chunkPrefix = `${prefix}journal:`;
    this.filePrefix = `${prefix}replay:`;
    this.intentKey = `${prefix}replacement`;
    this.markerKey = prefix + MARKER_NAME;
  }

  /** Whether any tab has started to move data to the archive. */
  hasArchiveMarker() {
    return localStorage.getItem(this.markerKey) !== null;
  }

  /** Makes later visits load the archive before they start. It does nothing if localStorage is full. */
  setArchiveMarker() {
    try {
      localStorage.setItem(this.markerKey, '');
    } catch {
      // Without the marker, the archive is loaded after the start.
    }
  }

  /** Returns the text of each chunk, by id. */
  readChunks() {
    this.completeReplacement();
    const ids = listKeySuffixes(this.chunkPrefix);
    return new Map(ids.map((id) => [id, localStorage.getItem(this.chunkPrefix + id) ?? '']));
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  writeChunk(id, text) {
    localStorage.setItem(this.chunkPrefix + id, text);
  }

  /** @param {string} id */
  removeChunk(id) {
    localStorage.removeItem(this.chunkPrefix + id);
  }

  /**
   * Atomically replaces the chunks `replacedIds` with the chunk `id`. Writing that chunk is the commit point. The
   * intent is recorded before it, so any reader can complete the removals.
   * @param {string[]} replacedIds
   * @param {string} id
   * @param {string} text
   */
  replaceChunks(replacedIds, id, text) {
    localStorage.setItem(this.intentKey, [id, ...replacedIds].join(' '));
    try {
      this.writeChunk(id, text);
    } catch (error) {
      localStorage.removeItem(this.intentKey);
      throw error;
    }
    this.completeReplacement();
  }

  /** Removes the chunks that a committed replacement has superseded. */
  completeReplacement() {
    const [id, ...replacedIds] = localStorage.getItem(this.intentKey)?.split(' ') ?? [];
    if (!id || localStorage.getItem(this.chunkPrefix + id) === null) return;
    for (const replacedId of replacedIds) this.removeChunk(replacedId);
    localStorage.removeItem(this.intentKey);
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  getPartKey(name, index) {
    return index === 0 ? this.filePrefix + name : `${this.filePrefix}${name}:${index}`;
  }

  /**
   * Returns the keys of the parts of the file `name`, in order.
   * @param {string} name
   */
  listPartKeys(name) {
    const keys = [];
    while (localStorage.getItem(this.getPartKey(name, keys.length)) !== null) {
      keys.push(this.getPartKey(name, keys.length));
    }
    return keys;
  }

  /**
   * Returns the text of the file `name`, or undefined if it is not in the log.
   * @param {string} name
   */
  readFile(name) {
    const keys = this.listPartKeys(name);
    return keys.length > 0 ? keys.map((key) => localStorage.getItem(key)).join('') : undefined;
  }

  /** Returns the text of each file, by name. */
  readFiles() {
    const names = listKeySuffixes(this.filePrefix).filter((name) => !/:\d+$/.test(name));
    return new Map(names.map((name) => [name, this.readFile(name) ?? '']));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  writeFile(name, text) {
    const staleKeys = this.listPartKeys(name).slice(1);
    localStorage.setItem(this.getPartKey(name, 0), text);
    for (const key of staleKeys) localStorage.removeItem(key);
  }

  /**
   * Appends `text` to the file `name`. Returns false, and writes nothing, if the file is not in the log.
   * @param {string} name
   * @param {string} text
   */
  appendFile(name, text) {
    const keys = this.listPartKeys(name);
    const lastKey = keys.at(-1);
    if (!lastKey) return false;
    const lastPart = localStorage.getItem(lastKey) ?? '';
    if (lastPart.length < FILE_PART_LENGTH) localStorage.setItem(lastKey, lastPart + text);
    else localStorage.setItem(this.getPartKey(name, keys.length), text);
    return true;
  }

  /** @param {string} name */
  removeFile(name) {
    for (const key of this.listPartKeys(name)) localStorage.removeItem(key);
  }
}
