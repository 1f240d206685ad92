//! A cart's static metadata and option declarations.

use std::fmt::Display;

use crate::ui::Theme;
use crate::{FileKind, Hint, Palette, Problem, Sprite};

/// A cart's static metadata.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// The identifier used in scripts, command lines and save data.
    pub id: &'static str,
    /// The display name.
    pub title: &'static str,
    /// A one-line description for the picker.
    pub about: &'static str,
    /// The text of the "How to play" page.
    pub help: &'static str,
    /// The action of each control, listed below the help text.
    pub controls: &'static [(Hint, &'static str)],
    /// The options, which `--set` can preset. The console persists the player's choices.
    pub options: &'static [Opt],
    /// The rules revision, recorded in replays. Increment it when the same input produces a different game.
    pub revision: u32,
    /// Whether the score is drawn at the bottom edge, in which case the replay controls are drawn at the top.
    pub score_at_bottom: bool,
    /// The top row of the console's notices during a game. `None` places them over the score bar.
    pub toast_row: Option<i32>,
    /// Whether the cart ignores analog stick positions, which are then omitted from its replays.
    pub buttons_only: bool,
    /// Whether a game has a hidden answer, which makes a race against a ghost count as practice.
    pub has_answer: bool,
    /// The initial palette of each frame.
    pub palette: &'static Palette,
    /// The look and sound of its widgets and of the console's pages.
    pub theme: Option<&'static Theme>,
    /// For a network match: the key of the player count option, and other options to set as key-value pairs.
    pub together: (&'static str, &'static [(&'static str, &'static str)]),
    /// The file format that the cart opens, if any.
    pub files: Option<FileKind>,
    /// The name of the directory, or browser storage key, for its save data.
    pub saved_in: Option<&'static str>,
    /// The icon of its window and web page.
    pub icon: Option<&'static Sprite>,
    /// The string that `--version` prints.
    pub version: Option<&'static str>,
    /// Whether players can rewind.
    pub allows_rewind: bool,
    /// Whether the menus offer Scores and Challenges.
    pub has_scores: bool,
    /// Whether the pause menu offers Players on a console that has only one.
    pub has_players: bool,
}

impl Info {
    /// Creates metadata with an `id` (lower-case letters, digits, `-` and `_`) and a display `title`.
    pub const fn new(id: &'static str, title: &'static str) -> Self {
        assert_valid_identifier(id);
        Self {
            id,
            title,
            about: "",
            help: "",
            controls: &[],
            options: &[],
            revision: 1,
            score_at_bottom: false,
            toast_row: None,
            buttons_only: false,
            has_answer: false,
            palette: &Palette::DEFAULT,
            theme: None,
            together: ("", &[]),
            files: None,
            saved_in: None,
            icon: None,
            version: None,
            allows_rewind: true,
            has_scores: true,
            has_players: true,
        }
    }

