// Generated from src/host/web/protocol.rs by: OXCADE_BLESS=1 cargo test --test web_protocol

/**
 * The instructions for one cart, from its `Info`.
 */
export type CartCard = { id: string, title: string, about: string, help: string, controls: Array<ControlHint>, fileFormat: FileFormat | null, coverWidth: number, coverHeight: number, };

/**
 * An action, with the name of its key and of its on-screen button.
 */
export type ControlHint = { action: string, key: string, button: string, };

/**
 * The kind of file that a cart opens.
 */
export type FileFormat = { name: string, description: string, example: string, };

/**
 * The state of the button at `index` in `Gamepad.buttons`, on the gamepad `id`.
 */
export type GamepadButton = { id: number, index: number, isDown: boolean, };

/**
 * A key of a `KeyboardEvent`.
 */
export type Key = {
/**
 * The physical key, as in `KeyboardEvent.code`.
 */
code: string,
/**
 * The character that it types in the player's layout.
 */
text: string | null, };

/**
 * Whether a letter has been guessed, and with what result.
 */
export type KeyMark = "plain" | "right" | "wrong";

/**
 * What the page's URL and the tab's session storage specify at start-up.
 */
export type LaunchOptions = {
/**
 * The `cart` parameter.
 */
cart: string | null,
/**
 * The `seed` parameter, not yet validated.
 */
seed: string | null,
/**
 * The `join` parameter, not yet validated.
 */
joinCode: string | null,
/**
 * The page's URL without its query and fragment.
 */
siteUrl: string,
/**
 * Whether a link to `site_url` keeps working for other people. It does not for a file, or for a page in a frame.
 */
isLinkable: boolean,
/**
 * The player who was selected in this tab before a reload.
 */
player: string | null,
/**
 * Whether the browser has `navigator.share`.
 */
canShare: boolean,
/**
 * The message of the panic that ended the previous instance.
 */
panicMessage: string | null, };

/**
 * A synchronous call from the module to the page. It returns text or an error, and dispatches no DOM event.
 */
export type PageCall = { "type": "launch", storageName: string | null, } | { "type": "readJournal" } | { "type": "appendJournal", lines: string, } | { "type": "replaceJournal" } | { "type": "readFile", name: string, } | { "type": "writeFile", name: string, text: string, } | { "type": "appendFile", name: string, text: string, } | { "type": "removeFile", name: string, } | { "type": "readResumeTokens" } | { "type": "runImporter", overrides: { [key in string]: number }, };

/**
 * An event that the page queues for the module. Positions are in the console's pixels.
 */
export type PageEvent = "frame" | { "keyDown": Key } | { "keyUp": { code: string, } } | { "gamepadConnected": { id: number, model: string, isStandard: boolean, } } | { "gamepadDisconnected": { id: number, } } | { "gamepadButton": GamepadButton } | { "unmappedGamepadButton": GamepadButton } | { "unmappedGamepadAxis": { id: number, index: number, percent: number, } } | { "leftStick": StickPosition } | { "rightStick": StickPosition } | { "mouseMove": { x: number, y: number, } } | { "leftMouseButton": boolean } | { "rightMouseButton": boolean } | { "wheel": number } | { "touch": { phase: TouchPhase, x: number, y: number, } } | { "touchButton": { name: string, isDown: boolean, } } | { "touchKey": string } | { "focusChanged": boolean } | { "fullscreenChanged": boolean } | "closing" | "screenshotRequested" | { "fileOpened": { name: string, } } | { "sharedFileOpened": { name: string, } } | { "fileUnreadable": { name: string, } } | "fileLinkInvalid" | "textPasted" | "linkCopied" | "journalAppended" | "journalReplaced" | { "storageWarning": string } | { "relayDetected": string } | "socketOpened" | "socketMessage" | "socketClosed";

/**
 * A read of the console's state, which the module answers with JSON.
 */
export type PageQuery = { "handlesKey": Key } | "needsImporter" | "state" | { "filterFrame": [number, boolean] };

/**
 * A request that the module queues for the page, which handles it after the module has returned.
 */
export type PageRequest = { "type": "describeProgram", program: ProgramInfo, } | { "type": "describeCart", cart: CartCard, } | { "type": "present", isFiltered: boolean, } | { "type": "updateView", view: View, } | { "type": "queueAudioFrame" } | { "type": "addAudioSample" } | { "type": "applyTrackFrame" } | { "type": "download", name: string, } | { "type": "chooseFile" } | { "type": "pasteText" } | { "type": "pasteCode" } | { "type": "copyLink", url: string, } | { "type": "shareLink", url: string, } | { "type": "shareFile", cart: string, name: string, } | { "type": "shareText", heading: string, text: string, } | { "type": "storeTabPlayer", name: string, } | { "type": "storeChallenge", code: string | null, } | { "type": "openSocket", url: string, } | { "type": "sendToSocket" } | { "type": "closeSocket" } | { "type": "storeRoom", room: Room | null, } | { "type": "panic", message: string, };

export type ProgramInfo = {
/**
 * The cart's title, if the program has only one cart.
 */
title: string | null,
/**
 * The icon's width and height in pixels.
 */
iconSize: number,
/**
 * Whether any cart allows rewind.
 */
hasRewind: boolean,
/**
 * The size in bytes of the largest file that the console opens.
 */
maxFileSize: number, };

/**
 * A room on the relay, and the token that reclaims this console's seat in it.
 */
export type Room = { code: string,
/**
 * The name to store the token under.
 */
key: string, resumeToken: string, };

/**
 * The position of a stick on the gamepad `id`, in percent to the right and down.
 */
export type StickPosition = { id: number, x: number, y: number, };

export type TouchKey = { letter: string, mark: KeyMark, isExact: boolean, };

export type TouchPhase = "start" | "move" | "end";

/**
 * The console state that affects the page around the canvas.
 */
export type View = {
/**
 * The on-screen letter keys, while the screen takes text input.
 */
touchKeys: Array<TouchKey> | null,
/**
 * Whether a game is running with no menu over it.
 */
isPlaying: boolean,
/**
 * The fullscreen setting.
 */
isFullscreen: boolean,
/**
 * Whether a network match is running, which needs frames even without the focus.
 */
isOnline: boolean, };
