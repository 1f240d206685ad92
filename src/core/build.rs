//! Tells `screen/dispatch.rs` whether this is a debug build.
//!
//! `debug_assertions` cannot, because profiles disable them here: the checks that they add to SIMD code are slow.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(debug_profile)");
    if std::env::var_os("PROFILE").is_some_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=debug_profile");
    }
}
