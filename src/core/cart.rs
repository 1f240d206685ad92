//! The [`Cart`] trait that a game implements, and the type-erased forms in which the console stores a cart.

use std::any::Any;

use crate::{Back, Context, Deal, Importer, Info, Keys, PauseRows, Problem, Screen, Snapshots, State};

/// A game. The console rewinds with `Clone`, so keep large constant data in a `static` or behind an `Rc`.
///
/// A cart must be deterministic: its state depends only on the seed and the input. Do not use clocks, files, mutable
/// globals or hash map iteration order, and use `libm` for trigonometry.
pub trait Cart: Clone + 'static {
    /// The cart's metadata: id, title, help text and options.
    const INFO: Info;

    /// The functions that serialize the cart, which [`snapshots!`](crate::snapshots) defines.
    const SNAPSHOTS: Option<&'static Snapshots> = None;

    /// Creates the game state for tick 0.
    fn new(ctx: &mut Context) -> Self;

    /// Advances the game state by one tick.
    fn update(&mut self, ctx: &mut Context);

    /// Draws a frame on a screen cleared to [`Color::INK`](crate::Color::INK). It is not called on every tick.
    fn draw(&self, screen: &mut Screen);

    /// Draws the picker's preview inside [`COVER`](crate::COVER). The default is the game at half scale.
    fn draw_cover(&self, screen: &mut Screen) {
        self.draw(screen);
        screen.shrink_to_cover();
    }

    /// Draws `ghost`, a second instance of the same game, over this instance's frame. The console displays its score.
    fn draw_ghost(&self, _ghost: &Self, _screen: &mut Screen) {}

    /// Returns a sentence about the twist of the daily game on `day`, in days since 1970-01-01. A challenge shows it.
    fn describe_day(_day: i32) -> Option<String> {
        None
    }

    /// Loads a user's file, immediately after [`Cart::new`]. On success, returns one problem for each skipped part.
    fn open(&mut self, _text: &str, _ctx: &mut Context) -> Result<Vec<Problem>, Problem> {
        Err(Problem::new(format!("{} does not open files", Self::INFO.title)))
    }

    /// Returns whether `text` is in this cart's file format, even if it has errors. If so, no other cart is tried.
    fn recognizes(_text: &str) -> bool {
        false
    }

    /// Returns the file opened by [`Cart::open`], reduced to the content that the cart uses. Recordings store this
    /// text instead of the original, so it must load identically.
    fn file_to_keep(&self) -> Option<String> {
        None
    }

    /// Returns whether this instance is a title screen, which calls [`Context::start_game`] and offers Continue.
    fn is_title(&self) -> bool {
        false
    }

    /// On a title screen: returns the noun for what a new game would discard, such as `lesson`.
    fn describe_unfinished(&self) -> &'static str {
        "game"
    }

    /// Creates a game at tick 0 from the title screen's `deal`. Validate it: a replay can contain any deal.
    fn dealt(_deal: &Deal, _ctx: &mut Context) -> Result<Self, Problem> {
        Err(Problem::new(format!("{} does not implement Cart::dealt", Self::INFO.title)))
    }

    /// Called on a title screen when its game exits or restarts. It may start the next game immediately.
    fn back(&mut self, back: Back, ctx: &mut Context) {
        if let Back::Restart(deal) = back {
            ctx.start_game(deal);
        }
    }

    /// Adds the cart's own rows to the pause menu. It is called when the menu opens, and again when a row is picked.
    fn pause_rows(&self, _rows: &mut PauseRows) {}

    /// Called before [`Cart::update`] when the player has picked the pause row `key`. In a match it is called on every
    /// console, and `seat` is the player's. Otherwise `seat` is 0.
    ///
    /// If it calls [`Context::leave_game`], that tick has no update, and an unfinished game stays suspended.
    fn pause_row_picked(&mut self, _key: &str, _seat: usize, _ctx: &mut Context) {}

    /// Called on a cart that was just decoded from a snapshot, possibly of an older build. Rebuild any
    /// `#[serde(skip)]` field here, and any field that was derived from [`Context::revision`].
    fn restored(&mut self, _ctx: &mut Context) {}

    /// Returns whether to delay the game briefly after a pause or rewind. Presses during the delay are buffered.
    fn needs_ready_beat(&self) -> bool {
        false
    }

    /// Returns whether character keys produce text input instead of button presses.
    fn typing(&self) -> bool {
        false
    }

    /// In a match: returns whether the console that plays `seat` is in text input. The default is [`Cart::typing`].
    fn is_seat_typing(&self, _seat: usize) -> bool {
        self.typing()
    }

    /// Adds the keys of the on-screen keyboard that a touch screen shows while [`Cart::typing`] is true.
    fn keys(&self, keys: &mut Keys) {
        keys.add_plain();
    }

    /// Returns the player count. With 1, every device controls pad 0. With more, each device has its own pad.
    fn players(&self) -> usize {
        1
    }

    /// Adds the named values that tests, bots and the debug overlay read.
    fn state(&self, _state: &mut State) {}

    /// Returns an error message if an invariant is violated. The playtester calls this on every tick.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// A cart's metadata and constructors, as listed in the picker.
#[derive(Clone, Copy, Debug)]
pub struct Cartridge {
    /// The cart's metadata.
    pub info: &'static Info,
    pub(crate) factory: CartFactory,
    /// Converts a user's file to the text for [`Cart::open`]. With `None`, the file is only decoded as text.
    pub importer: Option<Importer>,
}

