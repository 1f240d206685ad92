//! A cart that runs in a network match, from connecting to the relay until the match ends.

mod input;
mod seat_offer;
mod setup;

use input::InputSender;
use oxcade_core::runtime_api::{CartCommand, Event, SeatNames};
use oxcade_core::{Button, Label, PADS, PauseRows, Prefs, Screen};
use oxcade_net::protocol::{Member, RefusalReason};
use oxcade_net::{ClientEvent, ClientState, DisconnectReason, InputAction, MatchClient, RollbackSession, SocketEvent};
use oxcade_runtime::CartRun;
use oxcade_runtime::script::write_run_replay;
pub(crate) use setup::build_room_config;
use setup::{build_match_boot, find_count_option};

use crate::host::HostRequest;
use crate::pages::{DisconnectPage, JoinPage, PageStack, Picker};
use crate::request::Request;
use crate::results::store_match_results;
use crate::room_view::RoomView;
use crate::screen_state::InputMode;
use crate::services::Services;
use crate::viewpoint::Viewpoint;

/// What drives a match's ticks on this console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// The relay's clock. The console skips or waits ticks to follow it.
    #[default]
    Clock,
    /// A script. Each console tick is one match tick, no result is stored, and nothing is drawn over the cart.
    Script,
}

/// The last stage of the match that the console has reacted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum MatchPhase {
    Connecting,
    Lobby,
    Playing,
    Ended,
}

pub(crate) struct NetworkGame {
    pub(crate) client: MatchClient,
    /// Drawn behind the lobby until the match has a run.
    pub(crate) backdrop: Picker,
    phase: MatchPhase,
    pace: Pace,
    /// Whether the player entered the link on the join page.
    is_link_typed: bool,
    /// The host's time at the last [`Self::receive_events`], in microseconds.
    now_micros: u64,
    input_sender: InputSender,
    /// Whether the player was last told that this console is watching.
    is_announced_as_watcher: bool,
    /// Whether the player was told that they took their seat during a game.
    is_announced_as_late: bool,
}

impl NetworkGame {
    pub(crate) fn new(client: MatchClient, pace: Pace, is_link_typed: bool) -> Self {
        Self {
            client,
            backdrop: Picker::default(),
            phase: MatchPhase::Connecting,
            pace,
            is_link_typed,
            now_micros: 0,
            input_sender: InputSender::default(),
            is_announced_as_watcher: false,
            is_announced_as_late: false,
        }
    }

    /// The predicted run, which is what the player sees. There is none before the match starts.
    pub(crate) fn run(&self) -> Option<&CartRun> {
        self.client.rollback().map(RollbackSession::predicted)
    }

    /// Returns this console's seats, or none while a cart without a player count option does not count any of them.
    fn get_active_seats(&self) -> &[u8] {
        let seats = self.client.seats();
        let is_counted = |run: &CartRun| {
            find_count_option(run.info()).is_some()
                || seats.iter().any(|&seat| usize::from(seat) < run.cart().players().max(1))
        };
        if self.run().is_none_or(is_counted) { seats } else { &[] }
    }

    fn announce_seats(&mut self, services: &mut Services) {
        self.is_announced_as_watcher = self.get_active_seats().is_empty();
        services.show_run_toast(format_seats(self.get_active_seats()));
    }

    /// Tells the player once if the game in progress began before this console took its seat.
    fn announce_late_seat(&mut self, services: &mut Services) {
        let seated_tick = self.client.get_local_member().map_or(0, |member| member.seated_tick);
        let is_late = |run: &CartRun| {
            run.is_game_in_progress() && (run.game_start_tick() + 1..=run.ticks()).contains(&seated_tick)
        };
        if !self.is_announced_as_late && self.run().is_some_and(is_late) {
            self.is_announced_as_late = true;
            services.show_run_toast("This game began without you, so it is not stored.");
        }
    }

    /// Whether other consoles depend on this one, which is true until it disconnects.
    pub(crate) fn is_online(&self) -> bool {
        !matches!(self.client.state(), ClientState::Disconnected(_))
    }

