// The inspector and the review page, on a template cart with an injected one-pixel bug and a scoring bug.
// The cart is given snapshots, as docs/saves.md describes.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './support/chromium.js';
import { ContextMonitor } from './support/monitor.js';
import { TemplatePackage, startToolServer } from './support/studio.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const cart = new TemplatePackage(path.join(process.env.OXCADE_SITES, 'stars'));
cart.runCargo('run', '--', 'playtest', '--goldens', 'tests/golden', '--ticks', '40000');
cart.runCargo('run', '--', 'playtest', '--until', 'score>=4');
// A golden that reaches the scoring bug. It stays outside tests/golden until the test that needs it.
for (const output of ['stars-until.png', 'stars-until.state']) {
  cart.runCargo('run', '--', 'dump', '--script', 'stars-until.txt', '--out', output);
}
for (const [original, replacement] of [
  ['screen.clear(Color::NIGHT);', 'screen.clear(Color::NIGHT);\n        marker(screen, 100, 30);'],
  ['#[derive(Clone)]', '#[derive(Clone, serde::Serialize, serde::Deserialize)]'],
  ['fn new(ctx', 'snapshots!();\n\n    fn new(ctx'],
  ['fn main()', 'fn marker(screen: &mut Screen, x: i32, y: i32) {\nscreen.pixel(x, y, Color::WHITE);\n}\nfn main()'],
  ['self.score += 1;', 'self.score += 1 + i32::from(self.score == 2);'],
  ['state.add("lives", self.lives);', `state.add("lives", self.lives);\n        state.note("motto", "${MARKUP}");`],
  ['self.basket.x = (', `assert!(!ctx.pad(3).pressed(Button::Y), "${MARKUP}");\n        self.basket.x = (`],
]) cart.replaceInFile('src/main.rs', original, replacement);
const runGoldenTest = () => cart.runCargo('test', 'golden');
assert.throws(runGoldenTest, ({ stdout }) => stdout.includes('1 pixels differ'));
const BUG_LOCATION = `src/main.rs:${cart.findLineNumber('screen.pixel(')}`;

const browser = await launchChromium();
after(() => browser.close());

async function createPage(t) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  new ContextMonitor(t, context);
  context.setDefaultTimeout(120_000);
  return context.newPage();
}

async function openToolPage(t, ...args) {
  const { url, stop } = await startToolServer(cart.directory, ...args);
  t.after(stop);
  const page = await createPage(t);
  await page.goto(url);
  return page;
}

const waitForText = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const readBugPixel = (page) =>
  page.$eval('#screen', (canvas) => canvas.getContext('2d').getImageData(100, 30, 1, 1).data.join());

test('the static report opens from disk, with images and without accept buttons', async (t) => {
  const page = await createPage(t);
  await page.goto(pathToFileURL(cart.resolvePath(cart.runTools('review', '--html', 'report').trim())).href);
  await waitForText(page, 'h2', BUG_LOCATION);
  const widths = await page.$$eval('img', (images) => images.map((image) => image.naturalWidth));
  assert.ok(widths.length >= 6 && widths.every((width) => width === 320));
  assert.equal(await page.locator('.accept').count(), 0);
});

test('review groups failures by source line, and links to the pixel history', async (t) => {
  const page = await openToolPage(t, 'review');
  await waitForText(page, 'h2', BUG_LOCATION);
  assert.equal(await page.locator('.group').count(), 1);
  await page.keyboard.press('f');
  await waitForText(page, '.failure figure:first-child', 'Actual');

  const opened = page.context().waitForEvent('page');
  await page.locator('.inspect').first().click();
  const inspector = await opened;
  await waitForText(inspector, '#pixel', 'Pixel 100, 30');
  assert.deepEqual(await inspector.locator('#history .name').allTextContents(), ['clear', 'pixel']);
  for (const text of [BUG_LOCATION, 'x: 100, y: 30', 'screen.pixel(x, y, Color::WHITE);', 'marker(screen, 100, 30);']) {
    await waitForText(inspector, '#history li:last-child', text);
  }
  await inspector.locator('#history button').first().click();
  await waitForText(inspector, '#call', 'clear');
  assert.equal(await readBugPixel(inspector), '26,28,56,255');
  await inspector.keyboard.press(']');
  await waitForText(inspector, '#call', BUG_LOCATION);
  assert.equal(await readBugPixel(inspector), '255,253,245,255');
  await inspector.keyboard.press('o');
  await waitForText(inspector, '#call-label', 'at most 2');
});

