//! Grid primitives: headings, and a bit set of cells with fast set operations.

use std::ops::{BitAnd, BitOr, Sub};

use oxcade_core::prelude::*;

/// The column and row count of the largest board.
pub const MAX_BOARD_SIZE: Point = Point::new(38, 20);
const MAX_ROW_COUNT: usize = MAX_BOARD_SIZE.y as usize;

/// A direction of movement. The variants are in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Right,
    Down,
    Left,
    Up,
}

impl Heading {
    pub const ALL: [Heading; 4] = [Heading::Right, Heading::Down, Heading::Left, Heading::Up];

    pub fn from_button(button: Button) -> Option<Heading> {
        Self::ALL.into_iter().find(|heading| button.direction() == Some(heading.to_offset()))
    }

    pub const fn to_offset(self) -> Point {
        [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)][self as usize]
    }

    /// Returns this heading rotated clockwise by `quarter_turns`.
    pub const fn rotated(self, quarter_turns: i32) -> Heading {
        Self::ALL[((self as i32 + quarter_turns) & 3) as usize]
    }

    pub const fn reversed(self) -> Heading {
        self.rotated(2)
    }

    /// Returns the headings that do not reverse this one: straight, left and right.
    pub const fn list_legal_turns(self) -> [Heading; 3] {
        [self, self.rotated(-1), self.rotated(1)]
    }

    pub const fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }
}

/// A bit set of cells within [`MAX_BOARD_SIZE`], stored as one `u64` for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; MAX_ROW_COUNT]);

impl CellSet {
    pub fn from_rect(area: Rect) -> Self {
        area.points().collect()
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.0[cell.y as usize] >> cell.x & 1 != 0
    }

    pub fn insert(&mut self, cell: Point) {
        self.0[cell.y as usize] |= 1 << cell.x;
    }

    pub fn remove(&mut self, cell: Point) {
        self.0[cell.y as usize] &= !(1 << cell.x);
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self) -> i32 {
        self.0.iter().map(|row| row.count_ones() as i32).sum()
    }

    /// Iterates over the cells in row-major order.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        (0..).zip(self.0).flat_map(|(y, mut row)| {
            std::iter::from_fn(move || {
                let cell = Point::new(row.trailing_zeros() as i32, y);
                row &= row.checked_sub(1)?;
                Some(cell)
            })
        })
    }

    pub fn pick_random(self, rng: &mut Rng) -> Option<Point> {
        self.iter().nth(rng.below(self.count()) as usize)
    }

    /// Returns these cells and their four neighbours. If `wrap_size` is set, neighbours wrap around a board of that
    /// size. The result can contain cells outside the board.
    pub fn dilate(&self, wrap_size: Option<Point>) -> Self {
        let mut rows = self.0.map(|row| row | row << 1 | row >> 1);
        for y in 1..MAX_ROW_COUNT {
            rows[y] |= self.0[y - 1];
            rows[y - 1] |= self.0[y];
        }
        if let Some(size) = wrap_size {
            let last_column = size.x - 1;
            let last_row = size.y as usize - 1;
            for (new, old) in rows.iter_mut().zip(self.0) {
                *new |= (old & 1) << last_column | old >> last_column;
            }
            rows[0] |= self.0[last_row];
            rows[last_row] |= self.0[0];
        }
        Self(rows)
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|y| operation(self.0[y], other.0[y])))
    }
}

impl FromIterator<Point> for CellSet {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl From<Point> for CellSet {
    fn from(cell: Point) -> Self {
        Self::from_iter([cell])
    }
}

impl BitOr for CellSet {
    type Output = CellSet;
    fn bitor(self, other: CellSet) -> CellSet {
        self.combine(other, |left, right| left | right)
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;
    fn bitand(self, other: CellSet) -> CellSet {
        self.combine(other, |left, right| left & right)
    }
}

impl Sub for CellSet {
    type Output = CellSet;
    fn sub(self, other: CellSet) -> CellSet {
        self.combine(other, |left, right| left & !right)
    }
}
