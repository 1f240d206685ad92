// The example game: imported art, rotation, perspective and floats match the native build.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { FIREFLIES_SITE as directory, readPng, runFireflies } from './support/native.js';
import { openConsole } from './support/tab.js';

const KEY_BY_BUTTON = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', a: 'Enter' };
const golden = fileURLToPath(new URL('../../examples/fireflies/tests/golden/won', import.meta.url));
const script = readFileSync(`${golden}.txt`, 'utf8');
const [, seed] = script.match(/^seed (\d+)/m);
const lines = script.match(/^(tap|wait|press|release) .*/gm);

test('a whole game of Fireflies matches the native frames and floats after every step', async (t) => {
  const scriptWithShows = lines.map((line) => (/^(tap|wait)/.test(line) ? `${line}\nshow\n` : `${line}\n`)).join('');
  const expected = runFireflies(['run', '--seed', seed, '--script', '-'], scriptWithShows)
    .trim().split('\n').slice(0, -1);
  const tab = await openConsole(t, `?seed=${seed}`, { directory });
  const actual = [];
  for (const [keyword, ...values] of lines.map((line) => line.split(' '))) {
    if (keyword === 'wait') actual.push(await tab.runFrames(Number(values[0])));
    else if (keyword === 'tap') actual.push(await tab.pressKeys(KEY_BY_BUTTON[values[0]]));
    else if (keyword === 'press') for (const button of values) await tab.page.keyboard.down(KEY_BY_BUTTON[button]);
    else for (const button of values) await tab.page.keyboard.up(KEY_BY_BUTTON[button]);
  }
  const pickComparedFields = ({ tick, frame, state }) => ({ tick, frame, state });
  assert.deepEqual(actual.map(pickComparedFields), expected.map((line) => pickComparedFields(JSON.parse(line))));
  assert.equal(actual.at(-1).state.phase, 'won');
  assert.ok((await tab.readCanvas()).data.equals(readPng(`${golden}.png`).data));
});

test('a game of Fireflies continues from its snapshot after a reload', async (t) => {
  const tab = await openConsole(t, `?seed=${seed}`, { directory });
  await tab.pressKeys('Enter');
  await tab.page.keyboard.down('ArrowRight');
  await tab.runFrames(40);
  await tab.page.keyboard.up('ArrowRight');
  const beforeReload = await tab.runFrames(600);
  assert.equal(beforeReload.state.phase, 'playing');
  await tab.navigate();
  const continued = await tab.pressKeys('Enter');
  assert.deepEqual(continued.state, beforeReload.state);
  // A replayed game would be at the same tick. One that starts from a snapshot counts its ticks from there.
  assert.ok(continued.tick < 60, `the game was replayed up to tick ${continued.tick}`);
});
