// Access to the page's elements.

/**
 * Returns the first element under `root` that matches `selector`. Throws unless it is an instance of `type`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 */
export function getElement(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`no ${type.name} matches ${selector}`);
  return element;
}

/** Contains the stage, the toolbar and the touch controls. */
export const consoleElement = getElement('#console', HTMLElement);
/** Contains the canvas, and has the keyboard focus during play. */
export const stage = getElement('#stage', HTMLElement);
/** The state that the style sheets select on, such as `touch`, `embedded`, `text-input`, `playing` and `suspended`. */
export const rootClasses = document.documentElement.classList;
