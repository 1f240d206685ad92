//! The checkpoint of a long journal: pruned scores still count, and loading from it gives the same statistics.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use oxcade::Rng;
use oxcade_console::DataStore;
use oxcade_headless::disk::{DataDir, DiskStore};
use oxcade_runtime::save_data::{JournalEntry, JournalLine, PlayerId, Presence, SaveData, Scope, Score};

/// 35 scores in each of 2 modes, for each of 8 players, and a margin for those appended since the checkpoint.
const MAX_RETAINED_COUNT: usize = 35 * 2 * 8 + 20;
const PLAYERS: [&str; 3] = ["Guest", "Ada", "Bo"];

/// Generates `game_count` lines of format 2: mostly scores, with some renames, removals, corrupt lines and duplicates.
fn generate_legacy_journal(rng: &mut Rng, game_count: usize) -> String {
    let mut text = String::new();
    for _ in 0..game_count {
        let [player, other] = [(); 2].map(|()| PLAYERS[rng.below(3) as usize]);
        let entry = match rng.below(4000) {
            0 => format!(r#""removed":"{player}""#),
            1..4 => format!(r#""renamed":["{player}","{other}"]"#),
            _ => format!(
                r#""score":{{"player":"{player}","cart":"snake","mode":"Mode {}","score":{},"date":"","practice":{}}}"#,
                rng.below(2),
                rng.below(500),
                rng.below(9) == 0
            ),
        };
        text +=
            &format!("{{\"format\":2,\"id\":{},{entry}}}\n", rng.bits()).repeat(1 + usize::from(rng.below(100) == 0));
        text += if rng.below(2000) == 0 { "{\"form\n" } else { "" };
    }
    text
}

/// Like `generate_legacy_journal`, in the current format. The times are random, as in a journal that was merged.
fn generate_journal(rng: &mut Rng, game_count: usize) -> String {
    let mut text = String::new();
    for _ in 0..game_count {
        let [player, other] = [(); 2].map(|()| PlayerId(rng.below(6) as u64));
        let entry = match rng.below(4000) {
            0 if player != PlayerId::GUEST => JournalEntry::Presence(Presence::Removed),
            1 => JournalEntry::SamePlayer(other),
            _ => {
                let mode = format!("Mode {}", rng.below(2));
                JournalEntry::Score(Score {
                    mode,
                    score: rng.below(500),
                    practice: rng.below(9) == 0,
                    ..Score::default()
                })
            }
        };
        let cart = if matches!(entry, JournalEntry::Score(_)) { "snake" } else { "" }.into();
        let line = JournalLine {
            id: rng.bits(),
            time: rng.below(1 << 30).into(),
            scope: Scope { player, cart, file: None },
            entry,
        };
        text += &line.into_text().repeat(1 + usize::from(rng.below(100) == 0));
        text += if rng.below(2000) == 0 { "{\"form\n" } else { "" };
    }
    text
}

/// The game count, the top 3 and the latest 27 scores.
type Statistics = (usize, Vec<i32>, Vec<i32>);

/// Returns what the Scores page shows for each mode and player.
fn get_displayed_statistics(scores: &[Score]) -> BTreeMap<(String, PlayerId), Statistics> {
    let get_statistics = |table: &Score| {
        let games: Vec<&Score> =
            scores.iter().filter(|game| (&game.mode, game.player) == (&table.mode, table.player)).collect();
        let mut best: Vec<i32> = games.iter().filter(|game| !game.practice).map(|game| game.score).collect();
        best.sort_by_key(|score| -score);
        best.truncate(3);
        (Score::count_games(games.iter().copied()), best, games.iter().rev().take(27).map(|game| game.score).collect())
    };
    let mut statistics = BTreeMap::new();
    for score in scores {
        statistics.entry((score.mode.clone(), score.player)).or_insert_with(|| get_statistics(score));
    }
    statistics
}

#[test]
fn checkpoint_yields_same_statistics_as_full_journal() {
    let directory = tempfile::tempdir().unwrap();
    let mut rng = Rng::new(3);
    let data = DataDir::new(Some(directory.path().into())).unwrap();
    let checkpoint_path = directory.path().join("journal.summary");
    let assert_checkpoint_matches = || {
        let journal = fs::read(data.get_journal_path()).unwrap();
        let (full_data, errors) = SaveData::from_journal(&journal);
        let mut all_scores = Vec::new();
        full_data.visit_all_scores(&mut Cursor::new(journal), &mut |score| all_scores.push(score)).unwrap();
        assert!(all_scores.is_sorted_by_key(|score| score.order));
        let checkpointed = DiskStore::new(&data).load_save_data().unwrap();
        assert_eq!(
            (get_displayed_statistics(checkpointed.0.scores()), checkpointed.1),
            (get_displayed_statistics(&all_scores), errors)
        );
        checkpointed.0.scores().len()
    };
    let first = generate_journal(&mut rng, 3000) + &generate_legacy_journal(&mut rng, 6000);
    oxcade_headless::disk::append_lines(&data.get_journal_path(), &first).unwrap();
    assert!(data.load_save_data().is_ok() && !checkpoint_path.exists(), "load_save_data must not write a checkpoint");
    assert!(assert_checkpoint_matches() < MAX_RETAINED_COUNT);
    for appended in [
        generate_journal(&mut rng, 10),
        first[..first.find('\n').unwrap() + 1].into(),
        generate_journal(&mut rng, 1500),
        generate_legacy_journal(&mut rng, 1500),
    ] {
        let before = fs::read(&checkpoint_path).unwrap();
        oxcade_headless::disk::append_lines(&data.get_journal_path(), &appended).unwrap();
        assert!(assert_checkpoint_matches() < MAX_RETAINED_COUNT);
        assert_eq!(fs::read(&checkpoint_path).unwrap() == before, appended.len() < 10_000);
    }
    let checkpoint_bytes = fs::read(&checkpoint_path).unwrap();
    fs::write(&checkpoint_path, &checkpoint_bytes[..checkpoint_bytes.len() - 8]).unwrap();
    assert_checkpoint_matches();
    for games in [9000, 50] {
        fs::write(data.get_journal_path(), generate_journal(&mut rng, games)).unwrap();
        assert_checkpoint_matches();
    }
}
