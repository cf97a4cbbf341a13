//! What spreadsheets mean by their columns and rows, and workbooks as they are saved.

use packmule::import::{ImportOptions, Source, import};
use packmule::model::{Bulk, Game, Party};
use packmule::store::sample;

use crate::support::loot::{Account, alone, into};
use crate::support::{ByName, assert_has, data, party, report, source};

#[test]
fn a_coin_row_with_a_value_is_that_much_money() {
    assert_eq!(alone("Item,Qty,Price\nGold,,500").gear(), "Loot: gp×500");
    let rows = "Gold,,500\nCoins,1,250 gp\ngp,,300\nGold pieces,1,120\nSilver,30,";
    assert_eq!(alone(&format!("Item,Qty,Value\n{rows}")).gear(), "Loot: gp×1170 sp×30");
    assert_eq!(alone("Item,Qty,Value\ngp,40,1\nsp,30,3").gear(), "Loot: gp×40 sp×30");
    assert_eq!(alone("Who,gp,sp\nTamsin,4,2\nBorrin,,7").gear(), "Tamsin: gp×4 sp×2; Borrin: sp×7");
}

#[test]
fn a_price_is_for_one_unit_unless_its_heading_says_total() {
    for (table, gp) in [
        ("Item,Qty,Price\nRuby,1,50\nRuby,2,100", 250),
        ("Item,Qty,Price\nOdd Gem,1,50\nOdd Gem,2,100", 250),
        ("Item,Qty,Value (total),Value (each)\nIdol,4,400,100", 400),
        ("Item,Qty,Total gp\nIdol,3,100", 100),
    ] {
        assert_eq!(alone(table).worth(), gp * 100, "{table}");
    }
    let imported = alone("Item,Qty,Bulk (total),Price (total)\nIdol,4,8,400");
    assert_eq!((imported.worth(), &*imported.party().load("Loot")), (40_000, "8"));
    assert_eq!(imported.party().stack("Loot", "idol").unit_bulk(false), Bulk::Whole(2));
}

#[test]
fn two_rows_of_one_unknown_name_keep_their_own_bulk_and_price() {
    for rows in ["Crate,,\nCrate,4,5", "Crate,4,5\nCrate,L,0", "Crate,L,2\nCrate,4,3"] {
        let imported = alone(&format!("Item,Bulk,Price\n{}", rows.replace("Crate", "Odd Stone")));
        assert_eq!((imported.worth(), &*imported.party().load("Loot")), (500, "4+1L"), "{rows}");
    }
}

#[test]
fn a_row_of_totals_is_passed_over_whatever_its_label() {
    for label in ["Total value", "All told", ""] {
        let imported = alone(&format!(
            "Dragon loot,,,\n,,,\nItem,Qty,Bulk,Value\nIdol,2,1,100\nLongsword,1,1,1\n{label},,3,201"
        ));
        assert_eq!((&*imported.gear(), imported.worth()), ("Loot: idol×2 longsword", 20_100));
        assert_has(imported.told(), "201\": it is a total");
    }
}

#[test]
fn yes_is_unidentified_under_a_plain_name() {
    let imported =
        alone("Item,Qty,Unidentified\nHealing Potion (Lesser),1,yes\nRope,1,N\nDagger,1,0");
    let disguises =
        imported.party().who("Loot").stacks.iter().map(|stack| stack.unidentified.clone());
    let potion = &imported.party().stack("Loot", "healing-potion-lesser").item;
    assert_eq!(disguises.collect::<Vec<_>>(), [Some(potion.default_disguise()), None, None]);
}

#[test]
fn a_row_that_is_ticked_as_sold_is_passed_over() {
    let imported = alone("Item,Sold?\nRope,yes\nDagger,no\nClub,");
    assert_eq!(imported.gear(), "Loot: dagger club");
    assert_has(imported.told(), "it is marked as sold");
}

#[test]
fn a_misspelt_owner_is_reported_with_the_nearest_name() {
    let told =
        into(&sample(Game::Pathfinder).unwrap(), "Item,Qty,Owner\nLongsword,1,Hadrk\nRope,1,Maren")
            .told();
    assert_has(&told, "row 2");
    assert_has(&told, "did you mean \"Hadrik\"?");
}

