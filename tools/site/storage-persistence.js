// Requests persistent storage, and warns the player where the browser may delete stored data.

import { postEvent } from './ffi.js';

/** WebKit's tracking prevention deletes site data. Every browser on an iPhone uses WebKit. */
const IS_WEBKIT = navigator.vendor.startsWith('Apple');
let hasRequestedPersistence = false;

function isCrossOriginFrame() {
  try {
    return top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/** Posts a warning if storage lasts only until the browser quits. */
export function warnIfStorageIsTemporary() {
  if (IS_WEBKIT && isCrossOriginFrame()) {
    postEvent({ storageWarning: 'In this frame, the browser erases scores when it quits.' });
  }
}

/** Requests persistence once. Some browsers prompt the player, so call it only after a score has been stored. */
export async function requestPersistence() {
  if (hasRequestedPersistence) return;
  hasRequestedPersistence = true;
  const isPersistent = await navigator.storage?.persist?.().catch(() => false);
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  if (IS_WEBKIT && !isPersistent && !isInstalled && !isCrossOriginFrame()) {
    postEvent({ storageWarning: 'This browser erases scores after a week without a visit.' });
  }
}
