//! Generates random input as script lines, so that a failing run is already a script that reproduces it.

use oxcade_console::InputMode;
use oxcade_core::runtime_api::{BootConfig, SeatMap};
use oxcade_core::{Button, HEIGHT, Info, PADS, PauseRows, Rng, WIDTH};
use oxcade_runtime::script::{ScriptHeader, format_boot_header};

use super::starts::{add_random_options, create_boot};

/// For a cart that has a player count option, one seed in this many plays as a match between two consoles.
const MATCH_SEED_INTERVAL: u64 = 4;
/// While the cart has pause rows, one line in this many picks one. They often leave the game, so they are rare.
const PICK_LINE_INTERVAL: i32 = 100;

/// Generates the script of one episode. Its pace and button distribution are chosen at random on creation.
pub(super) struct RandomInputGenerator {
    rng: Rng,
    /// Whether it also presses Start and Rewind, which the console handles.
    uses_console_buttons: bool,
    /// The maximum duration of a `wait` line, from 4 to 64 ticks.
    max_wait_ticks: i32,
    /// The probability in percent that a button is A. A high value leaves menus quickly, and a low one explores them.
    confirm_percent: i32,
    held_buttons: Vec<String>,
    is_match: bool,
}

impl RandomInputGenerator {
    pub(super) fn new(mut rng: Rng, uses_console_buttons: bool) -> Self {
        let max_wait_ticks = 4 << rng.below(5);
        let confirm_percent = rng.range(5..=30);
        Self { rng, uses_console_buttons, max_wait_ticks, confirm_percent, held_buttons: Vec::new(), is_match: false }
    }

    /// Generates the header of one episode. With probability 75%, it randomizes the options that `flags` does not set.
    pub(super) fn generate_header(&mut self, cart: Option<&Info>, seed: u64, flags: &ScriptHeader) -> String {
        let Some(cart) = cart else { return format_boot_header(&BootConfig { seed, ..flags.boot.clone() }) };
        let mut boot = create_boot(cart, flags, seed);
        if self.rng.chance(75) {
            add_random_options(&mut boot, cart, &mut self.rng);
        }
        self.is_match = !cart.together.0.is_empty() && seed % MATCH_SEED_INTERVAL == MATCH_SEED_INTERVAL - 1;
        boot.seats = self.is_match.then_some(SeatMap([1, 2, 0, 0]));
        format!("cart {}\n{}", cart.id, format_boot_header(&boot))
    }

    /// Occasionally generates a line that picks one of the cart's pause `rows`.
    pub(super) fn generate_pick_line(&mut self, rows: &PauseRows) -> Option<String> {
        if rows.as_slice().is_empty() || self.rng.below(PICK_LINE_INTERVAL) != 0 {
            return None;
        }
        let (key, _) = self.rng.pick(rows.as_slice())?;
        Some(if self.is_match { format!("seat {} pick {key}", self.rng.range(1..=2)) } else { format!("pick {key}") })
    }

    /// Generates one script line that suits `input_mode` and lasts at most `ticks_left` ticks.
    pub(super) fn generate_line(&mut self, input_mode: InputMode, ticks_left: u32) -> String {
        if self.is_match && self.rng.below(200) == 0 {
            return format!("seats {}", self.rng.pick(&["1 2", "1 2", "1 2 3", "1 1", "1 -", "- 2"]).unwrap_or(&""));
        }
        let line = self.generate_command(input_mode, ticks_left);
        let is_console_input =
            ["type", "click", "rightclick", "wheel", "prompts"].iter().any(|word| line.starts_with(word));
        if self.is_match && is_console_input { format!("seat {} {line}", self.rng.range(1..=2)) } else { line }
    }

    fn generate_command(&mut self, input_mode: InputMode, ticks_left: u32) -> String {
        match self.rng.below(100) {
            0..30 => format!("wait {}", self.rng.range(1..=self.max_wait_ticks).min(ticks_left as i32)),
            30..60 if input_mode == InputMode::Text => {
                format!("type {}", self.pick_character(&['e', 'a', 'Z', '7', '-', 'é', '語'], 15))
            }
            30..60 if input_mode == InputMode::Binding => {
                format!("bind {}", self.rng.pick(&["KeyQ", "Enter", "East", "F2", "ArrowUp"]).unwrap_or(&""))
            }
            30..72 => format!("tap {}", self.pick_button(input_mode)),
            72..78 => format!("tap {} {}", self.pick_button(input_mode), self.pick_button(input_mode)),
            78..95 if self.held_buttons.len() > self.rng.below(3) as usize => {
                format!("release {}", self.held_buttons.remove(0))
            }
            78..95 => {
                let button = self.pick_button(input_mode);
                format!("press {}", self.held_buttons.push_mut(button))
            }
            95 => match self.rng.below(4) {
                0 => format!("wheel {}", self.rng.range(-3..=3)),
                1 => format!("rightclick {} {}", self.rng.below(WIDTH), self.rng.below(HEIGHT)),
                side => {
                    let [x, y] = [(); 2].map(|()| self.rng.range(-140..=140).clamp(-100, 100));
                    format!("stick {} {x} {y}", if side == 2 { "left" } else { "right" })
                }
            },
            96..99 => format!("click {} {}", self.rng.range(-2..=WIDTH + 2), self.rng.range(-2..=HEIGHT + 2)),
            _ => format!(
                "prompts {}",
                self.rng.pick(&["keyboard", "pad pads=1", "touch", "pad calm pads=4"]).unwrap_or(&"")
            ),
        }
    }

    /// Returns one of `special_characters` with probability `percent`, and otherwise a lowercase ASCII letter.
    fn pick_character(&mut self, special_characters: &[char], percent: i32) -> char {
        let letter = char::from(b'a' + self.rng.below(26) as u8);
        if self.rng.chance(percent) { self.rng.pick(special_characters).copied().unwrap_or(letter) } else { letter }
    }

    fn pick_button(&mut self, input_mode: InputMode) -> String {
        let choices = match self.rng.below(100) {
            roll if roll < self.confirm_percent || input_mode == InputMode::Text && roll < 50 => &[Button::A][..],
            ..86 => &Button::ALL[..Button::A as usize],
            93.. if self.uses_console_buttons => &Button::ALL[Button::Start as usize..],
            _ => &[Button::B, Button::X, Button::Y],
        };
        let name = self.rng.pick(choices).map_or("a", |button| button.name());
        let pads = if let InputMode::Buttons(players) = input_mode { players.min(PADS) } else { 1 };
        let pads = if self.rng.chance(3) { PADS } else { pads.max(1 + usize::from(self.is_match)) };
        match self.rng.below(pads as i32) {
            0 => name.into(),
            pad => format!("{}:{name}", pad + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn match_episode_types_from_both_seats_and_changes_them() {
        static INFO: Info = Info::new("duel", "Duel").together("players", &[]);
        let generate_script = |seed| {
            let mut generator = RandomInputGenerator::new(Rng::new(seed), false);
            let header = generator.generate_header(Some(&INFO), seed, &ScriptHeader::default());
            (0..2000).fold(header, |script, _| script + &generator.generate_line(InputMode::Text, 60) + "\n")
        };
        let script = generate_script(MATCH_SEED_INTERVAL - 1);
        for expected in ["\nmatch 1 2 - -\n", "\nseat 1 type ", "\nseat 2 type ", "\nseat 2 click ", "\nseats "] {
            assert!(script.contains(expected), "the script has no {expected:?}");
        }
        assert!(!generate_script(0).contains("seat"));
    }
}
