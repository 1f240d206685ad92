//! Formats headers, waits, checksums and events as the lines of a script.

use std::fmt::Write;
use std::rc::Rc;

use oxcade_core::runtime_api::{BootConfig, Event, SaveUpdate, SaveView};
use oxcade_core::{Device, Prefs};

use super::REPLAY_FORMAT_VERSION;
use super::seats::format_seat_map;
use super::tokens::PAD_PREFIXES;
use crate::Day;
use crate::timeline::StateChecksum;

/// Returns whether `boot` has a part that replay format 2 cannot express.
pub(super) fn needs_format_3(boot: &BootConfig) -> bool {
    !boot.save_view.documents.is_empty() || boot.snapshot.is_some() || boot.seats.is_some()
}

pub(super) fn to_json(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("serializing a replay value is infallible")
}

fn format_save_update(update: &SaveUpdate) -> String {
    match update {
        SaveUpdate::SavedValue(key, value) => format!("saved {} {value}\n", to_json(key)),
        SaveUpdate::BestScore(mode, Some(score)) => format!("best {} {score}\n", to_json(mode)),
        SaveUpdate::BestScore(mode, None) => format!("best {} none\n", to_json(mode)),
        SaveUpdate::PlayerNames(names) => format!("names {}\n", to_json(names)),
        SaveUpdate::SuspendedGame(true, true) => "waiting challenge\n".into(),
        SaveUpdate::SuspendedGame(exists, _) => format!("waiting {}\n", if *exists { "yes" } else { "no" }),
        SaveUpdate::Document(key, text) => format!("document {} {}\n", to_json(key), text.as_deref().unwrap_or("none")),
    }
}

/// Returns the script header lines that reproduce `boot`.
pub fn format_boot_header(boot: &BootConfig) -> String {
    let format_option = |(key, value): &(String, String)| {
        let is_plain = |word: &str| word.starts_with(char::is_alphanumeric) && !word.contains(char::is_whitespace);
        format!("set {key} {}\n", if value.split(' ').all(is_plain) { value.clone() } else { to_json(value) })
    };
    let mut lines: String = boot.revision.iter().map(|revision| format!("revision {revision}\n")).collect();
    lines.extend(boot.day.map(|day| format!("daily {}\n", Day::from_epoch_days(day))));
    lines.extend(boot.seats.map(|seats| format!("match{}\n", format_seat_map(seats))));
    lines += &format!("seed {}\n", boot.seed);
    lines.extend(boot.options.iter().map(format_option));
    lines.extend(SaveView::default().diff_to(&boot.save_view).iter().map(format_save_update));
    lines.extend(boot.deal.iter().map(|deal| format!("deal {}\n", to_json(deal))));
    lines.extend(boot.file_name.iter().map(|name| format!("named {}\n", to_json(name))));
    lines.extend(boot.file.iter().map(|file| format!("file {}\n", to_json(&**file))));
    if let Some(snapshot) = &boot.snapshot {
        lines += &format!("snapshot {snapshot}\n");
    }
    lines
}

/// Returns the whole header of a replay that starts the cart with the id `cart` from `boot`.
pub fn format_replay_header(cart: &str, boot: &BootConfig) -> String {
    format!("replay {REPLAY_FORMAT_VERSION}\ncart {cart}\n{}", format_boot_header(boot))
}

/// Appends steps to a script, and joins consecutive tokens into one `play` line.
pub(super) struct LineWriter {
    text: String,
    line_state: LineState,
    covered_names: Rc<[&'static str]>,
    /// The version for the `replay` line, until that line is written.
    pub(super) pending_format: Option<u32>,
}

/// The state of the last line of the output.
#[derive(PartialEq, Eq)]
enum LineState {
    /// At the start of a new line.
    Closed,
    /// Inside a `play` line.
    Open,
    /// Inside a `play` line, directly after a button token, where a wait needs no separator.
    AfterButton,
}

/// Appends formatted text to a writer's output. The result is ignored, because writing to a `String` is infallible.
macro_rules! append {
    ($writer:expr, $($format:tt)*) => {{ let _ = write!($writer.text, $($format)*); }};
}

impl LineWriter {
    pub(super) fn new(header: String) -> Self {
        Self { text: header, line_state: LineState::Closed, covered_names: Rc::default(), pending_format: None }
    }

    pub(super) fn require_format(&mut self, version: u32) {
        self.pending_format = self.pending_format.map(|format| format.max(version));
    }

    /// Takes the text written since the last call, ending the current line.
    pub(super) fn take_text(&mut self) -> String {
        self.end_line();
        if let Some(format) = self.pending_format.take() {
            self.text.insert_str(0, &format!("replay {format}\n"));
        }
        std::mem::take(&mut self.text)
    }

