//! The real binary beside fzf, in the same kind of pseudo-terminal and the same run.
//!
//! fzf must be on the PATH. Memory and CPU time are read from `/proc`, so this is for Linux.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod measure;
mod parties;
#[allow(dead_code)]
#[path = "../tests/suite/support/pty.rs"]
mod pty;

use std::path::Path;
use std::time::{Duration, Instant};

use measure::{resources, tell};
use packmule::catalog::Catalog;
use packmule::model::Game;
use portable_pty::CommandBuilder;
use pty::Pty;

const LAUNCHES: usize = 40;
const QUERIES: [&str; 8] = [
    "longsword",
    "rope",
    "healing potion",
    "bag of holding",
    "full plate",
    "dagger",
    "scroll",
    "wand",
];
/// The screen has settled when nothing has come for this long.
const QUIET: Duration = Duration::from_millis(40);
const DOWN: &str = "\x1b[B";

/// Both programs start from a shell, since fzf needs one to read its list from a file.
fn launch(folder: &Path, script: &str, first_frame: &str) -> (Pty, Duration) {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_packmule")]);
    command.cwd(folder);
    command.env("XDG_STATE_HOME", folder.join("state"));
    command.env("XDG_CONFIG_HOME", folder.join("config"));
    let start = Instant::now();
    let mut pty = Pty::spawn(command);
    let mut arrival = start;
    while !pty.terminal.screen().contents().contains(first_frame) {
        arrival = pty.read(Duration::from_secs(10)).expect(script);
    }
    while pty.read(QUIET).is_some() {}
    (pty, arrival - start)
}

/// From a key to the last output that changed the screen.
fn press(pty: &mut Pty, key: &str) -> Option<Duration> {
    let mut shown = pty.terminal.screen().contents_formatted();
    let mut changed = None;
    let start = Instant::now();
    pty.send(key);
    while let Some(arrival) = pty.read(QUIET) {
        let screen = pty.terminal.screen().contents_formatted();
        if std::mem::replace(&mut shown, screen) != shown {
            changed = Some(arrival - start);
        }
    }
    changed
}

fn search(pty: &mut Pty, query: &str) -> Vec<Duration> {
    let times = query.chars().filter_map(|c| press(pty, &c.to_string())).collect();
    press(pty, "\x15");
    times
}

/// Grab, aim at three holders, go into a container, drop; a quantity, a drop to the ground; undo.
fn edits(pty: &mut Pty) -> Vec<Duration> {
    let keys = [" ", "2", "5", "\x1b[C", "7", " ", "+", "x", "u", "u", "u"];
    keys.into_iter().filter_map(|key| press(pty, key)).collect()
}

fn write_inputs(folder: &Path) {
    let names: String = Catalog::new(Game::Pathfinder)
        .find("", &Default::default())
        .iter()
        .map(|listing| listing.name() + "\n")
        .collect();
    std::fs::write(folder.join("names"), names).unwrap();
    std::fs::write(folder.join("big.ron"), parties::party(1, 100, 10_000, 8, 0)).unwrap();
    std::fs::write(folder.join("long.ron"), parties::campaign(10_000)).unwrap();
    std::fs::write(folder.join("rooms.ron"), parties::with_rooms(&parties::campaign(0), 200))
        .unwrap();
}

fn main() {
    // Another process writes the inputs: the heap that this leaves would slow every launch's fork.
    if let Some(folder) = std::env::var_os("INPUTS_FOLDER") {
        return write_inputs(Path::new(&folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut writer = std::process::Command::new(std::env::current_exe().unwrap());
    assert!(writer.env("INPUTS_FOLDER", folder).status().unwrap().success());
    let fzf = || launch(folder, "exec fzf < names", "Healing Potion (Minor)");
    let packmule = || launch(folder, "exec \"$0\" --demo", "? help");
    let long = || launch(folder, "exec \"$0\" long.ron", "? help");

    // Each is gone before the next starts, and so takes no core from it.
    let alone = |(_, time): (Pty, Duration)| time;
    let (theirs, ours, longs): (Vec<_>, Vec<_>, Vec<_>) =
        (0..LAUNCHES).map(|_| (alone(fzf()), alone(packmule()), alone(long()))).collect();
    let peer = tell("fzf, launch to first frame", theirs, None);
    tell("packmule, launch to first frame", ours, Some(peer));
    tell("10,000 entries, launch to first frame", longs, Some(peer));

    // All take turns, so that a slow spell of the machine falls on each alike.
    let mut fzf = fzf().0;
    let mut searching = packmule().0;
    let mut sample = packmule().0;
    press(&mut searching, "/");
    press(&mut sample, &DOWN.repeat(4));
    let mut long = long().0;
    let mut long_edited = Vec::new();
    let mut read = Vec::new();
    press(&mut long, &DOWN.repeat(4));
    let mut theirs = Vec::new();
    let mut ours = Vec::new();
    let mut edited = Vec::new();
    for query in QUERIES.repeat(3) {
        theirs.extend(search(&mut fzf, query));
        ours.extend(search(&mut searching, query));
        edited.extend(edits(&mut sample));
        long_edited.extend(edits(&mut long));
        read.extend(press(&mut long, "L").into_iter().chain(search(&mut long, query)));
        press(&mut long, "\x1b");
    }
    let peer = tell("fzf, search key", theirs, None);
    tell("packmule, search key", ours, Some(peer));
    tell("packmule, edit or drag step", edited, Some(peer));
    tell("10,000 entries, edit or drag step", long_edited, Some(peer));
    tell("10,000 entries, key in the ledger", read, Some(peer));
    resources(sample.child.process_id().unwrap());

    // Edits that all write an entry, so that some fall while a recovery copy is being written.
    let receive = |_| press(&mut long, "$r1").and_then(|_| press(&mut long, "\r"));
    let busy = (0..100).filter_map(receive).collect();
    tell("10,000 entries, edit beside the recovery copy", busy, None);
    resources(long.child.process_id().unwrap());
    long.resize(200, 50);
    let edited = (0..10).flat_map(|_| edits(&mut long)).collect();
    tell("10,000 entries at 200x50, with the details", edited, None);

    let (mut rooms, _) = launch(folder, "exec \"$0\" rooms.ron", "? help");
    press(&mut rooms, &DOWN.repeat(4));
    let edited = (0..10).flat_map(|_| edits(&mut rooms)).collect();
    tell("200 hidden rooms, edit or drag step", edited, None);
    press(&mut rooms, "@room 100\r");
    let keys = ["*", "u", "%", "\x1b[C", "\x1b"].repeat(20);
    let revealed = keys.into_iter().filter_map(|key| press(&mut rooms, key)).collect();
    tell("the same, revealing a room or on the treasure screen", revealed, None);
    drop(rooms);

    let (mut big, _) = launch(folder, "exec \"$0\" big.ron", "? help");
    press(&mut big, &DOWN.repeat(4));
    let edited = (0..10).flat_map(|_| edits(&mut big)).collect();
    tell("100 holders and 10,000 stacks, edit or drag step", edited, None);
    press(&mut big, "o");
    let edited = (0..10).flat_map(|_| edits(&mut big)).collect();
    tell("the same in the overview", edited, None);
    press(&mut big, "o");
    big.resize(200, 50);
    let edited = (0..10).flat_map(|_| edits(&mut big)).collect();
    tell("the same at 200x50, with the details", edited, None);
}
