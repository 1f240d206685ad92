//! The invariants that a [`Game`] must satisfy after every step.

use super::board::START_LENGTH;
use super::game::{APPLE_POINTS, BONUS_LIFETIME_STEPS, Game, Goal};
use super::grid::CellSet;

fn require(condition: bool, message: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(message.into()) }
}

/// Returns a description of the first invariant that `game` violates.
pub fn check_invariants(game: &Game) -> Result<(), String> {
    let portals = game.board.features.portals.into_iter().flatten().flatten();
    let mut occupied = game.board.walls | portals.collect();
    for (_, body) in game.list_living_snakes() {
        let mut cells = CellSet::default();
        let mut last_cell = body.head;
        for segment in body.segments(&game.board) {
            require(!occupied.contains(segment.cell), "a segment overlaps a wall, a portal or another segment")?;
            occupied.insert(segment.cell);
            cells.insert(segment.cell);
            last_cell = segment.cell;
        }
        require(cells == body.cells && last_cell == body.tail, "`cells` or `tail` differs from the move history")?;
    }
    for cell in game.apple.into_iter().chain(game.bonus.map(|bonus| bonus.cell)) {
        require(game.fruit_cells.contains(cell), "a fruit is outside `fruit_cells`")?;
        require(!occupied.contains(cell), "a fruit is on an occupied cell")?;
        occupied.insert(cell);
    }
    require(
        game.apple.is_some() || game.outcome.is_some() || game.list_free_cells().is_empty(),
        "`apple` is `None` in a running game with free cells",
    )?;
    require(
        game.bonus.is_none_or(|bonus| (1..=BONUS_LIFETIME_STEPS).contains(&bonus.steps_left)),
        "the bonus fruit's `steps_left` is outside 1..=BONUS_LIFETIME_STEPS",
    )?;
    let points: i32 = game.players.iter().map(|player| player.score).sum();
    require(points >= game.apples_eaten * APPLE_POINTS, "the total score is below `apples_eaten * APPLE_POINTS`")?;
    let grows_by_apples = matches!(game.goal, Goal::FillBoard | Goal::Apples(_));
    require(
        !grows_by_apples || game.players[0].body.length == START_LENGTH + game.apples_eaten,
        "`length` is not `START_LENGTH + apples_eaten`",
    )
}