#[test]
fn a_number_with_a_decimal_comma() {
    assert_eq!(alone("Item;Qty;Price\nGem;1;1.250,50").worth(), 125_050);
}

#[test]
fn a_homebrew_table_has_its_unit_in_a_heading_and_its_unknown_columns_reported() {
    let imported = alone("id,name,bulk,price (gp),colour\nbell,Bell,4,60,red");
    assert_eq!(imported.party().own_items[0].price.unwrap().0, 6000);
    assert_has(imported.told(), "the column \"colour\" is not read");
}

#[test]
fn a_homebrew_figure_may_have_a_point_or_be_a_dash() {
    let figures = |cells: &str| {
        let header = "id,name,bulk,speed_penalty,armor_strength,reload";
        let item = alone(&format!("{header}\nmail,Mail,4,{cells}")).party().own_items[0].clone();
        (item.speed_penalty.feet, item.speed_penalty.strength, item.ammo.reload)
    };
    assert_eq!(figures("–10 ft.,+3,1"), (10, Some(3), Some(1)));
    assert_eq!(figures("10.0,3.0,1.0"), (10, Some(3), Some(1)));
    assert_eq!(figures("5,−1,0"), (5, Some(-1), Some(0)));
    assert_eq!(figures("—,-,–"), (0, None, None));
}

#[test]
fn numbered_rows_are_loot_and_not_a_homebrew_catalog() {
    let imported = alone("ID,Name,Bulk,Value\n1,Longsword,1,1\n2,Ivory Horn,L,75");
    assert_eq!((&*imported.gear(), imported.worth()), ("Loot: longsword ivory-horn", 7600));
}

#[test]
fn a_reports_own_item_does_not_take_the_place_of_one_from_another_source() {
    let theirs = party(
        r#"catalog: [(id: "idol", name: "Clay Idol", bulk: 5, price: "1 gp")],
           places: [(name: "Shed", items: [(item: "idol")])]"#,
    );
    let report =
        report(&theirs, packmule::model::Audience::GameMaster, packmule::report::Format::Csv);
    let sources = [source("Idol (200 gp)"), source(&report)];
    assert_eq!(
        import(&Party::default(), &sources, &ImportOptions::default()).unwrap().worth(),
        20_100
    );
}

/// Each has a sheet of loot with a title, a formula and a total, a sheet for Tamsin, and a hidden one.
#[test]
fn a_workbook_is_read_sheet_by_sheet() {
    for name in ["hoard.xlsx", "hoard.ods"] {
        let bytes = std::fs::read(data("workbooks").join(name)).unwrap();
        let sources = [Source::new(name, bytes)];
        let imported = import(&Party::default(), &sources, &ImportOptions::default()).unwrap();
        assert_eq!(
            imported.gear(),
            "Loot: gp×1200 épée-dorée×3 longsword×2; Tamsin: rope",
            "{name}"
        );
        assert_eq!(imported.worth(), 120_000 + 3 * 110 + 2 * 100 + 50, "{name}");
        assert_has(imported.told(), "\"Secrets\": the sheet is hidden");
    }
}

#[test]
fn a_holders_strength_is_read_as_a_spreadsheet_saves_it() {
    let table = |cell| format!("holder,holder_kind,holder_strength,item\nAnn,member,{cell},Rope");
    for (cell, strength) in [("3", 3), ("+3", 3), ("3.0", 3), ("-1.0", -1)] {
        let imported = alone(&table(cell));
        assert_eq!(imported.party().who("Ann").creature().unwrap().strength, strength, "{cell}");
    }
    for (cell, cause) in [
        ("2.5", "not a whole number"),
        ("big", "not a number"),
        ("3-", "not a number"),
        ("--3", "not a number"),
        ("-11", "limit"),
    ] {
        let refused = import(&party(""), &[source(&table(cell))], &ImportOptions::default());
        assert_has(refused.err().unwrap().to_string(), cause);
    }
}
