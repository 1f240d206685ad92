//! Tracks in the console: their offset through a pause, a rewind, Continue, a replay and a match.

use oxcade::Cartridge;
use oxcade::imported::{AssetList, TrackFormat, TrackInfo};
use oxcade::prelude::*;
use oxcade_console::script::Replay;
use oxcade_core::runtime_api::{BootConfig, CartInstance, ContextRuntimeExt, TrackFrame, TrackRole};
use oxcade_runtime::script::ScriptHeader;
use serde::{Deserialize, Serialize};

use crate::support::{Cluster, TestPlayer};

const SAMPLES_PER_TICK: u64 = 100;

/// Returns a track of ten minutes. The console never decodes it, so it needs no data.
const fn create_track(id: u64, name: &'static str) -> Track {
    let (format, sample_count) = (TrackFormat::MonoPcm, 3_600_000);
    let info = TrackInfo {
        id,
        format,
        sample_rate: 6000,
        sample_count,
        loop_start: 0,
        loop_end: sample_count,
        loop_tail_count: 0,
    };
    Track { name, info, data: &[], beats: &[], rows: &[] }
}

static THEME: Track = create_track(1, "theme.ogg");
static ENGINE: Track = create_track(2, "engine.ogg");

const TRACKS: AssetList = &[("THEME", &THEME), ("ENGINE", &ENGINE)];

const WITHOUT_SNAPSHOTS: u8 = 0;
const WITH_SNAPSHOTS: u8 = 1;
const WITH_UNLISTED_TRACKS: u8 = 2;

/// The title and the game play `THEME`. In a game, B restarts it, and X scores its position.
#[derive(Clone, Serialize, Deserialize)]
struct Drummer<const KIND: u8> {
    is_title: bool,
    position: Option<u32>,
}

impl<const KIND: u8> Cart for Drummer<KIND> {
    const INFO: Info = Info::new("drummer", "Drummer");
    const SNAPSHOTS: Option<&'static oxcade::Snapshots> = match KIND {
        WITH_SNAPSHOTS => Some(&const { oxcade::Snapshots::of::<Self>(TRACKS) }),
        WITH_UNLISTED_TRACKS => Some(&const { oxcade::Snapshots::of::<Self>(&[]) }),
        _ => None,
    };

    fn new(ctx: &mut Context) -> Self {
        ctx.play_music(&THEME);
        Self { is_title: true, position: None }
    }

    fn dealt(_: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        assert_eq!(ctx.music_position(), None, "a game must not observe the title's music");
        ctx.play_music(&THEME);
        ctx.play_effect(ENGINE.looped().pitch(200));
        Ok(Self { is_title: false, position: None })
    }

    fn is_title(&self) -> bool {
        self.is_title
    }

    fn players(&self) -> usize {
        2
    }

    fn update(&mut self, ctx: &mut Context) {
        if ctx.input().pressed(Button::B) {
            ctx.stop_music();
            ctx.play_music(&THEME);
        }
        self.position = ctx.music_position().map(|position| position.ticks);
        if self.is_title && ctx.input().pressed(Button::A) {
            if ctx.can_continue() { ctx.continue_game() } else { ctx.start_game(Deal::new()) }
        } else if ctx.input().pressed(Button::X) {
            ctx.finish("Drum", self.position.unwrap_or(0) as i32);
            ctx.leave_game(Deal::new());
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("position", self.position);
    }
}

fn start_game<C: Cart>() -> TestPlayer {
    let mut player = TestPlayer::with_cart::<C>("");
    player.run_ticks(77);
    player.tap_keys("Enter");
    player.run_ticks(200);
    player
}

fn get_last_frame(player: &mut TestPlayer) -> TrackFrame {
    player.platform().audio_frames.last().unwrap().tracks.to_frame()
}

/// Returns the offset in ticks of each audible track in the last frame that the host was given.
fn list_offsets(player: &mut TestPlayer) -> Vec<u64> {
    let voices = get_last_frame(player).voices.into_iter().filter(|voice| voice.volume > 0);
    voices.map(|voice| voice.played_count / SAMPLES_PER_TICK).collect()
}

/// Asserts that the music and the engine are where the game's own tick count says.
fn assert_tracks_follow_game(player: &mut TestPlayer) {
    let last_tick = u64::from(player.console().timeline().unwrap().run().instance().context().ticks()) - 1;
    assert_eq!(list_offsets(player), [last_tick, 2 * last_tick]);
    assert_eq!(player.get_state_value("position"), last_tick);
}