test('a rejected golden fails again, and an accepted group passes', async (t) => {
  const page = await openToolPage(t, 'review');
  await waitForText(page, 'h2', BUG_LOCATION);
  await page.keyboard.press('r');
  await waitForText(page, '.verdict', 'Rejected');
  await page.getByRole('button', { name: 'Accept all' }).click();
  await waitForText(page, '#status', 'Nothing is left');
  assert.deepEqual(readdirSync(cart.resolvePath('tests/golden')).filter((name) => /\.(new|diff)\./.test(name)), []);
  assert.throws(runGoldenTest, ({ stdout }) => stdout.includes('\n1 of '));

  const secondPage = await openToolPage(t, 'review');
  await waitForText(secondPage, 'h2', '1 golden');
  await secondPage.keyboard.press('a');
  await waitForText(secondPage, '.verdict', 'Accepted');
  runGoldenTest();
});

test('changed rules are named, and only an explicit step accepts them', async (t) => {
  for (const name of ['scoring-1', 'scoring-2']) {
    for (const extension of ['txt', 'png', 'state']) {
      const copyPath = cart.resolvePath(`tests/golden/${name}.${extension}`);
      copyFileSync(cart.resolvePath(`stars-until.${extension}`), copyPath);
      t.after(() => rmSync(copyPath));
    }
  }
  const expectedMessage = '`score` is 4, expected 3, from tick ';
  const isRulesFailure = ({ stdout }) => stdout.includes(expectedMessage) && !stdout.includes(BUG_LOCATION);
  assert.throws(() => cart.runCargo('bless', 'golden'), isRulesFailure);

  const page = await openToolPage(t, 'review');
  await waitForText(page, 'h2', 'The rules changed: 2 goldens');
  await waitForText(page, '.state-changes', expectedMessage);
  assert.equal(await page.locator('.accept:visible, .lines li').count(), 0);
  await page.keyboard.press('a');
  await waitForText(page, '#status', 'choose Accept new rules');
  await page.getByRole('button', { name: 'Accept new rules' }).first().click();
  await waitForText(page, '#status', '1 to decide');
  assert.throws(runGoldenTest, ({ stdout }) => stdout.includes('\n1 of '));
  cart.runCargo('bless-rules', 'golden');
  runGoldenTest();
});

test('the keyboard alone finds the tick on which the score jumps, and saves it as a golden', async (t) => {
  const page = await openToolPage(t, 'inspect', 'stars-until.txt');
  await waitForText(page, '#state', MARKUP);
  await page.keyboard.press('/');
  await page.keyboard.type('score>2\n');
  await waitForText(page, '#state .changed', /score4was 2/);
  const tick = Number(await page.inputValue('#tick'));

  await page.getByRole('button', { name: 'score', exact: true }).press('Enter');
  await waitForText(page, '#label-chart', '0 to 5');
  await page.keyboard.press(',');
  await waitForText(page, '#state li', /score2$/);
  await page.locator('#go').press('Enter');
  await waitForText(page, '#status', `score changes at tick ${tick}`);
  await page.locator('#stage').press('ArrowUp');
  await page.keyboard.press('Shift+ArrowUp');
  await waitForText(page, '#pixel', 'Pixel 160, 80');
  await page.locator('#time').press('Enter');
  await waitForText(page, '#slowest', 'Slowest draw');

  await page.locator('#save').press('Enter');
  await waitForText(page, '#status', 'Saved');
  assert.ok(existsSync(cart.resolvePath(`tests/golden/stars-until-${tick}.png`)));
  assert.ok(readFileSync(cart.resolvePath(`tests/golden/stars-until-${tick}.state`), 'utf8').includes(` ${tick}=4`));
  runGoldenTest();
  assert.equal(await page.locator('img').count(), 0);
});

