//! Reads a program's title and icon, and encodes the icon at the sizes that a platform needs.

use std::path::Path;
use std::process::{Command, Stdio};

use oxcade_console::ICON_SIZE;
use oxcade_core::Problem;
use oxcade_headless::commands::Branding;

const BYTES_PER_PIXEL: usize = 4;

/// Runs the `branding` command of `executable`, which renders the icon that its window has.
pub(super) fn read_branding(executable: &Path) -> Result<Branding, Problem> {
    let output = Command::new(executable).arg("branding").stderr(Stdio::inherit()).output();
    let output =
        output.map_err(|error| Problem::new(format!("cannot run it: {error}")).in_file(executable.display()))?;
    let branding = serde_json::from_slice::<Branding>(&output.stdout).ok();
    branding.filter(|branding| branding.icon_rgba.len() == ICON_SIZE.pow(2) as usize * BYTES_PER_PIXEL).ok_or_else(
        || {
            Problem::new("the program did not print its title and icon")
                .hint("use the same version of oxcade and oxcade-tools, and print nothing before oxcade::run")
                .in_file(executable.display())
        },
    )
}

/// Returns the icon of `branding` as a PNG that is `size` pixels square, scaled without smoothing.
pub(super) fn encode_icon(branding: &Branding, size: u32) -> Vec<u8> {
    let (pixels, _) = branding.icon_rgba.as_chunks::<BYTES_PER_PIXEL>();
    let get_pixel = |x: u32, y: u32| pixels[(y * ICON_SIZE / size * ICON_SIZE + x * ICON_SIZE / size) as usize];
    let scaled_rgba: Vec<u8> = (0..size * size).flat_map(|index| get_pixel(index % size, index / size)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size, size);
    encoder.set_color(png::ColorType::Rgba);
    let result = encoder.write_header().and_then(|mut writer| writer.write_image_data(&scaled_rgba));
    result.expect("the data has the image's size, and a Vec accepts every write");
    bytes
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Returns a branding in whose icon each pixel is `[x, y, 0, 255]`.
    pub(in crate::pack) fn create_branding(title: &str) -> Branding {
        let pixels = (0..ICON_SIZE.pow(2)).map(|index| [(index % ICON_SIZE) as u8, (index / ICON_SIZE) as u8, 0, 255]);
        Branding { title: Some(title.into()), icon_rgba: pixels.flatten().collect() }
    }

    #[test]
    fn icon_is_scaled_without_smoothing() {
        let image =
            image::load_from_memory(&encode_icon(&create_branding("Game"), 2 * ICON_SIZE)).unwrap().into_rgba8();
        assert_eq!(image.dimensions(), (128, 128));
        assert!(image.enumerate_pixels().all(|(x, y, pixel)| pixel.0 == [x as u8 / 2, y as u8 / 2, 0, 255]));
    }
}
