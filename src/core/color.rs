//! The 32 colour indices, and palettes that map them to RGB values.

/// One of the 32 palette entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Color(#[serde(deserialize_with = "crate::snapshot::fields::clamp_integer::<_, _, 0, 31>")] u8);

macro_rules! palette {
    ($($index:literal $letter:literal $name:ident $rgb:literal $darker:ident,)*) => {
        impl Color {
            $(
                #[doc = concat!("`", stringify!($rgb), "`, written `", $letter, "` in sprite art.")]
                pub const $name: Color = Color($index);
            )*
            const NAMES: [&str; Color::COUNT] = [$(stringify!($name)),*];
            const DARKER: [Color; Color::COUNT] = [$(Color::$darker),*];
        }

        impl Palette {
            /// The console's built-in palette.
            pub const DEFAULT: Palette = Palette([$($rgb),*]);
        }
    };
}

palette! {
    0 "0" INK 0x0d0b1a INK,
    1 "1" NIGHT 0x1a1c38 INK,
    2 "2" DUSK 0x2b2f55 NIGHT,
    3 "3" SLATE 0x474f7a DUSK,
    4 "4" STEEL 0x7f8ab3 SLATE,
    5 "5" MIST 0xaab4d0 SLATE,
    6 "6" CLOUD 0xdde3f0 STEEL,
    7 "7" WHITE 0xfffdf5 STEEL,
    8 "8" WINE 0x5c1a3a NIGHT,
    9 "9" CRIMSON 0xb0263f WINE,
    10 "a" RED 0xf5554e CRIMSON,
    11 "b" CORAL 0xff9478 RUST,
    12 "c" RUST 0xb5532a BARK,
    13 "d" ORANGE 0xf58b2e RUST,
    14 "e" GOLD 0xffc83d RUST,
    15 "f" CREAM 0xffefb0 SAND,
    16 "g" PINE 0x12352f INK,
    17 "h" FOREST 0x184238 PINE,
    18 "i" MOSS 0x2a7f45 FOREST,
    19 "j" GREEN 0x52c24f MOSS,
    20 "k" LIME 0xb4ec5e MOSS,
    21 "l" NAVY 0x1f3d8a NIGHT,
    22 "m" BLUE 0x3672e0 NAVY,
    23 "n" SKY 0x62b4ff BLUE,
    24 "o" AQUA 0x8ef0e6 TEAL,
    25 "p" TEAL 0x1fa39a FOREST,
    26 "q" PLUM 0x4b2673 NIGHT,
    27 "r" VIOLET 0x9152cc PLUM,
    28 "s" PINK 0xf57fc4 VIOLET,
    29 "t" BARK 0x4a2c25 INK,
    30 "u" BROWN 0x86533a BARK,
    31 "v" SAND 0xd6a674 BROWN,
}

impl Color {
    /// The number of palette entries.
    pub const COUNT: usize = 32;

    /// Returns the colour at `index` modulo 32.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index % Self::COUNT as u8)
    }

    /// Returns the palette index, 0 to 31.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0 % Self::COUNT as u8
    }

    /// Returns an iterator over all colours in index order.
    pub fn all() -> impl Iterator<Item = Color> {
        (0..Self::COUNT as u8).map(Color)
    }

    /// Returns the name of the colour's constant, such as `GOLD`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self.index() as usize]
    }

    /// Returns the shadow colour in the default palette. For a custom palette, use [`Palette::darker`].
    pub const fn darker(self) -> Color {
        Self::DARKER[self.index() as usize]
    }
}

/// An `0xRRGGBB` value for each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Palette(pub [u32; Color::COUNT]);

impl Palette {
    /// Returns this palette with the entry for `color` set to `rgb` (`0xRRGGBB`).
    #[must_use]
    pub const fn with(mut self, color: Color, rgb: u32) -> Self {
        self.0[color.index() as usize] = rgb;
        self
    }

    /// Returns the red, green and blue components of `color`.
    #[inline]
    pub const fn rgb(&self, color: Color) -> [u8; 3] {
        let [_, red, green, blue] = self.0[color.index() as usize].to_be_bytes();
        [red, green, blue]
    }

    /// Returns the first colour whose value equals `rgb`. In a `const`, a missing value is a compile error.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// const COIN: Color = Palette::DEFAULT.color(0xffc83d);
    /// assert_eq!(COIN, Color::GOLD);
    /// ```
    ///
    /// # Panics
    /// If no entry is `rgb`.
    #[track_caller]
    pub const fn color(&self, rgb: u32) -> Color {
        let mut index = 0;
        while self.0[index] != rgb {
            index += 1;
            assert!(index < Color::COUNT, "no palette entry equals this RGB value");
        }
        Color(index as u8)
    }

    /// Returns the colour with the smallest Euclidean distance to `rgb`.
    pub fn nearest(&self, rgb: [u8; 3]) -> Color {
        let distance = |&color: &Color| -> u32 {
            self.rgb(color).into_iter().zip(rgb).map(|(actual, target)| u32::from(actual.abs_diff(target)).pow(2)).sum()
        };
        Color::all().min_by_key(distance).unwrap_or_default()
    }

    /// Returns this palette with every entry interpolated towards `target` by `percent` (0 to 100).
    #[must_use]
    pub fn faded(&self, target: Color, percent: i32) -> Self {
        let target = self.rgb(target);
        Self(std::array::from_fn(|index| {
            let source = self.rgb(Color::new(index as u8));
            let mix = |channel: usize| crate::lerp(source[channel].into(), target[channel].into(), percent, 100) as u8;
            u32::from_be_bytes([0, mix(0), mix(1), mix(2)])
        }))
    }
}
