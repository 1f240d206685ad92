//! The entities that stay in their cell unless they are pushed: characters, items and puzzle parts.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::story::Topic;

/// What opens a gate.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Lock {
    Key,
    Plates,
    Chimes,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// A character or a sign, with the first topic of its conversation.
    Npc(Topic),
    Gate(Lock),
    /// A chime, with its index in the correct sequence.
    Chime(usize),
    Bell,
    Block,
    Bramble,
    Plate,
    Dewdrop,
    Heart,
    Key,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fixture {
    /// The entity's id in `Progress::removed_ids`. A dropped heart has none.
    pub id: Option<i32>,
    pub kind: Kind,
    pub area: Rect,
    /// The offset from `area` at which it is drawn. It decays to zero, which animates a pushed block.
    pub draw_offset: Point,
}

impl Fixture {
    pub fn new(kind: Kind, area: Rect) -> Self {
        Self { id: None, kind, area, draw_offset: Point::ZERO }
    }

    /// Converts an LDtk entity. Returns `None` if it is not a fixture, or if a field has an unknown value.
    pub fn from_entity(entity: &MapObject) -> Option<Self> {
        let fields = &entity.properties;
        let kind = match entity.name {
            "Npc" => Kind::Npc(match fields.text("who")? {
                "Elder" => Topic::Elder,
                "Tadpole" => Topic::Tadpole,
                "Snail" => Topic::Snail,
                "Sign" => Topic::Sign,
                "Carving" => Topic::Carving,
                "Tablet" => Topic::Tablet,
                _ => return None,
            }),
            "Gate" => Kind::Gate(match fields.text("opens_with")? {
                "Key" => Lock::Key,
                "Plates" => Lock::Plates,
                "Chimes" => Lock::Chimes,
                _ => return None,
            }),
            "Chime" => Kind::Chime(fields.number("order")?.try_into().ok()?),
            "Bell" => Kind::Bell,
            "Block" => Kind::Block,
            "Bramble" => Kind::Bramble,
            "Plate" => Kind::Plate,
            "Dewdrop" => Kind::Dewdrop,
            "Key" => Kind::Key,
            _ => return None,
        };
        Some(Self { id: Some(entity.id), ..Self::new(kind, entity.area) })
    }

    pub fn is_solid(&self) -> bool {
        !matches!(self.kind, Kind::Plate | Kind::Dewdrop | Kind::Heart | Kind::Key)
    }
}
