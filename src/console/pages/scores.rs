//! The Scores page of one cart: the best score in each mode, and a chart of each player's history.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_core::ui::{Choice, Menu, Row};

use super::challenges::{build_race_request, find_best_with_replay};
use super::{Dialog, Page, PageAction, Services, poll_dismissal, scale_width, truncate_text};
use crate::request::Request;
use oxcade_runtime::save_data::{PlayerId, Score};

const SIZE: Point = Point::new(296, 124);
const MODES_WIDTH: i32 = 150;
const TOP_SCORE_COUNT: usize = 3;
const BAR_PITCH: i32 = 5;
const MAX_MISSED_LINES: usize = 4;
const MISSED_PITCH: i32 = 11;
const MAX_CHART_BARS: usize = 27;

pub(super) struct ScoresPage {
    menu: Menu,
    modes: Vec<ModeRow>,
    /// The player whose history is shown.
    player: PlayerId,
    detail: ModeDetail,
}

/// One row of the list of modes.
struct ModeRow {
    mode: String,
    /// `mode`, truncated to fit the row.
    label: String,
    best: Option<Score>,
}

/// The details of the selected mode and player, cached so that they are not recomputed for each frame.
#[derive(Default)]
struct ModeDetail {
    top_scores: Vec<Score>,
    /// The player's latest scores, oldest first, each with whether it was practice.
    recent: Vec<(i32, bool)>,
    game_count: usize,
    own_best: Option<i32>,
    /// The items that the player missed, wrapped to fit above the chart.
    missed: Vec<String>,
}

impl ScoresPage {
    pub(super) fn new(services: &Services) -> Self {
        let player = services.save_data.current_player();
        let mut page = Self { menu: Menu::default(), modes: Vec::new(), player, detail: ModeDetail::default() };
        page.sync_from_save_data(services);
        page
    }

    fn get_selected_row(&self) -> Option<&ModeRow> {
        self.modes.get(self.menu.cursor)
    }

    /// The best score in the selected mode, if its replay can be opened, which is not possible during a match.
    fn find_watchable_best(&self, services: &Services) -> Option<&Score> {
        self.get_selected_row()?.best.as_ref().filter(|best| best.replay.is_some() && !services.is_in_match())
    }

    /// Shows the history of the player who is `step` positions after the current one.
    fn cycle_player(&mut self, step: i32, services: &Services) {
        let players = services.save_data.players();
        let index = players.iter().position(|player| player.id == self.player).unwrap_or(0);
        self.player = players[(index as i32 + step).rem_euclid(players.len() as i32) as usize].id;
    }

    fn rebuild_detail(&mut self, services: &Services) {
        let Some(ModeRow { mode, .. }) = self.get_selected_row() else { return };
        let player = self.player;
        let mut detail = ModeDetail::default();
        for game in services.save_data.iter_scores_in_mode(services.get_selected_info().id, mode) {
            let rank = detail.top_scores.partition_point(|better| better.score >= game.score);
            if rank < TOP_SCORE_COUNT && !game.practice {
                detail.top_scores.insert(rank, game.clone());
                detail.top_scores.truncate(TOP_SCORE_COUNT);
            }
            if game.player == player {
                detail.game_count += Score::count_games([game]);
                detail.recent.push((game.score, game.practice));
            }
        }
        let own = services
            .save_data
            .iter_scores_in_mode(services.get_selected_info().id, mode)
            .filter(|game| game.player == player);
        detail.own_best = Score::find_best(own).map(|best| best.score);
        detail.recent.drain(..detail.recent.len().saturating_sub(MAX_CHART_BARS));
        detail.missed = wrap_missed_words(
            &services.save_data.list_missed_items(services.get_selected_info().id, mode, player),
            compute_layout().3.w - 6,
        );
        self.detail = detail;
    }

