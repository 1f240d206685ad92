//! The randomized test harness: draws on a noise background inside random nested scopes, and compares every pixel.

use crate::runtime_api::ScreenRuntimeExt;
use std::fmt::Debug;
use std::sync::LazyLock;

use crate::prelude::*;

use super::reference::{self, WidePoint};

/// A screen of random colours, so that an unintended write is detected.
pub static NOISE: LazyLock<Screen> = LazyLock::new(|| {
    let mut screen = Screen::new();
    let mut rng = Rng::new(0);
    for point in SCREEN.points() {
        screen.pixel(point.x, point.y, Color::new(rng.bits() as u8));
    }
    screen
});

#[derive(Debug)]
enum Scope {
    Camera(Point),
    Clip(Rect),
    Remap(Vec<(Color, Color)>),
    Dither(Dither),
}

pub struct Trial {
    pub rng: Rng,
    seed: u64,
    /// The probability, in percent, that a generated number is extreme.
    extreme_percent: i32,
    scopes: Vec<Scope>,
    /// The world position at the top left of the screen.
    camera: WidePoint,
}

/// Runs `test` once for each seed in `0..count`.
pub fn run_trials(count: u64, test: impl Fn(&mut Trial)) {
    for seed in 0..count {
        test(&mut Trial::new(seed));
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let extreme_percent = [0, 0, 10, 50][seed as usize % 4];
        let mut trial = Self { rng: Rng::new(seed), seed, extreme_percent, scopes: Vec::new(), camera: (0, 0) };
        for _ in 0..trial.rng.below(5) {
            let scope = match trial.rng.below(4) {
                0 => Scope::Camera(Point::new(trial.random_number(-99, 99), trial.random_number(-99, 99))),
                1 => Scope::Clip(trial.random_rect().inset(-60)),
                2 => Scope::Remap(
                    (0..trial.rng.below(40)).map(|_| (trial.random_color(), trial.random_color())).collect(),
                ),
                _ => Scope::Dither(Dither(trial.rng.bits() as u16)),
            };
            if let Scope::Camera(point) = scope {
                trial.camera = (trial.camera.0 + i128::from(point.x), trial.camera.1 + i128::from(point.y));
            }
            trial.scopes.push(scope);
        }
        trial
    }

    /// Returns a number in `low..=high` or, with probability `extreme_percent`, an arbitrary `i32`.
    pub fn random_number(&mut self, low: i32, high: i32) -> i32 {
        if !self.rng.chance(self.extreme_percent) {
            return self.rng.range(low..=high);
        }
        match self.rng.below(4) {
            0 => i32::MIN + self.rng.below(3),
            1 => i32::MAX - self.rng.below(3),
            _ => self.rng.bits() as i32 >> self.rng.below(24),
        }
    }

    /// Converts the screen position `x`, `y` to world coordinates, saturating to `i32`.
    pub fn screen_to_world(&self, x: i32, y: i32) -> Point {
        let convert = |coordinate: i32, camera: i128| {
            (i128::from(coordinate) + camera).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Point::new(convert(x, self.camera.0), convert(y, self.camera.1))
    }

    /// Returns a world position that is usually on or near the screen.
    pub fn random_point(&mut self) -> Point {
        let (x, y) = (self.random_number(-50, WIDTH + 10), self.random_number(-50, HEIGHT + 10));
        self.screen_to_world(x, y)
    }

    pub fn random_length(&mut self) -> i32 {
        let max_length = [4, 20, 70, 400][self.rng.below(4) as usize];
        self.random_number(-1, max_length)
    }

    pub fn random_rect(&mut self) -> Rect {
        let corner = self.random_point();
        Rect::new(corner.x, corner.y, self.random_length(), self.random_length())
    }

    pub fn random_color(&mut self) -> Color {
        Color::new(self.rng.bits() as u8)
    }

    /// Asserts that `draw` writes exactly the pixels for which `covers` is true, in the colour passed to it.
    pub fn assert_shape(
        &mut self,
        case: impl Debug,
        draw: impl Fn(&mut Screen, Color),
        covers: impl Fn(WidePoint) -> bool,
    ) {
        let color = self.random_color();
        self.assert_image(case, |screen| draw(screen, color), |pixel| covers(pixel).then_some(color));
    }

    /// Asserts that `draw` writes the colours that `image` returns, after the scopes' remaps.
    pub fn assert_image(
        &self,
        case: impl Debug,
        draw: impl Fn(&mut Screen),
        image: impl Fn(WidePoint) -> Option<Color>,
    ) {
        let remapped: Vec<Color> = Color::all().map(|color| self.remap_color(color)).collect();
        self.assert_effect(case, draw, |pixel, _| image(pixel).map(|color| remapped[usize::from(color.index())]));
    }

    /// Asserts that each pixel is one of the four values from `choices`. Where that returns `None`, any value passes.
    pub fn assert_any_of(
        &self,
        case: impl Debug,
        draw: impl Fn(&mut Screen),
        choices: impl Fn(WidePoint) -> Option<[Option<Color>; 4]>,
    ) {
        let remapped: Vec<Color> = Color::all().map(|color| self.remap_color(color)).collect();
        self.assert_pixels(case, draw, |pixel, _, painted| {
            let Some(choices) = choices(pixel) else { return painted };
            let choices = choices.map(|choice| choice.map(|color| remapped[usize::from(color.index())]));
            if choices.contains(&painted) { painted } else { choices[0] }
        });
    }

    /// Asserts that `draw` writes the colour that `effect` returns for each pixel, and no pixel where it is `None`.
    pub fn assert_effect(
        &self,
        case: impl Debug,
        draw: impl Fn(&mut Screen),
        effect: impl Fn(WidePoint, Color) -> Option<Color>,
    ) {
        self.assert_pixels(case, draw, |pixel, before, _| effect(pixel, before));
    }

    /// Compares every pixel with `expect`, which receives the position, the previous colour and the written colour.
    fn assert_pixels(
        &self,
        case: impl Debug,
        draw: impl Fn(&mut Screen),
        expect: impl Fn(WidePoint, Color, Option<Color>) -> Option<Color>,
    ) {
        let mut screen = NOISE.clone();
        // Tracing detects writes that do not change a pixel's colour, whether they are expected or not.
        let provenance = screen.trace_pixels(|screen| draw_in_scopes(&self.scopes, screen, &draw));
        for (index, (&actual, &before)) in screen.indices().iter().zip(NOISE.indices()).enumerate() {
            let (x, y) = (index % WIDTH as usize, index / WIDTH as usize);
            let pixel = (x as i128 + self.camera.0, y as i128 + self.camera.1);
            let painted = provenance[index].map(|_| Color::new(actual));
            let expected_write = expect(pixel, Color::new(before), painted).filter(|_| self.is_writable(x, y));
            let expected = (expected_write.map_or(before, Color::index), expected_write.is_some());
            let seed = self.seed;
            let scopes = &self.scopes;
            assert_eq!(
                (actual, provenance[index].is_some()),
                expected,
                "at ({x}, {y}), seed {seed}: {case:?} in {scopes:?}"
            );
        }
    }

    fn remap_color(&self, color: Color) -> Color {
        self.scopes.iter().rfold(color, |color, scope| match scope {
            Scope::Remap(pairs) => pairs.iter().rfind(|pair| pair.0 == color).map_or(color, |pair| pair.1),
            _ => color,
        })
    }

    fn is_writable(&self, x: usize, y: usize) -> bool {
        let mut pixel = (x as i128, y as i128);
        self.scopes.iter().all(|scope| match *scope {
            Scope::Camera(point) => {
                pixel = (pixel.0 + i128::from(point.x), pixel.1 + i128::from(point.y));
                true
            }
            Scope::Clip(area) => reference::is_in_rect(area, pixel),
            Scope::Remap(_) => true,
            Scope::Dither(dither) => dither.0 << (y % 4 * 4 + x % 4) & 0x8000 != 0,
        })
    }
}

fn draw_in_scopes(scopes: &[Scope], screen: &mut Screen, draw: &dyn Fn(&mut Screen)) {
    let Some((outer, inner)) = scopes.split_first() else { return draw(screen) };
    let rest = |screen: &mut Screen| draw_in_scopes(inner, screen, draw);
    match outer {
        Scope::Camera(point) => screen.with_camera(point.x, point.y, rest),
        Scope::Clip(area) => screen.with_clip(*area, rest),
        Scope::Remap(pairs) => screen.with_remap(pairs, rest),
        Scope::Dither(dither) => screen.with_dither(*dither, rest),
    }
}
