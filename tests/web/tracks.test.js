// Tracks: what the page of Fireflies plays, compared with its music file, and how it downloads and keeps them.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as audio from './support/audio.js';
import { compareSignals, findSignal, measurePeak, toMidAndSide } from './support/correlation.js';
import {
  FAULTY_SITE, FIREFLIES_SITE, MAIN_SITE, createRebuiltSite, findSiteFile, runFireflies,
} from './support/native.js';
import { DEBOUNCE_FRAME_COUNT, browser, createVisitor, waitUntil } from './support/tab.js';

const { SAMPLES_PER_TICK, readOutput } = audio;
/** The gain at the default music volume. */
const DEFAULT_GAIN = 0.8;
/** The output is compared over a window, once the title's music and the menu's sounds have ended. */
const SETTLING_TICKS = 25;
const WINDOW_TICKS = 15;

const musicFile = readFileSync(new URL('../../examples/fireflies/audio/night.ogg', import.meta.url));
const referencePage = await browser.newPage();
const referenceChannels = await audio.decodeReference(referencePage, musicFile);
const reference = toMidAndSide(referenceChannels);
await referencePage.close();

const readSiteFile = (name) => readFileSync(path.join(FIREFLIES_SITE, name));
const trackNames = readdirSync(FIREFLIES_SITE).filter((name) => name.startsWith('track.'))
  .sort((first, second) => readSiteFile(first).length - readSiteFile(second).length);
const musicName = trackNames.at(-1);
const isMusicRequest = (request) => request.url.endsWith(musicName);

const createListener = (t, options) =>
  createVisitor(t, { directory: FIREFLIES_SITE, initScript: audio.FAKE_CLOCK_SCRIPT, ...options });

/** Plays a game in `tab`, whose music is at the offset of the game's tick. */
class Game {
  /** The game's tick for each hash of its state so far. The console's own tick neither pauses nor rewinds. */
  #tickByHash = new Map();
  tick = 0;

  constructor(tab) {
    this.tab = tab;
  }

  /** Starts the audio with a key that the game ignores, and then starts or continues the game. */
  async start() {
    await this.tab.pressKeys('Shift');
    await audio.waitForMixer(this.tab.page);
    assert.equal((await this.pressKeys('Enter')).state.phase, 'playing');
    return this;
  }

  /** Runs `count` frames with their audio, and returns the console's state. */
  async playFrames(count) {
    const snapshots = await this.tab.page.evaluate((count) => window.playFrames(count), count);
    for (const { state: { swarm: hash } } of snapshots) {
      this.tick = this.#tickByHash.get(hash) ?? this.tick + 1;
      this.#tickByHash.set(hash, this.tick);
    }
    return snapshots.at(-1);
  }

  /** Presses and releases each key, with one frame after each. Returns the final state. */
  async pressKeys(...keys) {
    let snapshot;
    for (const key of keys) {
      await this.tab.page.keyboard.press(key);
      snapshot = await this.playFrames(1);
    }
    return snapshot;
  }

  /**
   * Plays on, and asserts that the output is the stereo music at its level, within one tick of its offset.
   * Returns the index of the music's next sample.
   */
  async assertMusicPlays() {
    await this.playFrames(SETTLING_TICKS + WINDOW_TICKS);
    const { mid, side } = toMidAndSide(await readOutput(this.tab.page, WINDOW_TICKS));
    const start = (this.tick - WINDOW_TICKS) * SAMPLES_PER_TICK;
    const sideMatch = findSignal(side, reference.side, start - SAMPLES_PER_TICK, start + SAMPLES_PER_TICK);
    for (const match of [sideMatch, compareSignals(mid, reference.mid, sideMatch.start)]) {
      const message = `${JSON.stringify(match)} for a start at ${start}`;
      assert.ok(match.correlation > 0.99 && Math.abs(match.gain - DEFAULT_GAIN) < 0.02, message);
    }
    return sideMatch.start + WINDOW_TICKS * SAMPLES_PER_TICK;
  }

  async assertSilence() {
    await this.playFrames(SETTLING_TICKS + WINDOW_TICKS);
    assert.equal(measurePeak(await readOutput(this.tab.page, WINDOW_TICKS)), 0);
  }
}

