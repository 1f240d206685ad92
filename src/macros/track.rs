//! Imports the declaration of a `Track`.

use std::path::Path;

use oxcade_import::FileReader;
use oxcade_import::track::{Offset, TrackFile, TrackOptions, read_track};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, Lit, Result};

use crate::blob::{emit_array, emit_bytes};
use crate::cache::{CacheEntry, Expansion};
use crate::syntax::Declaration;

const TRACK_OPTIONS: &[&str] =
    &["loop_start(offset)", "loop_end(offset)", "bpm(n)", "first_beat(offset)", "tracks(..)"];

/// Reads the file `name` with the options of `item`, and generates its value. Large data is stored in `cache_entry`.
pub(crate) fn import_track(
    item: &Declaration,
    name: &str,
    files: &mut FileReader,
    cache_entry: Option<&CacheEntry>,
) -> Result<Expansion> {
    let track = read_track(files, Path::new(name), &parse_options(item)?).map_err(|error| item.create_error(error))?;
    Ok(Expansion { value: emit_track(name, &track, cache_entry), warnings: track.warnings })
}

fn parse_options(item: &Declaration) -> Result<TrackOptions> {
    item.check_options(TRACK_OPTIONS)?;
    let parse_offset_option = |name| item.find_arguments(name).last().map(parse_offset).transpose();
    Ok(TrackOptions {
        loop_start: parse_offset_option("loop_start")?,
        loop_end: parse_offset_option("loop_end")?,
        bpm: item.find_arguments("bpm").last().map(parse_bpm).transpose()?,
        first_beat: parse_offset_option("first_beat")?,
        midi_tracks: item.parse_midi_tracks()?,
    })
}

/// Returns the value and the suffix of `literal`, if it is a number that is not negative.
fn split_number(literal: &Lit) -> Option<(f64, &str)> {
    let value: f64 = match literal {
        Lit::Int(number) => number.base10_parse().ok()?,
        Lit::Float(number) => number.base10_parse().ok()?,
        _ => return None,
    };
    (value >= 0.0).then(|| (value, literal.suffix()))
}

fn parse_offset(literal: &Lit) -> Result<Offset> {
    match split_number(literal) {
        Some((seconds, "s")) => Ok(Offset::Seconds(seconds)),
        Some((milliseconds, "ms")) => Ok(Offset::Seconds(milliseconds / 1000.0)),
        Some((index, "samples")) if index.fract() == 0.0 => Ok(Offset::Samples(index as u32)),
        _ => Err(Error::new(literal.span(), "expected an offset with a unit, such as 1.5s, 1500ms or 66150samples")),
    }
}

fn parse_bpm(literal: &Lit) -> Result<f64> {
    match split_number(literal) {
        Some((bpm @ 1.0..=1000.0, "")) => Ok(bpm),
        _ => Err(Error::new(literal.span(), "expected a tempo from 1 to 1000, such as 120 or 93.75")),
    }
}

fn emit_track(name: &str, track: &TrackFile, cache_entry: Option<&CacheEntry>) -> TokenStream {
    let TrackFile { sample_rate, sample_count, loop_tail_count, beats, .. } = track;
    let info = track.to_info();
    let (id, loop_start, loop_end) = (info.id, info.loop_start, info.loop_end);
    let format = format_ident!("{}", format!("{:?}", info.format));
    let data = emit_data(id, track.format as u8, &track.data, cache_entry);
    let rows: Vec<u8> = track.rows.iter().flat_map(|start| start.to_bytes()).collect();
    let rows = emit_bytes(&rows, cache_entry);
    quote! {
        oxcade::Track {
            name: #name,
            info: oxcade::imported::TrackInfo {
                id: #id,
                format: oxcade::imported::TrackFormat::#format,
                sample_rate: #sample_rate,
                sample_count: #sample_count,
                loop_start: #loop_start,
                loop_end: #loop_end,
                loop_tail_count: #loop_tail_count,
            },
            data: #data,
            beats: &[#(#beats),*],
            rows: <[u8]>::as_chunks(#rows).0,
        }
    }
}

/// Generates the `data` of the track `id`.
///
/// On wasm32 it is empty, and `bytes` are in a custom section, which `oxcade-tools web` moves to a file. They follow
/// their length, as a little-endian `u32`, and `format`. The linker concatenates the records of a file that is imported
/// twice.
fn emit_data(id: u64, format: u8, bytes: &[u8], cache_entry: Option<&CacheEntry>) -> TokenStream {
    let length = bytes.len();
    let array = emit_array(bytes, cache_entry);
    let section_name = format!("oxcade.track.{id:016x}");
    // A module is a codegen unit of its own, so an edit to the cart's code does not compile the data again. The
    // reference to the empty `BYTES` makes the linker load that unit, with its section, from a library.
    quote! {{
        #[cfg(not(target_arch = "wasm32"))]
        mod blob {
            pub(super) static BYTES: [u8; #length] = *#array;
        }
        #[cfg(target_arch = "wasm32")]
        mod blob {
            #[repr(C)]
            struct Record([u8; 4], u8, [u8; #length]);
            #[unsafe(link_section = #section_name)]
            static RECORD: Record = Record((#length as u32).to_le_bytes(), #format, *#array);
            pub(super) static BYTES: [u8; 0] = [];
        }
        &blob::BYTES
    }}
}
