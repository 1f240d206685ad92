//! Seeded generators of benchmark inputs: long games, word lists and journals.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use oxcade_console::Console;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Rng, TICKS_PER_SECOND};
use oxcade_lists::CARTS;
use oxcade_runtime::save_data::{JournalEntry, JournalLine, PlayerId, Scope, Score};
use oxcade_runtime::script::ScriptHeader;
use oxcade_runtime::timeline::Timeline;

pub const SECOND_TICKS: u32 = TICKS_PER_SECOND as u32;
pub const MINUTE_TICKS: u32 = 60 * SECOND_TICKS;
pub const HOUR_TICKS: u32 = 60 * MINUTE_TICKS;

/// A console, with the script that reproduces its current state.
pub struct ScriptedSession {
    script_player: ScriptPlayer,
    pub script: String,
}

impl ScriptedSession {
    pub fn new(carts: &[Cartridge], lines: &str) -> Result<Self> {
        let mut session =
            Self { script_player: ScriptPlayer::new(carts, ScriptHeader::default()), script: String::new() };
        session.run_script(lines)?;
        Ok(session)
    }

    pub fn run_script(&mut self, lines: &str) -> Result<()> {
        self.script.extend([lines, "\n"]);
        for line in lines.lines() {
            self.script_player.play_line(line, &mut |_, _| Ok(()))?;
        }
        Ok(())
    }

    pub fn get_console(&mut self) -> Result<&mut Console> {
        Ok(self.script_player.console()?)
    }

    pub fn timeline(&mut self) -> Result<&Timeline> {
        self.get_console()?.timeline().context("no cart is running")
    }

    pub fn save_replay(&mut self, path: &Path) -> Result<()> {
        Ok(std::fs::write(path, oxcade_runtime::script::write_run_replay(self.timeline()?, false)?)?)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameWorkload {
    Snake,
    /// Snake's heaviest workload: three AI opponents at maximum speed.
    Versus,
    Hangman,
}

impl GameWorkload {
    pub const ALL: [Self; 3] = [Self::Snake, Self::Versus, Self::Hangman];

    pub fn name(self) -> &'static str {
        match self {
            Self::Snake => "Snake",
            Self::Versus => "Snake with 3 rivals",
            Self::Hangman => "Hangman",
        }
    }

    /// Plays consecutive games for `ticks` at a human input rate: two turns per second, or one guess every two seconds.
    pub fn simulate(self, ticks: u32) -> Result<ScriptedSession> {
        let header = match self {
            Self::Snake => "cart snake\nset edges wrap",
            Self::Versus => "cart snake\nset mode versus\nset snakes 4\nset speed 5\nset edges wrap",
            Self::Hangman => "cart hangman",
        };
        let mut session = ScriptedSession::new(CARTS, header)?;
        let mut rng = Rng::new(1);
        let mut turns = [["up", "down"], ["left", "right"]].into_iter().cycle();
        while let Some(directions) = turns.next()
            && session.get_console()?.ticks() < ticks
        {
            let phase = session.get_console()?.state()["phase"].clone();
            session.run_script(&if phase != "playing" && phase != "ready" {
                "wait 59\ntap a".into()
            } else if self == Self::Hangman {
                format!("wait 100\ntype {}\nwait 18\ntap a", generate_letter(&mut rng))
            } else {
                let direction = directions[rng.below(2) as usize];
                let hold_ticks = rng.range(4..=10);
                format!(
                    "press {direction}\nwait {hold_ticks}\nrelease {direction}\nwait {}",
                    rng.range(15..=45) - hold_ticks
                )
            })?;
        }
        Ok(session)
    }
}

fn generate_letter(rng: &mut Rng) -> char {
    char::from(b'a' + rng.below(26) as u8)
}

/// Plays Snake until the snake has at least `length` cells, by traversing a wrapping board row by row.
pub fn grow_snake(length: usize) -> Result<ScriptedSession> {
    const TICKS_PER_STEP: u64 = 4;
    let mut session = ScriptedSession::new(CARTS, "cart snake\nset edges wrap\nset speed 5\ntap a\nwait 120")?;
    loop {
        let state = session.get_console()?.state();
        ensure!(state["phase"] == "playing", "the game ended before the snake reached length {length}");
        if state["snake"].as_array().context("Snake's state has no 'snake' array")?.len() >= length {
            return Ok(session);
        }
        let row_ticks = (state["board"][0].as_u64().context("Snake's state has no 'board' size")? - 1) * TICKS_PER_STEP;
        session.run_script(&format!("tap down\nwait {}\ntap right\nwait {}", TICKS_PER_STEP - 1, row_ticks - 1))?;
    }
}

/// Returns a list of `count` random words with clues.
pub fn generate_word_list(count: u32) -> String {
    let mut rng = Rng::new(2);
    let mut word = || (0..rng.range(6..=12)).map(|_| generate_letter(&mut rng)).collect::<String>();
    (0..count).map(|_| format!("{}\t{} {} {}\n", word(), word(), word(), word())).collect()
}

/// Returns a journal of `count` scores by four players in one mode, which is the worst case for the score screen.
pub fn generate_journal(count: u32) -> String {
    let mut rng = Rng::new(3);
    let players = [PlayerId::GUEST, PlayerId(rng.bits()), PlayerId(rng.bits()), PlayerId(rng.bits())];
    let name_player = |(&player, name): (&PlayerId, &str)| JournalLine {
        id: player.0,
        time: 0,
        scope: Scope::of_player(player),
        entry: JournalEntry::Name(name.into(), 0),
    };
    let names = players[1..].iter().zip(["Ada", "Bo", "Cy"]).map(name_player);
    let scores = (0..count).map(|index| Score {
        order: (1_798_910_104_000 + i64::from(index), index.into()),
        player: players[rng.below(4) as usize],
        cart: "snake".into(),
        mode: "Classic, speed 3".into(),
        score: rng.below(5000),
        date: "2027-01-02T18:15:04+01:00".into(),
        ..Score::default()
    });
    let lines = names.filter(|_| count > 0).chain(scores.map(|score| score.to_line()));
    lines.map(JournalLine::into_text).collect()
}
