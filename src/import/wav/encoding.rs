//! The encodings of the values in a WAV file.

/// The encoding of one channel's value in one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Unsigned8,
    /// A signed integer of this many bytes, from 2 to 4. Unused bits are the low ones.
    Signed(usize),
    /// A signed integer in the low 3 of 4 bytes.
    Signed24In32,
    Float32,
    Float64,
    ALaw,
    MuLaw,
}

impl Encoding {
    /// Returns the encoding that `format_tag` names for values of `byte_count` bytes, or else the format's name.
    pub(super) fn from_format_tag(format_tag: u16, byte_count: usize) -> Result<Self, String> {
        let name = match (format_tag, byte_count) {
            (1, 1) => return Ok(Self::Unsigned8),
            (1, 2..=4) => return Ok(Self::Signed(byte_count)),
            (3, 4) => return Ok(Self::Float32),
            (3, 8) => return Ok(Self::Float64),
            (6, 1) => return Ok(Self::ALaw),
            (7, 1) => return Ok(Self::MuLaw),
            (1, _) => &format!("{}-bit integer PCM", byte_count * 8),
            (3, _) => &format!("{}-bit float", byte_count * 8),
            (0x2, _) => "Microsoft ADPCM",
            (0x11, _) => "IMA ADPCM",
            (0x31, _) => "GSM 6.10",
            (0x50, _) => "MPEG audio",
            (0x55, _) => "MP3",
            (0x160..=0x163, _) => "WMA",
            (0x165 | 0x166, _) => "XMA",
            (0x2000, _) => "AC-3",
            (0x674f..=0x6751 | 0x676f..=0x6771, _) => "Vorbis inside WAV",
            _ => &format!("format {format_tag:#06x}"),
        };
        Err(name.to_owned())
    }

    /// Returns the encoding of `data`, whose values have 24 bits in 4 bytes.
    ///
    /// The specification of the extensible header puts them in the high bytes. ALSA, which writes a plain header, and
    /// hound, which leaves the high byte zero, put them in the low bytes.
    pub(super) fn detect_24_bit_alignment(data: &[u8], is_extensible: bool) -> Self {
        let values = data.as_chunks::<4>().0;
        let fits_low_bytes = values.iter().all(|value| value[3] == 0 || value[3] == 0xff && value[2] >= 0x80);
        let is_quiet_high = || values.iter().all(|value| value[0] == 0) && values.iter().any(|value| value[3] != 0);
        if fits_low_bytes && !(is_extensible && is_quiet_high()) { Self::Signed24In32 } else { Self::Signed(4) }
    }

    /// Returns the size of a value in bytes.
    pub(super) fn byte_count(self) -> usize {
        match self {
            Self::Unsigned8 | Self::ALaw | Self::MuLaw => 1,
            Self::Signed(byte_count) => byte_count,
            Self::Signed24In32 | Self::Float32 => 4,
            Self::Float64 => 8,
        }
    }

    /// Decodes the value in `bytes`, which has [`Self::byte_count`] bytes, to a full scale of 1.
    pub(super) fn decode_value(self, bytes: &[u8]) -> f64 {
        let integer = match (self, bytes) {
            (Self::Unsigned8, &[value]) => (i32::from(value) - 128) << 24,
            (Self::Signed(_), &[low, high]) => i32::from_le_bytes([0, 0, low, high]),
            (Self::Signed(_), &[low, middle, high]) | (Self::Signed24In32, &[low, middle, high, _]) => {
                i32::from_le_bytes([0, low, middle, high])
            }
            (Self::Signed(_), &[a, b, c, d]) => i32::from_le_bytes([a, b, c, d]),
            (Self::Float32, &[a, b, c, d]) => return f32::from_le_bytes([a, b, c, d]).into(),
            (Self::Float64, &[a, b, c, d, e, f, g, h]) => return f64::from_le_bytes([a, b, c, d, e, f, g, h]),
            (Self::ALaw, &[value]) => expand_a_law(value) << 16,
            (Self::MuLaw, &[value]) => expand_mu_law(value) << 16,
            _ => unreachable!("{self:?} does not have {} bytes", bytes.len()),
        };
        f64::from(integer) / -f64::from(i32::MIN)
    }
}

/// Expands a G.711 A-law `code` to 16 bits.
fn expand_a_law(code: u8) -> i32 {
    let code = i32::from(code ^ 0x55);
    let mantissa = (code & 0xf) * 16 + 8;
    let exponent = code >> 4 & 7;
    let magnitude = if exponent == 0 { mantissa } else { (mantissa + 256) << (exponent - 1) };
    if code & 0x80 == 0 { -magnitude } else { magnitude }
}

/// Expands a G.711 mu-law `code` to 16 bits.
fn expand_mu_law(code: u8) -> i32 {
    const BIAS: i32 = 132;
    let code = i32::from(!code);
    let magnitude = (((code & 0xf) * 8 + BIAS) << (code >> 4 & 7)) - BIAS;
    if code & 0x80 == 0 { magnitude } else { -magnitude }
}
