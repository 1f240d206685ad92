//! The `new` command: creates a cart package from the embedded template.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use oxcade_core::Problem;
use oxcade_headless::disk;
use oxcade_headless::output::{print_diagnostic, print_result};
use serde::Deserialize;

const VERSION: &str = env!("CARGO_PKG_VERSION");
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");
/// Each text file of a new package, and the files of `TEMPLATE` that are concatenated to form it.
const TEXT_FILES: &[(&str, &[&str])] = &[
    ("Cargo.toml", &["Cargo.toml.in"]),
    ("README.md", &["README.md"]),
    ("rustfmt.toml", &["rustfmt.toml"]),
    ("clippy.toml", &["clippy.toml"]),
    (".gitignore", &["gitignore"]),
    (".cargo/config.toml", &["config.toml"]),
    (".github/workflows/pack.yml", &["workflow.yml"]),
    ("src/main.rs", &["main.rs", "tests.rs"]),
];
/// The files of `TEMPLATE` that are copied unchanged into the package's `tests` directory.
const GOLDEN_FILES: [&str; 4] = ["golden/catch.txt", "golden/catch.state", "golden/catch.sound", "golden/catch.png"];

const NEXT_STEPS: &str = "  cargo run             play it
  cargo test            test it
  oxcade-tools watch    edit it while it runs
  oxcade-tools pack     make the files to upload";
const GIT_DEPENDENCY_HINT: &str =
    "  For a teammate or the workflow to build the game, put oxcade's repository where they can clone it,
  and write git = \"URL\", rev = \"COMMIT\" in place of the path. README.md has the steps.";

/// Arguments of the `new` command.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A new or empty directory. The package name and the title are derived from its name
    dir: PathBuf,
}

pub(crate) fn create_package(args: &Args) -> Result<(), Problem> {
    let with_directory = |problem: Problem| problem.in_file(args.dir.display());
    if args.dir.is_file() || args.dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(with_directory(
            Problem::new("the directory is not empty").hint("specify a new or empty directory"),
        ));
    }
    let (id, title) = derive_names(&args.dir).map_err(with_directory)?;
    let install_source = detect_install_source();
    let (dependency, patches) = format_dependency(&install_source);
    let save_suffix = format!("{:010x}", RandomState::new().hash_one(&id) >> 24);
    for (output_path, template_paths) in TEXT_FILES {
        let template: String =
            template_paths.iter().map(|path| String::from_utf8_lossy(get_template_file(path))).collect();
        let text = template
            .replace("my-game", &id)
            .replace("My Game", &title)
            .replace("0000000000", &save_suffix)
            .replace("{source}", &dependency)
            .replace("{patches}", &patches);
        disk::write_file(&args.dir.join(output_path), text.as_bytes())?;
    }
    for path in GOLDEN_FILES {
        disk::write_file(&args.dir.join("tests").join(path), get_template_file(path))?;
    }
    print_result(format_args!("Created {title} in '{}'. In that directory:\n", args.dir.display()))?;
    print_result(NEXT_STEPS)?;
    if let InstallSource::Path(_) = install_source {
        print_diagnostic(format_args!(
            "\nnote: Cargo.toml depends on oxcade by a local path, which exists only on this computer: {dependency}"
        ));
        print_diagnostic(GIT_DEPENDENCY_HINT);
    }
    Ok(())
}

fn get_template_file(path: &str) -> &'static [u8] {
    TEMPLATE.get_file(path).unwrap_or_else(|| panic!("tools/template/{path} is not embedded")).contents()
}

/// Derives the package name and the game title from the last component of `dir`. Both contain only ASCII letters,
/// digits and separators, so no template needs to escape them.
fn derive_names(dir: &Path) -> Result<(String, String), Problem> {
    /// Package names that Cargo rejects or that collide with a dependency.
    const RESERVED_NAMES: [&str; 7] = ["oxcade", "test", "std", "core", "build", "deps", "examples"];
    let absolute_path = std::path::absolute(dir).unwrap_or_else(|_| dir.into());
    let name = absolute_path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> =
        name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err(Problem::new("cannot derive a package name from this directory")
            .hint("use a name with letters from a to z"));
    }
    let title = words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ");
    let id = words.join("-");
    let needs_prefix =
        RESERVED_NAMES.contains(&id.as_str()) || id.starts_with("oxcade-") || id.as_bytes()[0].is_ascii_digit();
    Ok((if needs_prefix { format!("cart-{id}") } else { id }, title))
}

