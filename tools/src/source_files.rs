//! Finds the input files of a cart's build, including those outside its package, from rustc's dep-info (`.d`) files.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::cargo::Package;

/// The canonical paths of a cart's source files and assets.
pub(crate) struct SourceFiles(BTreeSet<PathBuf>);

impl SourceFiles {
    /// Reads the dep-info files of `package`'s previous debug builds. rustc writes them even if the build fails.
    pub(crate) fn from_package(package: &Package) -> Self {
        Self::from_dep_info(&package.name, &package.root, &package.target_dir)
    }

    fn from_dep_info(package: &str, root: &Path, target_dir: &Path) -> Self {
        let debug = target_dir.join("debug");
        let name = package.replace('-', "_");
        let is_dep_info = |path: &PathBuf| {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            file.ends_with(".d") && file.split(['-', '.']).next() == Some(&name)
        };
        let dep_info_files = debug.join("deps").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let dep_info_files = dep_info_files.filter(is_dep_info).chain([debug.join(format!("{package}.d"))]);
        let files = dep_info_files
            .flat_map(|dep_info_file| parse_dep_info(&std::fs::read_to_string(dep_info_file).unwrap_or_default()));
        let canonical_target_dir = target_dir.canonicalize().unwrap_or_else(|_| target_dir.into());
        let canonical_files = files.filter_map(|file| root.join(file).canonicalize().ok());
        Self(canonical_files.filter(|file| !file.starts_with(&canonical_target_dir)).collect())
    }

    /// Returns the directories to watch. Editors often save by replacing a file, which a watch on the file would miss.
    pub(crate) fn list_parent_directories(&self) -> BTreeSet<&Path> {
        self.0.iter().filter_map(|file| file.parent()).collect()
    }

    /// Returns a Cargo argument that sets `OXCADE_ASSETS_STAMP` to a hash of each asset's size and modification time.
    ///
    /// `assets!` depends on that variable. Cargo rebuilds only for newer files, so without it an asset that is copied
    /// or extracted with an old modification time would be missed.
    pub(crate) fn format_asset_stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        for file in self.0.iter().filter(|file| file.extension().is_none_or(|extension| extension != "rs")) {
            file.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok())).hash(&mut hasher);
        }
        format!("--config=env.OXCADE_ASSETS_STAMP='{:x}'", hasher.finish())
    }
}

/// Returns the prerequisites of the first Makefile rule in `rules`, with escaped spaces decoded.
fn parse_dep_info(rules: &str) -> Vec<PathBuf> {
    let (_, files) = rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    files.replace("\\ ", "\0").split_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn external_asset_is_tracked_and_older_mtime_changes_stamp() {
        let temp_dir = tempfile::tempdir().unwrap();
        let root = temp_dir.path().join("game");
        let art = temp_dir.path().join("art/hero.png");
        oxcade_headless::disk::write_file(&art, b"one").unwrap();
        oxcade_headless::disk::write_file(
            &root.join("target/debug/deps/my_game-0a.d"),
            b"my_game-0a.d: ../art/hero.png",
        )
        .unwrap();
        let sources = SourceFiles::from_dep_info("my-game", &root, &root.join("target"));
        assert!(sources.list_parent_directories().into_iter().eq(art.canonicalize().unwrap().parent()));
        let before = sources.format_asset_stamp();
        assert_eq!(sources.format_asset_stamp(), before);
        let earlier_time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
        std::fs::File::options().write(true).open(&art).unwrap().set_modified(earlier_time).unwrap();
        assert_ne!(sources.format_asset_stamp(), before);
    }

    #[test]
    fn dep_info_paths_may_contain_spaces_and_drive_letters() {
        let rules = "C:\\game\\game.d: src/main.rs C:\\My\\ Art\\hero\\ 2.png\n\nsrc/main.rs:\n";
        assert_eq!(parse_dep_info(rules), ["src/main.rs", "C:\\My Art\\hero 2.png"].map(PathBuf::from));
    }
}
