//! The licence notices of the libraries that are linked into a program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cargo_metadata::Package as Library;
use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_headless::output::print_diagnostic;
use oxcade_runtime::decode_text;
use walkdir::WalkDir;

/// The name of the notices in an archive or a site.
pub(crate) const NOTICES_NAME: &str = "third-party-notices.txt";
/// A file whose name starts with one of these, in any case, is a licence or a notice.
const LICENSE_FILE_PREFIXES: [&str; 8] =
    ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "CREDITS", "NOTICE", "OFL"];
const INTRODUCTION: &str = "\
Third-party notices

This program includes the libraries below. The numbers in brackets refer to the
texts that follow the list. The source code of each library is available at the
address given. That includes every library under the Mozilla Public License 2.0
(MPL-2.0), whose source code you may use under the terms of that licence.
";

/// What the notices say about one library.
struct Notice {
    name: String,
    /// An SPDX expression.
    license: Option<String>,
    source_url: Option<String>,
    texts: Vec<String>,
}

impl Notice {
    /// Cargo does not list the standard library. Of its two licences, Apache-2.0 needs only the standard text.
    fn for_standard_library() -> Self {
        Self {
            name: "The Rust standard library".into(),
            license: Some("MIT OR Apache-2.0".into()),
            source_url: Some("https://github.com/rust-lang/rust".into()),
            texts: list_standard_texts("Apache-2.0"),
        }
    }

    /// Reads the licence files of `library`. If it has none, its manifest's authors and licence take their place.
    fn read(library: &Library) -> Result<Self, Problem> {
        let root = library.manifest_path.as_std_path().with_file_name("");
        // A published package may bundle other work, with its licence, in a subdirectory. A checkout also has builds there.
        let is_published = library.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"));
        let mut paths = find_license_files(&root, if is_published { usize::MAX } else { 1 })?;
        paths.extend(library.license_file().map(PathBuf::from));
        let mut texts = paths.iter().filter_map(|path| read_text(path).transpose()).collect::<Result<Vec<_>, _>>()?;
        let has_own_file = library.license_file.is_some() || paths.iter().any(|path| path.parent() == Some(&root));
        if !has_own_file && let Some(license) = &library.license {
            let authors = library.authors.join(", ");
            let holders = if authors.is_empty() { format!("the authors of {}", library.name) } else { authors };
            texts.push(format!("Copyright (c) {holders}"));
            texts.extend(list_standard_texts(license));
        }
        Ok(Self {
            name: format!("{} {}", library.name, library.version),
            license: library.license.clone(),
            source_url: library.repository.clone().or_else(|| library.homepage.clone()),
            texts,
        })
    }
}