impl Cartridge {
    /// Creates the cartridge for cart type `C`.
    pub const fn of<C: Cart>() -> Self {
        let factory = CartFactory {
            create: |ctx| Box::new(C::new(ctx)),
            create_from_deal: |deal, ctx| Ok(Box::new(C::dealt(deal, ctx)?)),
            recognizes: C::recognizes,
            describe_day: C::describe_day,
            snapshots: C::SNAPSHOTS,
        };
        Self { info: &C::INFO, factory, importer: None }
    }

    /// Attaches `importer`, which converts each user file before [`Cart::open`] receives it.
    #[must_use]
    pub const fn with_importer(self, importer: Importer) -> Self {
        Self { importer: Some(importer), ..self }
    }

    /// Returns whether the cart uses [`snapshots!`](crate::snapshots).
    #[doc(hidden)]
    pub fn has_snapshots(&self) -> bool {
        self.factory.snapshots.is_some()
    }

    /// Calls [`Cart::recognizes`] for this cartridge's cart type.
    pub fn recognizes(&self, text: &str) -> bool {
        (self.factory.recognizes)(text)
    }

    /// Calls [`Cart::describe_day`] for this cartridge's cart type.
    pub fn describe_day(&self, day: i32) -> Option<String> {
        (self.factory.describe_day)(day)
    }
}

/// Function pointers to the associated functions of one [`Cart`] type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CartFactory {
    pub(crate) create: fn(&mut Context) -> Box<dyn AnyCart>,
    pub(crate) create_from_deal: DealConstructor,
    recognizes: fn(&str) -> bool,
    describe_day: fn(i32) -> Option<String>,
    pub(crate) snapshots: Option<&'static Snapshots>,
}

type DealConstructor = fn(&Deal, &mut Context) -> Result<Box<dyn AnyCart>, Problem>;

/// The dyn-compatible subset of [`Cart`], so that one console can store carts of different types.
#[allow(missing_docs)]
pub trait AnyCart: Any {
    fn clone_box(&self) -> Box<dyn AnyCart>;
    fn update(&mut self, ctx: &mut Context);
    fn draw(&self, screen: &mut Screen);
    fn draw_cover(&self, screen: &mut Screen);
    fn draw_ghost(&self, ghost: &dyn AnyCart, screen: &mut Screen);
    fn open(&mut self, text: &str, ctx: &mut Context) -> Result<Vec<Problem>, Problem>;
    fn file_to_keep(&self) -> Option<String>;
    fn is_title(&self) -> bool;
    fn describe_unfinished(&self) -> &'static str;
    fn back(&mut self, back: Back, ctx: &mut Context);
    fn pause_rows(&self, rows: &mut PauseRows);
    fn pause_row_picked(&mut self, key: &str, seat: usize, ctx: &mut Context);
    fn needs_ready_beat(&self) -> bool;
    fn typing(&self) -> bool;
    fn is_seat_typing(&self, seat: usize) -> bool;
    fn keys(&self, keys: &mut Keys);
    fn players(&self) -> usize;
    fn state(&self, state: &mut State);
    fn check(&self) -> Result<(), String>;
}

impl<C: Cart> AnyCart for C {
    fn clone_box(&self) -> Box<dyn AnyCart> {
        Box::new(self.clone())
    }
    fn update(&mut self, ctx: &mut Context) {
        Cart::update(self, ctx);
    }
    fn draw(&self, screen: &mut Screen) {
        Cart::draw(self, screen);
    }
    fn draw_cover(&self, screen: &mut Screen) {
        Cart::draw_cover(self, screen);
    }
    fn draw_ghost(&self, ghost: &dyn AnyCart, screen: &mut Screen) {
        if let Some(ghost) = (ghost as &dyn Any).downcast_ref() {
            Cart::draw_ghost(self, ghost, screen);
        }
    }
    fn open(&mut self, text: &str, ctx: &mut Context) -> Result<Vec<Problem>, Problem> {
        Cart::open(self, text, ctx)
    }
    fn file_to_keep(&self) -> Option<String> {
        Cart::file_to_keep(self)
    }
    fn is_title(&self) -> bool {
        Cart::is_title(self)
    }
    fn describe_unfinished(&self) -> &'static str {
        Cart::describe_unfinished(self)
    }
    fn back(&mut self, back: Back, ctx: &mut Context) {
        Cart::back(self, back, ctx);
    }
    fn pause_rows(&self, rows: &mut PauseRows) {
        Cart::pause_rows(self, rows);
    }
    fn pause_row_picked(&mut self, key: &str, seat: usize, ctx: &mut Context) {
        Cart::pause_row_picked(self, key, seat, ctx);
    }
    fn needs_ready_beat(&self) -> bool {
        Cart::needs_ready_beat(self)
    }
    fn typing(&self) -> bool {
        Cart::typing(self)
    }
    fn is_seat_typing(&self, seat: usize) -> bool {
        Cart::is_seat_typing(self, seat)
    }
    fn keys(&self, keys: &mut Keys) {
        Cart::keys(self, keys);
    }
    fn players(&self) -> usize {
        Cart::players(self)
    }
    fn state(&self, state: &mut State) {
        Cart::state(self, state);
    }
    fn check(&self) -> Result<(), String> {
        Cart::check(self)
    }
}