    /// Sets the one-line description for the picker.
    #[must_use]
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Sets the text of the "How to play" page. It is word-wrapped.
    #[must_use]
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Sets the action label of each control.
    #[must_use]
    pub const fn controls(self, controls: &'static [(Hint, &'static str)]) -> Self {
        Self { controls, ..self }
    }

    /// Declares the options.
    #[must_use]
    pub const fn options(self, options: &'static [Opt]) -> Self {
        Self { options, ..self }
    }

    /// Sets a custom palette, which [`Screen::darken`](crate::Screen::darken), fades and [`ui`](crate::ui) also use.
    #[must_use]
    pub const fn palette(self, palette: &'static Palette) -> Self {
        Self { palette, ..self }
    }

    /// Sets the `theme` of [`ui`](crate::ui) and of the console's pages.
    #[must_use]
    pub const fn theme(self, theme: &'static Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Sets the rules revision. The default is 1.
    #[must_use]
    pub const fn revision(self, revision: u32) -> Self {
        Self { revision, ..self }
    }

    /// Configures network matches: the option with key `count` is set to the player count, and `options` are applied.
    #[must_use]
    pub const fn together(self, count: &'static str, options: &'static [(&'static str, &'static str)]) -> Self {
        Self { together: (count, options), ..self }
    }

    /// Declares that the score is drawn at the bottom edge, which moves the replay controls to the top.
    #[must_use]
    pub const fn score_at_bottom(self) -> Self {
        Self { score_at_bottom: true, ..self }
    }

    /// Sets the top row `y` of the 12-pixel strip in which the console shows one-line notices during a game.
    ///
    /// The default is the score bar: row 0, or the bottom edge with [`Info::score_at_bottom`].
    #[must_use]
    pub const fn toast_row(self, y: i32) -> Self {
        Self { toast_row: Some(y), ..self }
    }

    /// Describes the file format that [`Cart::open`](crate::Cart::open) accepts.
    #[must_use]
    pub const fn files(self, files: FileKind) -> Self {
        Self { files: Some(files), ..self }
    }

    /// Stores save data under `name`, which must be unique to this game. Changing it does not migrate existing data.
    #[must_use]
    pub const fn saved_in(self, name: &'static str) -> Self {
        assert_valid_identifier(name);
        Self { saved_in: Some(name), ..self }
    }

    /// Sets the icon of the window and web page, up to 64x64 pixels.
    #[must_use]
    pub const fn icon(self, icon: &'static Sprite) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets the string that `--version` prints.
    #[must_use]
    pub const fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Disables rewind for players. Replays, tests and `watch` are unaffected.
    #[must_use]
    pub const fn without_rewind(self) -> Self {
        Self { allows_rewind: false, ..self }
    }

    /// Declares that its games have no score, which removes Scores, Challenges and the daily game from the menus.
    #[must_use]
    pub const fn without_scores(self) -> Self {
        Self { has_scores: false, ..self }
    }

    /// Removes Players from the pause menu, for a cart with save slots of its own. The row stays on a console that
    /// already has several players, so that each can still reach their saves.
    #[must_use]
    pub const fn without_players(self) -> Self {
        Self { has_players: false, ..self }
    }

    /// Declares that a game has a hidden answer. A ghost can reveal it, so a race counts as practice.
    #[must_use]
    pub const fn has_answer(self) -> Self {
        Self { has_answer: true, ..self }
    }

    /// Omits analog stick positions from replays, which reduces their size. Sticks still press direction buttons.
    #[must_use]
    pub const fn buttons_only(self) -> Self {
        Self { buttons_only: true, ..self }
    }

    /// Like [`Info::parse_option`], but rejects options and values that were added after `revision`.
    pub(crate) fn parse_option_for_revision(
        &self,
        revision: u32,
        key: &str,
        text: &str,
    ) -> Result<(usize, i32), Problem> {
        let (index, value) = self.parse_option(key, text)?;
        let option = &self.options[index];
        if option.since > revision || value > option.get_max_for_revision(revision) {
            let message = format!("revision {revision} of {} has no {} {}", self.id, option.key, Problem::quote(text));
            return Err(Problem::new(message).hint("remove the option or the 'revision' line"));
        }
        Ok((index, value))
    }

    /// Returns the index of option `key` in [`Info::options`], and `value` parsed for that option.
    #[doc(hidden)]
    pub fn parse_option(&self, key: &str, value: &str) -> Result<(usize, i32), Problem> {
        let Some(index) = self.options.iter().position(|option| option.key.eq_ignore_ascii_case(key)) else {
            let keys: Vec<_> = self.options.iter().map(|option| option.key).collect();
            let hint = if keys.is_empty() {
                "the cart declares no options".into()
            } else {
                format!("valid options: {}", keys.join(", "))
            };
            return Err(Problem::new(format!("{} has no option {}", self.id, Problem::quote(key))).hint(hint));
        };
        Ok((index, self.options[index].parse_value(value)?))
    }
}

/// Restricts ids and keys to characters that need no escaping in scripts and file names.
pub(crate) const fn assert_valid_identifier(identifier: &str) {
    let mut rest = identifier.as_bytes();
    assert!(!rest.is_empty(), "an id or key cannot be empty");
    while let [first, tail @ ..] = rest {
        assert!(
            matches!(first, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'),
            "ids and keys may contain only a-z, 0-9, - and _"
        );
        rest = tail;
    }
}

/// The declaration of a cart option. Its value is an integer: a number, a choice index, or 0 (off) or 1 (on).
#[derive(Clone, Copy, Debug)]
pub struct Opt {
    /// The identifier used in `--set` and scripts.
    pub key: &'static str,
    /// The label displayed in menus.
    pub label: &'static str,
    /// The minimum value.
    pub min: i32,
    /// The maximum value.
    pub max: i32,
    /// The default value.
    pub default: i32,
    /// See [`Opt::inherited`].
    pub is_inherited: bool,
    /// See [`Opt::in_file_links`].
    pub is_in_file_links: bool,
    names: &'static [&'static str],
    /// Whether it affects only presentation or controls. See [`Opt::personal`].
    pub personal: bool,
    pub(crate) since: u32,
    max_by_revision: &'static [(u32, i32)],
}

impl Opt {
    const SWITCH_NAMES: &[&str] = &["off", "on"];

    /// Declares an integer option in `min..=max`. The default is `min`.
    pub const fn number(key: &'static str, label: &'static str, min: i32, max: i32) -> Self {
        assert_valid_identifier(key);
        assert!(min <= max, "an option needs at least one value: min must not exceed max");
        Self {
            key,
            label,
            min,
            max,
            default: min,
            names: &[],
            personal: false,
            is_inherited: false,
            is_in_file_links: false,
            since: 0,
            max_by_revision: &[],
        }
    }

    /// Declares an option whose value is an index into `names`. The default is 0.
    pub const fn choice(key: &'static str, label: &'static str, names: &'static [&'static str]) -> Self {
        Self { names, ..Self::number(key, label, 0, names.len() as i32 - 1) }
    }

    /// Declares an on/off option. The default is off.
    pub const fn switch(key: &'static str, label: &'static str) -> Self {
        Self::choice(key, label, Self::SWITCH_NAMES)
    }

    /// Sets the default value.
    #[must_use]
    pub const fn starting_at(self, default: i32) -> Self {
        assert!(self.min <= default && default <= self.max, "the option's default must be in min..=max");
        Self { default, ..self }
    }

    /// Declares that it affects only presentation or controls. A daily game resets all other options to defaults.
    #[must_use]
    pub const fn personal(self) -> Self {
        Self { personal: true, ..self }
    }

    /// Includes the sender's value in a link to a shelf file. It then applies to that file only. A personal option is
    /// included only if it differs from its default.
    #[must_use]
    pub const fn in_file_links(self) -> Self {
        Self { is_in_file_links: true, ..self }
    }

    /// Makes the default for a new player the highest value that any player on the console has chosen.
    #[must_use]
    pub const fn inherited(self) -> Self {
        Self { is_inherited: true, ..self }
    }

    /// Sets the cart `revision` that introduced the option. Earlier revisions use its default value.
    #[must_use]
    pub const fn since(self, revision: u32) -> Self {
        Self { since: revision, ..self }
    }

    /// Sets the maximum value in earlier revisions, as `(revision, max)` pairs in ascending order of revision.
    #[must_use]
    pub const fn grown_from(self, max_by_revision: &'static [(u32, i32)]) -> Self {
        Self { max_by_revision, ..self }
    }

    pub(crate) fn get_max_for_revision(&self, revision: u32) -> i32 {
        self.max_by_revision
            .iter()
            .find(|&&(last_revision, _)| revision <= last_revision)
            .map_or(self.max, |&(_, max)| max)
    }

    /// Formats `value` for menus and scripts.
    #[doc(hidden)]
    pub fn display_value(&self, value: i32) -> impl Display + use<> {
        let name = self.names.get(value as usize);
        std::fmt::from_fn(move |out| match name {
            Some(name) => name.fmt(out),
            None => value.fmt(out),
        })
    }

    /// Returns a human-readable description of the valid values.
    #[doc(hidden)]
    pub fn describe_values(&self) -> String {
        if self.names.is_empty() { format!("{} to {}", self.min, self.max) } else { self.names.join(", ") }
    }

    fn parse_value(&self, text: &str) -> Result<i32, Problem> {
        let normalized = text.trim().to_lowercase();
        let value = match normalized.as_str() {
            _ if self.names.is_empty() => normalized.parse().ok().filter(|value| (self.min..=self.max).contains(value)),
            "true" | "yes" | "1" if self.names == Self::SWITCH_NAMES => Some(1),
            "false" | "no" | "0" if self.names == Self::SWITCH_NAMES => Some(0),
            _ => self.names.iter().position(|name| name.to_lowercase() == normalized).map(|index| index as i32),
        };
        value.ok_or_else(|| {
            Problem::new(format!("{} is not a value of {}", Problem::quote(text), self.key))
                .hint(format!("valid values: {}", self.describe_values()))
        })
    }
}
