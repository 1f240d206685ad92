//! Generates the code for binary data.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::cache::CacheEntry;

/// Data of this many bytes or more is included from a file, which the compiler reads faster than a literal.
const MIN_BLOB_SIZE: usize = 16 << 10;

/// Generates a `&'static [u8; N]` with the contents `bytes`. Large data is stored in `cache_entry`.
pub(crate) fn emit_array(bytes: &[u8], cache_entry: Option<&CacheEntry>) -> TokenStream {
    let entry = cache_entry.filter(|_| bytes.len() >= MIN_BLOB_SIZE);
    let Some(path) = entry.and_then(|entry| entry.store_blob(bytes).ok()) else {
        return Literal::byte_string(bytes).into_token_stream();
    };
    let path = path.to_string_lossy();
    quote! { ::core::include_bytes!(#path) }
}

/// Generates a `&'static [u8]` with the contents `bytes`, which an edit to the cart's code does not compile again.
pub(crate) fn emit_bytes(bytes: &[u8], cache_entry: Option<&CacheEntry>) -> TokenStream {
    let length = bytes.len();
    let array = emit_array(bytes, cache_entry);
    if length < MIN_BLOB_SIZE {
        return array;
    }
    // A module is a codegen unit of its own.
    quote! {{
        mod blob {
            pub(super) static BYTES: [u8; #length] = *#array;
        }
        &blob::BYTES
    }}
}
