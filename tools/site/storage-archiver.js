// Moves data from the log, and from writes that did not fit in it, to the archive.
//
// An entry stays in the log for a grace period after it has been archived, during which other tabs update their caches.
// So every entry is readable in every tab at all times, and a tab that is killed leaves at most a duplicate.

/** @import { Archive, ArchiveChange, Segment } from './storage-archive.js' */
/** @import { StorageLog } from './storage-log.js' */

/** The log is archived when it has this many characters, about a twentieth of localStorage's quota. */
const MAX_LOG_LENGTH = 250_000;
/** The time from a write until the log is checked. */
const CHECK_DELAY_MS = 1000;
const GRACE_PERIOD_MS = 1000;
/** The time from a write until the log is checked, after the archive has failed. */
const RETRY_DELAY_MS = 30_000;

/**
 * Journal chunks by id, and files by name. An empty file is a tombstone: it hides the archived file of that name.
 * @typedef {{chunks: Map<string, string>, files: Map<string, string>}} Entries
 */

/**
 * @param {Map<string, string>} map
 * @param {(key: string, text: string) => boolean} predicate
 */
const filterMap = (map, predicate) => new Map([...map].filter(([key, text]) => predicate(key, text)));

/** @param {Segment[]} segments */
export const collectReplacedIds = (segments) => new Set(segments.flatMap((segment) => segment.replacedIds));

/** The background half of one namespace's storage. */
export class Archiver {
  /**
   * Changes to the journal that are only in memory until the next transaction commits.
   * @type {Segment[]}
   */
  pendingSegments = [];
  /**
   * The same for files, by name.
   * @type {Map<string, string>}
   */
  pendingFiles = new Map();
  /** Whether the last transaction failed, as it does if IndexedDB is blocked or full. */
  hasFailed = false;
  #log;
  #archive;
  #listener;
  #channel;
  #isRunning = false;
  #isRunRequested = false;
  #isCheckScheduled = false;

  /**
   * @param {StorageLog} log
   * @param {Archive} archive
   * @param {{onJournalChanged: () => void, onWriteFailed: () => void}} listener
   */
  constructor(log, archive, listener) {
    this.#log = log;
    this.#archive = archive;
    this.#listener = listener;
    this.#channel = new BroadcastChannel(log.markerKey);
    this.#channel.onmessage = () => this.requestRun();
  }

