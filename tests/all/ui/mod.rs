//! Themes and the dialogue box.

mod dialogue;
mod pages;
mod themes;
mod widgets;
