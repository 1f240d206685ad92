//! Line iteration that accepts every common line ending.

/// An iterator over lines that end with LF, CRLF or CR.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    rest: Option<&'a str>,
    /// The 1-based number of the last line returned.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: Some(text), number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.take().filter(|text| !text.is_empty())?;
        self.number += 1;
        let Some(end) = text.bytes().position(|byte| byte == b'\n' || byte == b'\r') else { return Some(text) };
        self.rest = Some(&text[end + if text[end..].starts_with("\r\n") { 2 } else { 1 }..]);
        Some(&text[..end])
    }
}
