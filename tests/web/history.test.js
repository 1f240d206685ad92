// A long history in one browser: data from a release, 100,000 words, and changes to players in several tabs.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { parseScores } from './support/native.js';
import {
  KEY_PREFIX, WITH_STORAGE, callStorage, fillLocalStorage, isTextStored, listLogKeys,
} from './support/storage.js';
import { createVisitor, openConsole, waitUntil } from './support/tab.js';

const FIXTURES = path.join(import.meta.dirname, '../fixtures');
const HANGMAN_QUERY = '?cart=hangman&seed=9';
/** From the picker. The page lists the players, with the cursor on the current one, and then its actions. */
const KEYS_TO_PLAYERS = ['Escape', 'Enter'];
const WORD_COUNT = 100_000;
const PUPIL_COUNT = 30;

const listScorers = async (tab) => parseScores(await callStorage(tab, 'readJournal')).map((game) => game.player);

/** Adds and selects the first player after Guest. */
async function addPlayer(tab, name) {
  await tab.navigate();
  await tab.pressKeysSlowly(...KEYS_TO_PLAYERS, 'ArrowDown', 'Enter', ...name, 'Enter');
  await waitUntil(() => isTextStored(tab.page, name));
}

/** Makes the page archive the log, and waits until it has. */
async function archiveLog(tab) {
  await callStorage(tab, 'writeFile', 'large.replay', 'x'.repeat(300_000));
  await waitUntil(async () => (await listLogKeys(tab.page)).length === 0);
}

/** Returns the text of each file in the fixture `directory`, by name. */
function readFixtureFiles(directory) {
  const names = readdirSync(path.join(FIXTURES, directory)).filter((name) => !name.endsWith('.json'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(path.join(FIXTURES, directory, name), 'utf8')]));
}

/** Stores `journal` and `files` as a release without an archive does: one key for each line, and files in parts. */
function storeAsRelease(tab, journal, files) {
  const lines = journal.match(/.+\n/g);
  const chunks = lines.map((line, index) => [`journal:0${1_700_000_000_000 + index}:released`, line]);
  const parts = Object.entries(files).flatMap(([name, text]) =>
    [[`replay:${name}`, text.slice(0, 100)], [`replay:${name}:1`, text.slice(100)]]);
  return tab.page.evaluate(([prefix, entries]) => {
    localStorage.clear();
    for (const [key, value] of entries) localStorage.setItem(prefix + key, value);
  }, [KEY_PREFIX, [...chunks, ...parts]]);
}

for (const [format, directories] of [[1, ['replays']], [2, ['replays', 'shelf']]]) {
  test(`released data of journal format ${format} opens whole from a full localStorage, and is archived`, async (t) => {
    const journal = readFileSync(path.join(FIXTURES, `data-${format}/journal.jsonl`), 'utf8');
    const files = Object.assign(...directories.map((name) => readFixtureFiles(`data-${format}/${name}`)));
    const tab = await openConsole(t, '', WITH_STORAGE);
    await storeAsRelease(tab, journal, files);
    await fillLocalStorage(tab.page);
    await tab.navigate(HANGMAN_QUERY);
    const { score } = await tab.winHangman();
    await archiveLog(tab);

    await tab.navigate();
    const scores = parseScores(await callStorage(tab, 'readJournal'));
    assert.equal(scores.pop().score, score);
    assert.deepEqual(scores, parseScores(journal));
    for (const [name, text] of Object.entries(files)) assert.equal(await callStorage(tab, 'readFile', name), text);
  });
}

