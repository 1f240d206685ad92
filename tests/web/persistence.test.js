// Protection against losing data or a game: export, persistent storage, and accidental scrolling.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createTempFile, parseScores } from './support/native.js';
import { openConsole, waitUntil } from './support/tab.js';

const KEYS_TO_DATA = ['Escape', 'ArrowUp', 'Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter'];

test('an export imports into another browser and natively, with no duplicate scores', async (t) => {
  const source = await openConsole(t, '?cart=hangman');
  const { score } = await source.winHangman();
  await source.navigate();
  assert.equal((await source.pressKeys(...KEYS_TO_DATA)).screen, 'data');
  const { path } = await source.expectDownload(() => source.pressKeys('Enter'));
  const listScores = (journal) => parseScores(journal).map((game) => game.score);
  assert.deepEqual(listScores(readFileSync(path)), [score]);
  const destination = await openConsole(t);
  // An export may exceed the limit of 32 MB for other files.
  const paddedExport = readFileSync(path, 'utf8').replace('\n', `\n${' '.repeat(33 << 20)}\n`);
  assert.equal((await destination.chooseFile(createTempFile('export.jsonl', paddedExport))).screen, 'import');
  assert.equal(await destination.readJournal(), '');
  await destination.pressKeysSlowly('Enter');
  assert.deepEqual(listScores(await destination.readJournal()), [score]);
  for (const tab of [await destination.navigate(), source]) {
    assert.equal((await tab.chooseFile(path)).screen, 'import');
    assert.notEqual((await tab.pressKeysSlowly('Enter')).screen, 'import');
    assert.deepEqual(listScores(await tab.readJournal()), [score]);
  }
});

test('the first score requests persistent storage, and a refusal by WebKit shows a warning', async (t) => {
  const tab = await openConsole(t, '?cart=hangman&seed=1', {
    initScript: () => {
      Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
      const persist = async () => {
        window.wasPersistRequested = true;
        return false;
      };
      Object.defineProperty(navigator, 'storage', { value: { persist } });
    },
  });
  await tab.runFrames(30);
  assert.equal(await tab.page.evaluate(() => window.wasPersistRequested), undefined);
  const controlTab = await openConsole(t, '?cart=hangman&seed=1');
  await controlTab.runFrames(30);
  await Promise.all([tab.winHangman(), controlTab.winHangman()]);
  assert.equal(await tab.page.evaluate(() => window.wasPersistRequested), true);
  await Promise.all([tab.runFrames(1), controlTab.runFrames(1)]);
  const areFramesEqual = async () => (await tab.readCanvas()).data.equals((await controlTab.readCanvas()).data);
  assert.equal(await areFramesEqual(), false);
  await Promise.all([tab.runFrames(900), controlTab.runFrames(900)]);
  assert.equal(await areFramesEqual(), true);
});

test('the wheel does not scroll a running game, and scrolling it out of view pauses it', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  await tab.pressKeys('Enter');
  // The result is false if the event was cancelled.
  const dispatchWheel = () => tab.page.evaluate(() => {
    const event = new WheelEvent('wheel', { deltaY: 500, bubbles: true, cancelable: true });
    return document.querySelector('#stage').dispatchEvent(event);
  });
  assert.equal(await dispatchWheel(), false);
  await tab.pressKeys('Escape');
  assert.equal(await dispatchWheel(), true);
  assert.equal((await tab.pressKeys('Escape')).screen, 'cart');
  await tab.page.evaluate(() => scrollTo({ top: document.body.scrollHeight, behavior: 'instant' }));
  await waitUntil(async () => (await tab.getState()).screen === 'paused');
});
