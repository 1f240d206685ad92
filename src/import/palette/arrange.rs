//! Assigns a cart's colours to the 32 palette slots.

use super::distance::{VACANT, compute_distance, find_extremes, find_nearest_index, split_channels};
use super::quantize::{COLOR_COUNT, Palette};
use crate::Rgb;

/// The indices of the console's darkest and lightest colours.
const INK_INDEX: usize = 0;
const WHITE_INDEX: usize = 7;

impl Palette {
    /// The palette whose slots are all vacant.
    pub(super) const EMPTY: Self = Self([VACANT; COLOR_COUNT]);

    /// Assigns each of up to 32 distinct `colors` to the slot of the most similar console colour, so that `Color::INK`
    /// is the darkest, `Color::WHITE` the lightest and `Color::RED` reddish. Unused slots repeat the nearest colour.
    pub fn from_matched_colors(colors: &[Rgb]) -> Self {
        Self::EMPTY.add_matched_colors(colors).repeat_colors()
    }

    /// Assigns up to 32 `colors` to slots in the given order. The other slots are vacant.
    pub(super) fn from_ordered_colors(colors: &[Rgb]) -> Self {
        Self(std::array::from_fn(|slot| colors.get(slot).copied().unwrap_or(VACANT)))
    }

    /// Returns the 32 RGB values for the cart, in which each vacant slot repeats the nearest colour.
    ///
    /// `Palette::color` in a cart returns the first match, which must be the slot that every scene keeps. So a copy
    /// that precedes its original differs from it by one step in a channel.
    pub fn to_rgb_values(self) -> [Rgb; COLOR_COUNT] {
        let mut values = self.repeat_colors().0;
        for (slot, value) in values.iter_mut().enumerate() {
            if self.0[slot] == VACANT && self.0[slot..].contains(value) {
                let mut neighbors = (1..).map(|step: Rgb| *value ^ (step & 3 | (step & 12) << 6 | (step & 48) << 12));
                *value = neighbors.find(|color| !self.0.contains(color)).expect("63 neighbours exceed 32 colours");
            }
        }
        values
    }

    /// Returns the colours of the slots that are not vacant.
    pub(super) fn list_colors(&self) -> Vec<Rgb> {
        self.0.into_iter().filter(|&color| color != VACANT).collect()
    }

    /// Assigns each of the distinct `colors` to the vacant slot of the most similar console colour.
    pub(super) fn add_matched_colors(mut self, colors: &[Rgb]) -> Self {
        let Some(targets) = compute_target_colors(&[&self.list_colors(), colors].concat()) else { return self };
        let cost = |color: Rgb, slot: usize| match color {
            VACANT => 0,
            // A colour that equals a console colour keeps that colour's slot.
            _ if color == Self::CONSOLE.0[slot] => -(1 << 50),
            _ if color == targets[slot] && [INK_INDEX, WHITE_INDEX].contains(&slot) => -(1 << 40),
            // The square root favours many close matches over avoiding one distant match.
            _ => compute_distance(color, targets[slot]).isqrt(),
        };
        let slots = &mut self.0;
        let free_slots: Vec<usize> = (0..COLOR_COUNT).filter(|&slot| slots[slot] == VACANT).collect();
        let mut candidates: Vec<(Rgb, usize)> =
            colors.iter().flat_map(|&color| free_slots.iter().map(move |&slot| (color, slot))).collect();
        candidates.sort_by_cached_key(|&(color, slot)| (cost(color, slot), color, slot));
        for (color, slot) in candidates {
            if slots[slot] == VACANT && !slots.contains(&color) {
                slots[slot] = color;
            }
        }
        // Improves the greedy assignment by swapping pairs while that lowers the total cost.
        let list_pairs = |index: usize| free_slots[..index].iter().copied().zip(std::iter::repeat(free_slots[index]));
        while let Some((first, second)) = (0..free_slots.len()).flat_map(list_pairs).find(|&(first, second)| {
            cost(slots[first], second) + cost(slots[second], first)
                < cost(slots[first], first) + cost(slots[second], second)
        }) {
            slots.swap(first, second);
        }
        self
    }

    /// Gives each vacant slot the one of `spare_colors` that suits it best, unless another slot has that colour.
    pub(super) fn add_spare_colors(mut self, spare_colors: &[Rgb]) -> Self {
        let Some(targets) = compute_target_colors(spare_colors) else { return self };
        for (slot, target) in targets.into_iter().enumerate() {
            let color = spare_colors[find_nearest_index(spare_colors, target)];
            if self.0[slot] == VACANT && !self.0.contains(&color) {
                self.0[slot] = color;
            }
        }
        self
    }

    /// Fills each vacant slot with the nearest colour. A palette with no colours becomes the console's.
    pub(super) fn repeat_colors(self) -> Self {
        let Some(targets) = compute_target_colors(&self.list_colors()) else { return Self::CONSOLE };
        Self(std::array::from_fn(|slot| match self.0[slot] {
            VACANT => self.0[find_nearest_index(&self.0, targets[slot])],
            color => color,
        }))
    }
}

/// Returns the console's colours, rescaled per channel to span the darkest to the lightest of `colors`.
fn compute_target_colors(colors: &[Rgb]) -> Option<[Rgb; COLOR_COUNT]> {
    let [darkest, lightest] = find_extremes(colors)?.map(split_channels);
    let ink = split_channels(Palette::CONSOLE.0[INK_INDEX]);
    let white = split_channels(Palette::CONSOLE.0[WHITE_INDEX]);
    Some(Palette::CONSOLE.0.map(split_channels).map(|console_color| {
        let channel = |index: usize| {
            darkest[index]
                + (lightest[index] - darkest[index]) * (console_color[index] - ink[index]) / (white[index] - ink[index])
        };
        (0..3).fold(0, |color, index| color << 8 | channel(index).clamp(0, 255) as Rgb)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_are_assigned_to_the_nearest_named_slots() {
        let [black, white, red, green, blue] = [0x000000, 0xffffff, 0xff4040, 0x40c040, 0x3060f0];
        let palette = Palette::from_matched_colors(&[red, white, blue, black, green]);
        assert_eq!([0, 7, 10, 19, 22].map(|slot| palette.0[slot]), [black, white, red, green, blue]);
    }

    #[test]
    fn console_colors_keep_their_indices_in_any_input_order() {
        let mut colors = Palette::CONSOLE.0;
        colors.reverse();
        assert_eq!(Palette::from_matched_colors(&colors), Palette::CONSOLE);
    }

    #[test]
    fn palette_contains_exactly_the_input_colors() {
        for count in 1..=COLOR_COUNT as u32 {
            let colors: Vec<Rgb> = (0..count).map(|index| (index + count).wrapping_mul(2_654_435_761) >> 8).collect();
            let ordered = Palette::from_ordered_colors(&colors).repeat_colors();
            for Palette(palette) in [Palette::from_matched_colors(&colors), ordered] {
                assert!(
                    colors.iter().all(|candidate| palette.contains(candidate))
                        && palette.iter().all(|candidate| colors.contains(candidate))
                );
            }
        }
    }
}
