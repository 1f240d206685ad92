//! Real-time audio, apart from the device: the code that runs in the audio callback, and the code that feeds it.
//!
//! ```text
//! game loop               audio callback                  decoder thread
//! FrameRouter ─ frames ─▶ Renderer ──── block requests ─▶ BlockDecoder
//!                         Renderer ◀─────── blocks ────── BlockDecoder
//! ```
//!
//! Each opening of the device has its own [`Renderer`]. Only a build with the `audio` feature has the decoder thread.

mod renderer;
mod router;

pub use renderer::{Connection, Renderer};
pub use router::FrameRouter;
