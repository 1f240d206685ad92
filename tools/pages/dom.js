// DOM helpers for the inspector. Strings are always inserted as text nodes and never parsed as HTML.

/**
 * Returns the element with `id`. Throws if it is missing or is not an instance of `type`.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} with id "${id}"`);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => void} onClick
 */
export function createButton(text, title, onClick) {
  const button = createElement('button', '', text);
  button.title = title;
  button.onclick = onClick;
  return button;
}

/** @param {HTMLCanvasElement} canvas */
export function getContext(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/**
 * Sets the status line in the page header.
 * @param {string} text
 */
export function showStatus(text, isError = false) {
  const status = getElement('status', HTMLElement);
  status.textContent = text;
  status.classList.toggle('wrong', isError);
}

/** @param {unknown} error */
export function showError(error) {
  showStatus(error instanceof Error ? error.message : String(error), true);
}
