// Compares captured audio with a reference. A signal is an array of samples, and stereo audio is two of them.

/** Returns the sum of the channels, and their difference, which is zero for a mono signal in the centre. */
export function toMidAndSide([left, right]) {
  return {
    mid: left.map((value, index) => value + right[index]),
    side: left.map((value, index) => value - right[index]),
  };
}

export const measurePeak = (channels) => Math.max(...channels.map((signal) => Math.max(...signal.map(Math.abs))));

/** Returns the normalized correlation of `signal` with `reference` from index `start`, and its relative gain. */
export function compareSignals(signal, reference, start) {
  let product = 0;
  let signalEnergy = 0;
  let referenceEnergy = 0;
  for (let index = 0; index < signal.length; index++) {
    const expected = reference[start + index];
    product += signal[index] * expected;
    signalEnergy += signal[index] * signal[index];
    referenceEnergy += expected * expected;
  }
  return { correlation: product / Math.sqrt(signalEnergy * referenceEnergy) || 0, gain: product / referenceEnergy };
}

/** Returns the best result of `compareSignals`, with its `start`, for each start from `minStart` to `maxStart`. */
export function findSignal(signal, reference, minStart, maxStart) {
  let best = { correlation: -Infinity };
  for (let start = Math.max(minStart, 0); start <= maxStart; start++) {
    const match = compareSignals(signal, reference, start);
    if (match.correlation > best.correlation) best = { ...match, start };
  }
  return best;
}
