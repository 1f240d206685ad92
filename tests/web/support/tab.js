// Drives the console in a Chromium tab, through the same input that a player has.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { PNG } from 'pngjs';
import { DESKTOP, launchChromium, launchWithProfile } from './chromium.js';
import { ContextMonitor } from './monitor.js';
import { MAIN_SITE, createTempDirectory } from './native.js';
import { respondWithExtendedBundle, startStaticHost } from './static-host.js';
import { readStoredJournal } from './storage.js';
import { TIMEOUT_MS, waitUntil } from './wait.js';

export { waitUntil };

/** More frames than the console's double-press filter spans. */
export const DEBOUNCE_FRAME_COUNT = 30;

export const browser = await launchChromium();
after(() => browser.close());

/** Replaces the page's clock and animation frames with `window.advanceFrames`, so that CPU speed affects no result. */
function installFakeClock() {
  const callbacks = new Map();
  let nowMs = 0;
  let lastId = 0;
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  window.advanceFrames = (count, hertz = 60) => {
    for (let frame = 0; frame < count; frame++) {
      nowMs += 1000 / hertz;
      const dueCallbacks = [...callbacks.values()];
      callbacks.clear();
      for (const callback of dueCallbacks) callback(nowMs);
    }
  };
}

/**
 * Serves the site in `directory`, and creates a monitored browser context with empty storage.
 * It emulates `device`, unless `profile` gives the options for `launchWithProfile`. `initScript` runs in each page.
 * `bundleSuffix` is appended to the page's bundle.
 */
export async function createVisitor(test, options = {}) {
  const { device = DESKTOP, profile, directory = MAIN_SITE, realTime = false, initScript, bundleSuffix } = options;
  const site = await startStaticHost(test, directory);
  if (bundleSuffix) {
    site.intercept = (name, _, response) =>
      name === 'main.js' && respondWithExtendedBundle(site, response, bundleSuffix);
  }
  const context = await (profile ? launchWithProfile(createTempDirectory(), profile) : browser.newContext(device));
  context.setDefaultTimeout(TIMEOUT_MS);
  const monitor = new ContextMonitor(test, context);
  if (!realTime) await context.addInitScript(installFakeClock);
  if (initScript) await context.addInitScript(initScript);
  const openBlankTab = async () => {
    const page = await context.newPage();
    return new Tab({ page, devtools: await context.newCDPSession(page), site, monitor });
  };
  const openTab = async (suffix) => (await openBlankTab()).navigate(suffix);
  return { site, context, monitor, openBlankTab, openTab };
}

/** Returns a new visitor's first tab, with the console running. `suffix` is appended to the site's URL. */
export async function openConsole(test, suffix, options) {
  return (await createVisitor(test, options)).openTab(suffix);
}

/** Like `openConsole`, for a site that another server serves at `url`. */
export async function openConsoleAt(test, url, options) {
  const tab = await (await createVisitor(test, options)).openBlankTab();
  tab.site = { url };
  return tab.navigate();
}

/** Like `openConsole`, with the site in an iframe, as on itch.io. The tab's `page` is that frame. */
export async function openConsoleInFrame(test, suffix) {
  const { site, openBlankTab } = await createVisitor(test);
  const html = `<iframe src="./${suffix}" width=960 height=540></iframe>`;
  site.intercept = (name, _, response) => name === 'store' && response.setHeader('Content-Type', 'text/html').end(html);
  const tab = await openBlankTab();
  await tab.page.goto(`${site.url}store`);
  tab.page = Object.assign(tab.page.frames()[1], { keyboard: tab.page.keyboard });
  await tab.waitForStart();
  return tab;
}

/** Returns the distinct letters of `word`, in lower case. */
export const getDistinctLetters = (word) => [...new Set(word.toLowerCase().match(/[a-z]/g))];

/** Returns the selector of a button of the on-screen gamepad. */
export const getButtonSelector = (name) => `[data-button=${name}]`;

class Tab {
  constructor({ page, devtools, site, monitor }) {
    Object.assign(this, { page, devtools, site, monitor });
  }

  /** Loads the site's URL plus `suffix`, and waits for the console to start. */
  async navigate(suffix = '') {
    await this.page.goto(this.site.url + suffix);
    await this.waitForStart();
    return this;
  }

  async waitForStart() {
    const getStatus = () => ('oxcade' in window ? 'started' : document.querySelector('#status.failed')?.innerText);
    assert.equal(await waitUntil(() => this.page.evaluate(getStatus)), 'started');
  }

