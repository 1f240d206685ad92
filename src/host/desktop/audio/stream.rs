//! Opens a cpal stream whose callback is a [`Renderer`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use oxcade_headless::playback::{Connection, Renderer};

/// The requested callback rate, which gives a period of 8 ms. The device buffers two periods.
const PERIODS_PER_SECOND: u32 = 125;

/// Opens the default output device. A fatal error of the stream sets `has_failed` and unparks the calling thread.
pub(super) fn open_default_stream(has_failed: &Arc<AtomicBool>) -> Option<(Stream, Connection)> {
    // Without this handler, ALSA prints eight lines to stderr on each attempt if there is no sound card.
    #[cfg(target_os = "linux")]
    let _error_handler = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let build_typed_stream = match supported.sample_format() {
        SampleFormat::F32 => build_stream::<f32>,
        SampleFormat::F64 => build_stream::<f64>,
        SampleFormat::I32 => build_stream::<i32>,
        SampleFormat::I24 => build_stream::<cpal::I24>,
        SampleFormat::U16 => build_stream::<u16>,
        SampleFormat::U8 => build_stream::<u8>,
        _ => build_stream::<i16>,
    };
    let config = supported.config();
    // Some devices reject a fixed buffer size.
    [BufferSize::Fixed(config.sample_rate / PERIODS_PER_SECOND), BufferSize::Default].into_iter().find_map(
        |buffer_size| {
            let (renderer, connection) = Renderer::new(config.sample_rate, config.channels.into());
            let stream =
                build_typed_stream(&device, StreamConfig { buffer_size, ..config }, renderer, Arc::clone(has_failed))?;
            Some((stream, connection))
        },
    )
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut renderer: Renderer,
    has_failed: Arc<AtomicBool>,
) -> Option<Stream> {
    let data_callback = move |output: &mut [T], _: &_| renderer.fill(output, T::from_sample);
    let device_thread = thread::current();
    let error_callback = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            has_failed.store(true, Ordering::Relaxed);
            device_thread.unpark();
        }
    };
    device.build_output_stream(config, data_callback, error_callback, None).ok()
}
