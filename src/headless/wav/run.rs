//! Writes a run's audio to a WAV file: in stereo if it plays a track, and otherwise in mono.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek};

use oxcade_core::runtime_api::{AudioFrame, Synth};

use super::samples::{SAMPLE_RATE, SAMPLES_PER_TICK, SampleWriter, to_io_error};
use crate::tracks::{OfflineMixer, list_voices};

type FileWriter<'a> = SampleWriter<BufWriter<&'a File>>;

/// A script can arrive line by line, so the file starts in mono and is converted when the first track plays.
pub(crate) struct RunWavWriter<'a> {
    file: &'a File,
    /// `None` after a failed conversion.
    writer: Option<FileWriter<'a>>,
    synth: Synth,
    /// `None` while the file is in mono.
    mixer: Option<OfflineMixer>,
}

impl<'a> RunWavWriter<'a> {
    /// Writes the header to `file`, which is empty and open for reading and writing.
    pub(crate) fn new(file: &'a File) -> io::Result<Self> {
        Ok(Self { file, writer: Some(start_file(file, 1)?), synth: Synth::new(SAMPLE_RATE), mixer: None })
    }

    /// Renders and appends the `frame` of one tick.
    pub(crate) fn write_tick(&mut self, frame: &AudioFrame) -> io::Result<()> {
        if self.mixer.is_none() && list_voices(&frame.tracks).next().is_some() {
            self.writer.take().map_or(Ok(()), SampleWriter::finish)?;
            self.writer = Some(convert_to_stereo(self.file)?);
            self.mixer = Some(OfflineMixer::new(SAMPLE_RATE));
        }
        let writer = self.writer.as_mut().ok_or_else(|| io::Error::other("the WAV is closed"))?;
        let mut chip_samples = [0; SAMPLES_PER_TICK];
        self.synth.render(&frame.chip, &mut chip_samples);
        let Some(mixer) = &mut self.mixer else { return writer.write_values(&chip_samples) };
        let mut samples = chip_samples.map(|value| [value; 2]);
        mixer.mix_tick(&frame.tracks, &mut samples).map_err(|problem| io::Error::other(problem.to_string()))?;
        writer.write_values(samples.as_flattened())
    }

    /// Updates the length fields in the header, and flushes.
    pub(crate) fn finish(self) -> io::Result<()> {
        self.writer.map_or(Ok(()), SampleWriter::finish)
    }
}

fn start_file(mut file: &File, channel_count: u16) -> io::Result<FileWriter<'_>> {
    file.rewind()?;
    SampleWriter::new(BufWriter::with_capacity(1 << 16, file), channel_count)
}

/// Overwrites the complete mono WAV in `file` with its stereo equivalent, and returns a writer that appends to it.
fn convert_to_stereo(mut file: &File) -> io::Result<FileWriter<'_>> {
    let mut mono_copy = tempfile::tempfile()?;
    file.rewind()?;
    io::copy(&mut file, &mut mono_copy)?;
    mono_copy.rewind()?;
    let mut writer = start_file(file, 2)?;
    for value in hound::WavReader::new(BufReader::new(mono_copy)).map_err(to_io_error)?.into_samples() {
        writer.write_values(&[value.map_err(to_io_error)?; 2])?;
    }
    Ok(writer)
}
