//! Evaluates a script's `why` and `ask` queries, which are the inspector's only source of data.

#[cfg(feature = "backtrace")]
mod callers;
mod frame;
mod markers;
mod profile;
mod snapshot;
mod values;

use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;
use oxcade_runtime::script::ScriptQuery;
use serde_json::json;

use crate::ValuePath;

/// Evaluates `query` at the current tick of `player`, and returns one line of JSON.
pub(crate) fn answer_query(player: &mut ScriptPlayer, query: &ScriptQuery) -> Result<String, Problem> {
    let answer = match query {
        ScriptQuery::Why(position) => return Ok(frame::list_pixel_call_sites(player.console()?, *position)),
        ScriptQuery::Pixel(position) => frame::describe_pixel(player.console()?, *position),
        ScriptQuery::Picture => frame::describe_frame(player.console()?),
        ScriptQuery::Calls => frame::describe_all_calls(player.console()?),
        ScriptQuery::Call(number) => frame::describe_numbered_call(player.console()?, *number)?,
        ScriptQuery::Marks => markers::collect_markers(player)?,
        ScriptQuery::Times => profile::profile_ticks(player)?,
        ScriptQuery::Chart(name) => values::collect_chart_points(player, &ValuePath::new(name))?,
        ScriptQuery::Change(name) => values::find_next_change(player, &ValuePath::new(name))?,
        ScriptQuery::Until(text) => {
            let syntax_error = |hint| Problem::new(format!("{} is not a condition", Problem::quote(text))).hint(hint);
            values::find_condition_tick(player, &text.parse().map_err(syntax_error)?)?
        }
        ScriptQuery::Snapshot => snapshot::describe_snapshot(player.console()?)?,
        ScriptQuery::Edited(edit) => json!({ "script": player.write_edited_script(edit)? }),
        ScriptQuery::Script => json!({ "script": player.write_script()? }),
    };
    Ok(answer.to_string())
}
