//! A glyph's outline as closed polygons.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The x and y coordinates. y increases upwards from the baseline.
pub(super) type Point = [f64; 2];

/// The index of each coordinate in a [`Point`].
pub(super) const X_AXIS: usize = 0;
pub(super) const Y_AXIS: usize = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    /// The last point of each polygon equals its first.
    pub(super) contours: Vec<Vec<Point>>,
}

impl Outline {
    /// Returns the outline of the glyph `id` in font units, unless it is empty.
    pub(super) fn read(face: &Face, id: GlyphId) -> Option<Self> {
        let mut outline = Self::default();
        face.outline_glyph(id, &mut outline)?;
        outline.contours.retain(|contour| contour.len() > 2);
        for contour in &mut outline.contours {
            contour.push(contour[0]);
        }
        (!outline.contours.is_empty()).then_some(outline)
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.contours.iter().flat_map(|contour| contour.windows(2)).map(|pair| (pair[0], pair[1]))
    }

    /// Returns the smallest and the largest coordinate on `axis`.
    pub(super) fn find_range(&self, axis: usize) -> (f64, f64) {
        let coordinates = self.contours.iter().flatten().map(|point| point[axis]);
        coordinates.fold((f64::MAX, f64::MIN), |(min, max), coordinate| (min.min(coordinate), max.max(coordinate)))
    }

    /// Applies `transform` to each coordinate on `axis`.
    pub(super) fn map_axis(&mut self, axis: usize, transform: impl Fn(f64) -> f64) {
        for point in self.contours.iter_mut().flatten() {
            point[axis] = transform(point[axis]);
        }
    }

    pub(super) fn scaled(mut self, factor: f64) -> Self {
        self.map_axis(X_AXIS, |x| x * factor);
        self.map_axis(Y_AXIS, |y| y * factor);
        self
    }

    /// Removes and returns the contours that lie above all the others and above `min_height`, such as an accent.
    pub(super) fn split_off_mark(&mut self, min_height: f64) -> Self {
        let find_bottom = |contour: &Vec<Point>| contour.iter().map(|point| point[Y_AXIS]).fold(f64::MAX, f64::min);
        self.contours.sort_by(|first, second| find_bottom(first).total_cmp(&find_bottom(second)));
        let mut top = f64::MIN;
        for (index, contour) in self.contours.iter().enumerate() {
            if index > 0 && find_bottom(contour) > top.max(min_height) {
                return Self { contours: self.contours.split_off(index) };
            }
            top = contour.iter().map(|point| point[Y_AXIS]).fold(top, f64::max);
        }
        Self::default()
    }

    /// Appends a Bézier curve that starts at the last point, as `step_count` segments.
    fn add_curve(&mut self, control_points: &[[f32; 2]], step_count: u8) {
        let Some(contour) = self.contours.last_mut() else { return };
        let mut points = [contour[contour.len() - 1]; 4];
        for (point, control_point) in points[1..].iter_mut().zip(control_points) {
            *point = control_point.map(f64::from);
        }
        for step in 1..=step_count {
            // De Casteljau's algorithm.
            let fraction = f64::from(step) / f64::from(step_count);
            let mut points = points;
            for degree in (1..=control_points.len()).rev() {
                for index in 0..degree {
                    let ([x, y], [next_x, next_y]) = (points[index], points[index + 1]);
                    points[index] = [x + (next_x - x) * fraction, y + (next_y - y) * fraction];
                }
            }
            contour.push(points[0]);
        }
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(vec![[x.into(), y.into()]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add_curve(&[[x, y]], 1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add_curve(&[[x1, y1], [x, y]], 8);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add_curve(&[[x1, y1], [x2, y2], [x, y]], 12);
    }

    fn close(&mut self) {}
}
