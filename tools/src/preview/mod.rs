//! The `preview` command: imports an asset file as `assets!` does, and writes the result as a PNG, a WAV or text.

mod audio;
mod font;
mod import_error;
mod indexed_image;
mod map;
mod midi;
mod palette;
mod sound;
mod track;
mod word_list;

use std::path::{Path, PathBuf};

use oxcade_core::Problem;
use oxcade_core::runtime_api::ImportResult;
use oxcade_headless::disk;
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_import::aseprite::Aseprite;
use oxcade_import::font::{FONT_SIZES, OpenTypeOptions, read_bdf, read_opentype};
use oxcade_import::palette::is_text_palette;
use oxcade_import::{AudioFormat, FileFormat, FileReader, Image, Palette, read_image};
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::decode_text;

use audio::{AUDIO_EXTENSIONS, AudioArgs};
use import_error::to_problem;
use indexed_image::IndexedImage;
use map::MapFormat;

/// Arguments of the `preview` command.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A PNG, Aseprite file, Tiled map, LDtk project, font, palette, audio file or word list
    file: PathBuf,
    /// The zero-based frame index in an Aseprite file
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: usize,
    /// The PNG or WAV to write, or a .notes file for MIDI [default: NAME.preview.png or .wav, in the current directory]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Include only this Aseprite layer or group. Can be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Map each colour to the nearest in this palette file
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The size of a TTF or OTF font, in pixels [default: a pixel font's own size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(i64::from(*FONT_SIZES.start())..=i64::from(*FONT_SIZES.end())))]
    size: Option<i32>,
    #[command(flatten)]
    audio: AudioArgs,
}

/// The converted form of an input file.
enum Preview {
    Png(IndexedImage),
    Wav(Vec<u8>),
    Notes(String),
    WordList(ImportResult),
}

pub(crate) fn write_preview(args: &Args) -> Result<(), Problem> {
    let mut files = FileReader::new("");
    // The importer converts a decoder's panic to an error. `catch_panic` stops the panic hook from also printing it.
    let (bytes, extension) = match catch_panic(|| args.build_preview(&mut files)).map_err(Problem::new)?? {
        Preview::Png(image) => (image.encode_png()?, "png"),
        Preview::Wav(bytes) => (bytes, "wav"),
        Preview::Notes(text) => (text.into_bytes(), "notes"),
        Preview::WordList(import_result) => {
            if args.out.is_some() {
                print_diagnostic("warning: --out is ignored, because a word list is printed to stdout");
            }
            return word_list::print_word_list(&import_result, &args.file);
        }
    };
    let default_path = || format!("{}.preview.{extension}", args.file.file_stem().unwrap_or_default().display()).into();
    let output_path = args.out.clone().unwrap_or_else(default_path);
    if output_path
        .canonicalize()
        .is_ok_and(|out| files.accessed_files().any(|(input, _)| input.canonicalize().is_ok_and(|input| input == out)))
    {
        let problem = Problem::new("the output path is an input of the preview").hint("specify a different --out");
        return Err(problem.in_file(output_path.display()));
    }
    if output_path.extension().is_some_and(|given| !given.eq_ignore_ascii_case(extension)) {
        let problem = Problem::new(format!("the preview of this input is a {} file", extension.to_uppercase()));
        return Err(problem.in_file(output_path.display()).hint(format!("use the extension .{extension}")));
    }
    disk::write_file(&output_path, &bytes)?;
    print_result(output_path.display())
}