    /// Passes the socket's `events` and the time to the client, and starts the match once the required seats are taken.
    pub(crate) fn receive_events(&mut self, now_micros: u64, events: Vec<SocketEvent>) {
        self.now_micros = now_micros;
        for event in events {
            self.client.handle_socket_event(now_micros, event);
        }
        self.client.poll(now_micros);
        let required_seat_count = self.client.config().required_seat_count;
        let is_full = required_seat_count.is_some_and(|count| self.client.occupied_seat_count() >= count.into());
        if is_full {
            self.start_match();
        }
        if self.pace == Pace::Script {
            self.client.confirm_played_ticks();
        }
    }

    pub(crate) fn skip_to_target_tick(&mut self) {
        self.client.skip_to_target_tick(self.now_micros);
    }

    /// Starts the match, if this console is its host and a guest has joined.
    pub(crate) fn start_match(&mut self) {
        let info = self.client.cart().info;
        self.client.start_match(|boot, members| build_match_boot(boot, info, members, self.pace));
    }

    /// Runs one tick of the match, which continues under a page. `events` are sent only if no page `is_covering` it.
    pub(crate) fn update(&mut self, events: &[Event], is_covering: bool, services: &mut Services) {
        let has_focus = !is_covering && !services.ctx.input().pressed(Button::Start);
        if has_focus && services.ctx.input().pressed(Button::Rewind) {
            services.show_run_toast("Rewind is off in a match.");
        }
        if has_focus
            && self.pace == Pace::Clock
            && self.client.can_take_seat()
            && seat_offer::is_accepted(services.ctx.input())
        {
            self.client.request_seats(1);
        }
        // The overlay shows values that the game hides from the players.
        if std::mem::take(&mut services.shows_overlay) {
            services.show_run_toast("The debug overlay is off in a match.");
        }
        let Some(previous_scene) = self.identify_scene() else { return };
        let events = if has_focus && !self.get_active_seats().is_empty() { events } else { &[] };
        let input = services.ctx.input().clone();
        let send_input = |client: &mut MatchClient| self.input_sender.send_input(client, events, &input);
        match self.pace {
            Pace::Clock => self.client.advance(self.now_micros, send_input, |client, commands| {
                store_confirmed_tick(client, &commands, services);
            }),
            Pace::Script => self.client.advance_one_tick(send_input),
        }
        services.scene_count += u32::from(self.identify_scene() != Some(previous_scene));
    }

    /// Returns the cart's pause rows. A console that only watches has none, since they act on every player's game.
    pub(crate) fn list_pause_rows(&self) -> PauseRows {
        let run = self.run().filter(|_| !self.get_active_seats().is_empty());
        run.map(|run| run.instance().list_pause_rows()).unwrap_or_default()
    }

    /// Sends `event`, which comes from the menu, as input of this console's first seat on the next tick.
    pub(crate) fn send_menu_input(&mut self, event: &Event, services: &Services) {
        let input = services.ctx.input();
        if let Some(action) = InputAction::from_event(event, input.pointer().at) {
            self.client.add_local_input(0, input.prefs().device, action);
        }
    }

    /// Returns a value that changes whenever a title, a game or a result appears.
    fn identify_scene(&self) -> Option<(u32, u32)> {
        self.run().map(|run| (run.game_counts().ended, run.instance_start_tick()))
    }

