//! Loot as spreadsheets and as text, and homebrew catalogs.

use packmule::import::{ImportOptions, Imported, Source, import};
use packmule::model::{Bulk, Party, Refusal};
use packmule::store::to_ron;

use crate::support::{ByName, assert_has, data, party, read, source};

fn with_cart() -> Party {
    party(r#"vehicles: [(name: "Cart", items: [(item: "chest")])]"#)
}

fn attempt(bytes: impl Into<Vec<u8>>) -> Result<Imported, Refusal> {
    let source = Source::new("loot", bytes);
    import(&with_cart(), &[source], &ImportOptions::default())
}

fn imported(bytes: impl Into<Vec<u8>>) -> Party {
    attempt(bytes).unwrap().outcome.party
}

#[test]
fn a_spreadsheets_rows_go_to_their_holders_and_containers() {
    let Imported { outcome, summary, .. } = attempt(read(data("import/hoard.csv"))).unwrap();
    assert_eq!(outcome.party.gear("Cart"), "chest[gp×1200 jade-idol] longsword×2");
    assert_eq!(outcome.party.gear("Loot"), "rope×3");
    let lines = summary.lines(outcome.party.game);
    assert_eq!(lines.last().unwrap(), "  Jade Idol: Bulk 3, 250 gp");
}

#[test]
fn a_spreadsheet_as_people_save_it_is_the_same_loot() {
    let clean = read(data("import/hoard.csv"));
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let reordered = |line: &str| line.split(',').rev().collect::<Vec<_>>().join(",") + "\n";
    let variants: [Vec<u8>; 12] = [
        clean.replace(',', ";").into(),
        clean.replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").into(),
        utf16(format!("\u{feff}{}", clean.replace(',', "\t"))),
        format!("The dragon's hoard,,,,,\n,,,,,\n{}", clean.replace('\n', "\n\n")).into(),
        clean.replace("1200", "\"1,200\"").into(),
        clean.replace("Item,Qty", " NAME , quantity").replace("Longsword", "longswords").into(),
        clean.lines().map(reordered).collect::<String>().into(),
        format!("{clean}Total,1206,,,,\n").into(),
        format!("\n```csv\n{clean}```\n").into(),
        format!("Our loot\r\n```\r\n{}```", clean.replace('\n', "\r\n")).into(),
        clean.replace(' ', "\u{a0}").into(),
    ];
    for variant in variants {
        let shown = String::from_utf8_lossy(&variant).into_owned();
        assert_eq!(to_ron(&imported(variant)), to_ron(&imported(clean.clone())), "{shown}");
    }
}

#[test]
fn a_line_of_loot_in_any_of_its_forms() {
    for (line, gear) in [
        ("2x longsword", "longsword×2"),
        ("- Longswords ×2", "longsword×2"),
        ("* longsword (2)", "longsword×2"),
        ("1. two daggers", "dagger×2"),
        ("1,200 gp", "gp×1200"),
        ("3 gp, 5 sp", "gp×3 sp×5"),
        ("2\u{a0}Jade\u{a0}Idol\u{a0}(3\u{a0}Bulk,\u{a0}250\u{a0}gp)", "jade-idol×2"),
        ("Épée\nE\u{301}pe\u{301}e", "épée×2"),
        ("```\nrope\n```", "rope"),
        ("a ten-foot pole", "ten-foot-pole"),
        ("+1 Striking Longsword", "longsword{weapon-potency-1 striking}"),
        ("Thieves’ Tools", "thieves-toolkit"),
        ("Spacious Pouch II", "spacious-pouch-type-ii"),
        ("Potions of Flying x2", "potion-of-flying-standard×2"),
        ("Loot from the crypt:\n\n  rope\n  rope", "rope×2"),
    ] {
        assert_eq!(imported(line).gear("Loot"), gear, "{line}");
    }
}

#[test]
fn what_does_not_match_is_kept_with_its_facts_or_marked_as_guessed() {
    let party = imported("Jade Idol (3 Bulk, 250 gp)\n2 Longswort");
    let idol = &party.stack("Loot", "jade-idol").item;
    let other = &party.stack("Loot", "longswort").item;
    assert_eq!((idol.bulk, idol.price.unwrap().0, idol.guessed), (Bulk::Whole(3), 25_000, false));
    assert!(other.guessed);
}

#[test]
fn loot_goes_to_the_holder_that_is_named_and_a_slip_in_the_name_is_caught() {
    let to = |name: &str| {
        let options = ImportOptions { to: Some(name.into()), ..ImportOptions::default() };
        import(&with_cart(), &[source("rope")], &options)
    };
    assert_eq!(to("cart").unwrap().outcome.party.gear("Cart"), "chest rope");
    assert_has(to("Catr").unwrap_err(), "did you mean \"Cart\"?");
}

#[test]
fn names_that_read_the_same_are_one_holder_and_one_item() {
    let party = imported("item,holder\nÉpée,Café Noir\nE\u{301}pe\u{301}e,cafe\u{301}\u{a0}noir");
    assert_eq!(party.gear("Café Noir"), "épée×2");
}

#[test]
fn a_homebrew_catalog_joins_the_partys_own_items() {
    let sources = [source(&read(data("import/homebrew.csv"))), source("2 lunar bags")];
    let party = import(&with_cart(), &sources, &ImportOptions::default()).unwrap().outcome.party;
    assert_eq!((party.own_items.len(), party.gear("Loot").as_str()), (2, "moon-sack×2"));
    let sack = &party.stack("Loot", "moon-sack").item;
    assert_eq!((sack.is_extradimensional_container(), sack.price.unwrap().0), (true, 12_000));
}

#[test]
fn a_mistake_names_its_row_and_its_cause() {
    for (bytes, cause) in [
        (&b"item,qty\nrope,1\n\ndagger,lots"[..], "row 4: column qty: \"lots\" is not a number"),
        (b"item,qty\ngp,1.200", "\"1.200\" could mean 1200 or a decimal"),
        (b"item,qty\ngp,1,200", "row 2: it has more cells than the header"),
        (b"item,price\nidol,a lot", "row 2: column price"),
        (b"item,qty\nrope,1\n\"dagger,2\nchalk,3\n", "row 3: a quote opens here"),
        (b"rope\n1.200 gp", "line 2: \"1.200\" could mean 1200 or a decimal"),
        (b"id,name,bulk\nx,X,heavy", "row 2: column bulk"),
        (b"id,name,bulk,armor_strength\nx,X,1,-+3", "\"-+3\" is not a modifier"),
        (b"rope\n2000000000 daggers", "line 2: the quantity limit"),
        (b"rope\ncaf\xe9", "line 2 is not UTF-8"),
        (b"```\nitem,qty\nrope,lots\n```", "row 3: column qty"),
        (b"```json\n{\"a\": 1}\n```", "this JSON is not from"),
        (b"My wizard\n{\n  \"build\": {}\n}", "JSON starts at line 2"),
        (b"// Mine\n{\"name\":\"Ann\",\"level\":3,\n\"item\":\"rope\",\"qty\":2,\n\"a\":1,\"b\":2,\n\"c\":1,\"d\":2}", "JSON starts at line 2"),
        (b"PK\x03\x04", "an archive or a damaged workbook"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx or .ods"),
        (b"\n\n", "nothing in it"),
    ] {
        assert_has(attempt(bytes).unwrap_err(), cause);
    }
}

#[test]
fn a_row_or_a_title_that_starts_with_party_is_not_a_party_file() {
    for (text, holder) in [
        ("holder,item,qty\nParty (fund),gp,100", "Party (fund)"),
        ("holder;item;qty\nParty(fund);gp;100\n", "Party(fund)"),
        ("holder,item,qty\nParty (note: shared),gp,100", "Party (note: shared)"),
        ("holder,item,qty,note\nParty (fund),gp,100,(so far)", "Party (fund)"),
        ("holder,item,qty,note\nParty (note: shared),gp,100,(so far)", "Party (note: shared)"),
        ("Party (level: 5)\nitem,qty\ngp,100", "Loot"),
        ("Party (fund):\n100 gp", "Loot"),
    ] {
        assert_eq!(imported(text).gear(holder), "gp×100", "{text}");
    }
}

#[test]
fn a_party_file_is_known_for_one_even_with_mistakes() {
    for text in [
        &to_ron(&with_cart()),
        "Party()",
        "Party(verison: 1) // to do",
        "Party(name: \"Ours (so far)\", creatures: [(name: \"A\")])",
        "// Ours\nParty ( // the lot\n\n  // First\n  version: 1,\n  creatures: [",
        "Here it is:\n```ron\nParty(\n  version: 1,\n)\n```",
    ] {
        assert_has(attempt(text).unwrap_err(), "this is a Packmule party");
    }
}
