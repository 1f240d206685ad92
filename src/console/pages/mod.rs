//! The console's own screens. Each is a [`Page`] on a [`PageStack`], and sees only the shared [`Services`].

mod challenges;
mod confirm;
mod controls;
mod daily;
mod data;
mod dialog;
mod friends;
mod help;
mod import;
mod invitation;
mod menu;
mod message;
mod pad_setup;
mod page;
mod picker;
mod players;
mod review;
mod scores;
mod settings;
mod shelf;
mod stack;
mod viewer;

pub(crate) use confirm::ConfirmPage;
pub(crate) use dialog::truncate_text;
use dialog::{
    Dialog, ENTRY_PROMPTS, MENU_PROMPTS, PROMPTS_Y, measure_height, poll_dismissal, relocate_cursor, scale_width,
    take_lines,
};
pub(crate) use friends::{DisconnectPage, JoinPage, LobbyPage};
pub(crate) use import::ImportPage;
pub(crate) use invitation::InvitationPage;
pub(crate) use menu::MainMenu;
use message::MessagePage;
pub(crate) use pad_setup::PadSetupPage;
pub(crate) use page::{IncomingPage, Page, PageAction};
pub(crate) use picker::Picker;
pub(crate) use review::ReviewPage;
pub(crate) use shelf::{FileNamePage, ShelfPage};
pub(crate) use stack::PageStack;
pub(crate) use viewer::ReplayViewer;

use crate::services::Services;
