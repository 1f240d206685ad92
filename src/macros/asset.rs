//! Loads the file of one graphics declaration according to its type and options.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use oxcade_import::aseprite::{Aseprite, Clip, Timeline};
use oxcade_import::font::{self, FONT_SIZES, Font, OpenTypeOptions, SheetLayout};
use oxcade_import::map::{LevelSelection, TiledMap, World};
use oxcade_import::{AlphaMode, FileFormat, FileReader, Grid, Image, Rgb, palette, read_image};
use syn::{Error, Result};

use crate::syntax::{AssetSource, Declaration};

const PIXEL_OPTIONS: &[&str] =
    &["nearest()", "key(0xrrggbb)", "alpha(threshold)", "dither()", "palette(SCENE)", "allow_merged(n)"];
const PALETTE_OPTIONS: &[&str] = &["with(0xrrggbb)", "nearest()", "allow_merged(n)"];
const GRID_OPTIONS: &[&str] = &["cells(w, h)", "margin(n)", "spacing(n)"];
const FONT_OPTIONS: &[&str] = &["letters(text)", "line_height(n)"];

/// The decoded data of one declaration, before it is quantized to the palette.
pub(crate) enum Asset {
    /// The colours of the palette file, if there is one.
    Palette(Vec<Rgb>),
    Sprite(Image, Option<Aseprite>),
    /// The cells, and their file if it is an Aseprite file.
    Sheet(Vec<Image>, Option<Aseprite>),
    /// The frames of an Aseprite file, and that file. The frames that the animation does not show are blank.
    Animation(Vec<Image>, Aseprite),
    /// A tag of another declaration's Aseprite file.
    Tag,
    Map(TiledMap),
    World(World),
    /// The name of a layer of another declaration's map or world.
    LayerName,
    Font(Font),
}

/// The images of an asset that get a palette of their own.
pub(crate) struct SceneArt<'a> {
    /// The scene's name in an error message.
    pub(crate) name: String,
    pub(crate) images: Vec<&'a Image>,
}

impl Asset {
    pub(crate) fn read(item: &Declaration, files: &mut FileReader) -> Result<Self> {
        let type_name = item.type_name().to_string();
        item.check_keyword()?;
        let path = match (&item.source, type_name.as_str()) {
            (AssetSource::Gather(_), "Palette") => {
                item.check_options(PALETTE_OPTIONS)?;
                return Ok(Self::Palette(Vec::new()));
            }
            (AssetSource::Declaration(_), "Palette") => {
                item.check_options(&[&["scene()"], PALETTE_OPTIONS].concat())?;
                if !item.has_option("scene") {
                    return Err(item.create_error("write a scene's palette as `PALETTE.scene()`"));
                }
                return Ok(Self::Palette(Vec::new()));
            }
            (AssetSource::Declaration(_), "Animation") => {
                item.check_options(&["tag(name)"])?;
                return Ok(Self::Tag);
            }
            (_, "Layer") => {
                item.check_options(&["layer(name)"])?;
                return Ok(Self::LayerName);
            }
            _ => PathBuf::from(item.get_file_name()?),
        };
        let mut reader = AssetReader { item, files, path: &path };
        match type_name.as_str() {
            "Palette" => reader.read_palette(),
            "Sprite" => reader.read_sprite(),
            "Sheet" => reader.read_sheet(),
            "Animation" => reader.read_animation(),
            "TiledMap" => reader.read_map(),
            "World" => reader.read_world(),
            "Font" => reader.read_font(),
            _ => Err(Error::new(
                item.type_name().span(),
                "the type must be Palette, Sprite, Sheet, Animation, TiledMap, World, Layer, Font, Sound, Sample or Track",
            )),
        }
    }

    /// Returns the images that are quantized to the palette.
    pub(crate) fn images(&self) -> Vec<&Image> {
        match self {
            Self::Sprite(image, _) => vec![image],
            Self::Sheet(images, _) | Self::Animation(images, _) => images.iter().collect(),
            Self::Map(map) => map.images(),
            Self::World(world) => (0..world.tile_lists.len()).flat_map(|index| world.list_images(index)).collect(),
            Self::Font(font) if font.colored => font.images().collect(),
            Self::Palette(_) | Self::Tag | Self::LayerName | Self::Font(_) => Vec::new(),
        }
    }

