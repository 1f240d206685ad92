// Fails a test on a panic, an uncaught page error, or a download that the test did not request.

import assert from 'node:assert/strict';

/** Matches what ffi.js logs after a trap, and what main.js logs for the panic that caused it. */
const PANIC_PATTERN = /^The (module trapped|cart stopped)/;

/** Collects the failures of every page in a Playwright browser context. */
export class ContextMonitor {
  #failures = [];
  #allowedDownloads = [];

  /** When `test` ends, closes `context` and asserts that nothing has failed. */
  constructor(test, context) {
    context.on('weberror', (error) => this.#failures.push(`page error: ${error.error().stack}`));
    context.on('console', (message) => {
      if (PANIC_PATTERN.test(message.text())) this.#failures.push(`panic: ${message.text()}`);
    });
    context.on('page', (page) => {
      page.on('crash', () => this.#failures.push(`crashed tab: ${page.url()}`));
      page.on('download', (download) => this.#checkDownload(download.suggestedFilename()));
    });
    test.after(async () => {
      await context.close();
      this.assertNoFailures();
    });
  }

  #checkDownload(name) {
    const index = this.#allowedDownloads.findIndex((pattern) => pattern.test(name));
    if (index < 0) this.#failures.push(`unrequested download: ${name}`);
    else this.#allowedDownloads.splice(index, 1);
  }

  /** Allows one download whose file name matches `pattern`. */
  allowDownload(pattern) {
    this.#allowedDownloads.push(pattern);
  }

  /** Removes and returns the failures that start with `prefix`, for a test that causes them on purpose. */
  takeFailures(prefix) {
    const matching = this.#failures.filter((failure) => failure.startsWith(prefix));
    this.#failures = this.#failures.filter((failure) => !failure.startsWith(prefix));
    return matching;
  }

  assertNoFailures() {
    assert.deepEqual(this.#failures, []);
  }
}

function monitorPage(panicPattern) {
  const failures = [];
  window.testFailures = failures;
  addEventListener('error', ({ message }) => failures.push(`page error: ${message}`));
  addEventListener('unhandledrejection', ({ reason }) => failures.push(`page error: ${reason}`));
  const logError = console.error;
  console.error = (...values) => {
    if (panicPattern.test(values.join(' '))) failures.push(`panic: ${values.join(' ')}`);
    logError(...values);
  };
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) failures.push(`unrequested download: ${this.download}`);
    else click.call(this);
  };
}

/** A script for pages that Playwright does not drive. It collects the same failures in `window.testFailures`. */
export const PAGE_MONITOR_SOURCE = `(${monitorPage})(${PANIC_PATTERN});`;
