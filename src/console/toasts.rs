//! The queue of toasts: short notices that appear one line at a time in a strip across the screen.

use std::collections::VecDeque;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::ScreenRuntimeExt;

/// The height of the strip within a game, in pixels.
pub(crate) const TOAST_HEIGHT: i32 = 12;
/// How long the last queued line is shown.
const LAST_LINE_TICKS: u32 = 4 * TICKS_PER_SECOND as u32;
/// How long a line is shown when another is waiting.
const LINE_TICKS: u32 = 5 * TICKS_PER_SECOND as u32 / 2;
/// Beyond this many toasts the oldest is dropped, so that a flood cannot delay later ones without bound.
const MAX_TOAST_COUNT: usize = 8;
const TEXT_STYLE: Style = Style::small(Color::WHITE).wrap(WIDTH - 24).centered();

/// How long a queued toast stays relevant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ToastScope {
    /// Until it has been shown.
    Session,
    /// Until the player leaves the current run.
    Run,
}

#[derive(Debug, Default)]
pub(crate) struct ToastQueue {
    toasts: VecDeque<(String, ToastScope)>,
    /// The wrapped line of the first toast that is on screen.
    line_index: usize,
    /// How long that line has been on screen.
    elapsed_ticks: u32,
}

impl ToastQueue {
    /// Queues `text`, unless an identical toast is already queued.
    pub(crate) fn push(&mut self, text: String, scope: ToastScope) {
        if text.is_empty() || self.iter().any(|queued| queued == text) {
            return;
        }
        if self.toasts.len() == MAX_TOAST_COUNT {
            self.pop();
        }
        self.toasts.push_back((text, scope));
    }

    /// Removes the toast that is on screen, and returns its text.
    pub(crate) fn pop(&mut self) -> Option<String> {
        self.line_index = 0;
        self.elapsed_ticks = 0;
        self.toasts.pop_front().map(|(text, _)| text)
    }

    /// Removes the toasts about the run that the player is leaving.
    pub(crate) fn remove_run_toasts(&mut self) {
        if matches!(self.toasts.front(), Some((_, ToastScope::Run))) {
            self.pop();
        }
        self.toasts.retain(|&(_, scope)| scope == ToastScope::Session);
    }

    /// Counts one tick, and moves to the next line when the current one has expired.
    pub(crate) fn tick(&mut self) {
        if self.toasts.is_empty() {
            return;
        }
        self.elapsed_ticks += 1;
        let duration = if self.has_waiting_line() { LINE_TICKS } else { LAST_LINE_TICKS };
        if self.elapsed_ticks < duration {
            return;
        }
        self.elapsed_ticks = 0;
        self.line_index += 1;
        if self.get_current_line().is_none() {
            self.pop();
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.toasts.iter().map(|(text, _)| text.as_str())
    }

    pub(crate) fn get_current_line(&self) -> Option<&str> {
        self.get_line(self.line_index)
    }

    /// Whether another line follows the one on screen.
    pub(crate) fn has_waiting_line(&self) -> bool {
        self.toasts.len() > 1 || self.get_line(self.line_index + 1).is_some()
    }

    fn get_line(&self, index: usize) -> Option<&str> {
        TEXT_STYLE.lines(&self.toasts.front()?.0).nth(index).map(str::trim)
    }
}

/// Draws `line` in the strip `area`. With `has_more`, an arrow shows that another line follows.
pub(crate) fn draw_toast(screen: &mut Screen, area: Rect, line: &str, color: Color, has_more: bool) {
    screen.fill_rect(area, Color::NAVY);
    screen.fill_rect(Rect { w: 3, ..area }, Color::GOLD);
    screen.fill_rect(Rect { x: area.right() - 3, w: 3, ..area }, Color::GOLD);
    let y = area.y + (area.h - screen.theme().font.height()) / 2;
    screen.text(line, area.center().x, y, Style::small(color).centered());
    if has_more {
        screen.text('▶', area.right() - 5, y, Style::small(Color::GOLD).right());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `queue` until it is empty, and returns each displayed line with its duration in ticks.
    fn drain_lines(queue: &mut ToastQueue) -> Vec<(String, u32)> {
        let mut lines: Vec<(String, u32)> = Vec::new();
        while let Some(line) = queue.get_current_line() {
            match lines.last_mut() {
                Some((previous, ticks)) if previous == line => *ticks += 1,
                _ => lines.push((line.into(), 1)),
            }
            queue.tick();
        }
        lines
    }

    #[test]
    fn toasts_are_shown_in_order_without_duplicates() {
        let mut queue = ToastQueue::default();
        for text in ["First", "Second\nThird", "First"] {
            queue.push(text.into(), ToastScope::Session);
        }
        let expected = [("First", LINE_TICKS), ("Second", LINE_TICKS), ("Third", LAST_LINE_TICKS)];
        assert_eq!(drain_lines(&mut queue), expected.map(|(line, ticks)| (line.to_owned(), ticks)));
    }

    #[test]
    fn overflow_drops_the_oldest_toast() {
        let mut queue = ToastQueue::default();
        for number in 0..=MAX_TOAST_COUNT {
            queue.push(number.to_string(), ToastScope::Session);
        }
        assert_eq!(queue.iter().count(), MAX_TOAST_COUNT);
        assert_eq!(queue.get_current_line(), Some("1"));
    }
}