    /// Returns the scenes within the asset of `item`. If there are any, none of its colours are shared.
    pub(crate) fn list_scenes(&self, item: &Declaration) -> Vec<SceneArt<'_>> {
        match self {
            Self::World(world) if item.has_option("palette_per_level") => {
                let levels = world.levels.iter().map(|level| SceneArt {
                    name: format!("level {:?}", level.name),
                    images: world.list_images(level.tile_list_index),
                });
                levels.collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns the importer's warnings.
    pub(crate) fn list_warnings(&self) -> Vec<String> {
        match self {
            Self::Sprite(_, Some(file)) | Self::Sheet(_, Some(file)) | Self::Animation(_, file) => file.list_warnings(),
            Self::Font(font) => font.warnings.clone(),
            _ => Vec::new(),
        }
    }
}

/// Returns the frame sequence of the tag that `item` names, or of all frames.
pub(crate) fn select_clip(item: &Declaration, timeline: &Timeline) -> Result<Clip> {
    timeline.create_clip(item.parse_strings("tag")?.pop().as_deref()).map_err(|error| item.create_error(error))
}

/// Validates the options of one declaration, and reads its file.
struct AssetReader<'a> {
    item: &'a Declaration,
    files: &'a mut FileReader,
    path: &'a Path,
}

impl AssetReader<'_> {
    fn read_palette(&mut self) -> Result<Asset> {
        self.item.check_options(&[PALETTE_OPTIONS, &["in_file_order()"]].concat())?;
        self.read_with(palette::read_palette_file).map(Asset::Palette)
    }

    fn read_sprite(&mut self) -> Result<Asset> {
        self.item.check_options(&[PIXEL_OPTIONS, &["layer(name)", "frame(n)"]].concat())?;
        let file = self.open_aseprite()?;
        let last_frame = file.as_ref().map_or(0, |file| file.frame_count() as i32 - 1);
        let frame = self.item.parse_last_number("frame", 0..=last_frame)?.unwrap_or(0) as usize;
        Ok(Asset::Sprite(self.load_frames(file.as_ref(), &[frame].into())?.swap_remove(0), file))
    }

    fn read_sheet(&mut self) -> Result<Asset> {
        self.item.check_options(&[GRID_OPTIONS, PIXEL_OPTIONS, &["layer(name)"]].concat())?;
        let file = self.open_aseprite()?;
        let frames = self.load_frames(file.as_ref(), &(0..file.as_ref().map_or(1, Aseprite::frame_count)).collect())?;
        if file.is_some() && !["cells", "margin", "spacing"].iter().any(|name| self.item.has_option(name)) {
            return Ok(Asset::Sheet(frames, file));
        }
        let cells = self.parse_grid()?.split_frames(frames).map_err(|error| self.item.create_error(error))?;
        Ok(Asset::Sheet(cells, file))
    }

    fn read_animation(&mut self) -> Result<Asset> {
        self.item.check_options(&[&["tag(name)", "layer(name)"], PIXEL_OPTIONS].concat())?;
        let not_aseprite = "only an Aseprite file has durations\n  import a Sheet, and use `Animation::new`";
        let file = self.open_aseprite()?.ok_or_else(|| self.item.create_error(not_aseprite))?;
        let frame_indices = BTreeSet::from_iter(select_clip(self.item, &file.timeline)?.frames);
        let mut frames = vec![Image::blank(self.path, 1, 1); file.frame_count()];
        for (&index, frame) in frame_indices.iter().zip(self.load_frames(Some(&file), &frame_indices)?) {
            frames[index] = frame;
        }
        Ok(Asset::Animation(frames, file))
    }

    fn read_map(&mut self) -> Result<Asset> {
        self.item.check_options(PIXEL_OPTIONS)?;
        let apply_transparency = self.parse_transparency()?;
        self.read_with(|files, path| TiledMap::read(files, path, &apply_transparency)).map(Asset::Map)
    }

    fn read_world(&mut self) -> Result<Asset> {
        self.item.check_options(&[PIXEL_OPTIONS, &["palette_per_level()"]].concat())?;
        let apply_transparency = self.parse_transparency()?;
        let has_scenes = self.item.has_option("palette_per_level");
        let selection = if has_scenes { LevelSelection::SeparateTiles } else { LevelSelection::SharedTiles };
        self.read_with(|files, path| World::read(files, path, selection, &apply_transparency)).map(Asset::World)
    }