#[test]
fn pause_and_rewind_resume_tracks_at_their_offsets() {
    let mut player = start_game::<Drummer<WITHOUT_SNAPSHOTS>>();
    assert_tracks_follow_game(&mut player);
    assert_eq!((get_last_frame(&mut player).music_level, get_last_frame(&mut player).effects_level), (7, 8));
    player.tap_keys("Escape");
    player.run_ticks(100);
    assert_eq!(get_last_frame(&mut player).tick, None);
    player.tap_keys("Escape");
    player.run_ticks(90);
    assert_tracks_follow_game(&mut player);
    let offset_before_rewind = list_offsets(&mut player)[0];
    player.hold_key("F8", 70);
    player.run_ticks(90);
    assert_tracks_follow_game(&mut player);
    assert!(list_offsets(&mut player)[0] < offset_before_rewind);
}

fn continue_game<Old: Cart, New: Cart>() -> TestPlayer {
    let mut first = start_game::<Old>();
    first.close().unwrap();
    let mut second = TestPlayer::from_storage_of(&mut first, &[Cartridge::of::<New>()], "");
    second.tap_keys("Enter");
    second.run_ticks(90);
    assert!(second.console().timeline().unwrap().run().instance().context().ticks() > 200);
    second
}

#[test]
fn continue_resumes_tracks_from_a_replay_or_a_snapshot() {
    assert_tracks_follow_game(&mut continue_game::<Drummer<WITHOUT_SNAPSHOTS>, Drummer<WITHOUT_SNAPSHOTS>>());
    assert_tracks_follow_game(&mut continue_game::<Drummer<WITH_UNLISTED_TRACKS>, Drummer<WITH_UNLISTED_TRACKS>>());
    assert_tracks_follow_game(&mut continue_game::<Drummer<WITH_SNAPSHOTS>, Drummer<WITH_SNAPSHOTS>>());
}

#[test]
fn snapshot_restores_tracks_and_omits_those_that_the_cart_has_removed() {
    let player = start_game::<Drummer<WITH_SNAPSHOTS>>();
    let timeline = player.console().timeline().unwrap();
    let boot = timeline.capture_boot().unwrap();
    let list_voices = |cartridge| {
        let (instance, _) = CartInstance::new(cartridge, &boot, None).unwrap();
        instance.context().get_audio_frame().tracks.to_frame().voices
    };
    let expected = timeline.run().get_audio_frame().tracks.to_frame().voices;
    assert_eq!(list_voices(Cartridge::of::<Drummer<WITH_SNAPSHOTS>>()), expected);
    assert!(list_voices(Cartridge::of::<Drummer<WITH_UNLISTED_TRACKS>>()).is_empty());
}

#[test]
fn music_that_snapshots_do_not_list_fails_the_check() {
    let check = |cartridge| CartInstance::new(cartridge, &BootConfig::default(), None).unwrap().0.check();
    let expected = "snapshots! must name the Track that imports theme.ogg";
    assert_eq!(check(Cartridge::of::<Drummer<WITH_UNLISTED_TRACKS>>()), Err(expected.into()));
    assert_eq!(check(Cartridge::of::<Drummer<WITH_SNAPSHOTS>>()), Ok(()));
    assert_eq!(check(Cartridge::of::<Drummer<WITHOUT_SNAPSHOTS>>()), Ok(()));
}

#[test]
fn replay_of_a_rhythm_game_has_its_score_and_seeks_the_music() {
    let mut player = start_game::<Drummer<WITHOUT_SNAPSHOTS>>();
    player.tap_keys("KeyX");
    player.run_ticks(5);
    let roles: Vec<_> = get_last_frame(&mut player).voices.iter().map(|voice| voice.role).collect();
    assert_eq!(roles, [TrackRole::Music], "the game's loop must not continue on the title");

    let text = player.get_stored_files().into_values().next().unwrap();
    let carts = [Cartridge::of::<Drummer<WITHOUT_SNAPSHOTS>>()];
    let mut replay = Replay::open(&carts, &text, ScriptHeader::default()).unwrap();
    assert_eq!(replay.warning, None);
    for tick in [150, 20] {
        replay.timeline.seek(tick);
        let frame = replay.timeline.run().get_audio_frame().tracks.to_frame();
        assert_eq!(
            frame.voices.iter().find(|voice| voice.volume > 0).unwrap().played_count,
            u64::from(tick - 1) * SAMPLES_PER_TICK
        );
    }
}

#[test]
fn match_corrects_the_start_of_music_that_another_player_restarted() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<Drummer<WITHOUT_SNAPSHOTS>>()], "", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.run_ticks(200);
    cluster.tap_keys_and_sync(1, "Backspace");
    let frames = cluster.map_players(get_last_frame);
    assert_eq!(frames[0].voices[0].start_tick, frames[1].voices[0].start_tick);
    for frame in frames {
        let elapsed_ticks = u64::from(frame.tick.unwrap() - frame.voices[0].start_tick);
        assert!(frame.is_predicted && elapsed_ticks < 200);
        assert_eq!(frame.voices[0].played_count, elapsed_ticks * SAMPLES_PER_TICK);
    }
}
