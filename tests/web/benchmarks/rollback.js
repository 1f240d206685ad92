// Times the browser frames that roll back 20 ticks or more of a match with four snakes.
// Run it with the environment variables that tests/web/run sets.

import { test } from 'node:test';
import { TOOLS_PATH } from '../support/native.js';
import { startLatencyProxy, startProcess, startRelay } from '../support/network.js';
import { openConsoleAt } from '../support/tab.js';

/** The one-way latency is 20 ticks. */
const ROUND_TRIP_MS = 680;

/** Records the duration, including drawing, of each frame that follows a message with remote input. */
function recordFrameDurations() {
  const INPUT_TAG = 4;
  let hasRemoteInput = false;
  window.durations = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => { hasRemoteInput ||= new Uint8Array(data)[0] === INPUT_TAG; });
    }
  };
  const requestFrame = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => requestFrame((time) => {
    const startTime = performance.now();
    callback(time);
    if (hasRemoteInput) window.durations.push(performance.now() - startTime);
    hasRemoteInput = false;
  });
}

test('a rollback of 20 ticks', async (t) => {
  const relay = await startRelay(t);
  const options = ['mode=versus', 'people=2', 'snakes=4', 'edges=wrap'].flatMap((option) => ['--set', option]);
  const host = startProcess(t, TOOLS_PATH, ['run', 'snake', ...options, '--host', relay, '--script', '-']);
  host.child.stdin.end('tap a\nwait 4\n'.repeat(200));
  const { link } = JSON.parse(await host.readLine());
  const url = link.replace(relay, await startLatencyProxy(t, relay, ROUND_TRIP_MS, 0));
  const tab = await openConsoleAt(t, url, { realTime: true, initScript: recordFrameDurations });
  await host.readLine();
  const durations = (await tab.page.evaluate(() => window.durations)).sort((a, b) => a - b);
  const getQuantile = (fraction) => durations[Math.floor(durations.length * fraction)].toFixed(1);
  console.log(`${durations.length} frames: median ${getQuantile(0.5)} ms, 99th percentile ${getQuantile(0.99)} ms`);
});
