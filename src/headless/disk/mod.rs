//! File access and the data directory. The desktop host, the commands and the tools all use it.

mod checkpoint;
mod clock;
mod data_dir;
mod error;
mod journal_file;
mod migration;
mod read;
mod store;
mod write;

pub use clock::get_wall_time;
pub use data_dir::DataDir;
pub use error::describe_io_error;
pub use journal_file::JournalChange;
pub use read::{read_cart_file, read_file, read_script};
pub use store::DiskStore;
pub use write::{AtomicFile, append_lines, fill_empty_or_write_new_file, write_file, write_new_file};
