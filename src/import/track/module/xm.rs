//! Reads XM files, from FastTracker 2.

use oxcade_audio::decoder::module::{
    AutoVibrato, ChannelSetup, Envelope, Instrument, KeyZone, LfoShape, ModuleFormat, Pan, Sample, Song,
};
use xmrs::tracker::import::xm::xmmodule::XmModule;

use super::fields::Fields;
use super::pcm::Pcm;
use super::source::{
    ADPCM_ERROR, MAX_CHANNEL_COUNT, MAX_PATTERN_LENGTH, PLUGIN_WARNING, Source, TRUNCATION_WARNING, create_loop,
    merge_zones, repair_points,
};

const SAMPLE_HEADER_SIZE: usize = 40;
/// The value of a sample's reserved field with which ModPlug marks compression.
const ADPCM_MARKER: u8 = 0xad;
const KEY_COUNT: u8 = 96;
/// The number of the format's lowest note.
const FIRST_NOTE: u8 = 12;
/// The start of the name of each tracker that has FastTracker 2's pan law.
const EQUAL_POWER_TRACKERS: [&[u8]; 3] = [b"Fast", b"MilkyTracker", b"OpenMPT"];

pub(super) fn read_xm(file: Fields) -> Result<Source, String> {
    let channel_count = file.read_count(68, "channels", MAX_CHANNEL_COUNT)?;
    let instrument_count = file.read_count(72, "instruments", 256)?;
    let mut rest = file.skip(60).skip(file.read_u32(60) as usize);
    for _ in 0..file.read_count(70, "patterns", 256)? {
        rest.read_count(5, "rows in a pattern", MAX_PATTERN_LENGTH)?;
        rest = rest.skip(rest.read_u32(0) as usize).skip(rest.read_u16(7).into());
    }
    let raw = XmModule::load(file.bytes).map_err(|error| error.to_string())?;
    let song = Song {
        format: ModuleFormat::Xm,
        has_linear_periods: file.read_u16(74) & 1 != 0,
        has_equal_power_pan: EQUAL_POWER_TRACKERS.iter().any(|name| file.skip(38).bytes.starts_with(name)),
        gain: 48.0 / 128.0,
        global_volume: 128,
        channels: vec![ChannelSetup { volume: 64, pan: Pan::Position(128) }; channel_count],
        ..Song::default()
    };
    let mut source = Source::new(song, &raw, 0, FIRST_NOTE);
    source.restart_order = file.read_u16(66).into();
    source.tempo = source.tempo.max(file.read_u16(78).min(1000));

    let mut raw_index = 0;
    for _ in 0..instrument_count {
        let header_size = rest.read_u32(0) as usize;
        let header = rest.take(header_size);
        let sample_count = header.read_count(27, "samples in an instrument", 256)?;
        let sample_headers = rest.skip(header_size);
        rest = sample_headers.skip(sample_count * SAMPLE_HEADER_SIZE);
        // Each sample's index in the song, and its transposition.
        let mut samples = Vec::new();
        for index in 0..sample_count {
            let sample_header = sample_headers.skip(index * SAMPLE_HEADER_SIZE);
            let byte_count = sample_header.read_u32(0) as usize;
            if sample_header.read_u8(17) == ADPCM_MARKER && sample_header.read_u8(14) & 0x30 == 0 {
                return Err(ADPCM_ERROR.into());
            }
            if rest.bytes.len() < byte_count {
                source.add_warning(TRUNCATION_WARNING);
            }
            rest = rest.skip(byte_count);
            let sample = read_sample(sample_header, read_vibrato(header));
            let mut pcm = Pcm::from_raw(&raw, raw_index);
            if sample.is_stereo {
                pcm.split_delta_channels();
            }
            samples.push((source.add_sample(sample, pcm), sample_header.read_u8(16) as i8));
            raw_index += 1;
        }
        source.song.instruments.push(read_instrument(header, &samples));
    }
    if rest.has_plugin_chunk() {
        source.add_warning(PLUGIN_WARNING);
    }
    Ok(source)
}

