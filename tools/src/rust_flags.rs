//! Adds compiler flags to those that the user has configured.

use cargo_config2::Config;
use oxcade_core::Problem;

/// Cargo takes its flags from this variable, if it is set, and then ignores `RUSTFLAGS` and its configuration.
const FLAGS_VARIABLE: &str = "CARGO_ENCODED_RUSTFLAGS";

/// Returns the environment variable that makes Cargo build for `target` with its flags in `config` and `extra_flags`.
pub(crate) fn merge_flags(
    config: &Config,
    target: &str,
    extra_flags: &[String],
) -> Result<(&'static str, String), Problem> {
    let mut flags = config.rustflags(target).map_err(describe_config_error)?.unwrap_or_default();
    flags.flags.extend_from_slice(extra_flags);
    Ok((FLAGS_VARIABLE, flags.encode().map_err(describe_config_error)?))
}

pub(crate) fn describe_config_error(error: cargo_config2::Error) -> Problem {
    Problem::new(format!("cannot read Cargo's configuration: {error}"))
}
