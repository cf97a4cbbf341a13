//! A file of version 3 opens whole. `version-3.ron` is as that release saved it, and uses every field.

use packmule::store::{parse, to_ron};

use crate::support::players::{as_players_see, entries_seen};
use crate::support::{ByName, assert_lacks, data, opened, read};

#[test]
fn every_field_is_kept_and_the_books_need_no_correction() {
    let frozen = read(data("version-3.ron"));
    let campaign = opened(parse(&frozen, "version-3.ron").unwrap());
    assert_eq!(campaign.describe_corrections(), None);
    assert_eq!(to_ron(campaign.party()), frozen);
}

#[test]
fn its_secrets_stay_secret_and_its_wants_and_phones_are_known() {
    let party = parse(&read(data("version-3.ron")), "version-3.ron").unwrap();
    for secret in ["Vault", "Camp", "4,321", "Arsenic", "Flail", "Greatsword", "bribe"] {
        assert_lacks(as_players_see(&party), secret);
    }
    assert_eq!(party.stack("Hoard", "greatsword").wanted_by, [party.id("Bo")]);
    assert_eq!(entries_seen(&party).last().unwrap(), "paid: Bo paid 2 sp, via Bo's phone");
}
