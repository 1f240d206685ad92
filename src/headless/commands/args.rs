//! The boot arguments that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::runtime_api::Filter;
use oxcade_runtime::Day;
use oxcade_runtime::save_data::derive_shelf_name;
use oxcade_runtime::script::ScriptHeader;

use crate::disk;
use crate::output::print_warnings;

/// The arguments that select and configure a cart.
#[derive(Clone, Debug, clap::Args)]
pub struct BootArgs {
    /// The cart's id. If omitted, the console starts at the picker
    pub cart: Option<String>,
    /// The seed of the random number generator
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set one of the cart's options. `list` prints them
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_key_value)]
    pub set: Vec<(String, String)>,
    /// An input file for the cart: a level for Snake, a word list for Hangman
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Play the daily game of DATE, such as 2027-03-01 [default: today]
    #[arg(long, value_name = "DATE", conflicts_with = "seed")]
    pub daily: Option<Option<String>>,
}

fn parse_key_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as speed=3")?;
    Ok((key.trim().into(), value.trim().into()))
}

impl BootArgs {
    /// Converts the arguments to a script header, reading the file that `--file` names.
    pub fn to_header(&self, carts: &[Cartridge]) -> Result<ScriptHeader, Problem> {
        let mut header = ScriptHeader { cart: self.cart.clone(), seed: self.seed, ..ScriptHeader::default() };
        header.boot.options.clone_from(&self.set);
        if let Some(date) = &self.daily {
            let day: Day = date.as_deref().map_or_else(|| Ok(disk::get_wall_time().day()), str::parse)?;
            header.boot.day = Some(day.epoch_days());
        }
        if let Some(path) = &self.file {
            let (text, warnings) = disk::read_cart_file(carts, self.cart.as_deref(), path)?;
            print_warnings(&warnings);
            header.boot.file = Some(text.into());
            header.file_name = Some(path.display().to_string());
            header.boot.file_name = path.file_name().map(|name| derive_shelf_name(&name.to_string_lossy()));
        }
        Ok(header)
    }
}

/// Returns the parser of `--filter`.
pub fn build_filter_parser() -> impl TypedValueParser<Value = Filter> {
    PossibleValuesParser::new(["sharp", "crt"])
        .map(|name| if name.eq_ignore_ascii_case("crt") { Filter::Crt } else { Filter::Sharp })
}
