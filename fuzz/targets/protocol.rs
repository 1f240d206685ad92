//! Fuzzes the join link parser, and the message handlers of the client and the relay.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = String::from_utf8_lossy(bytes).parse::<oxcade_net::JoinLink>();
    oxcade_net::simulation::inject_messages(oxcade_lists::CARTS[0], bytes.split(|&byte| byte == 0xfe).take(8));
});
