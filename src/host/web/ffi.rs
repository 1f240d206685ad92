//! The functions that the module imports from the page, and the buffer through which the page passes data to it.
//!
//! `tools/site/ffi.js` is the JavaScript side. There are no generated bindings, so a cart builds with cargo alone.

// Declaring imports and unmangled exports is `unsafe`. No pointer from the page is dereferenced.
#![allow(unsafe_code)]

use std::cell::RefCell;

use oxcade_core::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{PageCall, PageRequest};

thread_local! {
    /// The page writes events, queries and the results of calls here, and reads the results of queries.
    pub(super) static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "oxcade")]
unsafe extern "C" {
    /// Returns `performance.now()`.
    pub(super) safe fn now_milliseconds() -> f64;
    /// Returns `Date.now()`.
    pub(super) safe fn unix_milliseconds() -> f64;
    /// Returns the local time minus UTC.
    pub(super) safe fn utc_offset_minutes() -> i32;
    /// Returns a value from `crypto.getRandomValues()`.
    pub(super) safe fn random_u32() -> u32;
    /// Copies a [`PageRequest`] and its payload to the page's queue.
    safe fn queue_request(json: *const u8, json_length: usize, payload: *const u8, payload_length: usize);
    /// Runs a [`PageCall`], and returns whether it succeeded. Its result or error message is then in [`BUFFER`].
    safe fn call_page(json: *const u8, json_length: usize, payload: *const u8, payload_length: usize) -> bool;
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages have string keys and infallible serializers")
}

/// Parses JSON from the page. Parsing from `str` reuses the journal's deserializer, which keeps the module small.
pub(super) fn from_json<T: DeserializeOwned>(json: &[u8]) -> T {
    serde_json::from_str(&String::from_utf8_lossy(json)).expect("the page and the module are from the same build")
}

/// Queues `request`. The page handles it after the current export has returned.
pub(super) fn send_request(request: &PageRequest, payload: &[u8]) {
    let json = to_json(request);
    queue_request(json.as_ptr(), json.len(), payload.as_ptr(), payload.len());
}

/// Runs `call` synchronously, and returns its result.
pub(super) fn make_call(call: &PageCall, payload: &[u8]) -> Result<String, Problem> {
    let json = to_json(call);
    let is_success = call_page(json.as_ptr(), json.len(), payload.as_ptr(), payload.len());
    let text = String::from_utf8_lossy(&BUFFER.take()).into_owned();
    if is_success { Ok(text) } else { Err(Problem::new(text)) }
}

/// Takes the buffer, which holds `payload_length` bytes of payload followed by a JSON message, and returns both.
pub(super) fn take_message<T: DeserializeOwned>(payload_length: usize) -> (T, Vec<u8>) {
    let mut payload = BUFFER.take();
    let json = payload.split_off(payload_length);
    (from_json(&json), payload)
}

/// Resizes the buffer to `length` bytes, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn oxcade_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}
