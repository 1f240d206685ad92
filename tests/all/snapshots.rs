//! Snapshots: Continue, replays, hot reloads and edits of a cart that serializes its state.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_console::script::{Replay, ScriptPlayer, encode_challenge};
use oxcade_console::{Launch, SessionConfig};
use oxcade_headless::playtest::{FaultKind, run_random_episodes};
use oxcade_runtime::script::{ScriptHeader, write_game_replay};
use serde::{Deserialize, Serialize};

use crate::support::{Storage, TestPlayer, create_config, create_key_down};

static TILES: Sheet = Sheet::art(2, 2, "77 ee\n77 ee");
static MUSIC: Sound = Sound::new("step=7 c4 d4 e4 f4 g4");

/// The flags of `Walker`'s second parameter.
const WITH_TITLE: u8 = 1;
const RAISED_REVISION: u8 = 2;
const WITHOUT_SNAPSHOTS: u8 = 4;
/// B also adds speed, which is not serialized, and the game has no end.
const SKIPS_STAMINA: u8 = 8;
const PANICS_ON_B: u8 = 16;

/// Walks `SPEED` pixels per tick, and twice as far from revision 2. B turns around and X ends the game.
/// On its title, A starts or continues a game, and Y starts one with private text.
#[derive(Clone, Serialize, Deserialize)]
struct Walker<const SPEED: i32, const FLAGS: u8> {
    is_title: bool,
    is_over: bool,
    name: String,
    hero: Hero,
    map: TileMap,
    #[serde(skip)]
    speed_factor: i32,
    #[serde(skip)]
    stamina: i32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Hero {
    x: i32,
    direction: i32,
    luck: i32,
}

impl<const SPEED: i32, const FLAGS: u8> Walker<SPEED, FLAGS> {
    fn create(is_title: bool, name: &str, ctx: &mut Context) -> Self {
        ctx.music(&MUSIC);
        Self {
            is_title,
            is_over: false,
            name: name.into(),
            hero: Hero { x: ctx.saved("start"), direction: 1, luck: 0 },
            map: TileMap::blank(&TILES, 100, 20),
            speed_factor: ctx.revision() as i32,
            stamina: 0,
        }
    }
}

impl<const SPEED: i32, const FLAGS: u8> Cart for Walker<SPEED, FLAGS> {
    const INFO: Info = Info::new("walker", "Walker").revision(if FLAGS & RAISED_REVISION == 0 { 1 } else { 2 });
    snapshots!(TILES);

    fn new(ctx: &mut Context) -> Self {
        if FLAGS & WITH_TITLE == 0 {
            ctx.begin();
        }
        Self::create(FLAGS & WITH_TITLE != 0, "", ctx)
    }

    fn is_title(&self) -> bool {
        self.is_title
    }

    fn dealt(deal: &Deal, ctx: &mut Context) -> Result<Self, Problem> {
        Ok(Self::create(false, deal.text("name").unwrap_or_default(), ctx))
    }

    fn restored(&mut self, ctx: &mut Context) {
        self.speed_factor = ctx.revision() as i32;
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        if self.is_title {
            if pad.pressed(Button::A) && ctx.can_continue() {
                ctx.continue_game();
            } else if pad.pressed(Button::A) {
                ctx.start_game(Deal::new());
            } else if pad.pressed(Button::Y) {
                ctx.start_game(Deal::new().with_private_text("name", "Adaline", "Player"));
            }
        } else if !self.is_over {
            if pad.pressed(Button::B) {
                assert_eq!(FLAGS & PANICS_ON_B, 0);
                self.hero.direction *= -1;
                self.stamina += i32::from(FLAGS & SKIPS_STAMINA != 0);
            }
            self.hero.x += self.hero.direction * SPEED * self.speed_factor + self.stamina;
            self.hero.luck = ctx.rng().below(1000);
            self.map.set_tile(Point::new(self.hero.x.rem_euclid(100), self.hero.luck % 20), self.hero.luck % 2);
            if pad.pressed(Button::X) && FLAGS & SKIPS_STAMINA == 0 {
                self.is_over = true;
                ctx.finish("Walk", self.hero.x);
            }
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.map(&self.map, 0, 0);
        screen.text(screen.ticks(), 0, 100, Color::WHITE);
    }

    fn state(&self, state: &mut State) {
        state.add("x", self.hero.x);
        state.add("luck", self.hero.luck);
    }
}

/// `Walker` with no snapshots, or with a different serialized form, as `FLAGS` selects.
#[derive(Clone, Serialize, Deserialize)]
struct Wrapped<const SPEED: i32, const FLAGS: u8> {
    walker: Walker<SPEED, FLAGS>,
}

impl<const SPEED: i32, const FLAGS: u8> Cart for Wrapped<SPEED, FLAGS> {
    const INFO: Info = Walker::<SPEED, FLAGS>::INFO;
    const SNAPSHOTS: Option<&'static oxcade::Snapshots> =
        if FLAGS & WITHOUT_SNAPSHOTS == 0 { Some(&const { oxcade::Snapshots::of::<Self>(&[]) }) } else { None };

