// Renders the cart's state as a collapsible tree, and highlights the values that changed on this tick.

import { createButton, createElement, getElement } from './dom.js';

const MAX_VALUE_LENGTH = 48;
const tree = getElement('state', HTMLElement);
/** The paths of the expanded nodes, which persist across ticks. */
const expandedPaths = new Set();

/**
 * Formats `value` as JSON. Anything but a string is truncated to `MAX_VALUE_LENGTH` characters.
 * @param {unknown} value
 */
function formatValue(value) {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > MAX_VALUE_LENGTH && typeof value !== 'string' ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

/**
 * @param {Record<string, unknown>} currentState
 * @param {Record<string, unknown>} previousState
 * @param {(path: string) => void} onSelectPath Called with the path of a name that is clicked.
 */
export function renderStateTree(currentState, previousState, onSelectPath) {
  /**
   * @param {string} path
   * @param {boolean} hasChildren
   */
  function createToggle(path, hasChildren) {
    const isExpanded = expandedPaths.has(path);
    const toggle = createButton(isExpanded ? '▾' : '▸', `The fields of ${path}`, () => {
      if (isExpanded) expandedPaths.delete(path);
      else expandedPaths.add(path);
      renderStateTree(currentState, previousState, onSelectPath);
    });
    toggle.className = 'toggle';
    toggle.ariaExpanded = String(isExpanded);
    toggle.ariaLabel = toggle.title;
    toggle.style.visibility = hasChildren ? '' : 'hidden';
    return toggle;
  }

  /**
   * @param {object} values
   * @param {any} previousValues
   * @param {string} pathPrefix
   * @returns {HTMLElement[]}
   */
  function renderNodes(values, previousValues, pathPrefix) {
    return Object.entries(values).map(([name, value]) => {
      const path = pathPrefix + name;
      const previousValue = previousValues?.[name];
      const hasChildren = typeof value === 'object' && value !== null;
      const hasChanged = JSON.stringify(value) !== JSON.stringify(previousValue);
      const label = createButton(name, `Chart ${path}`, () => onSelectPath(path));
      const row = createElement('div', hasChanged ? 'changed' : '', createToggle(path, hasChildren), label);
      row.append(createElement('span', 'value', formatValue(value)));
      if (hasChanged) {
        const isLong = hasChildren && formatValue(value).length > MAX_VALUE_LENGTH / 3;
        row.append(createElement('span', 'muted', isLong ? 'changed' : `was ${formatValue(previousValue)}`));
      }
      const node = createElement('li', '', row);
      if (hasChildren && expandedPaths.has(path)) {
        node.append(createElement('ul', '', ...renderNodes(value, previousValue, `${path}.`)));
      }
      return node;
    });
  }

  // Replacing the nodes loses keyboard focus, so it is restored to the button with the same title.
  const focusedTitle = tree.contains(document.activeElement) ? document.activeElement?.getAttribute('title') : null;
  tree.replaceChildren(...renderNodes(currentState, previousState, ''));
  if (!tree.children.length) tree.append(createElement('li', 'muted', 'No values. A cart adds them in Cart::state.'));
  [...tree.querySelectorAll('button')].find((button) => button.title === focusedTitle)?.focus();
}
