// Runs the word list importer, a separate module that is loaded when the first list is opened.
// Its exports are defined in src/lists/module.rs.

import { fetchBytes } from './loader.js';
import { cacheModule } from './offline-cache.js';

/**
 * @typedef {object} ImporterExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} oxcade_buffer
 * @property {(fileLength: number) => number} oxcade_import
 */

const IMPORTER_URL = './importer.wasm';

/** @type {WebAssembly.Module | undefined} */
let importerModule;

/** Downloads and compiles the importer, unless it is loaded. After a failure, `runImporter` reports the error. */
export async function loadImporter() {
  if (importerModule) return;
  try {
    const bytes = await fetchBytes(IMPORTER_URL);
    importerModule = await WebAssembly.compile(bytes);
    await cacheModule(IMPORTER_URL, bytes);
  } catch (error) {
    console.warn(error);
  }
}

/**
 * Returns imports for `module` that throw. The workbook libraries import a clock and a random number generator, but
 * call them only to write a file.
 * @param {WebAssembly.Module} module
 */
function createStubImports(module) {
  /** @type {Record<string, Record<string, () => never>>} */
  const imports = {};
  for (const { module: namespace, name } of WebAssembly.Module.imports(module)) {
    imports[namespace] ??= {};
    imports[namespace][name] = () => {
      throw new Error(`the list importer called the unavailable import ${name}`);
    };
  }
  return imports;
}

/**
 * Imports `file`, and returns the result as JSON.
 * @param {Record<string, number>} overrides For each format setting that the player has changed, the chosen index.
 * @param {Uint8Array} file
 */
export function runImporter(overrides, file) {
  if (!importerModule) throw new Error('the list importer did not download. Check the connection, and try again');
  // A new instance for each file frees its memory afterwards, and is unaffected by an earlier trap.
  const instance = new WebAssembly.Instance(importerModule, createStubImports(importerModule));
  const exports = /** @type {ImporterExports} */ (instance.exports);
  /** @param {number} length */
  const resizeBuffer = (length) => {
    const pointer = exports.oxcade_buffer(length) >>> 0;
    return new Uint8Array(exports.memory.buffer, pointer, length);
  };
  const overridesJson = new TextEncoder().encode(JSON.stringify(overrides));
  const input = resizeBuffer(file.length + overridesJson.length);
  input.set(file);
  input.set(overridesJson, file.length);
  return new TextDecoder().decode(resizeBuffer(exports.oxcade_import(file.length)));
}
