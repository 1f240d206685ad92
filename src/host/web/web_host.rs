//! Translates between the page's messages and a [`Session`]'s events and requests.

use oxcade_console::{
    Capabilities, FileSource, HostEvent, HostInput, HostRequest, InputMode, PadMapping, RelayAccess, ScreenKind,
    Session, SessionConfig, TouchPhase, UserFile, find_importer,
};
use oxcade_core::{Device, Mark, Problem};
use oxcade_net::{SocketCommand, SocketEvent};
use oxcade_runtime::save_data::PlayerId;
use oxcade_runtime::save_data::bindings::Shortcut;

use super::ffi::{send_request, to_json};
use super::launch::{INVALID_LINK_HEADING, start_session};
use super::platform::BrowserPlatform;
use super::presenter::Presenter;
use super::protocol::{self, GamepadButton, Key, KeyMark, PageEvent, PageQuery, PageRequest, Room, TouchKey, View};

/// A session, and what has been sent to the page about it.
pub(super) struct WebHost {
    session: Session<BrowserPlatform>,
    presenter: Presenter,
    /// The player last stored for this tab.
    stored_player: Option<PlayerId>,
    /// The code of the challenge that the page keeps in its URL.
    stored_challenge: Option<String>,
}

impl WebHost {
    /// Starts a session from `config`, and presents its first frame.
    pub(super) fn start(config: SessionConfig) -> Self {
        let mut host = Self {
            session: start_session(config),
            presenter: Presenter::default(),
            stored_player: None,
            stored_challenge: None,
        };
        host.forward_requests();
        host.present_frame();
        host
    }

    /// Passes `event` to the session, and queues the resulting requests for the page.
    pub(super) fn handle_event(&mut self, event: PageEvent, payload: Vec<u8>) {
        self.dispatch_event(event, payload);
        self.forward_requests();
    }

    /// Returns the result of `query` as JSON.
    pub(super) fn handle_query(&mut self, query: PageQuery, payload: &[u8]) -> String {
        match query {
            PageQuery::HandlesKey(key) => to_json(&self.handles_key(&key)),
            PageQuery::NeedsImporter => to_json(&find_importer(self.session.console().carts(), payload).is_some()),
            PageQuery::State => to_json(&self.session.console_mut().capture_snapshot()),
            PageQuery::FilterFrame(scale, full_redraw) => {
                let screen = self.session.console().get_last_frame();
                to_json(&self.presenter.filter_frame(screen, self.session.get_filter(), scale, full_redraw))
            }
        }
    }

    /// Stores what the session still can after a trap, and queues the download of the game's replay.
    pub(super) fn recover_from_panic(&mut self, message: String) {
        self.session.receive(HostEvent::Panicked(message));
        self.forward_requests();
    }

