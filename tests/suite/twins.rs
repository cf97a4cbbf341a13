//! Two campaigns that differ only in their secrets give players the same bytes, whatever their history.
//!
//! Both tables do the same things in the open. Each game master prepares in their own way and at their
//! own hours, and each unidentified thing is something else at each table.

use fastrand::Rng;
use packmule::campaign::Campaign;
use packmule::catalog::Catalog;
use packmule::import::{ImportOptions, import};
use packmule::model::{
    Claim, Edit, Game, GearFate, Goods, Holder, HolderKind, Located, Money, Owner, Party, Pick,
    Place, PurseAmount, SalePrice, ShareOut, Spot, Stack, Versions, merge,
};
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::one_of;
use crate::support::clock::{minutes_pass, now};
use crate::support::players::as_players_see;
use crate::support::served::Hosted;
use crate::support::{
    ByName, Successes, assert_lacks, changing, changing_holder, for_seeds, make, opened, party,
    source,
};

const OPEN: [&str; 6] = ["gp", "sp", "arrows", "dagger", "healing-potion-minor", "rations"];
const SECRET: [&str; 6] =
    ["ring-of-the-ram", "arrows", "dagger", "healing-potion-minor", "amethyst", "striking"];
const IN_SIGHT: [&str; 5] = ["Ann", "Bo", "Horse", "Hoard", "Camp"];

fn stack(item: &str, qty: u32) -> Stack {
    Stack::new(Catalog::new(Game::Pathfinder).item(item).unwrap().clone(), qty)
}

struct Table {
    campaign: Campaign,
    /// Its game master's own dice.
    secrets: Rng,
    /// The disguises of things that were typed in plain, each of which has one as its note.
    put_off: Vec<String>,
}

