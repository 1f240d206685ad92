//! The page's files, from the embedded `tools/site`, with its scripts and style sheets bundled and minified.

use include_dir::{Dir, include_dir};

use super::bundle::link_modules;

static SOURCE_DIRECTORY: Dir = include_dir!("$CARGO_MANIFEST_DIR/site");

/// The bundle of this module and of all that it imports.
pub(super) const BUNDLE_NAME: &str = "main.js";
/// The scripts that are not in the bundle.
const STANDALONE_SCRIPTS: [&str; 3] = ["start.js", "audio-worklet.js", "offline.js"];
/// These are concatenated into a file that has the name of the first.
const STYLE_SHEETS: [&str; 3] = ["page.css", "console.css", "touch.css"];
/// A site without tracks omits each line of a script that ends with this.
const TRACK_LINE_MARKER: &str = "// Only with tracks.";

/// One file of a site.
#[derive(Clone, Hash)]
pub(crate) struct SiteFile {
    pub(crate) name: String,
    pub(crate) contents: Vec<u8>,
}

/// Whether `tools/site` has a file called `name`.
pub(super) fn is_source(name: &str) -> bool {
    SOURCE_DIRECTORY.contains(name)
}

/// Returns the page's files. Their placeholders and their references to other files are not substituted yet.
pub(super) fn list_page_files(has_tracks: bool) -> Vec<SiteFile> {
    let read_script = |name: &str| {
        let lines = read_source(name).lines().filter(|line| has_tracks || !line.ends_with(TRACK_LINE_MARKER));
        lines.collect::<Vec<_>>().join("\n")
    };
    let mut files = Vec::new();
    for file in SOURCE_DIRECTORY.files() {
        let name = &*file.path().to_string_lossy();
        let contents = match name {
            BUNDLE_NAME => minify_script(&link_modules(name, &read_script)).into(),
            _ if STANDALONE_SCRIPTS.contains(&name) => minify_script(&read_script(name)).into(),
            _ if name == STYLE_SHEETS[0] => minify_style_sheet(&STYLE_SHEETS.map(read_source).concat()).into(),
            _ if name.starts_with('.') || [".js", ".css", ".d.ts"].iter().any(|suffix| name.ends_with(suffix)) => {
                continue;
            }
            _ => file.contents().into(),
        };
        files.push(SiteFile { name: name.into(), contents });
    }
    files
}

fn read_source(name: &str) -> &'static str {
    let source = SOURCE_DIRECTORY.get_file(name).and_then(|file| file.contents_utf8());
    source.unwrap_or_else(|| panic!("tools/site/{name} is not an embedded text file"))
}

/// Returns `source` without comments and whitespace.
pub(crate) fn minify_script(source: &str) -> String {
    minifier::js::minify(source).expect("the embedded scripts are valid JavaScript").to_string()
}

/// `minifier` keeps the spaces that `+` needs only inside `calc()`, so the style sheets have no sum outside one.
fn minify_style_sheet(source: &str) -> String {
    minifier::css::minify(source).expect("the embedded style sheets are valid CSS").to_string()
}
