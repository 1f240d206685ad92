// The JavaScript side of src/host/web/ffi.rs.
//
// The module is not reentrant. Events go in and requests come out through queues, and a request is handled only after
// the module has returned. A handler may therefore dispatch DOM events, as `showModal()` does, whose listeners post.

/** @import { PageCall, PageEvent, PageQuery, PageRequest } from './protocol.js' */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} ModuleExports
 * @property {WebAssembly.Memory} memory
 * @property {(argc: number, argv: number) => number} main
 * @property {(length: number) => number} oxcade_buffer
 * @property {(payloadLength: number) => void} oxcade_handle_event
 * @property {(payloadLength: number) => number} oxcade_handle_query
 * @property {() => void} oxcade_report_panic
 */

/**
 * One function for each variant of `Message`.
 * @template {{type: string}} Message
 * @template Result
 * @typedef {{[Variant in Message as Variant['type']]: (message: Variant, payload: Bytes) => Result}} Handlers
 */

/** @typedef {Handlers<PageRequest, unknown>} RequestHandlers */

/**
 * These run while the module waits for their result, so they must not dispatch DOM events. An exception becomes an
 * `Err` in the module. `payload` is a view of the module's memory, and is valid only until the handler returns.
 * @typedef {Handlers<PageCall, string | void>} CallHandlers
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const EMPTY_PAYLOAD = new Uint8Array();

/**
 * Undefined before the module is instantiated and after it traps.
 * @type {ModuleExports | undefined}
 */
let currentExports;
/** @type {{event: PageEvent, payload: Uint8Array}[]} */
const eventQueue = [];
/** @type {(() => unknown)[]} */
const requestQueue = [];
let isModuleRunning = false;
let isFlushing = false;

/**
 * @param {ModuleExports} exports
 * @param {number} pointer
 * @param {number} length
 */
const viewMemory = (exports, pointer, length) => new Uint8Array(exports.memory.buffer, pointer >>> 0, length);

/**
 * Writes `payload` and then `text` to the module's message buffer.
 * @param {ModuleExports} exports
 * @param {string} text
 * @param {Uint8Array} payload
 */
function writeBuffer(exports, text, payload = EMPTY_PAYLOAD) {
  const encodedText = encoder.encode(text);
  const length = payload.length + encodedText.length;
  const buffer = viewMemory(exports, exports.oxcade_buffer(length), length);
  buffer.set(payload);
  buffer.set(encodedText, payload.length);
}

/**
 * Makes a trapped instance queue a `panic` request and the download of its replay.
 * @param {ModuleExports} exports
 */
function reportPanic(exports) {
  try {
    exports.oxcade_report_panic();
  } catch (error) {
    // The `panic` request is queued first, so only the replay is lost.
    console.error('The module trapped again:', error);
  }
}

/**
 * The only entry into the module. Returns the result of `operation`, or undefined with no instance or on a trap.
 * @template T
 * @param {(exports: ModuleExports) => T} operation
 */
function enterModule(operation) {
  if (isModuleRunning) throw new Error('a call handler entered the module, which is not reentrant');
  const exports = currentExports;
  if (!exports) return undefined;
  isModuleRunning = true;
  try {
    return operation(exports);
  } catch (error) {
    currentExports = undefined;
    console.error('The module trapped:', error);
    reportPanic(exports);
    return undefined;
  } finally {
    isModuleRunning = false;
  }
}

function handleNextRequest() {
  try {
    requestQueue.shift()?.();
  } catch (error) {
    // The remaining requests must still be handled.
    reportError(error);
  }
}

function deliverNextEvent() {
  const [{ event, payload }] = eventQueue.splice(0, 1);
  enterModule((exports) => {
    writeBuffer(exports, JSON.stringify(event), payload);
    exports.oxcade_handle_event(payload.length);
  });
}

/** Empties both queues. All requests caused by one event are handled before the next event is delivered. */
function flushQueues() {
  if (isModuleRunning || isFlushing) return;
  isFlushing = true;
  while (requestQueue.length > 0 || eventQueue.length > 0) {
    if (requestQueue.length > 0) handleNextRequest();
    else deliverNextEvent();
  }
  isFlushing = false;
}

/**
 * Queues `event`, and delivers it as soon as the module is idle. It is discarded if no instance is running.
 * @param {PageEvent} event
 * @param {Uint8Array} payload
 */
export function postEvent(event, payload = EMPTY_PAYLOAD) {
  eventQueue.push({ event, payload });
  flushQueues();
}

/**
 * Reads the console's state. Returns undefined if no instance is running.
 * @param {PageQuery} query
 * @param {Uint8Array} payload
 * @returns {unknown}
 */
export function runQuery(query, payload = EMPTY_PAYLOAD) {
  const result = enterModule((exports) => {
    writeBuffer(exports, JSON.stringify(query), payload);
    const length = exports.oxcade_handle_query(payload.length);
    return JSON.parse(decoder.decode(viewMemory(exports, exports.oxcade_buffer(length), length)));
  });
  flushQueues();
  return result;
}

/**
 * Returns a view of the module's memory, which is valid until the module is next entered, or undefined after a trap.
 * @param {number} pointer
 * @param {number} length
 */
export const viewModuleMemory = (pointer, length) => currentExports && viewMemory(currentExports, pointer, length);

/**
 * Instantiates `module` in place of any earlier instance, and runs its `main`.
 * @param {WebAssembly.Module} module
 * @param {RequestHandlers} requestHandlers
 * @param {CallHandlers} callHandlers
 */
export async function startModule(module, requestHandlers, callHandlers) {
  /** @typedef {[json: number, jsonLength: number, payload: number, payloadLength: number]} MessagePointers */

  /** @param {MessagePointers} pointers */
  const readMessage = (...[json, jsonLength, payload, payloadLength]) => ({
    message: JSON.parse(decoder.decode(viewMemory(exports, json, jsonLength))),
    payload: viewMemory(exports, payload, payloadLength),
  });

  const imports = {
    now_milliseconds: () => performance.now(),
    unix_milliseconds: () => Date.now(),
    utc_offset_minutes: () => -new Date().getTimezoneOffset(),
    random_u32: () => crypto.getRandomValues(new Uint32Array(1))[0],

    /** @param {MessagePointers} pointers */
    queue_request(...pointers) {
      const { message, payload } = readMessage(...pointers);
      const handler = requestHandlers[/** @type {PageRequest} */ (message).type];
      const payloadCopy = payload.slice();
      requestQueue.push(() => handler(/** @type {never} */ (message), payloadCopy));
    },

    /** @param {MessagePointers} pointers */
    call_page(...pointers) {
      const { message, payload } = readMessage(...pointers);
      const handler = callHandlers[/** @type {PageCall} */ (message).type];
      try {
        writeBuffer(exports, handler(/** @type {never} */ (message), payload) ?? '');
        return true;
      } catch (error) {
        writeBuffer(exports, error instanceof Error ? error.message : String(error));
        return false;
      }
    },
  };

  const instance = await WebAssembly.instantiate(module, { oxcade: imports });
  const exports = /** @type {ModuleExports} */ (instance.exports);
  if (!exports.oxcade_handle_event) throw new Error('this program does not call oxcade::run');
  currentExports = exports;
  enterModule(() => exports.main(0, 0));
  flushQueues();
}
