//! Suspended games, and the results and streaks of daily games.

use super::registers::Kind;
use super::{DailyResult, FileId, GameState, JournalEntry, JournalLine, PlayerId, SaveData, SavedGame, Scope};
use crate::Day;

impl JournalLine {
    fn as_game(&self) -> Option<&SavedGame> {
        if let JournalEntry::Game(game) = &self.entry { Some(game) } else { None }
    }
}

impl SaveData {
    /// Returns the current player's result in `cart` for `day`.
    pub fn get_daily_result(&self, cart: &str, day: Day) -> Option<&DailyResult> {
        match &self.registers.get(Kind::Daily, cart, self.current_player, None, day.epoch_days() as u64)?.entry {
            JournalEntry::Daily(result) => Some(result),
            _ => None,
        }
    }

    /// Returns whether the current player has left an attempt at `day` other than the game with `first_id`.
    pub fn has_other_daily_attempt(&self, cart: &str, day: Day, first_id: Option<u64>) -> bool {
        let mut games = self.iter_own_games(cart).filter_map(JournalLine::as_game);
        games
            .any(|game| game.day == Some(day) && Some(game.first_id) != first_id && game.state != GameState::Superseded)
    }

    /// Returns the `first_id` of the current player's suspended game of `day`, if that day has no result yet.
    pub fn find_unfinished_daily_attempt(&self, cart: &str, day: Day) -> Option<u64> {
        let (_, game) = self.get_open_game(cart, self.find_saved_game(cart, None, Some(day))?)?;
        self.get_daily_result(cart, day).is_none().then_some(game.first_id)
    }

    /// Returns the number of consecutive days with a result, ending at `day`.
    ///
    /// If `day` has no result yet, the count ends at the previous day.
    pub fn compute_daily_streak(&self, cart: &str, day: Day) -> usize {
        let last_day = if self.get_daily_result(cart, day).is_some() { day } else { day.add_days(-1) };
        // The earliest supported date is its own predecessor.
        let days =
            std::iter::successors(Some(last_day), |&day| Some(day.add_days(-1)).filter(|&earlier| earlier < day));
        days.take_while(|&day| self.get_daily_result(cart, day).is_some()).count()
    }

    /// Iterates over the lines about the current player's games in `cart`.
    fn iter_own_games(&self, cart: &str) -> impl Iterator<Item = &JournalLine> + use<'_> {
        self.registers
            .iter_cart(Kind::Game, cart, PlayerId::GUEST)
            .filter(|line| line.scope.player == self.current_player)
    }

    /// Whether `line` is about a game that has ended.
    pub(super) fn is_finished_game(&self, line: &JournalLine) -> bool {
        line.as_game().is_some_and(|game| self.score_ids.contains(&game.first_id))
    }

    fn as_open_game<'a>(&self, line: &'a JournalLine) -> Option<&'a SavedGame> {
        line.as_game().filter(|game| game.state == GameState::Open && self.is_in_effect(line))
    }

    /// Returns every player's games that can be resumed.
    pub fn iter_open_games(&self) -> impl Iterator<Item = (&Scope, &SavedGame)> {
        self.registers.iter_kind(Kind::Game).filter_map(|line| Some((&line.scope, self.as_open_game(line)?)))
    }

    /// Returns the current player's game `game_id` in `cart`, if it can be resumed.
    pub fn get_open_game(&self, cart: &str, game_id: u64) -> Option<(&Scope, &SavedGame)> {
        let mut lines = self.iter_own_games(cart);
        let line = lines.find(|line| line.as_game().is_some_and(|game| game.id == game_id))?;
        Some((&line.scope, self.as_open_game(line)?))
    }

    /// Returns whether the current player's suspended game `game_id` in `cart` is a daily game or a race.
    pub fn is_open_challenge(&self, cart: &str, game_id: u64) -> bool {
        self.get_open_game(cart, game_id).is_some_and(|(_, game)| game.day.is_some() || game.is_race)
    }

    /// Returns the id of the game that Continue offers to the current player with `file` open, or in the daily game
    /// of `day`. Daily games, and races with a file that is on no shelf, are offered while no file is open.
    /// A daily game has its own page too, so any other game is offered before it.
    pub fn find_saved_game(&self, cart: &str, file: Option<FileId>, day: Option<Day>) -> Option<u64> {
        let get_shelved_file = |file: Option<FileId>| file.filter(|&id| self.shelf(cart).get(id).is_some());
        let lines = self.iter_own_games(cart);
        let offered = lines.filter_map(|line| {
            let game = self.as_open_game(line)?;
            let is_offered = if day.is_some() { game.day == day } else { get_shelved_file(line.scope.file) == file };
            is_offered.then_some(((game.day.is_none(), line.time), game.id))
        });
        Some(offered.max()?.1)
    }

    /// Returns the state of `game`, which was registered in `cart`.
    pub fn get_game_state(&self, cart: &str, game: &SavedGame) -> GameState {
        match self.registers.get(Kind::Game, cart, PlayerId::GUEST, None, game.id) {
            _ if self.score_ids.contains(&game.first_id) => GameState::Superseded,
            Some(line) if line.scope.player == self.current_player && self.is_in_effect(line) => {
                line.as_game().map_or(GameState::Discarded, |game| game.state)
            }
            _ => GameState::Discarded,
        }
    }
}
