//! Tests of seat assignment, input ordering and desync detection.

use oxcade_core::{Button, Input};
use oxcade_net::limits::INPUT_WINDOW_TICKS;
use oxcade_net::protocol::{ClientMessage, JoinRequest, RefusalReason};
use oxcade_net::{InputAction, TimedInput};

use crate::support::{RelayHarness, create_join_request};

fn create_press(tick: u32, seat: u8, button: Button) -> TimedInput {
    TimedInput { tick, seat, device: 0, action: InputAction::Press(button as u8) }
}

#[test]
fn seats_are_assigned_in_join_order_up_to_four() {
    let mut harness = RelayHarness::new();
    let host = harness.create_room();
    for _ in 0..3 {
        harness.join_room(host);
    }
    harness.send(host, ClientMessage::Seats(2));
    let seats: Vec<_> = harness.get_roster(host).0.into_iter().map(|member| member.seats).collect();
    assert_eq!(seats, [vec![0, 1], vec![2], vec![3], vec![]]);
}

#[test]
fn unauthorized_input_and_start_from_guest_are_refused() {
    for invalid_input in [
        create_press(5, 0, Button::A),
        create_press(5, 9, Button::A),
        create_press(5, 1, Button::Start),
        create_press(5, 1, Button::Rewind),
    ] {
        let mut harness = RelayHarness::new();
        let (host, guest) = harness.start_match();
        harness.send(guest, ClientMessage::Inputs(vec![invalid_input]));
        assert_eq!(
            (harness.get_refusal(guest), harness.get_inputs(host)),
            (Some(RefusalReason::InvalidMessage), vec![])
        );
    }
    let mut harness = RelayHarness::new();
    let host = harness.create_room();
    let guest = harness.join_room(host);
    harness.send(guest, ClientMessage::Start(String::new()));
    assert_eq!(harness.get_refusal(guest), Some(RefusalReason::InvalidMessage));
}

#[test]
fn input_tick_is_clamped_to_input_window() {
    let mut harness = RelayHarness::new();
    let (host, guest) = harness.start_match();
    harness.advance_seconds(5, &[host, guest]);
    harness.send(guest, ClientMessage::Inputs([7, 290, u32::MAX].map(|tick| create_press(tick, 1, Button::A)).into()));
    assert_eq!(
        harness.get_inputs(host).iter().map(|input| input.tick).collect::<Vec<_>>(),
        [300 - INPUT_WINDOW_TICKS, 290, 300 + INPUT_WINDOW_TICKS]
    );
}

#[test]
fn input_burst_is_distributed_over_ticks_without_loss() {
    let mut harness = RelayHarness::new();
    let (host, guest) = harness.start_match();
    harness.send(guest, ClientMessage::Inputs(vec![create_press(0, 1, Button::A); 60]));
    let inputs = harness.get_inputs(host);
    assert_eq!(inputs.len(), 60);
    assert!(inputs.chunk_by(|a, b| a.tick == b.tick).all(|tick| tick.len() <= Input::MAX_EVENTS_PER_TICK / 4));
}

#[test]
fn disconnect_releases_inputs_and_reserves_seat_until_timeout() {
    let mut harness = RelayHarness::new();
    let (host, guest) = harness.start_match();
    harness.send(guest, ClientMessage::Inputs(vec![create_press(0, 1, Button::Left)]));
    harness.relay.disconnect(harness.now, guest);
    harness.advance_seconds(30, &[host]);
    assert_eq!(harness.get_inputs(host)[1].action, InputAction::Release(Button::Left as u8));
    let early = harness.join_room(host);
    assert!(harness.get_roster(host).0[1].is_disconnected && harness.get_roster(early).1.seats.is_empty());
    harness.advance_seconds(1, &[host]);
    let late = harness.join_room(host);
    assert_eq!((harness.get_roster(late).1.seats, harness.get_inputs(late)), (vec![1], harness.get_inputs(host)));
}

#[test]
fn duplicate_token_does_not_replace_active_connection() {
    let mut harness = RelayHarness::new();
    let (_, guest) = harness.start_match();
    let welcome = harness.get_welcome(guest);
    let duplicate = harness.connect_and_send(ClientMessage::Join(JoinRequest {
        token: Some(welcome.token),
        ..create_join_request(welcome.code)
    }));
    assert_eq!((harness.get_refusal(guest), harness.get_roster(duplicate).1.seats), (None, vec![]));
}

#[test]
fn desync_closes_room_for_player_but_only_connection_for_spectator() {
    let mut harness = RelayHarness::new();
    let (host, guest) = harness.start_match();
    let spectator = harness.join_room(host);
    harness.send(host, ClientMessage::Checksum(60, 1));
    harness.send(spectator, ClientMessage::Checksum(60, 2));
    assert_eq!(
        [spectator, host].map(|connection_id| harness.get_refusal(connection_id)),
        [Some(RefusalReason::Desync(60)), None]
    );
    harness.send(guest, ClientMessage::Checksum(60, 2));
    assert_eq!(
        [guest, host].map(|connection_id| harness.get_refusal(connection_id)),
        [Some(RefusalReason::Desync(60)), Some(RefusalReason::Desync(60))]
    );
}

#[test]
fn host_leaving_closes_lobby_but_not_running_match() {
    let mut harness = RelayHarness::new();
    let host = harness.create_room();
    let guest = harness.join_room(host);
    harness.send(host, ClientMessage::Leave);
    assert_eq!(harness.get_refusal(guest), Some(RefusalReason::HostLeft));
    let (host, guest) = harness.start_match();
    harness.send(host, ClientMessage::Leave);
    assert_eq!((harness.get_refusal(guest), harness.get_roster(guest).0.len()), (None, 1));
}
