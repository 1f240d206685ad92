// The service worker: offline play, stalled connections, and the deployment of a new build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { FAULTY_SITE, MAIN_SITE, createRebuiltSite, createTempFile } from './support/native.js';
import { createVisitor, openConsole, waitUntil } from './support/tab.js';

const createWordList = () => createTempFile('pets.csv', 'Word,Clue\ncat,It purrs\n');
const listCacheNames = (tab) => tab.page.evaluate(() => caches.keys());

/** Returns the distinct build ids in the page's metadata and in the names of the files that it has loaded. */
function listLoadedBuildIds(tab) {
  return tab.page.evaluate(() => {
    const fileIds = performance.getEntriesByType('resource').map(({ name }) => name.match(/\.(\w{16})\.\w+$/)?.[1]);
    return [...new Set([document.querySelector('meta[name=oxcade-build]').content, ...fileIds.filter(Boolean)])];
  });
}

/** Returns a tab of the main site with its offline copy, and a function that counts the requests for the importer. */
async function openAndCountImporterRequests(t) {
  const { site, openTab } = await createVisitor(t);
  let requestCount = 0;
  site.intercept = (name) => void (requestCount += Number(name === 'importer.wasm'));
  const tab = await openTab();
  await tab.waitForOfflineCopy();
  return { tab, countRequests: () => requestCount };
}

/** Deploys another build of the main site, loads it, and waits until the older cache has been deleted. */
async function loadRebuiltSite(tab) {
  const [oldCacheName] = await listCacheNames(tab);
  tab.site.directory = createRebuiltSite(MAIN_SITE);
  await tab.navigate();
  await waitUntil(async () => !(await listCacheNames(tab)).includes(oldCacheName));
}

/** Returns a tab that has cached the faulty cart's site, after the main site has been deployed at the same URL. */
async function openAndRedeploy(t) {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE });
  await tab.waitForOfflineCopy();
  tab.site.directory = MAIN_SITE;
  return tab;
}

test('after one visit, everything but the importer works offline', async (t) => {
  const tab = await openConsole(t);
  await tab.waitForOfflineCopy();
  await tab.goOffline();
  await tab.navigate('?cart=hangman');
  assert.ok((await tab.winHangman()).score > 0);
  assert.match((await tab.expectDownload(() => tab.page.click('#screenshot'))).name, /\.png$/);
  assert.equal((await tab.chooseFile(createWordList())).screen, 'message');
  assert.equal((await tab.pressKeysSlowly('Enter')).screen, 'cart');
});

test('a visit, a level, a screenshot, a replay and a new build do not fetch the importer', async (t) => {
  const { tab, countRequests } = await openAndCountImporterRequests(t);
  const resolvePath = (relativePath) => fileURLToPath(new URL(relativePath, import.meta.url));
  assert.equal((await tab.chooseFile(resolvePath('../../carts/src/snake/levels/01.txt'))).cart, 'snake');
  await tab.runFrames(5);
  const screenshot = await tab.expectDownload(() => tab.page.click('#screenshot'));
  for (const file of [screenshot.path, resolvePath('../replays/snake-2.replay')]) {
    assert.equal((await (await tab.navigate()).chooseFile(file)).screen, 'replay');
  }
  await loadRebuiltSite(tab);
  assert.equal(countRequests(), 0);
});

test('the first list fetches the importer, which then works offline', async (t) => {
  const { tab, countRequests } = await openAndCountImporterRequests(t);
  assert.equal((await tab.chooseFile(createWordList())).screen, 'review');
  await tab.navigate();
  assert.equal(countRequests(), 1);
  await tab.goOffline();
  assert.equal((await (await tab.navigate()).chooseFile(createWordList())).screen, 'review');
});

test('a slow download of the importer shows a notice until the list opens', async (t) => {
  const tab = await openConsole(t);
  let releaseImporter;
  const released = new Promise((resolve) => (releaseImporter = resolve));
  tab.site.intercept = (name) => name === 'importer.wasm' && released;
  const opened = tab.chooseFile(createWordList());
  const notice = tab.page.getByText('Loading your list');
  await notice.waitFor();
  releaseImporter(false);
  assert.equal((await opened).screen, 'review');
  assert.equal(await notice.isVisible(), false);
});

