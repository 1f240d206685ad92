//! Splits a WAV file into its RIFF chunks.

/// A `data` size from this value up is the placeholder of a writer that could not seek. No imported file is as large.
const MIN_PLACEHOLDER_SIZE: usize = 1 << 30;

/// One chunk of a RIFF file.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) id: [u8; 4],
    pub(super) body: &'a [u8],
    /// The size in its header, which exceeds that of `body` if the file is truncated.
    pub(super) declared_size: usize,
}

/// Returns the `N` bytes at `offset` in `bytes`, if they are in range.
pub(super) fn read_array<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// Returns the chunks in `bytes`, which follow the file's header. The size in that header is often wrong, and is unused.
pub(super) fn split_chunks(mut bytes: &[u8]) -> Vec<Chunk<'_>> {
    let mut chunks: Vec<Chunk> = Vec::new();
    while let Some((id, mut size)) = read_header(bytes) {
        let rest = &bytes[8..];
        if &id == b"data" && (size >= MIN_PLACEHOLDER_SIZE || size == 0 && !starts_with_chunk(rest)) {
            size = find_rf64_data_size(&chunks).unwrap_or(rest.len());
        }
        let (body, rest) = rest.split_at(size.min(rest.len()));
        chunks.push(Chunk { id, body, declared_size: size });
        // A padding byte follows an odd size, but some writers omit it.
        let is_padded = size % 2 == 1 && !rest.is_empty() && !starts_with_chunk(rest);
        bytes = &rest[usize::from(is_padded)..];
    }
    chunks
}

/// Returns the id and the size of the chunk at the start of `bytes`.
fn read_header(bytes: &[u8]) -> Option<([u8; 4], usize)> {
    Some((read_array(bytes, 0)?, u32::from_le_bytes(read_array(bytes, 4)?) as usize))
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    read_header(bytes).is_some_and(|(id, size)| {
        &id == b"data" || id.iter().all(|byte| (b' '..=b'~').contains(byte)) && size <= bytes.len() - 8
    })
}

/// Returns the size of the `data` chunk that an RF64 file states in one of the earlier `chunks`.
fn find_rf64_data_size(chunks: &[Chunk]) -> Option<usize> {
    let sizes = chunks.first().filter(|chunk| &chunk.id == b"ds64")?;
    usize::try_from(u64::from_le_bytes(read_array(sizes.body, 8)?)).ok().filter(|size| *size > 0)
}
