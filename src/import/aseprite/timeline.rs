//! The durations and tags of an Aseprite file, and the frame sequences that they define.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::format_name_list;
use crate::{Error, Result};

/// The maximum number of steps in the sequence of a ping-pong tag that has a repeat count.
const MAX_STEP_COUNT: usize = 1 << 17;

/// The timing of an Aseprite file.
#[derive(Debug)]
pub struct Timeline {
    /// The duration of each frame, in milliseconds.
    pub durations: Vec<u32>,
    pub(super) tags: Vec<Tag>,
    path: PathBuf,
}

#[derive(Debug)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) frames: Range<usize>,
    /// Bit 0 means reversed, and bit 1 means ping-pong.
    pub(super) direction: u8,
    pub(super) repeat_count: usize,
}

/// A sequence of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// The frame indices, in playback order.
    pub frames: Vec<usize>,
    /// The number of times that the sequence plays. 0 means that it loops.
    pub repeat_count: usize,
}

impl Timeline {
    pub(super) fn new(path: &Path) -> Self {
        Self { durations: Vec::new(), tags: Vec::new(), path: path.into() }
    }

    /// Returns the sequence of the tag called `tag_name`, or of all frames if that is `None`.
    pub fn create_clip(&self, tag_name: Option<&str>) -> Result<Clip> {
        let Some(name) = tag_name else {
            return Ok(Clip { frames: (0..self.durations.len()).collect(), repeat_count: 0 });
        };
        let &Tag { ref frames, direction, repeat_count, .. } =
            self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
                Error::new(&self.path, format!("it has no tag {name:?}"))
                    .hint(format!("it has {}", format_name_list(self.tags.iter().map(|tag| tag.name.as_str()))))
            })?;
        let create_error = |problem: &str| Error::new(&self.path, format!("the tag {name:?} {problem}"));
        if frames.is_empty() {
            return Err(create_error("has no frames").hint("delete it"));
        }
        if direction > 3 {
            return Err(create_error(&format!("has the unknown direction {direction}")).hint("choose another"));
        }
        let mut frames: Vec<usize> = frames.clone().collect();
        if direction & 1 != 0 {
            frames.reverse();
        }
        if direction & 2 == 0 || frames.len() == 1 {
            return Ok(Clip { frames, repeat_count });
        }
        // Aseprite counts each direction as one repeat, and does not duplicate the frame at which the direction
        // changes.
        let step = frames.len() - 1;
        let cycle: Vec<usize> = frames[..step].iter().chain(frames[1..].iter().rev()).copied().collect();
        let length = if repeat_count == 0 { cycle.len() } else { repeat_count * step + 1 };
        if length > MAX_STEP_COUNT {
            let problem = format!("plays {length} frames, and the limit is {MAX_STEP_COUNT}");
            return Err(create_error(&problem).hint("lower its repeat count"));
        }
        Ok(Clip { frames: cycle.into_iter().cycle().take(length).collect(), repeat_count: repeat_count.min(1) })
    }
}
