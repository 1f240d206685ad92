// Values that last for one tab, across its reloads, in sessionStorage.

/**
 * Returns the value of `key` in sessionStorage, or null if there is none or storage is blocked.
 * @param {string} key
 */
export function readSessionItem(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value With null, `key` is removed.
 */
export function writeSessionItem(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
  } catch {
    // Storage is blocked or full. The value is needed only after a reload, so play continues without it.
  }
}
