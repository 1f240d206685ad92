//! Reads IT files, from Impulse Tracker.

use oxcade_audio::decoder::module::{
    AutoVibrato, ChannelSetup, DuplicateCheck, Envelope, Instrument, KeyZone, LfoShape, ModuleFormat, NoteAction, Pan,
    Sample, Song,
};
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;

use super::fields::Fields;
use super::it_commands::{EMPTY_VOLUME, NEW_NOTE_ACTIONS};
use super::pcm::{Pcm, check_sample_lengths};
use super::source::{MAX_PATTERN_LENGTH, Order, PLUGIN_WARNING, Source, create_loop, merge_zones, repair_points};

const HEADER_SIZE: usize = 192;
const CHANNEL_COUNT: u8 = 64;
const KEY_COUNT: u8 = 120;
const MAX_POINT_COUNT: u8 = 25;
/// The first version with envelopes for pan and pitch.
const NEW_INSTRUMENT_VERSION: u16 = 0x200;
/// The pairs of tracker version and compatible version that ModPlug Tracker saves.
const MODPLUG_VERSIONS: [(u16, u16); 2] = [(0x217, 0x200), (0x214, 0x202)];

pub(super) fn read_it(file: Fields) -> Result<Source, String> {
    let instrument_count = file.read_count(34, "instruments", 256)?;
    let sample_count = file.read_count(36, "samples", 4000)?;
    let table_length = instrument_count + sample_count + file.read_count(38, "patterns", 256)?;
    let table = file.skip(HEADER_SIZE + file.read_count(32, "orders", 1024)?);
    let offsets: Vec<usize> = (0..table_length).map(|index| table.read_u32(4 * index) as usize).collect();
    let (instrument_offsets, rest) = offsets.split_at(instrument_count);
    let (sample_offsets, pattern_offsets) = rest.split_at(sample_count);
    check_sizes(file, sample_offsets, pattern_offsets)?;

    let raw = ItModule::load(file.bytes).map_err(|error| error.to_string())?;
    let mut source = Source::new(read_song(file), &raw, EMPTY_VOLUME, 0);
    source.orders = raw.raw_orders().iter().map(|&byte| Order::from_marked_byte(byte)).collect();
    source.muted_channels = (0..CHANNEL_COUNT).filter(|&index| file.read_u8(64 + usize::from(index)) >= 0x80).collect();
    if file.read_u16(46) & 4 != 0 && file.read_u8(30) > 0 {
        source.rows_per_beat = file.read_u8(30).into();
    }
    if MODPLUG_VERSIONS.contains(&(file.read_u16(40), file.read_u16(42))) && file.read_u32(60) == 0 {
        source.song.gain /= estimate_modplug_attenuation(&source);
    }
    let first_offset = offsets.iter().copied().filter(|&offset| offset > 0).min().unwrap_or(0);
    if file.take(first_offset).skip(HEADER_SIZE).has_plugin_chunk() {
        source.add_warning(PLUGIN_WARNING);
    }

    let mut samples = Vec::new();
    for (index, &offset) in sample_offsets.iter().enumerate() {
        samples.push(source.add_sample(read_sample(file.skip(offset)), Pcm::from_raw(&raw, index)));
    }
    if file.read_u16(44) & 4 == 0 {
        for sample in samples {
            source.add_plain_instrument(sample);
        }
    } else {
        let read = if file.read_u16(42) < NEW_INSTRUMENT_VERSION { read_old_instrument } else { read_instrument };
        source.song.instruments = instrument_offsets.iter().map(|&offset| read(file.skip(offset), &samples)).collect();
    }
    Ok(source)
}

/// Returns an error if unpacking the samples and patterns at these offsets would take too much memory.
fn check_sizes(file: Fields, sample_offsets: &[usize], pattern_offsets: &[usize]) -> Result<(), String> {
    check_sample_lengths(sample_offsets.iter().map(|&offset| read_sample(file.skip(offset)).length))?;
    for &offset in pattern_offsets.iter().filter(|&&offset| offset > 0) {
        file.skip(offset).read_count(2, "rows in a pattern", MAX_PATTERN_LENGTH)?;
    }
    Ok(())
}

/// Returns the factor by which ModPlug Tracker's mix is quieter, which grows with the number of channels.
fn estimate_modplug_attenuation(source: &Source) -> f32 {
    let slots = source.patterns.iter().flatten().flatten();
    let channel_count = f32::from(slots.map(|slot| slot.channel + 1).max().unwrap_or(0));
    (channel_count / 4.0).clamp(1.5, 2.0) + (channel_count.clamp(8.0, 32.0) - 8.0) / 24.0
}

fn read_song(file: Fields) -> Song {
    let flags = file.read_u16(44);
    let channels = (0..usize::from(CHANNEL_COUNT)).map(|index| {
        let pan = match file.read_u8(64 + index) & 0x7f {
            100 => Pan::Surround,
            position => Pan::Position(convert_pan(position)),
        };
        ChannelSetup { volume: file.read_u8(128 + index).min(64), pan }
    });
    Song {
        format: ModuleFormat::It,
        has_linear_periods: flags & 8 != 0,
        has_old_effects: flags & 0x10 != 0,
        has_compatible_glide: flags & 0x20 != 0,
        gain: f32::from(file.read_u8(49).min(128)) / 128.0,
        global_volume: file.read_u8(48).min(128),
        channels: channels.collect(),
        ..Song::default()
    }
}

fn convert_pan(position: u8) -> u16 {
    4 * u16::from(position.min(64))
}

/// Returns the value in the low seven bits of `byte` if its high bit is set.
fn unpack_optional(byte: u8) -> Option<u8> {
    byte.checked_sub(0x80)
}

