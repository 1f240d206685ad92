//! Code that a new cart's `clippy.toml` must reject or allow. An unfulfilled `#[expect]` is a compile error.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, unfulfilled_lint_expectations)]

macro_rules! expect_lint {
    ($lint:ident: $($name:ident $body:expr;)*) => { $(#[expect(clippy::$lint)] pub fn $name() { let _ = $body; })* };
}

expect_lint! { disallowed_methods:
    call_sin 1f32.sin();
    call_atan2 1f64.atan2(2.0);
    call_powi 2f32.powi(3);
    call_elapsed std::time::UNIX_EPOCH.elapsed();
}

expect_lint! { disallowed_types:
    use_instant std::time::Instant::now();
    use_system_time std::time::SystemTime::now();
    use_hash_map std::collections::HashMap::<u8, u8>::new();
    use_hash_set std::collections::HashSet::<u8>::new();
}

pub fn call_deterministic_functions(x: f32) -> f32 {
    (x * x + 1.0).sqrt().round().abs().to_radians()
}
