//! Builds Aseprite files chunk by chunk, and checks their pixels or their errors.

use std::io::Write;

use flate2::write::ZlibEncoder;

use super::*;

type Chunk = (u16, Vec<u8>);

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// The header's flags.
const LAYER_OPACITY: u16 = 1;
const GROUP_OPACITY: u16 = 3;

fn encode_words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn encode_file([width, height, bit_depth, flags]: [u16; 4], frames: &[Vec<Chunk>]) -> Vec<u8> {
    let add_size = |data: Vec<u8>| [&(data.len() as u32 + 4).to_le_bytes(), &data[..]].concat();
    let mut bytes = encode_words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, bit_depth, flags, 0, 70]);
    bytes.resize(128, 0);
    for chunks in frames {
        let mut frame = encode_words(&[0xf1fa, chunks.len() as u16, 0, 0, 0, 0]);
        for (chunk_type, data) in chunks {
            frame.extend(add_size([&chunk_type.to_le_bytes(), &data[..]].concat()));
        }
        bytes.extend(add_size(frame));
    }
    bytes
}

fn parse_file(header: [u16; 4], frames: &[Vec<Chunk>]) -> Result<Aseprite> {
    Aseprite::parse(Path::new("test.aseprite"), encode_file(header, frames))
}

fn render_chunks(header: [u16; 4], chunks: &[Chunk]) -> Result<Vec<[u8; 4]>> {
    Ok(parse_file(header, &[chunks.to_vec()])?.render_frame(0, &[])?.pixels)
}

/// The fields of a layer chunk.
#[derive(Clone, Copy)]
struct LayerFields {
    name: u8,
    flags: u16,
    kind: u16,
    depth: u16,
    blend_mode: u16,
    opacity: u16,
}

const LAYER: LayerFields = LayerFields { name: b'a', flags: 1, kind: 0, depth: 0, blend_mode: 0, opacity: 255 };

fn encode_layer(LayerFields { name, flags, kind, depth, blend_mode, opacity }: LayerFields) -> Chunk {
    // A tile map's tile set has the id 0.
    (0x2004, [&encode_words(&[flags, kind, depth, 0, 0, blend_mode, opacity, 0, 1])[..], &[name, 0, 0, 0, 0]].concat())
}

fn encode_cel(layer_index: u16, [x, z_index]: [i16; 2], cel_type: u16, content: &[u8]) -> Chunk {
    let mut data = encode_words(&[layer_index, x as u16, 0]);
    data.push(u8::MAX);
    data.extend(encode_words(&[cel_type, z_index as u16]));
    (0x2005, [&data[..], &[0; 5], content].concat())
}

/// Encodes a compressed cel of one row.
fn encode_row<const N: usize>(layer_index: u16, x_and_z_index: [i16; 2], pixels: &[[u8; N]]) -> Chunk {
    let content = [encode_words(&[pixels.len() as u16, 1]), compress(pixels.as_flattened())].concat();
    encode_cel(layer_index, x_and_z_index, 2, &content)
}

fn encode_palette(first_index: u16, colors: &[[u8; 4]]) -> Chunk {
    let end = first_index + colors.len() as u16;
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat());
    (0x2019, encode_words(&[end, 0, first_index, 0, end - 1, 0, 0, 0, 0, 0]).into_iter().chain(entries).collect())
}

