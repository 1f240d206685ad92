//! The `data` commands: export, import and the removal of a player.

use std::io::Write;
use std::path::{Path, PathBuf};

use oxcade_console::DataStore;
use oxcade_console::transfer::{PendingData, apply_import, compact_store, list_missing_files, write_export};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::save_data::{
    Export, ImportChoices, ImportPlan, JournalEntry, JournalLine, PlayerId, Presence, Scope, is_export,
};
use oxcade_runtime::script::format_suggestion;

use super::scores::sanitize_text;
use crate::disk::{AtomicFile, DataDir, DiskStore, get_wall_time, read_file};
use crate::output::print_result;

/// The arguments of `data`.
#[derive(Debug, clap::Args)]
pub struct DataArgs {
    #[command(subcommand)]
    command: DataCommand,
    /// Use DIR instead of the platform's data directory
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum DataCommand {
    /// Write every player's scores, saves, unfinished games, lists and settings to one file
    Export {
        /// The file to write. An earlier export is replaced, and no other file is
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Print what an export would add, and add it. Settings stay as they are, and players with one name stay apart
    Import {
        /// An export, or another console's journal.jsonl
        file: PathBuf,
        /// Only print the plan
        #[arg(long)]
        dry_run: bool,
    },
    /// Erase a player's name, scores, saves and unfinished games
    RemovePlayer {
        /// The player's name, in any letter case
        name: String,
    },
}

pub(crate) fn run_data_command(carts: &[Cartridge], args: DataArgs) -> Result<(), Problem> {
    let data_dir = DataDir::for_carts(carts, args.data_dir)?;
    if !matches!(args.command, DataCommand::Import { dry_run: true, .. }) {
        data_dir.remove_abandoned_files();
    }
    match args.command {
        DataCommand::Export { out } => export_data(&data_dir, &out),
        DataCommand::Import { file, dry_run } => import_data(&data_dir, &file, dry_run),
        DataCommand::RemovePlayer { name } => remove_player(&data_dir, &name),
    }
}

fn export_data(data_dir: &DataDir, path: &Path) -> Result<(), Problem> {
    let journal_path = data_dir.get_journal_path();
    if path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        let is_journal = path.file_name() == journal_path.file_name()
            || same_file::is_same_file(path, &journal_path).unwrap_or(false);
        if is_journal || !read_file(path).is_ok_and(|bytes| is_export(&bytes)) {
            let problem = Problem::new("this file exists, and is not an earlier export");
            return Err(problem.hint("choose another name").in_file(path.display()));
        }
    }
    let file = AtomicFile::new(path)?;
    let mut writer = file.writer();
    write_export(&mut DiskStore::new(data_dir), &PendingData::default(), &mut writer)
        .map_err(|problem| Problem { file: problem.file.or(Some(journal_path.display().to_string())), ..problem })?;
    writer.flush().map_err(|error| file.describe_write_error(&error))?;
    drop(writer);
    file.commit()?;
    print_result(format_args!("Exported to {}", path.display()))
}

fn import_data(data_dir: &DataDir, path: &Path, is_dry_run: bool) -> Result<(), Problem> {
    let export = Export::parse(&read_file(path)?).map_err(|problem| problem.in_file(path.display()))?;
    let (save_data, _) = data_dir.load_save_data()?;
    let mut store = DiskStore::new(data_dir);
    let plan = ImportPlan::new(&save_data, &export, &ImportChoices::default(), get_wall_time().unix_millis);
    for line in plan.describe(&save_data, &export, list_missing_files(&mut store, &export, &plan).len()) {
        print_result(sanitize_text(&line))?;
    }
    if !plan.namesakes.is_empty() {
        print_result("Players with one name stay apart. If two are one person, merge them on the Players page.")?;
    }
    if is_dry_run {
        return print_result("Nothing was changed (--dry-run).");
    }
    apply_import(&mut store, &save_data, &export, plan)?;
    print_result("Imported.")
}

fn remove_player(data_dir: &DataDir, name: &str) -> Result<(), Problem> {
    let (mut save_data, _) = data_dir.load_save_data()?;
    let mut store = DiskStore::new(data_dir);
    let Some(player) = save_data.find_player(name.trim()).cloned() else {
        // The removal may have been interrupted before its erasure.
        if save_data.has_removed_lines() {
            compact_store(&mut store, &save_data)?;
        }
        let names: Vec<_> = save_data.players().iter().map(|player| player.name.as_str()).collect();
        let hint = sanitize_text(&format_suggestion(name, "players", &names));
        return Err(Problem::new(format!("there is no player called {}", Problem::quote(name))).hint(hint));
    };
    if player.id == PlayerId::GUEST {
        return Err(
            Problem::new("Guest cannot be removed").hint("rename Guest on the Players page, and remove that player")
        );
    }
    let mut entries = save_data.list_numbering_entries();
    entries.push((Scope::of_player(player.id), JournalEntry::Presence(Presence::Removed)));
    let mut lines = String::new();
    for (scope, entry) in entries {
        let mut line = JournalLine { id: 0, time: get_wall_time().unix_millis, scope, entry };
        save_data.apply_new_line(&mut line);
        lines += &line.into_text();
    }
    store.append_journal(&lines)?;
    compact_store(&mut store, &save_data)?;
    print_result(format_args!("Removed {}.", sanitize_text(&player.name)))
}
