//! The blend modes of W3C's "Compositing and Blending", and three more, with the 8-bit rounding that Aseprite uses.

/// Red, green, blue and straight alpha, each from 0 to 255.
type Channels = [i32; 4];
/// Red, green and blue, each from 0 to 1.
type UnitRgb = [f64; 3];

/// The function that mixes a backdrop, which is its first argument, with a source.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    Separable(fn(i32, i32) -> i32),
    NonSeparable(fn(UnitRgb, UnitRgb) -> UnitRgb),
}

impl BlendMode {
    /// Returns the mode that has `number` in a layer chunk.
    pub(super) fn from_number(number: usize) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Separable(multiply),
            2 => Self::Separable(screen),
            // Overlay.
            3 => Self::Separable(|backdrop, source| blend_hard_light(source, backdrop)),
            // Darken and lighten.
            4 => Self::Separable(i32::min),
            5 => Self::Separable(i32::max),
            // Colour dodge and colour burn.
            6 => Self::Separable(|backdrop, source| divide(backdrop, 255 - source)),
            7 => Self::Separable(|backdrop, source| 255 - divide(255 - backdrop, source)),
            8 => Self::Separable(blend_hard_light),
            9 => Self::Separable(blend_soft_light),
            // Difference and exclusion.
            10 => Self::Separable(|backdrop, source| (backdrop - source).abs()),
            11 => Self::Separable(|backdrop, source| backdrop + source - 2 * multiply(backdrop, source)),
            // Hue, saturation, colour and luminosity.
            12 => Self::NonSeparable(|backdrop, source| copy_luminosity(backdrop, copy_saturation(backdrop, source))),
            13 => Self::NonSeparable(|backdrop, source| copy_luminosity(backdrop, copy_saturation(source, backdrop))),
            14 => Self::NonSeparable(copy_luminosity),
            15 => Self::NonSeparable(|backdrop, source| copy_luminosity(source, backdrop)),
            // Addition and subtraction.
            16 => Self::Separable(|backdrop, source| (backdrop + source).min(255)),
            17 => Self::Separable(|backdrop, source| (backdrop - source).max(0)),
            18 => Self::Separable(divide),
            _ => return None,
        })
    }
}

/// A blend mode with an opacity.
#[derive(Clone, Copy)]
pub(super) struct Blender {
    mode: BlendMode,
    opacity: i32,
}

impl Blender {
    pub(super) fn new(mode: BlendMode, layer_opacity: u8, cel_opacity: u8) -> Self {
        Self { mode, opacity: multiply(layer_opacity.into(), cel_opacity.into()) }
    }

    /// Blends `source` into `backdrop`.
    pub(super) fn blend_pixel(&self, backdrop: &mut [u8; 4], source: [u8; 4]) {
        match (self.mode, source[3]) {
            (_, 0) => {}
            (BlendMode::Normal, u8::MAX) if self.opacity == 255 => *backdrop = source,
            _ => *backdrop = self.blend(backdrop.map(i32::from), source.map(i32::from)).map(|channel| channel as u8),
        }
    }

    fn blend(&self, backdrop: Channels, mut source: Channels) -> Channels {
        source[3] = multiply(source[3], self.opacity);
        if backdrop[3] == 0 {
            return source;
        }
        let normal = composite_over(backdrop, source);
        let [red, green, blue] = match self.mode {
            BlendMode::Normal => return normal,
            BlendMode::Separable(mix) => [0, 1, 2].map(|index| mix(backdrop[index], source[index])),
            BlendMode::NonSeparable(mix) => {
                let to_unit = |color: Channels| [0, 1, 2].map(|index| f64::from(color[index]) / 255.0);
                mix(to_unit(backdrop), to_unit(source)).map(|channel| (255.0 * channel) as i32)
            }
        };
        // The mode takes effect in proportion to the backdrop's alpha, and again where both are opaque.
        let mixed = composite_over(backdrop, [red, green, blue, source[3]]);
        interpolate(interpolate(normal, mixed, backdrop[3]), mixed, multiply(backdrop[3], source[3]))
    }
}

/// Composites `source` over `backdrop`, which must not be transparent.
fn composite_over(backdrop: Channels, source: Channels) -> Channels {
    let alpha = screen(backdrop[3], source[3]);
    let mix = |index: usize| backdrop[index] + (source[index] - backdrop[index]) * source[3] / alpha;
    [mix(0), mix(1), mix(2), alpha]
}

fn interpolate(from: Channels, to: Channels, amount: i32) -> Channels {
    [0, 1, 2, 3].map(|index| from[index] + multiply(to[index] - from[index], amount))
}

/// Returns `first * second / 255`, rounded.
fn multiply(first: i32, second: i32) -> i32 {
    let product = first * second + 128;
    (product + (product >> 8)) >> 8
}

/// Returns `dividend * 255 / divisor`, rounded and at most 255.
fn divide(dividend: i32, divisor: i32) -> i32 {
    match dividend {
        0 => 0,
        _ if dividend >= divisor => 255,
        _ => (dividend * 255 + divisor / 2) / divisor,
    }
}

fn screen(backdrop: i32, source: i32) -> i32 {
    backdrop + source - multiply(backdrop, source)
}

fn blend_hard_light(backdrop: i32, source: i32) -> i32 {
    if source < 128 { multiply(backdrop, 2 * source) } else { screen(backdrop, 2 * source - 255) }
}

fn blend_soft_light(backdrop: i32, source: i32) -> i32 {
    let (backdrop, source) = (f64::from(backdrop) / 255.0, f64::from(source) / 255.0);
    let lightened =
        if backdrop <= 0.25 { ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop } else { backdrop.sqrt() };
    let range = if source <= 0.5 { backdrop * (1.0 - backdrop) } else { lightened - backdrop };
    ((backdrop + (2.0 * source - 1.0) * range) * 255.0 + 0.5) as i32
}

fn compute_luminosity([red, green, blue]: UnitRgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn find_channel_range([red, green, blue]: UnitRgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// Returns `color` with the luminosity of `reference`.
fn copy_luminosity(reference: UnitRgb, color: UnitRgb) -> UnitRgb {
    let shift = compute_luminosity(reference) - compute_luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (luminosity, (min, max)) = (compute_luminosity(color), find_channel_range(color));
    if min < 0.0 {
        color = color.map(|channel| luminosity + (channel - luminosity) * luminosity / (luminosity - min));
    }
    if max > 1.0 {
        color = color.map(|channel| luminosity + (channel - luminosity) * (1.0 - luminosity) / (max - luminosity));
    }
    color
}

/// Returns `color` with the saturation of `reference`.
fn copy_saturation(reference: UnitRgb, color: UnitRgb) -> UnitRgb {
    let ((reference_min, reference_max), (min, max)) = (find_channel_range(reference), find_channel_range(color));
    color.map(|channel| if max > min { (channel - min) * (reference_max - reference_min) / (max - min) } else { 0.0 })
}
