//! Reads a map, tile set or template file in either of Tiled's formats.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::xml::parse_xml;
use crate::map::document::Document;
use crate::{FileReader, Result};

pub(super) fn read_document(files: &mut FileReader, path: &Path) -> Result<Document> {
    let text = files.read_text(path)?;
    if text.trim_start().starts_with('{') { Document::parse_json(path, text) } else { parse_xml(path, text) }
}

/// The external tile sets and templates that have been parsed.
#[derive(Default)]
pub(super) struct DocumentCache(HashMap<PathBuf, Rc<Document>>);

impl DocumentCache {
    pub(super) fn load_document(&mut self, files: &mut FileReader, path: &Path) -> Result<Rc<Document>> {
        if !self.0.contains_key(path) {
            self.0.insert(path.into(), Rc::new(read_document(files, path)?));
        }
        Ok(self.0[path].clone())
    }
}
