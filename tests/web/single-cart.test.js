// A single cart, packed and embedded as on itch.io.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { FAULTY_PACKAGE, FAULTY_SITE, MAIN_SITE, TOOLS_PATH, createTempDirectory } from './support/native.js';
import { createVisitor, openConsole, openConsoleAt, waitUntil } from './support/tab.js';

test('the zip for itch.io has the site at its root, and both it and the HTML file have the licence', async (t) => {
  const outputDirectory = createTempDirectory();
  const directory = createTempDirectory();
  const license = 'Do as you like: </pre><script>alert(1)</script> {{name}} ./main.js';
  writeFileSync(path.join(FAULTY_PACKAGE, 'LICENSE.txt'), license);
  const args = ['pack', '--only', 'web', '--out', outputDirectory];
  const [zip, htmlFile] = execFileSync(TOOLS_PATH, args, { cwd: FAULTY_PACKAGE, encoding: 'utf8' }).split('\n');
  assert.equal(zip, path.join(outputDirectory, 'faulty-0.1.0-web.zip'));
  execFileSync('python3', ['-m', 'zipfile', '--extract', zip, directory]);
  assert.deepEqual(readdirSync(directory).sort(), ['LICENSE.txt', ...readdirSync(FAULTY_SITE)].sort());
  const readIndex = (site) => readFileSync(path.join(site, 'index.html'));
  assert.deepEqual(readIndex(directory), readIndex(FAULTY_SITE));
  assert.equal((await (await openConsole(t, '', { directory })).getState()).cart, 'faulty');

  assert.equal(htmlFile, path.join(outputDirectory, 'faulty-0.1.0.html'));
  const { page } = await openConsoleAt(t, pathToFileURL(htmlFile).href);
  const notices = readFileSync(path.join(directory, 'third-party-notices.txt'), 'utf8');
  assert.equal(await page.textContent('footer pre'), `LICENSE.txt\n\n${license}\n\n${notices}`);
});

test('in an iframe the canvas fills the frame, and takes keys after a click', async (t) => {
  const directory = createTempDirectory();
  cpSync(MAIN_SITE, directory, { recursive: true });
  const { site, openBlankTab } = await createVisitor(t, { directory });
  const { page } = await openBlankTab();
  for (const [width, height] of [[640, 360], [800, 450], [400, 225]]) {
    const iframe = `<iframe src="./?cart=snake" width=${width} height=${height} style="border: 0"></iframe>`;
    writeFileSync(path.join(directory, `${width}.html`), `<body style="margin: 0">${iframe}`);
    await page.goto(`${site.url}${width}.html`);
    const frame = page.frames()[1];
    await waitUntil(() => frame.evaluate(() => 'oxcade' in window));
    assert.deepEqual(await frame.locator('#screen').boundingBox(), { x: 0, y: 0, width, height });
    assert.deepEqual(await frame.evaluate(() => [document.body.scrollHeight, document.body.innerText]), [height, '']);
    await page.mouse.click(1, 1);
    await page.keyboard.press('Enter');
    await frame.evaluate(() => window.advanceFrames(5));
    const { state } = await frame.evaluate(() => window.oxcade.state());
    assert.notEqual(state.phase, 'title');
  }
});

test('a single cart sets the title, icon, rewind prompts and storage namespace', async (t) => {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE, profile: {} });
  const title = await tab.page.title();
  assert.deepEqual([title, await tab.page.innerText('h1')], Array(2).fill('<img src=x onerror=alert(1)>'));
  assert.match(await tab.page.getAttribute('link[rel=icon]', 'href'), /^data:image\/png/);
  await waitUntil(async () => JSON.parse((await tab.devtools.send('Page.getAppManifest')).data).name === title);
  assert.deepEqual((await tab.devtools.send('Page.getInstallabilityErrors')).installabilityErrors, []);
  assert.equal(await tab.page.locator('.for-rewind:visible').count(), 0);
  await tab.pressKeys('Tab');
  const keys = await tab.page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(new Set(keys.map((key) => key.split(':')[1])), new Set(['custom-namespace']));
});
