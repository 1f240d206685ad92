//! CSV formatting for `scores --csv`.

use oxcade_runtime::save_data::Score;

/// The header row. It starts with a byte order mark, without which Excel does not decode the file as UTF-8.
pub(super) const HEADER_ROW: &str = "\u{feff}date,player,cart,mode,score,practice,missed";

pub(super) fn format_row(player: &str, game: &Score) -> String {
    let [date, player, cart, mode] = [&game.date, player, &game.cart, &game.mode].map(escape_formula);
    let practice = if game.practice { "yes" } else { "no" };
    let missed = game.missed.as_deref().unwrap_or_default();
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let cells = [date, player, cart, mode, game.score.to_string(), practice.into(), escape_formula(missed)];
    writer.write_record(cells).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
}

/// Prevents formula injection: prefixes `cell` with an apostrophe if it starts with `=`, `+`, `-` or `@`.
fn escape_formula(cell: &str) -> String {
    let cell = cell.replace(char::is_control, " ");
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn user_text_is_escaped_against_formula_injection() {
        let mode = "List: a, \"b\"".into();
        let missed = Some("-ÍSIMO".into());
        let score = Score { cart: "hangman".into(), mode, score: -5, missed, ..Score::default() };
        assert_eq!(format_row("=1+2", &score), ",'=1+2,hangman,\"List: a, \"\"b\"\"\",-5,no,'-ÍSIMO\n");
    }
}
