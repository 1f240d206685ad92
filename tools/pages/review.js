// The review page. It is a classic script because a static report opens from a file: URL, where modules do not load.

/**
 * @typedef {{ file: string, line: number, call: string, pixels: number, source: string | null }} BlamedLine
 * @typedef {{ number: number, name: string, message: string, script: string | null, lines: BlamedLine[],
 *   pixel: [number, number] | null, rulesDiffer: boolean, stateChanges: string[] }} Failure
 * @typedef {{ live: boolean, groups: { cause: string, failures: Failure[] }[] }} ReviewReport
 * @typedef {'accept' | 'accept-rules' | 'reject'} Decision
 */

/** @type {ReviewReport} */
const report = Reflect.get(window, 'REPORT');
const GROUP_DECISIONS = /** @type {const} */ (['accept', 'reject']);
const CARD_DECISIONS = /** @type {const} */ (['accept', 'accept-rules', 'reject']);
const VERDICTS = { accept: 'Accepted', 'accept-rules': 'New rules accepted', reject: 'Rejected' };

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function queryElement(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function removeElements(parent, selector) {
  for (const element of parent.querySelectorAll(selector)) element.remove();
}

/** @param {string} id */
function cloneTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/**
 * @param {number} count
 * @param {string} noun The singular form.
 */
function formatCount(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Returns the failure cards in `parent` that have been neither accepted nor rejected.
 * @param {ParentNode} parent
 */
function getPendingCards(parent) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll('.failure:not(.decided)')]);
}

/** Shows `error` or the number of pending failures, and removes the buttons of completed groups. */
function updateProgress(error = '') {
  const pendingCount = getPendingCards(document).length;
  const countText = report.live ? `${pendingCount} to decide` : formatCount(pendingCount, 'golden');
  const status = queryElement(document, '#status');
  status.textContent = error || (pendingCount ? countText : 'Nothing is left to review.');
  status.classList.toggle('wrong', Boolean(error));
  for (const group of document.querySelectorAll('.group')) {
    if (!getPendingCards(group).length) removeElements(group, 'button');
  }
}

/**
 * Sends `decision` for each of `cards` in order, and stops at the first error.
 * @param {HTMLElement[]} cards
 * @param {Decision} decision
 */
async function submitDecision(cards, decision) {
  for (const card of cards) {
    const response = await fetch(`${decision}?${card.dataset.number}`, { method: 'POST' }).catch(() => null);
    if (!response?.ok) {
      updateProgress(response ? await response.text() : 'oxcade-tools has stopped. Start it again.');
      return;
    }
    const pendingCards = getPendingCards(document);
    const nextCard = pendingCards[pendingCards.indexOf(card) + 1];
    card.classList.add('decided');
    removeElements(card, 'button');
    queryElement(card, '.verdict').textContent = VERDICTS[decision];
    (nextCard ?? getPendingCards(document)[0])?.focus();
  }
  updateProgress();
}

/**
 * Swaps the sources and captions of two images.
 * @param {HTMLImageElement} first
 * @param {HTMLImageElement} second
 */
function swapImages(first, second) {
  [first.src, second.src] = [second.src, first.src];
  [first.alt, second.alt] = [second.alt, first.alt];
  for (const image of [first, second]) image.previousElementSibling?.replaceChildren(image.alt);
}

/** @param {BlamedLine} blamedLine */
function renderBlamedLine({ file, line, call, pixels, source }) {
  const item = cloneTemplate('line');
  queryElement(item, '.location').textContent = `${file}:${line}  ${call}, ${formatCount(pixels, 'wrong pixel')}`;
  queryElement(item, '.current-line').textContent = source;
  queryElement(item, '.source').hidden = !source;
  return item;
}

/** @param {string} text */
function renderStateChange(text) {
  const item = document.createElement('li');
  item.textContent = text;
  return item;
}

/** @param {Failure} failure */
function renderFailureCard({ number, name, message, script, lines, pixel, rulesDiffer, stateChanges }) {
  const card = cloneTemplate('failure');
  card.dataset.number = String(number);
  queryElement(card, 'h3').textContent = name;
  queryElement(card, '.message').textContent = message;
  card.classList.toggle('rules', rulesDiffer);
  queryElement(card, '.state-changes').append(...stateChanges.map(renderStateChange));
  queryElement(card, '.lines').append(...lines.map(renderBlamedLine));

  const [expected, actual, difference] = card.querySelectorAll('img');
  expected.src = `${number}-expected.png`;
  actual.src = `${number}-actual.png`;
  difference.src = `${number}-difference.png`;
  const flipButton = queryElement(card, '.flip');
  flipButton.onclick = () => {
    flipButton.ariaPressed = String(flipButton.ariaPressed !== 'true');
    swapImages(expected, actual);
  };

  // A difference of one pixel is hard to see, so a marker circles it.
  const [x, y] = pixel ?? [0, 0];
  const marker = queryElement(card, '.pixel-marker');
  marker.hidden = !pixel;
  marker.style.left = `${((x + 0.5) / 320) * 100}%`;
  marker.style.top = `${((y + 0.5) / 180) * 100}%`;

  const inspectLink = queryElement(card, '.inspect');
  inspectLink.setAttribute('href', `inspect.html?run=${number}`);
  inspectLink.hidden = !script;
  const inspectHint = queryElement(card, '.command');
  inspectHint.textContent = `To inspect: ${script}`;
  inspectHint.hidden = report.live || !script;
  for (const decision of CARD_DECISIONS) {
    queryElement(card, `.${decision}`).onclick = () => submitDecision([card], decision);
  }
  // The `a` key still clicks the hidden button, and the server's refusal names the other one.
  queryElement(card, rulesDiffer ? '.accept' : '.accept-rules').hidden = true;
  return card;
}

for (const { cause, failures } of report.groups) {
  const group = cloneTemplate('group');
  queryElement(group, 'h2').textContent = `${cause}: ${formatCount(failures.length, 'golden')}`;
  const rulesDiffer = failures.some((failure) => failure.rulesDiffer);
  queryElement(group, '.rules-advice').hidden = !rulesDiffer;
  for (const decision of GROUP_DECISIONS) {
    const button = queryElement(group, `.${decision}`);
    button.hidden = failures.length < 2 || (rulesDiffer && decision === 'accept');
    button.onclick = () => submitDecision(getPendingCards(group), decision);
  }
  group.append(...failures.map(renderFailureCard));
  queryElement(document, 'main').append(group);
}
if (!report.live) removeElements(document, '.live');
updateProgress();
getPendingCards(document)[0]?.focus({ preventScroll: true });

addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey, repeat }) => {
  if (ctrlKey || metaKey || altKey) return;
  const cards = getPendingCards(document);
  const focusedIndex = cards.findIndex((card) => card.contains(document.activeElement));
  if (key === 'j' || key === 'k') cards.at((focusedIndex + (key === 'j' ? 1 : -1)) % cards.length)?.focus();
  const selector = { f: '.flip', a: '.accept', r: '.reject' }[key];
  // Key repeat is ignored so that holding a key cannot accept failures that the user has not viewed.
  if (selector && focusedIndex >= 0 && !repeat) queryElement(cards[focusedIndex], selector)?.click();
});
