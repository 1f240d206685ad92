//! Reads S3M files, from Scream Tracker 3.

use oxcade_audio::decoder::module::{ChannelSetup, ModuleFormat, Note, NoteAction, Pan, Sample, Song};
use xmrs::tracker::import::s3m::s3m_module::S3mModule;

use super::commands::convert_pan_nibble;
use super::fields::Fields;
use super::it_commands::EMPTY_VOLUME;
use super::pcm::{Pcm, check_sample_lengths};
use super::source::{ADPCM_ERROR, DEFAULT_PATTERN_LENGTH, Order, Source, create_loop};

const HEADER_SIZE: usize = 96;
const CHANNEL_COUNT: u8 = 32;
/// The value of the header's pan field when a table of stereo positions follows the offsets.
const PAN_TABLE_MARKER: u8 = 252;
/// The version of Scream Tracker 3.00, whose volume slides are always fast.
const FAST_SLIDE_VERSION: u16 = 0x1300;
const PCM_TYPE: u8 = 1;
const SIGNED_SAMPLE_FORMAT: u16 = 1;

pub(super) fn read_s3m(file: Fields) -> Result<Source, String> {
    let order_count = file.read_count(32, "orders", 1024)?;
    let sample_count = file.read_count(34, "samples", 256)?;
    let pattern_count = file.read_count(36, "patterns", 256)?;
    let sample_offsets = file.skip(HEADER_SIZE + order_count);
    // An empty slot has the offset 0, and is given an empty header.
    let sample_headers = (0..sample_count).map(|index| match sample_offsets.read_u16(2 * index) {
        0 => Fields::new(&[]),
        paragraph => file.skip(16 * usize::from(paragraph)),
    });
    check_sample_lengths(sample_headers.clone().filter(|it| it.read_u8(0) == PCM_TYPE).map(|it| it.read_u32(16)))?;
    let raw = S3mModule::load(file.bytes).map_err(|error| error.to_string())?;
    let (flags, master_volume) = (file.read_u16(38), file.read_u8(51));
    let is_stereo = master_volume & 0x80 != 0;
    let pan_table = sample_offsets.skip(2 * (sample_count + pattern_count));
    let channels = (0..usize::from(CHANNEL_COUNT)).map(|index| {
        let pan = match (pan_table.read_u8(index), file.read_u8(64 + index)) {
            (entry, _) if file.read_u8(53) == PAN_TABLE_MARKER && entry & 0x20 != 0 => convert_pan_nibble(entry & 15),
            _ if !is_stereo => 128,
            (_, setting) => convert_pan_nibble(if setting & 8 == 0 { 3 } else { 12 }),
        };
        ChannelSetup { volume: 64, pan: Pan::Position(pan) }
    });
    let song = Song {
        format: ModuleFormat::S3m,
        has_amiga_limits: flags & 0x10 != 0,
        gain: f32::from((master_volume & 0x7f).max(16)) / 128.0 * if is_stereo { 1.0 } else { 8.0 / 11.0 },
        global_volume: 2 * file.read_u8(48).min(64),
        channels: channels.collect(),
        ..Song::default()
    };
    let mut source = Source::new(song, &raw, EMPTY_VOLUME, 12);
    // `xmrs` drops the separators, but the targets of jumps count them.
    source.orders =
        file.skip(HEADER_SIZE).take(order_count).bytes.iter().map(|&it| Order::from_marked_byte(it)).collect();
    source.muted_channels = (0..CHANNEL_COUNT).filter(|&index| file.read_u8(64 + usize::from(index)) >= 0x80).collect();
    source.has_fast_slides = flags & 0x40 != 0 || file.read_u16(40) == FAST_SLIDE_VERSION;
    for rows in &mut source.patterns {
        rows.resize(DEFAULT_PATTERN_LENGTH, Vec::new());
        for slot in rows.iter_mut().flatten().filter(|slot| matches!(slot.note, Some(Note::Stop(_)))) {
            slot.note = Some(Note::Stop(NoteAction::Cut));
        }
    }

    for header in sample_headers {
        let sample_index = match header.read_u8(0) {
            PCM_TYPE => add_sample(&mut source, file, header)?,
            2..=7 => {
                source.add_warning("AdLib instruments are not played");
                None
            }
            _ => None,
        };
        source.add_plain_instrument(sample_index);
    }
    Ok(source)
}

/// Adds the sample with `header`. Its values are read here, because `xmrs` reads only half of a stereo sample.
fn add_sample(source: &mut Source, file: Fields, header: Fields) -> Result<Option<u16>, String> {
    if header.read_u8(30) != 0 {
        return Err(ADPCM_ERROR.into());
    }
    let flags = header.read_u8(31);
    let offset = 16 * (usize::from(header.read_u8(13)) << 16 | usize::from(header.read_u16(14)));
    let byte_count = (header.read_u32(16) as usize).saturating_mul(1 << (flags & 6).count_ones());
    let bytes = file.skip(offset).take(byte_count).bytes.to_vec();
    let mut pcm = Pcm { bytes, is_16_bit: flags & 4 != 0, is_stereo: flags & 2 != 0 };
    if file.read_u16(42) != SIGNED_SAMPLE_FORMAT {
        pcm.convert_from_unsigned();
    }
    let sample = Sample {
        length: header.read_u32(16),
        main_loop: create_loop(header.read_u32(20)..header.read_u32(24), 0).filter(|_| flags & 1 != 0),
        rate: Some(header.read_u32(32)).filter(|&rate| rate > 0).unwrap_or(8363),
        volume: header.read_u8(28),
        gain: 1.0,
        ..Sample::default()
    };
    Ok(source.add_sample(sample, pcm))
}
