//! Writes a small module in each format. Its one sample is a cycle of a sine.

use oxcade_audio::decoder::module::ModuleFormat;

pub(super) const FORMATS: [ModuleFormat; 4] =
    [ModuleFormat::Mod, ModuleFormat::Xm, ModuleFormat::S3m, ModuleFormat::It];
pub(super) const PATTERN_LENGTH: usize = 64;
pub(super) const CYCLE_LENGTH: usize = 32;
/// The note that releases the previous one, in XM and IT.
pub(super) const RELEASE: u8 = 255;
const CHANNEL_COUNT: usize = 4;

/// A cell. A note has the instrument 1, and an effect is written as in the format's tracker, such as `"A0F"`.
#[derive(Clone, Copy, Default)]
struct TestCell {
    note: Option<u8>,
    effect: Option<&'static str>,
}

impl TestCell {
    fn get_instrument(self) -> u8 {
        self.note.is_some_and(|note| note != RELEASE).into()
    }

    /// Returns the effect's code and parameter. `code_of_a` is the code of the effect `A`.
    fn encode_effect(self, code_of_a: u8) -> [u8; 2] {
        self.effect.map_or([0; 2], |effect| {
            let code = u8::from_str_radix(&effect[..1], 36).unwrap() + code_of_a - 10;
            [code, u8::from_str_radix(&effect[1..], 16).unwrap()]
        })
    }
}

/// A module whose order list has each pattern once. Rows are counted through all patterns.
pub(super) struct TestModule {
    format: ModuleFormat,
    rows: Vec<[TestCell; CHANNEL_COUNT]>,
    pub(super) restart_order: u8,
    /// Bytes that replace those of an XM or IT instrument's header, with their offsets.
    pub(super) instrument_fields: Vec<(usize, Vec<u8>)>,
}

/// Copies `bytes` to `offset` in `file`, which grows as needed.
pub(super) fn write_at(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(file.len().max(offset + bytes.len()), 0);
    file[offset..][..bytes.len()].copy_from_slice(bytes);
}

fn create_sine() -> Vec<u8> {
    let angles = (0..CYCLE_LENGTH).map(|index| std::f32::consts::TAU * index as f32 / CYCLE_LENGTH as f32);
    angles.map(|angle| (127.0 * angle.sin()).round() as i8 as u8).collect()
}

impl TestModule {
    pub(super) fn new(format: ModuleFormat, pattern_count: usize) -> Self {
        let rows = vec![Default::default(); pattern_count * PATTERN_LENGTH];
        Self { format, rows, restart_order: 0, instrument_fields: Vec::new() }
    }

    /// Adds `note` to the first channel. Note 60 plays the sample at its own rate.
    pub(super) fn with_note(self, row: usize, note: u8) -> Self {
        self.with_channel_note(row, 0, note)
    }

    pub(super) fn with_channel_note(mut self, row: usize, channel: usize, note: u8) -> Self {
        self.rows[row][channel].note = Some(note);
        self
    }

    /// Adds an effect to the first channel of `row` that has none: `xm_effect` in MOD and XM, or else `it_effect`.
    pub(super) fn with_effect(mut self, row: usize, xm_effect: &'static str, it_effect: &'static str) -> Self {
        let effect = if matches!(self.format, ModuleFormat::Mod | ModuleFormat::Xm) { xm_effect } else { it_effect };
        self.rows[row].iter_mut().find(|cell| cell.effect.is_none()).unwrap().effect = Some(effect);
        self
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        match self.format {
            ModuleFormat::Mod => self.to_mod(),
            ModuleFormat::Xm => self.to_xm(),
            ModuleFormat::S3m => self.to_s3m(),
            ModuleFormat::It => self.to_it(),
        }
    }

    fn list_orders(&self) -> Vec<u8> {
        (0..(self.rows.len() / PATTERN_LENGTH) as u8).collect()
    }

    fn to_mod(&self) -> Vec<u8> {
        let (orders, word_count) = (self.list_orders(), CYCLE_LENGTH as u8 / 2);
        let mut file = Vec::new();
        write_at(&mut file, 42, &[0, word_count, 0, 64, 0, 0, 0, word_count]);
        write_at(&mut file, 950, &[orders.len() as u8, self.restart_order]);
        write_at(&mut file, 952, &orders);
        write_at(&mut file, 1080, b"M.K.");
        for cell in self.rows.as_flattened() {
            let period = cell.note.map_or(0, |note| (428.0 * ((60.0 - f32::from(note)) / 12.0).exp2()).round() as u16);
            let [code, parameter] = cell.encode_effect(10);
            file.extend(period.to_be_bytes());
            file.extend([cell.get_instrument() << 4 | code, parameter]);
        }
        file.extend(create_sine());
        file
    }

    fn to_xm(&self) -> Vec<u8> {
        let orders = self.list_orders();
        let order_count = orders.len() as u16;
        let mut file = format!("{:37}", "Extended Module:").into_bytes();
        write_at(&mut file, 37, b"\x1aFastTracker v2.00   \x04\x01");
        let fields = [276, 0, order_count, self.restart_order.into(), CHANNEL_COUNT as u16, order_count, 1, 1, 6, 125];
        file.extend(fields.map(u16::to_le_bytes).as_flattened());
        file.extend(orders);
        file.resize(336, 0);
        for rows in self.rows.chunks(PATTERN_LENGTH) {
            file.extend([9, 0, 0, 0, 0, PATTERN_LENGTH as u8, 0]);
            file.extend((5 * rows.as_flattened().len() as u16).to_le_bytes());
            for cell in rows.as_flattened() {
                let note = cell.note.map_or(0, |note| if note == RELEASE { 97 } else { note - 11 });
                file.extend([note, cell.get_instrument(), 0]);
                file.extend(cell.encode_effect(10));
            }
        }
        let mut instrument = vec![7, 1];
        write_at(&mut instrument, 27, &[1, 0, 40]);
        self.append_instrument(&mut file, instrument, 263);
        let mut sample = [CYCLE_LENGTH as u32, 0, CYCLE_LENGTH as u32].map(u32::to_le_bytes).concat();
        sample.extend([64, 0, 1, 128]);
        sample.resize(40, 0);
        file.extend(sample);
        file.extend(
            create_sine().iter().scan(0, |last, &value| Some(value.wrapping_sub(std::mem::replace(last, value)))),
        );
        file
    }

