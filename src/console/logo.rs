//! The console's logo, which is also the default window icon.

use oxcade_core::prelude::*;

pub(crate) static LOGO: Sprite = Sprite::art(
    "
    f..............f
    f..............f
    ff............ff
    vff..dddddd..ffv
    .vffddeeeeddffv.
    ..vdddeeeedddv..
    .ccddddddddddcc.
    cc.d0dddddd0d.cc
    ...d0dddddd0d...
    ...cddddddddc...
    ....bbbbbbbb....
    ...bb8bbbb8bb...
    ...bbbbbbbbbb...
    ....aaaaaaaa....",
);
