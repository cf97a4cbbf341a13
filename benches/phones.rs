//! Twelve phones on loopback and a five-year campaign, served by the real binary: first from its
//! screen, and then by `packmule serve`. Memory and CPU time are read from `/proc`, so this is for Linux.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod measure;
mod parties;
#[allow(dead_code)]
#[path = "../tests/suite/support/phone.rs"]
mod phone;
#[allow(dead_code)]
#[path = "../tests/suite/support/pty.rs"]
mod pty;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use measure::{resources, tell};
use packmule::campaign::{Campaign, Environment, Undo};
use packmule::model::{Edit, Holder, Loads, Money, Owner, Party, PurseAmount, Worth};
use packmule::store::{parse, to_ron};
use phone::Phone;
use portable_pty::CommandBuilder;
use pty::Pty;

const PHONES: usize = 12;
const TIMED_TAPS: usize = 120;
const REQUESTS_EACH: usize = 100;
const COMMANDS: usize = 5;
const BINARY: &str = env!("CARGO_BIN_EXE_packmule");

/// The sample party after 10,000 entries, with copies of its members to make twelve, and money for all.
fn campaign() -> Party {
    let party = parse(&parties::campaign(10_000), "bench").unwrap();
    let members: Vec<Holder> = party.members().cloned().collect();
    let mut campaign: Campaign =
        Campaign::new(party, &Environment { state: None, ..Environment::of_user() });
    let mut edits = Vec::new();
    for nth in 0..PHONES {
        let like = &members[nth % members.len()];
        let stacks = like.stacks.iter().map(|stack| stack.copy(stack.qty)).collect();
        let copy = Holder { stacks, ..like.named(&format!("Member {nth}")) };
        let id = if nth < members.len() { like.id } else { copy.id };
        edits.extend((id == copy.id).then(|| Edit::AddHolder(Box::new(copy))));
        edits.push(Edit::Receive(PurseAmount::new(Owner::Member(id), Money(1_000))));
    }
    for edit in edits {
        campaign.submit(campaign.request(edit).forced(), Undo::Never).unwrap();
    }
    campaign.party().clone()
}

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(args)
        .current_dir(folder)
        .env("XDG_STATE_HOME", folder.join("state"))
        .stdout(Stdio::piped());
    command
}

/// Has each phone do what its script does: fetch the page at each event. Each then sends the time.
fn listen(phones: &[Phone]) -> Receiver<Instant> {
    let (sender, arrivals) = mpsc::channel();
    for phone in phones {
        let (phone, sender) = (phone.clone(), sender.clone());
        std::thread::spawn(move || {
            let (events, stamps) = mpsc::channel();
            let stream = phone.listen();
            std::thread::spawn(move || stream.into_iter().try_for_each(|stamp| events.send(stamp)));
            while stamps.recv().is_ok() {
                // One fetch makes up for all the events that came during the last.
                stamps.try_iter().for_each(drop);
                phone.page();
                _ = sender.send(Instant::now());
            }
        });
    }
    arrivals.iter().take(PHONES).for_each(drop);
    arrivals
}

/// Times each tap until all twelve phones have the new page, and `reaches_terminal` has returned.
fn time_taps(
    phones: &[Phone],
    arrivals: &Receiver<Instant>,
    mut reaches_terminal: impl FnMut(&str),
) -> Vec<Duration> {
    let time = |nth: usize| {
        let phone = &phones[nth % PHONES];
        let paying = phone.page().button("Pay").with("amount", "1 cp");
        let start = Instant::now();
        reaches_terminal(phone.send(&paying).notice().trim_end_matches('.'));
        let shown = Instant::now();
        let took = arrivals.iter().take(PHONES).fold(shown, Instant::max) - start;
        // Taps fall at every point of the quarter second after which a recovery copy is written.
        std::thread::sleep(Duration::from_millis(50 + 37 * nth as u64 % 250));
        took
    };
    (0..TIMED_TAPS).map(time).collect()
}

