// Building, serving and installing the site.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { homedir } from 'node:os';
import { Linter } from 'eslint';
import { PNG } from 'pngjs';
import {
  FAULTY_PACKAGE, FAULTY_SITE, FIREFLIES_SITE, MAIN_SITE, TOOLS_PATH, createTempDirectory, createTempFile, findSiteFile,
  runTools, stripBuildId,
} from './support/native.js';
import { startRelay } from './support/network.js';
import { createVisitor, openConsole, openConsoleAt } from './support/tab.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('the site requests nothing outside its directory, and shows its name, version and instructions', async (t) => {
  const { site, context, openTab } = await createVisitor(t);
  const requestedUrls = [];
  const consoleErrors = [];
  context.on('request', (request) => requestedUrls.push(request.url()));
  context.on('console', (message) => {
    if (message.type() === 'error') consoleErrors.push(message.text());
  });
  const tab = await openTab();
  await tab.pressKeys('Enter');
  await tab.waitForOfflineCopy();
  const externalUrls = requestedUrls.filter((url) => !url.startsWith(site.url) && !url.startsWith('blob:'));
  assert.deepEqual([externalUrls, site.notFoundPaths, consoleErrors], [[], [], []]);
  const version = runTools(['--version']).trim().split(' ')[1];
  assert.deepEqual(await tab.page.locator('.brand > :not(img)').allInnerTexts(), ['oxcade', version]);
  assert.deepEqual(await tab.page.locator('.card h3').allInnerTexts(), ['Snake', 'Hangman']);
  const instructions = await tab.page.innerText('#cart-cards');
  assert.match(instructions, /Eat apples to score[^]*Guess the hidden word[^]*Show the clue/);
});

for (const ratio of [1.1, 2.625]) {
  test(`at a device pixel ratio of ${ratio}, each console pixel is an exact square`, async (t) => {
    const flags = [`--force-device-scale-factor=${ratio}`, '--window-size=803,701'];
    const { page, devtools } = await openConsole(t, '', { profile: { flags } });
    const { box, url } = await page.evaluate(() => {
      const canvas = document.querySelector('#screen');
      return { box: canvas.getBoundingClientRect().toJSON(), url: canvas.toDataURL() };
    });
    const decodePng = (base64) => PNG.sync.read(Buffer.from(base64, 'base64'));
    const frame = decodePng(url.split(',')[1]);
    const screenshot = decodePng((await devtools.send('Page.captureScreenshot')).data);
    const [left, top, scale] = [box.x, box.y, box.width / frame.width].map((length) => Math.round(length * ratio));
    const getPixel = ({ data, width }, x, y) => data.readUInt32BE((y * width + x) * 4);
    let mismatchCount = 0;
    for (let y = 0; y < frame.height * scale; y++) {
      for (let x = 0; x < frame.width * scale; x++) {
        const expected = getPixel(frame, Math.floor(x / scale), Math.floor(y / scale));
        if (getPixel(screenshot, left + x, top + y) !== expected) mismatchCount++;
      }
    }
    assert.deepEqual([mismatchCount, scale >= 2], [0, true]);
  });
}

test('the site is installable', async (t) => {
  const { devtools } = await openConsole(t, '', { profile: {} });
  assert.deepEqual((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors, []);
});

test("an external package's site inserts its cart's strings as text", async (t) => {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE });
  assert.deepEqual([await tab.page.title(), (await tab.getState()).cart], [MARKUP, 'faulty']);
  assert.deepEqual(await tab.page.locator('.card :is(h3, p, span)').allInnerTexts(), Array(4).fill(MARKUP));
});

test("no file of a site contains the path of the author's home directory", () => {
  for (const directory of [FAULTY_SITE, FIREFLIES_SITE]) {
    const containsHome = (file) => readFileSync(path.join(directory, file)).includes(homedir() + path.sep);
    assert.deepEqual(readdirSync(directory).filter(containsHome), []);
  }
});

/** Returns the syntax tree of the module `source`, without positions, comments and build ids. */
function parseScript(source) {
  const linter = new Linter();
  assert.deepEqual(linter.verify(source, {}), []);
  const omittedKeys = ['start', 'end', 'range', 'loc', 'parent', 'tokens', 'comments'];
  return JSON.parse(JSON.stringify(linter.getSourceCode().ast, (key, value) => {
    if (omittedKeys.includes(key)) return undefined;
    return typeof value === 'string' ? stripBuildId(value) : value;
  }));
}

