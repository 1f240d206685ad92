//! The playtester's guided search, on carts that random input cannot progress in, and its wall clock detection.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_headless::add_golden;
use oxcade_headless::playtest::{
    FaultKind, MemoryLimit, ProgressEvent, SearchConfig, SearchOutcome, Solution, check_script, run_playtest,
    run_random_episodes,
};
use oxcade_runtime::script::ScriptHeader;

const UNLOCK_SEQUENCE: [Button; 14] = {
    use Button::*;
    [Up, Up, Down, Down, Left, Right, Left, Right, Down, Up, Right, Right, Left, Up]
};

/// Opens after `UNLOCK_SEQUENCE`, and resets on any wrong press. If `BROKEN` is true, `draw` panics once it is open.
#[derive(Clone)]
struct CombinationLockCart<const BROKEN: bool>(usize);

impl<const BROKEN: bool> Cart for CombinationLockCart<BROKEN> {
    const INFO: Info = Info::new("lock", "Lock").options(&[Opt::number("start", "Start", 0, 1)]);

    fn new(ctx: &mut Context) -> Self {
        Self(ctx.option("start") as usize)
    }

    fn update(&mut self, ctx: &mut Context) {
        if let (Some(press), Some(&expected)) = (ctx.pad(0).presses().next(), UNLOCK_SEQUENCE.get(self.0)) {
            self.0 = if press == expected { self.0 + 1 } else { 0 };
        }
    }

    fn draw(&self, screen: &mut Screen) {
        assert!(!BROKEN || self.0 < UNLOCK_SEQUENCE.len(), "cannot draw the open state");
        screen.text(self.0, 0, 0, Color::WHITE);
        if self.0 == 9 {
            screen.text("Warm", 0, 20, Color::GOLD);
        }
    }

    fn state(&self, state: &mut State) {
        state.add("phase", if self.0 == UNLOCK_SEQUENCE.len() { "open" } else { "shut" });
        state.add("right", self.0);
    }
}

fn create_header(cart: &str) -> ScriptHeader {
    ScriptHeader { cart: Some(cart.into()), ..ScriptHeader::default() }
}

fn search_lock(search: SearchConfig) -> SearchOutcome {
    search.run(&[Cartridge::of::<CombinationLockCart<false>>()], &create_header("lock"), &|_| {}).unwrap()
}

fn create_search(condition: &str, ticks: u64) -> SearchConfig {
    SearchConfig { until: vec![condition.parse().unwrap()], ..SearchConfig::new(ticks) }
}

#[test]
fn search_reaches_goal_with_minimal_deterministic_script() {
    let scripts = [(); 2].map(|()| match search_lock(create_search("phase=open", 400_000)) {
        SearchOutcome::Reached(solution, _) => solution.script,
        other => panic!("{other:?}"),
    });
    assert_eq!(scripts[0], scripts[1]);
    assert_eq!(Harness::of::<CombinationLockCart<false>>().state(&scripts[0])["phase"], "open");
    assert!(
        !scripts[0].contains("set ") && scripts[0].lines().count() < 4 + 2 * UNLOCK_SEQUENCE.len(),
        "{}",
        scripts[0]
    );
}

#[test]
fn unreachable_goal_reports_nearest_state() {
    let SearchOutcome::Exhausted { closest: nearest, .. } = search_lock(create_search("right>99", 200_000)) else {
        panic!("the search reached an unreachable goal")
    };
    assert_eq!(nearest["right"], UNLOCK_SEQUENCE.len());
}

#[test]
fn search_finds_bug_that_random_input_misses() {
    let carts = [Cartridge::of::<CombinationLockCart<true>>()];
    let header = create_header("lock");
    assert!(run_random_episodes(&carts, &header, 100_000, &|_| {}).unwrap().is_none());
    let failure = run_playtest(&carts, &header, 400_000, &|_| {}).unwrap().unwrap();
    assert!(
        failure.fault.kind == FaultKind::Panic && failure.line_count < 2 * UNLOCK_SEQUENCE.len(),
        "{}",
        failure.script
    );
    assert!(
        check_script(&carts, &ScriptHeader::default(), &failure.script)
            .unwrap()
            .unwrap()
            .message
            .ends_with("cannot draw the open state")
    );
}