test('an importer that has been used works offline in a new build', async (t) => {
  const { tab, countRequests } = await openAndCountImporterRequests(t);
  await tab.chooseFile(createWordList());
  await loadRebuiltSite(tab);
  assert.equal(countRequests(), 2);
  await tab.goOffline();
  assert.equal((await (await tab.navigate()).chooseFile(createWordList())).screen, 'review');
});

test('a new build does not replace one that has used the importer until its own importer is cached', async (t) => {
  const { tab } = await openAndCountImporterRequests(t);
  await tab.chooseFile(createWordList());
  const oldBuildIds = await listLoadedBuildIds(tab);
  tab.site.directory = createRebuiltSite(MAIN_SITE);
  tab.site.intercept = (name, _, response) => name === 'importer.wasm' && response.writeHead(503).end();
  await tab.navigate();
  await tab.goOffline();
  assert.equal((await (await tab.navigate()).chooseFile(createWordList())).screen, 'review');
  assert.deepEqual(await listLoadedBuildIds(tab), oldBuildIds);
});

test('on a stalled connection, the cached build loads without requesting its files', async (t) => {
  const tab = await openConsole(t);
  await tab.waitForOfflineCopy();
  const stalledNames = new Set();
  tab.site.intercept = (name) => stalledNames.add(name);
  assert.equal((await (await tab.navigate('?cart=snake')).getState()).cart, 'snake');
  assert.deepEqual([...stalledNames].filter((name) => !['relay', 'offline.js'].includes(name)), ['index.html']);
});

test('a new build loads on the next visit, replaces the old cache, and works offline', async (t) => {
  const tab = await openAndRedeploy(t);
  const [oldCacheName] = await listCacheNames(tab);
  assert.equal((await (await tab.navigate()).getState()).screen, 'picker');
  await waitUntil(async () => !(await listCacheNames(tab)).includes(oldCacheName));
  assert.equal((await listCacheNames(tab)).length, 1);
  await tab.goOffline();
  assert.ok((await (await tab.navigate('?cart=hangman')).winHangman()).score > 0);
});

for (const slowName of ['index.html', 'start.js', 'main.js', 'page.css', 'console.wasm']) {
  test(`while ${slowName} of a new build is slow the whole old build loads, and later the whole new one`, async (t) => {
    const tab = await openAndRedeploy(t);
    const oldBuildIds = await listLoadedBuildIds(tab);
    assert.equal(oldBuildIds.length, 1);
    let releaseFile;
    const released = new Promise((resolve) => (releaseFile = resolve));
    tab.site.intercept = (name) => name === slowName && released;
    assert.equal((await (await tab.navigate()).getState()).cart, 'faulty');
    assert.deepEqual(await listLoadedBuildIds(tab), oldBuildIds);

    releaseFile(false);
    assert.equal((await (await tab.navigate()).getState()).screen, 'picker');
    const newBuildIds = await listLoadedBuildIds(tab);
    assert.equal(newBuildIds.length, 1);
    assert.notDeepEqual(newBuildIds, oldBuildIds);
  });
}

for (const [description, name, respond] of [
  ['a truncated module', 'console.wasm', (response) => response.end('\0asm\x01\0\0\0\x01\x7f')],
  ['an HTML page in place of a script', 'main.js', (reply) => reply.setHeader('Content-Type', 'text/html').end()],
  ['a missing file', 'main.js', (response) => response.writeHead(404).end()],
]) {
  test(`a deployment with ${description} is not used until it is repaired`, async (t) => {
    const tab = await openAndRedeploy(t);
    tab.site.intercept = (requestedName, _, response) => requestedName === name && respond(response);
    assert.equal((await (await tab.navigate()).getState()).cart, 'faulty');
    tab.site.intercept = undefined;
    assert.equal((await (await tab.navigate()).getState()).screen, 'picker');
  });
}

test('the page that serve shows during a build is not replaced by the cached build', async (t) => {
  const tab = await openAndRedeploy(t);
  tab.site.intercept = (_name, _request, response) =>
    response.writeHead(503, { 'Content-Type': 'text/html', Refresh: '2' }).end('<p>The site is being built.');
  await tab.page.goto(tab.site.url);
  await tab.page.getByText('being built').waitFor();
  tab.site.intercept = undefined;
  await tab.page.getByRole('link', { name: 'Play Hangman' }).waitFor();
});
