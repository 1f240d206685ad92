//! A site as one HTML file, in which each of the other files is a `data:` URL.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::sources::{BUNDLE_NAME, list_page_files};
use super::{INDEX_NAME, SITE_LINE_MARKER, Site, list_common_substitutions, substitute_all};
use crate::cargo::Package;

/// The files whose references are replaced with their URLs, and their media types. Each refers only to earlier ones.
const INLINED_FILES: [(&str, &str); 4] = [
    ("icon.svg", "image/svg+xml"),
    ("page.css", "text/css;charset=utf-8"),
    (BUNDLE_NAME, "text/javascript;charset=utf-8"),
    ("start.js", "text/javascript;charset=utf-8"),
];
/// The script that the page fetches, as it does the modules and the tracks.
const WORKLET_NAME: &str = "audio-worklet.js";

/// Returns the page of `site` with all its files inside. `license_text` is shown before the libraries' notices.
pub(crate) fn render_single_file(package: &Package, site: &Site, license_text: &str) -> String {
    let page_files = list_page_files(!site.tracks.is_empty());
    let get_file = |name| page_files.iter().find(|file| file.name == name).expect("the file is in tools/site");
    let get_text = |name| String::from_utf8_lossy(&get_file(name).contents);

    let mut substitutions = list_common_substitutions(package, site);
    substitutions.push(("{{file_source}}".into(), "data:".into()));
    for (name, media_type) in INLINED_FILES {
        let text = substitute_all(&get_text(name), &substitutions);
        substitutions.push((format!("./{name}"), format_data_url(media_type, text.as_bytes())));
    }

    let fetched_files = site.modules.iter().chain(&site.tracks).chain([get_file(WORKLET_NAME)]);
    let url_by_path: BTreeMap<String, String> = fetched_files
        .map(|file| (format!("./{}", file.name), format_data_url("application/octet-stream", &file.contents)))
        .collect();
    let table =
        format!(r#"<script type="application/json" id="embedded-files">{}</script>"#, serde_json::json!(url_by_path));
    substitutions.push(("{{embedded_files}}".into(), table));
    // This is the last substitution, so that a placeholder in the text is not replaced.
    let notices = html_escape::encode_text(&[license_text, &site.notices].concat()).into_owned();
    substitutions
        .push(("{{notices}}".into(), format!("<details><summary>Licences</summary><pre>{notices}</pre></details>")));

    let index = get_text(INDEX_NAME);
    let lines: Vec<&str> = index.lines().filter(|line| !line.ends_with(SITE_LINE_MARKER)).collect();
    substitute_all(&lines.join("\n"), &substitutions)
}

fn format_data_url(media_type: &str, contents: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64.encode(contents))
}
