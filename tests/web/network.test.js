// Network matches between desktop programs and browsers, in real time.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { DESKTOP, PORTRAIT } from './support/chromium.js';
import { TOOLS_PATH, parseScores, runScript, runTools } from './support/native.js';
import { openDesktopWindow, startLatencyProxy, startNginx, startProcess, startRelay } from './support/network.js';
import { watchRoster } from './support/roster.js';
import { getButtonSelector, openConsole, openConsoleAt, openConsoleInFrame, waitUntil } from './support/tab.js';

const KEYS_TO_SAVE = ['Down', 'Down', 'Down', 'Down'];

const openRealTime = (t, url, device) => openConsoleAt(t, url, { device, realTime: true });

const isMatchOver = async (tab) => Boolean((await tab.getState()).champion);

test('a window, a browser and a phone finish a match with latency and a reload', async (t) => {
  const relay = await startLatencyProxy(t, await startRelay(t), 150, 30);
  const options = ['people=3', 'speed=1', 'first-to=1'].flatMap((option) => ['--set', option]);
  const desktop = await openDesktopWindow(t, ['snake', ...options, '--host', relay]);
  const { link } = JSON.parse(await desktop.readLine());
  const browser = await openRealTime(t, link, DESKTOP);
  // A stored resume token means that the browser has taken the second seat.
  await waitUntil(() => browser.page.evaluate(() => Object.keys(sessionStorage).join().includes('resume-token')));
  const phone = await openRealTime(t, link, PORTRAIT);
  await Promise.all([browser, phone].map((tab) => tab.runUntil('phase', 'title')));

  // The third player also confirms on Snake's title.
  await waitUntil(async () => (await phone.tap(getButtonSelector('a'))).phase !== 'title');
  await waitUntil(async () => (await browser.getState()).phase !== 'title');
  // The other two players steer into the wall, so the reloaded tab wins.
  desktop.pressKeys('Up');
  await phone.swipe(await phone.locatePixel(160, 120), 0, -60);
  await browser.navigate();
  await browser.runUntil('screen', 'cart');
  await browser.pressKeys('x');
  await waitUntil(async () => await isMatchOver(browser) && isMatchOver(phone));

  const journal = path.join(desktop.dataDirectory, 'journal.jsonl');
  const readDesktopJournal = () => (existsSync(journal) ? readFileSync(journal, 'utf8') : '');
  for (const read of [readDesktopJournal, () => browser.readJournal(), () => phone.readJournal()]) {
    await waitUntil(async () => (await read()).includes('online'));
    assert.equal(parseScores(await read()).length, 1);
  }

  desktop.pressKeys('Escape', ...KEYS_TO_SAVE, 'Return', 'Return');
  const captures = path.join(desktop.dataDirectory, 'captures');
  const isReplay = (name) => name.endsWith('.replay');
  const saved = await waitUntil(() => existsSync(captures) && readdirSync(captures).find(isReplay));
  const arrows = KEYS_TO_SAVE.map((direction) => `Arrow${direction}`);
  const fromBrowser = await browser.expectDownload(() => browser.pressKeys('Escape', ...arrows, 'Enter', 'Enter'));
  const fromPhone = await phone.expectDownload(async () => {
    for (const name of ['start', ...KEYS_TO_SAVE, 'a', 'a']) await phone.tap(getButtonSelector(name.toLowerCase()));
  });
  const files = [path.join(captures, saved), fromBrowser.path, fromPhone.path];
  runTools(['verify', ...files]);
  const replays = files.map((file) => readFileSync(file, 'utf8'));
  const finalStates = replays.map((replay) => runScript(replay).at(-1).state);
  assert.match(finalStates[0].phase, /won|lost/);
  assert.deepEqual(finalStates.slice(1), [finalStates[0], finalStates[0]]);
  // The replay has each console's input under its seat, and the reloaded tab still has the second seat.
  for (const press of ['+u', '+2x', '+3u']) assert.ok(replays[2].includes(press), press);
});

test('behind nginx with TLS, a phone hosts and a desktop joins', async (t) => {
  const proxy = await startNginx(t, await startRelay(t));
  await waitUntil(() => existsSync(proxy.pidFile));
  const phone = await openRealTime(t, `${proxy.url}?cart=hangman`, { ...PORTRAIT, ignoreHTTPSErrors: true });
  const roster = watchRoster(phone.page);
  for (const name of ['start', ...Array(5).fill('down'), 'a', 'a']) await phone.tap(getButtonSelector(name));
  const link = await waitUntil(() => phone.page.url().includes('join=') && phone.page.url());

  const env = { ...process.env, SSL_CERT_FILE: proxy.certificateFile };
  const desktop = startProcess(t, TOOLS_PATH, ['run', '--join', link, '--script', '-'], { env });
  const waitForDesktopState = (shown) => waitUntil(async () => {
    desktop.child.stdin.write('wait 10\nshow\n');
    return JSON.parse(await desktop.readLine()).state.shown === shown;
  });
  await waitUntil(() => roster.members.length === 2);
  const wordShown = waitForDesktopState('__');
  // A press that follows a change of screen is ignored, so `a` is repeated through the lobby and the title.
  await waitUntil(async () => (await phone.tap(getButtonSelector('a'))).phase === 'secret');
  for (const letter of 'ox') await phone.tap(`#letters [value=${letter}]`);
  await phone.tap(getButtonSelector('a'));
  await wordShown;
  desktop.child.stdin.write('type x\ntap a\n');
  await waitForDesktopState('_X');
  await phone.runUntil('shown', '_X');
});

test('Play with friends is offered only on a site that has a relay', async (t) => {
  // This selects the row after Challenges in the pause menu.
  const keys = ['Escape', ...Array(5).fill('ArrowDown'), 'Enter'];
  const staticTab = await openConsole(t, '?cart=snake');
  await staticTab.waitForOfflineCopy();
  assert.equal((await staticTab.pressKeys(...keys)).screen, 'save');
  assert.deepEqual(staticTab.site.notFoundPaths, []);
  assert.equal((await (await openConsoleInFrame(t, '?cart=snake')).pressKeys(...keys)).screen, 'save');

  const relayTab = await openConsoleAt(t, `${await startRelay(t)}?cart=snake`);
  await relayTab.waitForOfflineCopy();
  assert.equal((await relayTab.pressKeys(...keys)).screen, 'friends');
});

test('a join link to a site with no relay shows an error', async (t) => {
  const tab = await openConsole(t, '?join=BCDF-GHJK', { realTime: true });
  await tab.runUntil('screen', 'match-over');
  await tab.pressKeys('Enter');
  await tab.runUntil('screen', 'picker');
  assert.equal(tab.page.url(), tab.site.url);
});
