// Importing a workbook and playing it as a lesson, by touch.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PORTRAIT } from './support/chromium.js';
import { parseScores } from './support/native.js';
import { openConsole, waitUntil } from './support/tab.js';

const WORKBOOK = fileURLToPath(new URL('../../src/lists/tests/animales.xlsx', import.meta.url));

async function tapPixel(tab, x, y) {
  await tab.tapPixelSlowly(x, y);
  return tab.runFrames(2);
}

const tapTitleRow = (tab, row, x = 200) => tapPixel(tab, x, 57 + 12 * row);
const tapContinue = (tab) => tapPixel(tab, 120, 169);

/** Wins or loses the current word on the letter keys, and returns the word. */
async function playWord(tab, shouldWin) {
  const { word } = await tab.runFrames(30);
  for (const letter of shouldWin ? new Set(word.normalize('NFD').match(/[A-Z]/g)) : 'BDFJKW') {
    await tab.tap(`#letters button[value=${letter.toLowerCase()}]`);
  }
  assert.equal((await tab.runFrames(1)).phase, shouldWin ? 'won' : 'lost');
  return word;
}

test('two players finish a lesson from a workbook by touch, across a reload', async (t) => {
  const tab = await openConsole(t, '?cart=hangman', { device: PORTRAIT });
  const hasFetchedImporter = () => tab.page.evaluate(
    () => performance.getEntriesByType('resource').some(({ name }) => /importer\..*wasm$/.test(name)));
  assert.equal(await hasFetchedImporter(), false);
  await tab.page.setInputFiles('#picker', WORKBOOK);
  await waitUntil(async () => (await tab.runFrames(1)).screen === 'review');
  assert.equal(await hasFetchedImporter(), true);
  assert.equal((await tapPixel(tab, 60, 31)).words, 3);
  await tapTitleRow(tab, 5);
  await tapTitleRow(tab, 1);
  assert.deepEqual((await tapTitleRow(tab, 0)).lesson, [1, 3]);
  await playWord(tab, true);
  await tapContinue(tab);
  const missedWord = await playWord(tab, false);

  await tab.navigate('?cart=hangman');
  const { lesson, tally } = await tapTitleRow(tab, 0);
  assert.deepEqual([lesson, tally], [[3, 3], [1, 0]]);
  await playWord(tab, true);
  assert.deepEqual((await tapContinue(tab)).missed, [missedWord]);
  const missedGames = parseScores(await tab.readJournal()).filter((game) => game.missed);
  assert.deepEqual(missedGames.map((game) => [game.player, game.missed]), [['Player 2', missedWord]]);
});