    /// Makes the next checksum list its names again, so that the lines from here on do not depend on earlier ones.
    pub(super) fn repeat_covered_names(&mut self) {
        self.covered_names = Rc::default();
    }

    fn begin_token(&mut self) {
        self.text.push_str(if self.line_state == LineState::Closed { "play " } else { " " });
        self.line_state = LineState::Open;
    }

    pub(super) fn end_line(&mut self) {
        if self.line_state != LineState::Closed {
            self.line_state = LineState::Closed;
            self.text.push('\n');
        }
    }

    pub(super) fn write_wait(&mut self, tick_count: u32) {
        if self.line_state != LineState::AfterButton {
            self.begin_token();
        }
        append!(self, "{tick_count}");
        self.line_state = LineState::Open;
    }

    pub(super) fn write_checksum(&mut self, checksum: &StateChecksum) {
        if self.covered_names != checksum.names {
            self.end_line();
            self.text += &format!("covers {}\n", to_json(&*checksum.names));
            self.covered_names = Rc::clone(&checksum.names);
        }
        self.begin_token();
        append!(self, "={:08x}", checksum.digest);
        self.end_line();
    }

    pub(super) fn write_event(&mut self, event: &Event) {
        if let Event::Press(pad, button) | Event::Release(pad, button) = *event {
            self.begin_token();
            let sign = if matches!(event, Event::Press(..)) { '+' } else { '-' };
            append!(self, "{sign}{}{}", PAD_PREFIXES[usize::from(pad)], &button.name()[..1]);
            self.line_state = LineState::AfterButton;
            return;
        }
        if let Event::StickMove(pad, stick, deflection) = *event {
            self.begin_token();
            let pad_prefix = PAD_PREFIXES[usize::from(pad)];
            append!(self, "@{pad_prefix}{}{},{}", &stick.name()[..1], deflection.x, deflection.y);
            return;
        }
        self.end_line();
        match event {
            Event::Type(character) => append!(self, "char {}\n", u32::from(*character)),
            Event::PointerMove(point) => append!(self, "point {} {}\n", point.x, point.y),
            Event::PointerButton(down) => append!(self, "touch {}\n", if *down { "down" } else { "up" }),
            Event::PointerRightButton(down) => append!(self, "touch right {}\n", if *down { "down" } else { "up" }),
            Event::Wheel(notches) => append!(self, "wheel {notches}\n"),
            Event::Practice { result_stored } => {
                append!(self, "practice{}\n", if *result_stored { " stored" } else { "" })
            }
            Event::UpdateSave(update) => {
                if let SaveUpdate::Document(..) = **update {
                    self.require_format(3);
                }
                append!(self, "learn {}", format_save_update(update));
            }
            Event::SetOptions(options) => {
                self.require_format(3);
                append!(self, "options {}\n", to_json(options));
            }
            Event::Edit(edit) => {
                self.require_format(3);
                let is_plain = !edit.path.is_empty() && !edit.path.contains(|c: char| c == '"' || c.is_whitespace());
                append!(
                    self,
                    "edit {} {}\n",
                    if is_plain { edit.path.clone() } else { to_json(&edit.path) },
                    edit.json
                );
            }
            Event::StartGame(boot) => {
                if needs_format_3(boot) {
                    self.require_format(3);
                }
                append!(self, "game {}\n", to_json(boot));
            }
            Event::FromSeat(seat, event) => {
                self.require_format(3);
                append!(self, "seat {} ", u32::from(*seat) + 1);
                self.write_event(event);
            }
            Event::SetSeats(seat_map) => {
                self.require_format(3);
                append!(self, "seats{}\n", seat_map.map_or(" none".into(), format_seat_map));
            }
            Event::PickRow(key) => {
                self.require_format(3);
                append!(self, "pick {key}\n");
            }
            Event::Restart => append!(self, "restart\n"),
            Event::Prefs(prefs) => self.write_prompts(prefs),
            Event::Press(..) | Event::Release(..) | Event::StickMove(..) => {}
        }
    }

    fn write_prompts(&mut self, prefs: &Prefs) {
        let device = match prefs.device {
            Device::Keyboard => "keyboard",
            Device::Pad => "pad",
            Device::Touch => "touch",
        };
        append!(self, "prompts {device}{}", if prefs.calm { " calm" } else { "" });
        if prefs.gamepads > 0 {
            append!(self, " pads={}", prefs.gamepads);
        }
        if prefs.names != Prefs::new(prefs.device).names || prefs.shared_key_names.is_some() {
            for name in prefs.names.iter().chain(prefs.shared_key_names.iter().flat_map(|names| names.as_flattened())) {
                append!(self, " {}", to_json(&**name));
            }
        }
        self.text.push('\n');
    }
}