/// The source from which this executable was installed. A new package depends on oxcade from the same source.
#[derive(Debug, PartialEq, Eq)]
enum InstallSource {
    Git {
        url: String,
        commit: String,
    },
    /// The directory of the `oxcade-tools` package.
    Path(PathBuf),
    Registry,
}

/// Reads `.crates2.json` next to the `bin` directory, where `cargo install` records each package as
/// `name version (source)`.
fn detect_install_source() -> InstallSource {
    #[derive(Deserialize)]
    struct InstallManifest {
        installs: BTreeMap<String, serde::de::IgnoredAny>,
    }
    let read_source_id = || {
        let bytes = disk::read_file(&std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json")).ok()?;
        let installs = serde_json::from_slice::<InstallManifest>(&bytes).ok()?.installs;
        installs
            .keys()
            .find_map(|key| Some(key.strip_prefix("oxcade-tools ")?.split_once(" (")?.1.strip_suffix(')')?.to_owned()))
    };
    parse_source(&read_source_id().unwrap_or_default())
}

fn parse_source(source_id: &str) -> InstallSource {
    match (source_id.split_once('+'), source_id.rsplit_once('#')) {
        (Some(("git", url)), Some((_, commit))) => {
            InstallSource::Git { url: url.split(['?', '#']).next().unwrap_or(url).into(), commit: commit.into() }
        }
        (Some(("registry" | "sparse", _)), _) => InstallSource::Registry,
        _ => InstallSource::Path(env!("CARGO_MANIFEST_DIR").into()),
    }
}

/// The workspace packages that `oxcade` depends on.
const LIBRARY_PACKAGES: [&str; 12] = [
    "oxcade-audio",
    "oxcade-carts",
    "oxcade-console",
    "oxcade-core",
    "oxcade-headless",
    "oxcade-lists",
    "oxcade-import",
    "oxcade-macros",
    "oxcade-raster",
    "oxcade-net",
    "oxcade-relay",
    "oxcade-runtime",
];

/// Returns the source keys of the `oxcade` dependency in `Cargo.toml`, and a `[patch]` table if one is needed.
fn format_dependency(source: &InstallSource) -> (String, String) {
    // A JSON string literal is also a valid TOML string.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let path_dependency = |directory: &Path| format!("path = {}", quote(&directory.to_string_lossy()));
    match source {
        InstallSource::Git { url, commit } => (format!("git = {}, rev = {}", quote(url), quote(commit)), String::new()),
        InstallSource::Registry => (format!("version = \"{VERSION}\""), String::new()),
        InstallSource::Path(tools) if tools.ends_with("tools") => {
            (path_dependency(tools.parent().unwrap_or(tools)), String::new())
        }
        // Unpacked `.crate` files are sibling directories whose manifests refer to each other by version only.
        InstallSource::Path(tools) => {
            let sibling_dependency = |name: &str| path_dependency(&tools.with_file_name(format!("{name}-{VERSION}")));
            let patch = |name| format!("{name} = {{ {} }}\n", sibling_dependency(name));
            let patches = LIBRARY_PACKAGES.map(patch).concat();
            (sibling_dependency("oxcade"), format!("\n[patch.crates-io]\n{patches}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directory_name_maps_to_valid_package_name() {
        let derive = |dir: &str| derive_names(Path::new(dir)).map(|(id, title)| format!("{id}/{title}")).ok();
        assert_eq!(derive("games/Moon \"Hop\"_2").as_deref(), Some("moon-hop-2/Moon Hop 2"));
        assert_eq!(derive("2048").as_deref(), Some("cart-2048/2048"));
        assert_eq!(derive("test").as_deref(), Some("cart-test/Test"));
        assert_eq!(derive("游戏"), None);
    }

    #[test]
    fn git_install_pins_dependency_to_commit() {
        let source = parse_source("git+https://example.org/oxcade?branch=main#0123abcd");
        assert_eq!(format_dependency(&source).0, r#"git = "https://example.org/oxcade", rev = "0123abcd""#);
    }
}
