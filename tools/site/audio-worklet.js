// Runs on the audio thread, where a second instance of the console's module synthesizes samples from audio frames.

/**
 * @typedef {object} AudioExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} oxcade_buffer
 * @property {(sampleRate: number) => void} oxcade_queue_audio_frame
 * @property {() => void} oxcade_add_audio_sample
 * @property {(sampleRate: number, sampleCount: number) => number} oxcade_render_audio
 */

const I16_FULL_SCALE = 32768;

class SynthesizerProcessor extends AudioWorkletProcessor {
  /** @param {{processorOptions: ArrayBuffer}} options */
  constructor({ processorOptions: moduleBytes }) {
    super();
    // The audio exports call none of the module's imports.
    const imports = { oxcade: new Proxy({}, { get: () => () => {} }) };
    const instance = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes), imports);
    this.exports = /** @type {AudioExports} */ (instance.exports);
    this.samples = new Int16Array();
    this.port.onmessage = ({ data }) => this.handleMessage(data);
  }

  /** @param {Uint8Array | ArrayBuffer} data An audio frame as a typed array, or a PCM sample as a buffer. */
  handleMessage(data) {
    const pointer = this.exports.oxcade_buffer(data.byteLength);
    new Uint8Array(this.exports.memory.buffer, pointer).set(new Uint8Array(data));
    if (ArrayBuffer.isView(data)) this.exports.oxcade_queue_audio_frame(sampleRate);
    else this.exports.oxcade_add_audio_sample();
  }

  /**
   * It must not allocate, so it reuses its view and destructures no array.
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    const output = outputs[0][0];
    const pointer = this.exports.oxcade_render_audio(sampleRate, output.length);
    // A view becomes empty when the memory grows.
    if (!this.samples.length) this.samples = new Int16Array(this.exports.memory.buffer, pointer, output.length);
    for (let index = 0; index < output.length; index++) output[index] = this.samples[index] / I16_FULL_SCALE;
    return true;
  }
}

registerProcessor('synthesizer', SynthesizerProcessor);
