// Measures the time to the first frame of a first visit: node tests/web/benchmarks/first-frame.js URL

import { launchChromium } from '../support/chromium.js';

const VISIT_COUNT = 21;

/** Sets `window.firstFrameTime` to a promise of the time from navigation until the canvas has been painted. */
function measureFirstFrame() {
  window.firstFrameTime = new Promise((resolve) => {
    const pollCanvas = () => {
      // A timer set during an animation frame fires after that frame is painted.
      if (document.querySelector('#screen:not([hidden])')) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(pollCanvas);
    };
    pollCanvas();
  });
}

const browser = await launchChromium();
const times = [];
while (times.length < VISIT_COUNT) {
  const page = await browser.newPage();
  await page.addInitScript(measureFirstFrame);
  await page.goto(process.argv[2]);
  times.push(Math.round(await page.evaluate(() => window.firstFrameTime)));
  await page.close();
}
await browser.close();
times.sort((a, b) => a - b);
console.log(`median ${times[VISIT_COUNT >> 1]} ms, minimum ${times[0]} ms, maximum ${times.at(-1)} ms`);
