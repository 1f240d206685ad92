//! Queries and builds the Cargo package that contains the current directory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{DependencyKind, Message, Metadata, MetadataCommand};
use oxcade_core::Problem;

use crate::rust_flags::describe_config_error;

/// A Cargo package with a binary target.
pub(crate) struct Package {
    pub(crate) name: String,
    /// Cargo's specification of this package. The name is ambiguous if any dependency has it too.
    id: String,
    pub(crate) version: String,
    /// The directory that contains `Cargo.toml`.
    pub(crate) root: PathBuf,
    pub(crate) target_dir: PathBuf,
    /// The directory to which the compiler's source paths are relative.
    pub(crate) workspace_root: PathBuf,
    /// The name under which `oxcade` is a normal dependency, as opposed to a dev or build dependency.
    oxcade_dependency: Option<String>,
    /// The `default-run` binary, or else the first one.
    pub(crate) binary_name: String,
    /// The WebAssembly modules that the site loads on demand, as a map from binary name to package name.
    pub(crate) modules: BTreeMap<String, String>,
}

/// The executable that a build produced.
pub(crate) struct BuildArtifact {
    pub(crate) executable: PathBuf,
    /// Whether the executable was already up to date.
    pub(crate) fresh: bool,
}

impl Package {
    /// Returns the innermost package that contains the current directory. Cargo's errors go to stderr.
    pub(crate) fn from_current_dir() -> Result<Self, Problem> {
        let current_dir = std::env::current_dir().unwrap_or_default();
        let package = match MetadataCommand::new().cargo_path("cargo").no_deps().verbose(true).exec() {
            Ok(metadata) => Self::from_metadata(&current_dir, metadata),
            Err(cargo_metadata::Error::Io(error)) => return Err(describe_spawn_error(error)),
            Err(_) => None,
        };
        package.ok_or_else(|| {
            Problem::new("the current directory is not in a Cargo package with a binary target")
                .hint("run this inside a cart's package; 'oxcade-tools new DIR' creates one")
        })
    }

