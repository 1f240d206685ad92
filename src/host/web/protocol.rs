//! The messages between the page and the module. Each is JSON, and may come with a binary payload.
//!
//! `tools/site/protocol.d.ts` is generated from these types by `tests/web/protocol.rs`, which compiles this file
//! natively. So it depends on serde alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An event that the page queues for the module. Positions are in the console's pixels.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum PageEvent {
    /// An animation frame is due.
    Frame,
    KeyDown(Key),
    KeyUp {
        code: String,
    },
    /// `is_standard` says whether the gamepad has the Gamepad API's standard mapping.
    GamepadConnected {
        id: u32,
        model: String,
        is_standard: bool,
    },
    GamepadDisconnected {
        id: u32,
    },
    GamepadButton(GamepadButton),
    UnmappedGamepadButton(GamepadButton),
    UnmappedGamepadAxis {
        id: u32,
        index: u32,
        percent: i32,
    },
    LeftStick(StickPosition),
    RightStick(StickPosition),
    MouseMove {
        x: i32,
        y: i32,
    },
    /// Whether the button is down.
    LeftMouseButton(bool),
    /// Whether the button is down.
    RightMouseButton(bool),
    /// The downward rotation, in hundredths of a notch.
    Wheel(i32),
    Touch {
        phase: TouchPhase,
        x: i32,
        y: i32,
    },
    /// A button of the on-screen gamepad changed. `name` is its name in scripts.
    TouchButton {
        name: String,
        is_down: bool,
    },
    /// An on-screen letter key was pressed.
    TouchKey(char),
    /// Whether the stage now has the focus in a visible tab.
    FocusChanged(bool),
    /// Whether the page is fullscreen, after a change or a refused request.
    FullscreenChanged(bool),
    /// The page is being unloaded.
    Closing,
    ScreenshotRequested,
    /// The payload is the content of a file that the player chose, dropped or pasted.
    FileOpened {
        name: String,
    },
    /// The payload is the content of the file in a link.
    SharedFileOpened {
        name: String,
    },
    FileUnreadable {
        name: String,
    },
    /// The file in the URL's fragment could not be decoded.
    FileLinkInvalid,
    /// The payload is text that the player pasted.
    TextPasted,
    /// A `CopyLink` request has succeeded.
    LinkCopied,
    /// The payload is the lines that another tab appended to the journal.
    JournalAppended,
    /// Another tab has replaced the journal, and `ReadJournal` now returns the new one.
    JournalReplaced,
    /// The browser may delete stored data. The text says when.
    StorageWarning(String),
    /// The server of the site at this URL is also a relay.
    RelayDetected(String),
    SocketOpened,
    /// The payload is a message from the relay.
    SocketMessage,
    SocketClosed,
}

/// A read of the console's state, which the module answers with JSON.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum PageQuery {
    /// Whether the current screen uses this key. The browser handles any other.
    HandlesKey(Key),
    /// Whether opening the file in the payload needs the list importer.
    NeedsImporter,
    /// The state that `oxcade-tools run` prints.
    State,
    /// Filters the last frame at a scale, and redraws every row if the flag is set. The result is the address of the
    /// RGBA image in the module's memory, and the top and the height of the rows that changed.
    FilterFrame(u32, bool),
}

