//! The `assets!` macro, and a replacement that reports a compile error when the `import` feature is disabled.

/// Imports asset files at compile time. Requires the Cargo feature `import`.
///
/// ```ignore
/// assets! {
///     const PALETTE: Palette = import("art/dusk.gpl");
///     static HERO: Sheet = import("art/hero.aseprite");
///     static RUN: Animation = HERO.tag("run");
///     static LEVEL: TiledMap = import("art/level.tmx");
///     const GROUND: Layer = LEVEL.layer("ground");
///     static THEME: Track = import("audio/theme.ogg");
/// }
/// ```
///
/// Paths are relative to the package root. The declared type selects the importer. An invalid file is a compile error.
/// `docs/assets.md` lists every type and option, and `docs/audio.md` the features that a `Track` requires.
#[cfg(feature = "import")]
#[macro_export]
macro_rules! assets {
    ($($items:tt)*) => { $crate::imported::assets! { $crate $($items)* } };
}

/// Imports asset files at compile time. Requires the Cargo feature `import`.
#[cfg(not(feature = "import"))]
#[macro_export]
macro_rules! assets {
    ($($items:tt)*) => {
        ::core::compile_error! { "`assets!` needs oxcade's `import` feature\n  run: cargo add oxcade --features import" }
    };
}
