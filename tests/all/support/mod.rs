//! Shared test support: an in-memory host for a `Session`, a simulated network, bots and a test cart.

mod bots;
mod carts;
mod cluster;
mod input;
mod input_log_cart;
mod pause_rows_cart;
mod platform;
mod player;
mod progress_cart;
mod save_data;
mod screen_text;
mod transport;

pub use carts::{CARTS_WITHOUT_IMPORTER, assert_golden, create_harness};
pub use cluster::Cluster;
pub use input::{create_key_down, create_key_up, generate_random_inputs};
pub use input_log_cart::InputLogCart;
pub use pause_rows_cart::PauseRowsCart;
pub use platform::{Storage, TODAY};
pub use player::{OPEN_DATA_PAGE_KEYS, TestPlayer, create_config};
pub use progress_cart::ProgressCart;
pub use save_data::SaveDataExt;
pub use transport::{SharedNetwork, SimulatedTransport, create_network};

/// The number of ticks for which a game stays frozen after it is resumed.
pub const RESUME_DELAY_TICKS: u32 = 45;