    fn draw_top_scores(&self, services: &Services, screen: &mut Screen, area: Rect) {
        const MEDALS: [Color; TOP_SCORE_COUNT] = [Color::GOLD, Color::CLOUD, Color::SAND];
        let font = screen.theme().font;
        for ((rank, game), medal) in (0..).zip(&self.detail.top_scores).zip(MEDALS) {
            let y = area.y + 2 + rank * Menu::ROW_HEIGHT;
            let date = game.day();
            let score_end = area.right() - font.width("0000-00-00") - 5;
            let max_width = score_end - font.width(game.score) - area.x - 13;
            screen.text('★', area.x, y, medal);
            screen.text(
                truncate_text(services.save_data.get_player_name(game.player), max_width),
                area.x + 10,
                y,
                Color::CLOUD,
            );
            screen.text(game.score, score_end, y, Style::small(medal).right());
            screen.text(date, area.right(), y, Style::small(Color::STEEL).right());
        }
    }

    fn draw_history(&self, services: &Services, screen: &mut Screen, area: Rect) {
        let (name, rest) = area.split_top(14);
        let (chart, summary) = rest.split_top(rest.h - 10);
        let centered = Style::small(Color::CLOUD).centered();
        screen.text(
            truncate_text(services.save_data.get_player_name(self.player), area.w - 20),
            name.center().x,
            name.y + 3,
            centered,
        );
        if services.save_data.players().len() > 1 {
            screen.text('◀', name.x, name.y + 3, Color::GOLD);
            screen.text('▶', name.right(), name.y + 3, Style::small(Color::GOLD).right());
        }
        screen.fill_round_rect(chart, 2, Color::INK);
        let plot = chart.inset(2);
        let ModeDetail { recent, game_count, own_best, missed, .. } = &self.detail;
        if missed.is_empty() {
            screen.text("Latest games", plot.right() - 1, plot.y + 1, Style::small(Color::STEEL).right());
        }
        for (row, line) in (0..).zip(missed) {
            screen.text(line, plot.x + 1, plot.y + 2 + row * MISSED_PITCH, Color::CORAL);
        }
        let (_, plot) = plot.split_top(missed.len().max(1) as i32 * MISSED_PITCH);
        let highest = recent.iter().map(|game| game.0).max().unwrap_or(0).max(1);
        for (index, &(score, practice)) in (0..).zip(recent) {
            let height = lerp(1, plot.h, score, highest);
            let color = match score {
                _ if practice => Color::SLATE,
                score if Some(score) == *own_best => Color::GOLD,
                _ => Color::TEAL,
            };
            screen
                .fill_rect(Rect::new(plot.x + index * BAR_PITCH, plot.bottom() - height, BAR_PITCH - 1, height), color);
        }
        let plural = if *game_count == 1 { "" } else { "s" };
        let style = centered.color(Color::MIST);
        let best = format_best(*own_best);
        screen.text(format_args!("{game_count} game{plural}, best {best}"), summary.center().x, summary.y + 4, style);
    }
}

/// Wraps as many of `words` as fit in `width`, followed by the count of the rest.
fn wrap_missed_words(words: &[&str], width: i32) -> Vec<String> {
    const MAX_WORD_COUNT: usize = 20;
    let lines = |word_count: usize| {
        let rest = if word_count < words.len() { format!(" +{}", words.len() - word_count) } else { String::new() };
        let text = format!("Missed: {}{rest}", words[..word_count].join(", "));
        Style::small(Color::CORAL).wrap(width).lines(&text).map(String::from).collect::<Vec<_>>()
    };
    (1..=words.len().min(MAX_WORD_COUNT))
        .rev()
        .map(lines)
        .find(|lines| lines.len() <= MAX_MISSED_LINES)
        .unwrap_or_default()
}

/// Formats a best score, or a dash if every game was practice.
fn format_best(best: Option<i32>) -> oxcade_core::Label {
    best.map_or_else(|| oxcade_core::Label::new('-'), oxcade_core::Label::new)
}

fn build_rows(modes: &[ModeRow]) -> Vec<Row<'_>> {
    modes.iter().map(|row| Row::detail(&row.label, format_best(row.best.as_ref().map(|best| best.score)))).collect()
}

