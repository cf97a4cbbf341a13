//! Loot as plain text, one thing to a line: `2x longsword`, `- Longswords ×2`, `1,200 gp`.

use super::intake::{Intake, Thing};
use crate::catalog::split_count;
use crate::model::{Bulk, Category, Coin, Limit, Money, Refusal, Stack};
use crate::report::spreadsheet::Heading;
use crate::text::name::plain;
use crate::text::number::{Decimal, parse_whole};

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

pub fn read(text: &str, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let text = plain(text).replace("\r\n", "\n");
    Limit::Stacks.check(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).count())?;
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim).collect();
    let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
    let mut stacks = Vec::new();
    for (index, line) in
        lines.iter().enumerate().filter(|(_, line)| line.contains(char::is_alphanumeric))
    {
        let is_heading = line.starts_with("# ")
            || line.starts_with("##")
            || line.starts_with("```")
            || line.trim_end_matches('*').ends_with(':');
        if is_heading || (index == first && is_title(&lines[first..], intake)) {
            intake.remark(format!("line {}, \"{line}\", is taken for a heading", index + 1));
            continue;
        }
        let read = read_line(bare(line), intake)
            .map_err(|refusal| refusal.at(format_args!("line {}", index + 1)))?;
        stacks.extend(read);
    }
    if stacks.is_empty() {
        return Err(Refusal::new("there is nothing in it to import"));
    }
    let holder = intake.loot_holder()?;
    intake.tell_loot(holder, stacks.len());
    let found = |stack| (Stack { owner: intake.tag_of_loot(holder, &stack, None), ..stack }, None);
    intake.give(holder, stacks.into_iter().map(found).collect())
}

/// Whether the first line is no thing, and is set apart from the rest as a title is.
fn is_title(lines: &[&str], intake: &Intake<'_>) -> bool {
    let [title, next, rest @ ..] = lines else { return false };
    let is_plain =
        bare(title) == *title && quantified(title).is_ok_and(|(count, _)| count.is_none());
    let is_underlined = !next.is_empty() && !next.contains(char::is_alphanumeric);
    let is_dense = rest.windows(2).any(|pair| pair.iter().all(|line| !line.is_empty()));
    let mut others = lines[1..].iter().filter(|line| !line.is_empty()).peekable();
    let heads_bullets = others.peek().is_some() && others.all(|line| bare(line) != *line);
    let is_set_apart = is_underlined || (next.is_empty() && is_dense) || heads_bullets;
    is_plain
        && intake.catalog.identify(title).is_none()
        && (is_set_apart || matches!(Heading::read(title), Some(Heading::Item | Heading::Name)))
}

/// A line without its bullet, number, check box or emphasis.
fn bare(line: &str) -> &str {
    let numbered = line.split_once(['.', ')']).filter(|(number, rest)| {
        number.len() <= 3 && number.parse::<u32>().is_ok() && rest.starts_with(' ')
    });
    let line = numbered.map_or(line, |(_, rest)| rest);
    let line = line.strip_prefix("+ ").unwrap_or(line);
    let is_negative =
        line.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let line = if is_negative {
        line
    } else {
        line.trim_start_matches(['-', '*', '•', '◦', '·', '–', '—', '>', ' ', '\t'])
    };
    let line = ["[ ]", "[x]", "[X]"]
        .iter()
        .find_map(|check_box| line.strip_prefix(check_box))
        .unwrap_or(line);
    line.trim_matches(['*', '_', '`', ' ', '\t']).trim_end_matches([',', ';', '.'])
}

/// The count, before or after the name, and the name.
fn quantified(line: &str) -> Result<(Option<u128>, &str), Refusal> {
    if let (Some(count), name) = split_count(line) {
        return Ok((Some(count), name));
    }
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = first.trim_end_matches(['x', '×']);
    if !rest.is_empty()
        && number.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_digit() || ".,-".contains(c))
    {
        Decimal::parse(number.trim_start_matches('-'))?;
        return Err(format!("\"{first}\" is not a quantity: write a whole number from 1").into());
    }
    if let Some(index) = NUMBERS
        .iter()
        .position(|word| word.eq_ignore_ascii_case(first))
        .filter(|_| !rest.is_empty())
    {
        return Ok((Some(index as u128 + 1), rest));
    }
    let open = line.strip_suffix(')').unwrap_or(line);
    let name = open
        .trim_end_matches(['x', '×'])
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    let digits = open[name.len()..].trim_end_matches(['x', '×']);
    let times = [" x", " X", "×", "*", "(x", "(×", "(", ":", ",", " -"]
        .iter()
        .find_map(|sign| name.trim_end().strip_suffix(sign));
    let name = times.or(Some(name).filter(|name| {
        digits.starts_with(',') || name.ends_with('\t') || open.ends_with(['x', '×'])
    }));
    Ok(match (parse_whole(digits.trim_start_matches(',')), name) {
        (Some(count), Some(name)) if !name.trim().is_empty() => {
            (Some(count), name.trim_end_matches(['(', ' ', '\t', '*']))
        }
        _ => (None, line),
    })
}

