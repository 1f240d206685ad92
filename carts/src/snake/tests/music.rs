//! Looping and harmony of the music tracks, checked on the sequencer's output.

use oxcade_core::runtime_api::{ChipFrame, ContextRuntimeExt, Wave};

use super::*;
use crate::snake::cutscene::CutsceneKind;
use crate::snake::world::World;
use crate::snake::{Snake, sounds};

/// Returns each track with its ticks per step, and its scale in semitones above A.
fn list_music_tracks() -> [(&'static Sound, usize, [i32; 7]); 11] {
    const WHITE_KEYS: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
    const A_MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
    const ONE_FLAT: [i32; 7] = [0, 1, 3, 5, 7, 8, 10];
    [
        (sounds::get_world_music(World::Lawn), 14, WHITE_KEYS),
        (sounds::get_world_music(World::Garden), 13, WHITE_KEYS),
        (sounds::get_world_music(World::Dunes), 13, [0, 1, 3, 5, 6, 9, 10]),
        (sounds::get_world_music(World::Glacier), 16, [0, 2, 3, 5, 7, 9, 10]),
        (sounds::get_world_music(World::Caverns), 16, ONE_FLAT),
        (sounds::get_world_music(World::Volcano), 10, [1, 3, 5, 6, 8, 10, 11]),
        (sounds::get_world_music(World::Stars), 11, WHITE_KEYS),
        (sounds::get_world_music(World::Castle), 13, ONE_FLAT),
        (sounds::get_world_music(World::Hive), 9, A_MAJOR),
        (sounds::get_cutscene_music(CutsceneKind::World(World::Garden)), 9, WHITE_KEYS),
        (sounds::get_cutscene_music(CutsceneKind::Game), 13, A_MAJOR),
    ]
}

/// Returns the audio frame at the second tick of each step, over two loops of `track`.
fn sample_audio_frames(track: &'static Sound, ticks_per_step: usize) -> Vec<ChipFrame> {
    let mut ctx = Context::new(&Snake::INFO, 0);
    ctx.music(track);
    let ticks = (0..2 * track.ticks()).map(|_| {
        ctx.end_tick();
        ctx.get_audio_frame().chip
    });
    ticks.skip(1).step_by(ticks_per_step).collect()
}

/// Returns the pitch classes of the audible tonal voices in `frame`, in semitones above A.
fn extract_pitch_classes(frame: &ChipFrame) -> Vec<i32> {
    let pitched = frame.iter().filter(|voice| voice.volume > 0 && voice.wave != Wave::Noise);
    pitched.map(|voice| ((f64::from(voice.millihertz) / 27_500.0).log2() * 12.0).round() as i32 % 12).collect()
}

#[test]
fn music_tracks_loop_and_are_distinct() {
    let samples = list_music_tracks().map(|(track, step, _)| sample_audio_frames(track, step));
    for (index, frames) in samples.iter().enumerate() {
        let (first, second) = frames.split_at(frames.len() / 2);
        assert!(first == second && !samples[..index].contains(frames), "track {index}");
    }
}

#[test]
fn music_stays_in_scale_without_sustained_dissonance() {
    for (index, (track, step, scale)) in list_music_tracks().into_iter().enumerate() {
        let mut has_clashed = false;
        for (step, notes) in sample_audio_frames(track, step).iter().map(extract_pitch_classes).enumerate() {
            let clashes = notes.iter().any(|a| notes.iter().any(|b| matches!(a - b, 1 | 6 | 11)));
            // A semitone or tritone is allowed for one step, as a passing note, except in the title track.
            let is_dissonant = clashes && (has_clashed || index == 0);
            assert!(
                notes.iter().all(|note| scale.contains(note)) && !is_dissonant,
                "track {index}, step {step}: {notes:?}"
            );
            has_clashed = clashes;
        }
    }
}