/// All the phones pay at once, each payment with a note of its own and every tenth sent twice.
/// Meanwhile a command imports loot, and `keeper` is called again and again.
fn crowd(folder: &Path, phones: &[Phone], mut keeper: impl FnMut()) {
    let start = Instant::now();
    std::thread::scope(|scope| {
        let pay = |(index, phone): (usize, &Phone)| {
            let phone = phone.clone();
            scope.spawn(move || {
                let mut page = phone.page();
                let mut paid = 0;
                while paid < REQUESTS_EACH {
                    let paying = page
                        .button("Pay")
                        .with("amount", "1 cp")
                        .with("note", &format!("tap {index} {paid}"));
                    page = phone.send(&paying);
                    assert!(
                        page.status == 200 || page.notice().contains("has changed"),
                        "{}",
                        page.notice()
                    );
                    if page.status == 200 && paid % 10 == 0 {
                        page = phone.send(&paying);
                        assert_eq!(page.notice(), "That was done already.");
                    }
                    paid += usize::from(page.status == 200);
                }
            })
        };
        let mut threads: Vec<_> = phones.iter().enumerate().map(pay).collect();
        threads.push(scope.spawn(|| {
            for _ in 0..COMMANDS {
                let importing =
                    command(folder, &["import", "loot.txt", "--into", "p.ron", "--to", "Hoard"])
                        .output();
                assert!(importing.unwrap().status.success());
                std::thread::sleep(Duration::from_millis(500));
            }
        }));
        while threads.iter().any(|thread| !thread.is_finished()) {
            keeper();
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    println!(
        "{} requests and {COMMANDS} commands took {:.2?}",
        PHONES * REQUESTS_EACH,
        start.elapsed()
    );
}

/// Checks the saved file against all that was sent. The keeper received 1 gp `receipts` times.
fn audit(folder: &Path, before: &Party, receipts: usize) {
    let after = parse(&std::fs::read_to_string(folder.join("p.ron")).unwrap(), "p.ron").unwrap();
    let mut notes: Vec<_> = after
        .ledger
        .entries()
        .map(|entry| &entry.note)
        .filter(|note| note.starts_with("tap"))
        .collect();
    let count = notes.len();
    notes.sort();
    notes.dedup();
    assert_eq!([count, notes.len()], [PHONES * REQUESTS_EACH; 2]);
    let money = |party: &Party| {
        let worth = Worth::of(party, &Loads::of(party));
        party.owners().map(|owner| worth.money(owner).0 as usize).sum::<usize>()
    };
    assert_eq!(money(&after), money(before) + 100 * (COMMANDS + receipts) - count - TIMED_TAPS);
    println!("nothing lost or doubled, beside {receipts} edits by the keeper");
}

fn from_the_screen(folder: &Path, before: &Party) {
    let mut launch = CommandBuilder::new(BINARY);
    launch.arg("p.ron");
    launch.cwd(folder);
    launch.env("XDG_STATE_HOME", folder.join("state"));
    launch.env("XDG_CONFIG_HOME", folder.join("config"));
    let mut pty = Pty::spawn(launch);
    pty.until_it_shows("? help").send("\x10").until_it_shows("only this computer").send("o");
    let mut phones = Vec::new();
    for member in before.members() {
        pty.until_it_shows(&format!("{}: http://", member.name));
        while pty.read(Duration::from_millis(40)).is_some() {}
        let screen = pty.terminal.screen().contents();
        phones.push(Phone::new(
            screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap(),
        ));
        pty.send("\x1b[B");
    }
    pty.send("\x1bOQ").until_it_shows("Creatures");

    let arrivals = listen(&phones);
    let times = time_taps(&phones, &arrivals, |story| _ = pty.until_it_shows(story));
    tell("the screen: a tap reaches the terminal and every phone", times, None);
    resources(pty.child.process_id().unwrap());

    let mut receipts = 0;
    crowd(folder, &phones, || {
        // Keys that come together would be taken for a paste.
        for key in ["$", "r", "1"] {
            pty.send(key);
            std::thread::sleep(Duration::from_millis(100));
        }
        pty.until_it_shows("Wages");
        // The form is refused once for each time that the member's phone has changed that purse.
        while pty.terminal.screen().contents().contains("Wages") {
            pty.send("\r").until(|screen| {
                screen.contents().contains("try again") || !screen.contents().contains("Wages")
            });
            std::thread::sleep(Duration::from_millis(100));
            while pty.read(Duration::ZERO).is_some() {}
        }
        receipts += 1;
    });
    std::thread::sleep(Duration::from_secs(1));
    pty.send("\x13").until_it_shows("Saved");
    audit(folder, before, receipts);
    resources(pty.child.process_id().unwrap());
}

fn from_the_command(folder: &Path, before: &Party) {
    let mut server = command(folder, &["serve", "p.ron", "--listen", "127.0.0.1:0"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(server.stdout.take().unwrap()).lines().take(PHONES);
    let phones: Vec<_> =
        lines.map(|line| Phone::new(line.unwrap().split_once('\t').unwrap().1)).collect();
    let arrivals = listen(&phones);
    tell(
        "serve: a tap is saved and reaches every phone",
        time_taps(&phones, &arrivals, |_| {}),
        None,
    );
    resources(server.id());
    crowd(folder, &phones, || {});
    audit(folder, before, 0);
    resources(server.id());
    server.kill().unwrap();
    server.wait().unwrap();
}

fn main() {
    let before = campaign();
    for serve in [from_the_screen, from_the_command] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("p.ron"), to_ron(&before)).unwrap();
        std::fs::write(folder.path().join("loot.txt"), "- 1 gp").unwrap();
        serve(folder.path(), &before);
    }
}
