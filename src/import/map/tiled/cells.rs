//! Decodes the data of a tile layer or chunk to global tile ids.

use std::io::Read;

use base64::prelude::*;
use serde_json::Value;

use crate::Result;
use crate::map::document::Node;
use crate::map::model::IntPair;

/// Returns the ids in `chunk`, which is `layer` itself in a finite map. There are `size` of them, or none without data.
pub(super) fn decode_cells(layer: Node, chunk: Node, size: IntPair) -> Result<Vec<u32>> {
    let expected_count = size.0 as usize * size.1 as usize;
    let create_error = |message: String| chunk.create_error(message).hint("save it from Tiled again");
    let Some(data) = chunk.get("data") else { return Ok(Vec::new()) };
    let ids: Option<Vec<u32>> = match data.value {
        Value::String(text) if layer.get_keyword("encoding", ["csv", "base64"])? == "csv" => {
            text.split(',').map(str::trim).filter(|id| !id.is_empty()).map(|id| id.parse().ok()).collect()
        }
        Value::String(text) => {
            let compression = layer.get_keyword("compression", ["", "zlib", "gzip", "zstd"])?;
            decode_base64(text, compression, expected_count)
        }
        Value::Array(_) => data.items().map(|id| u32::try_from(id.to_float()? as i64).ok()).collect(),
        _ => None,
    };
    let name = layer.get_text("name")?;
    let ids = ids.ok_or_else(|| create_error(format!("the data of the layer {name:?} is corrupt")))?;
    // After a manual edit, a wrong count would shift all following cells.
    if ids.len() != expected_count && !ids.is_empty() {
        let count = if ids.len() > expected_count { "too many".into() } else { ids.len().to_string() };
        return Err(create_error(format!("a layer of {}x{} has {count} cells", size.0, size.1)));
    }
    Ok(ids)
}

/// Decodes at most `expected_count + 1` ids.
fn decode_base64(text: &str, compression: &str, expected_count: usize) -> Option<Vec<u32>> {
    let compressed = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).ok()?;
    let compressed = compressed.as_slice();
    let reader: Box<dyn Read> = match compression {
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(compressed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(compressed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(compressed).ok()?),
        _ => Box::new(compressed),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (expected_count as u64 + 1)).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
