//! The order of a list's words in revision 1.

use std::rc::Rc;

use oxcade_core::Rng;

/// A permutation of word indices. It is shuffled when the list is opened and after each pass, and is never saved.
#[derive(Clone, Debug)]
pub struct ShuffledOrder {
    indices: Rc<Vec<u32>>,
    dealt_count: usize,
}

impl ShuffledOrder {
    pub fn new(word_count: usize, rng: &mut Rng) -> Self {
        let mut indices: Vec<u32> = (0..word_count as u32).collect();
        rng.shuffle(&mut indices);
        Self { indices: Rc::new(indices), dealt_count: 0 }
    }

    /// Returns the next word index, reshuffling first if every word has been dealt.
    pub fn pick_word(&mut self, rng: &mut Rng) -> usize {
        if self.dealt_count == self.indices.len() {
            let indices = Rc::make_mut(&mut self.indices);
            let last = indices.len() - 1;
            // The last word of the previous pass moves to any index except 0.
            rng.shuffle(&mut indices[..last]);
            indices.swap(last, last - rng.below(last as i32) as usize);
            self.dealt_count = 0;
        }
        self.dealt_count += 1;
        self.indices[self.dealt_count - 1] as usize
    }
}
