//! Fits an outline to the pixel grid, one axis at a time, so that its stems have even widths and its counters stay open.
//!
//! It pairs the flat edges into stems, anchors their edges to pixel boundaries, and interpolates the other points.

use super::outline::{Outline, X_AXIS};

/// The maximum slope of a segment of an edge.
const MAX_EDGE_SLOPE: f64 = 0.17;
/// Two edges that are at least this far apart, in pixels, keep a pixel between them.
const MIN_SEPARATION: f64 = 0.35;

/// A coordinate of the outline, and the pixel boundary that it moves to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub(super) source: f64,
    pub(super) target: f64,
}

/// The constraints on one axis. All lengths are in pixels.
pub(super) struct AxisFitter<'a> {
    pub(super) axis: usize,
    /// The lines that edges align to, such as the baseline, in ascending order.
    pub(super) guides: &'a [Anchor],
    /// The distance from a guide within which an edge aligns to it, which covers the overshoot of round letters.
    pub(super) guide_tolerance: f64,
    /// The width of a typical stem. Similar stems get the same width in pixels.
    pub(super) standard_width: f64,
    pub(super) max_stem_width: f64,
}

/// A part of a contour that is nearly perpendicular to the axis.
struct Edge {
    position: f64,
    /// The extent along the other axis.
    span: (f64, f64),
    /// Whether the inside of the glyph is at the greater coordinate.
    is_lower: bool,
}

/// A stroke between two edges.
#[derive(Clone, Copy)]
pub(super) struct Stem {
    lower: f64,
    upper: f64,
    length: f64,
}

impl Stem {
    pub(super) fn width(&self) -> f64 {
        self.upper - self.lower
    }
}

impl AxisFitter<'_> {
    pub(super) fn fit_outline(&self, outline: &mut Outline) {
        let edges = list_edges(outline, self.axis);
        let mut anchors = Vec::new();
        let (min, max) = outline.find_range(self.axis);
        for source in [min, max].into_iter().chain(edges.iter().map(|edge| edge.position)) {
            if let Some(target) = self.find_guide(source) {
                try_anchors(&mut anchors, &[Anchor { source, target }]);
            }
        }
        let mut stems = pair_edges(&edges, self.max_stem_width);
        // The stems on guides have no choice of position, so they come first.
        stems.sort_by_key(|stem| self.find_guide(stem.lower).or(self.find_guide(stem.upper)).is_none());
        for stem in stems {
            self.anchor_stem(&mut anchors, stem);
        }
        for source in [min, max] {
            try_anchors(&mut anchors, &[Anchor { source, target: interpolate(self.guides, source).round() }]);
        }
        outline.map_axis(self.axis, |coordinate| interpolate(&anchors, coordinate));
    }

    /// Returns the width in whole pixels of a stem that is `width` wide.
    pub(super) fn round_width(&self, width: f64) -> f64 {
        let is_standard = (width - self.standard_width).abs() < 0.25 * self.standard_width;
        // Rounding down a little keeps small text from closing up.
        ((if is_standard { self.standard_width } else { width }) - 0.1).round().max(1.0)
    }

    fn find_guide(&self, source: f64) -> Option<f64> {
        let distance = |guide: &&Anchor| (guide.source - source).abs();
        let nearest = self.guides.iter().min_by(|first, second| distance(first).total_cmp(&distance(second)));
        nearest.filter(|guide| distance(guide) <= self.guide_tolerance).map(|guide| guide.target)
    }

    /// Anchors both edges of `stem` as near to their positions as the existing `anchors` allow, if they allow any.
    fn anchor_stem(&self, anchors: &mut Vec<Anchor>, stem: Stem) {
        let ideal_width = self.round_width(stem.width());
        for width in [ideal_width, (ideal_width - 1.0).max(1.0)] {
            let ideal = interpolate(self.guides, (stem.lower + stem.upper) / 2.0) - width / 2.0;
            let toward_ideal = if ideal > ideal.round() { 1.0 } else { -1.0 };
            for target in [0.0, toward_ideal, -toward_ideal].map(|shift| ideal.round() + shift) {
                let edges =
                    [Anchor { source: stem.lower, target }, Anchor { source: stem.upper, target: target + width }];
                if try_anchors(anchors, &edges) {
                    return;
                }
            }
        }
    }
}

