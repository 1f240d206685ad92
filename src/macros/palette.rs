//! Resolves the palette that each declaration of a block is quantized to.

use oxcade_import::palette::{COLOR_COUNT, ColorSource, PaletteArt, plan_palettes};
use oxcade_import::{Palette, Rgb};
use syn::{Error, Result};

use crate::asset::Asset;
use crate::syntax::{AssetSource, Declaration};

/// The palettes of one declaration, and how closely its colours must match them.
#[derive(Clone)]
pub(crate) struct PaletteBinding {
    /// The shared colours, or the palette of the scene that the declaration is or names.
    pub(crate) palette: Palette,
    /// The palette of each of [`Asset::list_scenes`].
    pub(crate) scene_palettes: Vec<Palette>,
    pub(crate) allows_nearest: bool,
    /// The number of merged colours that causes no warning.
    pub(crate) allowed_merge_count: usize,
}

/// Returns the binding of each of `items`, and any error in their palettes.
pub(crate) fn resolve_palettes(
    items: &[Declaration],
    assets: &[Result<Asset>],
) -> (Vec<PaletteBinding>, Option<Error>) {
    match (Block { items, assets }).bind_items() {
        Ok(bindings) => (bindings, None),
        Err(error) => {
            // This binding accepts any colour, which suppresses a follow-on error or warning for each asset.
            let binding = PaletteBinding {
                palette: Palette::CONSOLE,
                scene_palettes: Vec::new(),
                allows_nearest: true,
                allowed_merge_count: usize::MAX,
            };
            (vec![binding; items.len()], error)
        }
    }
}

/// The error is `None` if a declaration reports it by itself.
type BlockResult<T> = std::result::Result<T, Option<Error>>;

struct Block<'a> {
    items: &'a [Declaration],
    assets: &'a [Result<Asset>],
}

/// The art of a `PALETTE.scene()` declaration, or of one scene within an asset.
struct Scene<'a> {
    /// The index of that declaration or asset.
    item_index: usize,
    name: String,
    art: PaletteArt<'a>,
}

impl<'a> Block<'a> {
    fn bind_items(&self) -> BlockResult<Vec<PaletteBinding>> {
        let shared_index = self.find_shared_palette()?;
        let owners: Vec<_> =
            (0..self.items.len()).map(|index| self.find_scene(index, shared_index)).collect::<Result<_>>()?;
        let scenes = self.collect_scenes(shared_index, &owners)?;
        let (shared, scene_palettes) = match (shared_index, scenes.first()) {
            (Some(index), _) => self.plan_colors(index, &owners, &scenes)?,
            (None, None) => (Palette::CONSOLE, Vec::new()),
            (None, Some(scene)) => {
                let message = "scenes need shared colours\n  add `const PALETTE: Palette = gather();` to this block";
                return Err(Some(self.items[scene.item_index].create_error(message)));
            }
        };
        let list_palettes = |item_index: usize| {
            let pairs = scenes.iter().zip(&scene_palettes).filter(move |(scene, _)| scene.item_index == item_index);
            pairs.map(|(_, &palette)| palette)
        };
        let bind_item = |(index, &owner): (usize, &Option<usize>)| -> BlockResult<_> {
            // An option of a palette applies to all of its art, and the art's own option overrides it.
            let mut sources = [shared_index, owner, Some(index)].into_iter().flatten().map(|index| &self.items[index]);
            let counts = sources.clone().map(|item| item.parse_last_number("allow_merged", 0..=1 << 24));
            let allowed_merge_count = counts.collect::<Result<Vec<_>>>()?.into_iter().flatten().last().unwrap_or(0);
            Ok(PaletteBinding {
                palette: owner.and_then(|owner| list_palettes(owner).next()).unwrap_or(shared),
                scene_palettes: list_palettes(index).collect(),
                allows_nearest: sources.any(|item| item.has_option("nearest")),
                allowed_merge_count: allowed_merge_count as usize,
            })
        };
        owners.iter().enumerate().map(bind_item).collect()
    }

    /// Returns the index of the declaration of the shared colours.
    fn find_shared_palette(&self) -> BlockResult<Option<usize>> {
        let palette_indices = || (0..self.items.len()).filter(|&index| self.items[index].type_name() == "Palette");
        if palette_indices().any(|index| self.assets[index].is_err()) {
            return Err(None);
        }
        let mut shared_indices = palette_indices().filter(|&index| !self.is_scene_palette(index));
        let first_index = shared_indices.next();
        match first_index.zip(shared_indices.next()) {
            None => Ok(first_index),
            Some((first, second)) => Err(Some(self.items[second].create_error(format!(
                "a block may declare only one palette of shared colours\n  declare a scene's as `{}.scene()`",
                self.items[first].name
            )))),
        }
    }

    fn is_scene_palette(&self, index: usize) -> bool {
        self.items[index].type_name() == "Palette" && matches!(self.items[index].source, AssetSource::Declaration(_))
    }

