//! Writes captures to the data directory, and copies shared text to the clipboard.

use std::thread::JoinHandle;

use oxcade_core::Problem;
use oxcade_headless::disk::{self, DataDir};
use oxcade_headless::output::print_diagnostic;

pub(super) struct Exporter {
    data_directory: DataDir,
    /// Threads that are writing files. Each returns the text of a toast.
    pending_writes: Vec<JoinHandle<String>>,
    /// Created on the first copy and then retained, because on X11 dropping it clears the clipboard.
    clipboard: Option<arboard::Clipboard>,
}

impl Exporter {
    pub(super) fn new(data_directory: DataDir) -> Self {
        Self { data_directory, pending_writes: Vec::new(), clipboard: None }
    }

    /// Writes `bytes` on a background thread to a new capture file named after `name`, and prints the result.
    pub(super) fn save_file(&mut self, name: &str, bytes: Vec<u8>) {
        let path = self.data_directory.capture_path(name);
        self.pending_writes.push(std::thread::spawn(move || {
            let message = match disk::write_new_file(&path, &bytes) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(problem) => Problem { hint: None, ..problem }.to_string(),
            };
            print_diagnostic(&message);
            message
        }));
    }

    /// Returns the toast text of one completed [`Self::save_file`], if there is one.
    pub(super) fn poll_completed_write(&mut self) -> Option<String> {
        let index = self.pending_writes.iter().position(JoinHandle::is_finished)?;
        self.pending_writes.remove(index).join().ok()
    }

    pub(super) fn join_pending_writes(&mut self) {
        for thread in self.pending_writes.drain(..) {
            // The thread has already printed its result.
            let _ = thread.join();
        }
    }

    /// Prints `text`, copies it to the clipboard, and saves it if `file_name` is given. Returns the text of a toast.
    pub(super) fn share_text(&mut self, heading: &str, text: &str, file_name: Option<&str>) -> String {
        print_diagnostic(text);
        if self.clipboard.is_none() {
            self.clipboard = arboard::Clipboard::new().ok();
        }
        let is_copied = self.clipboard.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok());
        let status = if is_copied { "copied, ready to paste" } else { "there is no clipboard" };
        let Some(file_name) = file_name else { return format!("{heading}: {status}.\n{text}") };
        match disk::write_new_file(&self.data_directory.capture_path(file_name), format!("{text}\n").as_bytes()) {
            Ok(path) => format!("{heading}: {status}. Saved {}", path.display()),
            Err(problem) => format!("{heading}: {status}. {}", problem.message),
        }
    }
}