/// Returns the licence files in `directory` and below it, in order. A `max_depth` of 1 excludes its subdirectories.
pub(crate) fn find_license_files(directory: &Path, max_depth: usize) -> Result<Vec<PathBuf>, Problem> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(directory).min_depth(1).max_depth(max_depth).sort_by_file_name() {
        let path = entry.map_err(|error| disk::describe_io_error(directory, "read it", &error.into()))?.into_path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if LICENSE_FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            && !name.ends_with(".RS")
            && path.is_file()
        {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Returns the text of the licence file at `path`. If it is not text, prints a warning and returns `None`.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, Problem> {
    let text = decode_text(&disk::read_file(path)?).ok();
    if text.is_none() {
        print_diagnostic(format_args!("warning: '{}' is not a text file, so the notices omit it", path.display()));
    }
    Ok(text)
}

/// Returns SPDX's text of each licence and exception in `expression`.
fn list_standard_texts(expression: &str) -> Vec<String> {
    let Ok(expression) = spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX) else { return Vec::new() };
    let texts = expression.requirements().flat_map(|requirement| {
        let exception = requirement.req.addition.as_ref().and_then(|addition| addition.id());
        [requirement.req.license.id().map(|id| id.text()), exception.map(|id| id.text())]
    });
    texts.flatten().map(String::from).collect()
}

/// Returns the notices of `libraries` and of the standard library. A text that several of them have is printed once.
pub(crate) fn format_notices(libraries: &[Library]) -> Result<String, Problem> {
    let library_by_key: BTreeMap<_, _> =
        libraries.iter().map(|library| ((library.name.as_str(), &library.version, &library.id), library)).collect();
    let mut notices = vec![Notice::for_standard_library()];
    for library in library_by_key.into_values() {
        let notice = Notice::read(library)?;
        match (notice.license.is_some() || !notice.texts.is_empty(), &library.source) {
            (true, _) => notices.push(notice),
            (false, Some(_)) => print_diagnostic(format_args!("warning: {} states no licence", notice.name)),
            // A local package without a licence is part of the game.
            (false, None) => {}
        }
    }

    let mut list = String::from(INTRODUCTION);
    let mut texts = String::new();
    let mut number_by_words = BTreeMap::new();
    for notice in &notices {
        list += &format!("\n{}\n  Licence: {}", notice.name, notice.license.as_deref().unwrap_or("see"));
        for text in &notice.texts {
            let next_number = number_by_words.len() + 1;
            let number = *number_by_words.entry(text.split_whitespace().collect::<Vec<_>>()).or_insert(next_number);
            if number == next_number {
                texts += &format!("\n{:=<80}\n\n{}\n", format!("[{number}] "), text.trim_matches('\n'));
            }
            list += &format!(" [{number}]");
        }
        list.push('\n');
        if let Some(url) = &notice.source_url {
            list += &format!("  Source code: {url}\n");
        }
    }
    Ok(list + &texts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cargo::tests::create_package;

    #[test]
    fn notices_cover_exactly_the_linked_libraries() {
        let format_library = |name: &str, keys: &str| format!("[package]\nname = '{name}'\nversion = '1.0.0'\n{keys}");
        let game_keys =
            "[dependencies]\ndirect.path = '../direct'\nprivate.path = '../private'\nderive.path = '../derive'
            optional = { path = '../optional', optional = true }
            [target.'cfg(windows)'.dependencies]\nwindows.path = '../windows'
            [dev-dependencies]\nunlinked.path = '../unlinked'\n[build-dependencies]\nunlinked.path = '../unlinked'";
        let decoder_keys =
            "license = 'MPL-2.0'\nauthors = ['Decoder authors']\nrepository = 'https://example.org/decoder'";
        let manifests = [
            ("game", game_keys),
            ("direct", "license = 'MIT'\n[dependencies]\ndecoder.path = '../decoder'"),
            ("decoder", decoder_keys),
            ("private", ""),
            ("derive", "license = 'MIT'\n[lib]\nproc-macro = true"),
            ("optional", "license-file = 'terms.txt'"),
            ("windows", "license = 'MIT'"),
            ("unlinked", "license = 'MIT'"),
        ];
        let mut files = vec![
            ("game/src/main.rs".into(), "fn main() {}".into()),
            ("direct/License.md".into(), "\u{feff}Shared\r\nterms".into()),
            ("optional/terms.txt".into(), "Shared terms\n".into()),
        ];
        for (name, keys) in manifests {
            files.push((format!("{name}/Cargo.toml"), format_library(name, keys)));
            files.push((format!("{name}/src/lib.rs"), String::new()));
        }
        let (_directory, package) = create_package(&files);
        let format_for =
            |target, features| format_notices(&package.list_libraries("game", target, features).unwrap()).unwrap();
        let list_names = |notices: &str| -> Vec<String> {
            notices.lines().filter_map(|line| line.strip_suffix(" 1.0.0")).map(String::from).collect()
        };

        assert_eq!(list_names(&format_for("x86_64-pc-windows-msvc", "")), ["decoder", "direct", "windows"]);
        let notices = format_for("wasm32-unknown-unknown", "optional");
        assert_eq!(list_names(&notices), ["decoder", "direct", "optional"]);
        for expected in [
            "The Rust standard library\n  Licence: MIT OR Apache-2.0 [1]\n",
            "decoder 1.0.0\n  Licence: MPL-2.0 [2] [3]\n  Source code: https://example.org/decoder\n",
            "direct 1.0.0\n  Licence: MIT [4]\n\noptional 1.0.0\n  Licence: see [4]\n",
            "Copyright (c) Decoder authors",
            "Mozilla Public License Version 2.0",
        ] {
            assert!(notices.contains(expected), "{expected}");
        }
        assert!(notices.ends_with("=\n\nShared\nterms\n"));
    }
}
