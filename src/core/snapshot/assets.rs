//! References to `static` assets in serialized values.
//!
//! An asset that the cart lists is stored by name. Any other is stored as a copy, which decoding interns. Serde passes
//! no context to a value, so the list is thread-local while a value is encoded or decoded.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Animation, Font, Problem, Sheet, Sound, Sprite, TiledMap, Track, World, json};

/// The memory that the images and maps of one decoded value may occupy. Run-length encoding can expand without bound.
const MAX_DECODED_SIZE: usize = 512 << 20;

/// A type that `snapshots!` accepts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an asset",
    note = "`snapshots!` takes statics of type Sprite, Sheet, Animation, Sound, Track, Font, TiledMap and World"
)]
pub trait Asset: Any + Sync + std::fmt::Debug {}

impl Asset for Sprite {}
impl Asset for Sheet {}
impl Asset for Animation {}
impl Asset for Sound {}
impl Asset for Track {}
impl Asset for Font {}
impl Asset for TiledMap {}
impl Asset for World {}

/// The arguments of `snapshots!`, each with its path as written.
pub type AssetList = &'static [(&'static str, &'static dyn Asset)];

/// How assets, tile maps and canvases are serialized.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AssetMode {
    Stored,
    /// As `null`, so that two states compare equal if only their art and levels differ.
    Omitted,
}

#[derive(Clone, Copy)]
struct Scope {
    assets: AssetList,
    mode: AssetMode,
    /// `None` if the cart calls a serializer itself.
    remaining_size: Option<usize>,
}

thread_local! {
    static SCOPE: Cell<Scope> = const { Cell::new(Scope { assets: &[], mode: AssetMode::Stored, remaining_size: None }) };
    /// Decoded copies, by type, the address of the asset list, and the hash of their encoding.
    static INTERNED: RefCell<BTreeMap<(TypeId, usize, u128), &'static dyn Any>> = const { RefCell::new(BTreeMap::new()) };
}

/// Runs `operation`, in which references to `assets` are stored by name.
pub(crate) fn with_assets<T>(assets: AssetList, mode: AssetMode, operation: impl FnOnce() -> T) -> T {
    struct ScopeGuard(Scope);

    impl Drop for ScopeGuard {
        fn drop(&mut self) {
            SCOPE.set(self.0);
        }
    }

    let _guard = ScopeGuard(SCOPE.replace(Scope { assets, mode, remaining_size: Some(MAX_DECODED_SIZE) }));
    operation()
}

/// Serializes the result of `build_data`, or `null` in [`AssetMode::Omitted`].
pub(crate) fn serialize_asset<S: Serializer, T: Serialize>(
    serializer: S,
    build_data: impl FnOnce() -> T,
) -> Result<S::Ok, S::Error> {
    match SCOPE.get().mode {
        AssetMode::Stored => build_data().serialize(serializer),
        AssetMode::Omitted => serializer.serialize_unit(),
    }
}

/// Counts `size` bytes against [`MAX_DECODED_SIZE`].
pub(crate) fn reserve_memory<E: Error>(size: u64) -> Result<(), E> {
    let scope = SCOPE.get();
    let available = scope.remaining_size.unwrap_or(MAX_DECODED_SIZE);
    let remaining = usize::try_from(size).ok().and_then(|size| available.checked_sub(size));
    let error = || E::custom(format_args!("its images and maps exceed {} MB", MAX_DECODED_SIZE >> 20));
    SCOPE.set(Scope { remaining_size: scope.remaining_size.and(Some(remaining.ok_or_else(error)?)), ..scope });
    Ok(())
}

/// The stored form of a reference to an asset.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reference<T> {
    Asset(String),
    Copy(T),
}

impl<T> Reference<T> {
    /// Refers to `asset` by name if it is listed, and otherwise by the result of `copy`.
    pub(crate) fn new<A: Any>(asset: &A, copy: impl FnOnce() -> T) -> Self {
        find_name(asset).map_or_else(|| Self::Copy(copy()), Self::Asset)
    }
}

/// Returns `asset` as a `T`, or else the `T` that it contains: a font's typeface, or the sheet of any asset.
fn find_part<T: Any>(asset: &'static dyn Any) -> Option<&'static T> {
    asset.downcast_ref().or_else(|| {
        let part: &'static dyn Any = if let Some(Font::Own(typeface)) = asset.downcast_ref() {
            *typeface
        } else if let Some(typeface) = asset.downcast_ref::<crate::text::Typeface>() {
            typeface.sheet
        } else if let Some(animation) = asset.downcast_ref::<Animation>() {
            animation.sheet()
        } else {
            asset.downcast_ref::<TiledMap>()?.sheet
        };
        find_part(part)
    })
}

/// Returns each listed asset that is or contains a `T`, with its name. Those that are a `T` come first.
pub(crate) fn list_assets<T: Any>() -> impl Iterator<Item = (&'static str, &'static T)> {
    let assets = SCOPE.get().assets.iter().map(|&(name, asset)| (name, asset as &dyn Any));
    let ordered = assets.clone().filter(|entry| entry.1.is::<T>()).chain(assets.filter(|entry| !entry.1.is::<T>()));
    ordered.filter_map(|(name, asset)| Some((name, find_part(asset)?)))
}

/// Returns the name under which `asset` is listed.
pub(crate) fn find_name<T: Any>(asset: &T) -> Option<String> {
    list_assets::<T>().find(|(_, listed)| std::ptr::eq(*listed, asset)).map(|(name, _)| name.into())
}

/// Returns the listed asset `name`. One that has moved to another module is found by its last path segment.
pub(crate) fn find_asset<T: Any, E: Error>(name: &str) -> Result<&'static T, E> {
    fn get_last_segment(path: &str) -> &str {
        path.rsplit(':').next().unwrap_or(path).trim()
    }

    let find_moved = || {
        let mut moved = list_assets().filter(|(listed, _)| get_last_segment(listed) == get_last_segment(name));
        moved.next().filter(|_| moved.next().is_none())
    };
    let found = list_assets().find(|(listed, _)| *listed == name).or_else(find_moved);
    let error = || E::custom(format_args!("snapshots! does not name the asset {}", Problem::quote(name)));
    found.map(|(_, asset)| asset).ok_or_else(error)
}

/// Returns the result of `build` as a static value. It is built once for each distinct `data`, which bounds the leak.
pub(crate) fn intern<D: Serialize, T: Any, E: Error>(
    data: D,
    build: impl FnOnce(D) -> Result<T, E>,
) -> Result<&'static T, E> {
    let hash = xxhash_rust::xxh3::xxh3_128(json::encode(&data).map_err(E::custom)?.as_bytes());
    let key = (TypeId::of::<T>(), SCOPE.get().assets.as_ptr().addr(), hash);
    if let Some(value) = INTERNED.with_borrow(|interned| interned.get(&key).and_then(|value| value.downcast_ref())) {
        return Ok(value);
    }
    let value: &'static T = Box::leak(Box::new(build(data)?));
    INTERNED.with_borrow_mut(|interned| interned.insert(key, value));
    Ok(value)
}
