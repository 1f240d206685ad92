//! Gives each shelf file of journal formats 1 and 2 an id that is derived from its first contents.

use std::collections::HashMap;

use serde_json::Value;

use crate::save_data::FileId;

pub(super) struct LegacyFile {
    pub(super) id: FileId,
    pub(super) name: String,
    /// The storage key of each version, oldest first. It is empty if the file was removed.
    pub(super) versions: Vec<String>,
    /// The time of the latest change to the name or the contents.
    pub(super) time: i64,
}

#[derive(Default)]
pub(super) struct LegacyShelf {
    pub(super) files: Vec<LegacyFile>,
    pub(super) selected: Option<FileId>,
    /// The file that each name last belonged to. A game in progress still uses the name that it started with.
    ids: HashMap<String, FileId>,
}

impl LegacyShelf {
    /// Returns the id of the file that is or was called `name`.
    pub(super) fn resolve_name(&self, name: &str) -> FileId {
        self.ids.get(name).copied().unwrap_or_else(|| FileId::derive(name))
    }

    pub(super) fn get_selected_file(&self) -> Option<&LegacyFile> {
        self.files.iter().find(|file| Some(file.id) == self.selected)
    }

    fn find_index(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| !file.versions.is_empty() && file.name.to_lowercase() == name.to_lowercase())
    }

    /// Applies the `change` of a shelf entry. Returns the id of the file that it removed, if any.
    pub(super) fn apply_change(&mut self, change: &Value, time: i64) -> Option<FileId> {
        let get_pair = |key: &str| change[key][0].as_str().zip(change[key][1].as_str());
        if let Some((name, storage_key)) = get_pair("put") {
            let index = self.find_index(name).unwrap_or_else(|| self.add_file(storage_key));
            self.files[index].versions.push(storage_key.into());
            self.set_name(index, name, time);
        } else if let Some((from, to)) = get_pair("renamed") {
            // Another console may already have given that name to a different file.
            let index =
                self.find_index(from).filter(|&index| self.find_index(to).is_none_or(|other| other == index))?;
            self.set_name(index, to, self.files[index].time);
        } else if let Some(name) = change["removed"].as_str() {
            let index = self.find_index(name)?;
            let file = &mut self.files[index];
            file.versions.clear();
            self.selected.take_if(|selected| *selected == file.id);
            return Some(file.id);
        } else {
            self.selected = change["chose"].as_str().and_then(|name| Some(self.files[self.find_index(name)?].id));
        }
        None
    }

    fn add_file(&mut self, storage_key: &str) -> usize {
        let mut id = FileId::derive(storage_key);
        while self.files.iter().any(|file| file.id == id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.files.push(LegacyFile { id, name: String::new(), versions: Vec::new(), time: 0 });
        self.files.len() - 1
    }

    fn set_name(&mut self, index: usize, name: &str, time: i64) {
        let file = &mut self.files[index];
        file.name = name.into();
        file.time = time;
        self.ids.insert(name.into(), file.id);
    }
}
