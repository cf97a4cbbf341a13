//! A model of a player, who copies some of their list, shops, and sends their sheet, week after week.

use std::collections::BTreeMap;

use fastrand::Rng;
use packmule::campaign::Campaign;
use packmule::catalog::Catalog;
use packmule::model::{Edit, Game, Goods, Money, Party, Pick, PurseAmount, SheetChanges, Stack};
use packmule::report::changes;
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::{self, one_of};
use crate::support::sheets::{PlayerSheet, list_of, send, syncing};
use crate::support::{ByName, Successes, assert_lacks, for_seeds, make, opened, party};

const POUCH: &str = "Spacious Pouch (Type I)";

/// Each with its Price in cp, and whether it is used up. No few of these add up to another few, since
/// a purchase and a sale that cancel out leave no trace on a sheet.
const SHOP: [(&str, i128, bool); 8] = [
    ("Red Tonic", 14, true),
    ("Blue Tonic", 202, true),
    ("Ferry Bell", 2_906, false),
    ("Eel Trap", 41_114, false),
    ("Pole Lamp", 590_242, false),
    ("Tide Chart", 8_311_078, false),
    ("Toll Seal", 117_004_394, false),
    (POUCH, 7_500, false),
];

/// A party with no members, whose catalog has the shop's wares.
fn empty_party() -> Party {
    let item = |&(name, price, is_consumable): &(&str, i128, bool)| {
        let category = if is_consumable { "Consumable" } else { "Gear" };
        format!(
            r#"(id: "{name}", name: "{name}", bulk: 0, price: "{price} cp", category: {category})"#
        )
    };
    party(&format!("catalog: [{}]", SHOP[..7].iter().map(item).collect::<Vec<_>>().join(", ")))
}

fn thing(name: &str, qty: u32) -> Stack {
    Stack::new(Catalog::of(&empty_party()).item(name).unwrap().clone(), qty)
}

struct Table {
    campaign: Campaign,
    sheet: PlayerSheet,
    write: fn(&PlayerSheet) -> String,
    /// What Ansa really has, as it appears to her.
    truth: PlayerSheet,
    secrets: usize,
}

impl Table {
    fn new(rng: &mut Rng) -> Self {
        let mut sheet = PlayerSheet::new("Ansa", rng.i128(2_000_000_000..3_000_000_000), "");
        SHOP[..7].iter().for_each(|(title, ..)| sheet.change(title, rng.i128(0..4)));
        let writers =
            [PlayerSheet::as_pathbuilder, PlayerSheet::as_foundry, PlayerSheet::as_wanderers_guide];
        let campaign = opened(empty_party());
        let mut table = Self {
            campaign,
            truth: sheet.clone(),
            sheet,
            write: one_of(rng, &writers),
            secrets: 0,
        };
        table.send(false);
        table
    }

    fn party(&self) -> &Party {
        self.campaign.party()
    }

    /// Returns how many doubts are left.
    fn send(&mut self, accepts_doubts: bool) -> usize {
        let text = (self.write)(&self.sheet);
        let doubts = send(&mut self.campaign, &text, &syncing(accepts_doubts)).open_doubts();
        self.campaign = opened(parse(&to_ron(self.party()), "saved").unwrap());
        assert_eq!(self.campaign.describe_corrections(), None);
        doubts
    }

    fn give(&mut self, stack: Stack, title: &str) {
        self.truth.change(title, stack.qty.into());
        let to = self.party().on("Ansa");
        make(&mut self.campaign, Edit::Add(Goods::of(stack), Some(to))).unwrap();
    }

    /// What the party does for Ansa in a night.
    fn play_a_night(&mut self, rng: &mut Rng) {
        for _ in 0..rng.u8(1..6) {
            let (title, ..) = one_of(rng, &SHOP[..7]);
            let amount =
                PurseAmount::new(self.party().owner_named("Ansa"), Money(rng.u128(1..300_000)));
            let stacks = self.party().who("Ansa").all_stacks();
            let had = stacks
                .filter(|stack| stack.unidentified.is_none())
                .find(|stack| stack.item.name == title);
            let edit = match (rng.u8(..7), had) {
                (0, _) => {
                    self.truth.cp += amount.amount.signed();
                    Edit::Receive(amount)
                }
                (1, _) => {
                    self.truth.cp -= amount.amount.signed();
                    Edit::Pay(vec![amount])
                }
                (2 | 3, Some(stack)) => {
                    let pick = Pick { stack: stack.id, qty: 1 };
                    self.truth.change(title, -1);
                    Edit::Remove(vec![pick])
                }
                (4, _) => {
                    self.give_a_secret(rng);
                    continue;
                }
                _ => {
                    self.give(thing(title, rng.u32(1..4)), title);
                    continue;
                }
            };
            make(&mut self.campaign, edit).unwrap();
        }
    }

    fn give_a_secret(&mut self, rng: &mut Rng) {
        self.secrets += 1;

        let (title, looks_like) =
            if rng.bool() { (POUCH, Some(thing(POUCH, 1).item)) } else { ("Furry sack", None) };
        let unidentified = Some(if looks_like.is_some() { String::new() } else { title.into() });
        self.give(Stack { unidentified, looks_like, ..thing("bag-of-weasels", 1) }, title);
    }

