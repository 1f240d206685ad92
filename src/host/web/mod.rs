//! The browser host: the entry points that the page in `tools/site` calls. [`protocol`] defines their messages.

// Unmangled exports are `unsafe`, and so is reaching the host after a trap.
#![allow(unsafe_code)]

mod audio;
mod ffi;
#[cfg(feature = "carts")]
pub(crate) mod importer;
mod launch;
mod platform;
mod presenter;
mod program_info;
mod protocol;
#[cfg(feature = "audio")]
mod tracks;
mod web_host;

use std::cell::RefCell;
use std::process::ExitCode;

use oxcade_console::SessionConfig;
use oxcade_runtime::catch_panic::{catch_panic, take_panic_message};
use protocol::PageRequest;
use web_host::WebHost;

thread_local! {
    static HOST: RefCell<Option<WebHost>> = const { RefCell::new(None) };
}

/// Starts the session and returns. The page then drives it through the exports below.
pub(crate) fn start(config: SessionConfig) -> ExitCode {
    with_panic_hook(|| {
        program_info::describe_program(&config.carts);
        let host = WebHost::start(config);
        HOST.set(Some(host));
    });
    ExitCode::SUCCESS
}

/// Runs `operation` with a panic hook that stores the message for [`oxcade_report_panic`].
fn with_panic_hook<T>(operation: impl FnOnce() -> T) -> T {
    catch_panic(operation).expect("a panic traps in WebAssembly, and does not unwind")
}

fn with_host<T>(operation: impl FnOnce(&mut WebHost) -> T) -> T {
    with_panic_hook(|| HOST.with_borrow_mut(|host| operation(host.as_mut().expect("main calls oxcade::run"))))
}

/// Handles the `PageEvent` in the buffer, which follows `payload_length` bytes of payload.
#[unsafe(no_mangle)]
extern "C" fn oxcade_handle_event(payload_length: usize) {
    with_host(|host| {
        let (event, payload) = ffi::take_message(payload_length);
        host.handle_event(event, payload);
    });
}

/// Replaces the payload and `PageQuery` in the buffer with the result, and returns that JSON's length in bytes.
#[unsafe(no_mangle)]
extern "C" fn oxcade_handle_query(payload_length: usize) -> usize {
    with_host(|host| {
        let (query, payload) = ffi::take_message(payload_length);
        let json = host.handle_query(query, &payload);
        let length = json.len();
        ffi::BUFFER.set(json.into());
        length
    })
}

/// After a trap, queues a [`PageRequest::Panic`] and then the download of the game's replay.
#[unsafe(no_mangle)]
extern "C" fn oxcade_report_panic() {
    let message = take_panic_message();
    ffi::send_request(&PageRequest::Panic { message: &message }, &[]);
    HOST.with(|host| {
        // SAFETY: the trap ended the call that borrowed the host, and the page never enters this instance again.
        if let Some(host) = unsafe { &mut *host.as_ptr() } {
            host.recover_from_panic(message);
        }
    });
}
