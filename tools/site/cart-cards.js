// The instructions for each cart, below the console. A cart's strings are inserted as text, never as markup.

import { getElement } from './dom.js';
import { createImageData } from './screen.js';

/** @import { CartCard } from './protocol.js' */

/** A module that restarts after a panic describes its carts again. */
const addedCartIds = new Set();

/**
 * Clones a template, and sets the text of the elements that the keys of `textBySelector` match.
 * @param {string} templateSelector
 * @param {Record<string, string>} textBySelector
 */
function renderTemplate(templateSelector, textBySelector) {
  const fragment = document.importNode(getElement(templateSelector, HTMLTemplateElement).content, true);
  for (const [selector, text] of Object.entries(textBySelector)) {
    getElement(selector, HTMLElement, fragment).textContent = text;
  }
  return fragment;
}

/**
 * @param {CartCard} cart
 * @param {Uint8Array<ArrayBuffer>} rgba A whole frame, with the cart's cover at the top left.
 */
export function addCartCard({ id, title, about, help, controls, fileFormat, coverWidth, coverHeight }, rgba) {
  if (addedCartIds.has(id)) return;
  addedCartIds.add(id);
  const card = renderTemplate('#card', { h3: title, '.about': about, '.help': help });
  const cover = getElement('canvas', HTMLCanvasElement, card);
  cover.width = coverWidth;
  cover.height = coverHeight;
  cover.getContext('2d')?.putImageData(createImageData(rgba), 0, 0);
  const link = getElement('a', HTMLAnchorElement, card);
  link.href = `?cart=${id}`;
  link.ariaLabel = `Play ${title}`;
  for (const { action, key, button } of controls) {
    // NFKC replaces circled letters, which few fonts have, with plain ones.
    const texts = { '.for-keys': key, '.for-touch': button.normalize('NFKC'), span: action };
    getElement('ul', HTMLElement, card).append(renderTemplate('#control', texts));
  }
  getElement('#cart-cards', HTMLElement).append(card);
  if (!fileFormat) return;
  const texts = { h3: `${fileFormat.name} for ${title}`, p: fileFormat.description, pre: fileFormat.example };
  getElement('#formats', HTMLElement).append(renderTemplate('#format', texts));
}
