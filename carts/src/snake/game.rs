//! The step-based simulation of one to four snakes, independent of rendering and input devices.

use std::rc::Rc;

use oxcade_core::prelude::*;

use super::board::Board;
use super::body::Body;
use super::features::Key;
use super::fruit_spawner::FruitSpawner;
use super::grid::{CellSet, Heading};

pub const MAX_SNAKE_COUNT: usize = 4;
pub const APPLE_POINTS: i32 = 10;
/// The points for filling the board, clearing a level or winning a round.
pub const WIN_POINTS: i32 = 100;
pub const APPLES_PER_BONUS: i32 = 5;
/// The lifetime of a bonus fruit. It exceeds the corner-to-corner distance of the largest board.
pub const BONUS_LIFETIME_STEPS: i32 = 60;
/// In Versus, every snake grows once in this many steps without eating, so that every round terminates.
pub const AUTO_GROWTH_INTERVAL: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    FillBoard,
    Apples(i32),
    /// Be the last living snake. The first `human_count` snakes are human-controlled.
    LastAlive {
        human_count: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashCause {
    Edge,
    Wall,
    Gate,
    Wasp,
    OwnBody,
    Opponent(usize),
    HeadOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub cause: CrashCause,
    /// The heading of the move that crashed.
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fruit {
    Apple,
    /// A bonus fruit with its 0-based sequence number, which selects the sprite.
    Bonus(i32),
}

/// The result of one step for one snake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepResult {
    /// The snake had crashed earlier, or does not exist.
    #[default]
    Inactive,
    Moved,
    Ate(Fruit, i32),
    /// The snake picked up the first key, which replaced the second.
    TookKey(Key, Option<Key>),
    /// The snake passed through a portal.
    Teleported,
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundOutcome {
    /// The snake at this index reached the goal.
    Winner(usize),
    NoWinner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub cell: Point,
    pub fruit: Fruit,
    pub steps_left: i32,
}

impl Bonus {
    /// Returns the current value, which decreases from 50 to 25 over the fruit's lifetime.
    pub fn points(self) -> i32 {
        25 + (self.steps_left - 1) / 10 * 5
    }
}

#[derive(Clone, Debug)]
pub struct Player {
    pub body: Body,
    pub score: i32,
    /// Set once the snake has crashed. It then stops moving, and other snakes do not collide with it.
    pub crash: Option<Crash>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub board: Rc<Board>,
    /// The cached value of [`Board::list_fruit_cells`].
    pub fruit_cells: CellSet,
    pub goal: Goal,
    pub players: Vec<Player>,
    pub apple: Option<Point>,
    pub bonus: Option<Bonus>,
    pub fruit_spawner: FruitSpawner,
    /// The held key. Only single-snake boards have keys.
    pub key: Option<Key>,
    pub apples_eaten: i32,
    pub bonuses_eaten: i32,
    pub step_count: i32,
    pub outcome: Option<RoundOutcome>,
}

impl Game {
    pub fn new(board: Board, goal: Goal, rng: &mut Rng) -> Self {
        Self::with_spawner(board, goal, FruitSpawner::SharedRng, rng)
    }

    pub fn with_spawner(board: Board, goal: Goal, fruit_spawner: FruitSpawner, rng: &mut Rng) -> Self {
        let players = board.starts.iter().map(|&start| Player { body: Body::new(start), score: 0, crash: None });
        let mut game = Self {
            players: players.collect(),
            fruit_cells: board.list_fruit_cells(),
            apple: board.features.first_apple,
            board: Rc::new(board),
            goal,
            bonus: None,
            fruit_spawner,
            key: None,
            apples_eaten: 0,
            bonuses_eaten: 0,
            step_count: 0,
            outcome: None,
        };
        if game.apple.is_none() {
            game.spawn_apple(rng);
        }
        game
    }

    /// Iterates over the index and body of each snake that has not crashed.
    pub fn list_living_snakes(&self) -> impl Iterator<Item = (usize, &Body)> {
        let players = self.players.iter().enumerate();
        players.filter(|(_, player)| player.crash.is_none()).map(|(index, player)| (index, &player.body))
    }

    /// Returns the fruit cells that no living snake occupies.
    pub fn list_free_cells(&self) -> CellSet {
        self.list_living_snakes().fold(self.fruit_cells, |free, (_, body)| free - body.cells)
    }

    /// Whether a snake grows if its head enters `cell` on the next step.
    pub fn grows_at(&self, cell: Point) -> bool {
        let is_auto_growth =
            matches!(self.goal, Goal::LastAlive { .. }) && (self.step_count + 1) % AUTO_GROWTH_INTERVAL == 0;
        is_auto_growth || self.apple == Some(cell)
    }

    /// Moves all snakes simultaneously. A snake whose entry in `turns` is `None` or a reversal continues straight.
    pub fn step(&mut self, turns: [Option<Heading>; MAX_SNAKE_COUNT], rng: &mut Rng) -> [StepResult; MAX_SNAKE_COUNT] {
        let mut moves = [None; MAX_SNAKE_COUNT];
        for (index, body) in self.list_living_snakes() {
            let heading = turns[index].filter(|turn| turn.reversed() != body.heading()).unwrap_or(body.heading());
            let destination = self.board.next_cell(body.head, heading);
            moves[index] =
                Some(PlannedMove { heading, destination, grows: destination.is_some_and(|cell| self.grows_at(cell)) });
        }
        // Detect all crashes before moving any snake, so that the result is independent of snake order.
        let causes: [_; MAX_SNAKE_COUNT] = std::array::from_fn(|index| self.detect_crash(index, &moves));
        let results = std::array::from_fn(|index| match (moves[index], causes[index]) {
            (None, _) => StepResult::Inactive,
            (Some(PlannedMove { heading, .. }), Some(cause)) => {
                self.players[index].crash = Some(Crash { cause, heading });
                StepResult::Crashed
            }
            (Some(planned_move), None) => self.apply_move(index, planned_move),
        });
        self.step_count += 1;
        self.update_fruit(rng);
        self.outcome = self.evaluate_outcome();
        if self.outcome.is_some() {
            self.bonus = None;
        }
        if let Some(RoundOutcome::Winner(winner)) = self.outcome {
            self.players[winner].score += WIN_POINTS;
        }
        results
    }

    fn detect_crash(&self, index: usize, moves: &[Option<PlannedMove>; MAX_SNAKE_COUNT]) -> Option<CrashCause> {
        let Some(cell) = moves[index]?.destination else { return Some(CrashCause::Edge) };
        if !self.board.is_passable(cell, self.key) {
            return Some(if self.board.features.get_gate_at(cell).is_some() {
                CrashCause::Gate
            } else {
                CrashCause::Wall
            });
        }
        if self.board.features.swarm.collides_at(cell, self.step_count + 1) {
            return Some(CrashCause::Wasp);
        }
        let head = self.players[index].body.head;
        let body_collision = self.list_living_snakes().find_map(|(other, body)| {
            let other_move = moves[other]?;
            let is_vacated = cell == body.tail && !other_move.grows;
            (body.cells.contains(cell) && !is_vacated).then(|| match other == index {
                true => CrashCause::OwnBody,
                false if cell == body.head && other_move.destination == Some(head) => CrashCause::HeadOn,
                false => CrashCause::Opponent(other),
            })
        });
        let arrivals = moves.iter().flatten().filter(|other_move| other_move.destination == Some(cell));
        body_collision.or((arrivals.count() > 1).then_some(CrashCause::HeadOn))
    }

    fn apply_move(&mut self, index: usize, planned_move: PlannedMove) -> StepResult {
        let apple =
            self.apple.take_if(|cell| Some(*cell) == planned_move.destination).map(|_| (Fruit::Apple, APPLE_POINTS));
        let bonus = self.bonus.take_if(|bonus| Some(bonus.cell) == planned_move.destination);
        let eaten_fruit = apple.or(bonus.map(|bonus| (bonus.fruit, bonus.points())));
        let player = &mut self.players[index];
        let has_teleported =
            self.board.features.get_portal_exit(player.body.head + planned_move.heading.to_offset()).is_some();
        player.body.advance(&self.board, planned_move.heading, planned_move.grows, eaten_fruit.is_some());
        if let Some(key) = self.board.features.get_key_at(player.body.head).filter(|&key| Some(key) != self.key) {
            return StepResult::TookKey(key, self.key.replace(key));
        }
        let Some((fruit, points)) = eaten_fruit else {
            return if has_teleported { StepResult::Teleported } else { StepResult::Moved };
        };
        player.score += points;
        match fruit {
            Fruit::Apple => self.apples_eaten += 1,
            Fruit::Bonus(_) => self.bonuses_eaten += 1,
        }
        StepResult::Ate(fruit, points)
    }

    fn update_fruit(&mut self, rng: &mut Rng) {
        if let Some(bonus) = &mut self.bonus {
            bonus.steps_left -= 1;
            if bonus.steps_left == 0 {
                self.bonus = None;
            }
        }
        if self.apple.is_some() || self.goal == Goal::Apples(self.apples_eaten) {
            return;
        }
        self.spawn_apple(rng);
        if let Some(apple) = self.apple.filter(|_| self.apples_eaten % APPLES_PER_BONUS == 0 && self.bonus.is_none()) {
            let fruit = Fruit::Bonus(self.apples_eaten / APPLES_PER_BONUS - 1);
            // Bonus fruits use negative spawner indexes, so they never share a generator with an apple.
            let cell = self.fruit_spawner.choose_cell(
                -self.apples_eaten / APPLES_PER_BONUS,
                self.fruit_cells,
                self.list_free_cells() - apple.into(),
                rng,
            );
            self.bonus = cell.map(|cell| Bonus { cell, fruit, steps_left: BONUS_LIFETIME_STEPS });
        }
    }

    fn spawn_apple(&mut self, rng: &mut Rng) {
        let candidates = self.list_free_cells() - self.bonus.map(|bonus| bonus.cell).into_iter().collect();
        // If the bonus fruit occupies the last free cell, the apple replaces it.
        let cell = self.fruit_spawner.choose_cell(self.apples_eaten, self.fruit_cells, candidates, rng);
        self.apple = cell.or_else(|| self.bonus.take().map(|bonus| bonus.cell));
    }

    fn evaluate_outcome(&self) -> Option<RoundOutcome> {
        let Some((first, _)) = self.list_living_snakes().next() else { return Some(RoundOutcome::NoWinner) };
        let Goal::LastAlive { human_count } = self.goal else {
            return self.apple.is_none().then_some(RoundOutcome::Winner(first));
        };
        // When no human is alive, the highest-scoring AI snake wins immediately, so that nobody has to wait.
        let is_over = self.list_living_snakes().count() == 1 || first >= human_count;
        let best = self.list_living_snakes().map(|(index, _)| index).max_by_key(|&index| self.players[index].score);
        best.filter(|_| is_over).map(RoundOutcome::Winner)
    }
}

/// A snake's move, before crash detection.
#[derive(Clone, Copy)]
struct PlannedMove {
    heading: Heading,
    /// `None` if the move crosses a solid edge.
    destination: Option<Point>,
    grows: bool,
}
