// Measures what tracks cost in a browser: node tests/web/benchmarks/tracks.js MUSIC.ogg
// It packs tracks_cart.rs without and with them. It needs Linux, and the environment variables that tests/web/run sets.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { REAL_TIME_SCRIPT, readOutput, waitForMixer, waitForTracks } from '../support/audio.js';
import { DESKTOP } from '../support/chromium.js';
import { measurePeak } from '../support/correlation.js';
import { SITES_DIRECTORY, TOOLS_PATH, createTempDirectory, findSiteFile, runTools } from '../support/native.js';
import { browser, createVisitor, openConsole, waitUntil } from '../support/tab.js';

const MUSIC_FILE = process.argv[2];
const EFFECT_FILE = new URL('../../../examples/fireflies/audio/bark.wav', import.meta.url);
const PACKAGE = path.join(SITES_DIRECTORY, 'tracks-benchmark');
const WARM_UP_MS = 5000;
const MEASUREMENT_MS = 20_000;
/** Linux truncates a thread's name to 15 characters. */
const AUDIO_THREAD = /AudioW/;
const WORKER_THREAD = /^DedicatedWorker/;
const SEEK_COUNT = 200;
const SAMPLES_PER_BLOCK = 4096;

const formatKib = (byteCount) => `${(byteCount / 1024).toFixed(1)} KiB`;

/** Returns the number of whole blocks in the music. The last page of an Ogg file has its length in samples. */
function countMusicBlocks() {
  const bytes = readFileSync(MUSIC_FILE);
  return Math.floor(bytes.readUInt32LE(bytes.lastIndexOf('OggS') + 6) / SAMPLES_PER_BLOCK);
}

/** Packs the package, and returns the size of its zip and the directory of its extracted site. */
function packSite() {
  const args = ['pack', '--only', 'web', '--out', createTempDirectory()];
  const [zip] = execFileSync(TOOLS_PATH, args, { cwd: PACKAGE, encoding: 'utf8' }).split('\n');
  const directory = createTempDirectory();
  execFileSync('python3', ['-m', 'zipfile', '--extract', zip, directory]);
  return { zipSize: statSync(zip).size, directory };
}

/** Creates the package, and returns the result of `packSite` without and with its tracks. */
function packSites() {
  rmSync(PACKAGE, { recursive: true, force: true });
  runTools(['new', PACKAGE]);
  copyFileSync(new URL('tracks_cart.rs', import.meta.url), path.join(PACKAGE, 'src/main.rs'));
  copyFileSync(new URL('../../../Cargo.lock', import.meta.url), path.join(PACKAGE, 'Cargo.lock'));
  copyFileSync(MUSIC_FILE, path.join(PACKAGE, 'music.ogg'));
  copyFileSync(EFFECT_FILE, path.join(PACKAGE, 'effect.wav'));
  const manifestPath = path.join(PACKAGE, 'Cargo.toml');
  const manifest = readFileSync(manifestPath, 'utf8');
  return ['[]', '["tracks"]'].map((features) => {
    writeFileSync(manifestPath, manifest.replace(/^default = .*/m, `default = ${features}\ntracks = ["oxcade/ogg"]`));
    return packSite();
  });
}

const [silentSite, trackSite] = packSites();

/** Returns the gzipped size of what the site in `directory` needs for its first frame. */
async function measureFirstFrameSize(t, directory) {
  const { site, openTab } = await createVisitor(t, { directory, device: { ...DESKTOP, serviceWorkers: 'block' } });
  const names = new Set();
  // The player never arrives, so the console has started without it.
  site.intercept = (name) => name === 'track-player.wasm' || !names.add(name);
  await openTab();
  return [...names].reduce((sum, name) => sum + gzipSync(readFileSync(findSiteFile(directory, name))).length, 0);
}

/** Returns the CPU time in milliseconds of the renderers' threads whose names match `pattern`. */
async function readThreadTime(pattern) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const threads = processInfo.filter(({ type }) => type === 'renderer')
    .flatMap(({ id }) => readdirSync(`/proc/${id}/task`).map((threadId) => `/proc/${id}/task/${threadId}`))
    .filter((thread) => pattern.test(readFileSync(`${thread}/comm`, 'utf8')));
  if (threads.length === 0) throw new Error(`no thread matches ${pattern}`);
  return threads.reduce((sum, thread) => sum + parseInt(readFileSync(`${thread}/schedstat`, 'utf8')) / 1e6, 0);
}

