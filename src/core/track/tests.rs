use super::*;
use crate::runtime_api::ContextRuntimeExt;
use crate::{Context, Info, Rng, Sound};

static INFO: Info = Info::new("tracks", "Tracks");

/// Returns a track of `tick_count` ticks at 6 kHz, or 100 samples a tick, whose loop starts at `loop_tick`.
const fn create_track(id: u64, tick_count: u32, loop_tick: u32) -> Track {
    let sample_count = tick_count * 100;
    let format = TrackFormat::MonoPcm;
    let info = TrackInfo {
        id,
        format,
        sample_rate: 6000,
        sample_count,
        loop_start: loop_tick * 100,
        loop_end: sample_count,
        loop_tail_count: 0,
    };
    Track { name: "test.wav", info, data: &[], beats: &[], rows: &[] }
}

static THEME: Track = Track {
    beats: &[0, 250, 500, 750],
    rows: &[
        RowStart { sample_index: 0, order: 0, row: 0 }.to_bytes(),
        RowStart { sample_index: 500, order: 1, row: 7 }.to_bytes(),
    ],
    ..create_track(1, 10, 5)
};
static BATTLE: Track = create_track(2, 600, 0);
static BOOM: Track = create_track(3, 40, 0);

fn run_ticks(ctx: &mut Context, tick_count: u32) -> Vec<TrackVoice> {
    for _ in 0..tick_count {
        ctx.end_tick();
    }
    ctx.get_audio_frame().tracks.to_frame().voices.to_vec()
}

fn list_audible_ids(voices: &[TrackVoice]) -> Vec<u64> {
    voices.iter().filter(|voice| voice.volume > 0).map(|voice| voice.info.id).collect()
}

#[test]
fn position_has_an_intro_and_then_loops() {
    let mut ctx = Context::new(&INFO, 0);
    let positions: Vec<MusicPosition> = (0..16)
        .map(|_| {
            ctx.play_music(&THEME);
            let position = ctx.music_position().unwrap();
            ctx.end_tick();
            position
        })
        .collect();
    let list = |get_field: fn(&MusicPosition) -> u32| positions.iter().map(get_field).collect::<Vec<_>>();
    assert_eq!(list(|position| position.ticks), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 5, 6, 7, 8, 9, 5]);
    assert_eq!(list(|position| position.loop_count), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]);
    assert_eq!(list(|position| position.beat.unwrap()), [0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 2, 2, 2, 3, 3, 2]);
    assert_eq!(list(|position| position.is_beat_start.into()), [1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1]);
    assert_eq!(
        [4, 5].map(|tick| (positions[tick].order, positions[tick].row)),
        [(Some(0), Some(0)), (Some(1), Some(7))]
    );
    assert_eq!([1, 3, 4].map(|beat| THEME.get_beat_tick(beat)), [Some(3), Some(8), None]);
}

#[test]
fn position_counts_every_tick_and_beat_at_any_sample_rate() {
    let mut rng = Rng::new(1);
    for _ in 0..50 {
        let sample_rate = 1000 + rng.below(95_000) as u32;
        let beat_length = sample_rate / 4 + rng.below(500) as u32;
        let beats = (0..4).map(|beat| beat * beat_length).collect::<Vec<_>>().leak();
        let info = TrackInfo { sample_rate, sample_count: sample_rate * 4, loop_end: sample_rate * 4, ..BATTLE.info };
        let track: &Track = Box::leak(Box::new(Track { info, beats, ..create_track(0, 1, 0) }));
        let mut ctx = Context::new(&INFO, 0);
        ctx.play_music(track);
        for tick in 0..track.ticks() {
            let position = ctx.music_position().unwrap();
            assert_eq!(position.ticks, tick, "{sample_rate} Hz");
            assert_eq!(position.is_beat_start, track.get_beat_tick(position.beat.unwrap()) == Some(tick));
            ctx.end_tick();
        }
    }
}

