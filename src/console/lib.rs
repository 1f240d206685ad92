//! The oxcade console: a pure function of its boot configuration and the events before each tick.
//!
//! [`Console`] holds the picker, the pages and the running cart, and performs no I/O. A [`Session`] connects it to a
//! host in real time, [`script`] drives it from text, and [`capture`] encodes its frames as image files.

mod audio_queue;
mod brand;
mod capabilities;
pub mod capture;
mod command;
mod compositor;
mod console;
mod data_store;
mod dispatcher;
mod event;
mod file_link;
mod host;
mod hud;
mod input;
mod launcher;
mod local_game;
mod logo;
mod mixer;
mod mode;
mod navigator;
mod network_game;
mod page_theme;
mod pages;
mod race;
mod redaction;
mod replay;
mod request;
mod results;
mod room_view;
mod screen_state;
pub mod script;
mod services;
mod session;
mod shelf;
mod toasts;
pub mod transfer;
mod trial;
mod verifier;
mod viewpoint;

pub use audio_queue::AudioQueue;
pub use brand::{ICON_SIZE, find_only_cart, render_icon};
pub use capabilities::{Capabilities, RelayAccess};
pub use console::Console;
pub use data_store::{DataStore, JournalRewrite, NullStore, describe_journal_error};
pub use host::{FileSource, HostEvent, HostRequest, Platform, RecordingChunk, UserFile};
pub use input::{HostInput, PadMapping, TouchPhase};
pub use launcher::find_cart;
pub use network_game::Pace;
pub use screen_state::{InputMode, ScreenKind, Snapshot};
pub use session::{ImportSupport, Launch, NetworkLaunch, Pacer, Session, SessionConfig, find_importer};
pub use shelf::PASTED_FILE_NAME;
