//! Moves the data of tracks out of the console's module, and completes the module that plays them.
//!
//! `assets!` puts each track in a custom section. The section holds the data's length as a little-endian `u32`, the
//! index of its format as a byte, and the data. The linker repeats all three for a file that is imported twice.

use oxcade_core::Problem;
use serde_json::json;
use wasm_encoder::{CustomSection, Module, RawSection, Section};
use wasmparser::{Parser, Payload};

use crate::site_files::{SiteFile, format_track_name, minify_script};

/// The start of a track's section name, which its id follows in hexadecimal.
const SECTION_PREFIX: &str = "oxcade.track.";
const WORKLET_SOURCE: &str = include_str!("../../site/track-player/worklet.js");
const WORKER_SOURCE: &str =
    concat!(include_str!("../../site/track-player/downloads.js"), include_str!("../../site/track-player/worker.js"));

/// A track that the console's module refers to.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SiteTrack {
    id: u64,
    format_index: u8,
    data: Vec<u8>,
}

impl SiteTrack {
    fn parse(hex_id: &str, section: &[u8]) -> Option<Self> {
        let (length, remainder) = section.split_first_chunk()?;
        let (&format_index, remainder) = remainder.split_first()?;
        let data = remainder.get(..u32::from_le_bytes(*length) as usize)?.into();
        Some(Self { id: u64::from_str_radix(hex_id, 16).ok()?, format_index, data })
    }

    pub(super) fn into_file(self) -> SiteFile {
        SiteFile { name: format_track_name(self.id), contents: self.data }
    }
}

/// Returns `module` without its tracks, and those tracks, smallest first.
pub(super) fn extract_tracks(module: &[u8]) -> Result<(Vec<u8>, Vec<SiteTrack>), Problem> {
    let mut output = Module::new();
    let mut tracks = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload.map_err(|error| Problem::new(format!("cannot parse the module: {error}")))?;
        if let Payload::CustomSection(section) = &payload
            && let Some(hex_id) = section.name().strip_prefix(SECTION_PREFIX)
        {
            tracks.push(SiteTrack::parse(hex_id, section.data()).ok_or_else(|| {
                Problem::new(format!("the section {} is not a track", Problem::quote(section.name())))
                    .hint("use the same version of oxcade and oxcade-tools")
            })?);
        } else if let Some((id, range)) = payload.as_section() {
            output.section(&RawSection { id, data: &module[range.start as usize..range.end as usize] });
        }
    }
    tracks.sort_by_key(|track| (track.data.len(), track.id));
    Ok((output.finish(), tracks))
}

/// Appends the player's scripts and the manifest of `tracks` to its `module`, as custom sections.
///
/// The player is thereby one file, which is downloaded and cached whole or not at all.
pub(super) fn complete_player(mut module: Vec<u8>, tracks: &[SiteTrack]) -> Vec<u8> {
    let describe_track = |track: &SiteTrack| {
        json!({
            "id": format!("{:016x}", track.id),
            "fileName": format_track_name(track.id),
            "formatIndex": track.format_index,
            "size": track.data.len(),
        })
    };
    let manifest = tracks.iter().map(describe_track).collect::<serde_json::Value>().to_string();
    let sections =
        [("worklet", minify_script(WORKLET_SOURCE)), ("worker", minify_script(WORKER_SOURCE)), ("manifest", manifest)];
    for (name, text) in sections {
        CustomSection { name: name.into(), data: text.as_bytes().into() }.append_to(&mut module);
    }
    module
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_module(sections: &[(&str, &[u8])]) -> Vec<u8> {
        let mut module = Module::new();
        for &(name, data) in sections {
            module.section(&CustomSection { name: name.into(), data: data.into() });
        }
        module.finish()
    }

    #[test]
    fn tracks_leave_the_module_once_each_and_smallest_first() {
        let module = create_module(&[
            ("oxcade.track.000000000000000a", b"\x03\0\0\0\x02abc\x03\0\0\0\x02abc"),
            ("other", b"kept"),
            ("oxcade.track.ff0000000000000b", b"\x01\0\0\0\x00d"),
        ]);
        let expected_tracks = vec![
            SiteTrack { id: 0xff00_0000_0000_000b, format_index: 0, data: b"d".into() },
            SiteTrack { id: 0xa, format_index: 2, data: b"abc".into() },
        ];
        assert_eq!(extract_tracks(&module), Ok((create_module(&[("other", b"kept")]), expected_tracks)));
    }

    #[test]
    fn truncated_section_is_an_error() {
        let module = create_module(&[("oxcade.track.000000000000000a", b"\x03\0\0\0\x02ab")]);
        assert!(extract_tracks(&module).unwrap_err().message.ends_with("is not a track"));
    }
}
