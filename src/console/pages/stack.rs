//! The stack of open pages. Only the top page is updated and drawn.

use oxcade_core::{Button, ui};
use oxcade_runtime::timeline::Timeline;

use super::message::MessagePage;
use super::page::{Page, PageAction};
use crate::services::Services;

#[derive(Default)]
pub(crate) struct PageStack {
    pages: Vec<Box<dyn Page>>,
    /// The version of the save data that the pages were last synchronized with.
    synced_version: u64,
    /// The stack's depth and the top page's name when fonts were last fitted to it.
    fitted_page: (usize, &'static str),
}

impl PageStack {
    pub(crate) fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub(crate) fn top(&self) -> Option<&dyn Page> {
        self.pages.last().map(Box::as_ref)
    }

    /// Records that fonts are being fitted to the top page. Returns whether they were fitted to it the last time too.
    pub(crate) fn mark_top_as_fitted(&mut self) -> bool {
        let page = (self.pages.len(), self.top().map_or("", Page::name));
        std::mem::replace(&mut self.fitted_page, page) == page
    }

    pub(crate) fn push(&mut self, page: impl Page + 'static) {
        self.push_boxed(Box::new(page));
    }

    pub(crate) fn push_boxed(&mut self, page: Box<dyn Page>) {
        self.pages.push(page);
    }

    pub(crate) fn pop(&mut self) {
        self.pages.pop();
    }

    pub(crate) fn clear(&mut self) {
        self.pages.clear();
    }

    /// Opens a page that shows `text` until it is dismissed.
    pub(crate) fn show_message(&mut self, heading: &'static str, text: &str) {
        self.push(MessagePage::new(heading, text));
    }

    /// If the save data has changed, refreshes every page and closes those whose subject no longer exists.
    pub(crate) fn sync_from_save_data(&mut self, services: &Services) {
        if self.synced_version != services.save_data.version() {
            self.synced_version = services.save_data.version();
            self.pages.retain_mut(|page| page.sync_from_save_data(services));
        }
    }

    pub(crate) fn update_top(&mut self, services: &mut Services) -> PageAction {
        match self.pages.last_mut() {
            Some(page) if services.ctx.input().pressed(Button::Start) => {
                services.ctx.play(&ui::BACK);
                page.handle_start_button()
            }
            Some(page) => page.update(services),
            None => PageAction::Stay,
        }
    }

    pub(crate) fn bind_control(&mut self, control: &str, services: &mut Services) {
        if let Some(page) = self.pages.last_mut() {
            page.bind_control(control, services);
        }
    }

    pub(crate) fn paste_text(&mut self, text: &str) {
        if let Some(page) = self.pages.last_mut() {
            page.paste_text(text);
        }
    }

    pub(crate) fn pause_top(&mut self) {
        if let Some(page) = self.pages.last_mut() {
            page.pause();
        }
    }

    /// The code of the challenge that waits for the player's answer, even if another page covers it.
    pub(crate) fn find_challenge_code(&self) -> Option<&str> {
        self.pages.iter().find_map(|page| page.challenge_code())
    }

    /// Closes any page that offers a challenge.
    pub(crate) fn close_invitation(&mut self) {
        self.pages.retain(|page| page.challenge_code().is_none());
    }

    /// The timeline of the top page, if that is the replay viewer.
    pub(crate) fn replay_timeline(&self) -> Option<&Timeline> {
        self.top()?.timeline()
    }

    /// Closes the top page and returns its timeline, if it is the replay viewer.
    pub(crate) fn take_replay_timeline(&mut self) -> Option<Timeline> {
        self.pages.pop_if(|page| page.timeline().is_some())?.into_timeline()
    }
}
