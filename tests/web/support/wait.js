// Polling.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Keeps a failing test from hanging. No passing test should come close to it. */
export const TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 10;

/** Calls `predicate` until its result is truthy, and returns that result. */
export async function waitUntil(predicate) {
  const deadline = Date.now() + TIMEOUT_MS;
  while (Date.now() < deadline) {
    const result = await predicate();
    if (result) return result;
    await sleep(POLL_INTERVAL_MS);
  }
  return assert.fail(`timed out after ${TIMEOUT_MS} ms waiting for: ${predicate}`);
}
