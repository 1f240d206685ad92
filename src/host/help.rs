//! Customises `--help` and `--version` for a program that contains a single cart.

use clap::Command;
use oxcade_core::{Device, Hint, Info, Prefs};

const CONSOLE_KEYS: [(&str, &str); 4] =
    [("Esc", "Menu"), ("F2", "Screenshot"), ("F4", "GIF of the last ten seconds"), ("F11", "Fullscreen")];

/// Replaces the title, version, description and key list of `command` with those of `info`.
pub(crate) fn customize_for_game(command: Command, info: &Info) -> Command {
    let about = [info.title, info.about].join(": ").trim_end_matches(": ").to_owned();
    let paragraphs = [&about, info.help, "With no command it opens the window."];
    let long_about = paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
    let version = info.version.map_or_else(|| format!("(oxcade {})", env!("CARGO_PKG_VERSION")), String::from);
    let command = command.display_name(info.title).version(version).about(about).long_about(long_about);
    hide_cart_arguments(command.after_help(format_key_help(info))).mut_subcommands(hide_cart_arguments)
}

fn hide_cart_arguments(command: Command) -> Command {
    command.mut_args(|arg| match arg.get_id().as_str() {
        "cart" => arg.hide(true),
        "file" if arg.get_long().is_some() => arg.help("A file for the game to open"),
        _ => arg,
    })
}

/// Formats the cart's controls and the console's shortcuts as a two-column table.
fn format_key_help(info: &Info) -> String {
    let prefs = Prefs::new(Device::Keyboard);
    let key_name = |hint| if hint == Hint::Move { "Arrows or WASD".into() } else { prefs.name(hint).to_string() };
    let rewind = info.allows_rewind.then_some((Hint::Rewind, "Hold to rewind"));
    let cart_keys = info.controls.iter().copied().chain(rewind).map(|(hint, action)| (key_name(hint), action));
    let keys: Vec<_> = cart_keys.chain(CONSOLE_KEYS.map(|(key, action)| (key.into(), action))).collect();
    let width = keys.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
    let rows: String = keys.iter().map(|(key, action)| format!("\n  {key:width$}  {action}")).collect();
    format!("Keys:{rows}")
}
