// Reads and fills the browser's storage directly, without the site's scripts.

export const KEY_PREFIX = 'oxcade:oxcade:';

/** Returns the entries of localStorage and the records of the archive, with each record's chunks as an object. */
export function readStores(page) {
  return page.evaluate(async (databaseName) => {
    const waitForRequest = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    // The log is read first, because its entries move to the archive.
    const log = { ...localStorage };
    const databases = await window.indexedDB?.databases() ?? [];
    if (!databases.some(({ name }) => name === databaseName)) return { log, archive: [] };
    const database = await waitForRequest(indexedDB.open(databaseName));
    const records = await waitForRequest(database.transaction('records').objectStore('records').getAll());
    database.close();
    return { log, archive: records.map((record) => ({ ...record, chunks: Object.fromEntries(record.chunks ?? []) })) };
  }, KEY_PREFIX);
}

/** Whether `text` occurs anywhere in localStorage or in the archive. */
export const isTextStored = async (page, text) => JSON.stringify(await readStores(page)).includes(text);

/** Returns the stored journal as the text of a journal.jsonl file. */
export async function readStoredJournal(page) {
  const { log, archive } = await readStores(page);
  const logChunks = Object.entries(log).map(([key, text]) => [key.split(':journal:')[1], text]).filter(([id]) => id);
  const chunks = Object.assign(Object.fromEntries(logChunks), ...archive.map((record) => record.chunks));
  for (const id of archive.flatMap((record) => record.replacedIds ?? [])) delete chunks[id];
  return Object.keys(chunks).sort().map((id) => chunks[id]).join('');
}

/** Returns the keys of the journal chunks and files in localStorage. */
export const listLogKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => /:(journal|replay):/.test(key)));

/** Uses up the quota of localStorage, as another site on the same origin may. */
export function fillLocalStorage(page) {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage[`filler ${size}`] = 'x'.repeat(size);
      } catch {
        // Over the quota. The next iteration tries half the size.
      }
    }
  });
}

/** An init script that makes IndexedDB unavailable. */
export const blockIndexedDb = () => Object.defineProperty(window, 'indexedDB', { value: undefined });

/** The options of `createVisitor` that `callStorage` needs. */
export const WITH_STORAGE = { bundleSuffix: 'window.pageStorage = $storage;' };

/** Calls the function `name` of the page's storage.js, as the module does, and returns its result. */
export const callStorage = (tab, name, ...args) =>
  tab.page.evaluate(([name, args]) => window.pageStorage[name](...args), [name, args]);
