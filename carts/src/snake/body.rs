//! A snake's body: the cells that it occupies, and its move history.

use oxcade_core::prelude::*;

use super::board::{Board, START_LENGTH, StartPose};
use super::grid::{CellSet, Heading, MAX_BOARD_SIZE};

/// One entry for each cell of the largest board, plus one for the previous tail cell.
const HISTORY_LENGTH: usize = (MAX_BOARD_SIZE.x * MAX_BOARD_SIZE.y + 1) as usize;

/// One cell of a snake's body.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub cell: Point,
    /// The heading with which the head entered `cell`.
    pub heading_in: Heading,
    /// Whether the snake ate in `cell`. The bulge is drawn in that cell until the tail leaves it.
    pub has_bulge: bool,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub head: Point,
    pub tail: Point,
    pub length: i32,
    pub cells: CellSet,
    /// Whether the last step added a segment, and so did not move the tail.
    pub grew: bool,
    /// A ring buffer of moves. Each is one byte (heading and `BULGE_FLAG`), to keep snapshots small.
    move_history: [u8; HISTORY_LENGTH],
    newest_index: usize,
}

impl Body {
    const BULGE_FLAG: u8 = 4;

    pub fn new(start: StartPose) -> Self {
        Self {
            head: start.head,
            tail: start.get_cell_ahead(1 - START_LENGTH),
            length: START_LENGTH,
            cells: (0..START_LENGTH).map(|distance| start.get_cell_ahead(-distance)).collect(),
            grew: false,
            move_history: [start.heading as u8; HISTORY_LENGTH],
            newest_index: 0,
        }
    }

    pub fn heading(&self) -> Heading {
        self.get_heading_into(0)
    }

    /// Returns the cell that the tail enters on the next step without growth.
    pub fn next_tail(&self, board: &Board) -> Point {
        board.follow_heading(self.tail, self.get_heading_into(self.length - 2))
    }

    pub fn advance(&mut self, board: &Board, heading: Heading, grow: bool, has_bulge: bool) {
        if grow {
            self.length += 1;
        } else {
            self.cells.remove(self.tail);
            self.tail = self.next_tail(board);
        }
        self.grew = grow;
        self.head = board.follow_heading(self.head, heading);
        self.cells.insert(self.head);
        self.newest_index = (self.newest_index + 1) % HISTORY_LENGTH;
        self.move_history[self.newest_index] = heading as u8 | if has_bulge { Self::BULGE_FLAG } else { 0 };
    }

    /// Iterates over the segments from head to tail.
    pub fn segments(&self, board: &Board) -> impl Iterator<Item = Segment> {
        self.segments_with_previous_tail(board).take(self.length as usize)
    }

    /// Iterates over the segments from head to tail, followed by the previous tail cell.
    pub fn segments_with_previous_tail(&self, board: &Board) -> impl Iterator<Item = Segment> {
        let mut cell = self.head;
        (0..=self.length).map(move |index| {
            let segment = Segment {
                cell,
                heading_in: self.get_heading_into(index),
                has_bulge: self.encoded_move(index) & Self::BULGE_FLAG != 0,
            };
            cell = board.follow_heading(cell, segment.heading_in.reversed());
            segment
        })
    }

    fn get_heading_into(&self, segment_index: i32) -> Heading {
        Heading::Right.rotated(self.encoded_move(segment_index).into())
    }

    fn encoded_move(&self, segment_index: i32) -> u8 {
        self.move_history[(self.newest_index + HISTORY_LENGTH - segment_index as usize) % HISTORY_LENGTH]
    }
}
