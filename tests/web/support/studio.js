// A new cart package in its own directory, and the servers of `inspect` and `review`.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

const TOOLS_PATH = process.env.OXCADE_TOOLS;

/** Runs `oxcade-tools` with `args` in `cwd`, and returns the URL that it serves and a function that stops it. */
export async function startToolServer(cwd, ...args) {
  const child = spawn(TOOLS_PATH, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), once(child, 'close')]);
  if (typeof url !== 'string') throw new Error(stderr);
  return { url, stop: () => child.kill() };
}

/** A package made by `oxcade-tools new`, without the `window` feature, which takes minutes to build. */
export class TemplatePackage {
  constructor(directory) {
    this.directory = directory;
    rmSync(directory, { recursive: true, force: true });
    execFileSync(TOOLS_PATH, ['new', directory], { stdio: 'ignore' });
    copyFileSync('Cargo.lock', this.resolvePath('Cargo.lock'));
    this.replaceInFile('Cargo.toml', 'default = ["window"]', 'default = []');
  }

  resolvePath(name) {
    return path.join(this.directory, name);
  }

  /** Replaces the first occurrence of `original` in the file `name`. */
  replaceInFile(name, original, replacement) {
    const text = readFileSync(this.resolvePath(name), 'utf8');
    if (!text.includes(original)) throw new Error(`${name} does not contain ${original}`);
    writeFileSync(this.resolvePath(name), text.replace(original, replacement));
  }

  /** Returns the 1-based number of the first line of src/main.rs that contains `code`. */
  findLineNumber(code) {
    const lines = readFileSync(this.resolvePath('src/main.rs'), 'utf8').split('\n');
    return lines.findIndex((line) => line.includes(code)) + 1;
  }

  runCargo(...args) {
    return execFileSync('cargo', ['--quiet', ...args], { cwd: this.directory, encoding: 'utf8', stdio: 'pipe' });
  }

  runTools(...args) {
    return execFileSync(TOOLS_PATH, args, { cwd: this.directory, encoding: 'utf8' });
  }
}
