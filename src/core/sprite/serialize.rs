//! The serialized forms of sprites, canvases, sheets and animations.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::source::MAX_SIDE_LENGTH;
use super::{Animation, Bitmap, Canvas, MAX_VECTOR_WIDTH, Sheet, Sprite, TRANSPARENT};
use crate::snapshot::assets::{Reference, find_asset, find_name, intern, list_assets, reserve_memory, serialize_asset};
use crate::{Color, Point};

/// Runs of at least this many pixels are written with a count.
const MIN_RUN_LENGTH: usize = 5;

#[derive(Serialize, Deserialize)]
struct Image {
    width: usize,
    height: usize,
    /// The characters of text art, in row-major order. `7*120,` is a run of 120 pixels.
    pixels: String,
}

impl Image {
    fn from_sprite(sprite: &Sprite) -> Self {
        let bitmap @ &Bitmap { width, height, .. } = sprite.get_base_bitmap();
        let mut pixels = String::new();
        for run in bitmap.as_padded_slice()[..width * height].chunk_by(PartialEq::eq) {
            let character = char::from_digit(run[0].into(), Color::COUNT as u32).unwrap_or('.');
            if run.len() < MIN_RUN_LENGTH {
                pixels.extend(run.iter().map(|_| character));
            } else {
                pixels += &format!("{character}*{},", run.len());
            }
        }
        Self { width, height, pixels }
    }

    fn decode_pixels(&self) -> Option<Vec<u8>> {
        let pixel_count = self.width * self.height;
        let mut pixels = Vec::with_capacity(pixel_count + MAX_VECTOR_WIDTH);
        let mut characters = self.pixels.chars();
        while let Some(character) = characters.next() {
            let index = if character == '.' { TRANSPARENT } else { character.to_digit(Color::COUNT as u32)? as u8 };
            let mut length = 1;
            if let Some(rest) = characters.as_str().strip_prefix('*') {
                let (count, rest) = rest.split_once(',')?;
                length = count.parse().ok()?;
                characters = rest.chars();
            }
            pixels.resize(pixels.len().checked_add(length).filter(|&end| end <= pixel_count)?, index);
        }
        (pixels.len() == pixel_count).then_some(pixels)
    }

    fn into_sprite<E: Error>(self) -> Result<Sprite, E> {
        let Self { width, height, .. } = self;
        if width.max(height) > MAX_SIDE_LENGTH {
            return Err(E::custom(format_args!("invalid image size {width}x{height}")));
        }
        reserve_memory((width * height) as u64)?;
        let error = || E::custom(format_args!("the pixels do not form an image of {width}x{height}"));
        let mut pixels = self.decode_pixels().ok_or_else(error)?;
        pixels.extend([TRANSPARENT; MAX_VECTOR_WIDTH]);
        Ok(Sprite::from_bitmap(Bitmap::from_padded(width, height, pixels)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SpriteReference {
    Asset(String),
    /// The name of a sheet, and an index into it.
    Cell(String, i32),
    Copy(Image),
}

impl SpriteReference {
    fn new(sprite: &Sprite) -> Self {
        let find_cell = |(name, sheet): (&str, &Sheet)| Some(Self::Cell(name.into(), sheet.find_cell_index(sprite)?));
        let listed = find_name(sprite).map(Self::Asset).or_else(|| list_assets().find_map(find_cell));
        listed.unwrap_or_else(|| Self::Copy(Image::from_sprite(sprite)))
    }

    fn into_static<E: Error>(self) -> Result<&'static Sprite, E> {
        match self {
            Self::Asset(name) => find_asset(&name),
            Self::Cell(name, index) => Ok(&find_asset::<Sheet, E>(&name)?[index]),
            Self::Copy(image) => intern(image, Image::into_sprite),
        }
    }
}

impl Serialize for Sprite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_asset(serializer, || SpriteReference::new(self))
    }
}

impl<'de> Deserialize<'de> for &'static Sprite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SpriteReference::deserialize(deserializer)?.into_static()
    }
}

impl<'de> Deserialize<'de> for Sprite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match SpriteReference::deserialize(deserializer)? {
            SpriteReference::Copy(image) => image.into_sprite(),
            listed => Image::from_sprite(listed.into_static::<D::Error>()?).into_sprite(),
        }
    }
}

