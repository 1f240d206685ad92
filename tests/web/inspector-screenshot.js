// Regenerates docs/pictures/inspector.png. After `cargo build` and `npm ci --prefix tests/web`:
//   OXCADE_TOOLS=target/debug/oxcade-tools node tests/web/inspector-screenshot.js

import { launchChromium } from './support/chromium.js';
import { startToolServer } from './support/studio.js';

const { url, stop } = await startToolServer('.', 'inspect', 'tests/screens/snake-playing.txt');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 790 } });
  await page.goto(url);
  await page.getByRole('button', { name: 'score', exact: true }).click();
  await page.locator('#label-chart').waitFor();
  await page.fill('#query', 'score>=30');
  await page.press('#query', 'Enter');
  await page.locator('#state .changed', { hasText: 'score' }).waitFor();
  await page.locator('#stage').click({ position: { x: 345, y: 207 } });
  await page.locator('#history .source').first().waitFor();
  await page.screenshot({ path: 'docs/pictures/inspector.png' });
} finally {
  await browser.close();
  stop();
}
