//! Moving, merging, owning and deleting.

use crate::support::without_ledger;
use packmule::model::{Carry, Edit, GearFate, Landing, Party, Pick, Spot};
use packmule::store::to_ron;

use crate::support::{ByName, party};

fn company() -> Party {
    party(
        r#"creatures: [
            (name: "A", strength: 4, items: [
                (item: "longsword", carry: Held(1)), (item: "chain-mail"), (item: "torch", qty: 5),
                (item: "backpack", contents: [(item: "rope")]), (item: "striking")]),
            (name: "B", items: [
                (item: "torch", qty: 2), (item: "sack", qty: 5), (item: "leather-armor"),
                (item: "dagger", qty: 2)]),
            (name: "Horse", role: Mount, size: Large, strength: 4)]"#,
    )
}

fn everything(party: &Party, name: &str) -> Vec<Pick> {
    party.who(name).stacks.iter().map(Pick::all).collect()
}

fn give_back(party: &Party, from: &str) -> Party {
    party.after(Edit::GiveBack(party.who(from).stacks.iter().map(|stack| stack.id).collect()))
}

#[test]
fn part_of_a_stack_moves_and_merges_with_its_like() {
    let party = company();
    let three = Pick { qty: 3, ..party.pick("A", "torch")[0] };
    let after = party.after(Edit::Move(vec![three], party.on("B")));
    assert_eq!(after.stack("A", "torch").qty, 2);
    assert_eq!(after.gear("B"), "torch×5 sack×5 leather-armor dagger×2");
}

#[test]
fn one_of_several_is_split_off_to_be_filled_or_etched() {
    let party = company();
    let filled = party.after(Edit::Move(party.pick("A", "rope"), party.inside("B", "sack")));
    assert_eq!(filled.gear("B"), "torch×2 sack[rope] sack×4 leather-armor dagger×2");
    let dagger =
        Spot { holder: party.id("B"), landing: Landing::AttachedTo(party.stack("B", "dagger").id) };
    let etched = party.after(Edit::Move(party.pick("A", "striking"), dagger));
    assert_eq!(etched.gear("B"), "torch×2 sack×5 leather-armor dagger{striking} dagger");
}

#[test]
fn a_thing_lands_worn_only_if_its_slot_is_free() {
    let party = company();
    let carry =
        |item| party.after(Edit::Move(party.pick("A", item), party.on("B"))).stack("B", item).carry;
    assert_eq!(carry("backpack"), Carry::Worn);
    assert_eq!(carry("chain-mail"), Carry::Carried);
}

#[test]
fn a_thing_on_a_mount_stays_its_owners_and_one_given_to_a_member_does_not() {
    let party = company();
    let packed = party.after(Edit::Move(party.pick("A", "rope"), party.on("Horse")));
    assert_eq!(packed.stack("Horse", "rope").named_owner(), Some(party.id("A")));
    assert_eq!(give_back(&packed, "Horse").gear("A"), party.gear("A"));
    let given = packed.after(Edit::Move(packed.pick("Horse", "rope"), party.on("B")));
    assert_eq!(given.stack("B", "rope").owner, None);
}

#[test]
fn what_is_dropped_comes_back_carried_as_before() {
    let party = company();
    let dropped = party
        .after(Edit::DropToGround([everything(&party, "A"), everything(&party, "B")].concat()));
    assert_eq!((dropped.gear("A"), dropped.gear("B")), (String::new(), String::new()));
    let back = give_back(&dropped, "Ground");
    let tidied = back.after(Edit::RemoveHolder {
        holder: back.id("Ground"),
        gear: GearFate::Destroyed,
        debts: None,
    });
    assert_eq!(without_ledger(to_ron(&tidied)), to_ron(&party));
}

#[test]
fn a_deleted_holders_gear_goes_where_it_is_told() {
    let party = company();
    let delete = |fate| {
        party
            .attempt(Edit::RemoveHolder { holder: party.id("A"), gear: fate, debts: None })
            .unwrap()
    };
    assert_eq!(delete(GearFate::Dropped).party.gear("Ground"), party.gear("A"));
    assert_eq!(delete(GearFate::GivenTo(party.id("Horse"))).party.gear("Horse"), party.gear("A"));
    // 1 gp + 6 gp + 5 cp + 1 sp + 5 sp + 65 gp
    assert_eq!(
        delete(GearFate::Destroyed).story(&party).past_tense(),
        "Deleted A. Removed A's Longsword, Chain Mail, Torch ×5 and 2 more, worth 72 gp 6 sp 5 cp"
    );
}

#[test]
fn deleting_a_mount_leaves_its_rider_and_its_cart_without_it() {
    let party = party(
        r#"creatures: [(name: "A", borne: Riding("Horse")), (name: "Horse", role: Mount, size: Large)],
        vehicles: [(name: "Cart", pulled_by: ["Horse"])]"#,
    );
    let after = party.after(Edit::RemoveHolder {
        holder: party.id("Horse"),
        gear: GearFate::Dropped,
        debts: None,
    });
    assert_eq!(after.who("A").borne(), None);
    assert_eq!(after.stats("Cart").limits, None);
}
