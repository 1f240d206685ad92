// The page's storage calls, across localStorage and IndexedDB. The tests make the calls in place of the module.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  KEY_PREFIX, WITH_STORAGE, blockIndexedDb, callStorage, fillLocalStorage, isTextStored, listLogKeys, readStores,
} from './support/storage.js';
import { createVisitor, openConsole, waitUntil } from './support/tab.js';

/** More than the log holds before it is archived. */
const OVER_LOG_LIMIT = 300_000;
/** More than localStorage holds. */
const OVER_QUOTA = 6_000_000;

/** Returns a journal line of a format that the module skips and keeps, padded to over `length` characters. */
const formatLine = (label, length = 0) => `{"format":999,"label":"${label}","padding":"${'x'.repeat(length)}"}\n`;

/** Returns the labels of the lines that the page passes to the module. */
async function readLabels(tab) {
  const journal = await callStorage(tab, 'readJournal');
  return [...journal.matchAll(/"label":"(.*?)"/g)].map((match) => match[1]);
}

const waitForEmptyLog = (tab) => waitUntil(async () => (await listLogKeys(tab.page)).length === 0);

/** Appends a line that makes the page archive the log, and waits until it has. */
async function archiveLog(tab, label) {
  await callStorage(tab, 'appendJournal', formatLine(label, OVER_LOG_LIMIT));
  await waitForEmptyLog(tab);
}

test('archived lines and files are readable in another tab and after a reload, in order', async (t) => {
  const { openTab } = await createVisitor(t, WITH_STORAGE);
  const [tab, otherTab] = [await openTab(), await openTab()];
  await callStorage(tab, 'appendJournal', formatLine('first'));
  const part = 'part\n'.repeat(2000);
  for (let count = 0; count < 3; count++) await callStorage(tab, 'appendFile', 'game.replay', part);
  await archiveLog(tab, 'second');
  await waitUntil(async () => (await readLabels(otherTab)).length === 2);
  await callStorage(otherTab, 'appendJournal', formatLine('third'));
  await callStorage(otherTab, 'appendFile', 'game.replay', 'end\n');
  await waitUntil(() => isTextStored(tab.page, 'end\\n'));
  for (const reader of [otherTab, await tab.navigate()]) {
    assert.deepEqual(await readLabels(reader), ['first', 'second', 'third']);
    assert.equal(await callStorage(reader, 'readFile', 'game.replay'), `${part.repeat(3)}end\n`);
  }
});

test('the old text of an archived file is erased when the file is rewritten or removed', async (t) => {
  const tab = await openConsole(t, '', WITH_STORAGE);
  await callStorage(tab, 'writeFile', 'rewritten.replay', 'Zelda against Ada');
  await callStorage(tab, 'writeFile', 'removed.replay', 'Zelda alone');
  await archiveLog(tab, 'filler');
  assert.equal(await isTextStored(tab.page, 'Zelda'), true);
  await callStorage(tab, 'writeFile', 'rewritten.replay', 'Somebody against Ada');
  await callStorage(tab, 'removeFile', 'removed.replay');
  await assert.rejects(callStorage(tab, 'readFile', 'removed.replay'), /no longer has it/);
  await waitForEmptyLog(tab);
  assert.equal(await isTextStored(tab.page, 'Zelda'), false);
  await tab.navigate();
  assert.equal(await callStorage(tab, 'readFile', 'rewritten.replay'), 'Somebody against Ada');
  await assert.rejects(callStorage(tab, 'readFile', 'removed.replay'), /no longer has it/);
});

for (const { description, isArchived, length, initScript } of [
  { description: 'in the log, with IndexedDB blocked', isArchived: false, length: 0, initScript: blockIndexedDb },
  { description: 'in the archive', isArchived: true, length: 0 },
  { description: 'that exceeds the quota of localStorage', isArchived: false, length: OVER_QUOTA },
]) {
  test(`a replacement ${description} erases the old lines, and keeps another tab's new line`, async (t) => {
    const { openTab } = await createVisitor(t, { ...WITH_STORAGE, initScript });
    const [tab, otherTab] = [await openTab(), await openTab()];
    if (isArchived) await archiveLog(tab, 'Zelda, archived');
    await callStorage(tab, 'appendJournal', formatLine('Zelda'));
    await readLabels(tab);
    await callStorage(otherTab, 'appendJournal', formatLine('concurrent'));
    await waitUntil(() => isTextStored(tab.page, 'concurrent'));
    await callStorage(tab, 'replaceJournal', formatLine('new', length));
    assert.deepEqual(await readLabels(tab), ['new', 'concurrent']);
    await waitUntil(async () => !await isTextStored(tab.page, 'Zelda'));
    await waitUntil(async () => (await readLabels(otherTab)).join() === 'new,concurrent');
    assert.deepEqual(await readLabels(await tab.navigate()), ['new', 'concurrent']);
  });
}