    /// Forwards the client's output, and updates the pages when the match enters a new phase.
    pub(crate) fn sync_with_client(&mut self, pages: &mut PageStack, services: &mut Services) {
        self.forward_client_output(services);
        services.room = Some(RoomView::new(&self.client));
        let cart = self.client.cart().info.id;
        if self.phase < MatchPhase::Lobby
            && let Some(member) = self.client.get_local_member()
        {
            self.phase = MatchPhase::Lobby;
            restore_player(&member.name, services);
            services.selected = services.carts.iter().position(|other| other.info.id == cart).unwrap_or(0);
            if let Some(link) = self.client.build_join_link().filter(|_| self.client.is_host()) {
                services.push_request(HostRequest::AnnounceLink(link));
            }
        }
        if self.phase < MatchPhase::Playing && self.run().is_some() && self.client.is_connected() {
            self.phase = MatchPhase::Playing;
            pages.clear();
            services.count_new_run();
            self.announce_seats(services);
        }
        if self.phase == MatchPhase::Playing && self.is_announced_as_watcher != self.get_active_seats().is_empty() {
            self.announce_seats(services);
        }
        self.announce_late_seat(services);
        if self.phase < MatchPhase::Ended
            && let ClientState::Disconnected(reason) = self.client.state()
        {
            self.phase = MatchPhase::Ended;
            let replay = self.client.rollback().and_then(|rollback| write_run_replay(rollback.confirmed(), false).ok());
            let is_desync = matches!(reason, DisconnectReason::Refused(RefusalReason::Desync(_)));
            if let Some(replay) = replay.clone().filter(|_| is_desync) {
                let suffix =
                    self.client.seats().first().map_or("-watcher".into(), |seat| format!("-seat-{}", seat + 1));
                services.push_request(Request::SaveMatch { cart, suffix, replay });
            }
            pages.clear();
            let typed_link =
                self.client.build_join_link().filter(|_| self.is_link_typed && self.client.members().is_empty());
            match typed_link.and_then(|link| JoinPage::for_wrong_link(link, reason, services)) {
                Some(page) => pages.push(page),
                None => pages.push(DisconnectPage::new(reason, replay, is_desync)),
            }
        }
    }

    fn forward_client_output(&mut self, services: &mut Services) {
        for command in self.client.take_socket_commands() {
            services.push_request(HostRequest::Socket(command));
        }
        for event in self.client.take_events() {
            let (member, change) = match event {
                ClientEvent::TokenUpdated(token) => {
                    services.push_request(HostRequest::StoreResumeToken(Some(token)));
                    continue;
                }
                // Before the match starts, the lobby lists the members.
                _ if self.run().is_none() => continue,
                ClientEvent::MemberJoined(member) if member.seats.is_empty() => (member, "is watching."),
                ClientEvent::MemberJoined(member) => (member, "has joined."),
                ClientEvent::MemberSeated(member) if Some(&member) == self.client.get_local_member() => continue,
                ClientEvent::MemberSeated(member) => (member, "has taken a seat."),
                ClientEvent::MemberDisconnected(member)
                | ClientEvent::MemberReconnected(member)
                | ClientEvent::MemberLeft(member)
                    if member.seats.is_empty() =>
                {
                    continue;
                }
                ClientEvent::MemberDisconnected(member) => (member, "dropped, and has 30 s to return."),
                ClientEvent::MemberReconnected(member) => (member, "is back."),
                ClientEvent::MemberLeft(member) if self.client.seats().is_empty() => (member, "has left."),
                ClientEvent::MemberLeft(member) => (member, "has left. You can play on."),
            };
            services.show_run_toast(format!("{} {change}", format_member(&member)));
        }
    }

    /// Requests the replay that leads to a panic in a predicted tick.
    pub(crate) fn save_crash(&mut self, services: &mut Services) {
        if let Some(timeline) = self.client.confirm_until_panic()
            && let Ok(run_replay) = write_run_replay(timeline, true)
        {
            let cart = timeline.cartridge().info.id;
            services.push_request(Request::SaveCrash { cart, game_replay: run_replay.clone(), run_replay });
        }
    }

    /// Leaves the room, and gives up this console's seats.
    pub(crate) fn leave(&mut self, services: &mut Services) {
        self.disconnect_with(MatchClient::leave, services);
        services.push_request(HostRequest::StoreResumeToken(None));
        services.room = None;
    }

    /// Disconnects a closing console. A player's seats stay reserved, and a script's are freed.
    pub(crate) fn close(&mut self, services: &mut Services) {
        match self.pace {
            Pace::Clock => self.disconnect_with(MatchClient::close, services),
            Pace::Script => self.leave(services),
        }
    }

