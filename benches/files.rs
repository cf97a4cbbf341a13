//! Load, save and report at two sizes, ten times apart: time, and the most memory in use at once.
#![allow(clippy::unwrap_used)]

mod parties;

use divan::{AllocProfiler, Bencher};
use packmule::model::{Audience, Loads, Party};
use packmule::report::{Format, Sheet};
use packmule::store::{PartyFile, parse, to_ron};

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
    bencher.bench(|| Loads::of(&PartyFile::open(&path).unwrap().1));
}

#[divan::bench(args = STACKS)]
fn save(bencher: Bencher, stacks: usize) {
    let (folder, party) = (tempfile::tempdir().unwrap(), party(stacks));
    let mut file = PartyFile::new(&folder.path().join("party.ron"));
    bencher.bench_local(|| file.save(&party, false).unwrap());
}

#[divan::bench(args = STACKS)]
fn report(bencher: Bencher, stacks: usize) {
    let party = party(stacks);
    bencher.bench(|| Sheet::new(&party, Audience::GameMaster, None).render(Format::Text).unwrap());
}

fn main() {
    divan::main();
}
