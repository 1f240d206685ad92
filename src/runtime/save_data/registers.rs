//! The lines that are in effect, other than scores. Each kind of fact has one register, which holds its winning line.
//!
//! The winner does not depend on the order of insertion, so journals can be merged in any order, any number of times.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use xxhash_rust::xxh3::xxh3_64;

use super::{FileId, JournalEntry, JournalLine, PlayerId};

/// The variants of [`JournalEntry`] that have registers.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Presence,
    Erased,
    SamePlayer,
    GuestRenamed,
    GuestMoved,
    Name,
    NumberedName,
    Versions,
    Selected,
    Settings,
    ErrorsAcknowledged,
    Option,
    Record,
    Maximum,
    Document,
    Daily,
    Game,
}

/// The kind, cart, player, file and name of a register. Text is hashed, so that a lookup does not allocate.
type Key = [u64; 5];

pub(super) fn hash_text(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

fn build_key(kind: Kind, cart: &str, player: PlayerId, file: Option<FileId>, name: u64) -> Key {
    [kind as u64, hash_text(cart), player.0, file.map_or(0, |file| file.0), name]
}

impl JournalLine {
    fn to_key(&self) -> Key {
        let scope = &self.scope;
        let (kind, name) = match &self.entry {
            JournalEntry::Selected(_) => return build_key(Kind::Selected, &scope.cart, PlayerId::GUEST, None, 0),
            // A game has one file, so it has one owner even if a copy from before a rename of Guest is imported.
            JournalEntry::Game(game) => return build_key(Kind::Game, &scope.cart, PlayerId::GUEST, None, game.id),
            JournalEntry::Score(_) => unreachable!("a score has no register"),
            JournalEntry::Record(_) => (Kind::Record, 0),
            JournalEntry::Maximum(key, _) => (Kind::Maximum, hash_text(key)),
            JournalEntry::Document(document) => (Kind::Document, hash_text(&document.key)),
            JournalEntry::Option(key, _) => (Kind::Option, hash_text(key)),
            JournalEntry::Daily(result) => (Kind::Daily, result.day.epoch_days() as u64),
            JournalEntry::Name(..) => (Kind::Name, 0),
            JournalEntry::NumberedName(..) => (Kind::NumberedName, 0),
            JournalEntry::Versions(_) => (Kind::Versions, 0),
            JournalEntry::SamePlayer(player) => (Kind::SamePlayer, player.0),
            JournalEntry::Settings(patch) => (Kind::Settings, hash_text(patch.get_first_field_name())),
            JournalEntry::Presence(_) => (Kind::Presence, 0),
            JournalEntry::Erased(_) => (Kind::Erased, 0),
            JournalEntry::GuestRenamed(_) => (Kind::GuestRenamed, self.time as u64),
            JournalEntry::GuestMoved(_) => (Kind::GuestMoved, self.time as u64),
            JournalEntry::ErrorsAcknowledged(_) => (Kind::ErrorsAcknowledged, 0),
        };
        build_key(kind, &scope.cart, scope.player, scope.file, name)
    }

    /// Of two lines for one register, the one with the greater precedence wins.
    pub(super) fn get_precedence(&self) -> (i64, i64, u64, PlayerId) {
        let rank = match &self.entry {
            JournalEntry::Maximum(_, value) => i64::from(*value),
            JournalEntry::Document(document) => document.rank.into(),
            JournalEntry::Game(game) => game.state as i64,
            JournalEntry::Daily(_) => self.time.saturating_neg(),
            _ => 0,
        };
        (rank, self.time, self.id, self.scope.player)
    }

    /// Estimates the length of the line's text in bytes.
    pub(super) fn estimate_size(&self) -> u64 {
        let payload_size = match &self.entry {
            JournalEntry::Document(document) => document.json.as_ref().map_or(0, String::len),
            JournalEntry::Record(values) => values.len() * 20,
            _ => 0,
        };
        TYPICAL_LINE_SIZE + payload_size as u64
    }
}

/// The approximate length of a line with a small entry, in bytes.
pub(super) const TYPICAL_LINE_SIZE: u64 = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Registers {
    lines: BTreeMap<Key, Box<JournalLine>>,
    /// The estimated size of `lines` as text.
    size: u64,
    /// The estimated size of the lines that have been replaced or dropped.
    pub(super) superseded_size: u64,
}

impl Registers {
    /// Inserts `line`, unless its register holds a line of equal or greater precedence. Returns whether it did.
    pub(super) fn insert(&mut self, line: JournalLine) -> bool {
        let size = line.estimate_size();
        match self.lines.entry(line.to_key()) {
            Entry::Vacant(register) => {
                register.insert(Box::new(line));
            }
            Entry::Occupied(register) if register.get().get_precedence() >= line.get_precedence() => return false,
            Entry::Occupied(mut register) => {
                let replaced_size = register.insert(Box::new(line)).estimate_size();
                self.size -= replaced_size;
                self.superseded_size += replaced_size;
            }
        }
        self.size += size;
        true
    }

    /// Returns the line in the register that `line` belongs to.
    pub(super) fn find_rival(&self, line: &JournalLine) -> Option<&JournalLine> {
        self.lines.get(&line.to_key()).map(Box::as_ref)
    }

    pub(super) fn get(
        &self,
        kind: Kind,
        cart: &str,
        player: PlayerId,
        file: Option<FileId>,
        name: u64,
    ) -> Option<&JournalLine> {
        self.lines.get(&build_key(kind, cart, player, file, name)).map(Box::as_ref)
    }

    /// Iterates over the lines whose keys share their first `length` parts with `key`.
    fn iter_prefix(&self, key: Key, length: usize) -> impl Iterator<Item = &JournalLine> + use<'_> {
        let pad = |filler| -> Key { std::array::from_fn(|index| if index < length { key[index] } else { filler }) };
        self.lines.range(pad(0)..=pad(u64::MAX)).map(|(_, line)| &**line)
    }

    pub(super) fn iter_kind(&self, kind: Kind) -> impl Iterator<Item = &JournalLine> {
        self.iter_prefix([kind as u64; 5], 1)
    }

    /// Iterates over the lines of `kind` that `player` has in `cart`, with any file.
    pub(super) fn iter_cart(
        &self,
        kind: Kind,
        cart: &str,
        player: PlayerId,
    ) -> impl Iterator<Item = &JournalLine> + use<'_> {
        self.iter_prefix(build_key(kind, cart, player, None, 0), 3)
    }

    /// Iterates over all lines. Those that determine how others apply come first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &JournalLine> {
        self.iter_prefix([0; 5], 0)
    }

    /// Removes and returns all lines, in the order of [`Registers::iter`].
    pub(super) fn take_all(&mut self) -> impl Iterator<Item = JournalLine> + use<> {
        self.size = 0;
        std::mem::take(&mut self.lines).into_values().map(|line| *line)
    }

    pub(super) fn count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }
}
