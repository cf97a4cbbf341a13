//! Load, save, report and import at two sizes, ten times apart: time, and the most memory in use at once.
#![allow(clippy::unwrap_used)]

mod parties;

use std::path::PathBuf;
use std::time::Duration;

use divan::{AllocProfiler, Bencher};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use packmule::campaign::{Campaign, Environment};
use packmule::catalog::Catalog;
use packmule::import::{ImportOptions, ResentSheet, Source, game_of, import};
use packmule::model::{Audience, Edit, Game, Loads, Party, SheetChanges};
use packmule::report::ledger::LedgerQuery;
use packmule::report::{Format, gear_report, ledger_report, page};
use packmule::store::{PartyFile, SaveOptions, StateFolder, WriteLock, parse, to_ron};
use serde_json::json;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const STACKS: [usize; 2] = [1_000, 10_000];

fn party(stacks: usize) -> Party {
    parse(&parties::party(1, stacks / 100, stacks, 8, 0), "bench").unwrap()
}

#[divan::bench(args = STACKS)]
fn load(bencher: Bencher, stacks: usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("party.ron");
    std::fs::write(&path, to_ron(&party(stacks))).unwrap();
    bencher.bench(|| Loads::of(&PartyFile::open(&path, None).unwrap().1));
}

fn state(folder: &tempfile::TempDir) -> StateFolder {
    StateFolder(folder.path().join("state"))
}

/// With the wait for a turn, and the backup.
fn bench_saving(bencher: Bencher, mut file: PartyFile, party: &Party) {
    bencher.bench_local(|| {
        let lock = &WriteLock::wait(file.path(), Duration::ZERO).unwrap();
        file.save(party, SaveOptions { lock, now: Timestamp::now(), overwrite: false })
            .unwrap()
            .unwrap()
    });
}

#[divan::bench(args = STACKS)]
fn save(bencher: Bencher, stacks: usize) {
    let folder = tempfile::tempdir().unwrap();
    let party = party(stacks);
    bench_saving(
        bencher,
        PartyFile::new(&folder.path().join("party.ron"), Some(&state(&folder))),
        &party,
    );
}

#[divan::bench(args = STACKS)]
fn report(bencher: Bencher, stacks: usize) {
    let party = party(stacks);
    bencher.bench(|| {
        gear_report(&party, Audience::GameMaster, None, Format::Text, || TimeZone::UTC).unwrap()
    });
}

const ENTRIES: [usize; 2] = [10_000, 100_000];

fn campaign(entries: usize) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("party.ron");
    std::fs::write(&path, parties::campaign(entries)).unwrap();
    (folder, path)
}

#[divan::bench(args = ENTRIES, sample_count = 20)]
fn load_campaign(bencher: Bencher, entries: usize) {
    let (_folder, path) = campaign(entries);
    let environment = Environment { state: None, ..Environment::of_user() };
    bencher.bench(|| Campaign::<()>::open(&path, &environment).unwrap());
}

#[divan::bench(args = ENTRIES, sample_count = 20)]
fn save_campaign(bencher: Bencher, entries: usize) {
    let (folder, path) = campaign(entries);
    let (file, party) = PartyFile::open(&path, Some(&state(&folder))).unwrap();
    bench_saving(bencher, file, &party);
}

#[divan::bench(args = ENTRIES, sample_count = 20)]
fn ledger(bencher: Bencher, entries: usize) {
    let party = parse(&parties::campaign(entries), "bench").unwrap();
    let query = LedgerQuery::default();
    bencher.bench(|| {
        ledger_report(&party, Audience::GameMaster, &query, Format::Text, || TimeZone::UTC).unwrap()
    });
}

/// What a page adds to a save.
#[divan::bench(args = ENTRIES, sample_count = 20)]
fn players_page(bencher: Bencher, entries: usize) {
    let party = parse(&parties::campaign(entries), "bench").unwrap();
    bencher.bench(|| page::render(&party, Audience::Players, None, TimeZone::UTC));
}

const NAMES: [usize; 2] = [2_000, 20_000];

/// As the command does it for a new party: telling the game, and then taking each in as a new item.
#[divan::bench(args = NAMES, sample_count = 20)]
fn import_unknown_names(bencher: Bencher, names: usize) {
    let text: String = (0..names).map(|nth| format!("- Carved Oddment No{nth}\n")).collect();
    let sources = [Source::new("bench", text)];
    let options = ImportOptions::default();
    bencher.bench(|| {
        import(&Party::new("P", game_of(&sources, &options)), &sources, &options).unwrap()
    });
}

/// What a launch adds once every member's sheet is remembered. An edit does only those it touches.
#[divan::bench(args = STACKS)]
fn sheet_lists(bencher: Bencher, stacks: usize) {
    let party = party(stacks);
    let edit = Edit::tick_off(&party.members().collect::<Vec<_>>(), &party).unwrap();
    let party = party.apply(&Loads::of(&party), &edit).unwrap().party;
    bencher.bench(|| SheetChanges::of_party(&party));
}

const SHEET_ROWS: [usize; 2] = [50, 500];

/// A sheet on which a tenth of the things are new, and whose money does not add up, so that every
/// explanation is tried.
#[divan::bench(args = SHEET_ROWS, sample_count = 20)]
fn sync_sheet(bencher: Bencher, rows: usize) {
    let catalog = Catalog::new(Game::Pathfinder);
    let priced = catalog.items().filter(|item| item.price.is_some() && item.coin.is_none());
    let gear: Vec<_> = priced.take(rows).map(|item| (&item.name, 2)).collect();
    let sheet = |gear: &[_], gp: u32| {
        let build =
            json!({"name": "A", "abilities": {"str": 10}, "equipment": gear, "money": {"gp": gp}});
        [Source::new("bench", json!({ "build": build }).to_string())]
    };
    let options = ImportOptions { resent_sheet: ResentSheet::Sync, ..ImportOptions::default() };
    let first = import(&Party::default(), &sheet(&gear[rows / 10..], 900_000), &options).unwrap();
    let second = sheet(&gear, 1);
    bencher.bench(|| import(&first.outcome.party, &second, &options).unwrap());
}

fn main() {
    divan::main();
}
