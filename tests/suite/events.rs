//! What an edit says that it did: its events, and the words that are made of them.

use packmule::import::{ImportOptions, import};
use packmule::model::{Edit, Goods, Money, PurseAmount};

use crate::support::{ByName, Ui, make, opened, party, source};

const COMPANY: &str = r#"creatures: [
        (name: "Ann", items: [(item: "longsword"), (item: "gp", qty: 10),
            (item: "sack", contents: [(item: "dagger"), (item: "rope", owner: "Annie")])]),
        (name: "Annie"), (name: "Horse", role: Mount, size: Large)],
    places: [(name: "Hoard", items: [(item: "greatsword")])]"#;

#[test]
fn a_purchase_says_whose_coins_paid() {
    let party = party(COMPANY);
    let goods = Goods::of(party.stack("Hoard", "greatsword").clone());
    let due = PurseAmount::new(party.owner_named("Ann"), Money(150));
    assert_eq!(
        party.story(Edit::Buy { goods, to: Some(party.on("Horse")), dues: vec![due] }),
        "Added Greatsword to Horse. Ann paid 1 gp 5 sp and has 8 gp 5 sp"
    );
}

#[test]
fn an_import_is_one_edit_with_one_entry() {
    let mut campaign = opened(party(COMPANY));
    let edit = import(campaign.party(), &[source("3 gp")], &ImportOptions::default()).unwrap().edit;
    make(&mut campaign, edit).unwrap();

    assert_eq!(
        campaign.party().ledger.last().unwrap().sentence(campaign.party()),
        "The party found 3 gp in Loot"
    );
    assert_eq!(campaign.undo(&mut ()).unwrap(), "Imported source");
    assert!(campaign.party().holder_named("Loot").is_none() && !campaign.is_modified());
    assert_eq!(campaign.party().ledger.len(), 1);
}

#[test]
fn the_preview_the_status_line_and_undo_tell_one_story() {
    let mut ui = Ui::of(COMPANY);
    ui.keys("Space 2").shows("Moving Longsword from Ann to Annie");
    ui.keys("Space").shows("Moved Longsword from Ann to Annie");
    ui.keys("u").shows("Undid: Moved Longsword from Ann to Annie");
    ui.keys("U").shows("Redid: Moved Longsword from Ann to Annie");
    // The ground is made for the occasion, which is not worth telling.
    ui.keys("Space 0").shows("\n Moving Gold Pieces ×10 from Ann to Ground");
    ui.keys("Esc 3 Left d u").shows("Undid: Deleted Horse");
}
