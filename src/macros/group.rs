//! Imports a group of declarations, or loads its code from the cache.
//!
//! A group is the unit of caching. Each audio file is one. All other declarations of a block form one group, because
//! they share a palette.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use oxcade_import::FileReader;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::Error;

use crate::asset::Asset;
use crate::audio::{import_audio, is_audio};
use crate::cache::{CacheEntry, Expansion};
use crate::emit::Emitter;
use crate::palette::resolve_palettes;
use crate::syntax::Declaration;

/// Splits the declarations of a block into groups that do not affect each other.
pub(crate) fn split_into_groups(items: Vec<Declaration>) -> Vec<Vec<Declaration>> {
    let (audio, graphics): (Vec<_>, Vec<_>) = items.into_iter().partition(is_audio);
    std::iter::once(graphics).chain(audio.into_iter().map(|item| vec![item])).collect()
}

/// Generates the declarations of `items`, in which the crate is named `oxcade`, and returns the paths of their files.
pub(crate) fn expand_group(
    items: &[Declaration],
    oxcade: &TokenTree,
    package_directory: &Path,
    cache_directory: &Path,
) -> (TokenStream, Vec<PathBuf>) {
    let initializers = items.iter().map(Declaration::emit_cache_key);
    let key = format!("{}\n{}", package_directory.display(), quote! { #(#initializers)* });
    // The directory is missing if the target directory was moved after this macro was built.
    let entry = CacheEntry::open(cache_directory, key).ok();
    let mut output = TokenStream::new();
    let (values, paths) = entry.as_ref().and_then(|entry| entry.load(items.len())).unwrap_or_else(|| {
        let entry = entry.as_ref().filter(|entry| entry.invalidate().is_ok());
        let mut files = FileReader::new(package_directory);
        let (results, palette_error) = import_group(items, &mut files, entry);
        let is_valid = palette_error.is_none() && results.iter().all(Result::is_ok);
        output.extend(palette_error.map(Error::into_compile_error));
        // An item is declared even after an error, so that its uses cause no further errors.
        let values: Vec<_> =
            results.into_iter().map(|value| value.unwrap_or_else(|error| error.into_compile_error().into())).collect();
        if let Some(entry) = entry.filter(|_| is_valid) {
            // After a failure, the next build imports the files again.
            let _ = entry.store(&values, &files);
        }
        (values, files.accessed_files().map(|(path, _)| path.to_owned()).collect())
    });
    for (item, Expansion { value, warnings }) in items.iter().zip(values) {
        let warnings = warnings.iter().map(|warning| item.emit_warning(warning));
        output.extend(item.emit_declaration(&quote! {{
            #[allow(unused_imports)]
            use #oxcade as oxcade;
            #(#warnings)*
            #value
        }}));
    }
    (output, paths)
}

/// Returns the value of each of `items`, and any error in their palette.
fn import_group(
    items: &[Declaration],
    files: &mut FileReader,
    cache_entry: Option<&CacheEntry>,
) -> (Vec<syn::Result<Expansion>>, Option<Error>) {
    if let [item] = items
        && is_audio(item)
    {
        return (vec![import_audio(item, files, cache_entry)], None);
    }
    let assets: Vec<syn::Result<Asset>> = items.iter().map(|item| Asset::read(item, files)).collect();
    let (bindings, palette_error) = resolve_palettes(items, &assets);
    let values = items.iter().zip(&assets).zip(&bindings).map(|((item, asset), binding)| {
        let asset = asset.as_ref().map_err(Clone::clone)?;
        let merge_report = RefCell::default();
        let emitter = Emitter { cache_entry, palette: binding.palette, binding, merge_report: &merge_report, item };
        let value = emitter.emit_asset(asset, items, &assets)?;
        Ok(Expansion { value, warnings: asset.list_warnings().into_iter().chain(emitter.describe_merges()).collect() })
    });
    (values.collect(), palette_error)
}