    fn dispatch_event(&mut self, event: PageEvent, payload: Vec<u8>) {
        let session = &mut self.session;
        match event {
            PageEvent::Frame => self.run_frame(),
            PageEvent::KeyDown(Key { code, text }) => session.receive(HostInput::KeyDown(code, text)),
            PageEvent::KeyUp { code } => session.receive(HostInput::KeyUp(code)),
            PageEvent::GamepadConnected { id, model, is_standard } => {
                let mapping = if is_standard { PadMapping::Known } else { PadMapping::Unknown };
                session.receive(HostInput::Plugged(id, true));
                session.receive(HostInput::PadModel(id, model, mapping));
            }
            PageEvent::GamepadDisconnected { id } => session.receive(HostInput::Plugged(id, false)),
            PageEvent::GamepadButton(GamepadButton { id, index, is_down }) => {
                session.receive(HostInput::PadButton(id, index as usize, is_down));
            }
            PageEvent::UnmappedGamepadButton(GamepadButton { id, index, is_down }) => {
                session.receive(HostInput::NumberedButton(id, index, is_down));
            }
            PageEvent::UnmappedGamepadAxis { id, index, percent } => {
                session.receive(HostInput::NumberedAxis(id, index, percent));
            }
            PageEvent::LeftStick(stick) => session.receive(HostInput::Stick(stick.id, stick.x, stick.y)),
            PageEvent::RightStick(stick) => session.receive(HostInput::RightStick(stick.id, stick.x, stick.y)),
            PageEvent::MouseMove { x, y } => session.receive(HostInput::Mouse(x, y)),
            PageEvent::LeftMouseButton(is_down) => session.receive(HostInput::MouseButton(is_down)),
            PageEvent::RightMouseButton(is_down) => session.receive(HostInput::RightButton(is_down)),
            PageEvent::Wheel(delta) => session.receive(HostInput::Wheel(delta)),
            PageEvent::Touch { phase, x, y } => session.receive(HostInput::Finger(convert_touch_phase(phase), x, y)),
            PageEvent::TouchButton { name, is_down } => session.receive(HostInput::OnScreen(name, is_down)),
            PageEvent::TouchKey(letter) => session.receive(HostInput::OnScreenKey(letter)),
            PageEvent::FocusChanged(is_focused) => {
                session.receive(HostEvent::Focus(is_focused));
                // No frame follows a loss of focus, so the pause menu is presented now.
                self.present_frame();
            }
            PageEvent::FullscreenChanged(is_fullscreen) => {
                // The browser consumes the Escape key that leaves fullscreen, so the session never sees it.
                if session.is_fullscreen() && !is_fullscreen {
                    session.receive(HostEvent::Pause);
                }
                session.receive(HostEvent::Fullscreen(is_fullscreen));
            }
            PageEvent::Closing => session.receive(HostEvent::Closing),
            PageEvent::ScreenshotRequested => session.receive(HostEvent::Shortcut(Shortcut::Screenshot)),
            PageEvent::FileOpened { name } => {
                // The page removes a link's fragment when it opens it, even if that challenge is already waiting.
                if let Some(code) = &mut self.stored_challenge {
                    code.clear();
                }
                session.receive(HostEvent::FileOpened(UserFile { name, bytes: Ok(payload) }));
            }
            PageEvent::SharedFileOpened { name } => {
                session.receive(HostEvent::SharedFileOpened(UserFile { name, bytes: Ok(payload) }));
            }
            PageEvent::FileUnreadable { name } => {
                let problem = Problem::new("the browser cannot read it").hint("choose a file, not a folder");
                session.receive(HostEvent::FileOpened(UserFile { name, bytes: Err(problem) }));
            }
            PageEvent::FileLinkInvalid => {
                let text = "It may have been cut short. Ask for it again.".into();
                session.receive(HostEvent::Message { heading: INVALID_LINK_HEADING, text });
            }
            PageEvent::TextPasted => {
                session.receive(HostEvent::TextPasted(String::from_utf8(payload).unwrap_or_default()))
            }
            PageEvent::LinkCopied => session.receive(HostEvent::Toast("Link: copied, ready to paste.".into())),
            PageEvent::JournalAppended => session.receive(HostEvent::JournalAppended(payload)),
            PageEvent::JournalReplaced => session.receive(HostEvent::JournalReplaced),
            PageEvent::StorageWarning(warning) => {
                self.update_capabilities(|capabilities| capabilities.storage_warning = Some(warning));
            }
            PageEvent::RelayDetected(site_url) => self.update_capabilities(|capabilities| {
                capabilities.relay = site_url.parse().map_or(RelayAccess::None, RelayAccess::At);
            }),
            PageEvent::SocketOpened => session.receive(HostEvent::Socket(SocketEvent::Opened)),
            PageEvent::SocketMessage => session.receive(HostEvent::Socket(SocketEvent::Message(payload))),
            // A browser gives no reason for a failed connection.
            PageEvent::SocketClosed => session.receive(HostEvent::Socket(SocketEvent::Closed(String::new()))),
        }
    }

    fn update_capabilities(&mut self, update: impl FnOnce(&mut Capabilities)) {
        let mut capabilities = self.session.console().capabilities().clone();
        update(&mut capabilities);
        self.session.receive(HostEvent::CapabilitiesChanged(capabilities));
    }

    /// Runs the ticks that are due, and sends the frame and the view.
    fn run_frame(&mut self) {
        if self.session.advance() {
            self.present_frame();
        }
        let is_text_input = self.session.console().get_input_mode() == InputMode::Text;
        let touch_keys =
            is_text_input.then(|| self.session.console_mut().get_touch_keys().iter().map(convert_touch_key).collect());
        let console = self.session.console();
        let view = View {
            touch_keys,
            is_playing: matches!(console.get_screen_kind(), ScreenKind::Cart | ScreenKind::Rewind),
            is_fullscreen: self.session.is_fullscreen(),
            is_online: console.is_online(),
        };
        send_request(&PageRequest::UpdateView { view }, &[]);
    }

