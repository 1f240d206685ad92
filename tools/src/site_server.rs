//! Maps HTTP requests to the files in a site's directory, and to nothing outside it.

use std::path::{Path, PathBuf};

use oxcade_relay::http::Request;
use oxcade_relay::{Reply, build_response};
use percent_encoding::percent_decode_str;

use crate::site_files::INDEX_NAME;

/// Replies with the requested file in `directory`, or with 404 if `is_public` rejects its path relative to `directory`.
pub(crate) fn route_request(directory: &Path, request: &Request<Vec<u8>>, is_public: impl Fn(&Path) -> bool) -> Reply {
    match resolve_path(directory, request.uri().path(), is_public) {
        Some(path) => Reply::File(path),
        None => build_response(404, "text/plain", "Not found\n").into(),
    }
}

/// Unlike `tower_http`'s `ServeDir`, this rejects hidden files, and symbolic links that lead out of `directory`.
fn resolve_path(directory: &Path, url_path: &str, is_public: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let root = directory.canonicalize().ok()?;
    let decoded_path = percent_decode_str(url_path).decode_utf8().ok()?;
    let mut path = root.clone();
    for segment in decoded_path.split('/').filter(|segment| !segment.is_empty()) {
        if segment.starts_with('.') || segment.contains(['\\', ':']) {
            return None;
        }
        path.push(segment);
    }
    if decoded_path.ends_with('/') {
        path.push(INDEX_NAME);
    }
    path.canonicalize().ok().filter(|path| path.strip_prefix(&root).is_ok_and(is_public) && path.is_file())
}
