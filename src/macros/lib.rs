//! The procedural macro behind `oxcade::assets!`. Use it through that path.
//!
//! It parses the block, reads each file, resolves the palette, and emits each asset as constant data.

mod asset;
mod audio;
#[cfg(all(test, feature = "ogg", feature = "midi"))]
mod audio_tests;
mod blob;
mod cache;
mod emit;
mod emit_map;
mod emit_world;
mod group;
#[cfg(test)]
mod map_tests;
mod palette;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(feature = "audio")]
mod track;

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;

use syntax::AssetBlock;

/// Expands an asset block. `input` is the path of the `oxcade` crate, followed by the declarations.
#[proc_macro]
pub fn assets(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let package_directory = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let cache_directory = Path::new(env!("OUT_DIR")).join("cache");
    expand_block(input.into(), package_directory.as_ref(), &cache_directory)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

fn expand_block(input: TokenStream, package_directory: &Path, cache_directory: &Path) -> syn::Result<TokenStream> {
    let AssetBlock { oxcade, items } = syn::parse2(input)?;
    let mut output = TokenStream::new();
    let mut accessed_paths = BTreeSet::new();
    for group in group::split_into_groups(items) {
        let (declarations, paths) = group::expand_group(&group, &oxcade, package_directory, cache_directory);
        output.extend(declarations);
        accessed_paths.extend(paths);
    }
    // `include_bytes!` makes Cargo rebuild when a file changes. The constants are unused, so they are not linked.
    let accessed_paths = accessed_paths.iter().map(|path| path.to_string_lossy());
    Ok(quote! {
        #output
        #(const _: &[u8] = ::core::include_bytes!(#accessed_paths);)*
        // `oxcade-tools watch` changes this variable to force a rebuild when a changed file has an old mtime.
        const _: ::core::option::Option<&str> = ::core::option_env!("OXCADE_ASSETS_STAMP");
    })
}
