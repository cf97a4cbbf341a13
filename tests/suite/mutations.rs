//! Damaged input is refused or read, and never panicked on. What is read saves and loads.

use std::io::{Cursor, Write};

use fastrand::Rng;
use packmule::catalog::{Catalog, Filter};
use packmule::import::{ImportOptions, Source, import};
use packmule::model::{Audience, Bulk, Capacity, Game, Loads, Money, Party};
use packmule::report::Format;
use packmule::store::{parse, sample, to_ron};

use crate::support::arbitrary::one_of;
use crate::support::{Successes, data, for_seeds, read, report};

const SPLINTERS: [&str; 36] = [
    "0",
    "-1",
    "7",
    "1000000",
    "1000000000",
    "99999999999999999999999999999999999999999",
    "0.5",
    "1e308",
    "-2147483648",
    "null",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"",
    "(",
    ")",
    "[",
    ",",
    ";",
    "\n",
    "\t",
    " ",
    "é",
    "İ",
    "大",
    "×",
    "\u{1b}",
    "gp",
    "L",
    "|",
    "~~",
    "\n  - ",
    "\n# ",
    "<",
    ":",
];

/// Mostly swaps one word or number for another, which leaves the syntax whole and so gets further in.
fn mutated(rng: &mut Rng, text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    let mut tokens: Vec<String> = runs.map(|run| run.iter().collect()).collect();
    for _ in 0..rng.usize(1..4) {
        let starts_with = |is: fn(char) -> bool| -> Vec<usize> {
            (0..tokens.len()).filter(|&at| tokens[at].starts_with(is)).chain([0]).collect()
        };
        let numbers = starts_with(char::is_numeric);
        let words = starts_with(char::is_alphabetic);
        let anywhere = rng.usize(..tokens.len());
        match rng.u8(..8) {
            0..3 => tokens[one_of(rng, &numbers)] = one_of(rng, &SPLINTERS[..14]).into(),
            3..5 => tokens[one_of(rng, &words)] = tokens[one_of(rng, &words)].clone(),
            5 => tokens[anywhere].clear(),
            _ => tokens[anywhere].push_str(one_of(rng, &SPLINTERS)),
        }
    }
    tokens.concat()
}

fn assert_is_whole(party: &Party) {
    let saved = to_ron(party);
    let loaded = parse(&saved, "saved").unwrap();
    assert_eq!((to_ron(&loaded), Loads::of(&loaded).value()), (saved, Loads::of(party).value()));
    for format in [Format::Text, Format::Csv] {
        report(party, Audience::Players, format);
    }
}

#[test]
fn party_files() {
    let files = [read(data("version-1.ron")), to_ron(&sample(Game::Pathfinder).unwrap())];
    let mut successes = Successes::default();
    for_seeds(2000, |rng| {
        let file = &files[rng.usize(..files.len())];
        let parsed = parse(&mutated(rng, file), "p.ron");
        successes.count(if parsed.is_ok() { "read" } else { "refused" });
        match parsed {
            Ok(party) => assert_is_whole(&party),
            Err(refusal) => assert!(refusal.to_string().starts_with("p.ron:"), "{refusal}"),
        }
    });
    successes.assert_at_least(200, "read refused");
}

#[test]
fn imports() {
    let mut paths: Vec<_> =
        std::fs::read_dir(data("import")).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut files: Vec<String> = paths.iter().map(read).collect();
    files.push(report(&sample(Game::Pathfinder).unwrap(), Audience::GameMaster, Format::Csv));
    let mut successes = Successes::default();
    for_seeds(5000, |rng| {
        let game = one_of(rng, &[Game::Pathfinder, Game::Starfinder]);
        let index = rng.usize(..files.len());
        let source = Source::new("source", mutated(rng, &files[index]));
        match import(&Party::new("P", game), &[source], &ImportOptions::default()) {
            Ok(imported) => {
                assert_is_whole(&imported.outcome.party);
                successes.count(&index.to_string());
            }
            Err(_) => successes.count("refused"),
        }
    });
    // Hephaistos is a format that is refused even when it is whole.
    let readable = (0..files.len())
        .filter(|&index| paths.get(index).is_none_or(|path| !path.ends_with("hephaistos.json")));
    readable.for_each(|index| successes.assert_at_least(50, &index.to_string()));
    successes.assert_at_least(1000, "refused");
}

/// The archive with some of its XML damaged, and checksums that still hold.
fn with_mutated_parts(rng: &mut Rng, archive: &[u8]) -> Vec<u8> {
    let mut whole = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut damaged = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..whole.len() {
        let mut part = whole.by_index(index).unwrap();
        let name = part.name().unwrap().to_string();
        let Ok(text) = std::io::read_to_string(&mut part) else { continue };
        let text = if text.is_empty() || rng.bool() { text } else { mutated(rng, &text) };
        damaged.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        damaged.write_all(text.as_bytes()).unwrap();
    }
    damaged.finish().unwrap().into_inner()
}

#[test]
fn workbooks() {
    let files = ["hoard.xlsx", "hoard.ods"]
        .map(|name| std::fs::read(data("workbooks").join(name)).unwrap());
    let mut successes = Successes::default();
    for_seeds(600, |rng| {
        let mut bytes = files[rng.usize(..files.len())].clone();
        let at = rng.usize(..bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1..4 => bytes[at] = rng.u8(..),
            _ => bytes = with_mutated_parts(rng, &bytes),
        }
        let source = Source::new("book", bytes);
        let imported = import(&Party::default(), &[source], &ImportOptions::default());
        successes.count(if imported.is_ok() { "read" } else { "refused" });
        imported.iter().for_each(|imported| assert_is_whole(&imported.outcome.party));
    });
    successes.assert_at_least(100, "read refused");
}

#[test]
fn prices_bulks_and_lines_of_loot() {
    let lines = [
        "3 gp 5 sp",
        "1,200 credits",
        "1.5 gp",
        "7 lb",
        "4L",
        "2x longsword",
        "- Longswords ×2",
        "Jade Idol (3 Bulk, 250 gp each)",
        "+1 striking cold iron longsword",
        "unidentified Scroll of Heal (Rank 2)",
        "Tamsin: 2 suits of chain mail, 14 days of rations and a purse (4 gp, 7 sp)",
        "The chest holds a longbow with 30 arrows, and 3 pearls worth 100 gp in all.",
    ];
    let catalog = Catalog::new(Game::Pathfinder);
    let mut successes = Successes::default();
    for_seeds(3000, |rng| {
        let line = one_of(rng, &lines);
        let text = mutated(rng, line);
        for game in [Game::Pathfinder, Game::Starfinder] {
            if let Ok(price) = Money::parse(&text, game) {
                assert_eq!(Money::parse(&price.show(game), game), Ok(price));
                successes.count("prices");
            }
        }
        if let Ok(bulk) = Bulk::from_bulk_or_weight(&text) {
            assert_eq!(bulk.to_string().parse(), Ok(bulk));
            successes.count("bulks");
        }
        if let Ok(capacity) = text.parse::<Capacity>() {
            assert_eq!(capacity.to_string().parse(), Ok(capacity));
            successes.count("capacities");
        }
        if rng.u8(..10) == 0 && catalog.search(&text, &Filter::default()).count() > 0 {
            successes.count("searches");
        }
        let source = Source::new("line", text);
        if let Ok(imported) = import(&Party::default(), &[source], &ImportOptions::default()) {
            assert_is_whole(&imported.outcome.party);
            successes.count("lines");
        }
    });
    successes.assert_at_least(20, "prices bulks capacities searches");
    successes.assert_at_least(1500, "lines");
}
