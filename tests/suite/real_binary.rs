//! The real binary in a pseudo-terminal. These wait for text or for files, never for time.
#![cfg(unix)]

use std::time::{Duration, Instant};

use packmule::store::{parse, to_ron};
use portable_pty::CommandBuilder;

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, assert_lacks, solo, without_ledger};

const CTRL_S: &str = "\x13";
const CTRL_Z: &str = "\x1a";

fn launch(home: &Home, args: &[&str]) -> Pty {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_packmule"));
    command.args(args);
    command.cwd(home.path(""));
    home.variables().into_iter().for_each(|(name, value)| command.env(name, value));
    // This keeps it from the clipboard of whoever runs the tests.
    command.env("SSH_TTY", "a test");
    let mut pty = Pty::spawn(command);
    pty.until_it_shows("Creatures");
    pty
}

fn with_chalk(qty: u32) -> String {
    to_ron(&solo("", &format!("(item: \"chalk\", qty: {qty})")))
}

fn is_restored(screen: &vt100::Screen) -> bool {
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || has_mouse)
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn has_recovery_file(home: &Home) -> bool {
    let list = |folder| {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let mut files = list(home.path("state/packmule/recovery")).flat_map(list);
    files.any(|path| path.extension().is_some_and(|end| end == "ron"))
}

fn hidden_files(home: &Home) -> Vec<String> {
    let names = std::fs::read_dir(home.path("")).unwrap().flatten().map(|entry| entry.file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with('.')).collect()
}

#[test]
fn a_party_is_made_dragged_saved_and_opened_again() {
    let home = Home::new();
    let mut pty = launch(&home, &["p.ron"]);
    pty.send("am").until_it_shows("Strength").send("Ilse\r").until_it_shows("Added the member");
    pty.send("ah\r\r").until_it_shows("Added the mount").send("1").until_it_shows("1▶Ilse");
    pty.send("/alchemist's lab\r")
        .until_it_shows("Alchemist's Lab to")
        .send("\r")
        .until_it_shows("ENCUMBERED");
    pty.send(" 2").until_it_shows("ENCUMBERED → fine").until_it_shows("0 → 6 / 18");
    pty.send(" ").until_it_shows("Ilse is now fine").send(CTRL_S).until_it_shows("Saved p.ron");
    assert!(pty.send("q").until(is_restored).child.wait().unwrap().success());
    assert!(!has_recovery_file(&home));

    launch(&home, &[]).until_it_shows("p.ron").send("2").until_it_shows("Alchemist's Lab · Ilse's");
}

#[test]
fn edits_come_back_after_any_signal() {
    for signal in ["KILL", "TERM", "HUP"] {
        let home = Home::with("p.ron", &with_chalk(1));
        let mut pty = launch(&home, &["p.ron"]);
        pty.send("++").until_it_shows("Chalk ×3");
        if signal == "KILL" {
            eventually(|| has_recovery_file(&home));
            pty.signal(signal);
        } else {
            pty.signal(signal).until(is_restored);
        }
        pty.child.wait().unwrap();
        assert_eq!(home.read("p.ron"), with_chalk(1));

        let mut pty = launch(&home, &["p.ron"]);
        pty.until_it_shows("Recover unsaved edits?")
            .send("\r")
            .send(CTRL_S)
            .until_it_shows("Saved");
        assert_eq!(without_ledger(home.read("p.ron")), with_chalk(3), "{signal}");
    }
}

#[test]
fn killed_at_any_moment_the_file_is_an_old_or_a_new_one() {
    // Big enough that a save takes a while, and several are under way when the end comes.
    let ballast = "(item: \"soap\", note: \"Some words to make the file long\"),".repeat(3000);
    let start = to_ron(&solo("", &format!("(item: \"chalk\", qty: 2), {ballast}")));
    let home = Home::with("p.ron", &start);
    for moment in 0..25 {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_packmule"));
        command.arg(home.path("p.ron"));
        command.env("XDG_STATE_HOME", home.path(&format!("state-{moment}")));
        command.env("XDG_CONFIG_HOME", home.path("config"));
        let mut pty = Pty::spawn(command);
        pty.until_it_shows("Chalk").send(&format!("+{CTRL_S}").repeat(40));
        std::thread::sleep(Duration::from_micros(moment * 1700));
        drop(pty);

        let text = home.read("p.ron");
        let qty = parse(&text, "p.ron").unwrap().holders[0].stacks[0].qty;
        assert_eq!(without_ledger(text), start.replacen("qty: 2", &format!("qty: {qty}"), 1));
    }
    assert_eq!(home.run(&["travel", "p.ron", "--days", "1", "--rest", "--write"]).0, 0);
    assert_eq!(hidden_files(&home), Vec::<String>::new());
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_and_the_edits() {
    let old = with_chalk(1)
        .replace("version: 3,", &format!("version: 3, note: \"{}\",", "long ".repeat(400)));
    let home = Home::with("p.ron", &old);
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "ulimit -f 1 && exec \"$0\" p.ron", env!("CARGO_BIN_EXE_packmule")]);
    command.cwd(home.path(""));
    home.variables().into_iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command);
    pty.until_it_shows("Chalk").send("+").send(CTRL_S).until_it_shows("Save as another file");
    pty.until_it_shows("Could not save p.ron").send("c").until_it_shows("Chalk ×2");
    assert_eq!(home.read("p.ron"), old);
}