/// Encodes a tile set of 2x2 tiles, and a layer whose one cell is tile 1 with the bits `flips` for x, y and diagonal.
fn encode_tile_map(tile_set_flags: u16, flips: u16) -> Vec<Chunk> {
    let tiles = compress([CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, CLEAR].as_flattened());
    let tile_set = [encode_words(&[0, 0, tile_set_flags, 0, 2, 0, 2, 2]), vec![0; 18], vec![0; 4], tiles].concat();
    let format = encode_words(&[1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    let cel = encode_cel(0, [0, 0], 3, &[format, compress(&encode_words(&[1, flips << 13]))].concat());
    vec![(0x2023, tile_set), encode_layer(LayerFields { kind: 2, ..LAYER }), cel]
}

#[test]
fn tiles_are_flipped_and_transposed() {
    for (flips, expected) in [
        (0b000, [RED, GREEN, BLUE, CLEAR]),
        (0b100, [GREEN, RED, CLEAR, BLUE]),
        (0b010, [BLUE, CLEAR, RED, GREEN]),
        (0b001, [RED, BLUE, GREEN, CLEAR]),
        (0b101, [BLUE, RED, CLEAR, GREEN]),
    ] {
        assert_eq!(
            render_chunks([2, 2, 32, LAYER_OPACITY], &encode_tile_map(6, flips)).unwrap(),
            expected,
            "{flips:03b}"
        );
    }
}

#[test]
fn user_data_and_other_metadata_change_no_pixel() {
    let metadata = [0x2007, 0x2008, 0x2016, 0x2017, 0x2020, 0x2022].map(|chunk_type| (chunk_type, vec![4; 30]));
    let chunks: Vec<Chunk> =
        encode_tile_map(6, 0).into_iter().flat_map(|chunk| metadata.iter().cloned().chain([chunk])).collect();
    assert_eq!(render_chunks([2, 2, 32, LAYER_OPACITY], &chunks).unwrap(), [RED, GREEN, BLUE, CLEAR]);
}

#[test]
fn linked_cel_takes_the_palette_and_position_of_its_own_frame() {
    let frames = [
        vec![encode_palette(0, &[BLUE, RED]), encode_layer(LAYER), encode_row(0, [0, 0], &[[1], [0]])],
        vec![encode_palette(1, &[GREEN])],
        vec![encode_cel(0, [1, 0], 1, &[0, 0])],
    ];
    let file = parse_file([2, 1, 8, LAYER_OPACITY], &frames).unwrap();
    assert_eq!([2, 0].map(|index| file.render_frame(index, &[]).unwrap().pixels), [[CLEAR, GREEN], [RED, CLEAR]]);
    assert_eq!((file.list_colors(), file.timeline.durations), (vec![BLUE, RED], vec![70; 3]));
}

#[test]
fn background_shows_the_transparent_index_of_an_old_palette() {
    let layers = [encode_layer(LayerFields { flags: 9, ..LAYER }), encode_row(0, [0, 0], &[[0], [1]])];
    for (chunk_type, max) in [(0x0004, 255), (0x0011, 63)] {
        let chunks = [&[(chunk_type, vec![1, 0, 0, 2, max, 0, 0, 0, max, 0])], &layers[..]].concat();
        assert_eq!(render_chunks([2, 1, 8, LAYER_OPACITY], &chunks).unwrap(), [RED, GREEN]);
    }
}

#[test]
fn raw_grayscale_cel_is_clipped_and_old_files_have_no_layer_opacity() {
    let cel = encode_cel(0, [-1, 0], 0, &[3, 0, 1, 0, 1, 255, 90, 255, 2, 255]);
    let chunks = [encode_layer(LayerFields { opacity: 0, ..LAYER }), cel];
    assert_eq!(render_chunks([1, 1, 16, 0], &chunks).unwrap(), [[90, 90, 90, 255]]);
}

#[test]
fn group_is_flattened_before_its_opacity_and_blend_mode_apply() {
    let render_group = |flags, blend_mode, opacity| {
        let group = LayerFields { kind: 1, blend_mode, opacity, ..LAYER };
        let child = LayerFields { depth: 1, ..LAYER };
        let cels =
            [(0, BLUE), (2, GREEN), (3, RED)].map(|(layer_index, color)| encode_row(layer_index, [0, 0], &[color]));
        render_chunks([1, 1, 32, flags], &[&[LAYER, group, child, child].map(encode_layer)[..], &cels].concat())
            .unwrap()
    };
    assert_eq!(render_group(GROUP_OPACITY, 0, 51), [[51, 0, 204, 255]]);
    assert_eq!(render_group(GROUP_OPACITY, 16, 255), [[255, 0, 255, 255]]);
    // Without the flag, a group's fields are not valid, and Aseprite writes 0.
    assert_eq!(render_group(LAYER_OPACITY, 0, 0), [RED]);
}

#[test]
fn every_blend_mode_applies_to_a_cel_that_its_z_index_raises() {
    let expected_colors = [
        0x3060e0, 0x24302a, 0xccb0e6, 0x996154, 0x306030, 0xc080e0, 0xedcdff, 0x000013, 0x4860cd, 0xa27060, 0x9020b0,
        0xa880bc, 0x638af3, 0xcb7d1b, 0x5f8aff, 0x955505, 0xf0e0ff, 0x902000, 0xffff37,
    ];
    let render_mode = |blend_mode| {
        let layers = [LayerFields { blend_mode, ..LAYER }, LAYER].map(encode_layer);
        let cels = [encode_row(0, [0, 1], &[[48, 96, 224, 255]]), encode_row(1, [0, 0], &[[192, 128, 48, 255]])];
        crate::image::pack_rgb(render_chunks([1, 1, 32, LAYER_OPACITY], &[layers, cels].concat()).unwrap()[0])
    };
    let colors: Vec<_> = (0..19).map(render_mode).collect();
    assert!(colors == expected_colors, "{colors:06x?}");
}

#[test]
fn unsupported_features_are_refused_by_name() {
    let cel = encode_row(0, [0, 0], &[RED]);
    let scaled_bounds = (0x2006, encode_words(&[1, 0, 0, 0, 0, 0, 0, 2, 0, 2]));
    for (chunks, expected_text) in [
        (vec![(0x2030, Vec::new())], "a chunk of the unknown type 0x2030"),
        (vec![encode_layer(LayerFields { kind: 7, ..LAYER })], "\"a\" has the unknown type 7"),
        (vec![encode_layer(LayerFields { blend_mode: 19, ..LAYER }), cel.clone()], "unknown blend mode 19"),
        (vec![encode_layer(LAYER), encode_cel(0, [0, 0], 9, &[])], "a cel of the unknown type 9"),
        (vec![encode_layer(LayerFields { flags: 65, ..LAYER }), cel, scaled_bounds], "scaled reference layer"),
        (encode_tile_map(5, 0), "in an external file"),
    ] {
        let error =
            parse_file([2, 2, 32, 1], &[chunks]).and_then(|file| file.render_frame(0, &["a".into()])).unwrap_err();
        assert!(error.message.contains(expected_text), "{error}");
    }
    let mut bytes = encode_file([1, 1, 32, 1], &[Vec::new()]);
    bytes[34..36].copy_from_slice(&[2, 1]);
    assert!(Aseprite::parse(Path::new("wide.ase"), bytes).unwrap().list_warnings()[0].contains("ratio is 2:1"));
}

#[test]
fn only_the_requested_frames_and_layers_are_decompressed() {
    let corrupt_cel = |layer_index| encode_cel(layer_index, [0, 0], 2, &[1, 0, 1, 0, 0xff, 0xff]);
    let layers = [LAYER, LayerFields { name: b'b', ..LAYER }].map(encode_layer);
    let frames = [[layers, [encode_row(0, [0, 0], &[RED]), corrupt_cel(1)]].concat(), vec![corrupt_cel(0)]];
    let file = parse_file([1, 1, 32, LAYER_OPACITY], &frames).unwrap();
    assert_eq!(file.render_frame(0, &["a".into()]).unwrap().pixels, [RED]);
    assert!(file.render_frame(0, &[]).is_err() && file.render_frame(1, &["a".into()]).is_err());
}

#[test]
fn excessive_requests_are_refused_before_any_decompression() {
    let file = parse_file([1024, 1024, 32, 1], &vec![Vec::new(); 65]).unwrap();
    assert!(file.render_frame(64, &[]).is_ok());
    assert_eq!(file.render_frames(&(0..65).collect(), &[]).unwrap_err().message, "it has 65 frames of 1024x1024");
    let chunks = [encode_layer(LAYER), encode_cel(0, [0, 0], 2, &[0xff; 4])];
    assert!(render_chunks([1, 1, 32, 1], &chunks).unwrap_err().message.contains("over 512 million pixels"));
}
