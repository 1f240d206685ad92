//! Selects the SIMD level of a drawing routine.
//!
//! A routine is compiled once for each level at each place that dispatches it, and x86-64 has four levels. So each
//! routine is dispatched in one place, and a debug build compiles only the baseline level.

/// Evaluates `$operation` with `$simd` as the token of `$level`, or of SSE2 in a debug build for x86-64.
macro_rules! dispatch_level {
    ($level:expr, $simd:ident => $operation:expr) => {
        cfg_select! {
            all(debug_profile, not(test), target_arch = "x86_64") => {{
                let $simd = $level.as_sse2().expect("x86-64 includes SSE2");
                $operation
            }}
            _ => fearless_simd::dispatch!($level, $simd => $operation),
        }
    };
}

/// Like `dispatch_level!`, for an `$operation` that takes only a few nanoseconds, and gains nothing from AVX-512.
///
/// It captures its variables by value, and tests for AVX2 first. The other levels are compiled into a separate
/// function, so that their stack frame is not set up on that path.
macro_rules! dispatch_short {
    ($level:expr, $simd:ident => $operation:expr) => {{
        let level = $level;
        cfg_select! {
            all(any(test, not(debug_profile)), target_arch = "x86_64") => match level.as_avx2() {
                Some($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] move || $operation),
                None => $crate::screen::dispatch::call_outlined(move || fearless_simd::dispatch!(level, $simd => $operation)),
            },
            _ => $crate::screen::dispatch::dispatch_level!(level, $simd => $operation),
        }
    }};
}

#[cfg(all(any(test, not(debug_profile)), target_arch = "x86_64"))]
#[inline(never)]
pub(super) fn call_outlined(operation: impl FnOnce()) {
    operation();
}

/// Calls a `Raster` method on a screen, at the screen's SIMD level.
macro_rules! on_raster {
    ($screen:ident.$method:ident($($argument:expr),*)) => {
        $crate::screen::dispatch::dispatch_level!($screen.simd, simd => {
            let (clip, stencil) = ($screen.draw_state.clip, $screen.draw_state.stencil);
            oxcade_raster::Raster { simd, pixels: &mut $screen.pixels, clip, stencil }.$method($($argument),*)
        })
    };
}

pub(super) use {dispatch_level, dispatch_short, on_raster};
