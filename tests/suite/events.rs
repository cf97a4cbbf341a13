//! What an edit says that it did: its events, and the words that are made of them.

use packmule::document::{Document, Undo};
use packmule::import::{Options, import};
use packmule::model::{Coinage, Edit, Event, Goods, Money, Owner, Party, Purse, Value};

use crate::support::{ByName, Ui, party, source};

const COMPANY: &str = r#"creatures: [
        (name: "Ann", items: [(item: "longsword"), (item: "gp", qty: 10),
            (item: "sack", contents: [(item: "dagger"), (item: "rope", owner: "Annie")])]),
        (name: "Annie"), (name: "Horse", role: Mount, size: Large)],
    places: [(name: "Hoard", items: [(item: "greatsword")])]"#;

fn cp(amount: u128) -> Value {
    Money(amount).into()
}

fn gifts(party: &Party, edit: Edit) -> Vec<(Owner, Owner, Value)> {
    let gift = |event| match event {
        Event::Gave { from, to, value, .. } => Some((from, to, value)),
        _ => None,
    };
    party.attempt(edit).unwrap().events.into_iter().filter_map(gift).collect()
}

#[test]
fn a_move_gives_only_when_the_owner_changes() {
    let party = party(COMPANY);
    let [ann, annie] = ["Ann", "Annie"].map(|name| Owner::Member(party.id(name)));
    let moving = |from, item, to| gifts(&party, Edit::Move(party.pick(from, item), party.on(to)));
    assert_eq!(moving("Ann", "longsword", "Annie"), [(ann, annie, cp(100))]);
    assert_eq!(moving("Hoard", "greatsword", "Ann"), [(Owner::Loot, ann, cp(200))]);
    // The sack is 1 cp and the dagger 2 sp. The rope was Annie's already.
    assert_eq!(moving("Ann", "sack", "Annie"), [(ann, annie, cp(21))]);
    assert_eq!(moving("Ann", "longsword", "Horse"), []);
}

#[test]
fn a_purchase_and_a_sale_have_their_owner_and_value() {
    let party = party(COMPANY);
    let (ann, purse) = (Owner::Member(party.id("Ann")), Purse::own(party.id("Ann")));
    let goods = Goods::of(party.stack("Hoard", "greatsword").clone());
    let buy = Edit::Buy(goods, Some(party.on("Horse")), Coinage { purse, amount: Money(150) });
    let events = party.attempt(buy.clone()).unwrap().events;
    let [Event::Bought { lots, payment, .. }] = &events[..] else { panic!("{events:?}") };
    assert_eq!(
        (lots[0].worth.get(Owner::Party), payment.owner, payment.amount),
        (cp(200), ann, Money(150))
    );
    assert_eq!(party.story(buy), "Added Greatsword to Horse. Ann paid 1 gp 5 sp and has 8 gp 5 sp");

    let events =
        party.attempt(Edit::Sell(party.pick("Ann", "longsword"), Money(50), None)).unwrap().events;
    let [Event::Sold { lots, payments }] = &events[..] else { panic!("{events:?}") };
    assert_eq!(
        (lots[0].worth.get(ann), payments[0].owner, payments[0].balance),
        (cp(100), ann, Money(1050))
    );
}

#[test]
fn an_import_is_an_edit_that_says_who_gained() {
    let party = party(COMPANY);
    let outcome = import(&party, &[source("3 gp")], &Options::default()).unwrap().outcome;
    assert!(outcome.events.contains(&Event::Revalued {
        owner: Owner::Loot,
        was: cp(200),
        is: cp(500)
    }));
    let mut document = Document::new(party);
    document.commit(outcome, Undo::Alone(()));
    assert_eq!(document.undo(&mut ()).unwrap().told(), "Imported source");
    assert!(document.party().named("Loot").is_none() && !document.is_modified());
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
