// Holds a screen wake lock during gamepad input, which operating systems do not count as user activity.

const RELEASE_DELAY_MS = 60_000;

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;
let releaseTimer = 0;

function releaseLock() {
  lock?.then((sentinel) => sentinel?.release());
  lock = undefined;
}

/** Holds the lock until `RELEASE_DELAY_MS` after the last call. A refusal by the browser is ignored. */
export function keepScreenOn() {
  lock ??= navigator.wakeLock?.request('screen').catch(() => {});
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(releaseLock, RELEASE_DELAY_MS);
}

// Browsers release the lock of a hidden page, so the next input must request a new one.
document.addEventListener('visibilitychange', releaseLock);
