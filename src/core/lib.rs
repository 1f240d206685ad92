//! The oxcade cart API: the [`Cart`] trait, the screen, text, sprites, input, random numbers and sound.
//!
//! This crate uses no clock and no I/O, so a cart behaves identically on every platform.

mod boot_config;
mod cart;
mod color;
mod context;
mod deal;
mod geometry;
mod import;
mod info;
mod input;
mod instance;
mod interop;
mod json;
mod keys;
mod math;
mod mover;
mod option_key;
mod palette_mapping;
mod pause_rows;
mod prefs;
mod problem;
mod rng;
mod save_view;
mod screen;
mod snapshot;
mod sound;
mod sprite;
mod state;
mod text;
mod tile_map;
mod track;
pub mod ui;

pub use cart::{Cart, Cartridge};
pub use color::{Color, Palette};
pub use context::{Context, FileKind};
pub use deal::{Back, Deal};
pub use geometry::{COVER, HEIGHT, Point, Rect, SCREEN, WIDTH};
pub use import::{ImportOverrides, ImportResult, ImportSetting, Importer};
pub use info::{Info, Opt};
pub use input::{Button, Input, PADS, Pad, Pointer};
#[cfg(feature = "hecs")]
pub use interop::ecs::Ecs;
pub use keys::{Keys, Mark};
/// Floating-point functions that are bit-identical on every platform, unlike those in `std`.
pub use libm;
pub use math::{Ease, TICKS_PER_SECOND, Timer, approach, cos, lerp, sin};
pub use mover::Mover;
pub use option_key::{AsOptionKey, OptionKey, OptionValue};
pub use pause_rows::PauseRows;
pub use prefs::{Device, Hint, Label, Prefs, Seat};
pub use problem::Problem;
pub use rng::Rng;
pub use screen::{Dither, Perspective, Screen, Transform};
pub use snapshot::Snapshots;
pub use sound::{Sample, Sound};
pub use sprite::{Animation, Canvas, Pose, Sheet, Sprite, SpriteIndex};
pub use state::State;
pub use text::{Font, Style, accents};
pub use tile_map::{Layer, Level, MapObject, Properties, TileMap, TiledMap, World};
pub use track::{MusicPosition, Playback, Track};

/// The names that most carts use, for a glob import.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use crate::{
        Animation, Back, Button, COVER, Canvas, Cart, Color, Context, Deal, Device, Dither, Ease, FileKind, Font,
        HEIGHT, Hint, Info, Keys, Layer, Level, MapObject, Mark, Mover, Opt, OptionKey, Pad, Palette, PauseRows,
        Perspective, Point, Pointer, Pose, Problem, Properties, Rect, Rng, SCREEN, Sample, Screen, Sheet, Sound,
        Sprite, State, Style, TICKS_PER_SECOND, TileMap, TiledMap, Timer, Track, Transform, WIDTH, World, approach,
        cos, lerp, libm, sin, snapshots, ui,
    };
}

/// The complete cart API, which `oxcade` re-exports.
pub mod cart_api {
    #[cfg(feature = "glam")]
    pub use glam;
    #[cfg(feature = "hecs")]
    pub use hecs;

    #[cfg(feature = "hecs")]
    pub use crate::Ecs;
    pub use crate::prelude::*;
    pub use crate::{
        Cartridge, ImportOverrides, ImportResult, ImportSetting, Importer, Input, Label, MusicPosition, PADS, Playback,
        Prefs, Seat, Snapshots, accents,
    };
}

/// The data types that `assets!` and `snapshots!` expand to. Carts do not use them directly.
#[doc(hidden)]
pub mod imported {
    pub use crate::snapshot::assets::{Asset, AssetList};
    pub use crate::sound::NoteFile;
    pub use crate::sprite::Pixels;
    pub use crate::text::{GlyphMetrics, Typeface};
    pub use crate::tile_map::{DrawItem, LayerData, TileData, Value};
    pub use crate::track::{RowStart, TrackFormat, TrackInfo};
}

/// The API that the runtime uses to create and drive a cart. `oxcade` does not re-export it.
pub mod runtime_api {
    pub use crate::boot_config::BootConfig;
    pub use crate::cart::{AnyCart, Cartridge};
    pub use crate::context::{AudioFrame, GameProgress};
    pub use crate::context::{CartCommand, ContextRuntimeExt, GameCounts, ResultMetadata, SceneTransition, SeatResult};
    pub use crate::import::{ImportOverrides, ImportResult, ImportSetting, Importer};
    pub use crate::input::{Event, SeatMap, Stick, ValueEdit};
    pub use crate::instance::CartInstance;
    pub use crate::json::is_json_line;
    pub use crate::save_view::{AccessedKeys, SaveUpdate, SaveView, is_new_best};
    pub use crate::screen::{
        DrawCall, Filter, FitTrial, FrameScaler, PixelProvenance, ScreenRuntimeExt, SeatNames, TraceDetail, UiScope,
        Viewport,
    };
    pub use crate::sound::{CHANNELS, ChipFrame, MATCH_WINDOW_TICKS, NoteScore, RollbackAudio, Synth, Voice, Wave};
    pub use crate::track::{
        GainRamp, Resampler, RowStart, TrackFormat, TrackFrame, TrackInfo, TrackRole, TrackState, TrackVoice,
        VoiceMixer, Waveform, WaveformLoop,
    };
    pub use crate::ui::panels::draw_padded_panel;
    pub use crate::ui::theme::ActiveTheme;
}
