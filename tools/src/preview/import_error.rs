//! Converts the asset importer's errors for display.

use oxcade_core::Problem;

pub(super) fn to_problem(error: oxcade_import::Error) -> Problem {
    Problem { file: Some(error.file), line: error.line, message: error.message, hint: error.hint }
}
