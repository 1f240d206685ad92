// The first visit: download size, the progress bar, and connection failures.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { DESKTOP } from './support/chromium.js';
import { FAULTY_SITE, MAIN_SITE, createTempDirectory, findSiteFile, stripBuildId } from './support/native.js';
import { startCountingProxy, startRelay } from './support/network.js';
import { startStaticHost } from './support/static-host.js';
import { createVisitor, openConsoleAt, waitUntil } from './support/tab.js';

/** Slightly above the measured sizes, which docs/web.md lists. */
const SIZE_BUDGETS = [
  { description: 'the site of the built-in carts', directory: MAIN_SITE, budgetKib: 700 },
  { description: 'the site of a minimal cart', directory: FAULTY_SITE, budgetKib: 482 },
];
const FIRST_VISIT_BUDGET_KIB = 710;
const SECOND_VISIT_BUDGET_KIB = 2;
/** A visit ends after this long without data. Chromium delays the service worker's update check. */
const IDLE_TIMEOUT_MS = 3000;

for (const { description, directory, budgetKib } of SIZE_BUDGETS) {
  test(`${description} downloads at most ${budgetKib} KiB, gzipped, before its first frame`, async (t) => {
    const { site, openTab } = await createVisitor(t, { directory, device: { ...DESKTOP, serviceWorkers: 'block' } });
    // The page always requests the service worker's script, unless the test blocks it.
    const requestedNames = new Set(['offline.js']);
    site.intercept = (name) => void requestedNames.add(name);
    await openTab();
    const measureGzipSize = (name) => gzipSync(readFileSync(findSiteFile(directory, name))).length;
    const sizeKib = [...requestedNames].reduce((sum, name) => sum + measureGzipSize(name), 0) / 1024;
    t.diagnostic(`${Math.ceil(sizeKib)} KiB`);
    assert.deepEqual([...requestedNames].filter((name) => name.endsWith('.wasm')), ['console.wasm']);
    assert.ok(sizeKib <= budgetKib, `${sizeKib} KiB`);
  });
}

test('serve sends a first and a second visit to Snake within their budgets, headers included', async (t) => {
  const proxy = await startCountingProxy(t, await startRelay(t));
  const tab = await openConsoleAt(t, `${proxy.url}?cart=snake`);
  const measureVisitKib = async () => {
    assert.equal((await tab.runFrames(10)).cart, 'snake');
    await tab.waitForOfflineCopy();
    let byteCount;
    do {
      byteCount = proxy.byteCount;
      await sleep(IDLE_TIMEOUT_MS);
    } while (proxy.byteCount > byteCount);
    proxy.byteCount = 0;
    return byteCount / 1024;
  };
  const firstKib = await measureVisitKib();
  await tab.navigate();
  const secondKib = await measureVisitKib();
  t.diagnostic(`${firstKib.toFixed(1)} KiB, then ${secondKib.toFixed(1)} KiB`);
  assert.ok(firstKib <= FIRST_VISIT_BUDGET_KIB, `${firstKib} KiB on the first visit`);
  assert.ok(secondKib <= SECOND_VISIT_BUDGET_KIB, `${secondKib} KiB on the second visit`);
});

test('the site has one console module, and an importer that contains no cart', () => {
  const moduleNames = readdirSync(MAIN_SITE).filter((name) => name.endsWith('.wasm')).map(stripBuildId);
  assert.deepEqual(moduleNames.sort(), ['console.wasm', 'importer.wasm']);
  const containsSnake = (name) => readFileSync(findSiteFile(MAIN_SITE, name)).includes('Eat apples to grow');
  assert.deepEqual(moduleNames.map(containsSnake), [true, false]);
});

for (const encoding of ['identity', 'gzip']) {
  test(`the progress bar follows the download of a module with ${encoding} encoding`, async (t) => {
    const { site, openBlankTab } = await createVisitor(t);
    const moduleBytes = readFileSync(findSiteFile(MAIN_SITE, 'console.wasm'));
    const body = encoding === 'gzip' ? gzipSync(moduleBytes) : moduleBytes;
    const halfLength = body.length >> 1;
    let moduleResponse;
    site.intercept = (name, _, response) => {
      if (name !== 'console.wasm') return false;
      moduleResponse = response.writeHead(200, { 'Content-Encoding': encoding, 'Content-Length': body.length });
      response.write(body.subarray(0, halfLength));
      return true;
    };
    const tab = await openBlankTab();
    await tab.page.goto(site.url, { waitUntil: 'commit' });
    const progressBar = tab.page.getByRole('progressbar', { name: 'Loading' });
    const getPosition = () => progressBar.evaluate((element) => element.position);
    await waitUntil(async () => await getPosition() > 0.4);
    assert.ok(await getPosition() < 0.7, `the position is ${await getPosition()} after half of the body`);

    moduleResponse.end(body.subarray(halfLength));
    await tab.waitForStart();
    assert.equal(await progressBar.count(), 0);
    assert.equal(await tab.page.locator('#progress').evaluate((element) => element.position), 1);
  });
}

test('a module download that is interrupted is retried', async (t) => {
  const { site, openTab } = await createVisitor(t);
  let requestCount = 0;
  site.intercept = (name, _, response) => {
    if (name !== 'console.wasm' || ++requestCount > 1) return false;
    response.write('\0asm', () => response.destroy());
    return true;
  };
  assert.equal((await (await openTab()).getState()).screen, 'picker');
  assert.equal(requestCount, 2);
});

test('a missing file or a file: URL shows an error message', async (t) => {
  const { page } = await (await createVisitor(t)).openBlankTab();
  for (const missingName of ['console.wasm', 'main.js']) {
    const directory = createTempDirectory();
    cpSync(MAIN_SITE, directory, { recursive: true });
    rmSync(findSiteFile(directory, missingName));
    await page.goto((await startStaticHost(t, directory)).url);
    await page.getByText('The console did not load').waitFor();
    assert.equal(await page.getByRole('progressbar').count(), 0);
  }
  await page.goto(`file://${MAIN_SITE}/index.html`);
  await page.getByText('only from a web server').waitFor();
});