impl Table {
    /// The Lair is in the opening entry, and may be hidden only afterwards.
    fn new(mut secrets: Rng) -> Self {
        let is_hidden = secrets.bool();
        let coins = secrets.u32(1..9000);
        let party = party(&format!(
            r#"creatures: [(name: "Ann", level: 1, items: [(item: "gp", qty: 90)]), (name: "Bo", items: [(item: "arrows", qty: 7)]),
                (name: "Horse", role: Mount)],
            places: [(name: "Hoard", items: [(item: "gp", qty: 30)]), (name: "Camp"),
                (name: "Secret lair", hidden: {is_hidden}, items: [(item: "gp", qty: {coins}), (item: "arrows", qty: 3)])]"#
        ));
        let mut table = Self { campaign: opened(party), secrets, put_off: Vec::new() };
        table.hide("Secret lair");
        table.tick_off("Ann");
        table.tick_off("Bo");
        table
    }

    fn party(&self) -> &Party {
        self.campaign.party()
    }

    fn make(&mut self, edit: Edit) {
        make(&mut self.campaign, edit).unwrap();
    }

    fn add(&mut self, stack: Stack, to: &str) {
        self.make(Edit::Add(Goods::of(stack), Some(self.party().on(to))));
    }

    fn tick_off(&mut self, member: &str) {
        self.make(Edit::tick_off(&[self.party().who(member)], self.party()).unwrap());
    }

    fn reopen(&mut self, edit: impl FnOnce(String) -> String) {
        self.campaign = opened(parse(&edit(to_ron(self.party())), "saved").unwrap());
    }

    /// With a key, or in the file.
    fn hide(&mut self, place: &str) {
        let holder = self.party().who(place).clone();
        let line = format!("(name: \"{place}\", id: \"{}\"", holder.id);
        if self.secrets.bool() && !holder.is_hidden() {
            self.reopen(|text| text.replacen(&line, &format!("{line}, hidden: true"), 1));
        } else {
            self.make(changing_holder(&holder, |place| {
                place.kind = HolderKind::Place(Place::hidden(true))
            }));
        }
    }

    fn any_loot(&mut self) -> Stack {
        stack(one_of(&mut self.secrets, &OPEN), self.secrets.u32(1..40))
    }

    /// Something that the game master does between the table's deeds, if anything.
    fn prepare(&mut self) {
        let name = format!("Secret {}", self.secrets.u32(..));
        let loot = self.any_loot();
        match self.secrets.u8(..8) {
            0 => self.add(loot, "Secret lair"),
            1 => {
                self.make(Edit::AddHolder(Box::new(Holder::place(&name))));
                self.add(loot, &name);
                self.add(stack("halberd", 1), &name);
                self.make(Edit::Remove(self.party().pick(&name, "halberd")));
                if self.secrets.bool() {
                    self.make(changing_holder(self.party().who(&name), |place| place.away = true));
                }
                self.hide(&name);
                if self.secrets.bool() {
                    self.make(Edit::RemoveHolder {
                        holder: self.party().id(&name),
                        gear: GearFate::Destroyed,
                        debts: None,
                    });
                }
            }
            2 | 3 => {
                let is_dragged = self.secrets.bool();
                self.add(Stack { note: name.clone(), ..loot }, "Hoard");
                let typed = self
                    .party()
                    .who("Hoard")
                    .stacks
                    .iter()
                    .find(|stack| stack.note == name)
                    .unwrap();
                let drag = Edit::Move(vec![Pick::all(typed)], self.party().on("Secret lair"));
                self.make(if is_dragged {
                    drag
                } else {
                    changing(typed, |stack| stack.hidden = true)
                });
            }
            4 => self.reopen(|text| text),
            _ => {}
        }
    }

    /// An unidentified thing, which may be typed in as it is and disguised later.
    fn find_unidentified(&mut self, disguise: &str, qty: u32, passes_for_rope: bool, place: &str) {
        let mut thing = stack(one_of(&mut self.secrets, &SECRET), qty);
        thing.name = Some(format!("Secret {}", self.secrets.u32(..)));
        thing.price = Some(Money(self.secrets.u128(..9000))).filter(|_| self.secrets.bool());
        thing.bulk = Some("-".parse().unwrap());
        thing.note = disguise.into();
        if passes_for_rope {
            thing.unidentified = Some(String::new());
            thing.looks_like = Some(stack("rope", 1).item);
        } else if self.secrets.bool() {
            thing.unidentified = Some(disguise.into());
        } else {
            self.put_off.push(disguise.into());
        }
        self.add(thing, place);
    }

    fn disguise_what_was_put_off(&mut self) {
        for disguise in std::mem::take(&mut self.put_off) {
            let note = format!("note: \"{disguise}\"");
            let stacks = self
                .party()
                .holders()
                .flat_map(Holder::all_stacks)
                .filter(|stack| stack.note == disguise);
            let edits = stacks
                .map(|stack| changing(stack, |stack| stack.unidentified = Some(disguise.clone())));
            let edit = Edit::Batch(edits.collect());
            match self.secrets.bool() {
                true => self.make(edit),
                false => self.reopen(|text| {
                    text.replace(&note, &format!("unidentified: \"{disguise}\", {note}"))
                }),
            }
        }
    }

    /// A CSV with a crypt that the party has found, and perhaps a vault that it has not.
    fn import(&mut self, crypt: &str, coins: u32) {
        let vault = format!("Secret {}", self.secrets.u32(..));
        let row =
            self.secrets.bool().then(|| format!("{vault},gp,{}\n", self.secrets.u32(1..9000)));
        let csv =
            format!("holder,item,qty\n{crypt},gp,{coins}\n{}", row.clone().unwrap_or_default());
        self.make(import(self.party(), &[source(&csv)], &ImportOptions::default()).unwrap().edit);
        row.into_iter().for_each(|_| self.hide(&vault));
    }

    /// One of the stacks that players see. Both tables have those in the same order.
    fn pick(&self, rng: &mut Rng) -> Option<(Located<'_>, Pick)> {
        let located = rng.choice(
            self.party()
                .holders()
                .flat_map(Located::all)
                .filter(|located| !located.is_hidden())
                .collect::<Vec<_>>(),
        )?;
        let pick = Pick {
            stack: located.stack.id,
            qty: if rng.bool() { located.stack.qty } else { rng.u32(1..=located.stack.qty) },
        };
        Some((located, pick))
    }

    /// Something that the table does in the open. Both get the same dice for it.
    fn act(&mut self, rng: &mut Rng) -> &'static str {
        let to = one_of(rng, &IN_SIGHT);
        let place = one_of(rng, &IN_SIGHT[3..]);
        let deed = one_of(
            rng,
            &[
                "find", "find", "riddle", "riddle", "import", "move", "move", "move", "carry",
                "lose", "use", "pay", "share", "return", "sell", "stash",
            ],
        );
        // Coins and claims are there for all to count, so what they depend on is disguised by then.
        if ["share", "return", "lose", "stash", "use", "sell"].contains(&deed) {
            self.disguise_what_was_put_off();
        }
        let ann = self.party().owner_named("Ann");
        let Some((located, pick)) = self.pick(rng) else { return "nothing" };
        let is_known = located.stack.unidentified.is_none();
        let edit = match deed {
            "find" => Edit::Add(
                Goods::of(stack(one_of(rng, &OPEN), rng.u32(1..30))),
                Some(self.party().on(place)),
            ),
            "riddle" => {
                self.find_unidentified(
                    &format!("Riddle {}", rng.u32(..)),
                    rng.u32(1..6),
                    rng.u8(..4) == 0,
                    place,
                );
                return deed;
            }
            "import" => {
                self.import(&format!("Crypt {}", rng.u32(..)), rng.u32(1..900));
                return deed;
            }
            "move" => Edit::Move(vec![pick], self.party().on(to)),
            "carry" => Edit::Lend(vec![pick], self.party().on(to)),
            "lose" => Edit::Remove(vec![pick]),
            "use" if is_known => Edit::Use(vec![pick.stack], None),
            "sell" if is_known => {
                Edit::Sell { picks: vec![pick], price: SalePrice::Percent(50), paid_to: None }
            }
            "share" => Edit::ShareOut(ShareOut { sell: rng.bool(), ..ShareOut::default() }),
            "return" => Edit::Claim(Claim { picks: vec![pick], to: Owner::Loot, value: None }),
            "stash" => Edit::Move(vec![pick], Spot::on(self.party().id("Secret lair"))),
            _ => Edit::Pay(vec![PurseAmount::new(ann, Money(rng.u128(1..300)))]),
        };
        if make(&mut self.campaign, edit).is_ok() { deed } else { "refused" }
    }

    /// The players press some buttons, while the game master goes on preparing. Returns every reply and
    /// event that their phones get.
    fn use_phones(&mut self, rng: &mut Rng, successes: &mut Successes) -> String {
        let mut hosted =
            Hosted::new(std::mem::replace(&mut self.campaign, opened(Party::default())));
        let phone = hosted.phone(one_of(rng, &["Ann", "Bo"]));
        let mut events = phone.listen();
        let mut told = vec![events.next().unwrap()];
        let mut forms = Vec::new();
        for _ in 0..5 {
            let before = phone.page();
            let opened = rng.choice(before.links()).filter(|_| rng.u8(..3) > 0);
            let page = opened.map_or(before.clone(), |(_, link)| phone.get(&link).panel());
            forms.extend(
                rng.choice(page.forms())
                    .map(|form| form.with("amount", &rng.u32(1..60).to_string())),
            );
            if self.secrets.bool() {
                let loot = self.any_loot();
                hosted.make(|party| Edit::Add(Goods::of(loot), Some(party.on("Secret lair"))));
            }
            // Now and then an old form is sent, or sent again.
            let Some(form) = (if rng.u8(..4) == 0 { rng.choice(&forms) } else { forms.last() })
            else {
                continue;
            };
            let reply = hosted.send(&phone, form);
            successes.count(if reply.status == 200 { "tap" } else { "refused-tap" });
            told.extend((reply.stamp() != before.stamp()).then(|| events.next().unwrap()));
            told.extend([page.html, reply.status.to_string(), reply.headers, reply.html]);
        }
        self.campaign = hosted.campaign;
        told.join("\n").replace("<tr", "\n<tr")
    }

    /// Two writers each find something, and both are kept.
    fn merge(&mut self, rng: &mut Rng) {
        let base = self.party().clone();
        self.prepare();
        self.add(stack(one_of(rng, &OPEN), rng.u32(1..9)), "Ann");
        let mine = self.party().clone();
        self.campaign = opened(parse(&to_ron(&base), "theirs").unwrap());
        minutes_pass(1);
        self.add(stack(one_of(rng, &OPEN), rng.u32(1..9)), "Camp");
        minutes_pass(-1);
        self.campaign = opened(
            merge(Versions { base: &base, mine: &mine, theirs: self.party() }, now()).unwrap(),
        );
    }
}

