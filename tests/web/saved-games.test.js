// A game in progress and the selected player persist across a reload, and tabs share their scores.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PORTRAIT } from './support/chromium.js';
import { parseScores } from './support/native.js';
import { createVisitor, getDistinctLetters, openConsole, waitUntil } from './support/tab.js';

const HANGMAN_QUERY = '?cart=hangman&seed=9';
const KEYS_TO_PLAYERS = ['Escape', 'ArrowUp', 'ArrowUp', 'Enter'];

const toGuessKeys = (letters) => letters.flatMap((letter) => [letter, 'Enter']);
const findAbsentLetters = (word) => [...'zqxjkvwy'].filter((letter) => !getDistinctLetters(word).includes(letter));

/** Waits until `tab` has received the `storage` event for the journal's last lines. */
async function waitForJournalSync(tab) {
  const journal = await tab.readJournal();
  const isSynced = (text) => window.lastJournalLines && text.endsWith(window.lastJournalLines);
  await waitUntil(() => tab.page.evaluate(isSynced, journal));
}

function recordStorageEvents() {
  addEventListener('storage', ({ key, newValue }) => {
    if (key.includes(':journal:')) window.lastJournalLines = newValue;
  });
}

test('a continued game keeps its wrong guesses, and its score is stored', async (t) => {
  const tab = await openConsole(t, HANGMAN_QUERY);
  const { word } = await tab.pressKeys('Enter');
  await tab.pressKeys(...toGuessKeys(findAbsentLetters(word).slice(0, 2)));
  await tab.navigate('?cart=hangman');
  const continued = await tab.pressKeys('Enter');
  assert.deepEqual([continued.word, continued.lives], [word, 4]);
  const { score, new_best: isBest } = await tab.pressKeys(...toGuessKeys(getDistinctLetters(word)));
  assert.deepEqual([isBest, parseScores(await tab.readJournal()).map((game) => game.score)], [true, [score]]);
  assert.doesNotMatch(await tab.page.evaluate(() => Object.keys(localStorage).join()), /unfinished/);
});

test('a long game of Snake continues from the picker after a reload and a double tap', async (t) => {
  const tab = await openConsole(t, '?cart=snake&seed=4', { device: PORTRAIT });
  await tab.pressKeys('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight');
  await tab.navigate('?cart=snake&seed=4');
  await tab.tap('[data-button=a]');
  const beforeReload = await tab.runFrames(12_000);
  await tab.navigate();
  await tab.tap(await tab.locatePixel(80, 80));
  await tab.runFrames(8);
  const continued = await tab.tap(await tab.locatePixel(80, 80));
  assert.equal(continued.phase, 'playing');
  assert.deepEqual([continued.snake, continued.apple], [beforeReload.snake, beforeReload.apple]);
  assert.deepEqual((await tab.runFrames(20)).snake, beforeReload.snake);
  assert.notDeepEqual((await tab.runFrames(40)).snake, beforeReload.snake);
});

test("a second tab takes the first tab's best score and used words into account", async (t) => {
  const { openTab } = await createVisitor(t, { initScript: recordStorageEvents });
  const firstTab = await openTab(HANGMAN_QUERY);
  const secondTab = await openTab(HANGMAN_QUERY);
  const first = await firstTab.winHangman();
  await waitForJournalSync(secondTab);
  const { word } = await secondTab.pressKeys('Enter');
  const letters = [...findAbsentLetters(word).slice(0, 5), ...getDistinctLetters(word)];
  const second = await secondTab.pressKeys('Tab', ...toGuessKeys(letters));
  assert.ok(second.score < first.score && word !== first.word);
  assert.deepEqual([first.new_best, second.new_best], [true, false]);
});

test('each tab keeps its selected player across a reload', async (t) => {
  const { openTab } = await createVisitor(t, { initScript: recordStorageEvents });
  const firstTab = await openTab(HANGMAN_QUERY);
  const secondTab = await openTab(HANGMAN_QUERY);
  await firstTab.pressKeys(...KEYS_TO_PLAYERS, 'ArrowDown', 'Enter', ...'ada', 'Enter');
  await secondTab.pressKeys(...KEYS_TO_PLAYERS);
  await waitForJournalSync(secondTab);
  await secondTab.pressKeys('ArrowUp', 'ArrowUp', 'Enter', ...'bob', 'Enter');
  await waitUntil(async () => /"name":\["bob"/.test(await firstTab.readJournal()));
  await firstTab.navigate(HANGMAN_QUERY);
  await firstTab.winHangman();
  assert.equal(parseScores(await firstTab.readJournal())[0].player, 'ada');
});
