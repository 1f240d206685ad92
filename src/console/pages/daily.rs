//! The daily page of one cart: today's result, the streak, and a calendar of the days played.

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ActiveTheme;
use oxcade_core::ui::{Choice, Menu, Row};
use oxcade_runtime::Day;
use oxcade_runtime::save_data::DailyResult;

use super::{Dialog, Page, PageAction, Services};
use crate::command::Command;
use crate::host::HostRequest;
use crate::request::Request;
use crate::results::format_streak;

const CELL_SIZE: Point = Point::new(20, 13);
/// Eight rows: the month's name, the weekday initials and six weeks.
const CALENDAR_SIZE: Point = Point::new(7 * CELL_SIZE.x, 8 * CELL_SIZE.y + 2);
const SIDEBAR_WIDTH: i32 = 126;
const GAP: i32 = 10;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const UNPLAYED_ROWS: &[Row] = &[Row::action("Play")];
const UNFINISHED_ROWS: &[Row] = &[Row::action("Continue")];
const PLAYED_ROWS: &[Row] =
    &[Row::action("Copy the result"), Row::action("Challenge a friend"), Row::action("Practise")];

pub(super) struct DailyPage {
    /// Today, as of the last update.
    day: Day,
    /// The first day of the displayed month.
    month: Day,
    menu: Menu,
}

fn get_month_start(day: Day) -> Day {
    day.add_days(1 - i32::from(day.date().day()))
}

/// Formats a shareable summary of `result` that reveals nothing of the game's content.
fn format_result(title: &str, result: &DailyResult, streak: usize) -> String {
    let suffix = if result.practice { " (practice)" } else { "" };
    format!("{title} {}: {} points{suffix}, {}", result.day, result.score, format_streak(streak))
}

/// Returns the dialog and the areas of the calendar, the summary and the menu.
fn compute_layout(theme: ActiveTheme) -> (Dialog, Rect, Rect, Rect) {
    let dialog = Dialog::new(CALENDAR_SIZE.x + GAP + SIDEBAR_WIDTH, CALENDAR_SIZE.y);
    let (calendar, sidebar) = dialog.body.split_left(CALENDAR_SIZE.x);
    let (summary, menu) =
        sidebar.split_left(GAP).1.split_top(sidebar.h - PLAYED_ROWS.len() as i32 * theme.row_height());
    (dialog, calendar, summary, menu)
}

impl DailyPage {
    pub(super) fn new(day: Day) -> Self {
        Self { day, month: get_month_start(day), menu: Menu::default() }
    }

