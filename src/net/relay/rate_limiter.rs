//! A leaky-bucket rate limiter.

/// A leaky bucket, represented by the time at which it will be empty. The caller compares its backlog with a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RateLimiter(u64);

impl RateLimiter {
    /// Adds `cost` microseconds to the backlog.
    pub(super) fn consume(&mut self, now: u64, cost: u64) {
        self.0 = self.0.max(now) + cost;
    }

    /// Returns the number of microseconds from `now` until the bucket is empty.
    pub(super) fn backlog(self, now: u64) -> u64 {
        self.0.saturating_sub(now)
    }
}