/// Each coin in a line of nothing but money, such as `3 gp, 5 sp`.
fn coins(line: &str, intake: &Intake<'_>) -> Option<Vec<(Coin, u128)>> {
    let mut piles = Vec::new();
    let mut rest = line;
    while !rest.is_empty() {
        let word = rest.find(char::is_alphabetic)?;
        let end = rest[word..]
            .find(|c: char| c.is_ascii_digit())
            .map_or(rest.len(), |length| word + length);
        let coin = Coin::named(
            rest[word..end].trim().trim_end_matches("and").trim_end_matches([',', '+', ' ']),
        )?;
        piles.push((
            Some(coin).filter(|coin| intake.game().coins().contains(coin))?,
            parse_whole(&rest[..word])?,
        ));
        rest = &rest[end..];
    }
    Some(piles).filter(|piles| piles.iter().any(|&(_, count)| count > 0))
}

/// Takes `(250 gp)`, `(2 Bulk, 30 gp each)` or `worth 250 gp` off the end of a line.
fn appraised<'a>(line: &'a str, intake: &Intake<'_>) -> (&'a str, Option<Bulk>, Option<Money>) {
    let bracketed = line.strip_suffix(')').and_then(|open| open.rsplit_once('('));
    let tails = bracketed
        .into_iter()
        .chain([" worth ", " - ", " – ", " — "].iter().filter_map(|sign| line.rsplit_once(sign)));
    for (name, tail) in tails {
        let (mut bulk, mut price) = (None, None);
        let mut is_fact = |part: &str| {
            let part =
                part.trim().trim_start_matches("worth ").trim_end_matches(" each").to_lowercase();
            let is_measured = part.contains(char::is_alphabetic);
            let as_price = Money::parse(&part, intake.game()).ok().filter(|_| is_measured);
            let as_bulk = Bulk::from_bulk_or_weight(part.trim_start_matches("bulk "))
                .ok()
                .filter(|_| is_measured && part != "light");
            (bulk, price) = (as_bulk.or(bulk), as_price.or(price));
            as_price.is_some() || as_bulk.is_some()
        };
        if tail.split(", ").all(&mut is_fact) && !name.trim().is_empty() {
            return (name.trim_end_matches([' ', ',']), bulk, price);
        }
    }
    (line, None, None)
}

fn read_line(line: &str, intake: &mut Intake<'_>) -> Result<Vec<Stack>, Refusal> {
    let money = coins(line, intake).or_else(|| {
        let is_money =
            line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(char::is_alphabetic);
        let amount = Money::parse(line, intake.game())
            .ok()
            .filter(|&amount| is_money && amount > Money::ZERO)?;
        Some(amount.in_coins(intake.game(), intake.game().standard_coin()))
    });
    if let Some(piles) = money {
        return Ok(piles
            .into_iter()
            .map(|(coin, count)| intake.coins(coin, count))
            .collect::<Result<Vec<_>, _>>()?
            .concat());
    }
    // A name may start or end with a number: Ten-Foot Pole, Weapon Potency (+1).
    if intake.catalog.spelled(line).is_some()
        && quantified(line)
            .map_or(true, |(_, name)| intake.catalog.identify(name).is_none() || name == line)
    {
        return Ok(vec![intake.stack(&Thing::new(line, 1))?]);
    }
    let (line, bulk, price) = appraised(line, intake);
    let (count, name) = quantified(line)?;
    let name = ["a ", "an ", "A ", "An "]
        .iter()
        .find_map(|article| name.strip_prefix(article))
        .unwrap_or(name);
    let qty: u32 = Limit::Quantity.admit(count.unwrap_or(1))?;
    if qty == 0 || name.is_empty() {
        return Err(format!("\"{line}\" needs a name and a quantity of at least 1").into());
    }
    let category = price.map(|_| Category::Treasure);
    let mut stack = intake.stack(&Thing { bulk, price, category, ..Thing::new(name, qty) })?;
    if stack.item.coin.is_none() {
        stack.bulk =
            bulk.filter(|&bulk| bulk != stack.unit_bulk(false) && bulk != stack.unit_bulk(true));
        let game = intake.game();
        let usual = [stack.quoted_price(game), stack.value_of(1, game).rounded_down()];
        let price = price.filter(|price| !usual.contains(price));
        stack.price = price.map(|price| intake.bare_price(&stack, price));
    }
    Ok(vec![stack])
}
