//! A bounded channel between two threads, for an audio callback: sending and receiving never allocate, lock or wait.
//!
//! The standard `sync_channel` alone has neither of the last two properties:
//!
//! - `try_send` and `try_recv` take a mutex if the other thread is blocked in `recv` or `send`. These types have no
//!   blocking method.
//! - They spin while the other thread is copying a value into or out of their slot, which lasts indefinitely if that
//!   thread is preempted. The shared length changes only after a copy, so these types never access such a slot.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub(crate) struct Producer<T> {
    sender: SyncSender<T>,
    length: Arc<AtomicUsize>,
    capacity: usize,
}

pub(crate) struct Consumer<T> {
    receiver: Receiver<T>,
    length: Arc<AtomicUsize>,
}

/// Creates a channel that holds up to `capacity` values.
pub(crate) fn create_channel<T>(capacity: usize) -> (Producer<T>, Consumer<T>) {
    let (sender, receiver) = sync_channel(capacity);
    let length = Arc::new(AtomicUsize::new(0));
    (Producer { sender, length: Arc::clone(&length), capacity }, Consumer { receiver, length })
}

impl<T> Producer<T> {
    pub(crate) fn is_full(&self) -> bool {
        self.length.load(Ordering::Acquire) == self.capacity
    }

    /// Sends `value`. It is dropped if the channel is full or has no consumer.
    pub(crate) fn send(&mut self, value: T) {
        if !self.is_full() && self.sender.try_send(value).is_ok() {
            self.length.fetch_add(1, Ordering::Release);
        }
    }
}

impl<T> Consumer<T> {
    /// Returns the oldest value, or `None` if the channel is empty.
    pub(crate) fn receive(&mut self) -> Option<T> {
        if self.length.load(Ordering::Acquire) == 0 {
            return None;
        }
        let value = self.receiver.try_recv().ok()?;
        self.length.fetch_sub(1, Ordering::Release);
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_channel_drops_the_value_and_accepts_more_after_a_receive() {
        let (mut producer, mut consumer) = create_channel(2);
        for value in 1..=3 {
            producer.send(value);
        }
        assert_eq!(consumer.receive(), Some(1));
        producer.send(4);
        assert_eq!([(); 3].map(|()| consumer.receive()), [Some(2), Some(4), None]);
    }
}
