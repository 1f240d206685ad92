//! Access to the open user file and to the shelf page that lists such files.

use super::{CartCommand, Context};

/// Describes a cart's file format. The shelf and the web page display these strings.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct FileKind {
    /// The plural name of the file type, such as "Word lists".
    pub name: &'static str,
    /// The name of the content used when no file is open, such as "Built-in words".
    pub built_in: &'static str,
    /// A description of the format, in one or two sentences.
    pub format: &'static str,
    /// A short valid file.
    pub example: &'static str,
}

impl Context {
    /// Returns the name of the open user file (at most 24 characters), on a title screen and in its games.
    ///
    /// Each file has its own save record. Renaming the file also renames each score table whose `mode` has this name.
    pub fn file_name(&self) -> Option<&str> {
        self.accessed_keys.borrow_mut().file_name = true;
        self.file_name.as_deref()
    }

    /// Opens the shelf, where the player selects, adds, renames and removes files. Selecting one restarts the cart.
    pub fn show_shelf(&mut self) {
        self.commands.push(CartCommand::ShowShelf);
    }
}
