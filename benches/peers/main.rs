//! Times identical draw calls in oxcade's public API and in peer libraries, and prints the results as Markdown tables.
//!
//! `cargo bench --bench peers -- sprite` runs only the rows whose names contain `sprite`. Separate filters with `+`.

mod catalog;
mod embedded;
mod oxcade_backend;
mod pyxel;
mod sdl;
mod similarity;
mod workload;

use std::time::Instant;

use anyhow::{Context, Result};
use workload::{DrawCall, Workload, WorkloadSet};

/// Each reported time is the minimum over this many rounds, which filters out noise from other processes.
const ROUND_COUNT: usize = 60;
/// The number of calls drawn for the output comparison. More would overdraw each other.
const COMPARED_CALL_COUNT: usize = 48;

/// A drawing library under test.
trait Backend {
    fn name(&self) -> &'static str;

    /// Prepares `workload` on a screen cleared to colour 0. Returns `None` if the library does not support it.
    fn prepare<'a>(&'a self, workload: &'a Workload) -> Result<Option<Box<dyn DrawJob + 'a>>>;
}

/// One workload, prepared for one backend.
trait DrawJob {
    fn draw(&mut self, calls: &[DrawCall]) -> Result<()>;

    /// Returns one palette index per pixel, or four bytes per pixel for the RGBA workload.
    fn read_pixels(&mut self) -> Result<Vec<u8>>;

    /// Returns the total time for `calls` and the part of it that is call overhead, both in nanoseconds.
    fn measure_time(&mut self, calls: &[DrawCall]) -> Result<(f64, f64)> {
        // The first pass warms the CPU cache.
        self.draw(calls)?;
        let start = Instant::now();
        self.draw(calls)?;
        Ok((start.elapsed().as_nanos() as f64, 0.0))
    }
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let workloads: Vec<Workload> = catalog::build_workloads()
        .into_iter()
        .filter(|row| filter.split('+').any(|part| row.name.contains(part)))
        .collect();
    anyhow::ensure!(!workloads.is_empty(), "no row has '{filter}' in its name");
    let library = sdl::SdlLibrary::open()?;
    let sdl_plain = sdl::SdlBackend { library: &library, rle: false };
    let sdl_rle = sdl::SdlBackend { library: &library, rle: true };
    let backends: [&dyn Backend; 5] = [
        &oxcade_backend::OxcadeBackend,
        &embedded::EmbeddedGraphicsBackend,
        &sdl_plain,
        &sdl_rle,
        &pyxel::PyxelBackend::start()?,
    ];

    let mut rows =
        workloads.iter().map(|workload| BenchmarkRow::new(workload, &backends)).collect::<Result<Vec<_>>>()?;
    for _ in 0..ROUND_COUNT {
        rows.iter_mut().try_for_each(BenchmarkRow::run_round)?;
    }
    for rows in rows.chunk_by(|one, next| one.workload.set == next.workload.set) {
        print_table(&backends, rows[0].workload.set, rows);
    }
    Ok(())
}

/// One workload with its timing for each backend. The first backend is oxcade.
struct BenchmarkRow<'a> {
    workload: &'a Workload,
    timings: Vec<Option<BackendTiming<'a>>>,
}

struct BackendTiming<'a> {
    job: Box<dyn DrawJob + 'a>,
    min_time: f64,
    min_overhead: f64,
}

impl<'a> BenchmarkRow<'a> {
    /// Prepares `workload` on every backend, and verifies each backend's output against oxcade's.
    fn new(workload: &'a Workload, backends: &[&'a dyn Backend]) -> Result<Self> {
        let mut timings = Vec::new();
        let mut reference_pixels = None;
        for backend in backends {
            let mut job = backend.prepare(workload)?;
            if let Some(job) = &mut job {
                job.draw(&workload.calls[..COMPARED_CALL_COUNT.min(workload.calls.len())])?;
                let pixels = job.read_pixels()?;
                similarity::check_similarity(
                    &workload.shape,
                    reference_pixels.get_or_insert_with(|| pixels.clone()),
                    &pixels,
                )
                .with_context(|| format!("{} does not paint '{}' as oxcade does", backend.name(), workload.name))?;
            }
            timings.push(job.map(|job| BackendTiming { job, min_time: f64::INFINITY, min_overhead: f64::INFINITY }));
        }
        Ok(Self { workload, timings })
    }

    fn run_round(&mut self) -> Result<()> {
        for timing in self.timings.iter_mut().flatten() {
            let (time, overhead) = timing.job.measure_time(&self.workload.calls)?;
            timing.min_time = timing.min_time.min(time);
            timing.min_overhead = timing.min_overhead.min(overhead);
        }
        Ok(())
    }

    /// Returns each backend's time per call, in nanoseconds.
    fn times_per_call(&self) -> impl Iterator<Item = Option<f64>> {
        let calls = self.workload.calls.len() as f64;
        self.timings
            .iter()
            .map(move |timing| timing.as_ref().map(|timing| (timing.min_time - timing.min_overhead) / calls))
    }

    /// Returns the fastest peer's time divided by oxcade's, or `None` if no peer supports the workload.
    fn compute_speedup(&self) -> Option<f64> {
        let mut times = self.times_per_call().flatten();
        let oxcade_time = times.next()?;
        Some(times.reduce(f64::min)? / oxcade_time)
    }
}

/// Prints `rows` as a Markdown table for `docs/drawing-speed.md`.
fn print_table(backends: &[&dyn Backend], set: WorkloadSet, rows: &[BenchmarkRow]) {
    let print = |first: &str, others: Vec<String>| {
        println!("| {first:<29} |{}", others.iter().map(|cell| format!(" {cell:>10} |")).collect::<String>());
    };
    print(
        &format!("{set:?}: ns per call"),
        backends.iter().map(|backend| backend.name()).chain(["ratio"]).map(String::from).collect(),
    );
    print("---", vec!["---:".into(); backends.len() + 1]);
    for row in rows {
        let format_time =
            |time: Option<f64>| time.map_or("-".into(), |time| format!("{time:.*}", usize::from(time < 100.0)));
        let ratio = row.compute_speedup().map_or("-".into(), |ratio| format!("{ratio:.2}x"));
        print(&row.workload.name, row.times_per_call().map(format_time).chain([ratio]).collect());
    }
    let logarithms: Vec<f64> = rows.iter().filter_map(BenchmarkRow::compute_speedup).map(f64::ln).collect();
    println!("\ngeometric mean: {:.2}x\n", (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
}