#[test]
fn crossfade_keeps_constant_power() {
    let mut ctx = Context::new(&INFO, 0);
    ctx.play_music(&THEME);
    run_ticks(&mut ctx, 5);
    for _ in 0..30 {
        ctx.play_music(BATTLE.fade(30));
        let power: f32 = run_ticks(&mut ctx, 1).iter().map(|voice| (f32::from(voice.volume) / 1e4).powi(2)).sum();
        assert!((power - 1.0).abs() < 0.001, "{power}");
    }
    assert_eq!(list_audible_ids(&run_ticks(&mut ctx, 1)), [2]);
    for tick in 0..20 {
        ctx.fade_out_music(20);
        assert_eq!(list_audible_ids(&run_ticks(&mut ctx, 1)).len(), usize::from(tick < 19));
    }
    assert_eq!((ctx.music_position(), run_ticks(&mut ctx, 60)), (None, vec![]));
}

#[test]
fn new_music_does_not_shorten_a_fade_out() {
    let mut ctx = Context::new(&INFO, 0);
    ctx.play_music(&THEME);
    ctx.fade_out_music(20);
    ctx.play_music(&BATTLE);
    assert_eq!(list_audible_ids(&run_ticks(&mut ctx, 19)), [1, 2]);
    assert_eq!(list_audible_ids(&run_ticks(&mut ctx, 1)), [2]);
}

#[test]
fn music_that_plays_once_restarts_only_on_a_separate_call() {
    let mut ctx = Context::new(&INFO, 0);
    for tick in 0..30 {
        ctx.play_music(THEME.once());
        assert_eq!(ctx.music_position().is_some(), tick < 10);
        assert_eq!(run_ticks(&mut ctx, 1).len(), usize::from(tick < 10));
    }
    run_ticks(&mut ctx, 1);
    ctx.play_music(THEME.once().start_at(4));
    assert_eq!(ctx.music_position().unwrap().ticks, 4);
}

#[test]
fn chip_music_and_tracks_replace_each_other() {
    static TUNE: Sound = Sound::new("c4*99");
    let mut ctx = Context::new(&INFO, 0);
    let observe = |ctx: &mut Context| (run_ticks(ctx, 1).len(), ctx.get_audio_frame().chip[3].volume > 0);
    ctx.music(&TUNE);
    ctx.play_music(&THEME);
    assert_eq!(observe(&mut ctx), (1, false));
    ctx.music(&TUNE);
    assert_eq!(observe(&mut ctx), (0, true));
    ctx.play_music(&THEME);
    ctx.stop_music();
    assert_eq!(observe(&mut ctx), (0, false));
}

#[test]
fn burst_of_effects_replaces_neither_music_nor_loops() {
    let mut ctx = Context::new(&INFO, 0);
    ctx.play_music(&BATTLE);
    ctx.play_effect(THEME.looped());
    for tick in 1..30 {
        ctx.play_effect(&BOOM);
        ctx.play_effect(&BOOM);
        assert_eq!(list_audible_ids(&run_ticks(&mut ctx, 1)), [vec![2, 1], vec![3; tick.min(16)]].concat());
    }
}

#[test]
fn loop_changes_pitch_without_a_jump_and_stops_by_tag() {
    let mut ctx = Context::new(&INFO, 0);
    ctx.play_effect(BOOM.looped());
    ctx.play_effect(BOOM.looped().tag(1));
    run_ticks(&mut ctx, 100);
    ctx.play_effect(BOOM.looped().pitch(150).pan(-500).volume(50));
    let parameters = |voice: &TrackVoice| (voice.played_count, voice.pan, voice.volume);
    assert_eq!(
        run_ticks(&mut ctx, 3).iter().map(parameters).collect::<Vec<_>>(),
        [(10_300, -100, 5000), (10_200, 0, 10_000)]
    );
    ctx.stop_effect(&BOOM);
    assert_eq!(run_ticks(&mut ctx, 60).iter().map(|voice| voice.tag).collect::<Vec<_>>(), [1]);
}

#[test]
fn extreme_settings_do_not_overflow() {
    let mut ctx = Context::new(&INFO, 0);
    for value in [i32::MIN, i32::MAX] {
        let playback = THEME.volume(value).pan(value).pitch(value).fade(u32::MAX).start_at(u32::MAX);
        ctx.play_music(playback);
        ctx.play_effect(playback.looped());
        assert!((5..10).contains(&ctx.music_position().unwrap().ticks));
        ctx.fade_out_music(u32::MAX);
        ctx.stop_effect(playback);
        assert!(!run_ticks(&mut ctx, 2).is_empty());
    }
}
