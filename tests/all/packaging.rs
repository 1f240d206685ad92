//! Checks what `cargo publish` needs: each package's metadata and files, and the order in the manual.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Runs Cargo in the repository's root with the space-separated `arguments`, and returns its standard output.
fn run_cargo(arguments: &str) -> String {
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir("..").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn list_published_packages() -> Vec<Value> {
    let metadata: Value = serde_json::from_str(&run_cargo("metadata --no-deps --format-version 1")).unwrap();
    metadata["packages"].as_array().unwrap().iter().filter(|package| package["publish"].is_null()).cloned().collect()
}

#[test]
fn every_published_package_has_metadata_and_both_licenses() {
    for package in list_published_packages() {
        for key in ["description", "license", "rust_version"] {
            assert!(package[key].is_string(), "{} has no {key}", package["name"]);
        }
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let path = Path::new(package["manifest_path"].as_str().unwrap()).with_file_name(name);
            let expected = fs::read(Path::new("..").join(name)).unwrap();
            assert!(fs::read(&path).is_ok_and(|text| text == expected), "copy {name} to {}", path.display());
        }
    }
}

#[test]
fn root_package_has_every_file_that_its_sources_include() {
    let listed_paths = run_cargo("package --list --allow-dirty --offline --package oxcade");
    // Cargo also lists the files that it generates.
    let paths: Vec<PathBuf> =
        listed_paths.lines().filter_map(|path| Path::new("..").join(path).canonicalize().ok()).collect();
    let mut include_count = 0;
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let source = fs::read_to_string(path).unwrap().replace("include_bytes!", "include_str!");
        for (literal, _) in source.split("include_str!(\"").skip(1).filter_map(|text| text.split_once('"')) {
            let included_path = path.with_file_name("").join(literal).canonicalize().unwrap();
            assert!(paths.contains(&included_path), "{} includes {literal}, which is not packaged", path.display());
            include_count += 1;
        }
    }
    assert!(include_count >= 2);
}

#[test]
fn manual_publishes_each_package_after_its_dependencies() {
    let manual = fs::read_to_string("../docs/releasing.md").unwrap();
    let lists = manual.lines().filter_map(|line| line.strip_prefix("for name in ")?.split_once(';'));
    let order: Vec<&str> = lists.flat_map(|(names, _)| names.split(' ')).collect();
    let packages = list_published_packages();
    assert_eq!(order.len(), packages.len());
    for package in packages {
        let find_position = |item: &Value| order.iter().position(|name| item["name"] == *name);
        let position = find_position(&package).unwrap_or_else(|| panic!("{} is not listed", package["name"]));
        for dependency in package["dependencies"].as_array().unwrap() {
            assert!(find_position(dependency) < Some(position), "{} needs {}", package["name"], dependency["name"]);
        }
    }
}