fn read_sample(header: Fields, vibrato: AutoVibrato) -> Sample {
    let flags = header.read_u8(14);
    // One flag doubles the size of a value, and the next is an extension for stereo.
    let size_shift = (flags & 0x30).count_ones();
    let [length, loop_start, loop_length] = [0, 4, 8].map(|offset| header.read_u32(offset) >> size_shift);
    let loop_range = loop_start..loop_start.saturating_add(loop_length);
    let backward_count = if flags & 2 != 0 { loop_range.len() as u32 } else { 0 };
    Sample {
        length,
        is_stereo: flags & 0x20 != 0,
        main_loop: create_loop(loop_range, backward_count).filter(|_| flags & 3 != 0),
        rate: 8363,
        // FastTracker 2 ignores the lowest three bits.
        finetune: header.read_u8(13) as i8 & !7,
        volume: header.read_u8(12),
        gain: 1.0,
        pan: Some(header.read_u8(15).into()),
        vibrato,
        ..Sample::default()
    }
}

fn read_vibrato(header: Fields) -> AutoVibrato {
    let (shape, sign) = match header.read_u8(235) {
        1 => (LfoShape::Square, 1),
        2 => (LfoShape::RampUp, -1),
        3 => (LfoShape::RampUp, 1),
        _ => (LfoShape::Sine, 1),
    };
    let sweep = 1.0 / f32::from(header.read_u8(236).max(1));
    AutoVibrato { shape, speed: header.read_u8(238), depth: sign * i16::from(header.read_u8(237)), sweep }
}

fn read_instrument(header: Fields, samples: &[(Option<u16>, i8)]) -> Instrument {
    let keys = (0..KEY_COUNT).map(|key| {
        let index = usize::from(header.read_u8(33 + usize::from(key)));
        let (sample, transpose) = samples.get(index).copied().unwrap_or_default();
        KeyZone { first_note: FIRST_NOTE + key, sample, transpose }
    });
    Instrument {
        zones: merge_zones(keys),
        envelopes: [read_envelope(header, 0), read_envelope(header, 1), None],
        fade_step: f32::from(header.read_u16(239)) / 32768.0,
        gain: 1.0,
        ..Instrument::default()
    }
}

/// Reads the volume envelope if `index` is 0, and the pan envelope if it is 1.
fn read_envelope(header: Fields, index: usize) -> Option<Envelope> {
    let (flags, min) = (header.read_u8(233 + index), -32 * index as i8);
    let points = (0..usize::from(header.read_u8(225 + index).min(12))).map(|point_index| {
        let point = header.skip(129 + 48 * index + 4 * point_index);
        (point.read_u16(0), i16::from(point.read_u8(2)) + i16::from(min))
    });
    let points = repair_points(points, min, min + 64);
    if flags & 1 == 0 || points.is_empty() {
        return None;
    }
    let [sustain, first, last] =
        [227, 228, 229].map(|offset| Some(points.get(usize::from(header.read_u8(offset + 3 * index)))?.0));
    let sustain = sustain.filter(|_| flags & 2 != 0);
    let loop_ticks = first.zip(last).filter(|(first, last)| flags & 4 != 0 && first <= last);
    // The loop's last point is not played.
    let main_loop = loop_ticks.map(|(first, last)| (first, last.saturating_sub(1).max(first)));
    let (main_loop, sustain_loop) = match sustain.zip(loop_ticks) {
        // A release leaves a loop that ends at the sustain point, and a later sustain point is never reached.
        Some((sustain, (_, last))) if sustain == last => (None, main_loop),
        Some((sustain, (_, last))) if sustain > last => (main_loop, None),
        _ => (main_loop, sustain.zip(sustain)),
    };
    Some(Envelope { points, main_loop, sustain_loop, is_enabled: true, is_carried: false })
}