const SOURCE_DIRECTORY = path.join(import.meta.dirname, '../../tools/site');
const readSource = (name) => readFileSync(path.join(SOURCE_DIRECTORY, name), 'utf8');

test('each minified script, and each module of the bundle, has the syntax tree of its source', () => {
  const assertMinified = (minified, ...names) => {
    const source = names.map(readSource).join('');
    assert.ok(minified.length < source.length, names[0]);
    assert.deepEqual(parseScript(minified), parseScript(source), names[0]);
  };
  // Only a site with tracks has every line.
  const readScript = (name) => readFileSync(findSiteFile(FIREFLIES_SITE, name), 'utf8');
  const standaloneNames = ['start.js', 'audio-worklet.js', 'offline.js'];
  for (const name of standaloneNames) assertMinified(readScript(name), name);

  const bundledModules = parseScript(readScript('main.js')).body.slice(0, -1).map(({ declarations: [{ id, init }] }) =>
    ({ name: `${id.name.slice(1).replaceAll('_', '-')}.js`, statements: init.callee.body.body }));
  for (const { name, statements } of bundledModules) {
    const expected = parseScript(readSource(name)).body;
    const importCount = expected.filter(({ type }) => type === 'ImportDeclaration').length;
    const unwrapExport = (statement) => statement.declaration ?? statement;
    assert.deepEqual(statements.slice(importCount, -1), expected.slice(importCount).map(unwrapExport), name);
  }
  const scriptNames = readdirSync(SOURCE_DIRECTORY).filter((name) => name.endsWith('.js'));
  assert.deepEqual([...standaloneNames, ...bundledModules.map(({ name }) => name)].sort(), scriptNames.sort());

  const player = new WebAssembly.Module(readFileSync(findSiteFile(FIREFLIES_SITE, 'track-player.wasm')));
  const readSection = (name) => Buffer.from(WebAssembly.Module.customSections(player, name)[0]).toString();
  assertMinified(readSection('worklet'), 'track-player/worklet.js');
  assertMinified(readSection('worker'), 'track-player/downloads.js', 'track-player/worker.js');
});

