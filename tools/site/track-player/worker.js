// Runs in a worker, where an instance of src/audio/track_player.rs answers the worklet's requests for blocks.
// It is appended to downloads.js.

/* global TrackDownloader */

/**
 * @typedef {object} DecoderExports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} get_message_buffer
 * @property {(frameLength: number) => number} list_track_ids
 * @property {(length: number) => number} allocate_track
 * @property {(trackId: bigint) => void} add_track
 * @property {(requestLength: number) => number} decode_block
 * @property {(trackId: bigint, formatIndex: number) => number} decode_first_block
 */

class TrackDecoder {
  /** The errors that have been logged. The mixer repeats a request that fails. */
  #errorMessages = new Set();

  /**
   * @param {WebAssembly.Module} module
   * @param {MessagePort} mixerPort
   */
  constructor(module, mixerPort) {
    this.exports = /** @type {DecoderExports} */ (new WebAssembly.Instance(module).exports);
    this.mixerPort = mixerPort;
    mixerPort.onmessage = ({ data: request }) => {
      this.#viewMessage(request.length).set(request);
      this.#sendResult(this.exports.decode_block(request.length));
    };
  }

  /** @param {number} length */
  #viewMessage(length) {
    return new Uint8Array(this.exports.memory.buffer, this.exports.get_message_buffer(), length);
  }

  /** @param {number} length The length of a block, 0 for none, or the negated length of an error message. */
  #sendResult(length) {
    const result = this.#viewMessage(Math.abs(length)).slice();
    if (length > 0) this.mixerPort.postMessage(result, [result.buffer]);
    else if (length < 0) this.#logError(new TextDecoder().decode(result));
  }

  /** @param {string} message */
  #logError(message) {
    if (!this.#errorMessages.has(message)) console.error(`A track cannot be decoded: ${message}`);
    this.#errorMessages.add(message);
  }

  /**
   * Adds `track`, and sends its first block to the mixer, so that it can start without a request.
   * @param {TrackEntry} track
   * @param {Uint8Array} data
   */
  addTrack(track, data) {
    const trackId = BigInt(`0x${track.id}`);
    const pointer = this.exports.allocate_track(data.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer, pointer).set(data);
    this.exports.add_track(trackId);
    this.#sendResult(this.exports.decode_first_block(trackId, track.formatIndex));
  }

  /**
   * Returns the ids of the tracks that `frame` plays.
   * @param {Uint8Array} frame
   */
  listTrackIds(frame) {
    this.#viewMessage(frame.length).set(frame);
    const idCount = this.exports.list_track_ids(frame.length);
    const ids = new BigUint64Array(this.#viewMessage(idCount * BigUint64Array.BYTES_PER_ELEMENT).slice().buffer);
    return Array.from(ids, (id) => id.toString(16).padStart(16, '0'));
  }
}

// The first message starts the worker, and each later one is a frame. The only reply means that every track is loaded.
self.onmessage = ({ data: { module, source, frame }, ports: [mixerPort] }) => {
  const manifest = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(module, 'manifest')[0]));
  const decoder = new TrackDecoder(module, mixerPort);
  const downloader = new TrackDownloader(source, manifest, (track, data) => decoder.addTrack(track, data));
  self.onmessage = ({ data }) => downloader.prioritizeTracks(decoder.listTrackIds(data));
  downloader.prioritizeTracks(decoder.listTrackIds(frame));
  downloader.loadAllTracks().then(() => self.postMessage('loaded'));
};
