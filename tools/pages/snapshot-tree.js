// Renders the cart's serialized state as a collapsible tree whose values can be edited.

import { createElement, getElement } from './dom.js';

/** The paths of the expanded nodes, which persist across ticks. */
const expandedPaths = new Set();

/**
 * Expands every node above `path`.
 * @param {string} path
 */
export function revealPath(path) {
  const segments = path.split('.');
  for (let count = 1; count < segments.length; count++) expandedPaths.add(segments.slice(0, count).join('.'));
}

/**
 * Replaces each leaf by its JSON text, which unlike a JavaScript number is exact.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [context]
 */
function keepLeafText(_key, value, context) {
  return typeof value === 'object' && value !== null ? value : (context?.source ?? JSON.stringify(value));
}

/**
 * @param {string | null} snapshot The state as JSON, or null to hide the panel.
 * @param {(path: string, json: string) => void} onEdit
 */
export function renderSnapshotTree(snapshot, onEdit) {
  /**
   * @param {string} name
   * @param {string} path
   * @param {string} json
   */
  function renderLeaf(name, path, json) {
    const input = document.createElement('input');
    Object.assign(input, { type: 'text', value: json, ariaLabel: path, spellcheck: false, className: 'grow' });
    input.onkeydown = (event) => {
      if (event.key === 'Enter' && input.value !== json) onEdit(path, input.value);
      if (event.key === 'Escape') input.value = json;
    };
    return createElement('label', '', createElement('span', '', name), input);
  }

  /**
   * @param {string} name
   * @param {string} path
   * @param {object} values
   */
  function renderBranch(name, path, values) {
    const details = document.createElement('details');
    const list = createElement('ul', '');
    const length = Array.isArray(values) ? [createElement('span', 'muted', ` [${values.length}]`)] : [];
    details.append(createElement('summary', '', name, ...length), list);
    // A snapshot can have thousands of values, so children are created only when they are shown.
    const updateChildren = () => {
      if (details.open) expandedPaths.add(path);
      else expandedPaths.delete(path);
      if (details.open && !list.children.length) list.append(...renderNodes(values, `${path}.`));
    };
    details.open = expandedPaths.has(path);
    details.ontoggle = updateChildren;
    updateChildren();
    return details;
  }

  /**
   * @param {object} values
   * @param {string} pathPrefix
   * @returns {HTMLElement[]}
   */
  function renderNodes(values, pathPrefix) {
    return Object.entries(values).map(([name, value]) => {
      const path = pathPrefix + name;
      const node = typeof value === 'string' ? renderLeaf(name, path, value) : renderBranch(name, path, value);
      return createElement('li', '', node);
    });
  }

  const root = JSON.parse(snapshot ?? 'null', keepLeafText);
  const hasFields = typeof root === 'object';
  getElement('snapshot-panel', HTMLElement).hidden = !hasFields;
  getElement('snapshot', HTMLElement).replaceChildren(...(hasFields ? renderNodes(root, '') : []));
}
