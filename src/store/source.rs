//! Reading single values out of RON text, and saying where in it a mistake is.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use strum::VariantArray;

use super::raw::Raw;
use crate::model::{Game, HardLimit, Money, Refusal};
use crate::text;
use crate::text::number::parse_signed;

/// The parser's options. Optional values are written without `Some(…)`.
pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Whether the text is meant as a party file, even if it has mistakes. It must have `Party(` and
/// then a field, and that bracket must stay open or end the text. A spreadsheet row or a title such
/// as `Party (fund)` does not count.
pub fn is_party(text: &str) -> bool {
    let lines = text.lines().map(str::trim);
    let lines: Vec<&str> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    let is_field = |text: &str| {
        let is_name = |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
        text.split_once(':').is_some_and(|(name, _)| is_name(name))
    };
    let opens = |(index, line): (usize, &&str)| {
        let rest = line.strip_prefix("Party")?.trim_start().strip_prefix('(')?.trim_start();
        let next = lines.get(index + 1).copied();
        let mut depths = rest.char_indices().scan(1, |depth, (index, c)| {
            *depth += i64::from(c == '(') - i64::from(c == ')');
            Some((index, *depth))
        });
        let after =
            depths.find(|&(_, depth)| depth == 0).map(|(index, _)| rest[index + 1..].trim());
        let is_last = |after: &str| next.is_none() && (after.is_empty() || after.starts_with('/'));
        let first = if rest.is_empty() || rest.starts_with('/') { next? } else { rest };
        Some(after.is_none_or(is_last) && (is_field(first) || first.starts_with(')')))
    };
    lines.iter().enumerate().filter_map(opens).any(|opens| opens)
}

/// Words a parser error as `origin:line:column: what is wrong`, with the nearest right spelling.
pub fn explain(error: &SpannedError, origin: &str) -> Refusal {
    let what = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => text::unknown_word_message("field", found, *expected),
        Error::NoSuchEnumVariant { expected, found, .. } => text::unknown_word_message("word", found, *expected),
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing here"),
        Error::ExceededRecursionLimit => HardLimit::Nesting.to_string(),
        Error::ExpectedNamedStructLike("Party") | Error::ExpectedDifferentStructName { expected: "Party", .. } => {
            "this is not a party file, which starts with Party( (other formats are for `packmule import`)".into()
        }
        Error::Eof => "the file ends too soon: a bracket or a quote is not closed".into(),
        other => text::clip(&other.to_string(), 300),
    };
    let names_a_word =
        matches!(error.code, Error::NoSuchStructField { .. } | Error::NoSuchEnumVariant { .. });
    let at = if names_a_word { error.span.start } else { error.span.end };
    Refusal::new(what).at(format_args!("{origin}:{}:{}", at.line, at.col))
}

/// What is wrong, and the slice of the source that has it.
pub struct Mistake<'a> {
    at: Raw<'a>,
    why: Refusal,
}

impl Mistake<'_> {
    pub fn locate(self, source: &str, origin: &str) -> Refusal {
        let offset =
            (self.at.trim().get_ron().as_ptr() as usize).saturating_sub(source.as_ptr() as usize);
        let before = source.get(..offset).unwrap_or("");
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        self.why.at(format_args!("{origin}:{line}:{column}"))
    }
}

pub type ReadResult<'a, T> = Result<T, Mistake<'a>>;