    /// Sends the current frame, unless the page has it already.
    fn present_frame(&mut self) {
        let filter = self.session.get_filter();
        self.presenter.present_frame(self.session.draw(), filter);
    }

    /// Queues the session's requests for the page, and stores the tab's player and challenge if they have changed.
    fn forward_requests(&mut self) {
        for request in self.session.take_requests() {
            self.forward_request(request);
        }
        let code = self.session.console().get_offered_challenge();
        if self.stored_challenge.as_deref() != code {
            self.stored_challenge = code.map(String::from);
            send_request(&PageRequest::StoreChallenge { code }, &[]);
        }
        let player = self.session.console().save_data().current_player();
        if self.stored_player.replace(player) != Some(player) {
            send_request(&PageRequest::StoreTabPlayer { name: &player.0.to_string() }, &[]);
        }
    }

    fn forward_request(&mut self, request: HostRequest) {
        match request {
            HostRequest::SaveFile { name, bytes } => {
                send_request(&PageRequest::Download { name: &name }, &bytes);
                self.session.receive(HostEvent::Toast(format!("Downloading {name}")));
            }
            HostRequest::OpenFile(FileSource::Dialog) => send_request(&PageRequest::ChooseFile, &[]),
            HostRequest::OpenFile(FileSource::Clipboard) => send_request(&PageRequest::PasteText, &[]),
            HostRequest::ShareFile { cart, name, text } => {
                send_request(&PageRequest::ShareFile { cart, name: &name }, text.as_bytes());
            }
            HostRequest::ShareText { heading, text, .. } => {
                send_request(&PageRequest::ShareText { heading, text: &text }, &[]);
            }
            HostRequest::CopyLink(link) => send_request(&PageRequest::CopyLink { url: &link.to_string() }, &[]),
            HostRequest::ShareLink(link) => send_request(&PageRequest::ShareLink { url: &link.to_string() }, &[]),
            HostRequest::PasteText => send_request(&PageRequest::PasteCode, &[]),
            HostRequest::Socket(SocketCommand::Open(url)) => send_request(&PageRequest::OpenSocket { url: &url }, &[]),
            HostRequest::Socket(SocketCommand::Send(message)) => send_request(&PageRequest::SendToSocket, &message),
            HostRequest::Socket(SocketCommand::Close) => send_request(&PageRequest::CloseSocket, &[]),
            HostRequest::StoreResumeToken(token) => {
                let room = token.map(|token| Room {
                    code: token.code.to_string(),
                    key: token.format_key(),
                    resume_token: token.to_string(),
                });
                send_request(&PageRequest::StoreRoom { room }, &[]);
            }
            // The page's URL is the room's link, there is no stderr, and a panic is reported after its trap.
            HostRequest::AnnounceLink(_)
            | HostRequest::Log(_)
            | HostRequest::BootWarnings(_)
            | HostRequest::CartPanicked(_) => {}
            // The capabilities offer neither.
            HostRequest::StartRelay | HostRequest::Quit => {}
        }
    }

    /// Whether the current screen uses `key`.
    fn handles_key(&self, key: &Key) -> bool {
        let console = self.session.console();
        let bindings = console.save_data().settings().bindings(Device::Keyboard);
        match console.get_input_mode() {
            InputMode::Binding => true,
            InputMode::Text if key.text.is_some() => true,
            // Tab is bound to a button, but it moves the focus out of a paused game.
            _ if key.code == "Tab" && console.get_screen_kind() == ScreenKind::Paused => false,
            _ => {
                bindings.find_button(Device::Keyboard, &key.code).is_some()
                    || console.find_key_binding(&key.code).is_some()
                    || Shortcut::from_key_code(&key.code).is_some()
            }
        }
    }
}

fn convert_touch_phase(phase: protocol::TouchPhase) -> TouchPhase {
    match phase {
        protocol::TouchPhase::Start => TouchPhase::Down,
        protocol::TouchPhase::Move => TouchPhase::Move,
        protocol::TouchPhase::End => TouchPhase::Up,
    }
}

fn convert_touch_key((letter, mark, is_exact): (char, Mark, bool)) -> TouchKey {
    let mark = match mark {
        Mark::Plain => KeyMark::Plain,
        Mark::Right => KeyMark::Right,
        Mark::Wrong => KeyMark::Wrong,
    };
    TouchKey { letter, mark, is_exact }
}
