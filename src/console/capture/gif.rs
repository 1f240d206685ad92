//! Encodes frames as an animated GIF, with exact colours and real-time delays.

use std::io::{self, Write};
use std::thread;

use gif::Frame;
use oxcade_core::runtime_api::Filter;
use oxcade_core::{HEIGHT, Palette, Screen, TICKS_PER_SECOND, WIDTH};

use super::{Enlargement, ROW_LENGTH};

/// The colour index that marks an unchanged pixel.
const UNCHANGED: u8 = Filter::UNUSED_INDEX;

/// The changed region of one frame. Until it is compressed, it has the screen's scale and colour indices.
struct DeltaFrame {
    frame: Frame<'static>,
    palette: Palette,
    /// The time at which the frame appears.
    start_centiseconds: u64,
}

/// A streaming GIF encoder. It buffers only one batch of frames, so its memory use is independent of the length.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    enlargement: Enlargement,
    previous_frame: Option<(Vec<u8>, Palette)>,
    /// Frames whose delay is not yet known, since that depends on the next frame.
    pending: Vec<DeltaFrame>,
    /// The number of frames that are compressed together, and the function that compresses them.
    batch: (usize, fn(&mut [DeltaFrame], Enlargement)),
}

/// Converts `tick` to GIF time. Rounding absolute times instead of delays prevents cumulative error.
fn to_centiseconds(tick: u32) -> u64 {
    u64::from(tick) * 100 / TICKS_PER_SECOND as u64
}

impl<W: Write> GifWriter<W> {
    /// The minimum ticks between two frames. Browsers lengthen any frame shorter than 20 ms.
    pub const MIN_FRAME_TICKS: u32 = 2;

    /// Starts a looping GIF of the screen with `enlargement`.
    pub fn new(writer: W, enlargement: impl Into<Enlargement>) -> io::Result<Self> {
        let enlargement = enlargement.into();
        let scale = enlargement.scale as u16;
        let mut encoder =
            gif::Encoder::new(writer, WIDTH as u16 * scale, HEIGHT as u16 * scale, &[]).map_err(into_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(into_io_error)?;
        Ok(Self { encoder, enlargement, previous_frame: None, pending: Vec::new(), batch: (1, compress_frames) })
    }

    /// Compresses batches on several threads. The output is identical, but the latency is unsuitable for live play.
    #[must_use]
    pub fn in_parallel(self) -> Self {
        Self { batch: (32, compress_in_parallel), ..self }
    }

    /// Adds `screen` as the frame that appears at `tick`. Only the changed region is stored.
    pub fn add_frame(&mut self, screen: &Screen, tick: u32) -> io::Result<()> {
        let pixels = screen.indices();
        let palette = *screen.palette();
        let before = self
            .previous_frame
            .as_ref()
            .filter(|previous_frame| previous_frame.1 == palette)
            .map(|previous_frame| &previous_frame.0[..]);
        let Some(frame) =
            before.map_or_else(|| Some(create_full_frame(pixels)), |before| create_delta_frame(before, pixels))
        else {
            return Ok(());
        };
        if self.pending.len() >= self.batch.0 {
            self.write_pending(tick)?;
        }
        self.pending.push(DeltaFrame { frame, palette, start_centiseconds: to_centiseconds(tick) });
        let previous_frame = self.previous_frame.get_or_insert_with(|| (pixels.to_vec(), palette));
        previous_frame.0.copy_from_slice(pixels);
        previous_frame.1 = palette;
        Ok(())
    }

    fn write_pending(&mut self, end_tick: u32) -> io::Result<()> {
        (self.batch.1)(&mut self.pending, self.enlargement);
        let mut frames = self.pending.drain(..).peekable();
        while let Some(DeltaFrame { mut frame, start_centiseconds, .. }) = frames.next() {
            let mut remaining_delay = frames
                .peek()
                .map_or(to_centiseconds(end_tick), |next| next.start_centiseconds)
                .saturating_sub(start_centiseconds)
                .max(2);
            // A GIF delay is at most 11 minutes, so a longer frame is repeated.
            while remaining_delay > 0 {
                frame.delay = u16::try_from(remaining_delay).unwrap_or(60_000);
                remaining_delay -= u64::from(frame.delay);
                self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(into_io_error)?;
            }
        }
        Ok(())
    }

    /// Ends the GIF at `tick`.
    pub fn finish(mut self, tick: u32) -> io::Result<W> {
        self.write_pending(tick)?;
        self.encoder.into_inner().map_err(into_io_error)
    }
}

fn compress_frames(frames: &mut [DeltaFrame], enlargement: Enlargement) {
    for DeltaFrame { frame, palette, .. } in frames {
        let colors = enlargement.build_rgb_table(palette);
        // The sharp filter only repeats indices, so they can be renumbered while the frame is small.
        let is_sharp = enlargement.filter == Filter::Sharp;
        if is_sharp {
            compact_palette(frame, &colors);
        }
        frame.buffer = enlargement.apply_to(&frame.buffer, frame.left.into(), frame.width.into()).into_owned().into();
        if !is_sharp {
            compact_palette(frame, &colors);
        }
        for dimension in [&mut frame.left, &mut frame.top, &mut frame.width, &mut frame.height] {
            *dimension *= enlargement.scale as u16;
        }
        frame.make_lzw_pre_encoded();
        frame.buffer.to_mut().shrink_to_fit();
    }
}

fn compress_in_parallel(frames: &mut [DeltaFrame], enlargement: Enlargement) {
    // Each thread holds one frame at full scale, so the thread count bounds memory use.
    const MAX_THREAD_COUNT: usize = 4;
    let thread_count = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREAD_COUNT);
    let mut chunks = frames.chunks_mut(frames.len().div_ceil(thread_count).max(1));
    thread::scope(|scope| {
        let first_chunk = chunks.next();
        for chunk in chunks {
            scope.spawn(move || compress_frames(chunk, enlargement));
        }
        compress_frames(first_chunk.unwrap_or_default(), enlargement);
    });
}

