//! Makes a Windows executable that starts on a clean PC and has an icon.

use editpe::{Image, ResourceError, ToIcon};
use oxcade_core::Problem;
use oxcade_headless::commands::Branding;

use super::icon::encode_icon;

/// The widths of the icon's images. Windows scales the first down for smaller views.
const ICON_SIZES: [u32; 3] = [64, 128, 256];

/// Returns the compiler flags for `target`. MSVC's dynamic C runtime is `VCRUNTIME140.dll`, which Windows does not ship.
pub(super) fn list_runtime_flags(target: &str) -> Vec<String> {
    if target.ends_with("-windows-msvc") { vec!["-Ctarget-feature=+crt-static".into()] } else { Vec::new() }
}

struct IconImages<'a>(&'a Branding);

impl ToIcon for IconImages<'_> {
    /// Each image is a `GRPICONDIRENTRY` followed by a PNG. `editpe` fills in the entry's length and id.
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        let encode_image = |size: u32| {
            // A width of 256 is stored as 0. The image has no palette, one plane, and 32 bits for each pixel.
            let entry = [size as u8, size as u8, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 0, 0];
            [&entry[..], &encode_icon(self.0, size)].concat()
        };
        Ok(ICON_SIZES.map(encode_image).into())
    }
}

/// Returns the PE file `executable` with the icon of `branding`. Its other resources are kept.
pub(super) fn add_icon(executable: &[u8], branding: &Branding) -> Result<Vec<u8>, Problem> {
    let describe_error = |error: &dyn std::fmt::Display| Problem::new(format!("cannot add the icon: {error}"));
    let mut image = Image::parse(executable).map_err(|error| describe_error(&error))?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(IconImages(branding)).map_err(|error| describe_error(&error))?;
    image.set_resource_directory(resources).map_err(|error| describe_error(&error))?;
    Ok(image.data().into())
}

#[cfg(test)]
mod tests {
    use cargo_config2::{Config, ResolveOptions};
    use oxcade_headless::disk::write_file;

    use super::super::icon::tests::create_branding;
    use super::*;
    use crate::rust_flags::merge_flags;

    /// Returns a 64-bit PE file whose only section is filled with `ret` instructions.
    fn create_executable() -> Vec<u8> {
        let mut bytes = [[0; 0x200], [0xc3; 0x200]].concat();
        let (coff, optional, section) = (0x44, 0x58, 0x148);
        for (offset, value) in [
            (0, u32::from_le_bytes(*b"MZ\0\0")),
            (0x3c, 0x40),
            (0x40, u32::from_le_bytes(*b"PE\0\0")),
            (coff, 0x0001_8664),      // x86-64, with one section
            (coff + 16, 0x0022_00f0), // The optional header's size, and the file's characteristics
            (optional, 0x20b),        // PE32+
            (optional + 32, 0x1000),  // Section alignment
            (optional + 36, 0x200),   // File alignment
            (optional + 56, 0x2000),  // Image size
            (optional + 60, 0x200),   // Header size
            (optional + 108, 16),     // Data directory count
            (section + 8, 0x200),     // Virtual size
            (section + 12, 0x1000),   // Virtual address
            (section + 16, 0x200),    // Size in the file
            (section + 20, 0x200),    // Offset in the file
        ] {
            bytes[offset..offset + 4].copy_from_slice(&u32::to_le_bytes(value));
        }
        bytes
    }

    #[test]
    fn executable_gets_the_icon_and_keeps_its_code() {
        let branding = create_branding("Game");
        let executable = add_icon(&create_executable(), &branding).unwrap();
        let image = Image::parse(&executable[..]).unwrap();
        let icon = image.resource_directory().unwrap().get_main_icon().unwrap().unwrap();
        assert_eq!(icon, encode_icon(&branding, ICON_SIZES[0]));
        assert_eq!(executable[0x200..0x400], [0xc3; 0x200]);
        assert!(add_icon(b"#!/bin/sh", &branding).unwrap_err().message.starts_with("cannot add the icon"));
    }

    #[test]
    fn msvc_links_the_c_runtime_statically_and_keeps_the_users_flags() {
        const MSVC: &str = "x86_64-pc-windows-msvc";
        for (target, config_text, variables, expected) in [
            (MSVC, "", &[][..], "-Ctarget-feature=+crt-static"),
            (MSVC, "build.rustflags = ['-g']", &[], "-g\x1f-Ctarget-feature=+crt-static"),
            (MSVC, "target.'cfg(windows)'.rustflags = ['-g']", &[], "-g\x1f-Ctarget-feature=+crt-static"),
            (MSVC, "build.rustflags = ['-g']", &[("RUSTFLAGS", "-O")], "-O\x1f-Ctarget-feature=+crt-static"),
            ("x86_64-unknown-linux-gnu", "build.rustflags = ['-g']", &[], "-g"),
        ] {
            let directory = tempfile::tempdir().unwrap();
            write_file(&directory.path().join(".cargo/config.toml"), config_text.as_bytes()).unwrap();
            let options = ResolveOptions::default().env(variables.iter().copied()).cargo_home(None);
            let config = Config::load_with_options(directory.path(), options).unwrap();
            assert_eq!(merge_flags(&config, target, &list_runtime_flags(target)).unwrap().1, expected, "{config_text}");
        }
    }
}
