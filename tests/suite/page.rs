//! The web page: what it tells, that users' text stays text, and where a save may write it.

use jiff::tz::TimeZone;
use packmule::model::Audience;
use packmule::report::page::render;
use packmule::store::{parse, to_ron};

use crate::support::clock::minutes_pass;
use crate::support::{Home, Ui, assert_has, assert_lacks, in_project, party, phone, read};

fn sample_page(flags: &[&str]) -> String {
    let home = Home::with("p.ron", &read(in_project("assets/sample.ron")));
    let (code, page, errors) =
        home.run(&[&["report", "p.ron", "--format", "html"], flags].concat());
    assert_eq!(code, 0, "{errors}");
    page
}

fn words(page: &str) -> String {
    phone::words(page.split_once("<body>").unwrap().1)
}

#[test]
fn it_has_each_member_the_fund_the_loot_the_food_and_the_ledger() {
    let page = words(&sample_page(&["--players"]));
    for part in [
        "Fund 34 gp 5 sp Unclaimed loot 1,019 gp Food 56 days",
        "Hadrik encumbered 10+5L / 9 (max 14)",
        // The fund takes a tenth of 420 gp, and four share the rest.
        "Purse 42 gp Share of the loot's coins 94 gp 5 sp Wick owes Hadrik 20 gp",
        "+1 Striking Warhammer held in one hand 1 100 gp",
        "Rations ×2 14 days left",
        "Crossbow 20 bolts",
        "A cloudy blue potion",
        "Night 3: The Dragon's Cave",
        "Maren used Healing Potion (Lesser)",
    ] {
        assert_has(&page, part);
    }
    for secret in ["Flying", "bribe", "to pay the gate", "game master"] {
        assert_lacks(&page, secret);
    }
    assert_has(sample_page(&[]), "Potion of Flying");
}

#[test]
fn one_holder_has_a_page_of_their_own() {
    let page = words(&sample_page(&["--players", "--holder", "wick"]));
    assert_has(&page, "Tiny Rapier");
    assert_has(&page, "Wick paid 31 gp");
    for other in ["Warhammer", "Marble Queen", "Maren bought"] {
        assert_lacks(&page, other);
    }
}

#[test]
fn only_the_last_three_nights_are_told() {
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    for amount in ["11", "22", "33", "44"] {
        minutes_pass(24 * 60);
        ui.keys("$ r").types(amount).keys("Enter");
    }
    let page = render(ui.party(), Audience::Players, None, TimeZone::UTC);
    assert_eq!(
        ["11", "22", "33", "44"].map(|sum| page.contains(&format!("received {sum} gp"))),
        [false, true, true, true]
    );
}

#[test]
fn it_runs_and_fetches_nothing_whatever_things_are_called() {
    let evil = r#"</title></bdi><script>alert(1)</script><img src=//x.example \" onload='y' &amp;\u{202e}"#;
    let mut ui = Ui::of(&format!(
        r#"name: "{evil}", nights: [(night: 1, name: "{evil}")], debts: [(from: "{evil}", to: "{evil}2", amount: "1 gp")],
        creatures: [(name: "{evil}", items: [(item: "rope", name: "{evil}")])],
        places: [(name: "{evil}3", items: [(item: "dagger", unidentified: "{evil}")])]"#
    ));
    ui.keys("d");
    for audience in [Audience::GameMaster, Audience::Players] {
        let page = render(ui.party(), audience, None, TimeZone::UTC);
        assert!(page.matches("&lt;script&gt;").count() >= 8 && page.contains("&amp;amp;"));
        for active in ["<script", "<img", "\u{202e}", "url(", "@import", "http:", "https:"] {
            assert_lacks(&page, active);
        }
    }
}

const NAMED: &str = r#"Party(page: "party.html", creatures: [(name: "A", items: [(item: "rope", unidentified: "A coil")])],
    places: [(name: "Hoard", items: [(item: "dagger")]), (name: "Vault", hidden: true)])"#;
const TAKE: [&str; 5] = ["balance", "game/p.ron", "--take", "Hoard", "--write"];

#[test]
fn every_save_writes_the_players_view_beside_the_party() {
    let home = Home::with("game/p.ron", NAMED);
    assert_eq!(home.run(&TAKE).0, 0);
    let page = home.read("game/party.html");
    assert_eq!(page, home.run(&["report", "game/p.ron", "--format", "html", "--players"]).1);
    assert_has(&page, "A coil");
    assert_lacks(&page, "Vault");

    let home = Home::new();
    let mut ui = Ui::at(&home);
    ui.keys("a m Z Enter R Up Up Up").types("ours.html").keys("Enter Ctrl-s").shows("ours.html");
    ui.loot(&["halberd"]).keys("Ctrl-s");
    assert_has(home.read("ours.html"), "Halberd");
}

#[test]
fn a_file_that_packmule_did_not_write_is_kept_and_the_party_is_saved_all_the_same() {
    for theirs in [
        "<!DOCTYPE html>\n<title>Our wiki, which nobody has a copy of, and which runs to some length</title>",
        "",
    ] {
        let home = Home::with("game/p.ron", NAMED);
        home.write("game/party.html", theirs);
        let (code, _, errors) = home.run(&TAKE);
        assert_eq!((code, home.read("game/party.html").as_str()), (0, theirs));
        assert_has(errors, "which Packmule did not write");
        assert_has(home.read("game/p.ron"), "belongs: Loot");
    }
    let home = Home::with("p.ron", NAMED);
    home.write("party.html", "mine");
    let mut ui = Ui::at(&home);
    ui.keys("d q s").shows("did not write");
    assert!(ui.effects.is_empty() && !ui.runtime.app.is_modified());
}

#[cfg(unix)]
#[test]
fn a_link_in_the_pages_place_is_not_followed() {
    let home = Home::with("game/p.ron", NAMED);
    let elsewhere = home.run(&["report", "game/p.ron", "--format", "html"]).1;
    home.write("elsewhere.html", &elsewhere);
    std::os::unix::fs::symlink(home.path("elsewhere.html"), home.path("game/party.html")).unwrap();
    assert_has(home.run(&TAKE).2, "was not written");
    assert!(home.read("elsewhere.html") == elsewhere && home.path("game/party.html").is_symlink());
}

#[test]
fn the_page_can_only_be_a_plain_html_name() {
    let elsewhere =
        ["../x.html", "/tmp/x.html", "a/x.html", r"a\\x.html", "C:x.html", "x.html:y.html"];
    let others = ["x.ron", "x.html.sh", ".html", "", r"x\n.html", "NUL.html", "com1.x.html"];
    for name in elsewhere.into_iter().chain(others) {
        let mistake = parse(&format!("Party(\npage: \"{name}\")"), "p.ron").unwrap_err();
        assert_has(&mistake, "plain file name");
        assert_has(&mistake, "p.ron:2");
    }
    assert_has(to_ron(&party(r#"page: "Общий лист.HTML""#)), r#"page: "Общий лист.HTML""#);
}
