//! The files of a site: the embedded `tools/site`, completed with a package's modules.
//!
//! Scripts, style sheets and modules are *versioned*: the build id is part of their names, as in
//! `main.0123456789abcdef.js`. So no cache can combine the files of two builds. The sources refer to them as `./NAME`.
//! A track's name has the hash of its content instead, so it stays the same in a new build.

mod bundle;
mod single_file;
mod sources;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use oxcade_core::Problem;
use oxcade_headless::disk;

use crate::cargo::Package;
use crate::notices::NOTICES_NAME;
pub(crate) use single_file::render_single_file;
pub(crate) use sources::{SiteFile, minify_script};

pub(crate) const INDEX_NAME: &str = "index.html";
pub(crate) const CONSOLE_MODULE_NAME: &str = "console.wasm";
pub(crate) const TRACK_PLAYER_NAME: &str = "track-player.wasm";
/// The name of every track's file, without its id.
const TRACK_NAME: &str = "track.bin";
/// The single HTML file omits each line of `index.html` that ends with this.
const SITE_LINE_MARKER: &str = " <!-- Only on a site. -->";
/// The files that keep their names: the page, its service worker, the relay's placeholder, and the licence notices.
const ENTRY_POINTS: [&str; 4] = [INDEX_NAME, "offline.js", "relay", NOTICES_NAME];
/// The files that an installed web app refers to. They keep their names, and the console starts without them.
const INSTALL_FILES: [&str; 3] = ["app.webmanifest", "icon-192.png", "icon-512.png"];
/// Text in `index.html` that identifies a directory as a site of any oxcade version.
const SITE_MARKER: &str = r#"<div id="console" data-name="#;
const BUILD_ID_LENGTH: usize = 16;

/// What a package adds to the page.
pub(crate) struct Site {
    /// The WebAssembly modules, whose names have no build id yet.
    pub(crate) modules: Vec<SiteFile>,
    /// Their names are from [`format_track_name`].
    pub(crate) tracks: Vec<SiteFile>,
    /// The licence notices of the libraries in the modules.
    pub(crate) notices: String,
}

/// Returns the name of the file that holds the track `id`.
pub(crate) fn format_track_name(id: u64) -> String {
    format_file_name(TRACK_NAME, &format!("{id:0BUILD_ID_LENGTH$x}"))
}

fn is_versioned(name: &str) -> bool {
    !ENTRY_POINTS.contains(&name) && !INSTALL_FILES.contains(&name)
}

/// Returns the name that the file `name` has in the build `build_id`.
fn format_file_name(name: &str, build_id: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, extension)) if is_versioned(name) => format!("{stem}.{build_id}.{extension}"),
        _ => name.to_owned(),
    }
}

/// Splits a versioned `file_name` into its name without the build id, and the build id.
fn split_build_id(file_name: &str) -> Option<(String, &str)> {
    let (rest, extension) = file_name.rsplit_once('.')?;
    let (stem, build_id) = rest.rsplit_once('.')?;
    let is_build_id = build_id.len() == BUILD_ID_LENGTH && build_id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_build_id.then(|| (format!("{stem}.{extension}"), build_id))
}

/// Whether some build of the site of `package` has a file called `file_name`.
pub(crate) fn is_site_file(package: &Package, file_name: &str) -> bool {
    let Some((name, _)) = split_build_id(file_name) else { return !is_versioned(file_name) };
    let is_lazy_module = name.strip_suffix(".wasm").is_some_and(|stem| package.modules.contains_key(stem));
    let is_generated = [CONSOLE_MODULE_NAME, TRACK_PLAYER_NAME, TRACK_NAME].contains(&name.as_str());
    is_lazy_module || is_generated || sources::is_source(&name)
}

