// Captures what a page sends to its audio output.
//
// With a fake clock, the page's audio graph runs in an `OfflineAudioContext` that renders one tick after each frame.
// The worklets and the worker are the real ones. Each tick waits for their messages, so CPU speed affects no result.

import { findSignal, toMidAndSide } from './correlation.js';
import { waitUntil } from './wait.js';

/** At this rate a tick is a whole number of render quanta. */
export const SAMPLE_RATE = 46_080;
export const SAMPLES_PER_TICK = SAMPLE_RATE / 60;

/**
 * Runs before the script of each worklet and worker. A port answers `ping` with `pong`, after any earlier message. A
 * port that has received another port first passes the `ping` through that one.
 */
function installPingHandler() {
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  const handleMessage = (port, handler, event) => {
    if (event.ports.length > 0) {
      port.peer = event.ports[0];
      port.peer.peer = port;
    }
    if (event.data === 'ping') (port.peer ?? port).postMessage(port.peer ? 'ping' : 'pong');
    else if (event.data === 'pong') port.peer.postMessage('pong');
    else handler(event);
  };
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    set(handler) {
      set.call(this, (event) => handleMessage(this, handler, event));
    },
  });
}

/** Defines `window.audioProbe`, which has the page's context and worklet nodes, and whether every track has loaded. */
function installProbe(sampleRate) {
  const probe = { nodes: [], areTracksLoaded: false };
  window.audioProbe = probe;
  window.AudioWorkletNode &&= class extends AudioWorkletNode {
    constructor(...args) {
      super(...args);
      probe.nodes.push(this);
    }
  };
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', () => (probe.areTracksLoaded = true));
    }
  };
  window.AudioContext = class extends AudioContext {
    #tap = new GainNode(this, { channelCount: 2, channelCountMode: 'explicit' });

    constructor(options) {
      super({ ...options, sampleRate });
      const splitter = this.#tap.connect(this.createChannelSplitter(2));
      probe.context = this;
      probe.analysers = [0, 1].map((side) => splitter.connect(new AnalyserNode(this, { fftSize: 32_768 }), side));
      this.#tap.connect(super.destination);
    }

    get destination() {
      return this.#tap;
    }
  };
}

/** Replaces `AudioContext` with one that renders only in `window.playFrames`. */
function installFakeAudioClock(samplesPerTick, pingHandlerSource) {
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) =>
    createObjectURL(blob.type === 'text/javascript' ? new Blob([pingHandlerSource, blob], { type: blob.type }) : blob);

  window.AudioContext = class extends OfflineAudioContext {
    #state = 'running';
    #sampleCount = 0;

    constructor({ sampleRate }) {
      super(2, 60 * sampleRate, sampleRate);
    }

    get state() {
      return this.#state;
    }

    async #setState(state) {
      this.#state = state;
      this.dispatchEvent(new Event('statechange'));
    }

    suspend = () => this.#setState('suspended');
    resume = () => this.#setState('running');

    async renderTick() {
      if (this.#state !== 'running') return;
      const isFirstTick = this.#sampleCount === 0;
      this.#sampleCount += samplesPerTick;
      const suspended = super.suspend((this.#sampleCount + 0.25) / this.sampleRate);
      if (isFirstTick) this.startRendering();
      else super.resume();
      await suspended;
    }
  };

  const ping = ({ port }) => new Promise((resolve) => {
    port.onmessage = resolve;
    port.postMessage('ping');
  });
  /** Runs `count` frames with their audio, and returns the console's state after each. */
  window.playFrames = async (count) => {
    const snapshots = [];
    for (let frame = 0; frame < count; frame++) {
      window.advanceFrames(1);
      await Promise.all(window.audioProbe.nodes.map(ping));
      await window.audioProbe.context.renderTick();
      snapshots.push(window.oxcade.state());
    }
    return snapshots;
  };
}

const PING_HANDLER_SOURCE = `(${installPingHandler})();`;
/** The init script for a page with the real clock and output device. */
export const REAL_TIME_SCRIPT = `(${installProbe})(${SAMPLE_RATE});`;
/** The init script for a page with a fake clock. */
export const FAKE_CLOCK_SCRIPT =
  `(${installFakeAudioClock})(${SAMPLES_PER_TICK}, ${JSON.stringify(PING_HANDLER_SOURCE)});${REAL_TIME_SCRIPT}`;

const decodeChannel = (base64) => new Float32Array(new Uint8Array(Buffer.from(base64, 'base64')).buffer);

/** Waits until the chip's worklet and the track mixer both run. */
export const waitForMixer = (page) => waitUntil(() => page.evaluate(() => window.audioProbe.nodes.length === 2));

export const waitForTracks = (page) => waitUntil(() => page.evaluate(() => window.audioProbe.areTracksLoaded));

/** Returns the left and right channels of the last `tickCount` ticks of output, which is at most 42. */
export async function readOutput(page, tickCount) {
  const channels = await page.evaluate(() => window.audioProbe.analysers.map((analyser) => {
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    return new Uint8Array(samples.buffer).toBase64();
  }));
  return channels.map((channel) => decodeChannel(channel).slice(-tickCount * SAMPLES_PER_TICK));
}

/**
 * Waits until the output, on the real clock, is the title's music, whose mid and side signals are `reference`.
 * That music is at the console's tick, less an unknown latency. A window with an underrun is retried.
 */
export function waitForMusic(page, reference) {
  return waitUntil(async () => {
    const { tick } = await page.evaluate(() => window.oxcade.state());
    const { side } = toMidAndSide(await readOutput(page, 3));
    const match = findSignal(side, reference.side, (tick - 20) * SAMPLES_PER_TICK, (tick + 10) * SAMPLES_PER_TICK);
    return match.correlation > 0.98;
  });
}

/** Returns the channels of the audio file `bytes`, from the browser's own decoder and resampler. */
export async function decodeReference(page, bytes) {
  const channels = await page.evaluate(async ([base64, sampleRate]) => {
    const context = new OfflineAudioContext(2, 1, sampleRate);
    const buffer = await context.decodeAudioData(Uint8Array.fromBase64(base64).buffer);
    return [0, 1].map((side) => new Uint8Array(buffer.getChannelData(side).buffer).toBase64());
  }, [bytes.toString('base64'), SAMPLE_RATE]);
  return channels.map(decodeChannel);
}