/// Gives `frame` a colour table of only the colours that it uses, which shortens the LZW codes.
fn compact_palette(frame: &mut Frame, colors: &[[u8; 3]]) {
    let mut used = [false; 256];
    let mut remapped_indices = [0; 256];
    let mut table = Vec::new();
    for &index in frame.buffer.iter() {
        used[usize::from(index)] = true;
    }
    for (index, new_index) in (0..=UNCHANGED).filter(|&index| used[usize::from(index)]).zip(0..) {
        remapped_indices[usize::from(index)] = new_index;
        table.extend(colors.get(usize::from(index)).unwrap_or(&colors[0]));
    }
    for index in frame.buffer.to_mut() {
        *index = remapped_indices[usize::from(*index)];
    }
    frame.transparent = used[usize::from(UNCHANGED)].then_some(remapped_indices[usize::from(UNCHANGED)]);
    frame.palette = Some(table);
}

fn into_io_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

fn create_full_frame(pixels: &[u8]) -> Frame<'static> {
    let buffer = pixels.to_vec().into();
    Frame { width: WIDTH as u16, height: HEIGHT as u16, buffer, ..Frame::default() }
}

/// Creates the smallest frame that turns `before` into `after`, or `None` if they are equal.
fn create_delta_frame(before: &[u8], after: &[u8]) -> Option<Frame<'static>> {
    let rows = || before.chunks_exact(ROW_LENGTH).zip(after.chunks_exact(ROW_LENGTH));
    let top = rows().position(|(old, new)| old != new)?;
    let bottom = rows().rposition(|(old, new)| old != new)?;
    let rows = || rows().take(bottom + 1).skip(top);
    let mut differs = [0; ROW_LENGTH];
    for (old, new) in rows() {
        for (bits, (old, new)) in differs.iter_mut().zip(old.iter().zip(new)) {
            *bits |= old ^ new;
        }
    }
    let columns = differs.iter().position(|&bits| bits != 0)?..differs.iter().rposition(|&bits| bits != 0)? + 1;
    let mut buffer = Vec::with_capacity(columns.len() * (bottom + 1 - top));
    for (old, new) in rows() {
        let (old, new, start) = (&old[columns.clone()], &new[columns.clone()], buffer.len());
        buffer.resize(start + new.len(), UNCHANGED);
        if old != new {
            copy_changed_pixels(old, new, &mut buffer[start..]);
        }
    }
    let left = columns.start as u16;
    let width = columns.len() as u16;
    let height = (bottom + 1 - top) as u16;
    Some(Frame { left, top: top as u16, width, height, buffer: buffer.into(), ..Frame::default() })
}

/// Copies the changed pixels to `row`. Short gaps are copied too, since they would break up runs of one colour.
fn copy_changed_pixels(old: &[u8], new: &[u8], row: &mut [u8]) {
    const MAX_GAP: usize = 4;
    let mut next = None;
    for column in (0..new.len()).filter(|&column| old[column] != new[column]) {
        let from = next.filter(|next| column - next <= MAX_GAP).unwrap_or(column);
        row[from..=column].copy_from_slice(&new[from..=column]);
        next = Some(column + 1);
    }
}