/** Runs in the page. Archives `wordCount` copies of the log's chunks, with new ids, for `pupilCount` players. */
async function archiveCopiesOfLog({ prefix, wordCount, pupilCount }) {
  const WORDS_PER_SEGMENT = 400;
  const FIRST_TIME = 1_700_000_000_000;
  const templates = Object.keys(localStorage).filter((key) => key.includes(':journal:')).sort()
    .map((key) => localStorage[key]);
  const request = indexedDB.open(prefix);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction('records', 'readwrite');
  const store = transaction.objectStore('records');
  let time = FIRST_TIME;
  let chunks = new Map();
  const addChunk = (text) => chunks.set(`0${++time}:generated`, text);
  for (let pupil = 1; pupil <= pupilCount; pupil++) {
    addChunk(`{"format":3,"id":${pupil},"time":${time},"player":${pupil},"name":["Pupil ${pupil}",${time}]}\n`);
    for (let index = 0; index < 10; index++) store.add({ name: `${pupil}-${index}.replay`, text: 'x'.repeat(20_000) });
  }
  for (let word = 1; word <= wordCount; word++) {
    for (const template of templates) {
      addChunk(template
        .replace(/"(id|first)":(\d{1,12})\d*/g, `"$1":$2${String(word).padStart(6, '0')}`)
        .replace(/"time":\d+/g, `"time":${time},"player":${1 + word % pupilCount}`));
    }
    if (word % WORDS_PER_SEGMENT > 0) continue;
    store.add({ chunks, replacedIds: [], bypassedLog: false });
    chunks = new Map();
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  localStorage.setItem(`${prefix}archive`, '');
}

test('a journal of 100,000 words by 30 pupils loads, and the next word is saved', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY, { ...WITH_STORAGE, profile: {} });
  await tab.winHangman();
  await tab.page.evaluate(archiveCopiesOfLog, { prefix: KEY_PREFIX, wordCount: WORD_COUNT, pupilCount: PUPIL_COUNT });
  const measureLoadMs = async () => {
    const startTime = performance.now();
    await tab.navigate(HANGMAN_QUERY);
    return Math.round(performance.now() - startTime);
  };
  const firstLoadMs = await measureLoadMs();
  await tab.winHangman();
  await archiveLog(tab);
  t.diagnostic(`loaded in ${firstLoadMs} ms, and in ${await measureLoadMs()} ms after compaction`);

  const scoreCount = await tab.page.evaluate(() => window.pageStorage.readJournal().match(/"score":\{/g).length);
  assert.equal(scoreCount, WORD_COUNT + 2);
  assert.equal((await callStorage(tab, 'readFile', `${PUPIL_COUNT}-0.replay`)).length, 20_000);
});

for (const isArchived of [false, true]) {
  test(`a removed player's name is erased from the ${isArchived ? 'archive' : 'log'}, in two tabs`, async (t) => {
    const { openTab } = await createVisitor(t, WITH_STORAGE);
    const tab = await openTab(HANGMAN_QUERY);
    await tab.winHangman();
    await addPlayer(tab, 'zelda');
    await (await tab.navigate(HANGMAN_QUERY)).winHangman();
    // This leaves an unfinished game.
    await (await tab.navigate('?cart=hangman&seed=10')).pressKeys('Enter', 'e', 'Enter');
    await tab.navigate();
    if (isArchived) await archiveLog(tab);
    const otherTab = await openTab(HANGMAN_QUERY);
    assert.deepEqual(await listScorers(otherTab), ['Guest', 'zelda']);

    const state = await tab.pressKeysSlowly(...KEYS_TO_PLAYERS, 'ArrowUp', 'ArrowUp', 'Enter');
    assert.equal(state.screen, 'remove-player');
    await tab.pressKeysSlowly('ArrowDown', 'Enter');
    await waitUntil(async () => !await isTextStored(otherTab.page, 'zelda'));
    await otherTab.winHangman();
    assert.deepEqual(await listScorers(otherTab), ['Guest', 'Guest']);
    assert.equal(await isTextStored(otherTab.page, 'zelda'), false);
  });
}

test("another tab's console reads a journal that has been replaced, in the log and in the archive", async (t) => {
  const source = await openConsole(t, HANGMAN_QUERY, WITH_STORAGE);
  assert.equal((await source.winHangman()).new_best, true);
  const scoreLine = (await source.readJournal()).match(/.*"score":.*\n/)[0].replace(/"score":\d+/, '"score":9999');
  for (const isArchived of [false, true]) {
    const { openTab } = await createVisitor(t, WITH_STORAGE);
    const [tab, otherTab] = [await openTab(), await openTab(HANGMAN_QUERY)];
    if (isArchived) await archiveLog(tab);
    await callStorage(tab, 'replaceJournal', scoreLine);
    await waitUntil(async () => (await callStorage(otherTab, 'readJournal')).includes(scoreLine));
    assert.equal((await otherTab.winHangman()).new_best, false);
  }
});

test('a tab keeps its player when another tab renames them, also across a reload', async (t) => {
  const { openTab } = await createVisitor(t, WITH_STORAGE);
  const tab = await openTab();
  await addPlayer(tab, 'ada');
  await tab.navigate(HANGMAN_QUERY);
  const otherTab = await openTab();
  const state = await otherTab.pressKeysSlowly(...KEYS_TO_PLAYERS, 'ArrowDown', 'ArrowDown', 'Enter');
  assert.equal(state.screen, 'rename-player');
  await otherTab.pressKeysSlowly('Backspace', 'Backspace', 'Backspace', ...'wanda', 'Enter');
  // The other tab then selects Guest, who becomes the default of a new tab.
  await (await otherTab.navigate()).pressKeysSlowly(...KEYS_TO_PLAYERS, 'ArrowUp', 'Enter');
  await waitUntil(() => isTextStored(tab.page, 'wanda'));
  await tab.winHangman();
  await (await tab.navigate(HANGMAN_QUERY)).winHangman();
  assert.deepEqual(await listScorers(tab), ['wanda', 'wanda']);
});