    fn new(ctx: &mut Context) -> Self {
        Self { walker: Walker::new(ctx) }
    }

    fn restored(&mut self, ctx: &mut Context) {
        self.walker.restored(ctx);
    }

    fn update(&mut self, ctx: &mut Context) {
        self.walker.update(ctx);
    }

    fn draw(&self, screen: &mut Screen) {
        self.walker.draw(screen);
    }

    fn state(&self, state: &mut State) {
        self.walker.state(state);
    }
}

/// The keys of the buttons A, B, X and Y.
const KEY_A: &str = "KeyZ";
const KEY_B: &str = "Backspace";
const KEY_X: &str = "KeyX";
const KEY_Y: &str = "KeyC";

fn get_x(player: &mut TestPlayer) -> i64 {
    player.get_state_value("x").as_i64().unwrap()
}

fn measure_speed(player: &mut TestPlayer) -> i64 {
    let start = get_x(player);
    player.run_ticks(1);
    get_x(player) - start
}

/// Starts a game of `C`, and plays it for about `tick_count` ticks.
fn play_game<C: Cart>(tick_count: u32) -> TestPlayer {
    let mut player = TestPlayer::with_cart::<C>("");
    player.tap_keys(KEY_A);
    player.run_ticks(tick_count);
    player
}

/// Continues the game in the storage of `previous` with the build `C`.
fn continue_game<C: Cart>(previous: &mut TestPlayer) -> TestPlayer {
    let mut player = TestPlayer::from_storage_of(previous, &[Cartridge::of::<C>()], "");
    player.tap_keys("Enter");
    player
}

fn hot_reload<C: Cart>(previous: &mut TestPlayer) -> TestPlayer {
    let launch = Launch::HotReload { replay: previous.session().write_latest_replay().unwrap().unwrap() };
    TestPlayer::start(SessionConfig { launch, ..create_config(&[Cartridge::of::<C>()], "") }, Storage::new(""))
}

fn get_suspended_file(player: &mut TestPlayer) -> String {
    player.get_stored_files().into_values().next().unwrap()
}

fn assert_closed_game_gets_new_rules<Old: Cart, New: Cart>(expected_speed: i64) {
    let mut first = play_game::<Old>(200);
    first.close().unwrap();
    let mut second = continue_game::<New>(&mut first);
    assert_eq!(second.get_state(), first.get_state());
    assert_eq!(second.session().console_mut().draw().hash(), first.session().console_mut().draw().hash());
    let get_game_ticks = |player: &TestPlayer| player.console().timeline().unwrap().run().get_game_ticks();
    assert_eq!(get_game_ticks(&second), get_game_ticks(&first));
    assert_eq!(measure_speed(&mut second), expected_speed);
    first.run_ticks(1);
    assert_eq!(second.get_state_value("luck"), first.get_state_value("luck"));
    let get_music = |player: &TestPlayer| player.console().timeline().unwrap().run().get_audio_frame().chip;
    assert_eq!(get_music(&second), get_music(&first));

    second.tap_keys(KEY_X);
    let score = get_x(&mut second);
    assert_eq!(second.get_stored_results(), [(score as i32, false)]);
    let best_replay = get_suspended_file(&mut second);
    let replay = Replay::open(&[Cartridge::of::<New>()], &best_replay, ScriptHeader::default()).unwrap();
    assert_eq!((replay.warning, &replay.timeline.run().state()["x"]), (None, &score.into()));
    assert!(replay.timeline.boot().snapshot.is_some() && replay.timeline.end_tick() < 100);
}

#[test]
fn continue_applies_changed_rules_with_and_without_a_title() {
    assert_closed_game_gets_new_rules::<Walker<1, 0>, Walker<3, 0>>(3);
    assert_closed_game_gets_new_rules::<Walker<1, WITH_TITLE>, Walker<3, WITH_TITLE>>(3);
}

#[test]
fn continue_applies_a_raised_revision() {
    assert_closed_game_gets_new_rules::<Walker<1, 0>, Walker<1, RAISED_REVISION>>(2);
    assert_closed_game_gets_new_rules::<Walker<1, WITH_TITLE>, Walker<1, { WITH_TITLE | RAISED_REVISION }>>(2);
}

#[test]
fn kill_loses_no_input_and_with_changed_rules_at_most_a_second() {
    let mut first = play_game::<Walker<1, 0>>(500);
    first.tap_keys(KEY_B);
    assert_eq!(continue_game::<Walker<1, 0>>(&mut first).get_state(), first.get_state());
    first.run_ticks(200);
    for _ in 0..12 {
        first.run_ticks(7);
        let difference = get_x(&mut continue_game::<Walker<2, 0>>(&mut first)) - get_x(&mut first);
        assert!(difference.abs() <= 60, "{difference}");
    }
}

#[test]
fn file_of_a_long_game_stays_small_and_continue_replays_only_its_end() {
    let mut first = play_game::<Walker<1, WITH_TITLE>>(230_000);
    first.tap_keys(KEY_B);
    let file = get_suspended_file(&mut first);
    assert!(file.len() < 300_000, "{}", file.len());
    let mut second = continue_game::<Walker<1, WITH_TITLE>>(&mut first);
    assert_eq!(second.get_state(), first.get_state());
    assert!(second.console().timeline().unwrap().end_tick() < 200);
}

#[test]
fn snapshot_that_does_not_decode_falls_back_to_a_replay_that_verifies() {
    let mut first = play_game::<Walker<1, 0>>(5000);
    first.close().unwrap();
    assert_eq!(continue_game::<Wrapped<1, 0>>(&mut first).get_state(), first.get_state());
    assert_eq!(continue_game::<Wrapped<1, WITHOUT_SNAPSHOTS>>(&mut first).get_state(), first.get_state());
    let mut changed = continue_game::<Wrapped<2, 0>>(&mut first);
    assert_eq!(changed.get_screen_name(), "message");
    assert_eq!(get_suspended_file(&mut changed), get_suspended_file(&mut first));
}

#[test]
fn practice_flag_survives_continue_and_rewind_stops_at_the_snapshot() {
    let mut first = play_game::<Walker<1, WITH_TITLE>>(200);
    first.hold_key("F8", 3);
    first.close().unwrap();
    let mut second = continue_game::<Walker<2, WITH_TITLE>>(&mut first);
    assert!(second.console().is_practice());
    second.run_ticks(20);
    second.receive(create_key_down("F8"));
    second.run_ticks(100);
    assert_eq!(second.get_state(), first.get_state());
}

#[test]
fn shared_replay_of_a_continued_game_omits_unread_saves_and_private_text() {
    type Game = Walker<1, WITH_TITLE>;
    let share_continued_game = |start_key| {
        let header = "saved \"secret\" 7\ndocument \"diary\" \"secret\"";
        let mut first = TestPlayer::start(create_config(&[Cartridge::of::<Game>()], header), Storage::new(""));
        first.tap_keys(start_key);
        first.close().unwrap();
        assert!(get_suspended_file(&mut first).contains("secret"));
        write_game_replay(continue_game::<Game>(&mut first).console().timeline().unwrap(), false)
    };
    let replay = share_continued_game(KEY_A).unwrap();
    assert!(replay.contains("\nsnapshot {") && !replay.contains("secret"), "{replay}");
    assert!(share_continued_game(KEY_Y).unwrap_err().message.contains("names"));
}

fn assert_race_starts_at_snapshot_as_practice<C: Cart>() {
    let carts = [Cartridge::of::<C>()];
    let mut first = play_game::<C>(200);
    first.close().unwrap();
    let mut second = continue_game::<C>(&mut first);
    second.run_ticks(50);
    second.tap_keys(KEY_X);
    let (_, code) = encode_challenge(&carts, &get_suspended_file(&mut second)).unwrap();
    let config = SessionConfig { launch: Launch::Challenge(code), ..create_config(&carts, "") };
    let mut rival = TestPlayer::start(config, Storage::new(""));
    rival.tap_keys("Enter");
    assert_eq!(rival.get_state(), first.get_state());
    assert_eq!(rival.console().get_ghost_score(), Some(get_x(&mut second)));
    rival.tap_keys(KEY_X);
    assert!(matches!(rival.get_stored_results()[..], [(_, true)]));
}

#[test]
fn race_against_a_continued_game_starts_at_its_snapshot_as_practice() {
    assert_race_starts_at_snapshot_as_practice::<Walker<1, 0>>();
    assert_race_starts_at_snapshot_as_practice::<Walker<1, WITH_TITLE>>();
}

#[test]
fn hot_reload_keeps_the_history_or_else_the_state() {
    let mut first = play_game::<Walker<1, WITH_TITLE>>(200);
    let mut unchanged = hot_reload::<Walker<1, WITH_TITLE>>(&mut first);
    assert_eq!(unchanged.get_toasts(), ["Back at tick 201. Press a key to go on."]);
    let mut changed = hot_reload::<Walker<3, WITH_TITLE>>(&mut unchanged);
    assert_eq!(changed.get_state(), first.get_state());
    changed.tap_keys(KEY_B);
    assert_eq!(measure_speed(&mut changed), -3);
    assert_eq!(hot_reload::<Walker<5, WITH_TITLE>>(&mut changed).get_state(), changed.get_state());
}

#[test]
fn hot_reload_after_a_panic_replays_its_input_or_else_returns_to_the_tick_before() {
    let mut first = play_game::<Walker<1, PANICS_ON_B>>(200);
    first.tap_keys(KEY_B);
    let mut unfixed = hot_reload::<Walker<1, PANICS_ON_B>>(&mut first);
    assert_eq!(unfixed.get_screen_name(), "message");
    assert_eq!(get_x(&mut hot_reload::<Walker<1, 0>>(&mut unfixed)), 200);
    assert_eq!(get_x(&mut hot_reload::<Walker<3, 0>>(&mut unfixed)), 201);
}

#[test]
fn hot_reload_keeps_a_snapshot_that_does_not_decode_until_the_player_starts_over() {
    let mut first = hot_reload::<Walker<2, 0>>(&mut play_game::<Walker<1, 0>>(200));
    let mut broken = hot_reload::<Wrapped<2, 0>>(&mut first);
    assert_eq!((broken.get_screen_name(), get_x(&mut broken)), ("message", 0));
    assert_eq!(hot_reload::<Walker<2, 0>>(&mut broken).get_state(), first.get_state());
    broken.tap_keys("Enter");
    broken.run_ticks(40);
    assert_eq!(hot_reload::<Wrapped<2, 0>>(&mut broken).get_state(), broken.get_state());
}

#[test]
fn hot_reload_without_snapshots_names_the_tick_of_the_divergence() {
    for (tick_count, expected) in [(100, "at tick 102"), (7300, "between ticks 7261 and 7320")] {
        let mut first = play_game::<Wrapped<1, WITHOUT_SNAPSHOTS>>(tick_count);
        first.tap_keys(KEY_B);
        first.run_ticks(100);
        let second = hot_reload::<Wrapped<1, { WITHOUT_SNAPSHOTS | SKIPS_STAMINA }>>(&mut first);
        assert_eq!(second.get_toasts(), [format!("The run diverged {expected}. Press a key to go on.")]);
    }
}

#[test]
fn playtest_detects_a_skipped_field_only_if_it_matters() {
    let flags = ScriptHeader { cart: Some("walker".into()), ..ScriptHeader::default() };
    let playtest = |cartridge| run_random_episodes(&[cartridge], &flags, 1000, &|_| {}).unwrap();
    assert!(playtest(Cartridge::of::<Walker<1, WITH_TITLE>>()).is_none());
    let failure = playtest(Cartridge::of::<Walker<1, SKIPS_STAMINA>>()).unwrap();
    assert_eq!(failure.fault.kind, FaultKind::SnapshotDivergence);
    assert!(failure.line_count <= 3, "{}", failure.script);
}

#[test]
fn edit_line_changes_one_value_and_reports_bad_input() {
    let play = |cartridge, script: &str| {
        let mut player = ScriptPlayer::new(&[cartridge], ScriptHeader::default());
        player.play(script, &mut |_, _| Ok(())).map(|()| player).map_err(|problem| problem.message)
    };
    let walker = Cartridge::of::<Walker<1, 0>>();
    let mut player = play(walker, "wait 60\nedit hero.x 500\nwait 70").unwrap();
    let console = player.console().unwrap();
    assert!(console.state()["x"] == 570 && console.is_practice());
    let replay = write_game_replay(console.timeline().unwrap(), false).unwrap();
    assert_eq!(play(walker, &replay).unwrap().mismatches(), []);
    for (cartridge, line, expected) in [
        (walker, "edit hero.y 1", "the snapshot has no value called 'hero.y'"),
        (walker, "edit hero.x true", "invalid type: boolean `true`, expected i32, in 'hero.x'"),
        (walker, "edit name Ada", "an edit takes a path and a JSON value"),
        (walker, "snapshot {\"cart\":1}", "the snapshot does not decode"),
        (Cartridge::of::<Wrapped<1, WITHOUT_SNAPSHOTS>>(), "edit hero.x 1", "walker has no snapshots"),
    ] {
        let message = play(cartridge, line).err().unwrap();
        assert!(message.contains(expected), "{message}");
    }
}
