//! Converts a panic in cart code into an error message, so that the console keeps running.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PREVIOUS_MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
    static LAST_MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Calls `operation`. If it panics, returns the panic's location and message as the error, and prints nothing.
pub fn catch_panic<T>(operation: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                return previous_hook(info);
            }
            let message = info.payload_as_str().unwrap_or("no message");
            // Sprite and sound parse errors already include the cart's source location, which is the relevant one.
            let location = info.location().filter(|_| !message.contains(".rs:"));
            let location =
                location.map(|location| format!(" at {}:{}", location.file(), location.line())).unwrap_or_default();
            LAST_MESSAGE.set(resolve_root_cause(format!("panicked{location}: {message}")));
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(operation));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| take_panic_message())
}

/// Replaces a `LazyLock` poison message with the previous panic's message, which is that of the failed initializer.
fn resolve_root_cause(message: String) -> String {
    PREVIOUS_MESSAGE.with_borrow_mut(|previous| match previous {
        Some(cause) if message.ends_with("instance has previously been poisoned") => cause.clone(),
        _ => previous.insert(message).clone(),
    })
}

/// Takes the message of the last panic inside [`catch_panic`]. A browser cannot unwind, so its host calls this.
pub fn take_panic_message() -> String {
    LAST_MESSAGE.take()
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    #[test]
    fn poisoned_lazy_lock_reports_original_panic_message() {
        static ART: LazyLock<u8> = LazyLock::new(|| panic!("no such colour"));
        for _ in 0..3 {
            assert!(super::catch_panic(|| *ART).unwrap_err().ends_with("no such colour"));
        }
    }
}