/** Opens the site, waits for its tracks, and starts a game. */
async function startGame(t) {
  const tab = await (await createListener(t)).openTab('?seed=1');
  await audio.waitForTracks(tab.page);
  return new Game(tab).start();
}

test('music is stereo at its own level, continuous through a burst of effects, and can be muted', async (t) => {
  const game = await startGame(t);
  const burstStart = await game.assertMusicPlays();
  const burstTicks = 30;
  await game.pressKeys(...Array(burstTicks).fill('Backspace'));
  const output = await readOutput(game.tab.page, burstTicks);
  assert.ok(measurePeak(output) < 1);
  const { correlation } = compareSignals(toMidAndSide(output).mid, reference.mid, burstStart);
  assert.ok(correlation < 0.7, `the effects are not audible: the correlation with the music is ${correlation}`);
  // A bark's left channel is 0.6 times its right. Without the barks, each tick is the music at the limiter's gain.
  const cancelBarks = ([left, right]) => left.map((value, index) => value - 0.6 * right[index]);
  const [actual, expected] = [output, referenceChannels].map(cancelBarks);
  for (let start = 0; start < actual.length; start += SAMPLES_PER_TICK) {
    const match = compareSignals(actual.subarray(start, start + SAMPLES_PER_TICK), expected, burstStart + start);
    assert.ok(match.correlation > 0.9 && match.gain > 0.25, `${JSON.stringify(match)} at sample ${start}`);
  }

  await game.pressKeys('Escape', 'ArrowUp', 'ArrowUp', 'Enter', ...Array(7).fill('ArrowLeft'), 'Escape');
  await game.playFrames(DEBOUNCE_FRAME_COUNT);
  assert.equal((await game.pressKeys('Escape')).screen, 'cart');
  await game.assertSilence();
});

test('music resumes at its offset after a pause, a loss of focus, a rewind and Continue', async (t) => {
  const game = await startGame(t);
  const { page } = game.tab;
  await game.playFrames(30);

  assert.equal((await game.pressKeys('Escape')).screen, 'paused');
  await game.playFrames(5);
  assert.ok(measurePeak(await readOutput(page, 3)) > 0.01, "the menu's chip sound does not pass through the mixer");
  await game.assertSilence();
  await game.pressKeys('Escape');
  await game.assertMusicPlays();

  await page.locator('#stage').blur();
  assert.equal(await page.evaluate(() => window.audioProbe.context.state), 'suspended');
  await page.locator('#stage').focus();
  await game.assertSilence();
  await game.pressKeys('Escape');
  await game.assertMusicPlays();

  const tickBeforeRewind = game.tick;
  await page.keyboard.down('F8');
  await game.playFrames(40);
  await page.keyboard.up('F8');
  assert.ok(game.tick < tickBeforeRewind - 30);
  await game.assertMusicPlays();

  // A game without input is not saved. After 600 ticks, Continue starts from a snapshot.
  await game.pressKeys('ArrowUp');
  await game.tab.runFrames(600);
  game.tick += 600;
  await game.playFrames(1);
  const tickBeforeReload = game.tick;
  await game.tab.navigate();
  await audio.waitForTracks(page);
  await game.start();
  assert.equal(game.tick, tickBeforeReload);
  await game.assertMusicPlays();
});

test('tracks load after the first frame: the music that plays, and then the smallest first', async (t) => {
  const { site, openBlankTab } = await createListener(t);
  const tab = await openBlankTab();
  const requests = [];
  site.intercept = async (name, request) => {
    if (!['track-player.wasm', 'track.bin'].includes(name)) return;
    const hasStarted = await tab.page.evaluate(() => {
      window.advanceFrames(1);
      return 'oxcade' in window && !document.querySelector('#screen').hidden;
    });
    requests.push([name === 'track.bin' ? path.basename(request.url) : name, hasStarted]);
  };
  await tab.navigate();
  await audio.waitForTracks(tab.page);
  assert.deepEqual(requests, ['track-player.wasm', musicName, ...trackNames.slice(0, -1)].map((name) => [name, true]));
});