    fn copy_some(&mut self, rng: &mut Rng) {
        let Some(list) = SheetChanges::of(self.party().who("Ansa"), self.party()) else { return };
        let keenness = rng.u8(..=4);
        for change in list.things.iter().filter(|_| rng.u8(..4) < keenness) {
            self.sheet.copy(change);
        }
        self.sheet.cp += if rng.u8(..4) < keenness { list.money } else { 0 };
    }

    /// Buys, sells or uses some things. `is_on_list` says which the party has changed.
    fn shop(
        &mut self,
        rng: &mut Rng,
        is_on_list: impl Fn(&str) -> bool,
        successes: &mut Successes,
    ) {
        let mut wares = SHOP;
        rng.shuffle(&mut wares);
        for (title, price, is_consumable) in wares.into_iter().take(rng.usize(..3)) {
            let qty = rng.i128(1..3);
            let spare = self.sheet.count(title).min(self.truth.count(title));
            let (deed, change, money) = match rng.u8(..4) {
                // Nothing on a sheet could show that the party's potion was copied and drunk.
                0 if spare >= qty && is_consumable && !is_on_list(title) => ("used", -qty, 0),
                0 | 1 if spare >= qty && title != POUCH => ("sold", -qty, qty * price / 2),
                _ => ("bought", qty, -qty * price),
            };
            successes.count(deed);
            for side in [&mut self.sheet, &mut self.truth] {
                side.change(title, change);
                side.cp += money;
            }
        }
    }

    /// Whether the party has for Ansa just what she really has.
    fn is_true(&self) -> bool {
        let mut gear = BTreeMap::<String, i128>::new();
        for stack in self.party().who("Ansa").all_stacks().filter(|stack| stack.item.coin.is_none())
        {
            *gear.entry(stack.disguise().unwrap_or(stack.title())).or_default() +=
                i128::from(stack.qty);
        }
        (self.party().purse("Ansa") as i128, &gear) == (self.truth.cp, &self.truth.gear)
    }

    fn assert_secrets_are_kept(&self) {
        let stacks = self.party().who("Ansa").all_stacks();
        let weasels = stacks.filter(|stack| &*stack.item.id == "bag-of-weasels");
        let disguised = weasels.map(|stack| stack.unidentified.as_ref().map_or(0, |_| stack.qty));
        assert_eq!(disguised.sum::<u32>() as usize, self.secrets);
        let lists = SheetChanges::of_party(self.party());
        let told =
            changes::messages(&lists, Game::Pathfinder).concat() + &changes::json(&lists).unwrap();
        assert_lacks(told, "easel");
    }
}

#[test]
fn nothing_is_counted_twice_or_lost_and_no_secret_is_told_or_undone() {
    let mut successes = Successes::default();
    for_seeds(150, |rng| {
        let mut table = Table::new(rng);
        for _ in 0..4 {
            table.play_a_night(rng);
            table.assert_secrets_are_kept();
            let list = list_of(table.party(), "Ansa");
            table.copy_some(rng);
            table.shop(rng, |title| list.contains(title), &mut successes);

            let doubts = table.send(false);
            let once = to_ron(table.party());
            table.send(false);
            assert_eq!(to_ron(table.party()), once, "the second sending changed something");
            table.assert_secrets_are_kept();
            if doubts > 0 {
                assert_eq!(table.send(true), 0);
            }
            assert!(table.is_true(), "{list}\n{:?}\n{:?}", table.sheet, table.truth);
            successes.count(if doubts > 0 { "doubted" } else { "sure" });
        }

        table.sheet.copy_all(table.campaign.party());
        let gear = table.party().gear("Ansa");
        assert_eq!(table.send(false), 0);
        assert_eq!((table.party().gear("Ansa"), list_of(table.party(), "Ansa")), (gear, "".into()));
    });
    successes.assert_at_least(500, "sure");
    successes.assert_at_least(10, "bought sold used doubted");
}

#[test]
fn accepting_every_doubt_of_a_careless_player_leaves_only_the_partys_doings() {
    for_seeds(100, |rng| {
        let mut table = Table::new(rng);
        for _ in 0..3 {
            for _ in 0..rng.u8(..5) {
                table.sheet.change(one_of(rng, &SHOP).0, rng.i128(-2..3));
            }
            table.sheet.cp = (table.sheet.cp + rng.i128(-900..900) * rng.i128(0..2)).max(0);
            if rng.bool() {
                table.send(false);
            }
            assert_eq!(table.send(true), 0);
            table.truth = table.sheet.clone();
            assert!(table.is_true());
            assert_eq!(list_of(table.party(), "Ansa"), "");
        }
    });
}

#[test]
fn any_party_that_is_ticked_off_has_nothing_to_change_and_its_lists_follow_each_edit() {
    let mut successes = Successes::default();
    for_seeds(100, |rng| {
        let party = arbitrary::party(rng);
        let Some(edit) = Edit::tick_off(&party.members().collect::<Vec<_>>(), &party) else {
            return;
        };
        let mut party = parse(&to_ron(&party.after(edit)), "saved").unwrap();
        let mut lists = SheetChanges::of_party(&party);
        assert_eq!(lists, []);
        for _ in 0..10 {
            let Ok(outcome) = party.attempt(arbitrary::dealing(rng, &party)) else { continue };
            lists = SheetChanges::updated(&lists, &party, &outcome.party);
            party = outcome.party;
            assert_eq!(lists, SheetChanges::of_party(&party));
            successes.count(if lists.is_empty() { "empty" } else { "listed" });
        }
    });
    successes.assert_at_least(50, "empty listed");
}
