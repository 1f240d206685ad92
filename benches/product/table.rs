//! Measurements, performance targets, and their formatting as Markdown tables.

use std::fmt::{self, Display};

/// A measured value with its unit.
#[derive(Clone, Copy, Debug)]
pub enum Measurement {
    Seconds(f64),
    Bytes(f64),
    /// CPU usage as a fraction of one core.
    CpuLoad(f64),
    FramesPerSecond(f64),
}

impl Measurement {
    pub fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Bytes(value) | Self::CpuLoad(value) | Self::FramesPerSecond(value)) = self;
        value
    }

    /// Returns the factor by which this is better than `other`: higher for frame rates, and otherwise lower.
    fn compute_speedup_over(self, other: Self) -> f64 {
        let ratio = other.value() / self.value();
        if let Self::FramesPerSecond(_) = self { ratio.recip() } else { ratio }
    }
}

/// Rounds `value` to three significant digits, with at most two decimal places and no rounding of the integer part.
fn round_to_three_digits(value: f64) -> f64 {
    let shift = 10_f64.powi(2 - value.log10().floor().clamp(0.0, 2.0) as i32);
    (value * shift).round() / shift
}

impl Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut write_scaled = |units: &[(f64, &str)]| {
            let (size, unit) = units.iter().rfind(|unit| unit.0 <= self.value()).unwrap_or(&units[0]);
            write!(formatter, "{}{unit}", round_to_three_digits(self.value() / size))
        };
        match self {
            Self::Seconds(_) => write_scaled(&[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")]),
            Self::Bytes(_) => write_scaled(&[(1e3, " KB"), (1e6, " MB")]),
            Self::CpuLoad(_) => write_scaled(&[(0.01, "%")]),
            Self::FramesPerSecond(_) => write_scaled(&[(1e3, "k frames/s")]),
        }
    }
}

/// The performance target of one row.
#[derive(Clone, Copy)]
pub enum Target {
    /// The row has no target.
    None,
    /// The measurement must be below this limit.
    Under(Measurement),
    /// The measurement must be better than Pyxel's by at least this factor.
    Speedup(f64),
}

impl Target {
    /// Returns the target as text, followed by whether the measurement `oxcade` meets it.
    pub fn format_verdict(self, oxcade: Measurement, pyxel: Option<Measurement>) -> String {
        let (description, is_met) = match self {
            Self::None => return String::new(),
            Self::Under(limit) => (format!("under {limit}"), oxcade.value() < limit.value()),
            Self::Speedup(speedup) => {
                (format!("{speedup}x"), pyxel.is_some_and(|pyxel| oxcade.compute_speedup_over(pyxel) >= speedup))
            }
        };
        format!("{description}: {}", format_status(is_met))
    }
}

/// Returns the word for a target that `is_met`, or that is not.
pub fn format_status(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

/// A Markdown table whose first column is left-aligned, and whose other columns are right-aligned.
pub struct MarkdownTable(Vec<Vec<String>>);

impl MarkdownTable {
    pub fn new(headings: &[&str]) -> Self {
        Self(vec![headings.iter().map(|&heading| heading.into()).collect()])
    }

    /// Creates a table with the columns that [`MarkdownTable::add_comparison`] fills.
    pub fn with_pyxel_columns() -> Self {
        Self::new(&["Work", "oxcade", "Pyxel", "Ratio", "Target"])
    }

    pub fn add_row(&mut self, cells: &[&dyn Display]) {
        self.0.push(cells.iter().map(ToString::to_string).collect());
    }

    pub fn add_comparison(
        &mut self,
        label: impl Display,
        oxcade: Measurement,
        pyxel: Option<Measurement>,
        target: Target,
    ) {
        self.add_row(&[
            &label,
            &oxcade,
            &format_or_dash(pyxel),
            &format_ratio(oxcade, pyxel),
            &target.format_verdict(oxcade, pyxel),
        ]);
    }

    /// Like [`MarkdownTable::add_comparison`], with the measurement `other` in an extra last column.
    pub fn add_comparison_with_extra(&mut self, label: &str, [oxcade, other, pyxel]: [Measurement; 3], target: Target) {
        self.add_comparison(label, oxcade, Some(pyxel), target);
        if let Some(row) = self.0.last_mut() {
            row.push(other.to_string());
        }
    }

    /// Adds a row with no Pyxel comparison.
    pub fn add_result(&mut self, label: impl Display, oxcade: Measurement, target: Target) {
        self.add_row(&[&label, &oxcade, &target.format_verdict(oxcade, None)]);
    }
}

fn format_or_dash(cell: Option<impl Display>) -> String {
    cell.map_or("-".into(), |cell| cell.to_string())
}

fn format_ratio(oxcade: Measurement, pyxel: Option<Measurement>) -> String {
    let speedup = pyxel.map(|pyxel| oxcade.compute_speedup_over(pyxel));
    format_or_dash(speedup.map(|speedup| {
        if speedup < 1000.0 { format!("{}x", round_to_three_digits(speedup)) } else { "over 1000x".into() }
    }))
}

impl Display for MarkdownTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).fold(4, usize::max);
        let separator = (0..self.0[0].len()).map(|column| if column == 0 { "---" } else { "---:" }.into()).collect();
        for row in [&self.0[0], &separator].into_iter().chain(&self.0[1..]) {
            write!(formatter, "| {:1$} |", row[0], width(0))?;
            for (column, cell) in row.iter().enumerate().skip(1) {
                write!(formatter, " {cell:>0$} |", width(column))?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