impl Args {
    fn build_preview(&self, files: &mut FileReader) -> Result<Preview, Problem> {
        let path = &self.file;
        let bytes = files.read_bytes(path).map_err(to_problem)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = FileFormat::detect(&bytes);
        if format != Some(FileFormat::Aseprite) && (self.frame > 0 || !self.layer.is_empty()) {
            return Err(Problem::new("--frame and --layer require an Aseprite file").in_file(path.display()));
        }
        if format != Some(FileFormat::OpenType) && self.size.is_some() {
            return Err(Problem::new("--size requires a TTF or OTF font").in_file(path.display()));
        }
        let map_format = MapFormat::detect(&extension, &bytes);
        if map_format != Some(MapFormat::Ldtk) && self.level.is_some() {
            return Err(Problem::new("--level requires an LDtk project").in_file(path.display()));
        }
        let preview = match (format, extension.as_str()) {
            (None, extension) if AudioFormat::has_signature(&bytes) || AUDIO_EXTENSIONS.contains(&extension) => {
                return self.convert_audio(files);
            }
            (Some(FileFormat::Aseprite), _) => {
                let file = Aseprite::read(files, path).map_err(to_problem)?;
                print_warnings(path, &file.list_warnings());
                self.render_image(files, file.render_frame(self.frame, &self.layer).map_err(to_problem)?)?
            }
            (Some(FileFormat::Png), _)
            | (None, "png" | "ase" | "aseprite" | "jpg" | "jpeg" | "gif" | "bmp" | "psd") => {
                let image = read_image(files, path).map_err(to_problem)?;
                self.render_image(files, image)?
            }
            (Some(FileFormat::Bdf), _) | (None, "bdf") => {
                Preview::Png(font::render_specimen(&read_bdf(files, path, None).map_err(to_problem)?)?)
            }
            (Some(FileFormat::OpenType), _) | (None, "ttf" | "otf") => {
                let options = OpenTypeOptions { size: self.size, ..OpenTypeOptions::default() };
                let font = read_opentype(files, path, &options).map_err(to_problem)?;
                print_warnings(path, &font.warnings);
                Preview::Png(font::render_specimen(&font)?)
            }
            (None, _) if let Some(map_format) = map_format => {
                let mut map = map_format.read_map(files, path, self.level.as_deref())?;
                let visible_tiles = map.tiles.iter_mut().filter(|tile| tile.is_visible);
                let palette = self.select_palette(files, visible_tiles.map(|tile| &mut tile.image))?;
                Preview::Png(
                    map::render_map(map, map_format, palette).map_err(|problem| problem.in_file(path.display()))?,
                )
            }
            (None, extension) if ["hex", "gpl", "pal"].contains(&extension) || is_text_palette(&bytes) => {
                Preview::Png(palette::render_swatches(files, path)?)
            }
            (None, _) if self.is_note_text(&bytes) => return self.convert_audio(files),
            (None, _) => Preview::WordList(
                word_list::import_word_list(&bytes).map_err(|problem| problem.in_file(path.display()))?,
            ),
        };
        if self.audio != AudioArgs::default() {
            return Err(Problem::new("--as, --loops and --tracks require an audio file").in_file(path.display()));
        }
        Ok(preview)
    }

    fn render_image(&self, files: &mut FileReader, mut image: Image) -> Result<Preview, Problem> {
        let palette = self.select_palette(files, [&mut image])?;
        let indices = palette.quantize_image(&image, true).map_err(to_problem)?;
        Ok(Preview::Png(IndexedImage { width: image.width, indices, palette }))
    }

    /// Makes each pixel of `images` opaque or transparent, and returns their palette. Warns of the colours that it lacks.
    fn select_palette<'a>(
        &self,
        files: &mut FileReader,
        images: impl IntoIterator<Item = &'a mut Image>,
    ) -> Result<Palette, Problem> {
        let (palette, report) = palette::fit_palette(files, self.palette.as_deref(), images.into_iter().collect())?;
        if report.color_count() > 0 {
            print_warnings(&self.file, &[report.describe()]);
        }
        Ok(palette)
    }

    fn convert_audio(&self, files: &mut FileReader) -> Result<Preview, Problem> {
        if self.has_output_extension("notes") {
            self.audio.convert_to_notes(files, &self.file).map(Preview::Notes)
        } else {
            self.audio.render_wav(files, &self.file).map(Preview::Wav)
        }
    }

    fn is_note_text(&self, bytes: &[u8]) -> bool {
        decode_text(bytes).is_ok_and(|text| self.has_output_extension("wav") || sound::is_note_text(&text))
    }

    fn has_output_extension(&self, expected: &str) -> bool {
        self.out.as_deref().and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case(expected))
    }
}

fn print_warnings(path: &Path, warnings: &[String]) {
    for warning in warnings {
        print_diagnostic(format_args!("warning: {}: {warning}", path.display()));
    }
}