    /// Calls `disconnect`, and stores any result that the screen has shown and the relay has not yet made final.
    fn disconnect_with(&mut self, disconnect: fn(&mut MatchClient), services: &mut Services) {
        // Without a connection, the prediction lacks the other players' input.
        let is_prediction_current = self.pace == Pace::Clock && self.client.is_connected();
        disconnect(&mut self.client);
        if is_prediction_current {
            self.client.confirm_predicted_results(|client, commands| store_confirmed_tick(client, &commands, services));
        }
        self.forward_client_output(services);
    }

    pub(crate) fn get_input_mode(&self) -> InputMode {
        let seats = self.get_active_seats();
        match self.run() {
            Some(run) if seats.iter().any(|&seat| run.cart().is_seat_typing(seat.into())) => InputMode::Text,
            _ => InputMode::Buttons(seats.len().max(1)),
        }
    }

    /// A warning to show while the frame may not match the other consoles'.
    pub(crate) fn get_connection_warning(&self) -> Option<&'static str> {
        match self.client.state() {
            ClientState::Disconnected(_) | ClientState::Joining => None,
            _ if !self.client.is_connected() => Some("Connection lost. Trying again…"),
            _ if self.client.is_catching_up() => Some("Catching up…"),
            _ => None,
        }
    }

    /// Returns how this console sees the match, with its `prefs`, which are not part of the shared run.
    pub(crate) fn build_viewpoint(&self, prefs: &Prefs) -> Viewpoint {
        let Some(rollback) = self.client.rollback().filter(|_| self.pace == Pace::Clock) else {
            return Viewpoint::default();
        };
        let remote = std::array::from_fn::<_, PADS, _>(|pad| !self.client.seats().contains(&(pad as u8)));
        let mut names = SeatNames::default();
        let members = self.client.members();
        for Member { name, seats, .. } in members {
            let namesake_seats = || members.iter().filter(|other| other.name == *name).flat_map(|other| &other.seats);
            for seat in seats {
                names[usize::from(*seat)] = match namesake_seats().filter(|&other| other <= seat).count() {
                    1 => Label::new(name),
                    number => Label::new(format_args!("{name} {number}")),
                };
            }
        }
        let prefs = Prefs { remote, looking_on: !rollback.is_last_input_local(), ..*prefs };
        Viewpoint { member: Some((prefs, names)) }
    }

    /// Draws the match with this console's `prefs`.
    pub(crate) fn draw(&self, prefs: &Prefs, screen: &mut Screen) {
        let Some(run) = self.run() else { return };
        self.build_viewpoint(prefs).draw_run(run, screen);
        if self.pace == Pace::Clock && self.client.can_take_seat() {
            seat_offer::draw_offer(screen);
        }
    }
}

/// Selects the player whose seat this console has reclaimed, since another console may have selected another one.
fn restore_player(member_name: &str, services: &mut Services) {
    if let Some(player) = services.save_data.find_player(member_name) {
        services.save_data.select_player(player.id);
    }
}

/// Stores this console's result, if a game ended on the tick that `client` has just confirmed.
fn store_confirmed_tick(client: &mut MatchClient, commands: &[CartCommand], services: &mut Services) {
    if !commands.iter().any(|command| matches!(command, CartCommand::FinishGame { .. })) {
        return;
    }
    let seats = client.seats().to_vec();
    if let Some(timeline) = client.claim_result() {
        store_match_results(commands, timeline, &seats, services);
    }
}

fn format_member(member: &Member) -> String {
    match member.seats.first() {
        Some(seat) => format!("{} (seat {})", member.name, seat + 1),
        None => member.name.clone(),
    }
}

/// Describes this console's `seats` to its players.
fn format_seats(seats: &[u8]) -> String {
    match seats {
        [] => "You are watching.".into(),
        [seat] => format!("You are player {}.", seat + 1),
        [seats @ .., last] => {
            let others: Vec<String> = seats.iter().map(|seat| (seat + 1).to_string()).collect();
            format!("You are players {} and {}.", others.join(", "), last + 1)
        }
    }
}