test('a track that fails to download changes nothing in the run, and joins at its offset after a retry', async (t) => {
  const { site, openTab } = await createListener(t);
  let playerRequestCount = 0;
  let failureCount = 0;
  site.intercept = (name, request, response) => {
    if (name === 'track-player.wasm' && ++playerRequestCount === 1) return response.writeHead(503).end();
    if (!isMusicRequest(request)) return false;
    failureCount++;
    return response.writeHead(200, { 'Content-Type': 'text/html', 'Cache-Control': 'max-age=600' }).end('<p>Not found');
  };
  const tab = await openTab('?seed=1');
  const game = await new Game(tab).start();
  await game.assertSilence();
  const { frame, state } = await tab.getState();
  const script = `wait 1\ntap a\nwait ${game.tick - 1}\n`;
  const expected = JSON.parse(runFireflies(['run', '--seed', '1', '--script', '-'], script));
  assert.deepEqual([frame, state], [expected.frame, expected.state]);

  await waitUntil(() => failureCount > 0);
  site.intercept = undefined;
  await audio.waitForTracks(tab.page);
  await game.assertMusicPlays();
});

test('a new build downloads no unchanged track, deletes the others, and plays offline', async (t) => {
  const { site, openTab } = await createListener(t);
  const tab = await openTab();
  await audio.waitForTracks(tab.page);
  await tab.waitForOfflineCopy();
  const cacheName = `oxcade-tracks ${site.url}`;
  await tab.page.evaluate(async (name) => (await caches.open(name)).put('track.old.bin', new Response()), cacheName);

  const requestedNames = new Set();
  await tab.devtools.send('Network.clearBrowserCache');
  site.directory = createRebuiltSite(FIREFLIES_SITE);
  site.intercept = (name) => void requestedNames.add(name);
  const getBuildId = () => tab.page.getAttribute('meta[name=oxcade-build]', 'content');
  const oldBuildId = await getBuildId();
  await waitUntil(async () => await tab.navigate() && await getBuildId() !== oldBuildId);
  await audio.waitForTracks(tab.page);
  assert.ok(!requestedNames.has('track.bin'));
  const cachedUrls = await tab.page.evaluate(
    async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url), cacheName);
  assert.deepEqual(cachedUrls.sort(), trackNames.map((name) => site.url + name).sort());

  await tab.goOffline();
  await tab.navigate('?seed=1');
  await audio.waitForTracks(tab.page);
  await (await new Game(tab).start()).assertMusicPlays();
});

test('with the real clock and output device, music starts at the first key', async (t) => {
  const { page } = await (await createListener(t, { realTime: true, initScript: audio.REAL_TIME_SCRIPT })).openTab();
  await audio.waitForTracks(page);
  assert.equal(await page.evaluate(() => window.audioProbe.context), undefined);
  await page.keyboard.press('Shift');
  await audio.waitForMixer(page);
  await audio.waitForMusic(page, reference);
});

test('over plain HTTP, the game runs and downloads no track', async (t) => {
  const initScript = () => {
    delete BaseAudioContext.prototype.audioWorklet;
    Object.defineProperty(window, 'isSecureContext', { value: false });
  };
  const { site, openTab } = await createListener(t, { initScript });
  const requestedNames = new Set();
  site.intercept = (name) => void requestedNames.add(name);
  const tab = await openTab();
  await tab.pressKeys('Enter');
  await tab.waitForOfflineCopy();
  assert.equal((await tab.runFrames(60)).phase, 'playing');
  assert.deepEqual([...requestedNames].filter((name) => name.startsWith('track')), []);
});

test('tracks add little to a site, and nothing to one without them', () => {
  const consoleModule = readFileSync(findSiteFile(FIREFLIES_SITE, 'console.wasm'));
  const musicSample = musicFile.subarray(musicFile.length >> 1).subarray(0, 32);
  assert.deepEqual([readSiteFile(musicName).includes(musicSample), consoleModule.includes(musicSample)], [true, false]);
  assert.ok(readSiteFile(musicName).length < musicFile.length * 1.05);
  const playerKib = gzipSync(readFileSync(findSiteFile(FIREFLIES_SITE, 'track-player.wasm'))).length / 1024;
  assert.ok(playerKib < 190, `${playerKib} KiB`);
  for (const directory of [MAIN_SITE, FAULTY_SITE]) {
    assert.deepEqual(readdirSync(directory).filter((name) => name.startsWith('track')), []);
  }
});
