//! A sheet that is sent again, compared three ways. Prices are the books': a minor healing potion is
//! 4 gp, a longsword 1 gp, a rope 5 sp, a dagger 2 sp, and ten arrows 1 sp.

use packmule::campaign::Campaign;
use packmule::catalog::Catalog;
use packmule::import::{ImportOptions, ResentSheet, Summary, import};
use packmule::model::{
    Edit, Game, Goods, Level, Money, OwnerTag, Party, Pick, PurseAmount, SalePrice, Stack, StackId,
};
use packmule::store::{parse, to_ron};

use crate::support::players::as_players_see;
use crate::support::sheets::{PlayerSheet, list_of, send, syncing};
use crate::support::{
    ByName, assert_has, assert_lacks, assert_same_party, changing, changing_holder, make, opened,
    party, source,
};

const POTION: &str = "Healing Potion (Minor)";

fn thing(name: &str, qty: u32) -> Stack {
    Stack { qty, ..Catalog::new(Game::Pathfinder).recognise(name).unwrap().stack }
}

/// A party that has imported Ansa's sheet.
struct Table {
    campaign: Campaign,
    /// How many entries the ledger had before the last sheet.
    entries: usize,
}

impl Table {
    fn new(cp: i128, gear: &str) -> Self {
        let others = party(r#"version: 3, creatures: [(name: "Mule", role: Mount)]"#);
        let mut table = Self { campaign: opened(others), entries: 0 };
        table.sync(cp, gear);
        table
    }

    /// She had 20 gp, and the party has given her 50 gp and a dagger.
    fn after_a_share() -> Self {
        let mut table = Self::new(2000, "");
        table.pays_her(5000).gives(thing("dagger", 1));
        table
    }

    fn party(&self) -> &Party {
        self.campaign.party()
    }

    fn does(&mut self, edit: impl FnOnce(&Party) -> Edit) -> &mut Self {
        let edit = edit(self.party());
        make(&mut self.campaign, edit).unwrap();
        self
    }

    fn gives(&mut self, stack: Stack) -> &mut Self {
        self.does(|party| Edit::Add(Goods::of(stack), Some(party.on("Ansa"))))
    }

    fn takes(&mut self, item: &str, qty: u32) -> &mut Self {
        self.does(|party| Edit::Remove(vec![Pick { stack: party.stack("Ansa", item).id, qty }]))
    }

    fn amount(&self, cp: u128) -> PurseAmount {
        PurseAmount::new(self.party().owner_named("Ansa"), Money(cp))
    }

    fn pays_her(&mut self, cp: u128) -> &mut Self {
        let amount = self.amount(cp);
        self.does(|_| Edit::Receive(amount))
    }

    fn charges_her(&mut self, cp: u128) -> &mut Self {
        let amount = self.amount(cp);
        self.does(|_| Edit::Pay(vec![amount]))
    }

    /// Sends the sheet, and checks that the file then opens as it is, with books that balance.
    fn send(&mut self, cp: i128, gear: &str, options: &ImportOptions) -> Summary {
        self.entries = self.party().ledger.len();
        let sheet = PlayerSheet::new("Ansa", cp, &gear.replace("potion", POTION));
        let summary = send(&mut self.campaign, &sheet.as_pathbuilder(), options);
        let reopened = opened(parse(&to_ron(self.party()), "saved").unwrap());
        assert_eq!(reopened.describe_corrections(), None);
        assert_same_party(reopened.party(), self.party());
        self.campaign = reopened;
        summary
    }

    /// Returns what is printed.
    fn sync(&mut self, cp: i128, gear: &str) -> String {
        self.send(cp, gear, &syncing(false)).lines(Game::Pathfinder).join("\n")
    }

    fn accept(&mut self, cp: i128, gear: &str) -> &mut Self {
        self.send(cp, gear, &syncing(true));
        self
    }

    /// Her purse, and her other gear in short.
    #[track_caller]
    fn has(&self, cp: u128, gear: &str) -> &Self {
        let all = self.party().gear("Ansa").replace("healing-potion-minor", "potion");
        let is_coin = |stack: &&str| ["gp", "sp", "cp"].contains(&stack.split('×').next().unwrap());
        let mut things: Vec<&str> =
            all.split_whitespace().filter(|stack| !is_coin(stack)).collect();
        things.sort_unstable();
        assert_eq!((self.party().purse("Ansa"), things.join(" ").as_str()), (cp, gear));
        self
    }

    /// The entries that the last sheet made.
    #[track_caller]
    fn entered(&self, sentences: &[&str]) -> &Self {
        let entries = self.party().ledger.entries().skip(self.entries);
        let told = entries.map(|entry| format!("{}: {}", entry.kind, entry.sentence(self.party())));
        let told: Vec<_> = told.map(|told| told.replace(POTION, "potion")).collect();
        assert_eq!(told, sentences);
        self
    }

    #[track_caller]
    fn lists(&self, list: &str) -> &Self {
        assert_eq!(list_of(self.party(), "Ansa").replace(POTION, "potion"), list);
        self
    }
}

#[test]
fn she_ends_the_same_whatever_she_has_copied() {
    for (cp, gear, list) in [
        (1200, "2 potion", "Add Dagger; Coins +50 gp, making 62 gp"),
        (6200, "2 potion, Dagger", ""),
        (6200, "2 potion", "Add Dagger"),
        (1200, "2 potion, Dagger", "Coins +50 gp, making 62 gp"),
    ] {
        let mut table = Table::after_a_share();
        assert_lacks(table.sync(cp, gear), "doubt");
        table.has(6200, "dagger potion×2").lists(list);
        table.entered(&["bought: Ansa bought potion ×2 for 8 gp"]);
    }
}

#[test]
fn what_is_printed_is_grouped_by_who_did_it() {
    let told = Table::after_a_share().sync(1200, "2 potion, Dagger");
    assert_has(&told, "What Ansa did:\n  Healing Potion (Minor) ×2: bought for 8 gp");
    assert_has(&told, "What Ansa and the party both did:\n  Dagger: added by both");
    assert_has(&told, "What the party did, and Ansa has yet to copy:\n  Coins +50 gp: kept");
}

#[test]
fn purchases_sales_and_uses_each_get_their_entry() {
    let mut table = Table::new(10, "Longsword, 3 potion");
    table.sync(10, "potion, Rope");
    table.has(10, "potion rope").lists("").entered(&[
        "used: Ansa used potion ×2",
        "sold: Ansa sold Longsword for 5 sp",
        "bought: Ansa bought Rope for 5 sp",
    ]);
}

#[test]
fn a_consumable_that_went_for_money_was_sold() {
    let mut table = Table::new(0, "3 potion");
    table.sync(200, "potion");
    table
        .has(200, "potion")
        .entered(&["used: Ansa used potion", "sold: Ansa sold potion for 2 gp"]);
}

#[test]
fn what_both_did_counts_once_unless_it_was_paid_for() {
    let mut table = Table::after_a_share();
    table.sync(1980, "Dagger");
    table.has(6980, "dagger×2").lists("Change Dagger: 1 → 2; Coins +50 gp, making 69 gp 8 sp");

    let mut table = Table::new(0, "3 potion");
    table.takes("healing-potion-minor", 1).sync(0, "2 potion");
    table.has(0, "potion×2").entered(&[]).lists("");
}

#[test]
fn a_purchase_that_both_wrote_down_is_not_made_twice() {
    for is_share_first in [true, false] {
        let mut table = Table::new(2000, "");
        let dues = vec![table.amount(50)];
        let buying = |party: &Party| Edit::Buy {
            goods: Goods::of(thing("rope", 1)),
            to: Some(party.on("Ansa")),
            dues,
        };
        match is_share_first {
            true => table.pays_her(5000).does(buying),
            false => table.does(buying).pays_her(5000),
        };
        assert_lacks(table.sync(1950, "Rope"), "doubt");
        table.has(6950, "rope").entered(&[]);
    }
}

#[test]
fn last_weeks_list_may_be_the_one_that_was_copied() {
    let mut table = Table::after_a_share();
    assert_lacks(table.pays_her(3000).sync(6600, "Dagger, potion"), "doubt");
    table.has(9600, "dagger potion").lists("Coins +30 gp, making 96 gp");
}

#[test]
fn what_was_spent_at_the_table_can_be_bought_again() {
    let mut table = Table::new(1000, "20 Arrows, potion");
    table.takes("arrows", 7).takes("healing-potion-minor", 1).sync(590, "23 Arrows, potion");
    table.has(590, "arrows×23 potion").lists("");
    table.entered(&["bought: Ansa bought potion and Arrows ×10 for 4 gp 1 sp"]);
}

#[test]
fn money_that_does_not_add_up_is_shown_and_not_taken() {
    let mut table = Table::after_a_share();
    let told = table.sync(5500, "Dagger, 2 potion");
    assert_has(told, "Coins: 7 gp less? The sheet has 55 gp, and 62 gp would add up");
    table.has(6200, "dagger potion×2").lists("Coins +7 gp, making 62 gp");

    // The doubt stands until it is accepted.
    let before = to_ron(table.party());
    assert_has(table.sync(5500, "Dagger, 2 potion"), "7 gp less?");
    assert_eq!(to_ron(table.party()), before);
    table.accept(5500, "Dagger, 2 potion").has(5500, "dagger potion×2").lists("");
    table.entered(&["corrected: Corrected: Ansa -7 gp"]);
}

#[test]
fn a_doubt_ends_when_the_player_follows_the_list() {
    let mut table = Table::new(2000, "Rope");
    table.sync(1700, "Spyglass");
    table.has(2000, "rope").lists("Add Rope; Remove Spyglass; Coins +3 gp, making 20 gp");
    assert_lacks(table.sync(1600, "Rope, potion"), "doubt");
    table.has(1600, "potion rope").lists("");
}

#[test]
fn a_thing_that_came_or_went_for_nothing_is_a_doubt() {
    let mut table = Table::new(3000, "Longsword");
    let told = table.sync(2600, "Spyglass, potion");
    assert_has(&told, "Spyglass: added? The sheet's money did not pay for it");
    assert_has(&told, "Longsword: removed? It is gone, and no money came for it");
    table.has(2600, "longsword potion");
    table.accept(2600, "Spyglass, potion").has(2600, "potion spyglass").lists("");
}

#[test]
fn a_haggled_price_is_offered_as_the_sheet_has_it() {
    let mut table = Table::new(2000, "");
    assert_has(table.sync(1400, "2 potion"), "bought for 6 gp?");
    table.has(2000, "");
    table.accept(1400, "2 potion").has(1400, "potion×2");
    table.entered(&["bought: Ansa bought potion ×2 for 6 gp"]);
}

#[test]
fn where_two_explanations_are_as_good_neither_is_believed() {
    // A rope and a crowbar both cost 5 sp, and only one has been paid for.
    let mut table = Table::new(100, "");
    assert_has(table.sync(50, "Rope, Crowbar"), "In doubt");
    table.has(100, "");
}

#[test]
fn nothing_is_bought_with_money_that_the_party_has_spent() {
    let mut table = Table::new(1000, "");

    assert_has(table.charges_her(900).sync(600, "potion"), "The purse is 3 gp short");
    table.accept(600, "potion").has(100, "");
    table.pays_her(300).accept(600, "potion").has(0, "potion");
}

#[test]
fn a_rune_is_bought_for_the_sword_that_she_has() {
    let mut table = Table::new(100_000, "Longsword");
    table.does(|party| {
        changing(party.stack("Ansa", "longsword"), |sword| sword.note = "old".into())
    });
    table.sync(96_500, "+1 Longsword");
    table.has(96_500, "longsword{weapon-potency-1}").lists("");
    table.entered(&["bought: Ansa bought Weapon Potency (+1) for 35 gp"]);
    // A stronger rune costs the difference, which is 935 gp less 35.
    table.sync(6500, "+2 Longsword");
    table.has(6500, "longsword{weapon-potency-2}");
    assert_eq!(table.party().stack("Ansa", "longsword").note, "old");
}

#[test]
fn a_sword_that_both_have_put_a_rune_on_gets_both() {
    let mut table = Table::new(10_000, "+1 Longsword");
    let etch = |sword: &mut Stack| sword.attached.push(thing("ghost-touch", 1));
    table.does(|party| changing(party.stack("Ansa", "longsword"), etch));
    table.sync(3500, "+1 Striking Longsword");
    assert_eq!(
        table.party().gear("Ansa"),
        "longsword{weapon-potency-1 ghost-touch striking} gp×35"
    );
    table.lists("Change +1 Striking Longsword → +1 Striking Ghost Touch Longsword");
}

#[test]
fn a_sword_that_is_copied_without_its_runes_is_still_that_sword() {
    let mut table = Table::new(0, "");
    assert_lacks(table.gives(thing("+1 longsword", 1)).sync(0, "Longsword"), "doubt");
    table.has(0, "longsword{weapon-potency-1}").lists("Change Longsword → +1 Longsword");
}

#[test]
fn what_is_in_or_on_a_sold_thing_stays() {
    let mut table = Table::new(0, "Backpack, Rope, Longsword, Potency Crystal");
    table.does(|party| Edit::Move(party.pick("Ansa", "rope"), party.inside("Ansa", "backpack")));
    table.does(|party| {
        Edit::Move(party.pick("Ansa", "potency-crystal"), party.onto("Ansa", "longsword"))
    });
    table.lists("");
    table.sync(55, "Rope, Potency Crystal");
    table.has(55, "potency-crystal rope");
}

#[test]
fn her_things_are_hers_wherever_they_are_and_the_partys_are_not() {
    let mut table = Table::new(1000, "Longsword");
    table.does(|party| Edit::Lend(party.pick("Ansa", "longsword"), party.on("Mule")));
    table.gives(Stack { owner: Some(OwnerTag::Party), ..thing(POTION, 2) }).lists("");
    assert_lacks(table.sync(1050, "2 potion"), "doubt");
    table.has(1050, "potion×2").lists("");
    assert_eq!(table.party().gear("Mule"), "");
    // One more is her own.
    table.sync(650, "3 potion");
    table.has(650, "potion potion×2").lists("");
}

#[test]
fn a_new_level_is_taken_but_an_old_one_is_not() {
    let mut table = Table::new(0, "");
    let level = |table: &Table| table.party().who("Ansa").level().unwrap().number();
    let sheet = PlayerSheet { level: 2, ..PlayerSheet::new("Ansa", 0, "") }.as_pathbuilder();
    send(&mut table.campaign, &sheet, &syncing(false));
    assert_eq!(level(&table), 2);
    table.does(|party| Edit::SetLevels(vec![(party.id("Ansa"), Level::try_from(3).unwrap())]));
    send(&mut table.campaign, &sheet, &syncing(false));
    assert_eq!(level(&table), 3);
}

#[test]
fn a_sheet_finds_its_member_after_a_rename() {
    let mut table = Table::new(400, "");
    table.does(|party| changing_holder(party.who("Ansa"), |her| her.name = "Lady Ansa".into()));
    table.sync(0, "potion");
    assert_eq!(table.party().members().count(), 1);
    assert_eq!(table.party().gear("Lady Ansa"), "healing-potion-minor");
}

#[test]
fn a_party_with_no_memory_compares_plainly_and_remembers_from_then_on() {
    let old =
        party(r#"creatures: [(name: "Ansa", items: [(item: "gp", qty: 70), (item: "dagger")])]"#);
    let mut table = Table { campaign: opened(old), entries: 0 };
    assert_has(table.sync(2000, "Rope"), "Rope: only on the sheet: skipped");
    table.has(7000, "dagger").lists("Add Dagger; Remove Rope; Coins +50 gp, making 70 gp");
    table.sync(1600, "Rope, potion");
    table.has(6600, "dagger potion");
}

#[test]
fn a_sheet_that_was_imported_without_syncing_can_still_be_synced() {
    let mut table = Table::after_a_share();
    table.send(1200, "2 potion", &ImportOptions::default());
    table.has(7000, "dagger").lists("Add Dagger; Remove potion ×2; Coins +58 gp, making 70 gp");
    table.sync(1200, "2 potion");
    table.has(6200, "dagger potion×2");

    // What was added by hand is not bought as well.
    let mut table = Table::after_a_share();
    table.send(1200, "2 potion", &choosing(ResentSheet::Add));
    table.sync(1200, "2 potion");
    table.has(7000, "dagger potion×2");
}

#[test]
fn two_different_sheets_of_one_member_are_refused() {
    let table = Table::new(400, "");
    let [old, new] = [(400, ""), (0, POTION)]
        .map(|(cp, gear)| source(&PlayerSheet::new("Ansa", cp, gear).as_pathbuilder()));
    let refusal = import(table.party(), &[new.clone(), old], &syncing(false)).unwrap_err();
    assert_has(refusal, "also Ansa's sheet: import only the newest");
    let twice = import(table.party(), &[new.clone(), new], &syncing(false)).unwrap();
    assert_eq!(twice.outcome.party.gear("Ansa"), "healing-potion-minor");
}

fn choosing(resent_sheet: ResentSheet) -> ImportOptions {
    ImportOptions { resent_sheet, ..ImportOptions::default() }
}

fn weasels() -> Stack {
    let looks_like = Some(thing("spacious-pouch-type-i", 1).item);
    Stack { looks_like, unidentified: Some(String::new()), ..thing("bag-of-weasels", 1) }
}

fn unidentified(name: &str, disguise: &str) -> Stack {
    Stack { unidentified: Some(disguise.into()), ..thing(name, 1) }
}

#[test]
fn no_way_of_taking_a_sheet_undoes_a_disguise() {
    use ResentSheet::{Add, Keep, Replace, Sync};
    for way in [Sync, Keep, Add, Replace] {
        let mut table = Table::new(0, "Longsword");
        table.gives(weasels()).gives(unidentified(POTION, "Murky vial"));
        table.gives(unidentified("+1 dagger", "Dagger"));
        let etch = |sword: &mut Stack| sword.attached.push(unidentified("wounding", "Odd rune"));
        table.does(|party| changing(party.stack("Ansa", "longsword"), etch));
        table.lists("Add Dagger; Add Murky vial; Add Odd rune; Add Spacious Pouch (Type I)");

        let options = ImportOptions { accepts_doubts: true, ..choosing(way) };
        table.send(0, "Longsword, Bag of Holding, Murky Vial, Dagger, Odd rune", &options);
        table.has(0, "bag-of-weasels dagger{weapon-potency-1} longsword{wounding} potion");
        table.lists("").entered(&[]);
        let seen = as_players_see(table.party());
        for secret in ["easel", "Potion", "+1", "ounding"] {
            assert_lacks(&seen, secret);
        }
    }
}

#[test]
fn a_disguised_thing_is_sold_and_used_as_it_appears() {
    let mut table = Table::new(0, "");
    table.gives(weasels()).gives(thing("spacious-pouch-type-i", 1));
    table.gives(unidentified(POTION, "Murky vial"));
    table.sync(0, "2 Spacious Pouch (Type I), Murky vial");
    // The real pouch goes first.
    table.sync(3750, "Spacious Pouch (Type I)");
    table.has(3750, "bag-of-weasels");
    table.sync(7500, "");
    table.has(7500, "");
    let seen = as_players_see(table.party());
    assert_has(&seen, "Ansa used Murky vial");
    assert_lacks(&seen, "easel");
}

#[test]
fn replacing_the_gear_does_not_double_what_the_mule_carries() {
    let mut table = Table::new(5000, "Longsword, Rope");
    let heavy =
        |party: &Party| [party.pick("Ansa", "longsword"), party.pick("Ansa", "gp")].concat();
    table.does(|party| Edit::Lend(heavy(party), party.on("Mule")));
    table.send(5300, "Longsword, Crowbar", &choosing(ResentSheet::Replace));
    table.has(5300, "crowbar").lists("");
    assert_eq!(table.party().gear("Mule"), "longsword gp×50");
}

#[test]
fn a_thing_that_was_copied_and_then_sold_is_a_doubt() {
    let mut table = Table::new(0, "");
    assert_has(table.gives(thing("spyglass", 1)).sync(1000, ""), "Spyglass: sold for 10 gp?");
    table.has(0, "spyglass");
    table.accept(1000, "").has(1000, "").lists("");
}

#[test]
fn a_sale_that_both_wrote_down_is_made_once() {
    let mut table = Table::new(0, "2 Longsword");
    let pick = |party: &Party| vec![Pick { stack: party.stack("Ansa", "longsword").id, qty: 1 }];
    table.does(|party| Edit::Sell {
        picks: pick(party),
        price: SalePrice::Percent(50),
        paid_to: None,
    });
    table.pays_her(700).sync(50, "Longsword");
    table.has(750, "longsword").entered(&[]);
}

#[test]
fn a_thing_that_was_disguised_after_the_sheet_had_it_stays_so() {
    let mut table = Table::new(0, "2 potion");
    let split = StackId::fresh();
    table.does(|party| Edit::SplitOffUnit {
        stack: party.stack("Ansa", "healing-potion-minor").id,
        new_id: split,
    });
    table.does(|_| Edit::Disguise(vec![split]));
    table.send(0, "2 potion", &choosing(ResentSheet::Replace));
    table.has(0, "potion potion").entered(&[]);
}

#[test]
fn a_bag_that_is_bought_gets_what_the_sheet_has_in_it() {
    let mut table = Table::new(60, "");
    let sheet = r#"{"build": {"name": "Ansa", "abilities": {"str": 10},
        "equipment": [["Crowbar", 1, "s"], ["Sack", 1]],
        "equipmentContainers": {"s": {"containerName": "Sack"}}}}"#;
    send(&mut table.campaign, sheet, &syncing(true));
    assert_eq!(table.party().gear("Ansa"), "sack[crowbar]");
}

#[test]
fn a_sheet_with_over_500_changes_is_only_compared() {
    let gear: Vec<_> = (0..501).map(|nth| format!("Oddment No{nth}")).collect();
    let mut table = Table::new(0, "");
    assert_has(table.sync(0, &gear.join(", ")), "too much has changed on Ansa's sheet");
    table.has(0, "");
}

#[test]
fn a_difference_that_was_left_does_not_spoil_the_next_sheet() {
    let mut table = Table::new(1000, "Longsword");
    table.sync(1005, "Longsword");
    assert_has(table.sync(655, "potion"), "5 cp more?");
    table.has(650, "potion").lists("Coins -5 cp, making 6 gp 5 sp");
}