impl Serialize for Canvas {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_asset(serializer, || Image::from_sprite(self))
    }
}

impl<'de> Deserialize<'de> for Canvas {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let image = Image::deserialize(deserializer)?;
        if image.width == 0 || image.height == 0 {
            return Err(D::Error::custom("a canvas has at least one pixel"));
        }
        Ok(Canvas(Arc::new(image.into_sprite()?)))
    }
}

#[derive(Serialize, Deserialize)]
struct SheetData {
    cell_size: Point,
    cells: Vec<Image>,
}

impl SheetData {
    fn into_sheet<E: Error>(self) -> Result<Sheet, E> {
        let Point { x: width, y: height } = self.cell_size;
        let is_valid_side = |side| (1..=MAX_SIDE_LENGTH as i32).contains(&side);
        if self.cells.is_empty() || !is_valid_side(width) || !is_valid_side(height) {
            return Err(E::custom(format_args!("invalid sheet of {} cells of {width}x{height}", self.cells.len())));
        }
        // A tile map lays out every cell at the full cell size.
        reserve_memory((width * height) as u64 * self.cells.len() as u64)?;
        let sprites = self.cells.into_iter().map(Image::into_sprite).collect::<Result<_, E>>()?;
        Ok(Sheet::from_sprites(self.cell_size, sprites))
    }
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let copy_cells = || (0..self.count()).map(|index| Image::from_sprite(&self[index])).collect();
        let copy = || SheetData { cell_size: self.cell_size(), cells: copy_cells() };
        serialize_asset(serializer, || Reference::new(self, copy))
    }
}

impl<'de> Deserialize<'de> for &'static Sheet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Reference::deserialize(deserializer)? {
            Reference::Asset(name) => find_asset(&name),
            Reference::Copy(data) => intern(data, SheetData::into_sheet),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AnimationReference {
    Asset(String),
    /// The name of an animation, and the argument of [`Animation::times`].
    Repeated(String, i32),
    Copy {
        sheet: &'static Sheet,
        frames: Vec<(i32, i32)>,
        times: i32,
    },
}

impl AnimationReference {
    fn new(animation: &Animation) -> Self {
        let Animation { sheet, frames, repeat_count: times, .. } = *animation;
        let has_same_frames =
            |(_, listed): &(_, &Animation)| std::ptr::eq(listed.sheet, sheet) && listed.frames == frames;
        let find_equal = || list_assets().filter(has_same_frames).find(|(_, listed)| listed.repeat_count == times);
        match (find_name(animation).or_else(|| Some(find_equal()?.0.into())), list_assets().find(has_same_frames)) {
            (Some(name), _) => Self::Asset(name),
            (None, Some((name, _))) => Self::Repeated(name.into(), times),
            (None, None) => Self::Copy { sheet, frames: frames.into(), times },
        }
    }

    fn into_animation<E: Error>(self) -> Result<Animation, E> {
        match self {
            Self::Asset(name) => find_asset(&name).copied(),
            Self::Repeated(name, times) => Ok(find_asset::<Animation, E>(&name)?.times(times)),
            Self::Copy { sheet, frames, times } => Ok(Animation::new(sheet, intern_frames(frames)?).times(times)),
        }
    }
}

/// Interns `frames`, if [`Animation::new`] accepts them.
pub(crate) fn intern_frames<E: Error>(frames: Vec<(i32, i32)>) -> Result<&'static [(i32, i32)], E> {
    if frames.iter().any(|frame| frame.1 < 0) || frames.iter().all(|frame| frame.1 == 0) {
        return Err(E::custom("an animation's durations must not be negative, and their sum must be positive"));
    }
    intern(frames, Ok).map(Vec::as_slice)
}

impl Serialize for Animation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_asset(serializer, || AnimationReference::new(self))
    }
}

impl<'de> Deserialize<'de> for Animation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AnimationReference::deserialize(deserializer)?.into_animation()
    }
}

impl<'de> Deserialize<'de> for &'static Animation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match AnimationReference::deserialize(deserializer)? {
            AnimationReference::Asset(name) => find_asset(&name),
            reference => intern(reference, AnimationReference::into_animation),
        }
    }
}
