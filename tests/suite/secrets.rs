//! The players' ledger, recap, totals and page tell nothing of what is hidden or unidentified.

use fastrand::Rng;
use jiff::tz::TimeZone;
use packmule::model::{Audience, Loads, Night, Party, Wealth};
use packmule::report::ledger::{Extract, Query, recap};
use packmule::report::{Format, page, wealth};

use crate::support::arbitrary::one_of;
use crate::support::{Home, Successes, Ui, assert_has, assert_lacks, for_seeds};

fn as_players_see(party: &Party) -> String {
    let extract = Extract::new(party, Audience::Players, &Query::default(), TimeZone::UTC);
    let formats = [Format::Text, Format::Json, Format::Markdown, Format::Csv];
    let figures = Wealth::of(party, &Loads::of(party), Audience::Players);
    [
        formats.map(|format| extract.render(format).unwrap()).concat(),
        recap(party, Night(1), TimeZone::UTC).concat(),
        wealth::text(&figures, party),
        wealth::json(&figures).unwrap(),
        page::render(party, Audience::Players, None, TimeZone::UTC),
    ]
    .concat()
}

/// Two unidentified things and a hidden place, which are whatever the seed makes them.
fn with_secrets(rng: &mut Rng) -> Ui {
    let mut secret = |more: &str| {
        let item = one_of(rng, &["chalk", "amethyst", "healing-potion-minor", "striking"]);
        let (name, price) = (rng.u32(..), rng.u32(1..90_000));
        format!(r#"(item: "{item}", name: "Secret {name}", price: "{price} cp", bulk: 0, {more})"#)
    };
    Ui::of(&format!(
        r#"creatures: [(name: "Ann", level: 2, items: [{}, (item: "gp", qty: 40), (item: "rope")]), (name: "Bo"),
            (name: "Horse", role: Mount)],
        places: [(name: "Hoard", items: [{}, (item: "dagger")]), (name: "Secret lair", hidden: true, items: [{}, {}])]"#,
        secret(r#"unidentified: "A ring", qty: 3"#),
        secret(r#"unidentified: "A flask", qty: 2"#),
        secret(""),
        secret("qty: 4"),
    ))
}

/// A sale and a share-out are left out: the coins that they bring are there for all to count.
#[test]
fn what_the_secrets_are_changes_not_one_byte() {
    let anywhere = ["+", "d", "x", "e Tab 7 Enter", "/ d a g g e r Enter Esc"];
    let in_sight = [
        "Space 1 Space",
        "Space 2 Space",
        "Space 2 Tab Space",
        "Space 3 Space",
        "Space 4 Space",
        "c b Enter",
        "c p Enter",
        "c l Enter",
        "$ r 3 Enter",
        "A",
        "u",
    ];
    let mut successes = Successes::default();
    for_seeds(120, |rng| {
        let mut tables = [with_secrets(rng), with_secrets(rng)];
        for _ in 0..12 {
            let holder = rng.u8(1..=5);
            let edit = one_of(
                rng,
                &if holder == 5 { vec!["+", "d"] } else { [&anywhere[..], &in_sight].concat() },
            );
            let keys = format!("{holder} Home {} {edit} Esc Esc", "Down ".repeat(rng.usize(..2)));
            let [one, other] = tables.each_mut().map(|ui| as_players_see(ui.keys(&keys).party()));
            assert_eq!(one, other, "{keys}");
            assert_lacks(&one, "Secret");
        }
        tables[0]
            .entries()
            .iter()
            .filter(|entry| entry.contains("Secret"))
            .for_each(|_| successes.count("secret"));
    });
    successes.assert_at_least(80, "secret");
}

#[test]
fn a_hoard_that_is_typed_in_and_then_hidden_was_never_found() {
    let mut ui = Ui::of(r#"creatures: [(name: "Ann", level: 1)], places: [(name: "Lair")]"#);
    let before = as_players_see(ui.party());
    ui.keys("2").loot(&["halberd", "90 gp"]).keys("Left e Tab y Enter");
    assert_eq!(as_players_see(ui.party()), before);
    assert_has(as_players_see(ui.keys("e Tab n Enter").party()), "found 90 gp and Halberd in Lair");
}

#[test]
fn the_flag_gives_the_players_view_of_the_ledger_and_of_wealth() {
    let home =
        Home::with("p.ron", &crate::support::read(crate::support::in_project("assets/sample.ron")));
    let ledger = |item| home.run(&["ledger", "p.ron", "--players", "--item", item]).1;
    assert_has(ledger("flying"), "No entry matches");
    assert_has(ledger("cloudy"), "worth 9,039 gp");
    assert_lacks(home.run(&["ledger", "p.ron", "--players"]).1, "bribe");
    assert_eq!(home.json("wealth p.ron --players")["found"], 903_900);
}
