// Polls gamepads, for which browsers have no input events, and posts what has changed.

import { postEvent } from './ffi.js';
import { keepScreenOn } from './wake-lock.js';

/** An axis that moves by at most this many percentage points between polls is considered idle. */
const AXIS_NOISE_PERCENT = 5;

/** @typedef {{buttons: boolean[], axes: number[]}} GamepadState Axes are in percent, from -100 to 100. */

/**
 * The last posted state of each connected gamepad, by its index.
 * @type {Map<number, GamepadState>}
 */
const postedStates = new Map();

/** Makes the next poll post every gamepad as newly connected, as a restarted module needs. */
export const resetGamepads = () => postedStates.clear();

/** @returns {Gamepad[]} */
function getConnectedGamepads() {
  try {
    return navigator.getGamepads().flatMap((gamepad) => (gamepad?.connected ? [gamepad] : []));
  } catch {
    // A permissions policy can deny gamepads to a cross-origin frame.
    return [];
  }
}

/**
 * @param {Gamepad} gamepad
 * @param {() => void} onPress
 */
function postChanges({ index: id, id: model, mapping, buttons, axes }, onPress) {
  const previous = postedStates.get(id);
  const current = { buttons: buttons.map(({ pressed }) => pressed), axes: axes.map((axis) => Math.round(axis * 100)) };
  // With any other mapping, the order of the buttons and axes is specific to the device.
  const isStandard = mapping === 'standard';
  postedStates.set(id, current);
  if (!previous) postEvent({ gamepadConnected: { id, model: model.toWellFormed(), isStandard } });
  for (const [index, isDown] of current.buttons.entries()) {
    if (isDown === Boolean(previous?.buttons[index])) continue;
    const button = { id, index, isDown };
    postEvent(isStandard ? { gamepadButton: button } : { unmappedGamepadButton: button });
    keepScreenOn();
    if (isDown) onPress();
  }
  const [leftX, leftY = 0, rightX, rightY = 0] = current.axes;
  for (const [index, percent] of current.axes.entries()) {
    if (percent === previous?.axes[index]) continue;
    if (!isStandard) postEvent({ unmappedGamepadAxis: { id, index, percent } });
    else if (index < 2) postEvent({ leftStick: { id, x: leftX, y: leftY } });
    else if (index < 4) postEvent({ rightStick: { id, x: rightX, y: rightY } });
    if (Math.abs(percent - (previous?.axes[index] ?? percent)) > AXIS_NOISE_PERCENT) keepScreenOn();
  }
}

/**
 * Posts the changes since the previous call.
 * @param {() => void} onPress Called for each button that has gone down.
 */
export function pollGamepads(onPress) {
  const gamepads = getConnectedGamepads();
  for (const id of postedStates.keys()) {
    if (gamepads.some((gamepad) => gamepad.index === id)) continue;
    postedStates.delete(id);
    postEvent({ gamepadDisconnected: { id } });
  }
  for (const gamepad of gamepads) postChanges(gamepad, onPress);
}
