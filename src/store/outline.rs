//! Finding where the parts and comments of a RON text are, since ron's parser drops comments. The
//! text is known to parse. It is read one level of brackets at a time, so parts with no comments
//! cost little.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

/// A field with its value, or an element of a list or a tuple.
#[derive(Clone, Default)]
pub struct RonPart<'a> {
    pub field: Option<&'a str>,
    pub span: Range<usize>,
    /// The range between its brackets, if it has any.
    pub inside: Option<Range<usize>>,
    pub has_comments_inside: bool,
}

/// The parts and comments directly inside one pair of brackets.
#[derive(Default)]
pub struct Bracketed<'a> {
    pub parts: Vec<RonPart<'a>>,
    pub comments: Vec<Range<usize>>,
    /// Where the closing bracket is.
    pub end: usize,
}

impl<'a> Bracketed<'a> {
    /// Reads from `start`, which is just after an opening bracket.
    pub fn at(text: &'a str, start: usize) -> Self {
        let bytes = text.as_bytes();
        let mut level = Self::default();
        let mut index = start;
        let mut open: Option<RonPart<'a>> = None;
        while let Some(&byte) = bytes.get(index).filter(|byte| !matches!(byte, b')' | b']')) {
            let from = index;
            index = token_end(bytes, from);
            if byte == b'/' {
                level.comments.push(from..index);
            } else if byte == b',' {
                level.parts.extend(open.take());
            } else if byte.is_ascii_graphic() {
                let part = open.get_or_insert(RonPart { span: from..index, ..RonPart::default() });
                if byte == b':' {
                    part.field = text.get(part.span.clone());
                } else if matches!(byte, b'(' | b'[') {
                    let (end, has_comments) = closing_bracket(bytes, index);
                    part.inside = Some(index..end);
                    part.has_comments_inside = has_comments;
                    index = bytes.len().min(end + 1);
                }
                part.span.end = index;
            }
        }
        level.parts.extend(open);
        Self { end: index, ..level }
    }
}

/// Finds the comments from `start` up to the party's opening bracket, or to the end of the text.
/// Returns them, and the position after that bracket. Attributes such as `#![enable(...)]` are
/// skipped.
pub fn comments_outside(text: &str, start: usize) -> (Vec<Range<usize>>, usize) {
    let bytes = text.as_bytes();
    let mut comments = vec![];
    let mut index = start;
    let mut in_attribute = false;
    while let Some(&byte) = bytes.get(index) {
        let from = index;
        index = token_end(bytes, from);
        match byte {
            b'/' => comments.push(from..index),
            b'[' | b']' => in_attribute = byte == b'[',
            b'(' if !in_attribute => break,
            _ => {}
        }
    }
    (comments, index)
}

/// Finds the end of the bracket that is open at `at`, and whether there is a comment on the way.
fn closing_bracket(bytes: &[u8], mut index: usize) -> (usize, bool) {
    let mut depth = 0usize;
    let mut has_comments = false;
    let is_mark = |byte: &u8| matches!(byte, b'(' | b')' | b'[' | b']' | b'"' | b'/');
    while let Some(skipped) = bytes[index..].iter().position(is_mark) {
        index += skipped;
        match bytes[index] {
            b'(' | b'[' => depth += 1,
            b')' | b']' if depth == 0 => return (index, has_comments),
            b')' | b']' => depth -= 1,
            mark => has_comments |= mark == b'/',
        }
        index = token_end(bytes, index);
    }
    (bytes.len(), has_comments)
}

/// The end of the string or comment that starts at `at`, or else the position of the next byte.
fn token_end(bytes: &[u8], index: usize) -> usize {
    let end = match &bytes[index..] {
        [b'"', ..] => string_end(bytes, index),
        [b'/', b'/', rest @ ..] => memchr(b'\n', rest).map(|length| index + 2 + length),
        [b'/', b'*', ..] => block_end(bytes, index),
        _ => Some(index + 1),
    };
    end.unwrap_or(bytes.len())
}

fn string_end(bytes: &[u8], quote: usize) -> Option<usize> {
    let hashes = bytes[..quote].iter().rev().take_while(|&&byte| byte == b'#').count();
    let mut index = quote + 1;
    if bytes[..quote - hashes].ends_with(b"r") {
        let close = [b"\"", &bytes[quote - hashes..quote]].concat();
        return Some(index + memmem::find(&bytes[index..], &close)? + close.len());
    }
    loop {
        index += memchr2(b'"', b'\\', bytes.get(index..)?)?;
        if bytes[index] == b'"' {
            return Some(index + 1);
        }
        index += 2;
    }
}

/// The end of a block comment, which may have others nested in it.
fn block_end(bytes: &[u8], mut index: usize) -> Option<usize> {
    let mut depth = 0usize;
    loop {
        (depth, index) = match bytes.get(index..index + 2)? {
            b"/*" => (depth + 1, index + 2),
            b"*/" if depth == 1 => return Some(index + 2),
            b"*/" => (depth - 1, index + 2),
            _ => (depth, index + 1),
        };
    }
}

/// The lists whose elements store their own comments, and so need no key.
pub const LISTS_WITH_OWN_COMMENTS: [&str; 6] =
    ["creatures", "vehicles", "places", "items", "contents", "attached"];

/// The key that tells an element from the others in its list: the values that name it, in lower
/// case.
pub fn key(text: &str, element: &RonPart<'_>) -> String {
    let Some(inside) = &element.inside else { return text[element.span.clone()].to_lowercase() };
    let fields = Bracketed::at(text, inside.start).parts;
    let value = |name: &&str| {
        let field = fields.iter().find(|part| part.field == Some(name))?;
        Some(text[field.span.clone()].split_once(':')?.1.trim().to_lowercase())
    };
    let parties = || ["from", "to"].iter().filter_map(value).collect();
    ["id", "item", "night", "name"].iter().find_map(value).unwrap_or_else(parties)
}