    fn read_font(&mut self) -> Result<Asset> {
        let item = self.item;
        let letters = self.item.parse_strings("letters")?.into_iter().reduce(|all, more| all + &more);
        let mut font = match self.detect_format()? {
            Some(FileFormat::Png | FileFormat::Aseprite) => {
                item.check_options(&[GRID_OPTIONS, FONT_OPTIONS, &["monospaced()", "gap(n)"], PIXEL_OPTIONS].concat())?;
                let monospaced = item.has_option("monospaced");
                let gap = item.parse_last_number("gap", -64..=64)?;
                let layout = SheetLayout { grid: self.parse_grid()?, letters, monospaced, gap };
                let mut sheet = self.read_with(read_image)?;
                self.apply_transparency([&mut sheet])?;
                font::read_sheet(sheet, &layout).map_err(|error| item.create_error(error))?
            }
            Some(FileFormat::OpenType) => {
                item.check_options(&[&["size(pixels)", "letters_in(file)"], FONT_OPTIONS].concat())?;
                let size = item.parse_last_number("size", FONT_SIZES)?;
                let mut options = OpenTypeOptions { size, letters, extra_letters: String::new() };
                for name in item.parse_strings("letters_in")? {
                    options.extra_letters += &self.read_with(|files, _| files.read_text(name.as_ref()))?;
                }
                self.read_with(|files, path| font::read_opentype(files, path, &options))?
            }
            Some(FileFormat::Bdf) | None => {
                let font = self.read_with(|files, path| font::read_bdf(files, path, letters.as_deref()))?;
                item.check_options(FONT_OPTIONS)?;
                font
            }
        };
        font.line_height = item.parse_last_number("line_height", 1..=4096)?.unwrap_or(font.line_height);
        Ok(Asset::Font(font))
    }

    /// Parses the file if it is an Aseprite file, or if the declaration names a layer and so requires one.
    fn open_aseprite(&mut self) -> Result<Option<Aseprite>> {
        let is_aseprite = self.detect_format()? == Some(FileFormat::Aseprite) || self.item.has_option("layer");
        is_aseprite.then(|| self.read_with(Aseprite::read)).transpose()
    }

    /// Renders the frames of `file` at `frame_indices`, or reads the one image of a PNG if `file` is `None`.
    fn load_frames(&mut self, file: Option<&Aseprite>, frame_indices: &BTreeSet<usize>) -> Result<Vec<Image>> {
        let layers = self.item.parse_strings("layer")?;
        let mut frames = match file {
            Some(file) => self.read_with(|_, _| file.render_frames(frame_indices, &layers))?,
            None => vec![self.read_with(read_image)?],
        };
        self.apply_transparency(&mut frames)?;
        Ok(frames)
    }

    /// Applies the `key`, `alpha` and `dither` options to `images`.
    fn apply_transparency<'a>(&self, images: impl IntoIterator<Item = &'a mut Image>) -> Result<()> {
        images.into_iter().for_each(self.parse_transparency()?);
        Ok(())
    }

    /// Returns a function that applies the `key`, `alpha` and `dither` options to an image.
    fn parse_transparency(&self) -> Result<impl Fn(&mut Image) + use<>> {
        let alpha_mode = match self.item.parse_last_number("alpha", 1..=255)? {
            _ if self.item.has_option("dither") => AlphaMode::Dithered,
            threshold => threshold.map_or_else(AlphaMode::default, |threshold| AlphaMode::Threshold(threshold as u8)),
        };
        let keys = self.item.parse_colors("key")?;
        Ok(move |image: &mut Image| {
            for &key in &keys {
                image.apply_color_key(key);
            }
            image.apply_alpha_mode(alpha_mode);
        })
    }

    fn parse_grid(&self) -> Result<Grid> {
        let [.., width, height] = self.item.parse_numbers("cells", 1..=4096)?[..] else {
            return Err(self.item.create_error("specify the cell size, as in `.cells(16, 16)`"));
        };
        let gap = |name| self.item.parse_last_number(name, 0..=4096).map(|pixels| pixels.unwrap_or(0) as usize);
        Ok(Grid { width: width as usize, height: height as usize, margin: gap("margin")?, spacing: gap("spacing")? })
    }

    fn detect_format(&mut self) -> Result<Option<FileFormat>> {
        self.read_with(FileReader::read_bytes).map(|bytes| FileFormat::detect(&bytes))
    }

    fn read_with<T>(&mut self, read: impl FnOnce(&mut FileReader, &Path) -> oxcade_import::Result<T>) -> Result<T> {
        read(self.files, self.path).map_err(|error| self.item.create_error(error))
    }
}
