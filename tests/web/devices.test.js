// Differences between devices: gamepads, keyboards and audio sessions.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openConsole } from './support/tab.js';

test('a gamepad with no standard mapping can be set up, including its hat, and takes a wake lock', async (t) => {
  const tab = await openConsole(t, '?cart=snake', {
    initScript: () => {
      navigator.getGamepads = () => [window.gamepad];
      const request = async (type) => {
        window.wakeLockType = type;
      };
      Object.defineProperty(navigator, 'wakeLock', { value: { request } });
    },
  });
  const setGamepad = async (button, hat = 1.28571) => {
    await tab.page.evaluate(([pressedIndex, hat]) => {
      const buttons = Array.from({ length: 12 }, (_, index) => ({ pressed: index === pressedIndex }));
      window.gamepad = { index: 0, id: 'USB Joystick', mapping: '', connected: true, buttons, axes: [0, 0, -1, hat] };
    }, [button, hat]);
    return tab.runFrames(2);
  };
  const tapControl = async (button, hat) => {
    await setGamepad(button, hat);
    return setGamepad(null);
  };
  assert.equal((await tapControl(2)).screen, 'pad-setup');
  await tapControl(2);
  for (const hat of [-1, 1 / 7, 5 / 7, -3 / 7]) await tapControl(null, hat);
  for (const button of [2, 1, 9, 3, 0, 4]) await tapControl(button);
  assert.equal((await tab.runFrames(60)).screen, 'cart');
  await tapControl(2);
  await tab.runUntil('phase', 'playing');
  await setGamepad(null, 1 / 7);
  await tab.runUntil('heading', 'down');
  assert.equal(await tab.page.evaluate(() => window.wakeLockType), 'screen');
});

test('releasing Cmd releases the keys that are held', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  await tab.pressKeys('Enter');
  await tab.runUntil('phase', 'playing');
  await tab.runFrames(60);
  await tab.page.keyboard.down('F8');
  assert.equal((await tab.runFrames(2)).screen, 'rewind');
  await tab.page.keyboard.press('Meta');
  assert.equal((await tab.runFrames(2)).screen, 'cart');
});

test("the audio session type is playback, which an iPhone's silent switch does not mute", async (t) => {
  const tab = await openConsole(t, '', { initScript: () => (navigator.audioSession = { type: 'auto' }) });
  await tab.pressKeys('ArrowRight');
  assert.equal(await tab.page.evaluate(() => navigator.audioSession.type), 'playback');
});

test('Esc followed by Tab moves the focus out of every screen', async (t) => {
  const tab = await openConsole(t);
  const cases = [
    ['', []], ['', ['Escape']], ['', ['Escape', 'ArrowUp', 'Enter']], ['?cart=hangman', ['Enter', 'Escape']],
  ];
  for (const [query, keys] of cases) {
    await (await tab.navigate(query)).pressKeys(...keys, 'Escape', 'Tab');
    assert.notEqual(await tab.page.evaluate(() => document.activeElement.id), 'stage', keys.join());
  }
});

test('a letter key that the layout maps to an arrow steers', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  await tab.pressKeys('Enter');
  await tab.runUntil('phase', 'playing');
  // On a layer of the Neo layout, the physical E key is ArrowUp.
  await tab.devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', code: 'KeyE', key: 'ArrowUp' });
  await tab.devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', code: 'KeyE', key: 'l' });
  assert.equal((await tab.runUntil('heading', 'up')).phase, 'playing');
});
