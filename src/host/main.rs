//! `oxcade`: the console with its built-in carts.

// Prevents Windows from opening a terminal window for the process.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    oxcade::run_all(&oxcade_carts::create_cartridges(oxcade::import_list))
}
