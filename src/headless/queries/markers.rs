//! Timeline markers for the inspector: the ticks of input events, sound effects, game results and failures.

use std::ops::ControlFlow;

use oxcade_console::script::{ScriptInput, ScriptPlayer};
use oxcade_core::Problem;
use oxcade_core::runtime_api::{AudioFrame, CartCommand, Event, TrackRole};
use oxcade_runtime::timeline::{Timeline, apply_pending_events};
use serde_json::{Value, json};

use crate::tracks::list_voices;

/// Answers `ask marks` by replaying the script.
pub(super) fn collect_markers(player: &mut ScriptPlayer) -> Result<Value, Problem> {
    let mut sounds = Vec::new();
    let mut results = Vec::new();
    let mut end = 0;
    let mut previous_audio = AudioFrame::default();
    let mut previous_ended_count = 0;
    player.replay(&mut |console| {
        end = console.ticks();
        let audio = console.get_audio_frame();
        let timeline = console.timeline();
        sounds.extend(describe_started_effects(&previous_audio, &audio).map(|text| (end, text)));
        let ended_count = timeline.map_or(0, |timeline| timeline.run().game_counts().ended);
        if ended_count > previous_ended_count
            && let Some(text) = timeline.and_then(describe_game_result)
        {
            results.push((end, text));
        }
        previous_audio = audio;
        previous_ended_count = ended_count;
        ControlFlow::Continue(())
    })?;
    // An input event is marked on the tick that consumes it.
    let input: Vec<_> =
        player.inputs().iter().filter_map(|(tick, input)| Some((end.min(tick + 1), describe_input(input)?))).collect();
    let checks = player
        .mismatches()
        .iter()
        .map(|check| (check.tick, format!("the check on line {} no longer matches", check.line)));
    let failures: Vec<_> = checks.chain(player.failure().map(|reason| (end, reason.to_owned()))).collect();
    Ok(json!({ "end": end, "input": input, "sounds": sounds, "results": results, "failures": failures }))
}

/// Describes the first chip effect, and each track effect, that `current` has and `previous` has not.
fn describe_started_effects(previous: &AudioFrame, current: &AudioFrame) -> impl Iterator<Item = String> {
    let started_channel =
        current.chip.iter().zip(&previous.chip).position(|(current, previous)| current.effect && !previous.effect);
    let started_tracks = list_voices(&current.tracks).filter(move |(_, voice)| {
        voice.role == TrackRole::Effect && list_voices(&previous.tracks).all(|(_, old)| !old.is_same_voice(voice))
    });
    let chip_text = started_channel.map(|channel| format!("a sound on channel {}", channel + 1));
    chip_text.into_iter().chain(started_tracks.map(|(track, _)| format!("the effect {}", track.name)))
}

/// Describes the game result of the latest tick of `timeline`.
///
/// The console has already consumed that tick's cart commands, so the tick is simulated again.
fn describe_game_result(timeline: &Timeline) -> Option<String> {
    let mut run = timeline.fork_at(timeline.run().ticks().checked_sub(1)?, 0)?.run().clone();
    apply_pending_events(&mut run, timeline.events());
    run.tick();
    run.take_commands().into_iter().find_map(|command| match command {
        CartCommand::FinishGame { mode, score, .. } => Some(format!("{mode} ended with {score}")),
        _ => None,
    })
}

fn describe_input(input: &ScriptInput) -> Option<String> {
    Some(match input {
        ScriptInput::Event(Event::Press(0, button)) => format!("press {}", button.name()),
        ScriptInput::Event(Event::Press(pad, button)) => format!("press {}:{}", pad + 1, button.name()),
        ScriptInput::Event(Event::Type(character)) => format!("type {character}"),
        ScriptInput::Event(Event::PointerButton(true)) => "click".into(),
        ScriptInput::Event(Event::FromSeat(seat, event)) => {
            format!("seat {} {}", seat + 1, describe_input(&ScriptInput::Event(Event::clone(event)))?)
        }
        ScriptInput::Event(Event::PickRow(key)) => format!("pick {key}"),
        ScriptInput::Event(Event::Edit(edit)) => format!("edit {}", edit.path),
        _ => return None,
    })
}
