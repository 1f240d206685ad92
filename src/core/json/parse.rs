//! The parser, which turns JSON text into a tree and resolves its tagged objects.

use std::borrow::Cow;

use serde::de::Error as _;

use super::{Error, MAX_DEPTH};

pub(super) enum Node<'a> {
    Null,
    Bool(bool),
    /// The text of a number, which is converted when its type is known.
    Number(Cow<'a, str>),
    String(Cow<'a, str>),
    Some(Box<Node<'a>>),
    Array(Vec<Node<'a>>),
    Map(Vec<(Node<'a>, Node<'a>)>),
}

pub(super) fn create_depth_error() -> Error {
    Error::custom(format_args!("the value is nested more than {MAX_DEPTH} levels deep"))
}

pub(super) fn parse_text(text: &str) -> Result<Node<'_>, Error> {
    let mut parser = Parser { rest: text };
    let node = parser.parse_value(0)?;
    if parser.rest.trim_ascii().is_empty() { Ok(node) } else { Err(parser.create_syntax_error()) }
}

/// Returns the byte range of the value at `path` in `text`, which must be valid JSON.
pub(super) fn locate_value(text: &str, path: &str) -> Option<std::ops::Range<usize>> {
    let mut parser = Parser { rest: text };
    for segment in path.split('.') {
        parser.enter_item(segment)?;
    }
    let start = text.len() - parser.rest.len();
    parser.parse_value(0).ok()?;
    Some(start..text.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn create_syntax_error(&self) -> Error {
        Error::custom(format_args!("invalid JSON at {}", crate::Problem::quote(self.rest)))
    }

    /// Consumes any whitespace, and then `token` if it is next.
    fn skip_token(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect_token(&mut self, token: &str) -> Result<(), Error> {
        if self.skip_token(token) { Ok(()) } else { Err(self.create_syntax_error()) }
    }

    /// Advances to the item of the next array or object that has the index or key `name`.
    fn enter_item(&mut self, name: &str) -> Option<()> {
        let is_object = self.skip_token("{");
        if !is_object {
            self.expect_token("[").ok()?;
        }
        for index in 0_usize.. {
            let is_match = if is_object { self.parse_string().ok()? == name } else { name.parse() == Ok(index) };
            if is_object {
                self.expect_token(":").ok()?;
            }
            if is_match {
                break;
            }
            self.parse_value(0).ok()?;
            self.expect_token(",").ok()?;
        }
        Some(())
    }

    fn parse_value(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        self.rest = self.rest.trim_ascii_start();
        match self.rest.as_bytes().first() {
            Some(b'[' | b'{') if depth == MAX_DEPTH => Err(create_depth_error()),
            Some(b'[') => self.parse_items("]", |parser| parser.parse_value(depth + 1)).map(Node::Array),
            Some(b'{') => self.parse_object(depth + 1),
            Some(b'"') => self.parse_string().map(Node::String),
            Some(b'n') => self.expect_token("null").map(|()| Node::Null),
            Some(b't') => self.expect_token("true").map(|()| Node::Bool(true)),
            Some(b'f') => self.expect_token("false").map(|()| Node::Bool(false)),
            Some(b'-' | b'0'..=b'9') => {
                let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
                let (number, rest) = self.rest.split_at(self.rest.bytes().take_while(is_numeric).count());
                self.rest = rest;
                Ok(Node::Number(number.into()))
            }
            _ => Err(self.create_syntax_error()),
        }
    }

    /// Parses the comma-separated items between the next character and `closing`.
    fn parse_items<T>(
        &mut self,
        closing: &str,
        mut parse_item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        while !self.skip_token(closing) {
            if !items.is_empty() {
                self.expect_token(",")?;
            }
            items.push(parse_item(self)?);
        }
        Ok(items)
    }

    fn parse_string(&mut self) -> Result<Cow<'a, str>, Error> {
        let quoted = self.rest.trim_ascii_start();
        self.expect_token("\"")?;
        if let Some((text, rest)) = self.rest.split_once('"').filter(|(text, _)| !text.contains('\\')) {
            self.rest = rest;
            return Ok(text.into());
        }
        let mut strings = serde_json::Deserializer::from_str(quoted).into_iter::<String>();
        let text = strings.next().and_then(Result::ok).ok_or_else(|| self.create_syntax_error())?;
        self.rest = &quoted[strings.byte_offset()..];
        Ok(text.into())
    }

    fn parse_object(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        let mut entries = self.parse_items("}", |parser| {
            let key = parser.parse_string()?;
            parser.expect_token(":")?;
            Ok((key, parser.parse_value(depth)?))
        })?;
        if matches!(&entries[..], [(key, _)] if matches!(&**key, "$float" | "$map" | "$some")) {
            let (tag, content) = entries.remove(0);
            return resolve_tag(&tag, content).ok_or_else(|| Error::custom(format_args!("invalid {tag} object")));
        }
        let unescape = |key: Cow<'a, str>| if key.starts_with("$$") { key[1..].to_owned().into() } else { key };
        Ok(Node::Map(entries.into_iter().map(|(key, value)| (Node::String(unescape(key)), value)).collect()))
    }
}

fn resolve_tag<'a>(tag: &str, content: Node<'a>) -> Option<Node<'a>> {
    let split_pair = |pair| match pair {
        Node::Array(items) => <[Node; 2]>::try_from(items).ok().map(Into::into),
        _ => None,
    };
    match (tag, content) {
        ("$some", content) => Some(Node::Some(Box::new(content))),
        ("$float", Node::String(text)) => Some(Node::Number(text)),
        ("$map", Node::Array(pairs)) => pairs.into_iter().map(split_pair).collect::<Option<_>>().map(Node::Map),
        _ => None,
    }
}
