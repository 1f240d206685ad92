//! Safe wrappers for the SDL2 functions that the benchmark uses. SDL2 is loaded at run time, so builds do not need it.
//!
//! The signatures and layouts are those of SDL 2.0.18 and later. A handle owns its pointer and borrows the library,
//! so every pointer passed to SDL2 is valid.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, ensure};
use oxcade_core::{Point, Rect};

use crate::workload::Bitmap;

const INDEX8: u32 = 0x1300_0801;
/// Red, green, blue and alpha in that order in memory, on a little-endian machine.
const ABGR8888: u32 = 0x1676_2004;

pub type Rgba = [u8; 4];

/// `SDL_Rect`.
type RawRect = [c_int; 4];

/// The leading fields of `SDL_Surface`.
#[repr(C)]
struct RawSurface {
    flags: u32,
    format: *mut RawFormat,
    width: c_int,
    height: c_int,
    pitch: c_int,
    pixels: *mut u8,
}

/// The leading fields of `SDL_PixelFormat`.
#[repr(C)]
struct RawFormat {
    format: u32,
    palette: *mut c_void,
}

/// `SDL_Vertex`.
#[repr(C)]
struct Vertex([f32; 2], Rgba, [f32; 2]);

/// Defines `SdlLibrary` with one function pointer per listed signature, each loaded by its name.
macro_rules! define_sdl_library {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        pub struct SdlLibrary {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _loaded: libloading::Library,
        }

        impl SdlLibrary {
            fn load() -> Result<Self, libloading::Error> {
                unsafe {
                    let loaded = libloading::Library::new(libloading::library_filename("SDL2"))?;
                    Ok(Self { $($name: *loaded.get(stringify!($name).as_bytes())?,)* _loaded: loaded })
                }
            }
        }
    };
}

define_sdl_library! {
    SDL_GetError() -> *const c_char;
    SDL_CreateRGBSurfaceWithFormat(u32, c_int, c_int, c_int, u32) -> *mut RawSurface;
    SDL_FreeSurface(*mut RawSurface);
    SDL_SetPaletteColors(*mut c_void, *const Rgba, c_int, c_int) -> c_int;
    SDL_SetColorKey(*mut RawSurface, c_int, u32) -> c_int;
    SDL_SetSurfaceRLE(*mut RawSurface, c_int) -> c_int;
    SDL_FillRect(*mut RawSurface, *const RawRect, u32) -> c_int;
    SDL_UpperBlit(*mut RawSurface, *const RawRect, *mut RawSurface, *mut RawRect) -> c_int;
    SDL_CreateSoftwareRenderer(*mut RawSurface) -> *mut c_void;
    SDL_DestroyRenderer(*mut c_void);
    SDL_SetRenderDrawColor(*mut c_void, u8, u8, u8, u8) -> c_int;
    SDL_RenderDrawLine(*mut c_void, c_int, c_int, c_int, c_int) -> c_int;
    SDL_RenderGeometry(*mut c_void, *mut c_void, *const Vertex, c_int, *const c_int, c_int) -> c_int;
}

impl SdlLibrary {
    pub fn open() -> Result<Self> {
        Self::load().context("SDL 2.0.18 or later is needed: on Debian, run `apt-get install libsdl2-dev`")
    }

    fn check_pointer<T>(&self, pointer: *mut T) -> Result<*mut T> {
        ensure!(!pointer.is_null(), "SDL: {}", unsafe { CStr::from_ptr((self.SDL_GetError)()) }.to_string_lossy());
        Ok(pointer)
    }

    fn create_surface(&self, size: Point, format: u32) -> Result<Surface<'_>> {
        let raw = self.check_pointer(unsafe { (self.SDL_CreateRGBSurfaceWithFormat)(0, size.x, size.y, 0, format) })?;
        Ok(Surface { sdl: self, raw })
    }

    pub fn create_rgba_surface(&self, size: Point) -> Result<Surface<'_>> {
        self.create_surface(size, ABGR8888)
    }

    pub fn create_indexed_surface(&self, art: &Bitmap, palette: &[Rgba]) -> Result<Surface<'_>> {
        let surface = self.create_surface(art.size(), INDEX8)?;
        unsafe {
            (self.SDL_SetPaletteColors)((*(*surface.raw).format).palette, palette.as_ptr(), 0, palette.len() as _)
        };
        for Point { x, y } in Rect::new(0, 0, art.size().x, art.size().y).points() {
            surface.fill(Rect::new(x, y, 1, 1), art.0[y as usize][x as usize]);
        }
        Ok(surface)
    }
}

/// An owned `SDL_Surface`. Draw errors are ignored, because the output comparison detects missing pixels.
pub struct Surface<'a> {
    sdl: &'a SdlLibrary,
    raw: *mut RawSurface,
}

impl<'a> Surface<'a> {
    pub fn with_color_key(self, key: u8, rle: bool) -> Self {
        unsafe {
            (self.sdl.SDL_SetColorKey)(self.raw, 1, key.into());
            (self.sdl.SDL_SetSurfaceRLE)(self.raw, rle.into());
        }
        self
    }

    pub fn fill(&self, area: Rect, color: u8) {
        unsafe { (self.sdl.SDL_FillRect)(self.raw, &[area.x, area.y, area.w, area.h], color.into()) };
    }

    pub fn blit(&self, source: &Surface, x: i32, y: i32) {
        unsafe { (self.sdl.SDL_UpperBlit)(source.raw, null(), self.raw, &mut [x, y, 0, 0]) };
    }

    /// Returns a copy of the pixel rows. It fails for an RLE-encoded surface, which has no pixel buffer.
    pub fn read_bytes(&self) -> Result<Vec<u8>> {
        let raw = unsafe { &*self.raw };
        Ok(unsafe {
            std::slice::from_raw_parts(self.sdl.check_pointer(raw.pixels)?, (raw.pitch * raw.height) as usize)
        }
        .to_vec())
    }

    pub fn create_renderer(&'a self) -> Result<Renderer<'a>> {
        Ok(Renderer {
            sdl: self.sdl,
            raw: self.sdl.check_pointer(unsafe { (self.sdl.SDL_CreateSoftwareRenderer)(self.raw) })?,
        })
    }
}

impl Drop for Surface<'_> {
    fn drop(&mut self) {
        unsafe { (self.sdl.SDL_FreeSurface)(self.raw) }
    }
}

/// SDL's software renderer, its only API for lines and triangles.
pub struct Renderer<'a> {
    sdl: &'a SdlLibrary,
    raw: *mut c_void,
}

impl Renderer<'_> {
    pub fn draw_line(&self, from: Point, to: Point, [red, green, blue, alpha]: Rgba) {
        unsafe {
            (self.sdl.SDL_SetRenderDrawColor)(self.raw, red, green, blue, alpha);
            (self.sdl.SDL_RenderDrawLine)(self.raw, from.x, from.y, to.x, to.y);
        }
    }

    pub fn draw_triangle(&self, corners: [Point; 3], color: Rgba) {
        let vertices = corners.map(|corner| Vertex([corner.x as f32, corner.y as f32], color, [0.0; 2]));
        unsafe { (self.sdl.SDL_RenderGeometry)(self.raw, null_mut(), vertices.as_ptr(), 3, null(), 0) };
    }
}

impl Drop for Renderer<'_> {
    fn drop(&mut self) {
        unsafe { (self.sdl.SDL_DestroyRenderer)(self.raw) }
    }
}
