//! What is shared back out.

use packmule::import::{ImportOptions, import};
use packmule::model::{Audience, Game, HolderId, Loads, OwnerTag, Party, Stack};
use packmule::report::{Format, PartyReport, messages};
use packmule::store::{parse, sample, to_ron};
use serde_json::{Value, json};

use crate::support::{
    ByName, Successes, arbitrary, assert_has, assert_lacks, data, for_seeds, party, read, report,
    solo, source,
};

const FORMATS: [Format; 4] = [Format::Text, Format::Json, Format::Markdown, Format::Csv];

#[test]
fn the_json_report_has_its_keys() {
    let party = party(
        r#"name: "P", creatures: [(name: "A", strength: 1, items: [
            (item: "full-plate"), (item: "backpack", contents: [(item: "gp", qty: 5000)]), (item: "dagger")])],
        vehicles: [(name: "Cart", capacity: 1, items: [(item: "greatsword")])], places: [(name: "Inn")]"#,
    );
    let report: Value =
        serde_json::from_str(&report(&party, Audience::GameMaster, Format::Json)).unwrap();
    for (pointer, expected) in [
        ("/name", json!("P")),
        ("/game", json!("Pathfinder")),
        ("/holders/0/kind", json!("member")),
        ("/holders/0/size", json!("Medium")),
        ("/holders/0/strength", json!(1)),
        ("/holders/0/bulk", json!(4 + 5 - 2)),
        ("/holders/0/light", json!(1)),
        ("/holders/0/limit", json!(6)),
        ("/holders/0/max", json!(11)),
        ("/holders/0/status", json!("encumbered")),
        ("/holders/0/speed", json!(15)),
        ("/holders/0/clumsy", json!(1)),
        ("/holders/0/value", json!(3000 + 10 + 500_000 + 20)),
        ("/holders/0/items/0/name", json!("Full Plate")),
        ("/holders/0/items/0/attached", json!([])),
        ("/holders/0/items/1/contents/0/item", json!("gp")),
        ("/holders/0/items/1/contents/0/qty", json!(5000)),
        ("/holders/1/kind", json!("vehicle")),
        ("/holders/2/limit", Value::Null),
        ("/problems/0/code", json!("over-capacity")),
        ("/problems/1/holder", json!("Cart")),
        ("/problems/1/code", json!("overloaded")),
        ("/notes/0/code", json!("stranded")),
        ("/food_days", json!(0)),
    ] {
        assert_eq!(report.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn players_see_no_hidden_place_no_note_and_nothing_of_what_is_unidentified() {
    let party = party(
        r#"creatures: [(name: "A", note: "a traitor", items: [
            (item: "longsword", name: "Kingslayer", unidentified: "A dull blade", material: ("adamantine", Standard),
                attached: [(item: "vorpal")]),
            (item: "rope", note: "cursed")])],
        places: [(name: "Vault", hidden: true, items: [(item: "amethyst")])]"#,
    );
    let chat = messages(&PartyReport::new(&party, Audience::Players, None)).concat();
    for text in
        FORMATS.map(|format| report(&party, Audience::Players, format)).iter().chain([&chat])
    {
        assert_has(text, "A dull blade");
        for secret in [
            "traitor",
            "longsword",
            "kingslayer",
            "adamantine",
            "vorpal",
            "cursed",
            "vault",
            "amethyst",
        ] {
            assert_lacks(text.to_lowercase(), secret);
        }
    }
    // All that is known to have a Price is the rope.
    assert_has(chat, "A (member");
    assert_has(report(&party, Audience::Players, Format::Text), "worth 5 sp");
    assert_has(report(&party, Audience::GameMaster, Format::Text), "Kingslayer");
}

