// Launches Chromium, and defines the devices that it emulates.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const findProgram = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();
const FLAGS = [
  '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--disable-sync',
];

/** Launches the headless shell. It has no browser UI, which saves half of the CPU time that a new context takes. */
export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram('chromium-headless-shell'), args: FLAGS });

/** Launches the whole browser, in which a tab can be hidden. */
export const launchFullChromium = () => chromium.launch({ executablePath: findProgram('chromium'), args: FLAGS });

/** Launches a context with a profile in `directory` and no device emulation. It can install web apps. */
export function launchWithProfile(directory, { flags = [], preferences = {} }) {
  mkdirSync(path.join(directory, 'Default'));
  writeFileSync(path.join(directory, 'Default', 'Preferences'), JSON.stringify(preferences));
  const executablePath = findProgram('chromium');
  return chromium.launchPersistentContext(directory, { executablePath, args: [...FLAGS, ...flags], viewport: null });
}

/** Opens a tab through the DevTools protocol alone. Playwright's own tabs always report that they are visible. */
export async function openRawTab(browser, url) {
  const devtools = await browser.newBrowserCDPSession();
  const { targetId } = await devtools.send('Target.createTarget', { url });
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
  const evaluate = async (expression) => {
    const response = new Promise((resolve) => devtools.once('Target.receivedMessageFromTarget', resolve));
    const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression, returnByValue: true } });
    await devtools.send('Target.sendMessageToTarget', { sessionId, message });
    return JSON.parse((await response).message).result?.result.value;
  };
  return { evaluate, bringToFront: () => devtools.send('Target.activateTarget', { targetId }) };
}

const definePhone = (width, height, deviceScaleFactor) =>
  ({ viewport: { width, height }, deviceScaleFactor, isMobile: true, hasTouch: true });

export const DESKTOP = { viewport: { width: 1024, height: 700 } };
export const PORTRAIT = definePhone(390, 664, 3);
export const LANDSCAPE = definePhone(844, 340, 3);
export const LOW_DPI_PORTRAIT = definePhone(360, 560, 1.5);
export const SMALL_PORTRAIT = definePhone(320, 454, 2);
export const SMALL_LANDSCAPE = definePhone(568, 260, 2);
