//! The integer types that index a sheet or an animation.

/// An integer type that indexes a [`Sheet`](crate::Sheet) or an [`Animation`](crate::Animation).
///
/// Each has one generic `Index` implementation, so that `SHEET[3].size()` compiles without a type suffix.
pub trait SpriteIndex: Copy {
    /// Converts to an integer that is equally wide on every platform.
    fn to_i64(self) -> i64;
}

macro_rules! implement_sprite_index {
    ($($integer:ty),*) => {$(
        impl SpriteIndex for $integer {
            #[inline]
            fn to_i64(self) -> i64 {
                self as i64
            }
        }
    )*};
}

implement_sprite_index!(i32, u32, usize);

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    static SHEET: Sheet = Sheet::art(1, 1, "012");
    static BLINK: Animation = Animation::new(&SHEET, &[(2, 50), (1, 50)]);

    #[test]
    fn every_index_type_wraps_around() {
        let sprites = [&SHEET[-2], &SHEET[4], &SHEET[7_usize], &SHEET[u32::MAX - 2], &BLINK[3], &BLINK[9_usize]];
        assert_eq!(sprites.map(|sprite| sprite.get_pixel(0, 0)), [Some(Color::new(1)); 6]);
        assert_eq!(SHEET[3].size(), Point::new(1, 1));
    }
}
