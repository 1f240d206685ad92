// A seeded random walk over two tabs, with keys, touch, dialogs, files and reloads. It fails on a panic, a page error,
// an unrequested download, or a screen from which the picker cannot be reached.
//
// OXCADE_WALK_SEEDS=4,5,6 runs other seeds.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PORTRAIT } from './support/chromium.js';
import { createTempFile } from './support/native.js';
import { DEBOUNCE_FRAME_COUNT, createVisitor, getButtonSelector, waitUntil } from './support/tab.js';

const SEEDS = (process.env.OXCADE_WALK_SEEDS ?? '1,2').split(',').map(Number);
const ROUND_COUNT = 8;
const STEPS_PER_ROUND = 20;
const MAX_ESCAPE_COUNT = 12;

const KEYS = ['Enter', 'Enter', 'Enter', 'ArrowUp', 'ArrowDown', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Escape', 'e'];
const TOUCH_BUTTONS = ['a', 'a', 'b', 'x', 'up', 'down', 'left', 'right', 'start', 'rewind'];
const FILE_TEXTS = [
  '########\n#...>..#\n#......#\n########\n', 'cat,It purrs\ndog,It barks\n', 'oxcade-race-AAAA', '',
];
/** Each round starts with one of these, because random keys alone rarely get as far as a dialog. */
const OPENINGS = [
  { suffix: '?cart=snake&seed=1', keys: ['ArrowUp', 'Enter', 'ArrowDown', 'Enter'] },
  { suffix: '?cart=hangman&seed=2', keys: ['Enter', ...[...'zqxjkv'].flatMap((letter) => [letter, 'Enter'])] },
  { suffix: '?seed=3', keys: ['Escape', 'ArrowDown', 'ArrowDown', 'Enter', 'ArrowUp', 'Enter'] },
  { suffix: '?seed=4', keys: ['Escape', 'Enter'] },
];
/** The file names that input on a screen may download. A crash replay matches neither. */
const DOWNLOADS_BY_SCREEN = { save: /\d\.(png|gif|replay)$/, data: /\.jsonl$/ };

/** Returns a function that gives a pseudo-random integer below its argument, from a Lehmer generator. */
function createRandom(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
}

class RandomWalk {
  /** The steps so far, for the failure message. */
  log = [];
  visitedScreens = new Set();
  dialogCount = 0;
  /** The texts that the share dialog has offered, which can be pasted back. */
  sharedTexts = [];

  constructor(seed, tabs) {
    this.nextInteger = createRandom(seed);
    this.tabs = tabs;
    this.tab = tabs[0];
  }

  chooseItem(items) {
    return items[this.nextInteger(items.length)];
  }

  async pressKey() {
    const key = this.chooseItem(KEYS);
    await this.tab.pressKeys(key);
    return key;
  }

  async tapCanvas() {
    const pixel = [this.nextInteger(320), this.nextInteger(180)];
    await this.tab.tap(await this.tab.locatePixel(...pixel));
    return pixel;
  }

  async tapButton() {
    const name = this.chooseItem(TOUCH_BUTTONS);
    // A key press hides the touch controls, and a touch on the canvas shows them.
    if (!await this.tab.page.isVisible(getButtonSelector(name))) return this.tapCanvas();
    await this.tab.tap(getButtonSelector(name));
    return name;
  }

  async openFile() {
    const text = this.chooseItem(FILE_TEXTS);
    await this.tab.page.setInputFiles('#picker', createTempFile('walk.txt', text));
    await waitUntil(async () => await this.tab.page.inputValue('#picker') === '');
    return JSON.stringify(text);
  }

  async reloadTab() {
    await this.tab.page.reload();
    await this.tab.waitForStart();
  }

  async switchTab() {
    this.tab = this.tabs.find((tab) => tab !== this.tab);
    await this.tab.page.bringToFront();
  }

  /** Submits or cancels the open dialog, if there is one. */
  async resolveDialog() {
    const { page } = this.tab;
    const dialogId = await page.evaluate(() => document.querySelector('dialog[open]')?.id);
    if (!dialogId) return;
    this.dialogCount++;
    this.log.push(`dialog ${dialogId}`);
    if (dialogId === 'sharing') {
      this.sharedTexts.push(await this.tab.readAndCloseShareDialog());
      return;
    }
    await page.fill('#adding textarea', this.chooseItem([...FILE_TEXTS, ...this.sharedTexts]));
    await this.tab.closeDialog(this.chooseItem(['Use this text', 'Use this text', 'Cancel']));
  }

  async takeStep() {
    const { screen } = await this.tab.runFrames(this.chooseItem([1, 30, 30, 200]));
    this.visitedScreens.add(screen);
    await this.resolveDialog();
    if (screen in DOWNLOADS_BY_SCREEN) this.tab.monitor.allowDownload(DOWNLOADS_BY_SCREEN[screen]);
    const weights = { pressKey: 20, tapButton: 6, tapCanvas: 4, switchTab: 2, openFile: 1, reloadTab: 1 };
    const action = this.chooseItem(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
    this.log.push(`${screen}: ${action}`);
    this.log[this.log.length - 1] += ` ${await this[action]() ?? ''}`;
    await this.resolveDialog();
    this.tab.monitor.assertNoFailures();
  }

  /** Asserts that Escape and the pause menu's last row lead to the picker. */
  async returnToPicker() {
    for (let escapeCount = 0; escapeCount < MAX_ESCAPE_COUNT; escapeCount++) {
      const { screen } = await this.tab.runFrames(DEBOUNCE_FRAME_COUNT);
      await this.resolveDialog();
      if (screen === 'picker') return;
      this.log.push(`${screen}: leave`);
      const state = await this.tab.pressKeys('Escape');
      if (screen === 'cart' && state.screen === 'paused') await this.tab.pressKeysSlowly('ArrowUp', 'Enter');
    }
    assert.fail(`dead end on the screen ${(await this.tab.getState()).screen}`);
  }

  async runRound({ suffix, keys }) {
    this.log.push(`open ${suffix}`);
    await this.tab.navigate(suffix);
    for (const key of keys) {
      const { screen } = await this.tab.pressKeysSlowly(key);
      this.visitedScreens.add(screen);
      await this.resolveDialog();
    }
    for (let step = 0; step < STEPS_PER_ROUND; step++) await this.takeStep();
    await this.returnToPicker();
  }
}

for (const seed of SEEDS) {
  test(`a random walk with seed ${seed} finds no failure and no dead end`, async (t) => {
    const { openTab } = await createVisitor(t, { device: PORTRAIT });
    const tabs = [await openTab('?seed=5'), await openTab('?cart=hangman&seed=6')];
    // With a listener, Playwright intercepts the file picker instead of showing it.
    for (const { page } of tabs) page.on('filechooser', () => {});
    const walk = new RandomWalk(seed, tabs);
    try {
      for (let round = 0; round < ROUND_COUNT; round++) await walk.runRound(OPENINGS[round % OPENINGS.length]);
    } catch (error) {
      t.diagnostic(walk.log.join('\n'));
      throw error;
    }
    t.diagnostic(`${walk.dialogCount} dialogs; screens: ${[...walk.visitedScreens].sort().join(' ')}`);
    assert.ok(walk.dialogCount >= 2 && walk.visitedScreens.size >= 6, 'the walk covered too little');
  });
}