/// A request that the module queues for the page, which handles it after the module has returned.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum PageRequest<'a> {
    /// The payload is the program's icon in RGBA, if it has a title.
    DescribeProgram { program: ProgramInfo },
    /// The payload is a frame in RGBA, with the cart's cover at the top left.
    DescribeCart { cart: CartCard },
    /// The payload is the frame to show, in RGBA. If it `is_filtered`, the page shows the result of `FilterFrame`.
    Present { is_filtered: bool },
    /// Sent after every frame.
    UpdateView { view: View },
    /// The payload is one tick of audio, for the audio worklet.
    QueueAudioFrame,
    /// The payload is the PCM data of the next sample index, for the audio worklet.
    AddAudioSample,
    /// The payload is one tick of tracks, for the track player.
    #[cfg(any(feature = "audio", test))]
    ApplyTrackFrame,
    /// The payload is the file's content.
    Download { name: &'a str },
    /// Shows the file picker. The file comes back in a `FileOpened` event.
    ChooseFile,
    /// Shows the paste dialog. The text comes back in a `FileOpened` event.
    PasteText,
    /// Shows a field to paste a room's code or link into. The text comes back in a `TextPasted` event.
    PasteCode,
    /// Copies `url` to the clipboard.
    CopyLink { url: &'a str },
    /// Passes `url` to the system's share sheet.
    ShareLink { url: &'a str },
    /// Offers a link to the file in the payload. `cart` is the id of the cart that opens it.
    ShareFile { cart: &'a str, name: &'a str },
    /// Offers `text` to copy.
    ShareText { heading: &'a str, text: &'a str },
    /// Stores the selected player's identifier for a reload of this tab. The page treats it as opaque.
    StoreTabPlayer { name: &'a str },
    /// Stores the challenge that a reload of this tab offers again, or removes it.
    StoreChallenge { code: Option<&'a str> },
    /// Replaces any open WebSocket with one to `url`.
    OpenSocket { url: &'a str },
    /// The payload is a message for the relay.
    SendToSocket,
    /// Closes the WebSocket, with no `SocketClosed` event.
    CloseSocket,
    /// Stores the room that this tab rejoins after it is reloaded or reopened, or removes it.
    StoreRoom { room: Option<Room> },
    /// The instance has trapped, and must be replaced.
    Panic { message: &'a str },
}

/// A synchronous call from the module to the page. It returns text or an error, and dispatches no DOM event.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum PageCall<'a> {
    /// Sets the storage namespace, which defaults to the package's name, and returns `LaunchOptions` as JSON.
    Launch { storage_name: Option<&'a str> },
    /// Returns the whole journal.
    ReadJournal,
    /// Appends all of `lines` to the journal, or none.
    AppendJournal { lines: &'a str },
    /// Atomically replaces the lines that the last `ReadJournal` returned with the payload. Later lines are kept.
    ReplaceJournal,
    /// Returns the text of a stored file.
    ReadFile { name: &'a str },
    /// Creates or replaces a stored file.
    WriteFile { name: &'a str, text: &'a str },
    /// Appends to a stored file.
    AppendFile { name: &'a str, text: &'a str },
    /// Removes a stored file, if it exists.
    RemoveFile { name: &'a str },
    /// Returns this tab's resume token or an empty line, followed by a line for each token that any tab has stored.
    ReadResumeTokens,
    /// Runs the list importer on the file in the payload, and returns its result as JSON.
    #[cfg_attr(not(feature = "carts"), allow(dead_code))]
    RunImporter { overrides: &'a BTreeMap<String, usize> },
}

/// What the page's URL and the tab's session storage specify at start-up.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct LaunchOptions {
    /// The `cart` parameter.
    pub cart: Option<String>,
    /// The `seed` parameter, not yet validated.
    pub seed: Option<String>,
    /// The `join` parameter, not yet validated.
    pub join_code: Option<String>,
    /// The page's URL without its query and fragment.
    pub site_url: String,
    /// Whether a link to `site_url` keeps working for other people. It does not for a file, or for a page in a frame.
    pub is_linkable: bool,
    /// The player who was selected in this tab before a reload.
    pub player: Option<String>,
    /// Whether the browser has `navigator.share`.
    pub can_share: bool,
    /// The message of the panic that ended the previous instance.
    pub panic_message: Option<String>,
}

/// A key of a `KeyboardEvent`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Key {
    /// The physical key, as in `KeyboardEvent.code`.
    pub code: String,
    /// The character that it types in the player's layout.
    pub text: Option<char>,
}

/// The state of the button at `index` in `Gamepad.buttons`, on the gamepad `id`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct GamepadButton {
    pub id: u32,
    pub index: u32,
    pub is_down: bool,
}

/// The position of a stick on the gamepad `id`, in percent to the right and down.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StickPosition {
    pub id: u32,
    pub x: i32,
    pub y: i32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum TouchPhase {
    Start,
    Move,
    End,
}

/// The console state that affects the page around the canvas.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// The on-screen letter keys, while the screen takes text input.
    pub touch_keys: Option<Vec<TouchKey>>,
    /// Whether a game is running with no menu over it.
    pub is_playing: bool,
    /// The fullscreen setting.
    pub is_fullscreen: bool,
    /// Whether a network match is running, which needs frames even without the focus.
    pub is_online: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct TouchKey {
    pub letter: char,
    pub mark: KeyMark,
    pub is_exact: bool,
}

/// Whether a letter has been guessed, and with what result.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum KeyMark {
    Plain,
    Right,
    Wrong,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ProgramInfo {
    /// The cart's title, if the program has only one cart.
    pub title: Option<&'static str>,
    /// The icon's width and height in pixels.
    pub icon_size: u32,
    /// Whether any cart allows rewind.
    pub has_rewind: bool,
    /// The size in bytes of the largest file that the console opens.
    pub max_file_size: usize,
}

/// The instructions for one cart, from its `Info`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct CartCard {
    pub id: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub help: &'static str,
    pub controls: Vec<ControlHint>,
    pub file_format: Option<FileFormat>,
    pub cover_width: i32,
    pub cover_height: i32,
}

/// An action, with the name of its key and of its on-screen button.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ControlHint {
    pub action: &'static str,
    pub key: String,
    pub button: String,
}

/// The kind of file that a cart opens.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FileFormat {
    pub name: &'static str,
    pub description: &'static str,
    pub example: &'static str,
}

/// A room on the relay, and the token that reclaims this console's seat in it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Room {
    pub code: String,
    /// The name to store the token under.
    pub key: String,
    pub resume_token: String,
}