#[test]
fn generated_goldens_cover_every_phase_and_draw_call_and_pass() {
    let SearchOutcome::Exhausted { goldens, .. } =
        search_lock(SearchConfig { collects_goldens: true, ..SearchConfig::new(200_000) })
    else {
        panic!("a search without a goal must exhaust its budget")
    };
    let found: Vec<_> = goldens.iter().map(|golden| (&*golden.name, golden.lines.len())).collect();
    assert_eq!(found, [("lock-shut", 2), ("lock-open", 1)]);
    let directory = tempfile::tempdir().unwrap();
    for golden in goldens.iter().chain(&goldens) {
        add_golden(directory.path(), &golden.name, &golden.script, &golden.png, &golden.state_log).unwrap();
    }
    assert!(directory.path().join("lock-open-2.png").exists(), "a golden must never be replaced");
    let state_log = std::fs::read_to_string(directory.path().join("lock-open.state")).unwrap();
    assert!(state_log.contains("=\"open\""), "{state_log}");
    Harness::of::<CombinationLockCart<false>>().with_blessing(false).check_folder(directory.path());
}

fn find_solution<C: Cart>(search: &SearchConfig, header: &ScriptHeader) -> Solution {
    match search.run(&[Cartridge::of::<C>()], header, &|_| {}).unwrap() {
        SearchOutcome::Reached(solution, _) => solution,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_saved_script_names_the_revision() {
    let header = create_header("lock");
    let search = SearchConfig { collects_goldens: true, ..create_search("right>=3", 100_000) };
    let SearchOutcome::Reached(solution, goldens) = search_lock(search) else { panic!("the goal was not reached") };
    assert!(!goldens.is_empty());
    let search_failure =
        SearchConfig::new(400_000).run(&[Cartridge::of::<CombinationLockCart<true>>()], &header, &|_| {});
    let Ok(SearchOutcome::Failed(search_failure)) = search_failure else { panic!("{search_failure:?}") };
    for script in goldens.into_iter().map(|golden| golden.script).chain([solution.script, search_failure.script]) {
        assert!(script.contains("\ncart lock\nrevision 1\n"), "{script}");
    }
}

#[test]
fn progress_reports_ticks_and_closest_states() {
    let reports = Mutex::new((0, 0));
    let record_event = |event: ProgressEvent| match (event, &mut *reports.lock().unwrap()) {
        (ProgressEvent::Ticks(ticks), (total_ticks, _)) => *total_ticks += ticks,
        (ProgressEvent::Closest { state, .. }, (_, best)) => *best = state["right"].as_u64().unwrap().max(*best),
        (ProgressEvent::Minimizing, _) => {}
    };
    let carts = [Cartridge::of::<CombinationLockCart<false>>()];
    let outcome = create_search("right>99", 50_000).run(&carts, &create_header("lock"), &record_event);
    let Ok(SearchOutcome::Exhausted { closest, .. }) = outcome else { panic!("{outcome:?}") };
    let (total_ticks, best) = reports.into_inner().unwrap();
    assert!((50_000..55_000).contains(&total_ticks) && best > 0 && closest["right"] == best, "{total_ticks}, {best}");
}

/// Its title changes `mode` and picks a world of six levels. In Hard, a game scores one point per press, not 100.
#[derive(Clone)]
struct CampaignCart {
    is_playing: bool,
    is_hard: bool,
    level: i32,
    lock_index: usize,
    score: i32,
}

impl Cart for CampaignCart {
    const INFO: Info = Info::new("campaign", "Campaign").revision(3).options(&[
        Opt::choice("mode", "Mode", &["Easy", "Hard"]),
        Opt::number("level", "Level", 1, 99),
        Opt::switch("fragile", "Fragile"),
    ]);

    fn new(ctx: &mut Context) -> Self {
        Self { is_playing: false, is_hard: false, level: ctx.option("level"), lock_index: 0, score: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        let Some(press) = ctx.pad(0).presses().next() else { return };
        match press {
            Button::Right if !self.is_playing => ctx.cycle_option("mode", 1),
            Button::Down if !self.is_playing => self.level = (self.level + 6) % 24,
            Button::A if !self.is_playing => {
                self.is_playing = true;
                self.is_hard = ctx.option("mode") == 1;
                ctx.begin();
            }
            _ if !self.is_playing => {}
            _ => {
                assert!(ctx.option("fragile") == 0 || self.is_hard, "the mode is Easy");
                self.score = (self.score + if self.is_hard { 1 } else { 100 }).min(200);
                self.lock_index = if press == UNLOCK_SEQUENCE[self.lock_index] { self.lock_index + 1 } else { 0 };
                if self.lock_index == 9 {
                    self.lock_index = 0;
                    self.level += 1;
                    ctx.set_option("level", self.level);
                }
            }
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("level", self.level);
        state.add("right", self.lock_index);
        state.add("playing", self.is_playing);
        state.add("score", self.score / 100 * 100);
        state.add("hard", self.is_hard);
    }
}

fn create_campaign_header(options: &[(&str, &str)]) -> ScriptHeader {
    let mut header = create_header("campaign");
    header.boot.options = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    header
}

#[test]
fn search_approaches_goal_from_below_when_a_nearer_value_is_past_it() {
    let until = ["level>=11", "level<=12"].map(|condition| condition.parse().unwrap()).into();
    find_solution::<CampaignCart>(&SearchConfig { until, ..SearchConfig::new(1_000_000) }, &create_header("campaign"));
}

#[test]
fn search_keeps_fixed_options_in_menus_and_lets_a_game_change_them() {
    let header = create_campaign_header(&[("MODE", "hard"), ("level", "2")]);
    let solution = find_solution::<CampaignCart>(&create_search("score>=100", 1_000_000), &header);
    assert_eq!(Harness::of::<CampaignCart>().state(&solution.script)["hard"], true);
    find_solution::<CampaignCart>(&create_search("level=3", 1_000_000), &header);
}

#[test]
fn random_input_keeps_fixed_options_and_its_script_names_the_revision() {
    let find_failure = |options: &[_]| {
        run_random_episodes(&[Cartridge::of::<CampaignCart>()], &create_campaign_header(options), 20_000, &|_| {})
    };
    let script = find_failure(&[("fragile", "on"), ("level", "5")]).unwrap().unwrap().script;
    assert!(script.contains("\nrevision 3\n") && script.contains("\nset level 5\n"), "{script}");
    let failure = find_failure(&[("fragile", "on"), ("mode", "Hard")]).unwrap();
    assert!(failure.is_none(), "{failure:?}");
}

static LIVE_CLONE_COUNT: AtomicUsize = AtomicUsize::new(0);
static PEAK_CLONE_COUNT: AtomicUsize = AtomicUsize::new(0);

/// Counts its instances in `LIVE_CLONE_COUNT` and `PEAK_CLONE_COUNT`.
struct CloneCounter;

impl Clone for CloneCounter {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl CloneCounter {
    fn new() -> Self {
        PEAK_CLONE_COUNT.fetch_max(LIVE_CLONE_COUNT.fetch_add(1, Ordering::Relaxed) + 1, Ordering::Relaxed);
        Self
    }
}

impl Drop for CloneCounter {
    fn drop(&mut self) {
        LIVE_CLONE_COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Counts presses of A, with a cooldown of 60 ticks.
#[derive(Clone)]
struct CountedCart {
    press_count: u32,
    next_press_tick: u32,
    _counter: CloneCounter,
}

impl Cart for CountedCart {
    const INFO: Info = Info::new("counted", "Counted");

    fn new(_: &mut Context) -> Self {
        Self { press_count: 0, next_press_tick: 0, _counter: CloneCounter::new() }
    }

    fn update(&mut self, ctx: &mut Context) {
        if ctx.pad(0).pressed(Button::A) && ctx.ticks() >= self.next_press_tick {
            self.press_count += 1;
            self.next_press_tick = ctx.ticks() + 60;
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("presses", self.press_count);
    }
}

#[test]
fn memory_limit_bounds_clone_count_and_does_not_change_the_result() {
    let [(limited_script, limited_peak), (script, peak)] = [0, usize::MAX].map(|bytes| {
        let search = SearchConfig { memory_limit: MemoryLimit { bytes }, ..create_search("presses>=30", 400_000) };
        let solution = find_solution::<CountedCart>(&search, &create_header("counted"));
        (solution.script, PEAK_CLONE_COUNT.swap(0, Ordering::Relaxed))
    });
    assert_eq!(limited_script, script);
    assert!(limited_peak <= 10 && peak >= 30, "{limited_peak} clones with a limit, and {peak} without");
}

/// Two players in one list, each of whom must walk to a different corner.
#[derive(Clone)]
struct CooperativeCart([Point; 2]);

impl Cart for CooperativeCart {
    const INFO: Info = Info::new("pair", "Pair");

    fn new(_: &mut Context) -> Self {
        Self([Point::ZERO; 2])
    }

    fn players(&self) -> usize {
        2
    }

    fn update(&mut self, ctx: &mut Context) {
        for (index, position) in self.0.iter_mut().enumerate() {
            let pad = ctx.pad(index);
            *position = Point::new((position.x + pad.dx()).clamp(-900, 900), (position.y + pad.dy()).clamp(-90, 90));
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("players", self.0);
        state.add("first_arrived", self.0[0].x < -800);
        state.add("won", self.0[0].x < -800 && self.0[1].x > 800);
    }
}

#[test]
fn search_steers_every_player() {
    let solution = find_solution::<CooperativeCart>(&create_search("won=true", 2_000_000), &create_header("pair"));
    assert!(solution.script.contains("press left") && solution.script.contains("press 2:right"), "{}", solution.script);
}

/// Has a pause row that increments a counter, and is offered only until the counter is 2.
#[derive(Clone)]
struct PauseRowCart(i32);

impl Cart for PauseRowCart {
    const INFO: Info = Info::new("rows", "Rows");

    fn new(_: &mut Context) -> Self {
        Self(0)
    }

    fn pause_rows(&self, rows: &mut PauseRows) {
        if self.0 < 2 {
            rows.add("hint", "Show a hint");
        }
    }

    fn pause_row_picked(&mut self, _key: &str, _seat: usize, _ctx: &mut Context) {
        self.0 += 1;
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("hints", self.0);
    }
}

#[test]
fn search_picks_pause_rows() {
    let solution = find_solution::<PauseRowCart>(&create_search("hints=2", 400_000), &create_header("rows"));
    assert_eq!(solution.script.matches("pick hint\n").count(), 2, "{}", solution.script);
}

/// Has a cover, a line that only a daily game draws, and one that only a practice game draws.
#[derive(Clone)]
struct DailyCart {
    is_daily: bool,
    is_practice: bool,
}

impl Cart for DailyCart {
    const INFO: Info = Info::new("daily", "Daily");

    fn new(ctx: &mut Context) -> Self {
        ctx.begin();
        Self { is_daily: ctx.day().is_some(), is_practice: false }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.is_practice = ctx.is_practice();
    }

    fn draw(&self, screen: &mut Screen) {
        if self.is_practice {
            screen.text("Practice", 0, 20, Color::WHITE);
        }
        if self.is_daily && screen.ticks() > 0 {
            screen.text("Today", 0, 0, Color::WHITE);
        }
    }

    fn draw_cover(&self, screen: &mut Screen) {
        screen.fill_rect(COVER, Color::PINK);
    }
}

#[test]
fn goldens_include_a_daily_game_a_practice_game_and_the_cover() {
    let lock = Cartridge::of::<CombinationLockCart<false>>();
    let carts = [lock, Cartridge::of::<CooperativeCart>(), Cartridge::of::<DailyCart>()];
    let search = SearchConfig { collects_goldens: true, ..SearchConfig::new(30_000) };
    let outcome = search.run(&carts, &create_header("daily"), &|_| {});
    let Ok(SearchOutcome::Exhausted { goldens, .. }) = outcome else { panic!("{outcome:?}") };
    let [daily, practice, cover] = &goldens[..] else { panic!("expected 3 goldens, found {}", goldens.len()) };
    assert!(daily.script.contains("\ndaily 2027-") && cover.name == "daily-cover", "{}", daily.script);
    assert!(practice.script.contains("\npractice\n") && practice.lines.len() == 2, "{}", practice.script);
    let mut console = Harness::new(&carts).play(&cover.script);
    let screen = console.draw();
    let pink_count = SCREEN.points().filter(|point| screen.get_pixel(point.x, point.y) == Some(Color::PINK)).count();
    assert!(pink_count as i32 >= COVER.w * COVER.h * 9 / 10, "the picker shows {pink_count} pixels of the cover");
}

/// Counts wall clock seconds: since the Unix epoch if `DATE` is true, and otherwise since `a` was first pressed.
#[derive(Clone)]
struct WallClockCart<const DATE: bool>(Option<Instant>, u64);

impl<const DATE: bool> Cart for WallClockCart<DATE> {
    const INFO: Info = Info::new("watch", "Watch");

    fn new(_: &mut Context) -> Self {
        Self(None, 0)
    }

    fn update(&mut self, ctx: &mut Context) {
        self.0 = self.0.or_else(|| ctx.pad(0).pressed(Button::A).then(Instant::now));
        let time = if DATE { SystemTime::now().duration_since(UNIX_EPOCH).ok() } else { self.0.map(|at| at.elapsed()) };
        self.1 = time.unwrap_or_default().as_secs();
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("seconds", self.1);
    }
}

#[test]
fn wall_clock_dependency_is_detected_and_diagnosed() {
    std::thread::scope(|scope| {
        for cart in [Cartridge::of::<WallClockCart<true>>(), Cartridge::of::<WallClockCart<false>>()] {
            scope.spawn(move || {
                // If a second boundary falls between two runs, the failure is reported as another kind, so no kind is asserted.
                let failure = run_playtest(&[cart], &create_header("watch"), 2000, &|_| {}).unwrap().unwrap();
                assert!(failure.script.contains("seconds is") && failure.script.contains("likely cause"));
                assert!(
                    check_script(&[cart], &ScriptHeader::default(), &failure.script).unwrap().is_some(),
                    "{}",
                    failure.script
                );
            });
        }
    });
}

#[test]
fn search_avoids_console_pages_opened_by_cart() {
    let ending =
        create_search("score>=30", 600_000).run(oxcade_lists::CARTS, &create_header("snake"), &|_| {}).unwrap();
    assert!(matches!(ending, SearchOutcome::Reached(..)), "{ending:?}");
}
