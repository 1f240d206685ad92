//! Tests of the `why` and `ask` script queries, `run --open`, and `playtest --until`.

use serde_json::{Value, json};

use super::{SNAKE_SCRIPT, TestDirectory};

fn run_for_responses(directory: &TestDirectory, args: &str) -> Vec<Value> {
    directory.assert_success(args).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn run_queries(script: &str, lines: &str) -> Vec<Value> {
    run_for_responses(
        &TestDirectory::with_files(&[("run.txt", script), ("lines.txt", lines)]),
        "run --open run.txt --script lines.txt",
    )
}

#[test]
fn why_lists_draw_calls_for_pixel() {
    let directory = TestDirectory::with_files(&[
        ("why.txt", &format!("{SNAKE_SCRIPT}seek 100\nwhy 160 90")),
        ("off.txt", "why 320 0"),
    ]);
    assert!(directory.assert_success("run --script why.txt").starts_with(r#"{"calls":[{"call":""#));
    let [why, end] = &run_for_responses(&directory, "run --script why.txt")[..] else {
        panic!("expected two responses")
    };
    assert_eq!(end["tick"], 100);
    for call in why["calls"].as_array().unwrap() {
        let source = std::fs::read_to_string(format!("../{}", call["file"].as_str().unwrap())).unwrap();
        let line = source.lines().nth(call["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(line.contains(call["call"].as_str().unwrap()) || line.contains("screen"), "{call}: {line}");
    }
    directory.assert_failure("run --script off.txt", 1, "off.txt:1: 320 0 is not on the screen");
}

#[test]
fn draw_calls_reconstruct_frame_and_include_callers() {
    let [picture, calls, pixel] = &run_queries(SNAKE_SCRIPT, "ask picture\nask calls\nask pixel 160 90")[..] else {
        panic!()
    };
    let mut pixels = vec![b'0'; 320 * 180];
    for run in calls["calls"].as_array().unwrap().iter().flat_map(|call| call["painted"].as_array().unwrap()) {
        let start = run[0].as_u64().unwrap() as usize;
        let letters = run[1].as_str().unwrap();
        pixels[start..start + letters.len()].copy_from_slice(letters.as_bytes());
    }
    assert!(pixels == picture["pixels"].as_str().unwrap().as_bytes());
    let last = pixel["calls"].as_array().unwrap().last().unwrap();
    assert_eq!(last["color"], picture["palette"][char::from(pixels[90 * 320 + 160]).to_digit(32).unwrap() as usize]);
    let callers = last["callers"].as_array().unwrap();
    assert!(!callers.is_empty() && callers.iter().all(|caller| caller["file"].as_str().unwrap().starts_with("carts")));
}

#[test]
fn queries_search_run_and_invalid_query_is_not_fatal() {
    let lines = "ask until phase=lost\nask change nothing\nask tea\nseek 0\nask change phase\nask chart score\nask marks\nask times";
    let responses = run_queries("cart snake\ntap a\nwait 900", lines);
    let [lost, no_name, no_topic, change, chart, marks, times] = &responses[..] else { panic!("{responses:?}") };
    assert!(no_name["error"].as_str().unwrap().contains("the names are") && no_topic["error"].is_string());
    assert_eq!((&change["tick"], &chart["points"][0]), (&json!(1), &json!([0, 0])));
    assert_eq!((&marks["end"], &marks["input"]), (&json!(901), &json!([[1, "press a"]])));
    assert!(lost["tick"].is_u64() && marks["results"][0][0] == lost["tick"], "{marks}");
    assert!(marks["sounds"][0].is_array() && times["update"][800].is_array() && times["draw"][800].is_array());
}

#[test]
fn gif_dump_rejects_script_that_continues_after_seek() {
    let directory = TestDirectory::with_files(&[("back.txt", &format!("{SNAKE_SCRIPT}seek 10\nwait 5"))]);
    directory.assert_failure("dump --script back.txt --out run.gif", 1, "its ticks are not one sequence");
    directory.assert_success("dump --script back.txt --out last.png");
}

#[test]
fn playtest_until_saves_script_that_meets_condition_or_fails() {
    let directory = TestDirectory::with_files(&[]);
    let saved = directory.assert_success("playtest hangman --until phase=playing --until lives<=3 --out found");
    let state = directory.run_for_state(&format!("run --script {}", saved.lines().last().unwrap()));
    assert_eq!((&state["state"]["phase"], &state["state"]["lives"]), (&json!("playing"), &json!(3)));
    directory.assert_failure("playtest hangman --until lives>9 --ticks 9000", 1, "the nearest was lives=");
    directory.assert_failure("playtest hangman --until phse=won --ticks 900", 1, "did you mean 'phase'?");
    directory.assert_failure("playtest hangman --until lives", 2, "level>=3");
    directory.assert_failure("playtest --until lives=1", 1, "this needs a cart");
}
