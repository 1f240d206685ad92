//! Tests of revision 1's list parser, which that revision's replays depend on.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::BootConfig;

use super::support::{TestDriver, create_boot_config};
use crate::clue::MAX_CLUE_LINES;
use crate::hangman::layout::CLUE_STYLE;
use crate::hangman::list::WordList;
use crate::hangman::revision1::parse_list;
use crate::hangman::word::Word;
use crate::spelling::MAX_LINE_COUNT;

fn start_revision_1(list: &str) -> TestDriver {
    TestDriver::start_game(BootConfig { revision: Some(1), ..create_boot_config(&[], Some(list)) })
}

fn open_list(text: &str) -> Result<(WordList, Vec<Problem>), Problem> {
    let (words, problems) = parse_list(text)?;
    Ok((WordList::new(words, &problems)?, problems))
}

/// Returns the entries as sorted `WORD=clue` strings, and the problem messages.
fn parse_to_strings(text: &str) -> (Vec<String>, Vec<String>) {
    let (list, problems) = open_list(text).unwrap();
    let entry = |(word, clue): (Word, Option<&str>)| {
        assert!(CLUE_STYLE.lines(clue.unwrap_or_default()).count() <= MAX_CLUE_LINES);
        format!("{}={}", word.as_str(), clue.unwrap_or_default())
    };
    let mut entries: Vec<String> = (0..list.len()).map(|index| entry(list.entry(index))).collect();
    entries.sort();
    (entries, problems.iter().map(Problem::to_string).collect())
}

#[track_caller]
fn assert_parses(text: &str, entries: &[&str], problems: &[&str]) {
    let actual = parse_to_strings(text);
    assert_eq!(actual.0, entries, "{text:?}");
    let is_match =
        actual.1.len() == problems.len() && actual.1.iter().zip(problems).all(|(message, part)| message.contains(part));
    assert!(is_match, "{text:?} gave {:#?}", actual.1);
}

fn get_error(text: &str) -> String {
    open_list(text).unwrap_err().to_string()
}

#[test]
fn equivalent_formats_parse_to_same_entries() {
    for text in [
        "cat,Small, furry; purrs\ndog,Barks",
        "cat;Small, furry; purrs\r\ndog;Barks\r\n",
        "cat\tSmall, furry; purrs\rdog\tBarks\r",
        "cat\tSmall, furry; purrs\ndog,Barks",
        "dog,Barks\ncat;Small, furry; purrs",
        "\n  CAT , Small,  furry; purrs \n,,\n\"\",\"\"\n\t\n\tDog\u{a0},Barks\t\n",
        "\"cat\",\"Small, furry; purrs\"\n\"dog\",\"Barks\"",
        " \"cat\" , \"Small, furry; purrs\"\n\"dog\", \"Barks\"",
        "cat,\"Small, furry;\r\n\r\npurrs\"\r\ndog,Barks",
        "cat,\"Small, furry; purrs\",,\ndog,Barks,,",
        ",cat,\"Small, furry; purrs\"\n,dog,Barks",
        "cat\tSmall, furry; purrs\t1\ndog\tBarks\t2",
        "sep=;\ncat;\"Small, furry; purrs\"\ndog;Barks",
        "\"SEP=|\"\nWord|Clue\ncat|Small, furry; purrs\ndog|Barks",
        "Word,Clue\ncat,Small, furry; purrs\nWord,Clue\ndog,Barks",
        "Pets, week 3\nClass B\n\n WORD ; clue \ncat;Small, furry; purrs\ndog;Barks",
        "Pets,\n,\n\"Word\",\"Clue\"\ncat,\"Small, furry; purrs\"\ndog,Barks",
        "Clue,Word\nSmall, furry; purrs,cat\nBarks,dog,",
        "No,Hint,Level,Word\n1,\"Small, furry; purrs\",easy,cat\n2,Barks,,dog",
        "Word,Clue,Level\ncat,Small, furry; purrs,1\ndog,Barks,2,,",
    ] {
        assert_parses(text, &["CAT=Small, furry; purrs", "DOG=Barks"], &[]);
    }
}

#[test]
fn clues_are_optional_and_may_contain_quotes() {
    let text = "ant\nbee,\ncat,\"It says \"\"meow\"\"\"\nruler,12\" long";
    assert_parses(text, &["ANT=", "BEE=", "CAT=It says \"meow\"", "RULER=12\" long"], &[]);
    assert_parses("Word,Category\nant,Insects", &["ANT="], &[]);
}

