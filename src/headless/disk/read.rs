//! Reads the files that users supply: scripts, replays, screenshots, levels and word lists.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use oxcade_console::{find_cart, find_importer};
use oxcade_core::Problem;
use oxcade_core::runtime_api::{Cartridge, ImportOverrides};
use oxcade_runtime::save_data::{MAX_EXPORT_SIZE, check_export_size, is_export};
use oxcade_runtime::{MAX_FILE_SIZE, check_file_size, decode_text};

use super::error::describe_io_error;

/// The number of bytes from which an export, which has a higher size limit, is recognized.
const SIGNATURE_LENGTH: u64 = 64;

/// Reads the file at `path`. A file over the size limit is rejected without being read to its end.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let read_error = |error| describe_io_error(path, "read it", &error);
    let file = File::open(path).map_err(read_error)?;
    let mut bytes = Vec::new();
    (&file).take(SIGNATURE_LENGTH).read_to_end(&mut bytes).map_err(read_error)?;
    let (limit, check): (_, fn(u64) -> _) =
        if is_export(&bytes) { (MAX_EXPORT_SIZE, check_export_size) } else { (MAX_FILE_SIZE as u64, check_file_size) };
    let check_size = |size| check(size).map_err(|problem| problem.in_file(path.display()));
    check_size(file.metadata().map_err(read_error)?.len())?;
    file.take(limit).read_to_end(&mut bytes).map_err(read_error)?;
    // A pipe's metadata has no length, so the size is checked again.
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads the script or replay at `path`. If the file is a screenshot, returns its embedded replay.
pub fn read_script(path: &Path) -> Result<String, Problem> {
    oxcade_console::script::decode_script(&read_file(path)?).map_err(|problem| problem.in_file(path.display()))
}

/// Reads the level or word list at `path`, and returns the text that a cart receives, with the importer's warnings.
///
/// If `cart_id` is given, only that cart's importer is used. Without an importer, the file is decoded as plain text.
pub fn read_cart_file(
    carts: &[Cartridge],
    cart_id: Option<&str>,
    path: &Path,
) -> Result<(String, Vec<Problem>), Problem> {
    let bytes = read_file(path)?;
    let attach_path = |problem: Problem| problem.in_file(path.display());
    let is_selected_cart = |index: usize| cart_id.is_none_or(|id| find_cart(carts, id) == Ok(index));
    let Some((_, import)) = find_importer(carts, &bytes).filter(|&(index, _)| is_selected_cart(index)) else {
        return Ok((decode_text(&bytes).map_err(attach_path)?, Vec::new()));
    };
    let imported =
        import(&bytes, &ImportOverrides::new()).and_then(|imported| imported.require_entries()).map_err(attach_path)?;
    let warnings = imported.problems().cloned().map(attach_path).collect();
    Ok((imported.text, warnings))
}
