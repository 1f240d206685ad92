// The CRT filter in a browser.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { createTempDirectory, runTools } from './support/native.js';
import { openConsole, waitUntil } from './support/tab.js';

/** Asserts that the page shows exactly what `dump --filter crt` writes for `script`, at the page's scale. */
async function assertMatchesDump(tab, script) {
  const actual = await tab.readCanvas('#upscaled-screen');
  const file = path.join(createTempDirectory(), 'expected.png');
  runTools(['dump', '--script', '-', '--filter', 'crt', '--scale', actual.width / 320, '--out', file], script);
  assert.ok(actual.data.equals(PNG.sync.read(readFileSync(file)).data));
}

test('the CRT filter matches dump, and survives a reload and a resize', async (t) => {
  const tab = await openConsole(t);
  const filteredCanvas = tab.page.locator('#upscaled-screen');
  assert.equal(await filteredCanvas.isVisible(), false);
  await tab.pressKeys('Escape', 'ArrowUp', 'Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight');
  assert.equal(await filteredCanvas.isVisible(), true);

  await tab.navigate('?cart=hangman&seed=9');
  const { tick } = await tab.runFrames(20);
  await assertMatchesDump(tab, `cart hangman\nseed 9\nwait ${tick}\n`);
  await tab.page.setViewportSize({ width: 700, height: 700 });
  await waitUntil(async () => (await filteredCanvas.getAttribute('width')) === '640');
  await assertMatchesDump(tab, `cart hangman\nseed 9\nwait ${tick}\n`);
});
