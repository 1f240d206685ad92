//! Writes and signs a macOS application bundle.

use std::path::{Path, PathBuf};
use std::process::Command;

use icns::{IconElement, IconFamily, IconType};
use oxcade_core::Problem;
use oxcade_headless::commands::Branding;
use oxcade_headless::disk;

use super::archive::stage_executable;
use super::icon::encode_icon;
use crate::cargo::Package;

/// The images of the icon. Each is a PNG.
const ICON_TYPES: [IconType; 4] =
    [IconType::RGBA32_32x32_2x, IconType::RGBA32_128x128, IconType::RGBA32_256x256, IconType::RGBA32_512x512];
/// In characters. A file name has at most 255 bytes.
const MAX_TITLE_LENGTH: usize = 60;

/// Writes a bundle in `directory` that has a copy of `executable`, and returns the bundle's path.
pub(super) fn write_bundle(
    package: &Package,
    executable: &Path,
    branding: &Branding,
    directory: &Path,
) -> Result<PathBuf, Problem> {
    let title = branding.title.as_deref().and_then(sanitize_title).unwrap_or_else(|| package.name.clone());
    let bundle = directory.join(format!("{title}.app"));
    let contents = bundle.join("Contents");
    disk::write_file(&contents.join("Info.plist"), format_property_list(package, &title).as_bytes())?;
    disk::write_file(&contents.join("Resources/icon.icns"), &encode_icon_family(branding))?;
    stage_executable(executable, &contents.join("MacOS").join(&package.binary_name))?;
    Ok(bundle)
}

/// Gives `bundle` an ad hoc signature. The linker's covers only the executable, so macOS would call the bundle damaged.
pub(super) fn sign_bundle(bundle: &Path) -> Result<(), Problem> {
    match Command::new("codesign").args(["--force", "--sign", "-"]).arg(bundle).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Problem::new(format!("codesign failed with {status}"))),
        Err(error) => Err(Problem::new(format!("cannot run codesign: {error}"))),
    }
}

/// Converts `title` to the name of a visible file. Returns `None` if nothing is left of it.
fn sanitize_title(title: &str) -> Option<String> {
    let is_separator = |character: char| character.is_control() || " /\\:".contains(character);
    let words: Vec<&str> = title.split(is_separator).filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").trim_start_matches(['.', ' ']).chars().take(MAX_TITLE_LENGTH).collect();
    (!name.is_empty()).then_some(name)
}

fn format_property_list(package: &Package, title: &str) -> String {
    let identifier = package.name.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    // A bundle's version has three numbers, and no pre-release or build suffix.
    let version = package.version.split(['-', '+']).next().unwrap_or_default();
    include_str!("Info.plist")
        .replace("{{identifier}}", &format!("oxcade.{identifier}"))
        .replace("{{executable}}", &package.binary_name)
        .replace("{{version}}", version)
        .replace("{{title}}", &html_escape::encode_text(title))
}

fn encode_icon_family(branding: &Branding) -> Vec<u8> {
    let encode_element = |kind: IconType| IconElement::new(kind.ostype(), encode_icon(branding, kind.pixel_width()));
    let mut bytes = Vec::new();
    IconFamily { elements: ICON_TYPES.map(encode_element).into() }
        .write(&mut bytes)
        .expect("a Vec accepts every write");
    bytes
}

#[cfg(test)]
mod tests {
    use super::super::icon::tests::create_branding;
    use super::*;
    use crate::cargo::tests::create_package;

    #[test]
    fn bundle_has_its_executable_icon_and_property_list() {
        let manifest = "[package]\nname = 'moon_hop'\nversion = '1.2.0-beta'";
        let (directory, package) = create_package(&[("game/Cargo.toml", manifest), ("game/src/main.rs", "code")]);
        let branding = create_branding("../Cats & <Dogs>:\n{{version}}");
        let bundle = write_bundle(&package, &package.root.join("src/main.rs"), &branding, directory.path()).unwrap();
        assert_eq!(bundle, directory.path().join("Cats & <Dogs> {{version}}.app"));

        let read_file = |path: &str| std::fs::read(bundle.join("Contents").join(path)).unwrap();
        let xml = String::from_utf8(read_file("Info.plist")).unwrap();
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&xml, options).unwrap();
        let get_value = |key| {
            let key_node = document.descendants().find(|node| node.has_tag_name("key") && node.text() == Some(key));
            key_node.unwrap().next_sibling_element().unwrap().text().unwrap()
        };
        assert_eq!(
            ["CFBundleName", "CFBundleIdentifier", "CFBundleShortVersionString"].map(get_value),
            ["Cats & <Dogs> {{version}}", "oxcade.moon-hop", "1.2.0"]
        );
        assert_eq!(read_file(&format!("MacOS/{}", get_value("CFBundleExecutable"))), b"code");
        let family = IconFamily::read(&read_file(&format!("Resources/{}", get_value("CFBundleIconFile")))[..]).unwrap();
        assert_eq!(family.available_icons(), ICON_TYPES);
        assert_eq!(family.elements[1].data, encode_icon(&branding, 128));
    }

    #[test]
    fn title_without_visible_characters_is_no_file_name() {
        assert_eq!(sanitize_title(" ../:"), None);
    }
}