    fn from_metadata(directory: &Path, metadata: Metadata) -> Option<Self> {
        let get_root = |package: &cargo_metadata::Package| package.manifest_path.as_std_path().with_file_name("");
        let candidates = metadata.packages.iter().filter(|package| directory.starts_with(get_root(package)));
        let package = candidates.max_by_key(|package| package.manifest_path.as_str().len())?;
        let first_binary = package.targets.iter().find(|target| target.is_bin()).map(|target| &target.name);
        let oxcade_dependency = package
            .dependencies
            .iter()
            .find(|dependency| dependency.name == "oxcade" && dependency.kind == DependencyKind::Normal)
            .map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name).clone());
        Some(Self {
            name: package.name.to_string(),
            id: package.id.to_string(),
            version: package.version.to_string(),
            root: get_root(package),
            target_dir: metadata.target_directory.into(),
            workspace_root: metadata.workspace_root.into(),
            oxcade_dependency,
            binary_name: package.default_run.as_ref().or(first_binary)?.clone(),
            modules: serde_json::from_value(package.metadata["oxcade-modules"].clone()).unwrap_or_default(),
        })
    }

    pub(crate) fn uses_oxcade(&self) -> bool {
        self.oxcade_dependency.is_some()
    }

    /// Returns the value for Cargo's `--features` that enables oxcade's `feature`. It is empty without oxcade.
    pub(crate) fn qualify_feature(&self, feature: &str) -> String {
        self.oxcade_dependency.as_ref().map(|name| format!("{name}/{feature}")).unwrap_or_default()
    }

    /// Loads the configuration that Cargo uses for this package, from its files and from the environment.
    pub(crate) fn load_config(&self) -> Result<cargo_config2::Config, Problem> {
        cargo_config2::Config::load_with_cwd(&self.root).map_err(describe_config_error)
    }

    /// Returns the packages whose code is linked into the workspace member `package`, except this one, when it is built
    /// for `target` with `features`.
    pub(crate) fn list_libraries(
        &self,
        package: &str,
        target: &str,
        features: &str,
    ) -> Result<Vec<cargo_metadata::Package>, Problem> {
        let describe_failure = || Problem::new(format!("cannot list the dependencies of {package}"));
        // `cargo metadata` unifies the features of all members and kinds of dependency, so only the tree is exact.
        let tree = Command::new("cargo")
            .args(["tree", "--package", self.get_specification(package), "--target", target, "--features", features])
            .args(["--edges=normal,no-proc-macro", "--prefix=none", "--color=never"])
            .current_dir(&self.root)
            .stderr(Stdio::inherit())
            .output()
            .map_err(describe_spawn_error)?;
        if !tree.status.success() {
            return Err(describe_failure());
        }
        // Each line starts with `NAME vVERSION`.
        let tree = String::from_utf8_lossy(&tree.stdout);
        let linked_packages: BTreeSet<Vec<&str>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
        let mut metadata = MetadataCommand::new()
            .cargo_path("cargo")
            .current_dir(&self.root)
            .other_options(["--filter-platform", target, "--features", features].map(String::from))
            .verbose(true)
            .exec()
            .map_err(|_| describe_failure())?;
        metadata.packages.retain(|library| {
            let version = format!("v{}", library.version);
            library.id.repr != self.id && linked_packages.contains(&vec![library.name.as_str(), &version])
        });
        Ok(metadata.packages)
    }

    /// Returns the value for Cargo's `--package` that selects the package called `name`.
    fn get_specification<'a>(&'a self, name: &'a str) -> &'a str {
        if name == self.name { &self.id } else { name }
    }

    /// Builds this package's binary. See [`Self::build_binary`] for `extra_args`.
    pub(crate) fn build(&self, extra_args: &[&str]) -> Result<BuildArtifact, Problem> {
        self.build_binary(&self.name, &self.binary_name, extra_args, &[])
    }

    /// Builds `binary` of the workspace member `package` with `cargo rustc`, whose diagnostics go to stderr.
    /// `extra_args` are passed to Cargo, and those after `--` to rustc. `environment` adds variables.
    pub(crate) fn build_binary(
        &self,
        package: &str,
        binary: &str,
        extra_args: &[&str],
        environment: &[(&str, String)],
    ) -> Result<BuildArtifact, Problem> {
        self.run_build("rustc", package, binary, extra_args, environment)
    }

    /// Like [`Self::build_binary`], for any `package` that this one depends on, with the features that this one enables.
    /// It cannot pass arguments to rustc.
    pub(crate) fn build_dependency_binary(
        &self,
        package: &str,
        binary: &str,
        extra_args: &[&str],
        environment: &[(&str, String)],
    ) -> Result<BuildArtifact, Problem> {
        // Cargo unifies the features of the selected packages, and builds only what `binary` needs.
        self.run_build("build", package, binary, &[&["--package", &self.id], extra_args].concat(), environment)
    }

    fn run_build(
        &self,
        subcommand: &str,
        package: &str,
        binary: &str,
        extra_args: &[&str],
        environment: &[(&str, String)],
    ) -> Result<BuildArtifact, Problem> {
        let specification = self.get_specification(package);
        let output = Command::new("cargo")
            .args([subcommand, "--message-format=json-render-diagnostics", "--package", specification, "--bin", binary])
            .args(extra_args)
            .envs(environment.iter().cloned())
            .current_dir(&self.root)
            .stderr(Stdio::inherit())
            .output()
            .map_err(describe_spawn_error)?;
        let artifacts = Message::parse_stream(output.stdout.as_slice()).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => {
                Some(BuildArtifact { executable: artifact.executable?.into(), fresh: artifact.fresh })
            }
            _ => None,
        });
        match artifacts.last() {
            Some(artifact) if output.status.success() => Ok(artifact),
            _ => Err(Problem::new(format!("{package} did not build"))),
        }
    }
}

fn describe_spawn_error(error: std::io::Error) -> Problem {
    Problem::new(format!("cannot run cargo: {error}"))
}

#[cfg(test)]
pub(crate) mod tests {
    use oxcade_headless::disk::write_file;

    use super::*;

    /// Writes each path and text of `files` to a temporary directory, and returns it with the package in `game`.
    pub(crate) fn create_package<T: AsRef<str>>(files: &[(T, T)]) -> (tempfile::TempDir, Package) {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap();
        for (path, text) in files {
            write_file(&root.join(path.as_ref()), text.as_ref().as_bytes()).unwrap();
        }
        let metadata = MetadataCommand::new().current_dir(root.join("game")).no_deps().exec().unwrap();
        (directory, Package::from_metadata(&root.join("game"), metadata).unwrap())
    }

    #[test]
    fn package_builds_with_the_name_of_a_dependency() {
        let format_manifest = |version| format!("[package]\nname = 'ring'\nversion = '{version}'\nedition = '2024'\n");
        let dependency = "[dependencies]\nother = { package = 'ring', path = '../library' }\n[workspace]";
        let (_directory, package) = create_package(&[
            ("game/Cargo.toml", &*(format_manifest("0.1.0") + dependency)),
            ("game/src/main.rs", "fn main() {}"),
            ("library/Cargo.toml", &format_manifest("0.2.0")),
            ("library/src/lib.rs", ""),
        ]);
        assert!(package.build(&[]).unwrap().executable.is_file());
    }
}