#[test]
fn users_text_stays_text() {
    let names = ["=1+1", "@SUM(A1)", "a|b *c* <img src=x>", "\\u{1b}[2Jwipe\\u{9b}", "```"];
    let items = names.map(|name| format!(r#"(item: "rope", name: "{name}")"#)).join(", ");
    let party = solo("", &items);
    let [text, json, markdown, csv] =
        FORMATS.map(|format| report(&party, Audience::GameMaster, format));
    let chat = messages(&PartyReport::new(&party, Audience::Players, None)).concat();
    assert_has(&csv, ",'=1+1,");
    assert_has(&csv, ",'@SUM(A1),");
    assert_has(&markdown, "| a\\|b \\*c\\* &lt;img src=x&gt; |");
    assert_eq!(chat.matches("```").count(), 2);
    for text in [text, json, markdown, csv, chat] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[test]
fn a_long_list_is_copied_as_code_blocks_that_each_fit_a_message() {
    let items: String =
        (0..300).map(|n| format!(r#"(item: "rope", name: "🪢 Rope {n}."),"#)).collect();
    let parts = messages(&PartyReport::new(&solo("", &items), Audience::Players, None));
    assert!(parts.len() > 1);
    for part in &parts {
        assert!(
            part.encode_utf16().count() <= 2000
                && part.starts_with("```\n")
                && part.ends_with("\n```")
        );
    }
    assert!((0..300).all(|n| parts.concat().matches(&format!("Rope {n}.")).count() == 1));
}

/// Says whose each is, whether or not that goes without saying. A thing that is marked as the mount's
/// which has it, `home`, is simply the party's.
fn spell_out(stack: &mut Stack, around: OwnerTag, home: HolderId, party: &Party) {
    let tag = stack.owner.unwrap_or(around);
    stack.owner = Some(
        stack
            .named_owner()
            .filter(|&owner| owner != home)
            .map_or(party.owner_of(tag).into(), OwnerTag::Creature),
    );
    stack
        .attached
        .iter_mut()
        .chain(&mut stack.contents)
        .for_each(|stack| spell_out(stack, tag, home, party));
}

/// The party with like stacks joined, and with nothing that a spreadsheet of gear does not tell.
fn as_a_spreadsheet_tells(told: &Party) -> String {
    let mut party = Party { ledger: Default::default(), ..told.clone() };
    for holder in &mut party.holders {
        let holder = std::sync::Arc::make_mut(holder);
        let is_creature = holder.creature().is_some();
        for mut stack in std::mem::take(&mut holder.stacks) {
            stack.visit_mut(&mut |stack: &mut Stack| stack.former_place = None);
            stack.drop_needless_tags(OwnerTag::default_for(holder), OwnerTag::default_for(holder));
            spell_out(&mut stack, OwnerTag::default_for(holder), holder.id, told);
            stack.merge_into(&mut holder.stacks, usize::MAX, is_creature);
        }
    }
    to_ron(&party)
}

fn assert_round_trip(party: &Party) {
    let mut emptied = party.clone();
    emptied.holders.iter_mut().for_each(|holder| std::sync::Arc::make_mut(holder).stacks.clear());
    let csv = report(party, Audience::GameMaster, Format::Csv);
    let back = import(&emptied, &[source(&csv)], &ImportOptions::default()).unwrap().outcome;
    assert_eq!(as_a_spreadsheet_tells(&back.party), as_a_spreadsheet_tells(party), "{csv}");
    assert_eq!(back.loads.value(), Loads::of(party).value());
}

#[test]
fn the_csv_imports_back_to_the_same_gear() {
    assert_round_trip(&sample(Game::Pathfinder).unwrap());
    assert_round_trip(&parse(&read(data("version-1.ron")), "version-1.ron").unwrap());
    let copied = "Party(creatures: [(name: \"Sir\u{a0}Rene\u{301}\", items: [
        (item: \"dagger\", name: \"E\u{301}pine\u{a0}!\", note: \"a\u{202f}b\")])])";
    assert_round_trip(&parse(copied, "copied").unwrap());
    let mut successes = Successes::default();
    for_seeds(200, |rng| {
        let party = arbitrary::party(rng);
        if Loads::of(&party).stack_count() > 0 {
            assert_round_trip(&party);
            successes.count("parties");
        }
    });
    successes.assert_at_least(190, "parties");
}

#[test]
fn the_csv_gives_each_owner_the_same_worth_in_a_new_party() {
    let worths = |party: &Party| {
        let worth = packmule::model::Worth::of(party, &Loads::of(party));
        let of = |owner| (party.owner_name(owner).as_purse().to_owned(), worth.get(owner).value);
        let owners = party.owners().map(of);
        owners
            .filter(|(_, value)| *value > Default::default())
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let mut successes = Successes::default();
    for_seeds(250, |rng| {
        let mut party = arbitrary::party(rng);
        // The CSV lists gear, and not what the mounts themselves are worth.
        for holder in &mut party.holders {
            std::sync::Arc::make_mut(holder).property = Default::default();
        }
        if Loads::of(&party).stack_count() > 0 {
            let csv = report(&party, Audience::GameMaster, Format::Csv);
            let back =
                import(&Party::new("P", party.game), &[source(&csv)], &ImportOptions::default());
            assert_eq!(worths(&back.unwrap().outcome.party), worths(&party), "{csv}");
            successes.count("parties");
        }
    });
    successes.assert_at_least(235, "parties");
}

#[test]
fn the_csv_brings_its_holders_and_own_items_to_an_empty_party() {
    let party = sample(Game::Pathfinder).unwrap();
    let csv = report(&party, Audience::GameMaster, Format::Csv);
    let back = import(&Party::default(), &[source(&csv)], &ImportOptions::default())
        .unwrap()
        .outcome
        .party;
    for holder in party.holders() {
        let name = &holder.name;
        let back = &back;
        assert_eq!((back.gear(name), back.who(name).size()), (party.gear(name), holder.size()));
        assert_eq!(back.stats(name).value(), party.stats(name).value());
    }
    assert_eq!(back.stack("Thistle", "spear").named_owner(), Some(back.id("Oswin")));
}
