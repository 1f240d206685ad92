// Desktop browsers: keyboard, mouse, gamepad, frame pacing and audio.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchFullChromium, openRawTab } from './support/chromium.js';
import { PAGE_MONITOR_SOURCE } from './support/monitor.js';
import { FAULTY_SITE, MAIN_SITE, runScript } from './support/native.js';
import { respondWithInjectedScript, startStaticHost } from './support/static-host.js';
import { openConsole, waitUntil } from './support/tab.js';

test('the URL selects the cart and the seed', async (t) => {
  const tab = await openConsole(t, '?cart=hangman&seed=9');
  const [expected] = runScript('cart hangman\nseed 9\ntap a\n');
  const { word, frame } = await tab.pressKeys('Enter');
  assert.deepEqual([word, frame], [expected.state.word, expected.frame]);
});

test('an invalid URL parameter shows a message, and then the picker', async (t) => {
  const tab = await openConsole(t);
  for (const query of ['?cart=snek', '?cart=snake&seed=-1']) {
    assert.equal((await (await tab.navigate(query)).getState()).screen, 'message');
    assert.equal((await tab.pressKeys('Enter')).screen, 'picker');
  }
});

test('Snake is played from the picker by keyboard, and rewinds', async (t) => {
  const tab = await openConsole(t, '?seed=7');
  await tab.pressKeys('Enter');
  await tab.runFrames(30);
  await tab.pressKeys('Space');
  await tab.runUntil('phase', 'playing');
  await tab.pressKeys('ArrowUp');
  await tab.runUntil('heading', 'up');
  await tab.pressKeys('KeyA');
  await tab.runUntil('heading', 'left');
  await tab.runUntil('phase', 'lost');
  await tab.page.keyboard.down('KeyR');
  assert.equal((await tab.runUntil('phase', 'playing')).screen, 'rewind');
  await tab.page.keyboard.up('KeyR');
  assert.equal((await tab.runFrames(1)).screen, 'cart');
});

test('the mouse guesses the letter under it', async (t) => {
  const tab = await openConsole(t, '?cart=hangman&seed=9');
  await tab.pressKeys('Enter');
  const { x, y } = await tab.locatePixel(200, 25);
  await tab.page.mouse.click(x, y);
  assert.deepEqual((await tab.runFrames(1)).state, runScript('cart hangman\nseed 9\ntap a\nclick 200 25\n')[0].state);
});

test('only the keys that the game uses have their default action prevented', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  await tab.page.evaluate(() => addEventListener('keydown', (event) => {
    window.wasPrevented = event.defaultPrevented;
    if (window.blocksShortcuts) event.preventDefault();
  }));
  const isPrevented = (key) => tab.page.keyboard.press(key).then(() => tab.page.evaluate(() => window.wasPrevented));
  for (const key of ['ArrowDown', 'Space', 'Backspace', 'Tab']) assert.equal(await isPrevented(key), true, key);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  await tab.page.evaluate(() => (window.blocksShortcuts = true));
  for (const key of ['Control+r', 'Meta+s', 'Alt+ArrowLeft', 'F5', 'F12', 'PageDown', 'Shift+Tab']) {
    assert.equal(await isPrevented(key), false, key);
  }
});

test('Escape followed by Tab leaves the stage, and Shift+Tab returns to it', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  const getFocusedId = () => tab.page.evaluate(() => document.activeElement.id);
  await tab.pressKeys('Escape', 'Tab');
  assert.equal(await getFocusedId(), 'open');
  assert.equal((await tab.pressKeys('Shift+Tab', 'Escape')).screen, 'cart');
  assert.equal(await getFocusedId(), 'stage');
});

test('the click that resumes the console selects no menu item', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  const { x, y } = await tab.locatePixel(160, 90);
  const clickCanvas = () => tab.page.mouse.click(x, y).then(() => tab.runFrames(1));
  await tab.page.click('footer');
  await tab.page.evaluate(() => scrollTo(0, 0));
  assert.equal((await clickCanvas()).screen, 'paused');
  assert.notEqual((await clickCanvas()).screen, 'paused');
});

