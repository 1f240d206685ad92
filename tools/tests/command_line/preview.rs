//! Tests of the `preview` command with the sample assets in `tests/art`.

use std::fs;

use super::TestDirectory;

fn copy_sample_art() -> TestDirectory {
    let directory = TestDirectory::with_files(&[]);
    for file in fs::read_dir("../tests/art").unwrap().flatten() {
        fs::copy(file.path(), directory.0.path().join(file.file_name())).unwrap();
    }
    directory
}

/// Runs the tools with `args`, and returns the output image as one character per pixel, with `/` between rows.
fn preview_as_text(directory: &TestDirectory, args: &str) -> String {
    let image = image::open(directory.0.path().join(directory.assert_success(args).trim())).unwrap().into_rgba8();
    let to_character = |pixel: &image::Rgba<u8>| match u32::from_be_bytes(pixel.0) {
        0 => '.',
        0x101010ff => 'k',
        0xf0f0f0ff => 'w',
        0xe04040ff => 'r',
        0x40c040ff => 'g',
        0x4060e0ff => 'b',
        0x802020ff => 'd',
        _ => '?',
    };
    image.rows().map(|row| row.map(to_character).collect()).collect::<Vec<String>>().join("/")
}

#[test]
fn image_and_map_previews_preserve_size_colors_and_transparency() {
    let directory = copy_sample_art();
    assert_eq!(preview_as_text(&directory, "preview soft.png"), "rr../?..g");
    assert_eq!(preview_as_text(&directory, "preview soft.png --palette six.gpl"), "rr../r..g");
    assert_eq!(preview_as_text(&directory, "preview hero.aseprite --frame 1 --out frame.png"), "w../ggg");
    assert_eq!(preview_as_text(&directory, "preview level.tmx"), "rggrkwkr./kggkrgwg./.ddbgr.../.ddbwk...");
    assert_eq!(directory.assert_success("preview tiny.bdf"), "tiny.preview.png\n");
    assert!(directory.assert_success("preview six.gpl").contains("RED      #e04040"));
    directory.assert_failure("preview hero.aseprite --frame 3", 1, "the file has 3 frames");
}

#[test]
fn font_preview_takes_a_size_and_image_preview_reports_merged_colors() {
    let directory = copy_sample_art();
    let get_stderr = |args| String::from_utf8(directory.run_tools(args).stderr).unwrap();
    assert_eq!(directory.assert_success("preview outline.otf --size 9"), "outline.preview.png\n");
    directory.assert_failure("preview outline.otf", 1, "`--size 12`");
    directory.assert_failure("preview tiny.bdf --size 9", 1, "--size requires a TTF or OTF font");
    assert!(get_stderr("preview pixel.ttf --size 9").contains("a pixel font of size 6"));
    assert!(get_stderr("preview soft.png --palette six.gpl").contains("pixel (0, 1) changes from #dc463c to #e04040"));
    fs::write(directory.0.path().join("two.txt"), ";paint.net Palette File\r\nFF101010\r\nFFf0f0f0\r\n").unwrap();
    assert!(directory.assert_success("preview two.txt").contains("WHITE    #f0f0f0"));
}

#[test]
fn sheet_may_be_longer_than_a_sprite() {
    let directory = TestDirectory::with_files(&[]);
    let sheet = image::RgbaImage::from_pixel(5000, 1, [0x10, 0x10, 0x10, 0xff].into());
    sheet.save(directory.0.path().join("long.png")).unwrap();
    assert!(preview_as_text(&directory, "preview long.png") == "k".repeat(5000));
}

#[test]
fn json_maps_and_ldtk_levels_are_previewed() {
    let directory = copy_sample_art();
    let expected = preview_as_text(&directory, "preview level.tmx");
    fs::rename(directory.0.path().join("level.tmj"), directory.0.path().join("level.json")).unwrap();
    assert_eq!(preview_as_text(&directory, "preview level.json"), expected);
    assert_eq!(preview_as_text(&directory, "preview world.ldtk"), "grwb..../wkbb..../.rg...bb/.kw...bb");
    assert_eq!(preview_as_text(&directory, "preview world.ldtk --level Cellar"), "gggg/gggg/dddd/dddd");
    directory.assert_failure("preview world.ldtk --level Attic", 1, "its levels are \"Yard\", \"Cellar\"");
    directory.assert_failure("preview level.tmx --level Yard", 1, "--level requires an LDtk project");
    directory.assert_failure("preview tiles.tsx", 1, "it is not a Tiled map");
}

#[test]
fn map_larger_than_screen_renders_without_seams() {
    let directory = copy_sample_art();
    let map = r#"<map version="1.10" orientation="orthogonal" width="170" height="100" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="tiles.tsx"/><layer width="170" height="100"><data encoding="csv">"#;
    fs::write(directory.0.path().join("wide.tmx"), format!("{map}{}</data></layer></map>", ["1"; 17000].join(",")))
        .unwrap();
    let rows = format!("{}/{}", "rg".repeat(170), "kw".repeat(170));
    assert!(preview_as_text(&directory, "preview wide.tmx") == [rows.as_str(); 100].join("/"));
}

#[test]
fn note_text_renders_to_wav_and_invalid_note_reports_line() {
    let directory =
        TestDirectory::with_files(&[("tune.txt", "step=30 ; slow\r\n[a4]2\r\n"), ("wrong.txt", "c4 e4\ng4 h4")]);
    assert_eq!(directory.assert_success("preview tune.txt"), "tune.preview.wav\n");
    let mut wav = hound::WavReader::open(directory.0.path().join("tune.preview.wav")).unwrap();
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    let rising_edge_count = samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
    assert!(
        samples.len() == 48_000 && rising_edge_count.abs_diff(440) <= 2,
        "{} samples, {rising_edge_count} Hz",
        samples.len()
    );
    directory.assert_failure("preview wrong.txt", 1, "wrong.txt:2");
}

#[test]
fn preview_rejects_output_path_that_is_an_input() {
    let directory = copy_sample_art();
    directory.assert_failure("preview level.tmx --out ./tiles.png", 1, "the output path is an input of the preview");
    directory.assert_failure("preview tree.png --out hero.aseprite", 1, "use the extension .png");
    assert_eq!(fs::read(directory.0.path().join("tiles.png")).unwrap(), fs::read("../tests/art/tiles.png").unwrap());
}

/// Windows does not allow control characters in a file name.
#[cfg(unix)]
#[test]
fn file_name_and_cell_reach_terminal_without_control_characters() {
    let name = "a\u{1b}[2J\u{7}.csv";
    let directory = TestDirectory::with_files(&[(name, "cat,Purrs\nd\u{1b}g,Barks")]);
    for command in ["preview", "verify", "run --script", "preview a.csv"] {
        let stderr = String::from_utf8(directory.run_tools(&format!("{command} {name}")).stderr).unwrap();
        assert!(stderr.contains(".csv"), "{command}: {stderr:?}");
        assert!(!stderr.contains(|character: char| character.is_control() && character != '\n'), "{stderr:?}");
    }
}
