//! Reports as files: from the screen, and for Excel.

use crate::support::{ByName, Home, Ui, assert_has, assert_lacks};

const PARTY: &str = r#"Party(name: "Us", creatures: [(name: "Renée", items: [(item: "rope")])],
    places: [(name: "Vault", hidden: true, items: [(item: "gp")])])"#;

fn export<'a>(ui: &'a mut Ui, choices: &str, path: &std::path::Path) -> &'a mut Ui {
    ui.keys("Ctrl-e").keys(choices).keys("Enter").types(path.to_str().unwrap()).keys("Enter")
}

#[test]
fn excels_csv_is_the_same_after_a_byte_order_mark_and_imports_back() {
    let home = Home::with("p.ron", PARTY);
    for command in ["ledger", "report"] {
        let marked = home.run(&[command, "p.ron", "--format", "csv", "--excel"]).1;
        let plain = home.run(&[command, "p.ron", "--format", "csv"]).1;
        assert_eq!(marked.as_bytes(), [b"\xef\xbb\xbf", plain.as_bytes()].concat());
        let (code, out, errors) = home.run(&[command, "p.ron", "--excel"]);
        assert_eq!((code, &*out, &*errors), (2, "", "packmule: --excel goes with --format csv\n"));
        home.write("gear.csv", &marked);
    }
    std::fs::remove_file(home.path("p.ron")).unwrap();
    assert_eq!(home.run(&["import", "gear.csv", "--into", "p.ron"]).0, 0);
    assert_eq!(Ui::at(&home).party().gear("Renée"), "rope");
}

#[test]
fn the_screen_exports_what_the_commands_print() {
    let home = Home::with("p.ron", PARTY);
    let mut ui = Ui::at(&home);
    for (choices, name, flags) in [
        ("", "a.csv", "--format csv --excel --players"),
        ("c", "b.csv", "--format csv --players"),
        ("m", "c.md", "--format markdown --players"),
        ("t Tab Tab g", "d.txt", "--format text"),
        ("j Tab Tab g", "e.json", "--format json"),
    ] {
        export(&mut ui, choices, &home.path(&name[..1])).shows("Exported");
        let args: Vec<&str> = ["report", "p.ron"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(home.read(name), home.run(&args).1);
    }
    export(&mut ui, "h", &home.path("f"));
    assert_has(home.read("f.html"), "<h2><bdi>Renée</bdi></h2>");
    assert_lacks(home.read("f.html"), "Vault");
    export(&mut ui, "c Tab l", &home.path("g"));
    assert_has(home.read("g.csv"), ",opening,");
    ui.keys("Ctrl-e Tab l Tab g Enter").shows("us-ledger-gm.csv");
}

#[test]
fn an_export_asks_before_replacing_a_file_and_never_replaces_the_party() {
    let home = Home::with("p.ron", PARTY);
    home.write("old.csv", "precious");
    let mut ui = Ui::at(&home);
    ui.resize(250, 24);
    export(&mut ui, "", &home.path("p.ron")).shows("that is the party's own file");
    export(&mut ui, "", &home.path("no/such.csv")).shows("Could not export");
    export(&mut ui, "", &home.path("old")).shows("Replace the file?").keys("c");
    assert_eq!([home.read("p.ron"), home.read("old.csv")], [PARTY, "precious"]);
    export(&mut ui, "", &home.path("old")).keys("o");
    assert_has(home.read("old.csv"), "Renée");
}
