// The native `oxcade-tools`, whose results are the reference for the browser's, and the sites that it has built.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';

export const { OXCADE_TOOLS: TOOLS_PATH, OXCADE_SITES: SITES_DIRECTORY } = process.env;
/** The site of the built-in carts. */
export const MAIN_SITE = path.join(SITES_DIRECTORY, 'oxcade');
/** The package whose cart is faulty_cart.rs. */
export const FAULTY_PACKAGE = path.join(SITES_DIRECTORY, 'faulty');
export const FAULTY_SITE = path.join(FAULTY_PACKAGE, 'site');
export const FIREFLIES_SITE = path.join(SITES_DIRECTORY, 'fireflies');
export const FIREFLIES_HTML_FILE = path.join(SITES_DIRECTORY, 'fireflies.html');

/** Runs `oxcade-tools` with `input` on stdin, and returns its stdout. */
export const runTools = (args, input) =>
  execFileSync(TOOLS_PATH, args, { input, encoding: 'utf8', maxBuffer: 1 << 26 });

/** Like `runTools`, for the native build of Fireflies. */
export const runFireflies = (args, input) =>
  execFileSync(path.join(TOOLS_PATH, '../fireflies'), args, { input, encoding: 'utf8' });

export const createTempDirectory = () => mkdtempSync(path.join(SITES_DIRECTORY, 'temp-'));

/** Writes the file `name` in a new temporary directory, and returns its path. */
export function createTempFile(name, contents) {
  const file = path.join(createTempDirectory(), name);
  writeFileSync(file, contents);
  return file;
}

/** Converts `console.0123456789abcdef.wasm` to `console.wasm`. */
export const stripBuildId = (fileName) => fileName.replace(/\.[0-9a-f]{16}\./, '.');

/** Returns the path of the file in the site `directory` that is called `name` without its build id. */
export const findSiteFile = (directory, name) =>
  path.join(directory, readdirSync(directory).find((fileName) => stripBuildId(fileName) === name));

/** Returns a copy of `site` that differs in its build id. */
export function createRebuiltSite(site) {
  const directory = createTempDirectory();
  const [buildId] = path.basename(findSiteFile(site, 'console.wasm')).match(/\w{16}/);
  const replaceId = (text) => text.replaceAll(buildId, '0123456789abcdef');
  for (const name of readdirSync(site)) {
    const contents = readFileSync(path.join(site, name), 'latin1');
    writeFileSync(path.join(directory, replaceId(name)), replaceId(contents), 'latin1');
  }
  return directory;
}

const parseJsonLines = (text) => text.split('\n').filter(Boolean).map((line) => JSON.parse(line));

/** Returns the state at each `show` of `script`, and at its end. */
export const runScript = (script) => parseJsonLines(runTools(['run', '--script', '-'], script));

/** Returns the scores that the native build reads from the text `journal`. */
export function parseScores(journal) {
  const dataDirectory = path.dirname(createTempFile('journal.jsonl', journal));
  return parseJsonLines(runTools(['scores', '--json', '--data-dir', dataDirectory]));
}

export const readPng = (file) => PNG.sync.read(readFileSync(file));

/** Returns the last frame of `script`. */
export function renderScript(script) {
  const file = path.join(createTempDirectory(), 'frame.png');
  runTools(['dump', '--script', '-', '--out', file], script);
  return readPng(file);
}
