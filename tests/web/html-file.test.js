// The single HTML file of Fireflies, opened from the disk.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as audio from './support/audio.js';
import { PORTRAIT } from './support/chromium.js';
import { measurePeak, toMidAndSide } from './support/correlation.js';
import { FIREFLIES_HTML_FILE, createTempFile, runFireflies } from './support/native.js';
import { createVisitor, getButtonSelector, waitUntil } from './support/tab.js';

const MUSIC_FILE = new URL('../../examples/fireflies/audio/night.ogg', import.meta.url);

/** Copies the file to an empty directory. Returns its URL, an offline context, and a function that opens a tab. */
async function createPlayer(t, options) {
  const url = pathToFileURL(createTempFile('My game #1.html', readFileSync(FIREFLIES_HTML_FILE))).href;
  const { context, openBlankTab } = await createVisitor(t, options);
  await context.setOffline(true);
  const openTab = async (suffix) => Object.assign(await openBlankTab(), { site: { url } }).navigate(suffix);
  return { url, context, openTab };
}

test('the file matches the native build, and requests and logs nothing', async (t) => {
  const { url, context, openTab } = await createPlayer(t, { initScript: audio.REAL_TIME_SCRIPT });
  const requestedUrls = [];
  const messages = [];
  context.on('request', (request) => requestedUrls.push(request.url()));
  context.on('console', (message) => messages.push(message.text()));
  const tab = await openTab('?seed=1');
  await tab.pressKeys('Enter');
  const { frame, state } = await tab.runFrames(60);
  const expected = JSON.parse(runFireflies(['run', '--seed', '1', '--script', '-'], 'tap a\nwait 60\n'));
  assert.deepEqual([frame, state], [expected.frame, expected.state]);
  await audio.waitForTracks(tab.page);
  await audio.waitForMixer(tab.page);
  assert.deepEqual([requestedUrls.filter((url) => !/^(data|blob):/.test(url)), messages], [[`${url}?seed=1`], []]);
  assert.equal(await tab.page.title(), 'Fireflies');
  assert.equal((await tab.expectDownload(() => tab.page.click('#screenshot'))).name.split('.').at(-1), 'png');
});

test('the file plays streamed music and chip sounds', async (t) => {
  const { openTab } = await createPlayer(t, { realTime: true, initScript: audio.REAL_TIME_SCRIPT });
  const { page } = await openTab();
  const reference = toMidAndSide(await audio.decodeReference(page, readFileSync(MUSIC_FILE)));
  await page.keyboard.press('Shift');
  await audio.waitForMixer(page);
  await audio.waitForMusic(page, reference);
  // The pause menu stops the music, so only its own sounds remain.
  await page.keyboard.press('Escape');
  await waitUntil(async () => measurePeak(await audio.readOutput(page, 10)) === 0);
  await waitUntil(async () => {
    await page.keyboard.press('ArrowDown');
    return measurePeak(await audio.readOutput(page, 42)) > 0.01;
  });
});

test('a game that is played by touch reaches a second tab, and continues after a reload', async (t) => {
  const initScript = () => addEventListener('storage', ({ key }) => (window.hasNewJournal ||= /:journal:/.test(key)));
  const { openTab } = await createPlayer(t, { device: PORTRAIT, initScript });
  const otherTab = await openTab('?seed=1');
  const tab = await openTab('?seed=1');
  await otherTab.page.evaluate(() => (window.hasNewJournal = false));
  assert.equal((await tab.tap(getButtonSelector('a'))).phase, 'playing');
  await tab.tap(getButtonSelector('right'));
  const { state } = await tab.runFrames(600);
  await waitUntil(() => otherTab.page.evaluate(() => window.hasNewJournal));
  assert.equal(await otherTab.readJournal(), await tab.readJournal());
  await tab.navigate();
  assert.deepEqual((await tab.tap(getButtonSelector('a'))).state, state);
});

test("the footer has the libraries' notices, with the address of Symphonia's source", async (t) => {
  const { page } = await (await createPlayer(t)).openTab();
  await page.getByText('Licences', { exact: true }).click();
  const notices = await page.innerText('footer pre');
  assert.match(notices, /^symphonia \S+\n {2}Licence: MPL-2\.0 .*\n {2}Source code: https:\/\/github\.com\/pdeljanov/m);
  assert.match(notices, /^oxcade \d[^]*Mozilla Public License Version 2\.0/m);
});