test('an edited snapshot value plays on, is saved as a golden, and can be undone', async (t) => {
  writeFileSync(cart.resolvePath('edited.txt'), 'wait 20\npress left\nwait 20\n');
  const page = await openToolPage(t, 'inspect', 'edited.txt');
  const seek = async (tick) => {
    await page.fill('#tick', String(tick));
    await page.press('#tick', 'Enter');
    await page.locator(`body[data-snapshot-tick="${tick}"]`).waitFor();
  };
  const basketX = page.getByRole('textbox', { name: 'basket.x' });
  await page.locator('body[data-snapshot-tick="40"]').waitFor();
  await seek(10);
  await page.locator('#snapshot summary', { hasText: 'basket' }).click();
  await basketX.fill('1.5');
  await basketX.press('Enter');
  await waitForText(page, '#status', "expected i32, in 'basket.x'");
  await basketX.fill('200');
  await basketX.press('Enter');
  await waitForText(page, '#edits', 'basket.x = 200 after tick 10');
  await page.locator('body[data-snapshot-tick="11"]').waitFor();
  await seek(30);
  assert.equal(await basketX.inputValue(), '170');

  await page.locator('#save').click();
  await waitForText(page, '#status', 'Saved');
  assert.match(readFileSync(cart.resolvePath('tests/golden/edited-30.txt'), 'utf8'), /^edit basket\.x 200$/m);
  runGoldenTest();
  await page.locator('#window').click();
  await waitForText(page, '#status', 'opened no window');
  await page.locator('#revert').click();
  await waitForText(page, '#length', 'of 40');
});

test('a crash opens on the tick before it, and a click picks a pixel', async (t) => {
  writeFileSync(cart.resolvePath('crash.txt'), 'wait 40\ntap 4:y\nwait 10\n');
  const page = await openToolPage(t, 'inspect', 'crash.txt');
  await waitForText(page, '#happenings .wrong', MARKUP);
  assert.equal(await page.inputValue('#tick'), '40');
  const { width } = await page.locator('#screen').boundingBox();
  await page.locator('#stage').click({ position: { x: (100.5 * width) / 320, y: (30.5 * width) / 320 } });
  await waitForText(page, '#history', BUG_LOCATION);
  assert.equal(await page.locator('img').count(), 0);
});

test('the server accepts only same-origin requests, and reads only the project sources', async (t) => {
  const { url, stop } = await startToolServer(cart.directory, 'inspect', 'stars-until.txt');
  t.after(stop);
  assert.equal(new URL(url).hostname, '127.0.0.1');
  const sendPost = async (target, body, headers = {}) => {
    const clientRequest = request(new URL(target, url), { method: 'POST', headers }).end(JSON.stringify(body));
    const [response] = await once(clientRequest, 'response');
    return `${response.statusCode} ${(await response.toArray()).join('')}`;
  };
  assert.match(await sendPost('source?0', 'src/main.rs'), /^200 \["/);
  assert.match(await sendPost('/source?0', 'src/main.rs'), /^403/);
  assert.match(await sendPost('source?0', 'src/main.rs', { Origin: 'http://other.test' }), /^403/);
  assert.match(await sendPost('source?0', 'src/main.rs', { Host: 'other.test' }), /^403/);
  writeFileSync(cart.resolvePath('../beside.rs'), '// Not the project\'s.\n');
  for (const file of ['Cargo.toml', '../beside.rs', cart.resolvePath('../beside.rs')]) {
    assert.equal(await sendPost('source?0', file), '200 null');
  }
  assert.match(await sendPost('ask?0', ['tap a']), /^422/);
});