fn read_sample(header: Fields) -> Sample {
    let flags = header.read_u8(18);
    let read_loop = |offset: usize, enabled_flag: u8, bidirectional_flag: u8| {
        let range = header.read_u32(offset)..header.read_u32(offset + 4);
        // The loop's last value is not repeated when the direction changes.
        let backward_count = if flags & bidirectional_flag != 0 { range.len().saturating_sub(1) as u32 } else { 0 };
        create_loop(range, backward_count).filter(|_| flags & enabled_flag != 0)
    };
    let shapes = [LfoShape::Sine, LfoShape::RampDown, LfoShape::Pulse, LfoShape::Random];
    let depth = header.read_u8(77) & 0x7f;
    Sample {
        length: if flags & 1 != 0 { header.read_u32(48) } else { 0 },
        main_loop: read_loop(52, 0x10, 0x40),
        sustain_loop: read_loop(64, 0x20, 0x80),
        rate: Some(header.read_u32(60)).filter(|&rate| rate > 0).unwrap_or(8363),
        volume: header.read_u8(19),
        gain: f32::from(header.read_u8(17).min(64)) / 64.0,
        pan: unpack_optional(header.read_u8(47)).map(convert_pan),
        vibrato: AutoVibrato {
            shape: shapes[usize::from(header.read_u8(79) & 3)],
            speed: header.read_u8(76),
            depth: depth.into(),
            sweep: f32::from(header.read_u8(78)) / 256.0 / f32::from(depth.max(1)),
        },
        ..Sample::default()
    }
}

fn read_zones(header: Fields, samples: &[Option<u16>]) -> Vec<KeyZone> {
    merge_zones((0..KEY_COUNT).map(|key| {
        let entry = header.skip(64 + 2 * usize::from(key));
        let sample = entry.read_u8(1).checked_sub(1).and_then(|index| *samples.get(usize::from(index))?);
        let note = Some(entry.read_u8(0)).filter(|&note| note < KEY_COUNT).unwrap_or(key);
        KeyZone { first_note: key, sample, transpose: note as i8 - key as i8 }
    }))
}

fn read_instrument(header: Fields, samples: &[Option<u16>]) -> Instrument {
    let checks = [None, Some(DuplicateCheck::Note), Some(DuplicateCheck::Sample), Some(DuplicateCheck::Instrument)];
    let actions = [NoteAction::Cut, NoteAction::Release, NoteAction::Fade];
    let duplicate_check = checks.get(usize::from(header.read_u8(18))).copied().flatten();
    let envelopes = [(304, 0), (386, -32), (468, -32)].map(|(offset, min)| {
        let fields = header.skip(offset);
        let points = (0..usize::from(fields.read_u8(1).min(MAX_POINT_COUNT)))
            .map(|index| (fields.read_u16(7 + 3 * index), i16::from(fields.read_u8(6 + 3 * index) as i8)));
        create_envelope(repair_points(points, min, min + 64), fields.read_u8(0), fields.skip(2))
    });
    Instrument {
        zones: read_zones(header, samples),
        envelopes,
        has_filter_envelope: header.read_u8(468) & 0x80 != 0,
        fade_step: f32::from(header.read_u16(20)) / 1024.0,
        gain: f32::from(header.read_u8(24).min(128)) / 128.0,
        pan: unpack_optional(header.read_u8(25) ^ 0x80).map(convert_pan),
        pitch_pan_separation: header.read_u8(22) as i8,
        pitch_pan_center: header.read_u8(23),
        volume_variation: header.read_u8(26).min(100),
        pan_variation: convert_pan(header.read_u8(27)),
        new_note_action: NEW_NOTE_ACTIONS[usize::from(header.read_u8(17) & 3)],
        duplicate_rule: duplicate_check.zip(actions.get(usize::from(header.read_u8(19))).copied()),
        cutoff: unpack_optional(header.read_u8(58)),
        resonance: unpack_optional(header.read_u8(59)),
    }
}

fn read_old_instrument(header: Fields, samples: &[Option<u16>]) -> Instrument {
    let points = (0..usize::from(MAX_POINT_COUNT))
        .map(|index| (u16::from(header.read_u8(504 + 2 * index)), i16::from(header.read_u8(505 + 2 * index))))
        .take_while(|&(tick, _)| tick != 0xff);
    Instrument {
        zones: read_zones(header, samples),
        envelopes: [create_envelope(repair_points(points, 0, 64), header.read_u8(17) & 7, header.skip(18)), None, None],
        fade_step: f32::from(header.read_u16(24)) / 512.0,
        gain: 1.0,
        new_note_action: NEW_NOTE_ACTIONS[usize::from(header.read_u8(26) & 3)],
        duplicate_rule: (header.read_u8(27) != 0).then_some((DuplicateCheck::Note, NoteAction::Cut)),
        ..Instrument::default()
    }
}

/// `loop_points` has the indices of the first and last point of the loop, and then those of the sustain loop.
fn create_envelope(points: Vec<(u16, i8)>, flags: u8, loop_points: Fields) -> Option<Envelope> {
    let get_tick = |offset: usize| Some(points.get(usize::from(loop_points.read_u8(offset)))?.0);
    let main_loop = get_tick(0).zip(get_tick(1)).filter(|_| flags & 2 != 0);
    let sustain_loop = get_tick(2).zip(get_tick(3)).filter(|_| flags & 4 != 0);
    let (is_enabled, is_carried) = (flags & 1 != 0, flags & 8 != 0);
    (!points.is_empty()).then_some(Envelope { points, main_loop, sustain_loop, is_enabled, is_carried })
}