/** Returns the percentage of a core that the threads with each of `patterns` use, after a warm-up. */
async function measureCpuPercents(patterns) {
  await sleep(WARM_UP_MS);
  const startTimes = await Promise.all(patterns.map(readThreadTime));
  const startTime = performance.now();
  await sleep(MEASUREMENT_MS);
  const endTimes = await Promise.all(patterns.map(readThreadTime));
  return endTimes.map((time, index) => 100 * (time - startTimes[index]) / (performance.now() - startTime));
}

/** In the page: starts another worker, and returns the sorted round-trip times of requests for scattered blocks. */
async function timeSeeks([playerUrl, seekCount, blockCount]) {
  const module = await WebAssembly.compile(await (await fetch(playerUrl)).arrayBuffer());
  const readSection = (name) => new Blob(WebAssembly.Module.customSections(module, name), { type: 'text/javascript' });
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(URL.createObjectURL(readSection('worker')));
  worker.postMessage({ module, siteUrl: location.href, frame: new Uint8Array() }, [port2]);
  const tracks = JSON.parse(await readSection('manifest').text());
  const receiveBlock = () => new Promise((resolve) => (port1.onmessage = resolve));
  for (let count = 0; count < tracks.length; count++) await receiveBlock();

  // A mixer's first request is for the music. It ends with the block's index as a varint, which is replaced.
  const frame = await new Promise((resolve) => (window.audioProbe.nodes[1].port.postMessage = resolve));
  const { exports } = await WebAssembly.instantiate(module);
  exports.start_mixer(48_000);
  const message = new Uint8Array(exports.memory.buffer, exports.get_message_buffer());
  message.set(frame);
  exports.apply_frame(frame.length);
  const request = message.slice(0, exports.take_request());
  const trackInfo = request.slice(0, request.slice(0, -1).findLastIndex((byte) => byte < 128) + 1);
  const times = [];
  for (let seek = 1; seek <= seekCount; seek++) {
    const index = Math.floor(seek * Math.SQRT2 % 1 * blockCount);
    const startTime = performance.now();
    port1.postMessage(Uint8Array.of(...trackInfo, index & 127 | 128, index >> 7 & 127 | 128, index >> 14));
    await receiveBlock();
    times.push(performance.now() - startTime);
  }
  return times.sort((a, b) => a - b);
}

test('the sizes', async (t) => {
  const fileSize = statSync(MUSIC_FILE).size + statSync(EFFECT_FILE).size;
  console.log(`Audio files: ${formatKib(fileSize)}`);
  console.log(`Added to the zip, beyond those: ${formatKib(trackSite.zipSize - silentSite.zipSize - fileSize)}`);
  const silentSize = await measureFirstFrameSize(t, silentSite.directory);
  const addedSize = await measureFirstFrameSize(t, trackSite.directory) - silentSize;
  console.log(`Added before the game is playable: ${formatKib(addedSize)}`);
});

test('the CPU time of a silent cart', async (t) => {
  const { page } = await openConsole(t, '', { directory: silentSite.directory, realTime: true });
  await page.keyboard.press('Shift');
  const [audioPercent] = await measureCpuPercents([AUDIO_THREAD]);
  console.log(`Share of a core without tracks: ${audioPercent.toFixed(2)}%, on the audio thread`);
});

test('the CPU time of music and eight effects, and the time of a seek', async (t) => {
  const { directory } = trackSite;
  const { page } = await openConsole(t, '', { directory, realTime: true, initScript: REAL_TIME_SCRIPT });
  await page.keyboard.press('Shift');
  await waitForTracks(page);
  await waitForMixer(page);
  await waitUntil(async () => measurePeak(await readOutput(page, 1)) > 0);
  const [audioPercent, workerPercent] = await measureCpuPercents([AUDIO_THREAD, WORKER_THREAD]);
  const shares = `${audioPercent.toFixed(2)}% on the audio thread, ${workerPercent.toFixed(2)}% in the worker`;
  console.log(`Share of a core with tracks: ${(audioPercent + workerPercent).toFixed(2)}% (${shares})`);

  const playerUrl = path.basename(findSiteFile(directory, 'track-player.wasm'));
  const times = await page.evaluate(timeSeeks, [playerUrl, SEEK_COUNT, countMusicBlocks()]);
  console.log(`Seek: median ${times[SEEK_COUNT >> 1].toFixed(1)} ms, maximum ${times.at(-1).toFixed(1)} ms`);
});