#[test]
fn a_command_that_runs_out_of_room_exits_with_the_cause() {
    let old = to_ron(&solo("", &"(item: \"soap\", note: \"To fill a block\"),".repeat(90)));
    for words in ["travel p.ron --days 1 --rest --write", "report p.ron > out.txt"] {
        let home = Home::with("p.ron", &old);
        let script = format!("ulimit -f 1 && exec \"$0\" {words}");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_packmule")]).envs(home.variables());
        let output = command.current_dir(home.path("")).output().unwrap();
        assert_has(String::from_utf8_lossy(&output.stderr), "File too large");
        assert_eq!((output.status.code(), &home.read("p.ron")), (Some(2), &old));
        assert_eq!(hidden_files(&home), Vec::<String>::new());
    }
}

#[test]
fn a_list_that_is_pasted_as_keys_is_previewed_and_runs_no_command() {
    let home = Home::with("p.ron", &with_chalk(1));
    for list in ["x2 rope\r3 daggers\r", "x2 rope\r\n3 daggers", "x2 rope\n3 daggers\n"] {
        let mut pty = launch(&home, &["p.ron"]);
        pty.send(list).until_it_shows("Import the pasted text").until_it_shows("Dagger ×3");
        // The footer is drawn last. Until then the old one shows, and Esc would run into the `q`.
        pty.until_it_shows("Rope ×2").until_it_shows("Enter import");
        pty.send("\x1b").until_it_shows("Space grab");
        assert!(pty.send("q").until(is_restored).child.wait().unwrap().success());
    }
}

#[test]
fn ctrl_z_undoes_and_does_not_suspend() {
    let mut pty = launch(&Home::new(), &["--demo"]);
    pty.send("x").until_it_shows("Dropped").send(CTRL_Z).until_it_shows("Undid: Dropped");
}

#[test]
fn suspending_gives_the_terminal_back_and_resuming_draws_again() {
    let home = Home::new();
    let mut pty = launch(&home, &["--demo"]);
    pty.send(":").until_it_shows("Commands").send("suspend\r").until(is_restored);
    // The signal to go on is lost if it comes before the program has stopped itself.
    let stat = format!("/proc/{}/stat", pty.child.process_id().unwrap());
    match std::path::Path::new(&stat).exists() {
        true => eventually(|| crate::support::read(&stat).contains(") T ")),
        false => std::thread::sleep(Duration::from_millis(500)),
    }
    pty.signal("CONT").until_it_shows("Hadrik").send("2").until_it_shows("Spellbook");
}

#[test]
fn a_copy_reaches_the_terminal_and_a_names_control_characters_do_not() {
    let party =
        r#"Party(creatures: [(name: "A\u{1b}]0;owned\u{7}\u{9b}2J", items: [(item: "rope")])])"#;
    let home = Home::with("p.ron", party);
    let mut pty = launch(&home, &["p.ron"]);
    let transcript = &pty.send("y").until_it_shows("Asked the terminal to copy").transcript;
    let transcript = String::from_utf8_lossy(transcript);
    assert_lacks(&transcript, "Copied");
    assert_has(&transcript, "\x1b]52;c;");
    assert_lacks(&transcript, "\x1b]0;");
    assert_lacks(&transcript, "\u{9b}");
}

#[test]
fn an_error_on_a_terminal_is_in_colour_and_the_files_own_controls_are_not_obeyed() {
    let home = Home::with("p.ron", r#"Party(game: "Path\u{1b}]0;owned\u{7}")"#);
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_packmule"));
    command.args(["check".as_ref(), home.path("p.ron").as_os_str()]);
    command.env_remove("NO_COLOR");
    let mut pty = Pty::spawn(command);
    let transcript = String::from_utf8_lossy(&pty.until_it_shows("owned").transcript).into_owned();
    assert_has(&transcript, "\x1b[91m");
    assert_lacks(&transcript, "\x1b]0;");
    assert_eq!(pty.child.wait().unwrap().exit_code(), 2);
}

#[test]
fn a_launch_offers_the_catalogs_item_for_a_guess() {
    let own_items = r#"catalog: [(id: "feed", name: "Feed", bulk: 2, guessed: true)]"#;
    let home = Home::with("p.ron", &format!(r#"Party(creatures: [(name: "A")], {own_items})"#));
    let mut pty = launch(&home, &["p.ron"]);
    pty.until_it_shows("Feed: guessed 2").send("y").until_it_shows("Took 1 from the catalog");
}