/// Returns the dialog and the areas of the mode list, the top scores and the history.
fn compute_layout() -> (Dialog, Rect, Rect, Rect) {
    let dialog = Dialog::new(SIZE.x, SIZE.y);
    let (modes, detail) = dialog.body.split_left(MODES_WIDTH);
    let (top_scores, history) = detail.split_left(8).1.split_top(TOP_SCORE_COUNT as i32 * Menu::ROW_HEIGHT + 4);
    (dialog, modes, top_scores, history)
}

impl Page for ScoresPage {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if self.modes.is_empty() {
            return if poll_dismissal(services) { PageAction::Close } else { PageAction::Stay };
        }
        let (dialog, modes, _, history) = compute_layout();
        let previous_cursor = self.menu.cursor;
        match (Dialog { body: modes, ..dialog }).update_menu(
            &mut self.menu,
            &mut services.ctx,
            &build_rows(&self.modes),
        ) {
            Some(Choice::Pick(_)) => {
                if let Some(best) = self.find_watchable_best(services) {
                    services.push_request(Request::WatchBest(Box::new(best.clone())));
                }
            }
            Some(Choice::Back) => return PageAction::Close,
            _ => {}
        }
        if services.ctx.input().pressed(Button::Y)
            && !services.is_in_match()
            && let Some(best) = self.get_selected_row().and_then(|row| find_best_with_replay(services, &row.mode))
        {
            services.requests.extend(build_race_request(&best, services));
        }
        let pointer = services.ctx.pointer();
        let clicked =
            (pointer.clicked && history.contains(pointer.at)).then(|| (pointer.at.x - history.center().x).signum());
        let pressed = services.ctx.input().menu_presses().into_iter().filter_map(Button::direction).map(|step| step.x);
        let step: i32 = pressed.chain(clicked).sum();
        let changes_player = step.rem_euclid(services.save_data.players().len() as i32) != 0;
        if changes_player || self.menu.cursor != previous_cursor {
            self.cycle_player(step, services);
            services.ctx.play(&ui::MOVE);
            self.rebuild_detail(services);
        }
        PageAction::Stay
    }

    fn sync_from_save_data(&mut self, services: &Services) -> bool {
        let save_data = &services.save_data;
        let cart = services.get_selected_info().id;
        let latest_mode = save_data.scores().iter().rfind(|score| score.cart == cart).map(|score| &score.mode);
        let selected_mode = self.get_selected_row().map(|row| &row.mode).or(latest_mode).cloned();
        let build_row = |(mode, best): (&str, Option<&Score>)| {
            let max_width = MODES_WIDTH - 18 - Font::Small.width(best.map_or(0, |best| best.score));
            ModeRow { mode: mode.into(), label: truncate_text(mode, max_width).to_string(), best: best.cloned() }
        };
        self.modes = save_data.iter_best_scores_by_mode(cart).map(build_row).collect();
        self.menu = Menu::at(self.modes.iter().position(|row| Some(&row.mode) == selected_mode.as_ref()).unwrap_or(0));
        self.player = save_data.get_player(self.player).map_or(save_data.current_player(), |player| player.id);
        self.rebuild_detail(services);
        true
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let title = services.get_selected_info().title;
        if self.modes.is_empty() {
            let dialog = Dialog::new(scale_width(services.theme(), 200), 2 * services.theme().font.line_height());
            let style = Style::small(Color::MIST).centered();
            dialog.draw(screen, format_args!("{title} scores"), &[(Hint::B, "Back")]);
            return screen.text("No games yet.\nFinish one and it will be here.", WIDTH / 2, dialog.body.y, style);
        }
        let (dialog, modes, top_scores, history) = compute_layout();
        let prompts = [(Hint::A, "Watch"), (Hint::Y, "Race"), (Hint::Move, "Mode, player"), (Hint::B, "Back")];
        let can_watch = self.find_watchable_best(services).is_some();
        dialog.draw(screen, format_args!("{title} scores"), &prompts[2 * usize::from(!can_watch)..]);
        self.menu.draw(screen, modes, &build_rows(&self.modes));
        screen.fill_rect(Rect::new(modes.right() + 3, modes.y, 1, modes.h), Color::DUSK);
        self.draw_top_scores(services, screen, top_scores);
        self.draw_history(services, screen, history);
    }
}