test('the minified style sheet has the rules of its sources', async (t) => {
  const { page } = await (await createVisitor(t)).openBlankTab();
  const parseRules = (text) => page.evaluate((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    // A value with `var()` keeps its whitespace, which has no meaning beside these characters.
    return Array.from(sheet.cssRules, ({ cssText }) => cssText.replace(/\s+/g, ' ').replace(/ ?([,/*"]) ?/g, '$1'));
  }, text);
  const source = ['page.css', 'console.css', 'touch.css'].map(readSource).join('');
  const minified = readFileSync(findSiteFile(MAIN_SITE, 'page.css'), 'utf8');
  assert.deepEqual(await parseRules(minified), await parseRules(source));
});

test('the footer links to the notices of the libraries in the modules, and of no others', async (t) => {
  const listLibraries = async (directory) => {
    const { page } = await openConsole(t, '', { directory });
    const url = await page.getByRole('link', { name: 'Licences' }).evaluate((link) => link.href);
    const notices = await (await fetch(url)).text();
    assert.match(notices, /Copyright \(c\) \d+ The oxcade contributors/);
    const names = ['oxcade-core', 'serde', 'symphonia', 'cfb', 'winit', 'serde_derive'];
    return names.filter((name) => new RegExp(`^${name} \\d`, 'm').test(notices));
  };
  assert.deepEqual(await listLibraries(FAULTY_SITE), ['oxcade-core', 'serde']);
  assert.deepEqual(await listLibraries(FIREFLIES_SITE), ['oxcade-core', 'serde', 'symphonia']);
  assert.deepEqual(await listLibraries(MAIN_SITE), ['oxcade-core', 'serde', 'cfb']);
});

test('a panic or an overflow downloads the replay, and the console restarts', async (t) => {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE });
  for (const [key, expectedInput] of [['Enter', /^play .*\+a/m], ['Backspace', /^play .*\+b/m]]) {
    await tab.runFrames(40);
    const replay = await tab.expectDownload(() => tab.pressKeys(key));
    assert.match(replay.name, /^faulty-.*-crash\.replay$/);
    assert.match(readFileSync(replay.path, 'utf8'), expectedInput);
    assert.match(tab.monitor.takeFailures('panic').join('\n'), /The cart stopped: panicked at/);
    await tab.runUntil('screen', 'message');
    assert.equal((await tab.pressKeys('Escape')).screen, 'cart');
  }
  assert.equal(await tab.page.locator('.card').count(), 1);
});

test('--serve serves the site on loopback, and no other file in its directory', async (t) => {
  const directory = path.dirname(createTempFile('private.txt', 'not part of the site'));
  const server = spawn(TOOLS_PATH, ['web', '--serve', '0', '--out', directory], { cwd: FAULTY_PACKAGE, stdio: 'pipe' });
  t.after(() => server.kill());
  let url;
  for await (url of createInterface(server.stdout)) if (url.startsWith('http')) break;
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await (await openConsoleAt(t, url)).getState()).cart, 'faulty');
  assert.equal((await fetch(`${url}private.txt`)).status, 404);
  const args = ['web', '--serve', new URL(url).port];
  const second = spawnSync(TOOLS_PATH, args, { cwd: FAULTY_PACKAGE, encoding: 'utf8' });
  assert.match(second.stderr, /^error: cannot serve on port/);
});

test('serve compresses the module, and answers a revalidation with 304', async (t) => {
  const moduleFile = findSiteFile(MAIN_SITE, 'console.wasm');
  const url = await startRelay(t) + path.basename(moduleFile);
  const response = await fetch(url, { headers: { 'Accept-Encoding': 'gzip' } });
  const headers = Object.fromEntries(response.headers);
  assert.deepEqual([headers['content-encoding'], headers['content-type']], ['gzip', 'application/wasm']);
  assert.ok(readFileSync(moduleFile).equals(Buffer.from(await response.arrayBuffer())));
  assert.equal((await fetch(url, { headers: { 'If-None-Match': headers.etag } })).status, 304);
});

test("a rebuild deletes the previous builds' files and tracks, and no others", () => {
  const directory = createTempDirectory();
  cpSync(MAIN_SITE, directory, { recursive: true, filter: (file) => !path.basename(file).startsWith('importer') });
  cpSync(FIREFLIES_SITE, directory, { recursive: true });
  const unrelatedNames = ['notes.txt', 'bundle.0123456789abcdef.js'];
  for (const name of unrelatedNames) writeFileSync(path.join(directory, name), '');
  assert.equal(spawnSync(TOOLS_PATH, ['web', '--out', directory], { cwd: FAULTY_PACKAGE }).status, 0);
  assert.deepEqual(readdirSync(directory).sort(), [...readdirSync(FAULTY_SITE), ...unrelatedNames].sort());
});

for (const [variable, value, expectedFlags] of [
  ['RUSTFLAGS', ' --cfg  first ', ['--cfg', 'first']],
  ['RUSTFLAGS', '', []],
  ['CARGO_BUILD_RUSTFLAGS', '--cfg configured', ['--cfg', 'configured']],
  ['CARGO_ENCODED_RUSTFLAGS', '-L\x1fa directory', ['-L', 'a directory']],
]) {
  test(`the site's flags are appended to ${variable}=${JSON.stringify(value)}`, () => {
    // Cargo passes this wrapper every rustc command. It records the first with SIMD, a query, and fails it.
    const script = '#!/bin/sh\ncase "$*" in *simd128*) printf "%s\\n" "$@" > "$0.args"; exit 1;; esac\nexec "$@"\n';
    const wrapper = createTempFile('wrapper', script);
    chmodSync(wrapper, 0o755);
    const env = { ...process.env, RUSTC_WRAPPER: wrapper, CARGO_TARGET_DIR: createTempDirectory(), [variable]: value };
    const { status, stderr } = spawnSync(TOOLS_PATH, ['web'], { cwd: FAULTY_PACKAGE, env, encoding: 'utf8' });
    assert.deepEqual([status, stderr.includes('faulty did not build')], [1, true]);
    const flags = [...expectedFlags, '-Ctarget-feature=+simd128', `--remap-path-prefix=${homedir()}=~`];
    const args = readFileSync(`${wrapper}.args`, 'utf8');
    assert.ok(args.includes(flags.join('\n')), args);
  });
}

test('without the WebAssembly target, the build error says how to install it', () => {
  const rustc = createTempFile('rustc', '#!/bin/sh\necho /no/such/target\n');
  chmodSync(rustc, 0o755);
  const env = { ...process.env, PATH: path.dirname(rustc) + path.delimiter + process.env.PATH };
  const { status, stderr } = spawnSync(TOOLS_PATH, ['web'], { cwd: FAULTY_PACKAGE, env, encoding: 'utf8' });
  assert.deepEqual([status, stderr.includes('rustup target add wasm32-unknown-unknown')], [1, true]);
});
