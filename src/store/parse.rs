//! Running the parser over a party file's text, and saying why it failed if it did.

use std::sync::OnceLock;
use std::thread;

use memchr::memmem;

use super::read::{check_version, party};
use super::read_item::item;
use super::source::{explain, options};
use super::{raw, read_comments};
use crate::model::{Game, HardLimit, Item, Party, Refusal};

/// Parses a party file. `origin` is what error messages call the text.
pub fn parse(source: &str, origin: &str) -> Result<Party, Refusal> {
    let Some(mut party) = parse_in_halves(source) else {
        return parse_on_one_thread(source, origin);
    };
    read_comments::gather(source, &mut party);
    Ok(party)
}

/// Like `parse`, but slower for a long campaign. It suits a file that is read again and again, since
/// the allocator keeps what each new thread has used: 12 MB in the `phones` benchmark.
pub(super) fn parse_on_one_thread(source: &str, origin: &str) -> Result<Party, Refusal> {
    let mut party = parse_whole_text(source, origin)?;
    read_comments::gather(source, &mut party);
    Ok(party)
}

/// Parses a long campaign on two threads, cutting it between two entries, because ron's tokenizer
/// takes most of a launch. It returns `None` if the halves do not parse, so that any mistake is
/// reported by `parse_whole_text`.
fn parse_in_halves(source: &str) -> Option<Party> {
    const WORTH_A_THREAD: usize = 100_000;
    let middle = (source.len() > WORTH_A_THREAD).then_some(source.len() / 2)?;
    let cut = middle + memmem::find(&source.as_bytes()[middle..], b"\n        (time: ")?;
    let (early, late) = source.split_at_checked(cut)?;
    // Each thread adds the brackets that make its half a whole text.
    let late_text = OnceLock::new();
    thread::scope(|scope| {
        let late = || {
            let text: &String = late_text.get_or_init(|| format!("(ledger: [{late}"));
            options().from_str::<raw::Rest<'_>>(text).ok()
        };
        let late = thread::Builder::new().spawn_scoped(scope, late).ok()?;
        raw::start_counting();
        let early = format!("{early}\n])");
        let mut raw: raw::Party<'_> = options().from_str(&early).ok()?;
        let mut late = late.join().ok()??.ledger;
        raw.ledger.lines.append(&mut late.lines);
        raw.ledger.names.extend(late.names);
        HardLimit::Entries.check(raw.ledger.lines.len() as u64).ok()?;
        party(raw).ok()
    })
}

fn parse_whole_text(source: &str, origin: &str) -> Result<Party, Refusal> {
    raw::start_counting();
    let raw: raw::Party<'_> = options().from_str(source).map_err(|error| {
        // A later format may not parse as this one, and should say so rather than seem broken.
        let is_past_limit = raw::is_past_limit();
        let version =
            (!is_past_limit).then(|| options().from_str::<raw::Version>(source).ok()).flatten();
        match version.map(|raw| check_version(raw.version)) {
            Some(Err(refusal)) => refusal.at(origin),
            _ => conflict(source, origin).unwrap_or_else(|| explain(&error, origin)),
        }
    })?;
    party(raw).map_err(|mistake| mistake.locate(source, origin))
}

/// Reports the first conflict marker, if git has left an unfinished merge in the file.
fn conflict(source: &str, origin: &str) -> Option<Refusal> {
    let is_marker = |line: &str| {
        ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| line.starts_with(marker))
    };
    let (marker, number) = source.lines().zip(1..).find(|(line, _)| is_marker(line))?;
    let reason = format!(
        "{} is a conflict marker, from a merge that is not finished: settle the lines between the markers, and delete the markers",
        &marker[..7]
    );
    Some(Refusal::new(reason).at(format_args!("{origin}:{number}:1")))
}

/// Parses one item as it is written in a file's `catalog`.
pub fn parse_item(source: &str, game: Game) -> Result<Item, Refusal> {
    let raw: raw::Item<'_> =
        options().from_str(source).map_err(|error| explain(&error, "definition"))?;
    item(&raw, game).map_err(|mistake| mistake.locate(source, "definition"))
}
