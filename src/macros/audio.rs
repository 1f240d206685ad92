//! Imports the declaration of a `Sound`, a `Sample` or a `Track`.

use std::path::Path;

use oxcade_import::FileReader;
use oxcade_import::sound::{NoteText, SoundFile, read_sample, read_sound};
use oxcade_import::wav::PcmAudio;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Result;

use crate::blob::emit_bytes;
use crate::cache::{CacheEntry, Expansion};
use crate::syntax::Declaration;
#[cfg(feature = "audio")]
use crate::track::import_track;

/// Whether [`import_audio`] handles the type of `item`.
pub(crate) fn is_audio(item: &Declaration) -> bool {
    ["Sound", "Sample", "Track"].iter().any(|name| item.type_name() == name)
}

/// Reads the file of `item`, and generates its value. Large data is stored in `cache_entry`.
pub(crate) fn import_audio(
    item: &Declaration,
    files: &mut FileReader,
    cache_entry: Option<&CacheEntry>,
) -> Result<Expansion> {
    item.check_keyword()?;
    let name = item.get_file_name()?;
    if item.type_name() == "Track" {
        return import_track(item, &name, files, cache_entry);
    }
    let path = Path::new(&name);
    if item.type_name() == "Sample" {
        item.check_options(&[])?;
        let recording = read_sample(files, path).map_err(|error| item.create_error(error))?;
        return Ok(emit_sample(&recording, cache_entry).into());
    }
    item.check_options(&["tracks(..)"])?;
    match read_sound(files, path, &item.parse_midi_tracks()?).map_err(|error| item.create_error(error))? {
        SoundFile::Recording(recording) => {
            let sample = emit_sample(&recording, cache_entry);
            Ok(quote! { oxcade::Sound::sample(#sample) }.into())
        }
        SoundFile::Notes(notes) => Ok(Expansion { value: emit_notes(&name, &notes), warnings: notes.warnings }),
    }
}

/// Generates a `Sound` from the `notes` of the file `name`.
///
/// The compiler validates the text in a chain of constants, because it limits the evaluation time of each.
fn emit_notes(name: &str, NoteText { text, is_generated, .. }: &NoteText) -> TokenStream {
    const BYTES_PER_CONSTANT: usize = 8192;
    let step_count = if *is_generated { 0 } else { text.len().div_ceil(BYTES_PER_CONSTANT) };
    let names: Vec<_> = (0..=step_count).map(|index| format_ident!("FILE_{index}")).collect();
    let (previous_names, next_names, last_name) = (&names[..step_count], &names[1..], &names[step_count]);
    let offsets = (1..=step_count).map(|index| index * BYTES_PER_CONSTANT);
    quote! {{
        use oxcade::imported::NoteFile;
        const FILE_0: NoteFile = NoteFile::new(#name, #text);
        #(const #next_names: NoteFile = #previous_names.validate_until(#offsets);)*
        #last_name.into_sound()
    }}
}

fn emit_sample(PcmAudio { sample_rate, pcm }: &PcmAudio, cache_entry: Option<&CacheEntry>) -> TokenStream {
    let pcm = emit_bytes(pcm, cache_entry);
    quote! { oxcade::Sample::new(#sample_rate, #pcm) }
}

/// Returns an error that names the Cargo feature that the file `name` requires.
#[cfg(not(feature = "audio"))]
fn import_track(item: &Declaration, name: &str, files: &mut FileReader, _: Option<&CacheEntry>) -> Result<Expansion> {
    let path = Path::new(name);
    let format = files.read_bytes(path).and_then(|bytes| oxcade_import::AudioFormat::detect(path, &bytes));
    Err(item.create_error(format.map_or_else(|error| error, |format| format.create_feature_error(path))))
}
