//! What the console knows about the cart, and the keys of its options.

use oxcade::prelude::*;

use crate::art;

pub const INFO: Info = Info::new("rainbell", "Rainbell")
    .about("Climb the mountain and ring for rain")
    .help(
        "The pond is drying up. Find the key to the mountain, climb it, and ring the Rainbell. Walk into a stone to \
         push it. The game is saved whenever you enter a room.",
    )
    .controls(&[(Hint::Move, "Walk"), (Hint::A, "Swing, or talk"), (Hint::B, "Hop")])
    .options(&[Opt::number("players", "Frogs", 1, 2), Opt::switch("hard", "Fierce bites")])
    .together("players", &[])
    .palette(&art::PALETTE)
    .theme(&art::THEME)
    .icon(&art::ICON)
    .saved_in("rainbell")
    .version(env!("CARGO_PKG_VERSION"))
    .without_scores();

pub const PLAYER_COUNT: OptionKey<i32> = INFO.option("players");
pub const HARD: OptionKey<bool> = INFO.option("hard");
