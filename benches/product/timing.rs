//! Measures the wall time of an operation.

use std::time::{Duration, Instant};

use anyhow::Result;

/// Returns the duration of one call to `operation`, in seconds.
pub fn measure_time<T>(operation: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    std::hint::black_box(operation()?);
    Ok(start.elapsed().as_secs_f64())
}

/// Returns the minimum duration of `operation` in seconds, over at least three runs and at least half a second.
pub fn measure_min_time<T>(mut operation: impl FnMut() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let mut min_time = f64::INFINITY;
    let mut run_count = 0;
    while run_count < 3 || start.elapsed() < Duration::from_millis(500) {
        min_time = min_time.min(measure_time(&mut operation)?);
        run_count += 1;
    }
    Ok(min_time)
}
