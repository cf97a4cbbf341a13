//! Whole numbers as people write them, with separators between the thousands.

/// Writes `1200` as `1,200`.
pub fn with_separators(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Reads `1200`, `1,200`, `1 200` or `1_200`. A number that is too big becomes `u128::MAX`, so that
/// the caller's own limit refuses it with a message that names the limit.
pub fn parse_whole(text: &str) -> Option<u128> {
    let groups: Vec<&str> =
        text.trim().split([',', '_', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    let digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let (first, rest) = groups.split_first()?;
    let leads = rest.is_empty() || (first.len() <= 3 && !first.starts_with('0'));
    let well_formed =
        groups.iter().all(digits) && leads && rest.iter().all(|group| group.len() == 3);
    well_formed.then(|| groups.concat().parse().unwrap_or(u128::MAX))
}

/// A number that may have a fraction, kept exact as `scaled / scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    scaled: u128,
    scale: u128,
}

impl Decimal {
    pub fn whole(number: u128) -> Self {
        Self { scaled: number, scale: 1 }
    }

    /// Reads a whole number, `1.5`, `1,5` or `1.250,50`. `1.200` is refused: it is 1,200 in much of
    /// the world.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let dotted = |text: &str| parse_whole(&text.replace('.', " "));
        let has_only_dots = text.matches('.').count() > 1 && !text.contains(',');
        if let Some(number) = if has_only_dots { dotted(text) } else { parse_whole(text) } {
            return Ok(Self::whole(number));
        }
        let unreadable = || format!("\"{text}\" is not a number");
        let (whole, fraction) = text.rsplit_once(['.', ',']).ok_or_else(unreadable)?;
        let units = match whole {
            "" => Some(0),
            _ if text[whole.len()..].starts_with(',') => dotted(whole),
            _ => parse_whole(whole),
        };
        let units = units.ok_or_else(unreadable)?;
        let part: u32 = fraction.parse().map_err(|_| unreadable())?;
        if fraction.len() > 9 || fraction.starts_with('+') {
            return Err(unreadable());
        }
        if fraction.len() == 3 && (1..1000).contains(&units) {
            return Err(format!(
                "\"{text}\" could mean {whole}{fraction} or a decimal: write it without the separator"
            ));
        }
        let scale = 10u128.pow(fraction.len() as u32);
        Ok(Self { scaled: units.saturating_mul(scale).saturating_add(part.into()), scale })
    }

    /// This number times `factor`, if that is a whole number.
    pub fn times_exactly(self, factor: u128) -> Option<u128> {
        let Some(product) = self.scaled.checked_mul(factor) else { return Some(u128::MAX) };
        product.is_multiple_of(self.scale).then(|| product / self.scale)
    }

    /// This number times `factor`, rounded down.
    pub fn times(self, factor: u128) -> u128 {
        self.scaled.saturating_mul(factor) / self.scale
    }
}

/// Reads a whole number, which a spreadsheet may write as `3.0`. `figure` is `cell` without its
/// signs.
pub fn parse_whole_cell(cell: &str, figure: &str) -> Result<u128, String> {
    let number = Decimal::parse(figure)?;
    number.times_exactly(1).ok_or_else(|| format!("\"{cell}\" is not a whole number"))
}

/// A title with how many there are, unless there is one: `Torch ×5`.
pub fn with_count(title: &str, count: u128) -> String {
    if count == 1 { title.into() } else { format!("{title} ×{}", with_separators(count)) }
}

/// A count with its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_separators(count as u64), if count == 1 { "" } else { "s" })
}

/// A number as a rank: `1st`, `12th`, `22nd`.
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// A count as a sentence has it: in words up to ten, and in figures beyond.
pub fn in_words(count: u64) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let word = usize::try_from(count).ok().and_then(|index| WORDS.get(index));
    word.map_or_else(|| with_separators(count), |&word| word.into())
}

/// Reads a whole number that may have a sign. A number that is too big becomes the largest
/// possible, as in `parse_whole`.
pub fn parse_signed(text: &str) -> Option<i128> {
    let size = parse_whole(text.strip_prefix(['+', '-']).unwrap_or(text))?;
    let size = i128::try_from(size).unwrap_or(i128::MAX);
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_may_be_separated_in_several_ways_but_only_in_threes() {
        for text in ["1200", "1,200", "1 200", "1_200", "1'200", " 1\u{a0}200 "] {
            assert_eq!(parse_whole(text), Some(1200), "{text}");
        }
        for text in ["", "1,20", "12,00", "1200,000", "0,200", "1.5", "-3"] {
            assert_eq!(parse_whole(text), None, "{text}");
        }
        assert_eq!(with_separators(1_234_567_u32), "1,234,567");
    }

    #[test]
    fn a_fraction_takes_a_point_or_a_comma_unless_it_could_be_thousands() {
        let hundredths = |text| Decimal::parse(text).map(|number| number.times_exactly(100));
        assert_eq!(hundredths("1.5"), Ok(Some(150)));
        assert_eq!(hundredths("1,5"), Ok(Some(150)));
        assert_eq!(hundredths("1.250,50"), Ok(Some(125_050)));
        assert_eq!(hundredths("0.005"), Ok(None));
        assert!(hundredths("1.200").unwrap_err().contains("could mean 1200"));
    }
}
