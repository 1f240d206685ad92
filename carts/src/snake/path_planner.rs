//! Path search for a single AI snake on a board with features. It models the tail and the wasps at each step.
//!
//! Daily level generation accepts only boards that this search solves, so changing its moves needs a new revision.

use oxcade_core::prelude::*;

use super::features::Key;
use super::game::Game;
use super::grid::{CellSet, Heading, MAX_BOARD_SIZE};

/// How many steps beyond the snake's length a survival search must reach.
const SAFETY_MARGIN_STEPS: i32 = 8;
/// The node budget of one survival search.
const MAX_VISITED_NODES: i32 = 1_500;

/// A possible head state `depth` steps in the future.
#[derive(Clone, Copy)]
struct SearchNode {
    cell: Point,
    heading: Heading,
    key: Option<Key>,
    depth: i32,
    /// Whether the path includes the apple, which delays the tail by one step.
    has_eaten: bool,
}

struct PathPlanner<'a> {
    game: &'a Game,
    length: i32,
    /// For each cell, the depth at which the body no longer occupies it.
    vacated_at: [[i32; MAX_BOARD_SIZE.x as usize]; MAX_BOARD_SIZE.y as usize],
    nodes_left: i32,
}

/// Returns the first heading of the shortest safe path to a fruit, or any safe heading if `moves_randomly`.
pub fn plan_heading(game: &Game, moves_randomly: bool, rng: &mut Rng) -> Heading {
    let body = &game.players[0].body;
    let mut planner = PathPlanner { game, length: body.length, vacated_at: [[0; _]; _], nodes_left: 0 };
    for (index, segment) in (0..).zip(body.segments(&game.board)) {
        *planner.vacated_at_mut(segment.cell) = body.length - index;
    }
    let root = SearchNode { cell: body.head, heading: body.heading(), key: game.key, depth: 0, has_eaten: false };
    let mut moves: Vec<SearchNode> = planner.expand_node(root).into_iter().flatten().collect();
    if moves_randomly {
        rng.shuffle(&mut moves);
    }
    let mut longest = (0, body.heading());
    while !moves.is_empty() {
        let first =
            moves.remove(if moves_randomly { 0 } else { planner.find_move_nearest_to_fruit(&moves).unwrap_or(0) });
        planner.nodes_left = MAX_VISITED_NODES;
        let survival_depth = planner.search_survival_depth(first);
        if survival_depth >= planner.max_depth() {
            return first.heading;
        }
        if survival_depth > longest.0 {
            longest = (survival_depth, first.heading);
        }
    }
    longest.1
}

impl PathPlanner<'_> {
    fn max_depth(&self) -> i32 {
        self.length + SAFETY_MARGIN_STEPS
    }

    fn vacated_at_mut(&mut self, cell: Point) -> &mut i32 {
        &mut self.vacated_at[cell.y as usize][cell.x as usize]
    }

    /// Returns the successors of `from` for straight, left and right. A move that crashes is `None`.
    fn expand_node(&self, from: SearchNode) -> [Option<SearchNode>; 3] {
        let board = &self.game.board;
        let depth = from.depth + 1;
        from.heading.list_legal_turns().map(|heading| {
            let cell = board.next_cell(from.cell, heading)?;
            let has_eaten = from.has_eaten || self.game.apple == Some(cell);
            let is_safe = self.vacated_at[cell.y as usize][cell.x as usize] + i32::from(has_eaten) <= depth
                && board.is_passable(cell, from.key)
                && !board.features.swarm.collides_at(cell, self.game.step_count + depth);
            is_safe.then(|| SearchNode {
                cell,
                heading,
                key: board.features.get_key_at(cell).or(from.key),
                depth,
                has_eaten,
            })
        })
    }

    /// Returns the index in `moves` of the move with the shortest path to a fruit, by breadth-first search.
    fn find_move_nearest_to_fruit(&self, moves: &[SearchNode]) -> Option<usize> {
        let bonus = self.game.bonus.map(|bonus| bonus.cell);
        let mut visited = [CellSet::default(); Key::ALL.len() + 1];
        let mut queue: std::collections::VecDeque<_> = moves.iter().copied().enumerate().collect();
        while let Some((first, node)) = queue.pop_front() {
            if node.has_eaten || bonus == Some(node.cell) {
                return Some(first);
            }
            for next in self.expand_node(node).into_iter().flatten() {
                let visited = &mut visited[Key::to_index(next.key)];
                if !visited.contains(next.cell) {
                    visited.insert(next.cell);
                    queue.push_back((first, next));
                }
            }
        }
        None
    }

    /// Returns the greatest depth, up to `max_depth`, that a depth-first search from `node` reaches.
    fn search_survival_depth(&mut self, node: SearchNode) -> i32 {
        self.nodes_left -= 1;
        let vacated_at = node.depth + self.length;
        let previous = std::mem::replace(self.vacated_at_mut(node.cell), vacated_at);
        let mut deepest = node.depth;
        for next in self.expand_node(node).into_iter().flatten() {
            if deepest < self.max_depth() && self.nodes_left > 0 {
                deepest = deepest.max(self.search_survival_depth(next));
            }
        }
        *self.vacated_at_mut(node.cell) = previous;
        deepest
    }
}