fn list_file_names(directory: &Path) -> impl Iterator<Item = String> + use<> {
    directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// Fails if writing the site of `package` to `directory` would overwrite a file that is not part of an earlier site.
pub(crate) fn check_output_directory(package: &Package, directory: &Path) -> Result<(), Problem> {
    let index_path = directory.join(INDEX_NAME);
    let has_marker = |html: Vec<u8>| String::from_utf8_lossy(&html).contains(SITE_MARKER);
    if index_path.is_file() && disk::read_file(&index_path).is_ok_and(has_marker) {
        return Ok(());
    }
    // File names are case-insensitive on Windows and macOS.
    match list_file_names(directory).find(|file_name| is_site_file(package, &file_name.to_lowercase())) {
        Some(file_name) => Err(Problem::new("the site would replace this file, which is not from an earlier site")
            .hint("move it, or pass another directory to --out")
            .in_file(directory.join(file_name).display())),
        None => Ok(()),
    }
}

/// Returns the placeholders that have the same values in a site and in its single HTML file, with those values.
fn list_common_substitutions(package: &Package, site: &Site) -> Vec<(String, String)> {
    let console_module = site.modules.iter().find(|file| file.name == CONSOLE_MODULE_NAME);
    vec![
        ("{{name}}".into(), package.name.clone()),
        ("{{version}}".into(), package.version.clone()),
        ("{{module_size}}".into(), console_module.map_or(0, |file| file.contents.len()).to_string()),
    ]
}

/// Replaces each pattern of `substitutions` in `source` with its value, in order.
fn substitute_all(source: &str, substitutions: &[(String, String)]) -> String {
    substitutions.iter().fold(source.to_owned(), |text, (pattern, value)| text.replace(pattern, value))
}

/// Returns each other placeholder or file reference in the sources, with its value in the build `build_id`.
fn list_site_substitutions(files: &[SiteFile], build_id: &str) -> Vec<(String, String)> {
    let list_names = |predicate: &dyn Fn(&str) -> bool| -> Vec<String> {
        files.iter().filter(|file| predicate(&file.name)).map(|file| format_file_name(&file.name, build_id)).collect()
    };
    let is_optional = |name: &str| {
        let is_lazy_module = name.ends_with(".wasm") && name != CONSOLE_MODULE_NAME;
        is_lazy_module || INSTALL_FILES.contains(&name)
    };
    let required_files = list_names(&|name| is_versioned(name) && !is_optional(name));
    let placeholders = [
        ("{{build_id}}", build_id.to_owned()),
        ("{{required_files}}", required_files.join(" ")),
        ("{{optional_files}}", list_names(&is_optional).join(" ")),
        ("{{file_source}}", "'self'".into()),
        ("{{notices}}", format!(r#"<a href="{NOTICES_NAME}" target="_blank">Licences</a>"#)),
        ("{{embedded_files}}", String::new()),
        (SITE_LINE_MARKER, String::new()),
    ];
    let references =
        files.iter().map(|file| (format!("./{}", file.name), format!("./{}", format_file_name(&file.name, build_id))));
    references.chain(placeholders.map(|(placeholder, value)| (placeholder.to_owned(), value))).collect()
}

/// Writes the `site` of `package` to `directory`, and deletes earlier builds' files.
pub(crate) fn write_site(package: &Package, site: &Site, directory: &Path) -> Result<(), Problem> {
    let mut files = sources::list_page_files(!site.tracks.is_empty());
    files.extend_from_slice(&site.modules);
    // The id need not be stable across Rust versions. It only has to differ between different builds.
    let mut hasher = DefaultHasher::new();
    (&package.name, &package.version, &files).hash(&mut hasher);
    let build_id = format!("{:0BUILD_ID_LENGTH$x}", hasher.finish());

    let substitutions = [list_common_substitutions(package, site), list_site_substitutions(&files, &build_id)].concat();
    for file in files.iter_mut().filter(|file| !file.name.ends_with(".wasm")) {
        let Ok(source) = std::str::from_utf8(&file.contents) else { continue };
        file.contents = substitute_all(source, &substitutions).into_bytes();
    }

    for file in &mut files {
        file.name = format_file_name(&file.name, &build_id);
    }
    files.extend_from_slice(&site.tracks);
    files.push(SiteFile { name: NOTICES_NAME.into(), contents: site.notices.clone().into() });

    // The index is written first, so that an interrupted write leaves a directory that the next build may replace.
    files.sort_by_key(|file| file.name != INDEX_NAME);
    for file in &files {
        disk::write_file(&directory.join(&file.name), &file.contents)?;
    }
    delete_stale_files(package, &files, directory)
}

/// Deletes each file of a site of `package` in `directory`, unless it is one of `current_files`.
fn delete_stale_files(package: &Package, current_files: &[SiteFile], directory: &Path) -> Result<(), Problem> {
    for file_name in list_file_names(directory) {
        if is_site_file(package, &file_name) && current_files.iter().all(|file| file.name != file_name) {
            let path = directory.join(file_name);
            std::fs::remove_file(&path).map_err(|error| disk::describe_io_error(&path, "delete it", &error))?;
        }
    }
    Ok(())
}
