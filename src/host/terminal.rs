//! A Windows GUI-subsystem executable has no console, so it attaches to its parent's to print command output.

// An `extern` block counts as unsafe code. `AttachConsole` takes no pointers, so it is safe to call.
#![allow(unsafe_code)]

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process_id: u32) -> i32;
}

/// Attaches to the parent process's console. Has no effect if this process has a console or the parent has none.
pub(crate) fn attach() {
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    AttachConsole(ATTACH_PARENT_PROCESS);
}
