// Scores and settings in the browser's storage.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseScores, renderScript } from './support/native.js';
import { blockIndexedDb, fillLocalStorage } from './support/storage.js';
import { createVisitor, getDistinctLetters, openConsole, waitUntil } from './support/tab.js';

const HANGMAN_QUERY = '?cart=hangman&seed=9';
const KEYS_TO_SETTINGS = ['Escape', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter'];
const KEYS_TO_SCORES = ['Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'];

/** Returns the latest value of each setting in `journal`. */
const parseSettings = (journal) =>
  Object.assign({}, ...journal.match(/\{"format":3,.*"settings":.*/g).map((line) => JSON.parse(line).settings));

/** Whether the canvas differs from the native frame after `script`, as it does while a toast or message is shown. */
async function hasOverlay(tab, script) {
  return !(await tab.readCanvas()).data.equals(renderScript(script).data);
}

test('a score and its replay persist across a reload, in a journal that the native build reads', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY, { device: { timezoneId: 'Asia/Kolkata' } });
  const { score } = await tab.winHangman();
  await tab.navigate(HANGMAN_QUERY);
  const [stored, ...others] = parseScores(await tab.readJournal());
  assert.deepEqual([stored.cart, stored.score, others], ['hangman', score, []]);
  assert.match(stored.date, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+05:30$/);
  assert.equal((await tab.pressKeys(...KEYS_TO_SCORES)).screen, 'scores');
  assert.equal((await tab.pressKeys('Enter')).screen, 'replay');
  assert.equal((await tab.runUntil('phase', 'won')).score, score);
});

test('settings persist across a reload', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY);
  await tab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft');
  await tab.navigate(HANGMAN_QUERY);
  await tab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft');
  assert.equal(parseSettings(await tab.readJournal()).music, 5);
});

test('two tabs merge their scores and settings', async (t) => {
  const initScript = () => addEventListener('storage', (event) => (window.lastStoredValue = event.newValue));
  const { openTab } = await createVisitor(t, { initScript });
  const firstTab = await openTab(HANGMAN_QUERY);
  const secondTab = await openTab('?cart=hangman&seed=10');
  const scores = [(await firstTab.winHangman()).score, (await secondTab.winHangman()).score];
  await firstTab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft');
  await waitUntil(() => secondTab.page.evaluate(() => window.lastStoredValue?.includes('"music":6')));
  await secondTab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft', 'ArrowDown', 'ArrowLeft');
  const journal = await secondTab.readJournal();
  assert.deepEqual(parseScores(journal).map(({ score }) => score).sort(), scores.sort());
  assert.deepEqual([parseSettings(journal).music, parseSettings(journal).effects], [5, 7]);
});

test('a corrupt journal value is reported and preserved, and does not affect other values', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY);
  await tab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft');
  await tab.page.evaluate(() => (localStorage['oxcade:oxcade:journal:0'] = '{"format":1,"sco\ud800'));
  await tab.navigate(HANGMAN_QUERY);
  assert.equal(await hasOverlay(tab, 'cart hangman\nseed 9\n'), true);
  await tab.pressKeys('Escape', ...KEYS_TO_SETTINGS, 'ArrowLeft');
  assert.equal(parseSettings(await tab.readJournal()).music, 5);
  assert.match(await tab.readJournal(), /^\{"format":1,"sco/);
});

test('with storage blocked, the console shows a warning and runs', async (t) => {
  const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
  const tab = await openConsole(t, HANGMAN_QUERY, { profile: { preferences } });
  assert.equal(await hasOverlay(tab, 'cart hangman\nseed 9\n'), true);
  await tab.runFrames(900);
  assert.equal(await hasOverlay(tab, 'cart hangman\nseed 9\nwait 900\n'), false);
  assert.ok((await tab.winHangman()).score > 0);
});

test('with storage full, the console shows a warning, and stores the score when space is freed', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY, { initScript: blockIndexedDb });
  await fillLocalStorage(tab.page);
  const { score, word, tick } = await tab.winHangman();
  const guesses = getDistinctLetters(word).map((letter) => `type ${letter}\ntap a\n`);
  const script = `cart hangman\nseed 9\ntap a\n${guesses.join('')}wait ${tick - 1 - 2 * guesses.length}\n`;
  assert.equal(await hasOverlay(tab, script), true);
  await tab.runFrames(900);
  assert.equal(await hasOverlay(tab, `${script}wait 900\n`), false);
  assert.equal(await tab.readJournal(), '');
  await tab.page.evaluate(() => localStorage.clear());
  await tab.pressKeys(...KEYS_TO_SETTINGS, 'ArrowLeft');
  assert.equal(parseScores(await tab.readJournal())[0].score, score);
});
