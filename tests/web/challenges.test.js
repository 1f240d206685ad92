// Daily games and challenges, and the dialogs that share and accept them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { PORTRAIT } from './support/chromium.js';
import { runScript } from './support/native.js';
import { createVisitor, openConsole, openConsoleInFrame } from './support/tab.js';

const CODE_PREFIX = 'oxcade-race-';
const KEYS_TO_CHALLENGES = ['Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'];

/** Loses a game of Snake and chooses Challenge a friend. Returns the link, and the game's first and last states. */
async function createChallenge(t, open = openConsole) {
  const tab = await open(t, '?cart=snake&seed=7');
  const start = await tab.pressKeys('Enter');
  await tab.runFrames(120);
  await tab.pressKeys('ArrowUp');
  const end = await tab.runUntil('phase', 'lost');
  await tab.pressKeys(...KEYS_TO_CHALLENGES, 'Enter');
  return { tab, link: await tab.readAndCloseShareDialog(), start, end };
}

test('a challenge link starts the same board elsewhere, and its replay matches the native build', async (t) => {
  const { tab, link, start, end } = await createChallenge(t);
  assert.equal((await tab.getState()).screen, 'challenges');
  assert.equal((await tab.pressKeysSlowly('Escape')).screen, 'paused');
  assert.ok(link.startsWith(`${tab.site.url}#${CODE_PREFIX}`) && link.length < 2000, link);
  const replay = inflateSync(Buffer.from(link.split(CODE_PREFIX)[1], 'base64url')).toString();
  assert.deepEqual(runScript(replay)[0].state.snake, end.snake);

  const friend = await openConsole(t, new URL(link).hash);
  await friend.runUntil('screen', 'invitation');
  const race = await friend.pressKeysSlowly('Enter');
  assert.deepEqual([race.phase, race.apple], ['ready', start.apple]);
  assert.equal(await friend.page.evaluate(() => location.hash), '');
});

test("Paste a friend's challenge can be cancelled, and then starts the race", async (t) => {
  const { link, start } = await createChallenge(t);
  const friend = await openConsole(t, '?cart=snake&seed=1');
  await friend.pressKeys(...KEYS_TO_CHALLENGES, 'ArrowUp', 'Enter');
  assert.equal((await friend.closeDialog('Cancel')).screen, 'challenges');
  await friend.pressKeysSlowly('Enter');
  await friend.page.fill('#adding textarea', link);
  await friend.closeDialog('Use this text');
  await friend.runUntil('screen', 'invitation');
  assert.equal(await friend.page.evaluate(() => location.hash), new URL(link).hash);
  const { phase, apple } = await friend.pressKeysSlowly('Enter');
  assert.deepEqual([phase, apple], ['ready', start.apple]);
});

test('in a frame, a challenge is a code and not a link', async (t) => {
  const { link: code } = await createChallenge(t, openConsoleInFrame);
  const { link } = await createChallenge(t);
  assert.ok(code.startsWith(CODE_PREFIX), code);
  assert.equal(`#${code}`, new URL(link).hash);
});

test('a challenge link waits across a reload, and starts by touch', async (t) => {
  const { link } = await createChallenge(t);
  const friend = await openConsole(t, new URL(link).hash, { device: PORTRAIT });
  await friend.runUntil('screen', 'invitation');
  await friend.runFrames(600);
  await friend.page.reload();
  await friend.waitForStart();
  await friend.runUntil('screen', 'invitation');
  assert.equal((await friend.tapPixelSlowly(160, 108)).phase, 'ready');
});

test('the daily title moves to the new day at midnight', async (t) => {
  const tab = await openConsole(t, '', { device: PORTRAIT });
  await tab.tapPixelSlowly(195, 40);
  assert.equal((await tab.tapPixelSlowly(235, 114)).phase, 'title');
  const tomorrow = await tab.page.evaluate(() => {
    const time = Date.now() + 86_400_000;
    Date.now = () => time;
    return new Date(time).toLocaleDateString('sv');
  });
  const { word } = await tab.pressKeysSlowly('Enter');
  assert.equal(word, runScript(`cart hangman\ndaily ${tomorrow}\ntap a\n`)[0].state.word);
});

test('a truncated or oversized challenge link shows an error message', async (t) => {
  const { openTab } = await createVisitor(t);
  const oversizedCode = deflateSync(`replay 2\ncart snake\n${'# more\n'.repeat(1_000_000)}`).toString('base64url');
  for (const code of [oversizedCode.slice(0, 40), oversizedCode]) {
    await (await openTab(`#${CODE_PREFIX}${code}`)).runUntil('screen', 'message');
  }
});

test('the daily Hangman is playable by touch, and Copy the result offers its line', async (t) => {
  const tab = await openConsole(t, '', { device: PORTRAIT });
  assert.equal((await tab.tapPixelSlowly(195, 40)).screen, 'daily');
  assert.equal((await tab.tapPixelSlowly(235, 114)).phase, 'title');
  await tab.runFrames(30);
  const { word, score } = await tab.winHangman();
  const today = await tab.page.evaluate(() => new Date().toLocaleDateString('sv'));
  assert.equal(runScript(`cart hangman\ndaily ${today}\ntap a\n`)[0].state.word, word);
  await tab.navigate();
  await tab.tapPixelSlowly(195, 40);
  await tab.tapPixelSlowly(235, 114);
  assert.equal(await tab.readAndCloseShareDialog(), `Hangman ${today}: ${score} points, 1 day in a row`);
  assert.equal((await tab.getState()).screen, 'daily');
});