#[test]
fn first_entry_can_equal_heading_name() {
    assert_parses("word,Part of a sentence\nant,Small", &["ANT=Small", "WORD=Part of a sentence"], &[]);
    assert_parses("Word,Clue\nword,Part of a sentence", &["WORD=Part of a sentence"], &[]);
    assert_parses("word\nant", &["ANT=", "WORD="], &[]);
    assert_parses("Word\nAnt", &["ANT=", "WORD="], &[]);
    assert_parses("Word\nant", &["ANT="], &["line 1: 'Word' was taken for a heading"]);
}

#[test]
fn phrases_preserve_spaces_hyphens_and_apostrophes() {
    assert_parses("ice   cream\nyo–yo\no’clock", &["ICE CREAM=", "O'CLOCK=", "YO-YO="], &[]);
}

#[test]
fn invalid_entries_are_reported_with_line_and_reason() {
    let text = format!("cat\r\ncafé\r\n\r\nкот\r\nr2d2\r\nCAT\r\n--\r\n,A pet\r\ncaf\u{fffd}\r\n{}", "a".repeat(61));
    let problems = [
        "line 2: 'café' has 'é'",
        "line 4: 'кот' has 'к'",
        "line 5: 'r2d2' has '2'",
        "line 6: 'CAT' is already on line 1",
        "line 7: '--' has no letters",
        "line 8: ',A pet' has no word",
        "line 9: ",
        "is longer than 60 characters",
    ];
    assert_parses(&text, &["CAT="], &problems);
    let state = start_revision_1(&text).run.state();
    assert!(state["words"] == 1 && state["skipped"] == 8);
}

#[test]
fn comma_is_not_separator_in_tab_separated_file() {
    assert_parses("cat\tPet\nhello, you\tA greeting", &["CAT=Pet"], &["line 2: 'hello, you' has ','"]);
}

#[test]
fn unclosed_quote_invalidates_only_its_line() {
    let problem = ["line 2: 'bee,\"Buzzes' has a quote that is not closed"];
    for text in ["ant\nbee,\"Buzzes\ncat\ndog,Barks", "ant\nbee,\"Buzzes\ncat\ndog,\"Barks\""] {
        assert_parses(text, &["ANT=", "CAT=", "DOG=Barks"], &problem);
    }
    let (entries, problems) = parse_to_strings(&("a\",b,\"c\n".repeat(1000) + "ant"));
    assert_eq!((entries.len(), problems.len()), (1, 1000));
}

#[test]
fn invalid_clue_is_dropped_or_truncated_and_word_is_kept() {
    let problems = ["line 1: 'CAT' is played without its clue, which has 'к'", "save the file as UTF-8"];
    assert_parses("cat,кот\ndog,Caf\u{fffd}\nfox,Rusé…", &["CAT=", "DOG=", "FOX=Rusé..."], &problems);
    for clue in ["on and ".repeat(100), "@".repeat(100)] {
        let (entries, problems) = parse_to_strings(&format!("cat,{clue}"));
        assert!(entries[0].ends_with("...") && problems[0].contains("cut to 2 lines"));
    }
}

#[test]
fn empty_or_oversized_list_is_error() {
    for text in ["", " \n,,\n", "Word,Clue\n", "sep=;"] {
        assert!(get_error(text).starts_with("the list has no words"), "{text:?}");
    }
    assert!(get_error("\n12\n34").starts_with("line 2: no word in the list can be played (2 left out): '12' has '1'"));
    assert!(get_error(&"\n".repeat(MAX_LINE_COUNT + 1)).starts_with("the list has more than 1000000 lines"));
}

#[test]
fn list_of_200_000_lines_loads_completely() {
    let encode_number = |number: i32| [1, 26, 676, 17_576].map(|unit| char::from(b'a' + (number / unit % 26) as u8));
    let text: String =
        (0..200_000).flat_map(|number| encode_number(number).into_iter().chain(",Clue\n".chars())).collect();
    assert_eq!(start_revision_1(&text).run.state()["words"], 200_000);
}

#[test]
fn random_text_yields_valid_entries_or_problems_with_valid_lines() {
    let pieces = ["\n", "\r", "\"", ",", ";", "\t", " ", "a", "Word", "clue", "sep=", "é", "-", "\u{feff}", "\0", "語"];
    let mut rng = Rng::new(3);
    let mut playable = 0;
    for _ in 0..1500 {
        let text: String = (0..rng.below(30)).map(|_| *rng.pick(&pieces).unwrap()).collect();
        let lines = 1..=text.matches(['\n', '\r']).count() + 1;
        if let Ok((_, problems)) = open_list(&text) {
            assert!(problems.iter().all(|problem| lines.contains(&problem.line.unwrap())), "{text:?}");
            playable += parse_to_strings(&text).0.len();
        }
    }
    assert!(playable > 100);
}