#[test]
fn campaigns_that_differ_only_in_their_secrets_give_players_the_same_bytes() {
    let mut successes = Successes::default();
    for_seeds(40, |rng| {
        let mut tables = [Table::new(rng.fork()), Table::new(rng.fork())];
        for step in 1..=24 {
            let pause = one_of(rng, &[2, 5, 200, 400, 700]);
            let dice = rng.fork();
            let is_merge = rng.u8(..10) == 0;
            for table in &mut tables {
                let early = table.secrets.i64(1..pause);
                minutes_pass(early);
                table.prepare();
                minutes_pass(pause - early);
                match is_merge {
                    true => table.merge(&mut dice.clone()),
                    false => successes.count(table.act(&mut dice.clone())),
                }
                minutes_pass(-pause);
            }
            minutes_pass(pause + 1);
            if step % 8 == 0 {
                tables.iter_mut().for_each(Table::disguise_what_was_put_off);
                let dice = rng.fork();
                let [one, other] = tables.each_mut().map(|table| {
                    table.use_phones(&mut dice.clone(), &mut successes)
                        + &as_players_see(table.party())
                });
                let differs = one.lines().zip(other.lines()).find(|(a, b)| a != b);
                assert!(one == other, "{differs:#?}");
                assert_lacks(one, "Secret");
            }
        }
    });
    successes.assert_at_least(
        20,
        "find riddle import move carry lose use pay share return sell stash tap refused-tap",
    );
}
