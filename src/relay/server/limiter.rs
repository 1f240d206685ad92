//! Limits on concurrent connections, in total and per IP address.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;

use oxcade_net::limits::{MAX_CONNECTION_COUNT, MAX_CONNECTIONS_PER_ADDRESS};

use crate::http::HeaderMap;

/// Counts the open connections.
#[derive(Default)]
pub(super) struct ConnectionLimiter {
    total_count: Cell<usize>,
    counts_by_address: RefCell<HashMap<IpAddr, usize>>,
}

/// Counts one connection until it is dropped.
pub(super) struct ConnectionPermit(Rc<ConnectionLimiter>, IpAddr);

impl ConnectionLimiter {
    /// Returns a permit for a connection from `address`, or `None` if a limit has been reached.
    pub(super) fn try_acquire(self: &Rc<Self>, address: IpAddr) -> Option<ConnectionPermit> {
        let mut counts_by_address = self.counts_by_address.borrow_mut();
        let is_over_quota = counts_by_address.get(&address).is_some_and(|&count| count >= MAX_CONNECTIONS_PER_ADDRESS);
        if self.total_count.get() >= MAX_CONNECTION_COUNT || is_over_quota && !address.is_loopback() {
            return None;
        }
        *counts_by_address.entry(address).or_default() += 1;
        self.total_count.update(|total_count| total_count + 1);
        Some(ConnectionPermit(self.clone(), address))
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts_by_address = self.0.counts_by_address.borrow_mut();
        if let Some(count @ 2..) = counts_by_address.remove(&self.1) {
            counts_by_address.insert(self.1, count - 1);
        }
        self.0.total_count.update(|total_count| total_count - 1);
    }
}

/// Returns the client address that limits apply to.
///
/// `X-Forwarded-For` is trusted only if `peer` is loopback, and only its last entry, which that proxy appended.
pub(super) fn resolve_client_address(peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| peer.is_loopback());
    let forwarded_address = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    match forwarded_address.unwrap_or(peer).to_canonical() {
        // One subscriber typically controls a whole /64 prefix.
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_address(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn forwarded_header_is_trusted_only_from_loopback() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 2001:db8::7".parse().unwrap());
        assert_eq!(resolve_client_address(parse_address("127.0.0.1"), &headers), parse_address("2001:db8::"));
        assert_eq!(resolve_client_address(parse_address("192.0.2.9"), &headers), parse_address("192.0.2.9"));
    }

    #[test]
    fn per_address_connection_limit_is_enforced() {
        let limiter = Rc::new(ConnectionLimiter::default());
        let busy_address = parse_address("192.0.2.1");
        let mut permits: Vec<ConnectionPermit> =
            (0..=MAX_CONNECTIONS_PER_ADDRESS).filter_map(|_| limiter.try_acquire(busy_address)).collect();
        assert_eq!(permits.len(), MAX_CONNECTIONS_PER_ADDRESS);
        assert!(limiter.try_acquire(parse_address("192.0.2.2")).is_some());
        permits.pop();
        assert!(limiter.try_acquire(busy_address).is_some());
    }
}