pub trait Blame<T> {
    fn blame(self, at: Raw<'_>) -> ReadResult<'_, T>;
}

impl<T, E: Into<Refusal>> Blame<T> for Result<T, E> {
    fn blame(self, at: Raw<'_>) -> ReadResult<'_, T> {
        self.map_err(|error| Mistake { at, why: error.into() })
    }
}

/// Reads a field if it is there.
pub fn optional<'a, T>(
    raw: Option<Raw<'a>>,
    read: impl FnOnce(Raw<'a>) -> ReadResult<'a, T>,
) -> ReadResult<'a, Option<T>> {
    raw.map(read).transpose()
}

fn source_text(raw: Raw<'_>) -> &str {
    let text = raw.get_ron().trim();
    // Only a comment or a string has a slash, and `RawValue::trim` is too slow for every value.
    if text.contains('/') { raw.trim().get_ron() } else { text }
}

pub fn string(raw: Raw<'_>) -> ReadResult<'_, String> {
    let text = source_text(raw);
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Ok(plain.into()),
        _ => raw
            .into_rust()
            .map_err(|_| format!("expected text in quotes, not {}", text::clip(text, 40)))
            .blame(raw),
    }
}

pub fn text_or_empty(raw: Option<Raw<'_>>) -> ReadResult<'_, String> {
    Ok(optional(raw, string)?.unwrap_or_default())
}

pub fn price(raw: Raw<'_>, game: Game) -> ReadResult<'_, Money> {
    Money::parse(&scalar(raw)?, game).blame(raw)
}

/// Reads a quoted string, or a bare word or number.
pub fn scalar(raw: Raw<'_>) -> ReadResult<'_, String> {
    if source_text(raw).ends_with(['"', '#']) { string(raw) } else { Ok(source_text(raw).into()) }
}

pub fn parsed<T: std::str::FromStr<Err = Refusal>>(raw: Raw<'_>) -> ReadResult<'_, T> {
    scalar(raw)?.parse::<T>().blame(raw)
}

pub fn word<'a, T: VariantArray + ToString + Copy>(what: &str, raw: Raw<'a>) -> ReadResult<'a, T> {
    text::parse_enum_word(what, &scalar(raw)?).blame(raw)
}

pub fn flag(raw: Raw<'_>) -> ReadResult<'_, bool> {
    let text = scalar(raw)?;
    text.to_lowercase()
        .parse()
        .map_err(|_| text::unknown_word_message("value", &text, ["true", "false"]))
        .blame(raw)
}

pub fn number<T: TryFrom<i128>>(limit: HardLimit, raw: Raw<'_>) -> ReadResult<'_, T> {
    let text = scalar(raw)?;
    let number = parse_signed(&text)
        .ok_or_else(|| format!("expected a whole number, not {}", text::clip(&text, 40)))
        .blame(raw)?;
    limit.validate(number).blame(raw)
}

/// Reads a list of strings, or one string that `separator` divides.
pub fn strings(raw: Raw<'_>, separator: char) -> ReadResult<'_, Vec<String>> {
    raw.into_rust().or_else(|_| {
        Ok(string(raw)?
            .split(separator)
            .filter(|part| !part.is_empty())
            .map(String::from)
            .collect())
    })
}

/// Splits `Held(1)`, `Riding("Biscuit")` or `Worn` into its name and its argument.
pub fn tagged(raw: Raw<'_>) -> (&str, Option<Raw<'_>>) {
    let text = source_text(raw);
    match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((tag, argument)) => {
            // A line break that ends a comment must stay.
            let argument = argument.trim_end().strip_suffix(',').unwrap_or(argument);
            (tag.trim(), RawValue::from_ron(argument).ok())
        }
        None => (text.trim_matches('"'), None),
    }
}

pub fn flag_or(raw: Option<Raw<'_>>, default: bool) -> ReadResult<'_, bool> {
    Ok(optional(raw, flag)?.unwrap_or(default))
}

pub fn number_or<'a, T: TryFrom<i128>>(
    limit: HardLimit,
    raw: Option<Raw<'a>>,
    default: T,
) -> ReadResult<'a, T> {
    Ok(optional(raw, |raw| number(limit, raw))?.unwrap_or(default))
}

/// Reads a number that must be at least 1.
pub fn count_or<'a>(what: &'static str, raw: Option<Raw<'a>>, default: u32) -> ReadResult<'a, u32> {
    match (number_or(HardLimit::Number(what), raw, default)?, raw) {
        (0, Some(raw)) => Err(format!("{what} must be at least 1")).blame(raw),
        (count, _) => Ok(count),
    }
}
