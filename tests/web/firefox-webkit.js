// The site in Firefox and WebKit. `.ci/platforms` runs this after `tests/web/run` has built the site.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { parseScores, runScript } from './support/native.js';
import { BROWSER_COMMANDS, setUpBrowser } from './support/system-browsers.js';
import { waitUntil } from './support/wait.js';

const RELEASED_REPLAYS = new URL('../fixtures/replays-1/', import.meta.url);

for (const browserName of Object.keys(BROWSER_COMMANDS)) {
  test(`${browserName} plays, shares a challenge, stores a score, and matches the released replays`, async (t) => {
    const { launchBrowser, runCommand, pressKeys } = await setUpBrowser(t, browserName);
    const waitForState = (predicate) => waitUntil(async () => {
      const state = await runCommand('getState');
      return predicate(state) && state;
    });
    /** Presses `keys`, after a delay that keeps the first from being filtered as a double press. */
    const pressAfterDelay = async (...keys) => {
      const { tick: startTick } = await runCommand('getState');
      await waitForState(({ tick }) => tick > startTick + 30);
      pressKeys(...keys);
    };

    const closeBrowser = await launchBrowser('?cart=hangman&seed=9');
    await waitForState(({ phase, hasFocus }) => phase === 'title' && hasFocus);
    await pressAfterDelay('Return');
    const { word } = await waitForState(({ phase }) => phase === 'playing');
    await pressAfterDelay(...[...new Set(word.toLowerCase().match(/[a-z]/g))].flatMap((letter) => [letter, 'Return']));
    const { score } = await waitForState(({ phase }) => phase === 'won');

    for (const keys of [['Escape'], ['Down', 'Down', 'Down', 'Down', 'Return'], ['Return']]) {
      await pressAfterDelay(...keys);
    }
    assert.match((await waitForState(({ dialogText }) => dialogText)).dialogText, /#oxcade-race-/);
    pressKeys('Escape');
    await pressAfterDelay('Escape');
    await waitForState(({ screen }) => screen === 'paused');
    await closeBrowser();

    await launchBrowser('?cart=hangman');
    await waitForState(({ phase, hasFocus }) => phase === 'title' && hasFocus);
    assert.deepEqual(parseScores(await runCommand('readJournal')).map((stored) => stored.score), [score]);

    const names = readdirSync(RELEASED_REPLAYS).filter((name) => name.endsWith('.replay'));
    assert.ok(names.length > 20);
    for (const name of names) {
      const text = readFileSync(new URL(name, RELEASED_REPLAYS), 'utf8');
      const expected = runScript(text).at(-1);
      const { screen, state } = await runCommand('playReplay', { text, tickCount: expected.tick });
      assert.deepEqual([screen, state], ['replay', expected.state], name);
    }
  });
}
