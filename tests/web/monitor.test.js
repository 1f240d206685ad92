// The monitors that every browser test relies on detect each kind of failure.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PAGE_MONITOR_SOURCE } from './support/monitor.js';
import { FAULTY_SITE } from './support/native.js';
import { openConsole, waitUntil } from './support/tab.js';

const FAILURE_KINDS = ['page error', 'panic', 'unrequested download'];

test('both monitors report a page error, a panic and an unrequested download', async (t) => {
  const tab = await openConsole(t, '', { directory: FAULTY_SITE });
  const causeFailures = async () => {
    await tab.page.evaluate(() => setTimeout(() => window.undefinedFunction()));
    // This makes the faulty cart panic, which downloads its replay.
    await tab.pressKeysSlowly('Backspace');
  };
  await causeFailures();
  for (const kind of FAILURE_KINDS) await waitUntil(() => tab.monitor.takeFailures(kind).length > 0);

  await tab.page.addInitScript(PAGE_MONITOR_SOURCE);
  await tab.navigate();
  await causeFailures();
  const listKinds = () => tab.page.evaluate(() => window.testFailures.map((failure) => failure.split(':')[0]));
  await waitUntil(async () => (await listKinds()).includes('page error'));
  assert.deepEqual([...new Set(await listKinds())].sort(), FAILURE_KINDS);
  tab.monitor.takeFailures('');
});
