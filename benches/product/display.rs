//! A private X server and audio sink, and external measurements of programs that run on them.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::environment::{BenchEnvironment, run_command};
use crate::table::Measurement::{self, Bytes, CpuLoad, Seconds};
use crate::timing::measure_time;
use crate::xvfb::{ChildGuard, HEIGHT, Xvfb, wait_until};

pub struct VirtualDisplay<'a> {
    environment: &'a BenchEnvironment,
    xvfb: Xvfb,
    _audio_server: ChildGuard,
}

impl<'a> VirtualDisplay<'a> {
    pub fn start(environment: &'a BenchEnvironment) -> Result<Self> {
        let xvfb = Xvfb::start(&environment.resolve_path(""))?;
        fs::write(environment.resolve_path("alsa.conf"), "pcm.!default { type pulse }")?;
        let mut pulse = environment.build_command("pulseaudio", "-n --exit-idle-time=-1 --load=module-null-sink");
        pulse.arg(format!(
            "--load=module-native-protocol-unix socket={}",
            environment.resolve_path("speaker").display()
        ));
        let pulse = ChildGuard::spawn(&mut pulse)?;
        wait_until("pulseaudio to start", || Ok(environment.resolve_path("speaker").exists()))?;
        let display = Self { environment, xvfb, _audio_server: pulse };
        run_command(&mut display.build_xdotool_command(&format!("mousemove 0 {HEIGHT}")))?;
        Ok(display)
    }

    fn build_xdotool_command(&self, arguments: &str) -> Command {
        let mut command = self.environment.build_command("xdotool", arguments);
        command.env("DISPLAY", &self.xvfb.name);
        command
    }

    /// Starts `command`, and waits for its first frame.
    pub fn open_window(&self, command: &mut Command) -> Result<RunningWindow<'_>> {
        wait_until("the last window to close", || self.xvfb.is_blank())?;
        let start = Instant::now();
        let mut process = ChildGuard::spawn(command.env("DISPLAY", &self.xvfb.name).stdout(Stdio::null()))?;
        wait_until("the first frame", || {
            ensure!(process.0.try_wait()?.is_none(), "{command:?} ended before its first frame");
            Ok(!self.xvfb.is_blank()?)
        })?;
        Ok(RunningWindow { display: self, process, first_frame_seconds: start.elapsed().as_secs_f64() })
    }

    /// Returns the minimum time from starting `command` to its first frame, over eight runs.
    pub fn measure_first_frame(&self, command: &mut Command) -> Result<Measurement> {
        (0..8)
            .try_fold(f64::INFINITY, |minimum, _| Ok(minimum.min(self.open_window(command)?.first_frame_seconds)))
            .map(Seconds)
    }
}

pub struct RunningWindow<'a> {
    display: &'a VirtualDisplay<'a>,
    process: ChildGuard,
    first_frame_seconds: f64,
}

impl RunningWindow<'_> {
    pub fn first_frame_time(&self) -> Measurement {
        Seconds(self.first_frame_seconds)
    }

    pub fn focus(&self) -> Result<()> {
        self.run_xdotool("search --onlyvisible --class . windowfocus --sync")
    }

    /// Gives the focus to the root window.
    pub fn blur(&self) -> Result<()> {
        self.run_xdotool("search --maxdepth 0 --name ^ windowfocus")
    }

    /// Starts a game, and waits out its countdown.
    pub fn start_game(&self) -> Result<()> {
        self.run_xdotool("key Return sleep 1.5")
    }

    /// Pauses the game, and waits until audio output has stopped.
    pub fn pause_game(&self) -> Result<()> {
        let before = self.display.xvfb.read_probe_row()?;
        self.run_xdotool("sleep 0.1 key Escape sleep 1")?;
        ensure!(self.display.xvfb.read_probe_row()? != before, "Escape did not pause the game");
        Ok(())
    }

    fn run_xdotool(&self, arguments: &str) -> Result<()> {
        run_command(&mut self.display.build_xdotool_command(arguments))?;
        sleep(Duration::from_millis(300));
        Ok(())
    }

    /// Returns the CPU usage of all threads over the next three seconds, as a fraction of one core.
    pub fn measure_cpu_load(&self) -> Result<Measurement> {
        const SAMPLE_DURATION: Duration = Duration::from_secs(3);
        let read_cpu_nanos = || -> Result<f64> {
            let threads = fs::read_dir(format!("/proc/{}/task", self.process.0.id()))?;
            threads.map(|thread| parse_first_number(&fs::read_to_string(thread?.path().join("schedstat"))?)).sum()
        };
        let before = read_cpu_nanos()?;
        sleep(SAMPLE_DURATION);
        Ok(CpuLoad((read_cpu_nanos()? - before) / SAMPLE_DURATION.as_nanos() as f64))
    }

    pub fn read_peak_memory(&self) -> Result<Measurement> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        Ok(Bytes(1024.0 * parse_first_number(status.split_once("VmHWM:").context("the program has ended")?.1)?))
    }

    /// Returns the median and maximum time from pressing Escape to a change in the framebuffer.
    pub fn measure_input_latency(&self) -> Result<[Measurement; 2]> {
        const PRESS_COUNT: u64 = 40;
        let mut keyboard = ChildGuard::spawn(self.display.build_xdotool_command("-").stdin(Stdio::piped()))?;
        let mut keys = keyboard.0.stdin.take().context("xdotool has no pipe")?;
        let mut times = Vec::new();
        sleep(Duration::from_millis(300));
        for press in 0..PRESS_COUNT {
            // Distribute the presses evenly over the 16.7 ms tick interval.
            sleep(Duration::from_micros(50_000 + press * 16_667 / PRESS_COUNT));
            let before = self.display.xvfb.read_probe_row()?;
            times.push(measure_time(|| {
                keys.write_all(b"keydown --delay 0 Escape\n")?;
                wait_until("Escape to change the picture", || Ok(self.display.xvfb.read_probe_row()? != before))
            })?);
            keys.write_all(b"keyup --delay 0 Escape\n")?;
        }
        // Let xdotool finish its input: terminating it early would leave Escape pressed.
        drop(keys);
        keyboard.0.wait()?;
        times.sort_by(f64::total_cmp);
        Ok([times[times.len() / 2], times[times.len() - 1]].map(Seconds))
    }
}

fn parse_first_number(text: &str) -> Result<f64> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}
