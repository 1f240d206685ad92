//! Mixes the audio of the cart on screen with the console's own sound effects.

use oxcade_core::runtime_api::{AudioFrame, ContextRuntimeExt, Voice};
use oxcade_net::MatchClient;

use crate::mode::Mode;
use crate::pages::PageStack;
use crate::services::Services;

/// Returns the audio of the last tick, at the player's volume settings. A match is audible under a page.
pub(crate) fn mix_audio_frame(mode: &Mode, pages: &PageStack, services: &Services) -> AudioFrame {
    let client = mode.as_network().map(|game| &game.client).filter(|client| client.is_connected());
    let mut frame = match (client.and_then(MatchClient::rollback), pages.top(), mode.as_local()) {
        (Some(rollback), ..) => rollback.get_audio_frame(),
        (None, Some(page), _) => page.get_audio_frame(),
        (None, None, Some(game)) => game.get_audio_frame(),
        (None, None, None) => AudioFrame::default(),
    };
    let settings = services.save_data.settings();
    for (cart_voice, console_voice) in frame.chip.iter_mut().zip(services.ctx.get_audio_frame().chip) {
        let voice = if console_voice.effect { console_voice } else { *cart_voice };
        *cart_voice = Voice { volume: settings.scale_volume(voice), ..voice };
    }
    frame.tracks.music_level = settings.music;
    frame.tracks.effects_level = settings.effects;
    frame
}