test('two tabs that replace the same lines keep both new journals', async (t) => {
  const { openTab } = await createVisitor(t, WITH_STORAGE);
  const tabs = [await openTab(), await openTab()];
  await archiveLog(tabs[0], 'old');
  for (const tab of tabs) await waitUntil(async () => (await readLabels(tab)).join() === 'old');
  // Otherwise the second tab's module may read the first replacement before the second is made.
  await tabs[0].page.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
  await callStorage(tabs[0], 'replaceJournal', formatLine('new 0'));
  await waitUntil(() => isTextStored(tabs[0].page, 'new 0'));
  await callStorage(tabs[1], 'replaceJournal', formatLine('new 1'));
  for (const tab of tabs) await waitUntil(async () => (await readLabels(tab)).sort().join() === 'new 0,new 1');
});

test('a replacement in the log that is interrupted after any write is whole or absent', async (t) => {
  const tab = await openConsole(t, '', WITH_STORAGE);
  const outcomes = [];
  for (let writeLimit = 0; writeLimit <= 4; writeLimit++) {
    await tab.page.evaluate(() => localStorage.clear());
    for (const label of ['a', 'b']) await callStorage(tab, 'appendJournal', formatLine(label));
    await readLabels(tab);
    await tab.page.evaluate((remainingCount) => {
      for (const method of ['setItem', 'removeItem']) {
        const original = Storage.prototype[method];
        Storage.prototype[method] = function (...args) {
          if (remainingCount-- > 0) original.apply(this, args);
        };
      }
    }, writeLimit);
    await callStorage(tab, 'replaceJournal', formatLine('new'));
    outcomes.push((await readLabels(await tab.navigate())).join());
  }
  assert.deepEqual(outcomes, ['a,b', 'a,b', 'new', 'new', 'new']);
});

test('a replacement in the archive is absent if its transaction aborts, and whole once it commits', async (t) => {
  const tab = await openConsole(t, '', WITH_STORAGE);
  await archiveLog(tab, 'Zelda, archived');
  await callStorage(tab, 'appendJournal', formatLine('Zelda'));
  await readLabels(tab);
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      window.hasAborted = true;
      throw new Error('injected failure');
    };
  });
  await callStorage(tab, 'replaceJournal', formatLine('lost'));
  await waitUntil(() => tab.page.evaluate(() => window.hasAborted));
  assert.deepEqual(await readLabels(await tab.navigate()), ['Zelda, archived', 'Zelda']);

  // The tab ends before it has removed the replaced chunk from the log.
  await tab.page.evaluate(() => void (Storage.prototype.removeItem = () => {}));
  await callStorage(tab, 'replaceJournal', formatLine('committed'));
  await waitUntil(() => isTextStored(tab.page, 'committed'));
  assert.deepEqual(await readLabels(await tab.navigate()), ['committed']);
  await waitUntil(async () => !await isTextStored(tab.page, 'Zelda'));
});

test('writes that do not fit in localStorage go to the archive', async (t) => {
  const tab = await openConsole(t, '', WITH_STORAGE);
  await callStorage(tab, 'writeFile', 'game.replay', 'start\n');
  await fillLocalStorage(tab.page);
  const rest = 'rest\n'.repeat(100);
  await callStorage(tab, 'appendFile', 'game.replay', rest);
  await callStorage(tab, 'appendJournal', formatLine('overflow', 500));
  await waitUntil(() => isTextStored(tab.page, 'overflow'));
  await tab.navigate();
  await waitUntil(async () => (await readLabels(tab)).join() === 'overflow');
  assert.equal(await callStorage(tab, 'readFile', 'game.replay'), `start\n${rest}`);
});

test('an archive that cannot be opened is an error, not a shorter journal', async (t) => {
  const { context, openTab } = await createVisitor(t, WITH_STORAGE);
  const tab = await openTab();
  await archiveLog(tab, 'archived');
  assert.ok(`${KEY_PREFIX}archive` in (await readStores(tab.page)).log);
  await context.addInitScript(blockIndexedDb);
  await assert.rejects(readLabels(await tab.navigate()), /storage is blocked/);
});
