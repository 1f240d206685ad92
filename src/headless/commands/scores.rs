//! The `scores` command: prints the stored games as a table, JSON or CSV.

use std::collections::{BTreeMap, BTreeSet};

use std::path::PathBuf;

use oxcade_console::{DataStore, describe_journal_error};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::save_data::{SaveData, Score};

use super::scores_csv;
use crate::disk::{DataDir, DiskStore};
use crate::output::{print_diagnostic, print_result};

/// The arguments of `scores`.
#[derive(Debug, clap::Args)]
pub struct ScoresArgs {
    /// Read DIR instead of the platform's data directory
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print every game as one JSON object per line
    #[arg(long)]
    json: bool,
    /// Print every game as a CSV row, including the missed word, if any
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn print_scores(carts: &[Cartridge], args: ScoresArgs) -> Result<(), Problem> {
    let data_dir = DataDir::for_carts(carts, args.data_dir)?;
    let (save_data, journal_errors) = data_dir.load_save_data()?;
    if save_data.has_unacknowledged_errors(&journal_errors)
        && let Some(description) = journal_errors.describe(data_dir.get_journal_path().display())
    {
        print_diagnostic(format_args!("warning: {description}"));
    }
    if save_data.scores().is_empty() {
        print_diagnostic(format_args!("no games are stored in {}", data_dir.get_journal_path().display()));
        return Ok(());
    }
    if args.csv {
        print_result(scores_csv::HEADER_ROW)?;
        print_all_games(&data_dir, &save_data, scores_csv::format_row)
    } else if args.json {
        print_all_games(&data_dir, &save_data, format_score_json)
    } else {
        print_result((format_table(&save_data) + &format_missed_words(&save_data)).trim_end())
    }
}

/// One line of `scores --json`.
#[derive(serde::Serialize)]
struct ScoreReport<'a> {
    player: &'a str,
    cart: &'a str,
    mode: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    score: i32,
    date: &'a str,
    practice: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    began: Option<u32>,
}

/// Formats `game`, whose player is called `player`, as a line of `scores --json`.
pub fn format_score_json(player: &str, game: &Score) -> String {
    let report = ScoreReport {
        player,
        cart: &game.cart,
        mode: &game.mode,
        file: game.file_name.as_deref(),
        score: game.score,
        date: &game.date,
        practice: game.practice,
        missed: game.missed.as_deref(),
        replay: game.replay.as_deref(),
        began: Some(game.start_tick).filter(|&tick| tick > 0),
    };
    serde_json::to_string(&report).expect("a score serializes infallibly") + "\n"
}

/// Prints each game with `format_line`, oldest first. It reads the journal, because `save_data` prunes its games.
fn print_all_games(
    data_dir: &DataDir,
    save_data: &SaveData,
    format_line: fn(&str, &Score) -> String,
) -> Result<(), Problem> {
    let mut journal = DiskStore::new(data_dir).open_journal()?;
    let mut lines = String::new();
    let mut result = Ok(());
    let print_game = &mut |game: Score| {
        if lines.len() > 1 << 16 && result.is_ok() {
            result = print_result(std::mem::take(&mut lines).trim_end());
        }
        lines += &format_line(save_data.get_player_name(game.player), &game);
    };
    save_data.visit_all_scores(&mut *journal, print_game).map_err(describe_journal_error)?;
    result.and_then(|()| print_result(lines.trim_end()))
}

/// Yields each pair of cart id and mode that has a stored score.
fn list_scored_modes(save_data: &SaveData) -> impl Iterator<Item = (&str, &str)> {
    save_data
        .iter_scored_carts()
        .flat_map(|cart| save_data.iter_best_scores_by_mode(cart).map(move |(mode, _)| (cart, mode)))
}

/// Formats a table with one row per cart, mode and player. Players are sorted by best score, descending.
fn format_table(save_data: &SaveData) -> String {
    let mut rows = vec![["CART", "MODE", "PLAYER", "BEST", "DATE", "GAMES", "LATEST GAMES"].map(String::from)];
    for (cart, mode) in list_scored_modes(save_data) {
        let mut histories = BTreeMap::<&str, Vec<&Score>>::new();
        for game in save_data.iter_scores_in_mode(cart, mode) {
            histories.entry(save_data.get_player_name(game.player)).or_default().push(game);
        }
        let mut players: Vec<_> =
            histories.iter().map(|(player, games)| (Score::find_best(games.iter().copied()), player, games)).collect();
        players.sort_by_key(|(best, ..)| std::cmp::Reverse(best.map(|best| best.score)));
        for (best, player, games) in players {
            let (score, day) = best.map_or(("-".into(), "practice"), |best| (best.score.to_string(), best.day()));
            let game_count = Score::count_games(games.iter().copied()).to_string();
            rows.push([cart, mode, player, &score, day, &game_count, &format_sparkline(games)].map(sanitize_cell));
        }
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [cart_width, mode_width, player_width, best_width, day_width, games_width] = std::array::from_fn(width);
    let mut text = String::new();
    for [cart, mode, player, best, day, games, sparkline] in &rows {
        text += &format!("{cart:cart_width$}  {mode:mode_width$}  {player:player_width$}  ");
        text += &format!("{best:>best_width$}  {day:day_width$}  {games:>games_width$}  {sparkline}\n");
    }
    text
}

/// Formats the words that each player missed in each mode, one line per player and mode.
fn format_missed_words(save_data: &SaveData) -> String {
    let mut text = String::new();
    for (cart, mode) in list_scored_modes(save_data) {
        let games_with_misses = save_data.iter_scores_in_mode(cart, mode).filter(|game| game.missed.is_some());
        let players = games_with_misses.map(|game| (save_data.get_player_name(game.player), game.player));
        for (player, player_id) in players.collect::<BTreeSet<_>>() {
            let words: Vec<String> =
                save_data.list_missed_items(cart, mode, player_id).into_iter().map(sanitize_cell).collect();
            text += &format!("\n{} missed in {}: {}", sanitize_cell(player), sanitize_cell(mode), words.join(", "));
        }
    }
    text
}

/// Formats the last 20 scores of `games` as block characters, scaled to the highest of them.
fn format_sparkline(games: &[&Score]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let latest = &games[games.len().saturating_sub(20)..];
    let highest = latest.iter().map(|game| game.score).max().unwrap_or(0).max(1);
    latest.iter().map(|game| BARS[oxcade_core::lerp(0, 7, game.score, highest) as usize]).collect()
}

/// Replaces control characters in `text`, to prevent terminal escape injection.
pub(super) fn sanitize_text(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Like [`sanitize_text`], and truncates `text` to 60 characters.
fn sanitize_cell(text: &str) -> String {
    sanitize_text(text).chars().take(60).collect()
}
