//! `packmule serve`: its links, its saves, and its turns with other writers.

use std::net::TcpListener;

use packmule::model::Party;
use packmule::store::parse;

use crate::support::phone::Phone;
use crate::support::served::Served;
use crate::support::{ByName, Home, assert_has, assert_lacks, units};

const PARTY: &str = r#"Party(page: "p.html", creatures: [
    (name: "Ann", items: [(item: "gp", qty: 100), (item: "chalk", qty: 90), (item: "healing-potion-minor", qty: 3)]),
    (name: "Horse", role: Mount), (name: "Bo\tB", items: [(item: "gp", qty: 100)])], places: [(name: "Hoard")])"#;

fn serving(home: &Home, flags: &[&str]) -> (Served, [Phone; 2]) {
    let mut served = Served::start(home, &[&["--listen", "127.0.0.1:0"], flags].concat());
    let phones = ["Ann", "Bo B"].map(|name| served.next_phone(name));
    (served, phones)
}

fn saved(home: &Home) -> Party {
    parse(&home.read("p.ron"), "p.ron").unwrap()
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise_and_saves_each_change_before_it_answers() {
    let home = Home::with("p.ron", PARTY);
    let mut served = Served::start(&home, &[]);
    let ann = served.next_phone("Ann");
    assert!(ann.link.starts_with("http://127.0.0.1:"));
    assert_eq!(home.read("p.ron"), PARTY);

    assert_eq!(ann.send(&ann.page().row("Healing Potion")).status, 200);
    drop(served);
    assert_eq!(units(&saved(&home))["healing-potion-minor"], 2);
    assert_has(home.read("p.html"), "Ann used Healing Potion (Minor), via Ann's phone");
    assert_eq!(home.json("ledger p.ron")["entries"][1]["phone"], "Ann");
    assert_lacks(home.read("p.ron") + &home.read("p.html"), ann.token());
}

#[test]
fn links_outlast_a_restart_and_a_rename_until_they_are_renewed() {
    let home = Home::with("p.ron", PARTY);
    let (served, [ann, bo]) = serving(&home, &[]);
    let drinking = ann.page().row("Healing Potion");
    ann.send(&drinking);
    drop(served);

    let (mut first, [again, _]) = serving(&home, &[]);
    assert_eq!(again.token(), ann.token());
    // The phone never heard that it was done, and sends it again.
    again.send(&drinking);
    assert_eq!(units(&saved(&home))["healing-potion-minor"], 2);

    let (_second, [renewed, same]) = serving(&home, &["--renew", "ann"]);
    assert_eq!((renewed.token() == ann.token(), same.token() == bo.token()), (false, true));
    let renewed = [first.next_phone("Ann"), renewed];
    assert_eq!((renewed[0].token(), again.page().status), (renewed[1].token(), 404));

    let mut events = renewed[0].listen();
    events.next();
    home.write("p.ron", &home.read("p.ron").replacen(r#"(name: "Ann""#, r#"(name: "Anna""#, 1));
    events.next();
    assert_has(renewed[0].page().words(), "Anna · Party");
}

#[cfg(unix)]
#[test]
fn the_tokens_are_private_and_a_signal_stops_it_cleanly() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::with("p.ron", PARTY);
    let (mut served, _) = serving(&home, &[]);
    assert_eq!(
        home.path("state/packmule/phones").metadata().unwrap().permissions().mode() & 0o077,
        0
    );
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", served.child.id())])
        .status()
        .unwrap();
    assert!(served.child.wait().unwrap().success());
}

#[test]
fn it_says_why_it_cannot_start() {
    let home = Home::with("p.ron", PARTY);
    home.write("empty.ron", "Party()");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (args, reason) in [
        (vec!["p.ron", "--listen", &taken], "could not listen on 127.0.0.1"),
        (vec!["p.ron", "--listen", "4717"], "ADDRESS:PORT"),
        (vec!["p.ron", "--renew", "Horse"], "Horse is not a member"),
        (vec!["empty.ron"], "no members"),
        (vec!["missing.ron"], "missing.ron"),
    ] {
        let (code, links, errors) = home.run(&[vec!["serve"], args].concat());
        assert_eq!((code, links.as_str()), (2, ""));
        assert_has(errors, reason);
    }
}

#[test]
fn what_another_writer_saves_reaches_the_phones_and_a_new_member_gets_a_link() {
    let home = Home::with("p.ron", PARTY);
    let (mut served, [ann, _]) = serving(&home, &[]);
    let page = ann.page();
    let mut events = ann.listen();
    events.next();
    home.write("loot.txt", "- halberd");
    assert_eq!(home.run(&["import", "loot.txt", "--into", "p.ron", "--to", "Hoard"]).0, 0);
    events.next();
    assert_eq!(ann.page().row("Halberd").button, "Want");
    // Every stack has a new id since the file was read again, and the old page's form still works.
    assert_eq!(ann.send(&page.row("Healing Potion")).status, 200);

    home.write(
        "p.ron",
        &home.read("p.ron").replacen("creatures: [", r#"creatures: [(name: "Cy"),"#, 1),
    );
    assert_eq!(served.next_phone("Cy").page().status, 200);
}

#[test]
fn a_tap_that_cannot_be_saved_is_not_done_and_tells_nothing_of_the_file() {
    let home = Home::with("p.ron", PARTY);
    let (_served, [ann, _]) = serving(&home, &[]);
    let drinking = ann.page().row("Healing Potion");
    let broken =
        PARTY.replace(r#"(name: "Hoard")"#, r#"(name: "Hoard", items: [(item: "secret-thing")])"#);
    let set_read_only = |is_read_only| {
        let mut permissions = home.path("p.ron").metadata().unwrap().permissions();
        permissions.set_readonly(is_read_only);
        std::fs::set_permissions(home.path("p.ron"), permissions).unwrap();
    };
    for (text, is_read_only) in [(broken.as_str(), false), (PARTY, true)] {
        home.write("p.ron", text);
        set_read_only(is_read_only);
        let reply = ann.send(&drinking);
        assert_eq!((reply.status, home.read("p.ron").as_str()), (503, text));
        assert_has(reply.words(), "Healing Potion (Minor) ×3");
        assert_lacks(reply.html, "secret");
    }
    set_read_only(false);
    assert_has(ann.send(&drinking).notice(), "2 left");
}

#[test]
fn phones_and_a_command_that_write_at_once_lose_nothing_and_double_nothing() {
    let home = Home::with("p.ron", PARTY);
    home.write("loot.txt", "- 1 gp");
    let (_served, phones) = serving(&home, &[]);
    std::thread::scope(|scope| {
        for phone in &phones {
            scope.spawn(move || {
                for _ in 0..15 {
                    let paying = phone.page().button("Pay").with("amount", "1");
                    let twice = std::thread::scope(|scope| {
                        [(); 2]
                            .map(|()| scope.spawn(|| phone.send(&paying)))
                            .map(|sent| sent.join().unwrap().status)
                    });
                    assert_eq!(twice, [200, 200]);
                }
            });
        }
        for _ in 0..5 {
            assert_eq!(home.run(&["import", "loot.txt", "--into", "p.ron", "--to", "Hoard"]).0, 0);
        }
    });
    let party = saved(&home);
    assert_eq!(["Ann", "Bo\tB", "loot"].map(|owner| party.purse(owner)), [8500, 8500, 500]);
    assert_eq!(party.ledger.len(), 1 + 30 + 5);
    assert_lacks(home.run(&["check", "p.ron"]).1, "ledger");
}