    fn append_instrument(&self, file: &mut Vec<u8>, mut header: Vec<u8>, size: usize) {
        header.resize(size, 0);
        for (offset, bytes) in &self.instrument_fields {
            write_at(&mut header, *offset, bytes);
        }
        file.extend(header);
    }

    fn to_s3m(&self) -> Vec<u8> {
        const SAMPLE_PARAGRAPH: u8 = 16;
        const PCM_PARAGRAPH: u8 = 21;
        let orders = self.list_orders();
        let order_count = orders.len() as u8;
        let mut file = Vec::new();
        write_at(&mut file, 28, &[0x1a, 16, 0, 0, order_count, 0, 1, 0, order_count, 0, 0, 0, 0x20, 0x13, 2, 0]);
        file.extend(b"SCRM\x40\x06\x7d\xb0");
        write_at(&mut file, 64, &[0, 8, 1, 9]);
        file.resize(96, 0xff);
        file.extend(orders);
        file.extend([SAMPLE_PARAGRAPH, 0]);
        let table_offset = file.len();
        write_at(&mut file, 16 * usize::from(SAMPLE_PARAGRAPH), &[1; 1]);
        file.extend([[0; 12].as_slice(), &[0, PCM_PARAGRAPH, 0]].concat());
        file.extend([CYCLE_LENGTH as u32, 0, CYCLE_LENGTH as u32, 0x0100_0040, 8363].map(u32::to_le_bytes).concat());
        write_at(&mut file, 16 * usize::from(PCM_PARAGRAPH) - 4, b"SCRS");
        file.extend(create_sine().iter().map(|value| value ^ 0x80));
        for (index, rows) in self.rows.chunks(PATTERN_LENGTH).enumerate() {
            let paragraph = file.len().div_ceil(16);
            write_at(&mut file, table_offset + 2 * index, &(paragraph as u16).to_le_bytes());
            let data = pack_rows(rows, |channel, cell| {
                let note = cell.note.map_or(255, |note| (note / 12 - 1) << 4 | (note % 12));
                [[0xa0 | channel, note, cell.get_instrument()].as_slice(), &cell.encode_effect(1)].concat()
            });
            write_at(&mut file, 16 * paragraph, &(data.len() as u16).to_le_bytes());
            file.extend(data);
        }
        file
    }

    fn to_it(&self) -> Vec<u8> {
        let orders = self.list_orders();
        let order_count = orders.len() as u16;
        let mut file = b"IMPM".to_vec();
        write_at(&mut file, 32, &[order_count, 1, 1, order_count, 0x214, 0x214, 0xd, 0].map(u16::to_le_bytes).concat());
        file.extend([128, 48, 6, 125, 128]);
        write_at(&mut file, 64, &[32; 64]);
        file.extend([64; 64]);
        file.extend(&orders);
        let table_offset = file.len();
        file.resize(table_offset + 4 * (2 + orders.len()), 0);
        let mut offsets = vec![file.len() as u32];

        let mut instrument = b"IMPI".to_vec();
        write_at(&mut instrument, 24, &[128, 0x80]);
        write_at(&mut instrument, 64, &(0..120).flat_map(|note| [note, 1]).collect::<Vec<u8>>());
        self.append_instrument(&mut file, instrument, 554);
        offsets.push(file.len() as u32);
        let mut sample = b"IMPS".to_vec();
        write_at(&mut sample, 17, &[64, 0x11, 64]);
        write_at(&mut sample, 46, &[1, 0]);
        let fields = [CYCLE_LENGTH as u32, 0, CYCLE_LENGTH as u32, 8363, 0, 0, file.len() as u32 + 80, 0];
        file.extend([sample, fields.map(u32::to_le_bytes).concat(), create_sine()].concat());

        for rows in self.rows.chunks(PATTERN_LENGTH) {
            offsets.push(file.len() as u32);
            let data = pack_rows(rows, |channel, cell| {
                let mut bytes = vec![0x81 + channel, if cell.note.is_some() { 11 } else { 8 }];
                bytes.extend(cell.note.into_iter().flat_map(|note| [note, cell.get_instrument()]));
                bytes.extend(cell.encode_effect(1));
                bytes
            });
            file.extend([data.len() as u16, PATTERN_LENGTH as u16, 0, 0].map(u16::to_le_bytes).concat());
            file.extend(data);
        }
        write_at(&mut file, table_offset, &offsets.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>());
        file
    }
}

/// Returns the bytes that `pack_cell` makes of each channel and cell that is not empty, with a zero after each row.
fn pack_rows(rows: &[[TestCell; CHANNEL_COUNT]], pack_cell: impl Fn(u8, TestCell) -> Vec<u8>) -> Vec<u8> {
    let mut data = Vec::new();
    for row in rows {
        for (channel, &cell) in (0..).zip(row).filter(|(_, cell)| cell.note.is_some() || cell.effect.is_some()) {
            data.extend(pack_cell(channel, cell));
        }
        data.push(0);
    }
    data
}
