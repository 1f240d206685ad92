// Times the CRT filter on a whole 1080p frame. It needs the sites and the variables of tests/web/run.

import { test } from 'node:test';
import { openConsole } from '../support/tab.js';

const RUN_COUNT = 200;

test('the CRT filter at 1080p', async (t) => {
  const tab = await openConsole(t, '', { bundleSuffix: 'window.ffi = $ffi;', realTime: true });
  for (const key of ['Escape', 'ArrowUp', 'Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight']) {
    await tab.page.keyboard.press(key, { delay: 100 });
    await tab.page.waitForTimeout(500);
  }
  await tab.page.locator('#upscaled-screen').waitFor();
  const [filterMs, uploadMs] = await tab.page.evaluate((runCount) => {
    const context = new OffscreenCanvas(1920, 1080).getContext('2d', { alpha: false });
    const image = new ImageData(1920, 1080);
    const measureMedian = (operation) => Array.from({ length: runCount }, () => {
      const startTime = performance.now();
      operation();
      return performance.now() - startTime;
    }).sort((left, right) => left - right)[runCount / 2];
    const filterFrame = () => window.ffi.runQuery({ filterFrame: [6, true] });
    return [filterFrame, () => context.putImageData(image, 0, 0)].map(measureMedian);
  }, RUN_COUNT);
  t.diagnostic(`the filter takes ${filterMs.toFixed(1)} ms, and putImageData ${uploadMs.toFixed(1)} ms`);
});
