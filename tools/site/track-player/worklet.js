// Runs on the audio thread, where an instance of src/audio/track_player.rs adds the tracks to the chip channels.

/**
 * @typedef {object} MixerExports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} get_message_buffer
 * @property {(sampleRate: number) => number} start_mixer
 * @property {(length: number) => void} apply_frame
 * @property {() => number} take_request
 * @property {() => void} store_block
 * @property {() => void} mix_samples
 */

const RENDER_QUANTUM_SIZE = 128;

/** Its port first receives the port of the decoder, and then each tick's frame. */
class TrackMixerProcessor extends AudioWorkletProcessor {
  /** @param {{processorOptions: ArrayBuffer}} options */
  constructor({ processorOptions: moduleBytes }) {
    super();
    const instance = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes));
    this.exports = /** @type {MixerExports} */ (instance.exports);
    const samplesPointer = this.exports.start_mixer(sampleRate);
    // The memory does not grow from here on, so these views stay valid.
    this.samples = new Float32Array(this.exports.memory.buffer, samplesPointer, 2 * RENDER_QUANTUM_SIZE);
    this.message = new Uint8Array(this.exports.memory.buffer, this.exports.get_message_buffer());
    this.port.onmessage = ({ ports: [decoderPort] }) => this.connectDecoder(decoderPort);
  }

  /** @param {MessagePort} decoderPort */
  connectDecoder(decoderPort) {
    this.port.onmessage = ({ data: frame }) => {
      this.message.set(frame);
      this.exports.apply_frame(frame.length);
      this.sendRequests(decoderPort);
    };
    decoderPort.onmessage = ({ data: block }) => {
      this.message.set(block);
      this.exports.store_block();
      this.sendRequests(decoderPort);
    };
  }

  /** @param {MessagePort} decoderPort */
  sendRequests(decoderPort) {
    for (let length = this.exports.take_request(); length > 0; length = this.exports.take_request()) {
      decoderPort.postMessage(this.message.slice(0, length));
    }
  }

  /**
   * It must not allocate, so it creates no view and destructures no array.
   * @param {Float32Array[][]} inputs
   * @param {Float32Array[][]} outputs
   */
  process(inputs, outputs) {
    const samples = this.samples;
    // An input has no channel until it is connected.
    const chip = inputs[0][0];
    for (let index = 0; index < samples.length; index++) samples[index] = chip ? chip[index >> 1] : 0;
    this.exports.mix_samples();
    const left = outputs[0][0];
    const right = outputs[0][1];
    for (let index = 0; index < RENDER_QUANTUM_SIZE; index++) {
      left[index] = samples[2 * index];
      right[index] = samples[2 * index + 1];
    }
    return true;
  }
}

registerProcessor('track-mixer', TrackMixerProcessor);
