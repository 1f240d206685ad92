//! Locates the executable, source files and goldens of the project that contains the current directory.

use std::path::{Path, PathBuf};
use std::process::Command;

use oxcade_core::Problem;
use oxcade_headless::disk;

use crate::cargo::Package;

pub(super) struct Project {
    current_dir: PathBuf,
    package: Option<Package>,
    /// The absolute path of `--program`, if it was given.
    program: Option<PathBuf>,
}

impl Project {
    pub(super) fn from_current_dir(program: Option<&Path>) -> Result<Self, Problem> {
        let to_absolute =
            |path: &Path| std::path::absolute(path).map_err(|error| disk::describe_io_error(path, "find it", &error));
        let current_dir = to_absolute(Path::new("."))?;
        let in_package = current_dir.ancestors().any(|directory| directory.join("Cargo.toml").is_file());
        let package = in_package.then(Package::from_current_dir).and_then(Result::ok);
        Ok(Self { current_dir, package, program: program.map(to_absolute).transpose()? })
    }

    /// Returns the package root, or the current directory outside a package.
    pub(super) fn get_root_directory(&self) -> &Path {
        self.package.as_ref().map_or(&self.current_dir, |package| &package.root)
    }

    /// Formats `path` relative to the current directory, if it is inside that directory.
    pub(super) fn format_relative_path(&self, path: &Path) -> String {
        path.strip_prefix(&self.current_dir).unwrap_or(path).display().to_string()
    }

    /// Returns the directory for new goldens: `tests/golden`, or `tests/screens` if only that exists, as in oxcade
    /// itself.
    pub(super) fn find_golden_directory(&self) -> PathBuf {
        let [golden_directory, screens_directory] =
            ["golden", "screens"].map(|name| self.get_root_directory().join("tests").join(name));
        if screens_directory.is_dir() && !golden_directory.is_dir() { screens_directory } else { golden_directory }
    }

    /// Returns the executable that runs a script for `cart`: `--program`, else the package's binary, which is built
    /// first, else this executable for a built-in cart.
    pub(super) fn resolve_program(&self, cart: Option<&str>) -> Result<PathBuf, Problem> {
        let current_executable = || {
            std::env::current_exe()
                .map_err(|error| Problem::new(format!("cannot locate the current executable: {error}")))
        };
        match (&self.program, self.package.as_ref().filter(|package| package.uses_oxcade())) {
            (Some(program), _) => Ok(program.clone()),
            (None, None) => current_executable(),
            (None, Some(package)) => {
                let package_executable =
                    package.build(&["--features", &package.qualify_feature("backtrace")])?.executable;
                let built_in = cart.filter(|id| oxcade_console::find_cart(oxcade_lists::CARTS, id).is_ok());
                if built_in.is_some_and(|id| !contains_cart(&package_executable, id)) {
                    current_executable()
                } else {
                    Ok(package_executable)
                }
            }
        }
    }

    /// Reads `file`, a path relative to the workspace root. Returns `None` unless it is a `.rs` file in the workspace.
    pub(super) fn read_source_lines(&self, file: &str) -> Option<Vec<String>> {
        let root = self.package.as_ref()?.workspace_root.canonicalize().ok()?;
        let path = root.join(file).canonicalize().ok()?;
        let is_project_source =
            path.starts_with(&root) && path.is_file() && path.extension().is_some_and(|extension| extension == "rs");
        if !is_project_source {
            return None;
        }
        let text = oxcade_runtime::decode_text(&disk::read_file(&path).ok()?).ok()?;
        Some(text.lines().map(String::from).collect())
    }
}

fn contains_cart(program: &Path, cart: &str) -> bool {
    let stdout = Command::new(program).arg("list").output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&stdout)
        .lines()
        .any(|line| line.split(' ').next().is_some_and(|id| id.eq_ignore_ascii_case(cart)))
}
