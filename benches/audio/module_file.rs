//! Generates a MOD file in which eight channels play throughout, for about three minutes.

const CHANNEL_COUNT: usize = 8;
const ROW_COUNT: usize = 64;
/// Each pattern lasts 7.68 seconds at the default speed.
const ORDER_COUNT: u8 = 24;
const SAMPLE_SLOT_COUNT: usize = 31;
const SAMPLE_LENGTH: usize = 2048;
/// The Amiga periods of a major scale.
const PERIODS: [u16; 8] = [428, 381, 339, 320, 285, 254, 226, 214];
/// The effect command and parameter of vibrato.
const VIBRATO: [u8; 2] = [0x04, 0x42];

pub fn generate_module() -> Vec<u8> {
    let mut bytes = vec![0; 20];
    for slot in 0..SAMPLE_SLOT_COUNT {
        // A header has the name, length, fine tuning, volume, loop start and loop length. Lengths are in 16-bit words.
        let word_count = if slot == 0 { SAMPLE_LENGTH as u16 / 2 } else { 0 };
        bytes.extend([0; 22]);
        bytes.extend(word_count.to_be_bytes());
        bytes.extend([0, 32, 0, 0]);
        bytes.extend(word_count.max(1).to_be_bytes());
    }
    // Every entry of the order list is pattern 0.
    bytes.extend([ORDER_COUNT, 0]);
    bytes.extend([0; 128]);
    bytes.extend(b"8CHN");
    for row in 0..ROW_COUNT {
        for channel in 0..CHANNEL_COUNT {
            if (row + channel).is_multiple_of(4) {
                bytes.extend(PERIODS[(row / 4 + 2 * channel) % PERIODS.len()].to_be_bytes());
                // The high half of this byte selects sample 1.
                bytes.extend([0x10, 0]);
            } else {
                bytes.extend([0, 0]);
                bytes.extend(VIBRATO);
            }
        }
    }
    // The sample is a sawtooth with a period of 32 values.
    bytes.extend((0..SAMPLE_LENGTH).map(|index| (index * 8) as u8));
    bytes
}
