//! Checks that the manual's images, its example and its API page match the code.

use std::fs;
use std::path::Path;

use oxcade::testing::Harness;
use oxcade_console::ICON_SIZE;
use oxcade_console::capture::{GifWriter, encode_png};
use oxcade_console::script::ScriptPlayer;
use oxcade_runtime::script::ScriptHeader;

use crate::golden::tour::Tour;
use crate::support::create_harness;
use crate::title_cart::Dig;

/// Asserts that the image at `path` equals `bytes`, or rewrites it when blessing.
///
/// Compares decoded pixels, because different encoder versions produce different bytes.
fn assert_image_up_to_date(path: &str, bytes: &[u8]) {
    let decode_frames = |bytes: &[u8]| -> Option<Vec<image::RgbaImage>> {
        match image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes)) {
            Ok(gif) => image::AnimationDecoder::into_frames(gif)
                .step_by(25)
                .map(|frame| Some(frame.ok()?.into_buffer()))
                .collect(),
            Err(_) => Some(vec![image::load_from_memory(bytes).ok()?.into_rgba8()]),
        }
    };
    let path = Path::new("..").join(path);
    let existing = fs::read(&path).unwrap_or_default();
    if existing != bytes && decode_frames(&existing) != decode_frames(bytes) {
        assert!(create_harness().is_blessing(), "{} is out of date: run cargo bless", path.display());
        oxcade_headless::disk::write_file(&path, bytes).unwrap();
    }
}

#[test]
fn golden_manual_images_are_up_to_date() {
    for (name, script) in [("snake", "snake-versus-playing"), ("hangman", "hangman-playing")] {
        let script = fs::read_to_string(format!("screens/{script}.txt")).unwrap();
        assert_image_up_to_date(
            &format!("docs/pictures/{name}.png"),
            &encode_png(create_harness().play(&script).draw(), 2, None),
        );
    }
    for (name, script) in [("palette", "wait 1"), ("fonts", "tap right")] {
        assert_image_up_to_date(
            &format!("docs/pictures/{name}.png"),
            &encode_png(Harness::of::<Tour>().play(script).draw(), 2, None),
        );
    }
    let rgba = oxcade_console::render_icon(oxcade_lists::CARTS);
    let mut icon = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_raw(ICON_SIZE, ICON_SIZE, rgba)
        .unwrap()
        .write_to(&mut icon, image::ImageFormat::Png)
        .unwrap();
    assert_image_up_to_date("desktop/oxcade.png", icon.get_ref());
}

/// Produces the same GIF as `oxcade-tools dump --script docs/pictures/demo.txt --scale 2 --out demo.gif`.
#[test]
fn golden_demo_gif_is_up_to_date() {
    let mut gif = GifWriter::new(Vec::new(), 2).unwrap();
    let mut end_tick = 0;
    let script = fs::read_to_string("../docs/pictures/demo.txt").unwrap();
    let mut add_frame = |_, console: &mut oxcade_console::Console| {
        end_tick = console.ticks();
        if end_tick.is_multiple_of(2) {
            gif.add_frame(console.draw(), end_tick - 2).unwrap();
        }
        Ok(())
    };
    ScriptPlayer::new(oxcade_lists::CARTS, ScriptHeader::default()).play(&script, &mut add_frame).unwrap();
    assert_image_up_to_date("docs/pictures/demo.gif", &gif.finish(end_tick).unwrap());
}

#[test]
fn readme_cart_matches_compiled_example() {
    let readme = fs::read_to_string("../README.md").unwrap();
    let example = fs::read_to_string("../examples/dot.rs").unwrap();
    assert!(readme.contains(example.split_once("\n\n").unwrap().1));
}

#[test]
fn title_page_matches_compiled_cart() {
    let page = fs::read_to_string("../docs/titles.md").unwrap();
    assert!(page.contains(include_str!("title_cart.rs").split_once("\n\n").unwrap().1));
}

#[test]
fn title_page_cart_uses_its_option_slot_and_suspended_game() {
    let get_depth = |script: &str| Harness::of::<Dig>().state(script)["depth"].as_i64();
    let five_hits = "tap a\nwait 10\n".repeat(5);
    assert_eq!(get_depth(&format!("tap a\nwait 30\n{five_hits}")), Some(2));
    assert_eq!(get_depth(&format!("tap up right\ntap down a\nwait 30\n{five_hits}")), Some(1));
    assert_eq!(get_depth("document \"slot\" {\"depth\":7}\ntap down a\nwait 1"), Some(7));
    let quit = format!("tap a\nwait 30\n{five_hits}pick quit\nwait 30\n");
    assert_eq!(get_depth(&format!("{quit}tap down down a\nwait 30")), Some(2));
}

fn split_identifiers(text: &str) -> Vec<&str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    text.split(is_separator).filter(|identifier| !identifier.is_empty()).collect()
}

/// Returns the public functions and constants in `source` that belong to one of `types`.
/// Also returns free items if `include_free_items` is true.
fn find_public_names<'a>(source: &'a str, types: &[&str], include_free_items: bool) -> Vec<&'a str> {
    let mut is_reachable = include_free_items;
    let mut is_hidden = false;
    let mut names = Vec::new();
    for line in source.lines().take_while(|line| *line != "#[cfg(test)]") {
        match split_identifiers(line)[..] {
            ["impl", ref rest @ ..] => is_reachable = rest.iter().any(|word| types.contains(word)),
            ["doc", "hidden"] => is_hidden = true,
            ["pub", "const", "fn", name, ..] | ["pub", "fn" | "const" | "static", name, ..] => {
                let is_reachable = if line.starts_with(' ') { is_reachable } else { include_free_items };
                if is_reachable && !is_hidden {
                    names.push(name);
                }
                is_hidden = false;
            }
            ["pub", ..] => is_hidden = false,
            _ => {}
        }
    }
    names
}

#[test]
fn every_public_api_name_is_documented() {
    let page = fs::read_to_string("../docs/api.md").unwrap();
    let code_spans = page.split('`').skip(1).step_by(2);
    let documented_names: Vec<&str> = code_spans.flat_map(split_identifiers).collect();
    let library = fs::read_to_string("../src/core/lib.rs").unwrap();
    let exports = &library[library.find("pub mod prelude").unwrap()..library.find("pub mod imported").unwrap()];
    let exports: Vec<&str> =
        exports.split("crate::{").skip(1).flat_map(|list| split_identifiers(list.split('}').next().unwrap())).collect();
    let mut names: Vec<String> = exports.iter().map(|&name| name.into()).collect();
    let types: Vec<&str> = exports.iter().copied().chain(["Menu", "Row", "TextEntry", "Theme", "Dialogue"]).collect();
    for file in walkdir::WalkDir::new("../src/core").into_iter().filter_entry(|entry| entry.file_name() != "tests") {
        let path = file.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            names.extend(find_public_names(&source, &types, path.ends_with("ui/mod.rs")).into_iter().map(Into::into));
        }
    }
    assert!(names.len() > 300, "only {} names were found", names.len());
    names.retain(|name| !documented_names.contains(&name.as_str()));
    assert_eq!(names, [""; 0], "add these to docs/api.md, or mark them #[doc(hidden)]");
}
