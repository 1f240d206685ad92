//! Queries on the save data by name, where it has ids.

use oxcade_runtime::Day;
use oxcade_runtime::save_data::{DailyResult, PlayerId, SaveData};

use super::TODAY;

pub trait SaveDataExt {
    fn list_player_names(&self) -> Vec<&str>;
    fn get_player_id(&self, name: &str) -> PlayerId;
    /// Returns the name of the player of each score, oldest first.
    fn list_score_owners(&self) -> Vec<&str>;
    /// Counts the current player's resumable games in `cart`.
    fn count_open_games(&self, cart: &str) -> usize;
    /// Returns the names of the files on the shelf of `cart`, newest first.
    fn list_file_names(&self, cart: &str) -> Vec<&str>;
    fn get_selected_file_name(&self, cart: &str) -> Option<&str>;
    /// Returns the current player's daily results in `cart` within a year of `TODAY`, oldest first.
    fn iter_daily_results(&self, cart: &str) -> impl Iterator<Item = &DailyResult>;
}

impl SaveDataExt for SaveData {
    fn list_player_names(&self) -> Vec<&str> {
        self.players().iter().map(|player| player.name.as_str()).collect()
    }

    fn get_player_id(&self, name: &str) -> PlayerId {
        self.find_player(name).unwrap_or_else(|| panic!("there is no player called {name}")).id
    }

    fn list_score_owners(&self) -> Vec<&str> {
        self.scores().iter().map(|score| self.get_player_name(score.player)).collect()
    }

    fn count_open_games(&self, cart: &str) -> usize {
        self.iter_open_games().filter(|(scope, _)| scope.cart == cart && scope.player == self.current_player()).count()
    }

    fn iter_daily_results(&self, cart: &str) -> impl Iterator<Item = &DailyResult> {
        let today: Day = TODAY.parse().unwrap();
        (-365..365).filter_map(move |offset| self.get_daily_result(cart, today.add_days(offset)))
    }

    fn list_file_names(&self, cart: &str) -> Vec<&str> {
        self.shelf(cart).files().iter().map(|file| file.name.as_str()).collect()
    }

    fn get_selected_file_name(&self, cart: &str) -> Option<&str> {
        self.shelf(cart).selected().map(|file| file.name.as_str())
    }
}