    /// Returns the index of the scene palette that the item at `index` is, or names with `.palette`.
    fn find_scene(&self, index: usize, shared_index: Option<usize>) -> Result<Option<usize>> {
        let item = &self.items[index];
        if let AssetSource::Declaration(base) = &item.source
            && self.is_scene_palette(index)
        {
            return match shared_index.filter(|&shared| self.items[shared].name == *base) {
                Some(_) => Ok(Some(index)),
                None => {
                    Err(item.create_error("`.scene()` requires this block's palette of `gather()` or `import(..)`"))
                }
            };
        }
        let Some(name) = &item.palette_name else { return Ok(None) };
        match self.items.iter().position(|other| other.name == *name && other.type_name() == "Palette") {
            Some(_) if item.has_option("palette_per_level") => {
                Err(Error::new(name.span(), "choose either `.palette` or `.palette_per_level()`"))
            }
            Some(palette_index) => Ok(Some(palette_index).filter(|&index| self.is_scene_palette(index))),
            None => {
                let message =
                    format!("this block has no such palette\n  add `const {name}: Palette = PALETTE.scene();`");
                Err(Error::new(name.span(), message))
            }
        }
    }

    fn collect_scenes(&self, shared_index: Option<usize>, owners: &[Option<usize>]) -> Result<Vec<Scene<'a>>> {
        let is_nearest_shared = shared_index.is_some_and(|index| self.items[index].has_option("nearest"));
        let mut scenes = Vec::new();
        for (item_index, (item, asset)) in self.items.iter().zip(self.assets).enumerate() {
            let allows_merging = is_nearest_shared || item.has_option("nearest");
            if self.is_scene_palette(item_index) {
                let art = PaletteArt { allows_merging, ..self.collect_art(item, owners, Some(item_index))? };
                scenes.push(Scene { item_index, name: item.name.to_string(), art });
            }
            for scene in asset.iter().flat_map(|asset| asset.list_scenes(item)) {
                let art = PaletteArt { images: scene.images, allows_merging, ..PaletteArt::default() };
                scenes.push(Scene { item_index, name: scene.name, art });
            }
        }
        Ok(scenes)
    }

    /// Returns the art of the declaration `palette`, which is that of the items whose element of `owners` is `owner`.
    fn collect_art(
        &self,
        palette: &Declaration,
        owners: &[Option<usize>],
        owner: Option<usize>,
    ) -> Result<PaletteArt<'a>> {
        let explicit_colors = remove_duplicates(palette.parse_colors("with")?);
        check_color_count(palette, &explicit_colors)?;
        let mut art =
            PaletteArt { explicit_colors, allows_merging: palette.has_option("nearest"), ..PaletteArt::default() };
        for ((item, asset), &item_owner) in self.items.iter().zip(self.assets).zip(owners) {
            if let Ok(asset) = asset
                && item_owner == owner
                && asset.list_scenes(item).is_empty()
            {
                let images = if item.has_option("nearest") { &mut art.approximate_images } else { &mut art.images };
                images.extend(asset.images());
            }
        }
        Ok(art)
    }

    /// Returns the shared colours, which the item at `shared_index` declares, and the palette of each of `scenes`.
    fn plan_colors(
        &self,
        shared_index: usize,
        owners: &[Option<usize>],
        scenes: &[Scene],
    ) -> Result<(Palette, Vec<Palette>)> {
        let item = &self.items[shared_index];
        let art = self.collect_art(item, owners, None)?;
        let file_colors = if let Ok(Asset::Palette(colors)) = &self.assets[shared_index] { &colors[..] } else { &[] };
        let colors = remove_duplicates([file_colors, &art.explicit_colors].concat());
        let source = match &item.source {
            AssetSource::File(_) if item.has_option("in_file_order") => {
                check_color_count(item, &colors)?;
                ColorSource::OrderedFile(&colors)
            }
            AssetSource::File(_) => ColorSource::File(&colors),
            _ => ColorSource::Art,
        };
        let scene_art: Vec<&PaletteArt> = scenes.iter().map(|scene| &scene.art).collect();
        let plan = plan_palettes(source, &art, &scene_art);
        match plan.error {
            None => Ok((plan.shared, plan.scenes)),
            Some((None, error)) => Err(item.create_error(error)),
            Some((Some(index), error)) => {
                let Scene { item_index, name, .. } = &scenes[index];
                Err(self.items[*item_index].create_error(format!("in the palette of {name}: {error}")))
            }
        }
    }
}

fn remove_duplicates(mut colors: Vec<Rgb>) -> Vec<Rgb> {
    let mut seen = std::collections::BTreeSet::new();
    colors.retain(|&color| seen.insert(color));
    colors
}

fn check_color_count(item: &Declaration, colors: &[Rgb]) -> Result<()> {
    if colors.len() > COLOR_COUNT {
        return Err(
            item.create_error(format!("the total is {} colours, and a palette holds {COLOR_COUNT}", colors.len()))
        );
    }
    Ok(())
}
