// The archive: the older journal chunks and files, in IndexedDB. Reads are synchronous, so all of it is cached.
//
// A record is never modified, and ids only increase. So a tab updates its cache by reading the newer records alone.

/**
 * A batch of journal chunks.
 * @typedef {object} Segment
 * @property {Map<string, string>} chunks The text of each chunk, by id.
 * @property {string[]} replacedIds Chunks that are no longer part of the journal, wherever they are still stored.
 * @property {boolean} bypassedLog Whether it changes the journal in a way that no `storage` event has reported.
 */

/** @typedef {{name: string, text: string}} StoredFile */
/** @typedef {Segment | StoredFile} ArchiveRecord */
/** @typedef {{removed: ArchiveRecord[], added: ArchiveRecord[]}} ArchiveChange */

const STORE_NAME = 'records';

/** @param {unknown} error */
export const isQuotaError = (error) => error instanceof DOMException && error.name === 'QuotaExceededError';

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function waitForRequest(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function waitForCommit(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} name */
async function openDatabase(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME, { autoIncrement: true });
  const database = await waitForRequest(request);
  database.onversionchange = () => database.close();
  return database;
}

/** The archive of one namespace. */
export class Archive {
  /** @type {Segment[]} */
  segments = [];
  /** @type {Map<string, StoredFile>} */
  files = new Map();
  /** Whether the cache has ever been filled. */
  isLoaded = false;
  #databaseName;
  /** @type {IDBDatabase | undefined} */
  #database;
  /**
   * The id of each cached record.
   * @type {Map<ArchiveRecord, number>}
   */
  #recordIds = new Map();
  /** The cache has every record up to this id. */
  #lastId = 0;

  /** @param {string} databaseName */
  constructor(databaseName) {
    this.#databaseName = databaseName;
  }

  /**
   * Updates the cache, and then stores the change that `planChange` returns, in one transaction, which excludes every
   * other tab. Calls must not overlap.
   * @param {() => ArchiveChange | undefined} [planChange]
   */
  async update(planChange) {
    try {
      this.#database ??= await openDatabase(this.#databaseName);
      // The log's copy is removed after the commit, so the commit must have reached the disk.
      const transaction = this.#database.transaction(STORE_NAME, 'readwrite', { durability: 'strict' });
      const result = this.#runTransaction(transaction.objectStore(STORE_NAME), planChange);
      const [recordIds] = await Promise.all([result, waitForCommit(transaction)]);
      this.#setRecords(recordIds);
    } catch (error) {
      if (!isQuotaError(error)) this.#disconnect();
      throw error;
    }
  }

  /** Makes the next update reconnect and read every record, since the database may have been deleted. */
  #disconnect() {
    this.#database?.close();
    this.#database = undefined;
    this.#lastId = 0;
  }

  /**
   * Returns the records that `store` will have after the commit, with their ids.
   * @param {IDBObjectStore} store
   * @param {() => ArchiveChange | undefined} [planChange]
   */
  async #runTransaction(store, planChange) {
    this.#setRecords(await this.#readRecords(store));
    const { removed = [], added = [] } = planChange?.() ?? {};
    const recordIds = new Map(this.#recordIds);
    try {
      for (const record of removed) {
        store.delete(Number(recordIds.get(record)));
        recordIds.delete(record);
      }
      const addedIds = await Promise.all(added.map((record) => waitForRequest(store.add(record))));
      added.forEach((record, index) => recordIds.set(record, Number(addedIds[index])));
    } catch (error) {
      // A failed request has aborted the transaction already, but an exception would let the deletions commit.
      if (!store.transaction.error) store.transaction.abort();
      throw error;
    }
    return recordIds;
  }

  /** @param {IDBObjectStore} store */
  async #readRecords(store) {
    const [ids, newRecords] = await Promise.all([
      waitForRequest(store.getAllKeys()),
      waitForRequest(store.getAll(IDBKeyRange.lowerBound(this.#lastId, true))),
    ]);
    const oldIds = new Set(ids.splice(0, ids.length - newRecords.length));
    const recordIds = new Map([...this.#recordIds].filter(([, id]) => oldIds.has(id)));
    newRecords.forEach((record, index) => recordIds.set(record, Number(ids[index])));
    return recordIds;
  }

  /** @param {Map<ArchiveRecord, number>} recordIds */
  #setRecords(recordIds) {
    const records = [...recordIds.keys()];
    this.#recordIds = recordIds;
    for (const id of recordIds.values()) this.#lastId = Math.max(this.#lastId, id);
    this.segments = records.filter((record) => 'chunks' in record);
    this.files = new Map(records.filter((record) => 'name' in record).map((file) => [file.name, file]));
    this.isLoaded = true;
  }
}