    fn find_result<'a>(&self, services: &'a Services) -> Option<&'a DailyResult> {
        services.save_data.get_daily_result(services.get_selected_info().id, self.day)
    }

    fn build_rows(&self, services: &Services) -> &'static [Row<'static>] {
        if self.find_result(services).is_some() {
            PLAYED_ROWS
        } else if services.save_data.find_unfinished_daily_attempt(services.get_selected_info().id, self.day).is_some()
        {
            UNFINISHED_ROWS
        } else {
            UNPLAYED_ROWS
        }
    }

    fn update_month(&mut self, services: &mut Services, calendar: Rect) {
        let pointer = services.ctx.pointer();
        let heading = calendar.split_top(CELL_SIZE.y).0;
        let clicked = (pointer.clicked && heading.contains(pointer.at)).then(|| pointer.at.x - heading.center().x);
        let pressed = services.ctx.input().menu_presses().into_iter().filter_map(Button::direction).map(|step| step.x);
        let month = match pressed.chain(clicked).sum() {
            ..0 => get_month_start(self.month.add_days(-1)),
            0 => return,
            1.. => get_month_start(self.month.add_days(31).min(self.day)),
        };
        self.month = month;
        services.ctx.play(&ui::MOVE);
    }

    fn draw_calendar(&self, services: &Services, screen: &mut Screen, area: Rect) {
        let first = self.month.date();
        let centered = Style::small(Color::CLOUD).centered();
        screen.text(
            format_args!("{} {}", MONTHS[first.month() as usize - 1], first.year()),
            area.center().x,
            area.y + 2,
            centered,
        );
        screen.text('◀', area.x + 4, area.y + 2, Color::GOLD);
        let has_next = self.month < get_month_start(self.day);
        screen.text(
            '▶',
            area.right() - 4,
            area.y + 2,
            centered.right().color(if has_next { Color::GOLD } else { Color::DUSK }),
        );
        let cell = |cell_index: i32| {
            Rect::new(
                area.x + cell_index % 7 * CELL_SIZE.x,
                area.y + 2 + (1 + cell_index / 7) * CELL_SIZE.y,
                CELL_SIZE.x - 1,
                CELL_SIZE.y - 1,
            )
        };
        for (cell_index, initial) in (0..).zip("MTWTFSS".chars()) {
            screen.text(initial, cell(cell_index).center().x, cell(cell_index).y + 2, centered.color(Color::STEEL));
        }
        let days = (0..31).map(|days| self.month.add_days(days)).filter(|day| day.date().month() == first.month());
        for (cell_index, day) in (7 + i32::from(first.weekday().to_monday_zero_offset())..).zip(days) {
            let (background, foreground) =
                match services.save_data.get_daily_result(services.get_selected_info().id, day) {
                    Some(result) if result.practice => (Color::PLUM, Color::WHITE),
                    Some(_) => (Color::GOLD, Color::INK),
                    None => (Color::INK, if day > self.day { Color::SLATE } else { Color::MIST }),
                };
            screen.fill_round_rect(cell(cell_index), 2, background);
            if day == self.day {
                screen.round_rect(cell(cell_index), 2, Color::WHITE);
            }
            screen.text(
                day.date().day(),
                cell(cell_index).center().x,
                cell(cell_index).y + 3,
                centered.color(foreground),
            );
        }
    }

    fn draw_summary(&self, services: &Services, screen: &mut Screen, area: Rect) {
        let x = area.center().x;
        let small = Style::small(Color::MIST).centered();
        screen.text(self.day, x, area.y + 2, small);
        match self.find_result(services) {
            Some(result) => screen.text(
                result.score,
                x,
                area.y + 17,
                Style::large(Color::GOLD).scale(2).shadow(Color::RUST).centered(),
            ),
            None => screen.text(
                "The same for everyone. Your first result counts.",
                x,
                area.y + 18,
                small.color(Color::CLOUD).wrap(area.w),
            ),
        }
        match services.save_data.compute_daily_streak(services.get_selected_info().id, self.day) {
            0 => screen.text("No streak yet", x, area.y + 48, small),
            streak => {
                screen.text(format_args!("★ {}", format_streak(streak)), x, area.y + 48, small.color(Color::LIME))
            }
        }
    }
}

impl Page for DailyPage {
    fn name(&self) -> &'static str {
        "daily"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        if let Some(today) = services.today.filter(|&today| today != self.day) {
            *self = Self::new(today);
        }
        let (dialog, calendar, _, body) = compute_layout(services.theme());
        let rows = self.build_rows(services);
        self.update_month(services, calendar);
        let request = match (
            (Dialog { body, ..dialog }).update_menu(&mut self.menu, &mut services.ctx, rows),
            self.find_result(services),
        ) {
            (Some(Choice::Pick(0)), Some(result)) => {
                let streak = services.save_data.compute_daily_streak(services.get_selected_info().id, self.day);
                let text = format_result(services.get_selected_info().title, result, streak);
                HostRequest::ShareText { heading: "Your result", text, file_name: None }.into()
            }
            (Some(Choice::Pick(1)), Some(DailyResult { replay: Some(replay), .. })) => {
                Request::ShareStoredChallenge(replay.clone())
            }
            (Some(Choice::Pick(_)), _) => return Command::StartDaily(self.day).into(),
            (Some(Choice::Back), _) => return PageAction::Close,
            _ => return PageAction::Stay,
        };
        services.push_request(request);
        PageAction::Stay
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, calendar, summary, menu) = compute_layout(services.theme());
        let prompts = [(Hint::Move, "Move, month"), (Hint::A, "Choose"), (Hint::B, "Back")];
        dialog.draw(screen, format_args!("Today's {}", services.get_selected_info().title), &prompts);
        self.draw_calendar(services, screen, calendar);
        self.draw_summary(services, screen, summary);
        self.menu.draw(screen, menu, self.build_rows(services));
    }
}
