//! Tests of the whole console, headless. Those of the real programs are in `tests/window` and `tools/tests`.

mod assets;
mod bots;
mod captures;
mod challenges;
mod continuing;
mod controls;
mod daily;
mod fairness;
mod golden;
mod harness;
mod ledger;
mod manual;
mod menus;
mod own_game;
mod pads;
mod planted;
mod released;
mod remapping;
mod replays;
mod rough_use;
mod scripts;
mod sharing;
mod shelf;
mod slips;
mod storage;
mod support;
