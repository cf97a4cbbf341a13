//! Workbooks as they are shown, and the limits on any source.

use std::io::{Cursor, Write};

use packmule::import::{ImportOptions, Imported, Source, import};
use packmule::model::{Party, Refusal};

use crate::support::loot::{Account, alone, found};
use crate::support::{assert_has, data, read};

fn attempt(bytes: Vec<u8>) -> Result<Imported, Refusal> {
    import(&Party::default(), &[Source::new("book", bytes)], &ImportOptions::default())
}

fn workbook(name: &str) -> Result<Imported, Refusal> {
    attempt(std::fs::read(data("workbooks").join(name)).unwrap())
}

/// An OpenDocument workbook with these rows, in which the style `struck` strikes a cell out.
fn ods(rows: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let style =
        r#"<style name="struck"><text-properties text-line-through-style="solid"/></style>"#;
    write!(zip, r#"<document>{style}<table name="S">{rows}</table></document>"#).unwrap();
    zip.finish().unwrap().into_inner()
}

fn row(attributes: &str, cells: &[(&str, &str)]) -> String {
    let cell = |(attributes, text): &(&str, &str)| {
        format!("<table-cell {attributes}><p>{text}</p></table-cell>")
    };
    format!("<table-row {attributes}>{}</table-row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn a_merged_cell_holds_for_all_its_rows() {
    let imported = workbook("merged.xlsx").unwrap();
    let counts: Vec<_> =
        imported.party().holders().map(|holder| (&*holder.name, holder.stacks.len())).collect();
    assert_eq!(counts, [("Ada", 3), ("Bo", 2)]);
}

#[test]
fn a_number_has_the_unit_that_its_format_shows() {
    assert_eq!(workbook("units-in-format.xlsx").unwrap().worth(), 500 + 30 + 2000);
}

#[test]
fn hidden_and_struck_rows_are_passed_over_and_listed() {
    let imported = workbook("hidden-and-struck.xlsx").unwrap();
    assert_eq!(imported.gear(), "Loot: rope");
    assert_has(imported.told(), "the row is hidden");
    assert_has(imported.told(), "it is struck out");
}

#[test]
fn an_opendocument_workbook_is_read_as_it_is_shown_too() {
    let rows = [
        r#"<table-column number-columns-repeated="3"/><table-column visibility="collapse"/>"#
            .into(),
        row("", &[("", "Holder"), ("", "Item"), ("", "Price"), ("", "Qty")]),
        row(
            "",
            &[
                (r#"number-rows-spanned="2""#, "Ada"),
                ("", "Salt &amp; Pepper Pot"),
                (r#"value="5""#, "5 sp"),
                ("", "9"),
            ],
        ),
        row("", &[("", ""), ("", "Dagger<annotation><p>cursed</p></annotation>")]),
        row(r#"visibility="collapse""#, &[("", ""), ("", "Longsword")]),
        row("", &[("", ""), (r#"style-name="struck""#, "Rapier")]),
        row(r#"number-rows-repeated="2""#, &[("", ""), ("", "Club")]),
    ];
    let imported = attempt(ods(&rows.concat())).unwrap();
    assert_eq!(
        (&*imported.gear(), imported.worth()),
        ("Ada: salt-pepper-pot dagger; Loot: club×2", 50 + 20)
    );
    assert_has(imported.told(), "\"column D\": the column is hidden");
}

#[test]
fn a_cell_with_an_error_cannot_be_read() {
    assert_has(workbook("error-cell.xlsx").unwrap_err(), "has the error #");
    assert_has(
        found("Item,Qty\nRope,1\n#REF!,1").unwrap_err(),
        "row 3: the column \"Item\" has the error #REF!",
    );
}

#[test]
fn a_far_cell_is_imported_or_refused_by_its_address() {
    assert_has(workbook("far-cell.xlsx").unwrap_err(), "cell XFD5000: the limit is 500 columns");
    assert_eq!(workbook("far-cell.ods").unwrap().gear(), "Loot: dagger×2");
    let endless = row(r#"number-rows-repeated="4000000000""#, &[("", "Club")]);
    assert_has(attempt(ods(&endless)).unwrap_err(), "the limit is 100,000 stacks");
}

#[test]
fn only_a_clear_yes_is_identified() {
    let secrets = |text: &str| {
        let imported = alone(text);
        imported
            .party()
            .holders()
            .flat_map(|holder| holder.all_stacks())
            .filter(|stack| stack.unidentified.is_some())
            .count()
    };
    assert_eq!(secrets(&read(data("workbooks/identified.csv"))), 6);
    assert_eq!(secrets("Item,Identified\nDemon Mask,yes\nLifting Belt,\ngp,"), 1);
    assert_eq!(secrets("Item,Identified\nDemon Mask,\nLifting Belt,"), 0);
}

#[test]
fn a_source_past_a_limit_is_refused_by_name() {
    let nested: String = (0..50).map(|depth| format!("{}- Sack\n", "  ".repeat(depth))).collect();
    for (text, limit) in [
        ("rope ".repeat(5000), "line 1: the limit for a line or a cell is 20,000 characters"),
        (
            format!("{}\n{}\n", "|a".repeat(600), "|-".repeat(600)),
            "line 1: the limit is 500 columns",
        ),
        (format!("item,qty{}\nrope,1", ",x".repeat(600)), "row 1: the limit is 500 columns"),
        (nested, "line 41: the limit is 40 levels of nesting"),
        ("a b c d e f g h i j\n".repeat(60_000), "the limit is 200,000 words"),
        (format!(r#"{{"build": [{}[]]}}"#, "[],".repeat(400_000)), "400,000 lists and objects"),
        ("id,name,bulk,rarity\nbell,Bell,1,shiny".into(), "row 2: column rarity"),
    ] {
        let source = Source::new("big", text);
        assert_has(
            import(&Party::default(), &[source], &ImportOptions::default()).err().unwrap(),
            limit,
        );
    }
}
