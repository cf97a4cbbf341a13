//! Reading single values out of RON text, and saying where in it a mistake is.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use strum::VariantArray;

use super::raw::Raw;
use crate::model::number::parse_whole;
use crate::model::{Limit, Refusal};
use crate::text;

/// Optional values are written bare.
pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// `origin:line:column: what is wrong`, with the nearest right spelling.
pub fn explain(error: &SpannedError, origin: &str) -> Refusal {
    let what = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => text::unknown("field", found, *expected),
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing here"),
        Error::ExceededRecursionLimit => Limit::Nesting.to_string(),
        Error::ExpectedNamedStructLike("Party") | Error::ExpectedDifferentStructName { expected: "Party", .. } => {
            "this is not a party file, which starts with Party( (other formats are for `packmule import`)".into()
        }
        Error::Eof => "the file ends too soon: a bracket or a quote is not closed".into(),
        other => text::clip(&other.to_string(), 300),
    };
    let names_a_field = matches!(error.code, Error::NoSuchStructField { .. });
    let at = if names_a_field { error.span.start } else { error.span.end };
    Refusal::new(what).at(format_args!("{origin}:{}:{}", at.line, at.col))
}

/// A mistake, and the slice of the source that has it.
pub struct Fault<'a> {
    at: Raw<'a>,
    why: Refusal,
}

impl Fault<'_> {
    pub fn locate(self, source: &str, origin: &str) -> Refusal {
        let offset =
            (self.at.trim().get_ron().as_ptr() as usize).saturating_sub(source.as_ptr() as usize);
        let before = source.get(..offset).unwrap_or("");
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        self.why.at(format_args!("{origin}:{line}:{column}"))
    }
}

pub type Read<'a, T> = Result<T, Fault<'a>>;

pub trait Blame<T> {
    fn blame(self, at: Raw<'_>) -> Read<'_, T>;
}

impl<T, E: Into<Refusal>> Blame<T> for Result<T, E> {
    fn blame(self, at: Raw<'_>) -> Read<'_, T> {
        self.map_err(|why| Fault { at, why: why.into() })
    }
}

/// Reads a field if it is there.
pub fn optional<'a, T>(
    raw: Option<Raw<'a>>,
    read: impl FnOnce(Raw<'a>) -> Read<'a, T>,
) -> Read<'a, Option<T>> {
    raw.map(read).transpose()
}

fn spelled(raw: Raw<'_>) -> &str {
    let text = raw.get_ron().trim();
    // Only a comment or a string has a slash, and `RawValue::trim` is too slow for every value.
    if text.contains('/') { raw.trim().get_ron() } else { text }
}

pub fn string(raw: Raw<'_>) -> Read<'_, String> {
    let text = spelled(raw);
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Ok(plain.into()),
        _ => raw
            .into_rust()
            .map_err(|_| format!("expected text in quotes, not {}", text::clip(text, 40)))
            .blame(raw),
    }
}

/// A string's text, or a bare word or number as it stands.
pub fn scalar(raw: Raw<'_>) -> Read<'_, String> {
    if spelled(raw).ends_with(['"', '#']) { string(raw) } else { Ok(spelled(raw).into()) }
}

pub fn parsed<T: std::str::FromStr<Err = Refusal>>(raw: Raw<'_>) -> Read<'_, T> {
    scalar(raw)?.parse::<T>().blame(raw)
}

pub fn word<'a, T: VariantArray + ToString + Copy>(what: &str, raw: Raw<'a>) -> Read<'a, T> {
    text::word(what, &scalar(raw)?).blame(raw)
}

pub fn flag(raw: Raw<'_>) -> Read<'_, bool> {
    let text = scalar(raw)?;
    text.to_lowercase()
        .parse()
        .map_err(|_| text::unknown("value", &text, ["true", "false"]))
        .blame(raw)
}

pub fn number<T: TryFrom<i128>>(limit: Limit, raw: Raw<'_>) -> Read<'_, T> {
    let text = scalar(raw)?;
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let size = parse_whole(digits)
        .ok_or_else(|| format!("expected a whole number, not {}", text::clip(&text, 40)))
        .blame(raw)?;
    let size = i128::try_from(size).unwrap_or(i128::MAX);
    limit.admit(if text.starts_with('-') { -size } else { size }).blame(raw)
}

/// A list of strings, or one string that `separator` divides.
pub fn strings(raw: Raw<'_>, separator: char) -> Read<'_, Vec<String>> {
    raw.into_rust().or_else(|_| {
        Ok(string(raw)?
            .split(separator)
            .filter(|part| !part.is_empty())
            .map(String::from)
            .collect())
    })
}

/// The name and the argument of `Held(1)`, `Riding("Biscuit")` or `Worn`.
pub fn tagged(raw: Raw<'_>) -> (&str, Option<Raw<'_>>) {
    let text = spelled(raw);
    match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((tag, argument)) => {
            (tag.trim(), RawValue::from_ron(argument.trim_end().trim_end_matches(',')).ok())
        }
        None => (text.trim_matches('"'), None),
    }
}
