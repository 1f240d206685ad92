//! Fuzzes the journal parser, and the pages and carts that read the resulting save data.

#![no_main]

const SCORES_SCRIPT: &str = "tap x\ntap down right";
const PLAYERS_SCRIPT: &str = "tap start\ntap a";
const KEYS_SCRIPT: &str = "tap start\ntap up up a\ntap up up a\ntap a\nbind KeyQ";
const SNAKE_SCRIPT: &str = "cart snake\ntap a\nwait 3";
const HANGMAN_SCRIPT: &str = "cart hangman\ntap a\nwait 3";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (save_data, _) = oxcade_runtime::save_data::SaveData::from_journal(bytes);
    for script in [SCORES_SCRIPT, PLAYERS_SCRIPT, KEYS_SCRIPT, SNAKE_SCRIPT, HANGMAN_SCRIPT] {
        oxcade_fuzz::run_script(script, Default::default(), save_data.clone());
    }
});