test('a gamepad steers by d-pad and stick, and disconnecting it pauses', async (t) => {
  const initScript = () => (navigator.getGamepads = () => [null, window.gamepad]);
  const tab = await openConsole(t, '?cart=snake', { initScript });
  const setGamepad = (button, axes = [0, 0]) => tab.page.evaluate(([pressedIndex, axes]) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressedIndex }));
    window.gamepad = { index: 1, id: 'Pad', mapping: 'standard', connected: true, buttons, axes };
  }, [button, axes]);
  await setGamepad(0);
  await tab.runUntil('phase', 'playing');
  await setGamepad(12);
  await tab.runUntil('heading', 'up');
  await setGamepad(null, [-0.9, 0.1]);
  await tab.runUntil('heading', 'left');
  await tab.page.evaluate(() => (window.gamepad = null));
  assert.equal((await tab.runFrames(1)).screen, 'paused');
});

test('the console runs 60 ticks per second at any refresh rate', async (t) => {
  const tab = await openConsole(t);
  for (const [index, hertz] of [30, 60, 144].entries()) {
    const { tick } = await tab.runFrames(3 * hertz, hertz);
    assert.ok(Math.abs(tick - 180 * (index + 1)) <= 1, `${hertz} Hz ended on tick ${tick}`);
  }
});

test('a hidden tab pauses and runs no ticks', async (t) => {
  const site = await startStaticHost(t, MAIN_SITE);
  site.intercept = (name, _, response) =>
    name === 'start.js' && respondWithInjectedScript(site, response, PAGE_MONITOR_SOURCE);
  const fullBrowser = await launchFullChromium();
  t.after(() => fullBrowser.close());
  const tab = await openRawTab(fullBrowser, `${site.url}?cart=snake`);
  const getState = () => tab.evaluate('window.oxcade?.state()');
  await waitUntil(async () => (await getState())?.tick > 0);
  assert.equal((await getState()).screen, 'cart');
  await openRawTab(fullBrowser, 'about:blank');
  await waitUntil(() => tab.evaluate('document.hidden'));
  const hidden = await getState();
  assert.equal(hidden.screen, 'paused');
  assert.deepEqual(await getState(), hidden);
  await tab.bringToFront();
  await waitUntil(async () => (await getState()).tick > hidden.tick);
  assert.equal((await getState()).screen, 'paused');
  assert.deepEqual(await tab.evaluate('window.testFailures'), []);
});

test('fullscreen fills the display, and leaving it pauses', async (t) => {
  const tab = await openConsole(t, '?cart=snake', { device: { viewport: { width: 1280, height: 720 } } });
  const getCanvasWidth = async () => (await tab.page.locator('#screen').boundingBox()).width;
  for (const enterFullscreen of [() => tab.page.click('#fullscreen'), () => tab.pressKeys('Escape', 'F11')]) {
    await enterFullscreen();
    await waitUntil(async () => await getCanvasWidth() === 1280);
    await tab.page.evaluate(() => document.exitFullscreen());
    await tab.runUntil('screen', 'paused');
    await waitUntil(async () => await getCanvasWidth() === 960);
  }
});

/** Attaches an analyser to any node that is connected to the audio output, and defines `window.measurePeak`. */
function installAnalyser() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) window.analyser = connect.call(this, new AnalyserNode(this.context));
    return connect.call(this, target);
  };
  window.measurePeak = () => {
    const samples = new Float32Array(2048);
    window.analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  };
}

test('audio starts after the first gesture, and is suspended with the console', async (t) => {
  const tab = await openConsole(t, '?cart=snake', { realTime: true, initScript: installAnalyser });
  await waitUntil(async () => (await tab.getState()).tick > 5);
  assert.equal(await tab.page.evaluate(() => 'analyser' in window), false);
  await tab.page.keyboard.press('ArrowDown');
  await waitUntil(() => tab.page.evaluate(() => window.measurePeak() > 0.01));
  await tab.page.click('footer');
  await waitUntil(() => tab.page.evaluate(() => window.analyser.context.state === 'suspended'));
  assert.equal((await tab.getState()).screen, 'paused');
});

test('a sample plays even if it starts before the audio worklet is ready', async (t) => {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE, realTime: true, initScript: installAnalyser });
  await waitUntil(async () => (await tab.getState()).tick > 5);
  await tab.page.keyboard.press('x');
  await waitUntil(() => tab.page.evaluate(() => window.measurePeak() > 0.02));
});