/// Inserts `candidates` into the sorted `anchors`, unless one would reorder, merge or stretch apart two edges.
fn try_anchors(anchors: &mut Vec<Anchor>, candidates: &[Anchor]) -> bool {
    let is_compatible = |first: &Anchor, second: &Anchor| {
        let source_gap = (second.source - first.source).abs();
        let target_gap = (second.target - first.target) * (second.source - first.source).signum();
        match target_gap {
            0.0 => source_gap < MIN_SEPARATION,
            _ => target_gap > 0.0 && source_gap > MIN_SEPARATION / 2.0,
        }
    };
    let is_valid = candidates.iter().all(|candidate| anchors.iter().all(|anchor| is_compatible(anchor, candidate)));
    if is_valid {
        anchors.extend(candidates);
        anchors.sort_by(|first, second| first.source.total_cmp(&second.source));
    }
    is_valid
}

/// Maps `source` linearly between the two of the sorted `anchors` around it, or moves it with the nearest one.
fn interpolate(anchors: &[Anchor], source: f64) -> f64 {
    let index = anchors.partition_point(|anchor| anchor.source < source);
    match (anchors[..index].last(), anchors.get(index)) {
        (Some(below), Some(above)) => {
            below.target + (above.target - below.target) * (source - below.source) / (above.source - below.source)
        }
        (Some(anchor), None) | (None, Some(anchor)) => source + anchor.target - anchor.source,
        (None, None) => source,
    }
}

/// Returns the stems of `outline` that are perpendicular to `axis` and at most `max_width` wide, longest first.
pub(super) fn list_stems(outline: &Outline, axis: usize, max_width: f64) -> Vec<Stem> {
    pair_edges(&list_edges(outline, axis), max_width)
}

fn list_edges(outline: &Outline, axis: usize) -> Vec<Edge> {
    /// A decorative glyph with more edges is fitted by its first ones, because pairing them takes quadratic time.
    const MAX_EDGE_COUNT: usize = 200;
    let across = 1 - axis;
    let is_clockwise = outline.segments().map(|([x0, y0], [x1, y1])| x0 * y1 - x1 * y0).sum::<f64>() < 0.0;
    let mut edges: Vec<Edge> = Vec::new();
    let mut extends_last_edge = false;
    for (start, end) in outline.segments() {
        let (drift, length) = ((end[axis] - start[axis]).abs(), end[across] - start[across]);
        let is_flat = drift < MAX_EDGE_SLOPE * length.abs() && drift < MIN_SEPARATION;
        if is_flat {
            let position = (start[axis] + end[axis]) / 2.0;
            let span = (start[across].min(end[across]), start[across].max(end[across]));
            let is_lower = (length > 0.0) == (is_clockwise == (axis == X_AXIS));
            match edges.last_mut().filter(|last| extends_last_edge && last.is_lower == is_lower) {
                Some(last) => {
                    let last_length = last.span.1 - last.span.0;
                    last.position += (position - last.position) * length.abs() / (last_length + length.abs());
                    last.span = (last.span.0.min(span.0), last.span.1.max(span.1));
                }
                None => edges.push(Edge { position, span, is_lower }),
            }
        }
        extends_last_edge = is_flat;
    }
    edges.truncate(MAX_EDGE_COUNT);
    edges
}

/// Pairs each lower edge with the nearest upper edge that faces it. Returns the longest stems first.
fn pair_edges(edges: &[Edge], max_width: f64) -> Vec<Stem> {
    let find_stem = |lower: &Edge| {
        let stems = edges.iter().filter(|upper| !upper.is_lower).map(|upper| Stem {
            lower: lower.position,
            upper: upper.position,
            length: lower.span.1.min(upper.span.1) - lower.span.0.max(upper.span.0),
        });
        let stems =
            stems.filter(|stem| stem.width() > 0.0 && stem.width() <= max_width && stem.length > -stem.width() / 2.0);
        stems.min_by(|first, second| first.upper.total_cmp(&second.upper))
    };
    let mut stems: Vec<Stem> = edges.iter().filter(|edge| edge.is_lower).filter_map(find_stem).collect();
    stems.sort_by(|first, second| second.length.total_cmp(&first.length));
    stems
}
