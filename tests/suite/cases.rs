//! The worked cases in `tests/data/cases`: every holder's right figures, through the JSON report.

use packmule::model::Audience;
use packmule::report::Format;
use packmule::store::PartyFile;
use serde_json::Value;

use crate::support::{data, report};

#[test]
fn every_row_of_expected_csv_holds() {
    let mut table = csv::Reader::from_path(data("cases/expected.csv")).unwrap();
    let keys = table.headers().unwrap().clone();
    let mut rows = 0;
    let mut wrong = Vec::new();
    for row in table.records().map(Result::unwrap) {
        let (_, party) = PartyFile::open(&data("cases").join(&row[0]), None).unwrap();
        let json = report(&party, Audience::GameMaster, Format::Json);
        let report: Value = serde_json::from_str(&json).unwrap();
        let holders = report["holders"].as_array().unwrap();
        let holder = holders.iter().find(|holder| holder["name"] == row[1]).unwrap();
        // An empty value is not checked, and an empty limit is none.
        for (key, expected) in keys.iter().zip(&row).skip(2).filter(|&cell| cell != ("value", "")) {
            let actual = holder[key].to_string().replace("null", "").replace('"', "");
            if actual != expected {
                wrong.push(format!("{}, {}: {key} is {actual}, not {expected}", &row[0], &row[1]));
            }
        }
        rows += 1;
    }
    assert_eq!(wrong, Vec::<String>::new());
    assert_eq!(rows, 90);
}
