//! Measures the peak memory of a playtest of a cart with a large state.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::Cartridge;
use oxcade_headless::playtest::{MemoryLimit, run_playtest};
use oxcade_runtime::script::ScriptHeader;

const STATE_SIZE: usize = 8 << 20;
const TICKS: u64 = 60_000;

/// Moves a point over the screen, and holds [`STATE_SIZE`] bytes.
#[derive(Clone)]
struct LargeCart {
    position: Point,
    bytes: Vec<u8>,
}

impl Cart for LargeCart {
    const INFO: Info = Info::new("large", "Large");

    fn new(_: &mut Context) -> Self {
        Self { position: SCREEN.center(), bytes: vec![1; STATE_SIZE] }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.position += Point::new(ctx.pad(0).dx(), ctx.pad(0).dy());
    }

    fn draw(&self, screen: &mut Screen) {
        screen.pixel(self.position.x, self.position.y, Color::new(self.bytes[0]));
    }

    fn state(&self, state: &mut State) {
        state.add("at", self.position);
    }
}

pub fn measure_memory() -> Result<()> {
    let header = ScriptHeader { cart: Some("large".into()), ..ScriptHeader::default() };
    let playtest = std::thread::spawn(move || run_playtest(&[Cartridge::of::<LargeCart>()], &header, TICKS, &|_| {}));
    let mut peak_bytes = 0;
    while !playtest.is_finished() {
        let stats = memory_stats::memory_stats().ok_or_else(|| anyhow!("cannot read the resident set size"))?;
        peak_bytes = peak_bytes.max(stats.physical_mem);
        std::thread::sleep(Duration::from_millis(1));
    }
    let failure = playtest.join().map_err(|_| anyhow!("the playtest panicked"))??;
    ensure!(failure.is_none(), "{failure:?}");
    let [state, peak, limit] = [STATE_SIZE, peak_bytes, MemoryLimit::default().bytes].map(|bytes| bytes >> 20);
    println!("a cart of {state} MiB, {TICKS} ticks: a peak of {peak} MiB, with a limit of {limit} MiB");
    Ok(())
}
