//! Reads MOD files, from ProTracker and its relatives.

use oxcade_audio::decoder::module::{ChannelSetup, ModuleFormat, Note, Pan, Sample, Song};
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;

use super::fields::Fields;
use super::pcm::Pcm;
use super::source::{MAX_CHANNEL_COUNT, Source, create_loop};

const TITLE_SIZE: usize = 20;
const SAMPLE_HEADER_SIZE: usize = 30;
/// The stereo position of each of the Amiga's channels, halfway between the centre and a side.
const CHANNEL_PANS: [u16; 4] = [64, 192, 192, 64];
/// The restart position that old trackers save when there is none.
const UNSET_RESTART_ORDER: u8 = 0x78;

pub(super) fn read_mod(file: Fields) -> Result<Source, String> {
    let raw = AmigaModule::load(file.bytes).map_err(|error| error.to_string())?;
    let channel_count = raw.raw_pattern(0).and_then(|rows| rows.first()).map_or(1, Vec::len).min(MAX_CHANNEL_COUNT);
    let pans = CHANNEL_PANS.into_iter().cycle().take(channel_count);
    let song = Song {
        format: ModuleFormat::Mod,
        gain: (256 / channel_count).clamp(32, 128) as f32 / 128.0,
        global_volume: 128,
        channels: pans.map(|pan| ChannelSetup { volume: 64, pan: Pan::Position(pan) }).collect(),
        ..Song::default()
    };
    let mut source = Source::new(song, &raw, 0, 12);
    let mut slots = source.patterns.iter().flatten().flatten();
    source.song.has_amiga_limits =
        channel_count == 4 && slots.all(|it| matches!(it.note, None | Some(Note::Play(48..84))));

    rescale_pan_effects(&mut source);

    let is_soundtracker = raw.raw_tracker().tag.is_none();
    for (index, raw_sample) in raw.raw_samples().enumerate() {
        let header = file.skip(TITLE_SIZE + index * SAMPLE_HEADER_SIZE);
        let length = 2 * u32::from(header.read_u16(22).swap_bytes());
        // Soundtracker counts the loop's start in bytes instead of words.
        let start = raw_sample.loop_start >> u32::from(is_soundtracker);
        let sample = Sample {
            length,
            main_loop: create_loop(start..start + raw_sample.loop_length, 0).filter(|_| raw_sample.loop_length > 2),
            rate: 8363,
            finetune: (header.read_u8(24) << 4) as i8,
            volume: header.read_u8(25),
            gain: 1.0,
            ..Sample::default()
        };
        let sample_index = source.add_sample(sample, Pcm::from_raw(&raw, index));
        source.add_plain_instrument(sample_index);
    }
    let restart_order = file.read_u8(TITLE_SIZE + raw.raw_sample_count() * SAMPLE_HEADER_SIZE + 1);
    if !is_soundtracker && restart_order != UNSET_RESTART_ORDER {
        source.restart_order = restart_order.into();
    }
    Ok(source)
}

/// Doubles the parameters of the effect `8` if they all fit the range of DOS trackers, which ends at 0x80.
fn rescale_pan_effects(source: &mut Source) {
    const SURROUND: u8 = 0xa4;
    let mut slots: Vec<_> = source.patterns.iter_mut().flatten().flatten().filter(|slot| slot.command == 8).collect();
    let max_pan = slots.iter().map(|slot| slot.parameter).filter(|&pan| pan != SURROUND).max();
    for slot in &mut slots {
        match max_pan {
            Some(0x30..=0x8f) if slot.parameter == SURROUND => slot.parameter = 0x80,
            Some(0x30..=0x8f) => slot.parameter = slot.parameter.saturating_mul(2),
            // Amiga games and demos used small values to synchronize with the music.
            Some(..0x30) => (slot.command, slot.parameter) = (0, 0),
            _ => {}
        }
    }
}
