//! A track with the settings to play it with.

use super::Track;

/// A [`Track`] with settings. Each setting is also a method of `Track`, as in `BOOM.volume(50).pan(-30)`.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `ctx.play_music` or `ctx.play_effect`"]
pub struct Playback {
    pub(crate) track: &'static Track,
    pub(super) volume: u8,
    pub(super) pan: i8,
    pub(super) pitch: u16,
    pub(super) fade_ticks: u32,
    pub(super) start_ticks: u32,
    /// `None` selects the default: music loops, and an effect does not.
    pub(crate) is_looped: Option<bool>,
    pub(super) tag: u8,
}

impl Playback {
    pub(super) const MAX_VOLUME: u8 = 200;
    pub(super) const MIN_PITCH: u16 = 10;
    pub(super) const MAX_PITCH: u16 = 400;
}

impl From<&'static Track> for Playback {
    fn from(track: &'static Track) -> Self {
        Self { track, volume: 100, pan: 0, pitch: 100, fade_ticks: 0, start_ticks: 0, is_looped: None, tag: 0 }
    }
}

/// Defines each setting as a method of both `Playback` and `Track`.
macro_rules! define_settings {
    ($($(#[$doc:meta])* fn $name:ident($($parameter:ident: $kind:ty)?) => $field:ident: $value:expr;)*) => {
        impl Playback {
            $($(#[$doc])*
            pub fn $name(self $(, $parameter: $kind)?) -> Self {
                Self { $field: $value, ..self }
            })*
        }

        impl Track {
            $($(#[$doc])*
            pub fn $name(&'static self $(, $parameter: $kind)?) -> Playback {
                Playback::from(self).$name($($parameter)?)
            })*
        }
    };
}

define_settings! {
    /// Sets the volume, from 0 to 200 `percent`. The default, 100, is the file's own level.
    fn volume(percent: i32) => volume: percent.clamp(0, Playback::MAX_VOLUME.into()) as u8;
    /// Sets the stereo `position`, from -100 (left) to 100 (right). The default is 0.
    fn pan(position: i32) => pan: position.clamp(-100, 100) as i8;
    /// Sets the pitch and speed, from 10 to 400 `percent`. The default is 100, and 200 is an octave higher.
    fn pitch(percent: i32) => pitch: percent.clamp(Playback::MIN_PITCH.into(), Playback::MAX_PITCH.into()) as u16;
    /// Reaches the volume over `ticks` ticks. Music that it replaces fades out meanwhile.
    fn fade(ticks: u32) => fade_ticks: ticks;
    /// Starts `ticks` ticks into the track.
    fn start_at(ticks: u32) => start_ticks: ticks;
    /// Loops an effect until [`Context::stop_effect`](crate::Context::stop_effect).
    fn looped() => is_looped: Some(true);
    /// Plays music once, to the end of its file.
    fn once() => is_looped: Some(false);
    /// Distinguishes effects that play one track, such as the engines of two cars, by `number`. The default is 0.
    fn tag(number: u8) => tag: number;
}
