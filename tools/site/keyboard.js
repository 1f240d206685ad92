// Keyboard input while the stage has the focus.

import { rootClasses, stage } from './dom.js';
import { postEvent, runQuery } from './ffi.js';

/**
 * For each physical key that is down, the code that was posted for it.
 * @type {Map<string, string>}
 */
const postedCodes = new Map();
/** Tab directly after Escape moves the focus out of the game, on every screen. */
let wasLastKeyEscape = false;

/** @param {KeyboardEvent} event */
function isBrowserShortcut(event) {
  // On Windows, AltGr is reported as Control and Alt.
  const hasModifier = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
  return hasModifier || (event.shiftKey && event.code === 'Tab');
}

/**
 * Returns the physical key's code, unless the layout maps that key to an arrow, as a layer of Neo does.
 * @param {KeyboardEvent} event
 */
function resolveCode({ code, key, location }) {
  return key?.startsWith('Arrow') && location !== KeyboardEvent.DOM_KEY_LOCATION_NUMPAD ? key : code;
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  const movesFocusOut = wasLastKeyEscape && event.code === 'Tab';
  wasLastKeyEscape = event.code === 'Escape';
  const isSingleCharacter = /^\P{Cs}$/u.test(event.key);
  const key = { code: resolveCode(event), text: isSingleCharacter ? event.key : null };
  if (movesFocusOut || isBrowserShortcut(event) || !runQuery({ handlesKey: key })) return;
  event.preventDefault();
  // This hides the touch controls until the stage is touched again.
  rootClasses.remove('touch');
  if (event.repeat) return;
  postedCodes.set(event.code, key.code);
  postEvent({ keyDown: key });
}

/** @param {KeyboardEvent} event */
function handleKeyUp(event) {
  // macOS dispatches no `keyup` for a key that is released while Cmd is down, so releasing Cmd releases every key.
  const codes = event.key === 'Meta' ? [...postedCodes.keys()] : [event.code];
  for (const code of codes) {
    postEvent({ keyUp: { code: postedCodes.get(code) ?? code } });
    postedCodes.delete(code);
  }
}

export function initKeyboard() {
  stage.addEventListener('keydown', handleKeyDown);
  stage.addEventListener('keyup', handleKeyUp);
}