  /** Starts a transaction, or another after the current one. */
  async requestRun() {
    this.#isRunRequested = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#isRunRequested) {
      this.#isRunRequested = false;
      await this.#run();
    }
    this.#isRunning = false;
  }

  /** Starts a transaction soon, if the log then needs one. */
  scheduleCheck() {
    if (this.#isCheckScheduled) return;
    this.#isCheckScheduled = true;
    setTimeout(() => {
      this.#isCheckScheduled = false;
      if (this.hasFailed || this.#isTransferDue(this.#readLog())) this.requestRun();
    }, this.hasFailed ? RETRY_DELAY_MS : CHECK_DELAY_MS);
  }

  #hasPendingWrites() {
    return this.pendingSegments.length > 0 || this.pendingFiles.size > 0;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #isFileArchived(name, text) {
    return text === (this.#archive.files.get(name)?.text ?? '');
  }

  #readLog() {
    return { chunks: this.#log.readChunks(), files: this.#log.readFiles() };
  }

  /** Reads the log, and partitions it by whether the archive makes an entry redundant. */
  #partitionLog() {
    const { segments } = this.#archive;
    const replacedIds = collectReplacedIds(segments);
    const { chunks, files } = this.#readLog();
    const archivedChunks =
      filterMap(chunks, (id) => replacedIds.has(id) || segments.some((segment) => segment.chunks.has(id)));
    const archivedFiles = filterMap(files, (name, text) => this.#isFileArchived(name, text));
    return {
      archived: { chunks: archivedChunks, files: archivedFiles },
      unarchived: {
        chunks: filterMap(chunks, (id) => !archivedChunks.has(id)),
        files: filterMap(files, (name) => !archivedFiles.has(name)),
      },
    };
  }

  /** @param {Entries} logEntries */
  #isTransferDue({ chunks, files }) {
    const keyPrefixLength = this.#log.chunkPrefix.length;
    let logLength = 0;
    for (const [key, text] of [...chunks, ...files]) logLength += keyPrefixLength + key.length + text.length;
    // The old text of a file that has been rewritten or removed must not stay in the archive.
    const hasStaleFile = [...files].some(([name, text]) => !text.startsWith(this.#archive.files.get(name)?.text ?? ''));
    return logLength > MAX_LOG_LENGTH || hasStaleFile || this.#hasPendingWrites();
  }

  /**
   * Returns the change that adds the log and the pending writes to the archive, and deletes what they supersede.
   * @param {{archived: Entries, unarchived: Entries}} logEntries
   */
  #planTransfer({ archived, unarchived }) {
    /** @type {ArchiveChange} */
    const change = { removed: [], added: [] };
    const replacedIds = collectReplacedIds([...this.#archive.segments, ...this.pendingSegments]);
    /** @param {Map<string, string>} chunks */
    const omitReplaced = (chunks) => filterMap(chunks, (id) => !replacedIds.has(id));
    const hasReplacement = this.pendingSegments.some((segment) => segment.replacedIds.length > 0);
    for (const segment of hasReplacement ? this.#archive.segments : []) {
      const chunks = omitReplaced(segment.chunks);
      if (chunks.size === segment.chunks.size) continue;
      change.removed.push(segment);
      if (chunks.size > 0) change.added.push({ ...segment, chunks });
    }

    const pendingChunks = this.pendingSegments.flatMap((segment) => [...segment.chunks]);
    const segment = {
      chunks: omitReplaced(new Map([...unarchived.chunks, ...pendingChunks])),
      replacedIds: [...archived.chunks.keys(), ...unarchived.chunks.keys()].filter((id) => replacedIds.has(id)),
      bypassedLog: pendingChunks.length > 0,
    };
    if (segment.chunks.size > 0) change.added.push(segment);

    for (const [name, text] of new Map([...unarchived.files, ...this.pendingFiles])) {
      const oldFile = this.#archive.files.get(name);
      if (oldFile) change.removed.push(oldFile);
      if (text) change.added.push({ name, text });
    }
    return change;
  }

  /** Updates the archive's cache, and archives the log if that is due. */
  async #run() {
    const knownSegments = new Set(this.#archive.segments);
    const wasLoaded = this.#archive.isLoaded;
    let hasJournalChanged = false;
    /** @type {{segmentCount: number, files: Map<string, string>} | undefined} */
    let transferred;
    /** @type {Entries[]} */
    let redundantEntries = [];
    try {
      await this.#archive.update(() => {
        hasJournalChanged =
          this.#archive.segments.some((segment) => !wasLoaded || (segment.bypassedLog && !knownSegments.has(segment)));
        const logEntries = this.#partitionLog();
        redundantEntries = [logEntries.archived];
        if (!this.#isTransferDue(logEntries.unarchived)) return undefined;
        this.#log.setArchiveMarker();
        redundantEntries.push(logEntries.unarchived);
        transferred = { segmentCount: this.pendingSegments.length, files: new Map(this.pendingFiles) };
        return this.#planTransfer(logEntries);
      });
      this.hasFailed = false;
      if (transferred) this.#completeTransfer(transferred.segmentCount, transferred.files);
      setTimeout(() => this.#trimLog(redundantEntries), GRACE_PERIOD_MS);
    } catch (error) {
      console.warn('The archive is unavailable:', error);
      this.hasFailed = true;
      if (this.#hasPendingWrites()) this.#listener.onWriteFailed();
    }
    if (hasJournalChanged) this.#listener.onJournalChanged();
  }

  /**
   * Drops the pending writes that have been committed, and notifies the other tabs.
   * @param {number} segmentCount
   * @param {Map<string, string>} files
   */
  #completeTransfer(segmentCount, files) {
    this.pendingSegments.splice(0, segmentCount);
    for (const [name, text] of files) {
      if (this.pendingFiles.get(name) !== text) continue;
      this.pendingFiles.delete(name);
      // An older text in the log would take precedence.
      this.#log.removeFile(name);
    }
    this.#channel.postMessage(null);
  }

  /**
   * Removes `redundantEntries` from the log, except for files that have changed since.
   * @param {Entries[]} redundantEntries
   */
  #trimLog(redundantEntries) {
    for (const { chunks, files } of redundantEntries) {
      for (const id of chunks.keys()) this.#log.removeChunk(id);
      for (const [name, text] of files) {
        if (this.#log.readFile(name) === text && this.#isFileArchived(name, text)) this.#log.removeFile(name);
      }
    }
    if (this.#archive.segments.length > 0 || this.#archive.files.size > 0) this.#log.setArchiveMarker();
  }
}
