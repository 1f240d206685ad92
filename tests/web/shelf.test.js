// The shelf of user files.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PORTRAIT } from './support/chromium.js';
import { createTempFile } from './support/native.js';
import { createVisitor, openConsole, openConsoleInFrame, waitUntil } from './support/tab.js';

const LEVEL = '########\n#...>..#\n#......#\n########\n';
const NAME = '<b>Año & 3.2';

/** Returns the names added to any shelf, and the number of files in storage. */
async function readShelf(tab) {
  const names = [...(await tab.readJournal()).matchAll(/"file":\d+,"name":\["(.*?)"/g)].map((match) => match[1]);
  const keys = await tab.page.evaluate(() => Object.keys(localStorage));
  const fileCount = keys.filter((key) => key.endsWith('.txt')).length;
  return { names, fileCount };
}

async function openShelf(tab) {
  assert.equal((await tab.pressKeysSlowly('ArrowUp', 'Enter')).screen, 'shelf');
}

test('an opened file persists across a reload, and its link opens it in another browser', async (t) => {
  const tab = await openConsole(t, '?cart=snake&seed=1');
  await tab.chooseFile(createTempFile(`${NAME}.txt`, LEVEL));
  const { frame } = await (await tab.navigate('?cart=snake&seed=1')).runFrames(5);
  await openShelf(tab);
  await tab.pressKeysSlowly('Enter', 'ArrowDown', 'Enter');
  await tab.page.getByText(`Share ${NAME}`).waitFor();
  const link = new URL(await tab.readAndCloseShareDialog());
  assert.equal(link.href.split('#')[0], `${tab.site.url}?cart=snake`);

  const friend = await (await createVisitor(t)).openBlankTab();
  assert.notEqual((await (await friend.navigate('?cart=snake&seed=1')).runFrames(5)).frame, frame);
  await friend.navigate(link.search + link.hash);
  await waitUntil(async () => (await readShelf(friend)).fileCount);
  assert.deepEqual([await readShelf(friend), new URL(friend.page.url()).hash], [{ names: [NAME], fileCount: 1 }, '']);
  assert.equal((await (await friend.navigate('?cart=snake&seed=1')).runFrames(5)).frame, frame);

  await friend.navigate(link.search + link.hash.slice(0, -9));
  await friend.runUntil('screen', 'message');
});

test('in a frame, a file is shared as a code, which the shelf of another browser accepts', async (t) => {
  const tab = await openConsoleInFrame(t, '?cart=snake');
  await tab.page.setInputFiles('#picker', createTempFile(`${NAME}.txt`, LEVEL));
  await waitUntil(async () => (await readShelf(tab)).fileCount);
  await openShelf(await tab.navigate('?cart=snake'));
  await tab.pressKeysSlowly('Enter', 'ArrowDown', 'Enter');
  const code = await tab.readAndCloseShareDialog();
  assert.match(code, /^oxcade-file-[\w-]+$/);

  const friend = await openConsoleInFrame(t, '?cart=snake');
  await openShelf(friend);
  await friend.pressKeysSlowly('ArrowDown', 'Enter');
  await friend.page.fill('#adding textarea', ` ${code.slice(0, 30)}\n${code.slice(30)}\n`);
  await friend.closeDialog('Use this text');
  await waitUntil(async () => (await readShelf(friend)).fileCount);
  assert.deepEqual(await readShelf(friend), { names: [NAME], fileCount: 1 });
});

test('a list link made by the released site opens its list', async (t) => {
  const link = new URL(readFileSync(new URL('../fixtures/list-link-2.url', import.meta.url), 'utf8'));
  const tab = await openConsole(t, link.search + link.hash);
  assert.equal((await tab.runUntil('words', 6)).screen, 'cart');
  assert.deepEqual(await readShelf(tab), { names: ['Farm'], fileCount: 1 });
});

test('the shelf opens the file picker, accepts pasted text, and deletes a removed file from storage', async (t) => {
  const tab = await openConsole(t, '?cart=snake');
  await openShelf(tab);
  const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.pressKeysSlowly('Enter')]);
  await chooser.setFiles([]);
  await tab.pressKeysSlowly('ArrowDown', 'Enter');
  assert.equal((await tab.closeDialog('Cancel')).screen, 'shelf');
  await tab.pressKeysSlowly('Enter');
  await tab.page.fill('#adding textarea', LEVEL);
  await tab.closeDialog('Use this text');
  await waitUntil(async () => (await readShelf(tab)).fileCount);
  assert.deepEqual(await readShelf(tab), { names: ['Pasted'], fileCount: 1 });
  await openShelf(tab);
  await tab.pressKeysSlowly('Enter', 'ArrowUp', 'Enter', 'ArrowDown', 'Enter');
  assert.equal((await readShelf(tab)).fileCount, 0);
});

test('the instructions describe both file formats, with examples that open', async (t) => {
  const tab = await openConsole(t, '', { device: PORTRAIT });
  const examples = await tab.page.locator('#formats pre').allTextContents();
  assert.equal(examples.length, 2);
  for (const [cart, example] of [['snake', examples[0]], ['hangman', examples[1]]]) {
    await (await tab.navigate(`?cart=${cart}`)).chooseFile(createTempFile(`${cart}.txt`, example));
    if ((await tab.getState()).screen !== 'cart') await tab.pressKeysSlowly('Enter');
    assert.ok((await readShelf(tab)).names.includes(cart));
  }
});