  /** Waits until the service worker has cached the site and controls the page. */
  waitForOfflineCopy() {
    return waitUntil(() => this.page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  }

  /** Stops the server and clears the HTTP cache, so that only the service worker can supply files. */
  async goOffline() {
    this.site.stop();
    await this.devtools.send('Network.clearBrowserCache');
  }

  /** Runs `count` frames at `hertz`, and returns the console's state with the cart's values merged into it. */
  async runFrames(count, hertz) {
    const snapshot = await this.page.evaluate((args) => {
      window.advanceFrames?.(...args);
      return window.oxcade.state();
    }, [count, hertz]);
    return { ...snapshot, ...snapshot?.state };
  }

  getState() {
    return this.runFrames(0);
  }

  /** Runs frames until the state's `key` is `expected`, and returns that state. */
  runUntil(key, expected) {
    return waitUntil(async () => {
      this.monitor.assertNoFailures();
      const state = await this.runFrames(10);
      return state[key] === expected && state;
    });
  }

  /** Presses and releases each key, with one frame after each. Returns the final state. */
  async pressKeys(...keys) {
    let state;
    for (const key of keys) {
      await this.page.keyboard.press(key);
      state = await this.runFrames(1);
    }
    return state;
  }

  /** Like `pressKeys`, with a delay before each key, so that one that follows a change of screen is not filtered. */
  async pressKeysSlowly(...keys) {
    let state;
    for (const key of keys) {
      await this.runFrames(DEBOUNCE_FRAME_COUNT);
      state = await this.pressKeys(key);
    }
    return state;
  }

  /** Returns the page coordinates of the centre of the console's pixel (`x`, `y`). */
  async locatePixel(x, y) {
    const box = await this.page.locator('#screen').boundingBox();
    return { x: box.x + (x + 0.5) * box.width / 320, y: box.y + (y + 0.5) * box.height / 180 };
  }

  async locateCenter(selector) {
    const box = await this.page.locator(selector).boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** `phase` is Start, Move or End. `points` are all the touches that are down afterwards. */
  async dispatchTouch(phase, ...points) {
    const touchPoints = points.map((point, id) => ({ id, ...point }));
    await this.devtools.send('Input.dispatchTouchEvent', { type: `touch${phase}`, touchPoints });
  }

  /** Taps `target`, a point or a selector, and runs one frame. */
  async tap(target) {
    await this.dispatchTouch('Start', typeof target === 'string' ? await this.locateCenter(target) : target);
    await this.dispatchTouch('End');
    return this.runFrames(1);
  }

  /** Taps the console's pixel (`x`, `y`), after a delay, so that the tap is not filtered as a double tap. */
  async tapPixelSlowly(x, y) {
    await this.runFrames(DEBOUNCE_FRAME_COUNT);
    return this.tap(await this.locatePixel(x, y));
  }

  async swipe(start, deltaX, deltaY) {
    await this.dispatchTouch('Start', start);
    await this.dispatchTouch('Move', { x: start.x + deltaX, y: start.y + deltaY });
    await this.dispatchTouch('End');
    return this.runFrames(1);
  }

  /** Returns a canvas's pixels, unscaled. */
  async readCanvas(selector = '#screen') {
    const url = await this.page.locator(selector).evaluate((canvas) => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  }

  /** Returns the journal as the text of a journal.jsonl file. */
  readJournal() {
    return readStoredJournal(this.page);
  }

  /** Runs `action`, which must cause one download, and returns that file's name and path. */
  async expectDownload(action) {
    this.monitor.allowDownload(/./);
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  /** Waits for the share dialog, closes it, and returns its text. Asserts that the console runs again afterwards. */
  async readAndCloseShareDialog() {
    const field = this.page.locator('#sharing[open] input');
    const text = await field.inputValue();
    await this.closeDialog('Close');
    return text;
  }

  /** Clicks the button `label` of the open dialog. Asserts that the console regains the focus and runs. */
  async closeDialog(label) {
    await this.page.locator('dialog[open]').waitFor();
    const { tick } = await this.getState();
    await this.page.locator('dialog[open]').getByRole('button', { name: label }).click();
    await this.page.locator(':root:not(.suspended) #stage:focus').waitFor();
    const state = await this.runFrames(5);
    this.monitor.assertNoFailures();
    assert.ok(state.tick > tick, `the tick was ${tick} behind the dialog, and ${state.tick} after it`);
    return state;
  }

  /** Opens `file` with the toolbar's Open button. */
  async chooseFile(file) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.page.click('#open')]);
    await chooser.setFiles(file);
    await waitUntil(async () => await this.page.inputValue('#picker') === '');
    return this.getState();
  }

  async dropFile(file) {
    const drag = { ...await this.locatePixel(160, 90), data: { items: [], files: [file], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await this.devtools.send('Input.dispatchDragEvent', { type, ...drag });
    }
  }

  /** Starts a game from Hangman's title and wins it by keyboard. */
  async winHangman() {
    const { word } = await this.pressKeys('Enter');
    await this.pressKeys(...getDistinctLetters(word).flatMap((letter) => [letter, 'Enter']));
    return this.runUntil('phase', 'won');
  }
}
