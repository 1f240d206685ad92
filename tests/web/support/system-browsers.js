// The distribution's Firefox and WebKit, each on its own Xvfb display, driven by X11 key events and probe.js.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { PAGE_MONITOR_SOURCE } from './monitor.js';
import { MAIN_SITE, createTempDirectory } from './native.js';
import { respondWithExtendedBundle, respondWithInjectedScript, startStaticHost } from './static-host.js';

const PROBE_SOURCE = readFileSync(new URL('probe.js', import.meta.url), 'utf8');
const PROBE_TIMEOUT_MS = 120_000;

/** Each returns the command that opens `url` with a profile in `home`. Firefox can reach only the server of `url`. */
export const BROWSER_COMMANDS = {
  Firefox(home, url) {
    const profile = path.join(home, 'profile');
    const port = Number(new URL(url).port);
    const preferences = {
      'network.dns.disabled': true,
      'network.proxy.type': 1,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'browser.aboutwelcome.enabled': false,
      'browser.preonboarding.enabled': false,
      'browser.sessionstore.resume_from_crash': false,
      'browser.shell.checkDefaultBrowser': false,
      'browser.startup.homepage_override.mstone': 'ignore',
      'datareporting.policy.dataSubmissionEnabled': false,
      'termsofuse.bypassNotification': true,
      'permissions.default.persistent-storage': 1,
    };
    mkdirSync(profile, { recursive: true });
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(path.join(profile, 'user.js'), lines.join('\n'));
    return ['firefox-esr', '--no-remote', '--profile', profile, url];
  },

  WebKit(_, url) {
    const multiarchDirectory = readdirSync('/usr/lib').find((name) => name.endsWith('-linux-gnu'));
    return [path.join('/usr/lib', multiarchDirectory, 'webkit2gtk-4.1/MiniBrowser'), url];
  },
};

/** Starts a process group that is killed when `test` ends. */
function startProcessGroup(test, [program, ...args], options) {
  const child = spawn(program, args, { stdio: 'ignore', detached: true, ...options });
  const exited = once(child, 'exit');
  test.after(async () => {
    try {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    } catch (error) {
      // A client exits with its X server, and can be reaped before its `exit` event.
      if (error.code !== 'ESRCH') throw error;
    }
    await exited;
  });
  return { child, exited };
}

/**
 * Sets up a display, a home directory and the site for the browser `name`.
 * Every command fails if the page has had a panic, an uncaught error or a download.
 */
export async function setUpBrowser(test, name) {
  const home = createTempDirectory();
  const xvfbCommand = ['Xvfb', '-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp'];
  const xvfb = startProcessGroup(test, xvfbCommand, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [displayNumber] = await once(xvfb.child.stdout, 'data');
  const env = {
    PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, DISPLAY: `:${String(displayNumber).trim()}`,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:', NO_AT_BRIDGE: '1', WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  startProcessGroup(test, ['openbox'], { env });
  const pressKeys = (...keys) => execFileSync('xdotool', ['key', ...keys], { env });

  const site = await startStaticHost(test, MAIN_SITE);
  const probe = new EventEmitter();
  let pendingPoll;
  site.intercept = async (file, request, response) => {
    if (file === 'start.js') return respondWithInjectedScript(site, response, PAGE_MONITOR_SOURCE);
    if (file === 'main.js') return respondWithExtendedBundle(site, response, PROBE_SOURCE);
    if (file !== 'probe') return false;
    pendingPoll = response;
    probe.emit('report', await json(request));
    return true;
  };
  const receiveResult = async () => {
    const [{ result, failures }] = await once(probe, 'report', { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    assert.deepEqual(failures, []);
    return result;
  };
  const runCommand = (command, argument) => {
    pendingPoll.end(JSON.stringify([command, argument]));
    return receiveResult();
  };

  /** Starts the browser at the site's URL plus `suffix`. Returns a function that closes it with Alt+F4. */
  const launchBrowser = async (suffix) => {
    const { exited } = startProcessGroup(test, BROWSER_COMMANDS[name](home, site.url + suffix), { env });
    await receiveResult();
    return async () => {
      await runCommand('getState');
      pressKeys('alt+F4');
      await exited;
    };
  };
  return { site, launchBrowser, runCommand, pressKeys };
}
