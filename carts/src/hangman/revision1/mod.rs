//! The list handling that only revision 1 uses, which its replays depend on.
//!
//! Those replays contain the user's original file, so this parser must keep producing the same entries.

mod cells;
mod clue;
mod list;
mod order;
mod table;

pub use list::parse_list;
pub use order::ShuffledOrder;
