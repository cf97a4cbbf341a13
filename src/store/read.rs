//! Converting what the parser found in a party file to a valid party, or to one mistake with its
//! position.

use std::sync::Arc;

use super::names::HolderIds;
use super::raw::{self, Counted, Raw};
use super::read_item::item;
use super::source::{
    Blame, ReadResult, count_or, flag, flag_or, number, number_or, optional, parsed, price, scalar,
    string, tagged, text_or_empty, word,
};
use super::{VERSION, read_ledger, version_2};
use crate::catalog::{self, Catalog};
use crate::model::{
    Bonus, Borne, Carry, Creature, FormerPlace, Grip, HandSet, HardLimit, Holder, HolderId,
    HolderKind, Item, Need, OwnerTag, PageName, Party, PendingClaim, PreciousMaterial, Refusal,
    Role, Rules, Stack, Vehicle, is_named_as_rations,
};
use crate::text;

pub fn check_version(version: u64) -> Result<(), Refusal> {
    match version {
        0 => Err(Refusal::new("there is no version 0: the first is 1")),
        _ if version > VERSION.into() => {
            Err(format!("this file is version {version}, and this Packmule reads up to {VERSION}: upgrade Packmule to open it").into())
        }
        _ => Ok(()),
    }
}

pub fn party<'a>(raw: raw::Party<'a>) -> ReadResult<'a, Party> {
    let version = number_or(HardLimit::Number("version"), raw.version, 1)?;
    optional(raw.version, |raw| check_version(version).blame(raw))?;
    let is_older = version < 3;
    let game = optional(raw.game, |raw| word("game", raw))?.unwrap_or_default();
    let mut party = Party::new(&text_or_empty(raw.name)?, game);
    party.note = text_or_empty(raw.note)?;
    party.page = optional(raw.page, |raw| string(raw)?.parse::<PageName>().blame(raw))?;
    if let Some(rules) = &raw.rules {
        party.rules = Rules {
            gravity: optional(rules.gravity, |raw| word("gravity", raw))?
                .unwrap_or(party.rules.gravity),
            count_coins: flag_or(rules.count_coins, true)?,
            count_riders: flag_or(rules.count_riders, true)?,
            claims_at: optional(rules.claims_at, |raw| word("claims_at", raw))?
                .unwrap_or(party.rules.claims_at),
            fund_percent: number_or(HardLimit::FundPercent, rules.fund_percent, 0)?,
        };
    }
    // Holders refer to each other by name, so every name gets its id before any holder is read.
    let creatures = raw.creatures.iter().map(|Counted(raw)| (raw.name, raw.id));
    let vehicles = raw.vehicles.iter().map(|Counted(raw)| (raw.name, raw.id));
    let places = raw.places.iter().map(|Counted(raw)| (raw.name, raw.id));
    let names: Vec<_> = creatures.chain(vehicles).chain(places).collect();
    let holder_ids = HolderIds::read(&names, &raw.names)?;
    let mut reader =
        Reader { catalog: Catalog::new(game), holder_ids, creature_count: raw.creatures.len() };
    for Counted(other) in &raw.catalog {
        let mut item = item(other, game)?;
        // Before version 3 an item was food by its id.
        item.food |= is_older && is_named_as_rations(&item.id);
        let item = Arc::new(item);
        if reader.catalog.is_own(&item) {
            return Err(format!("the catalog has the id \"{}\" twice", item.id)).blame(other.id);
        }
        reader.catalog.add(item.clone());
        Arc::make_mut(&mut party.own_items).push(item);
    }
    let needs = raw.rules.iter().flat_map(|rules| &rules.needs);
    party.needs = Arc::new(needs.map(|raw| reader.need(raw)).collect::<Result<_, _>>()?);

    let creatures = raw.creatures.iter().map(|raw| reader.creature(&raw.0));
    let vehicles = raw.vehicles.iter().map(|raw| reader.vehicle(&raw.0));
    let places = raw.places.iter().map(|Counted(raw)| {
        reader.holder(
            raw.name,
            HolderKind::Place { hidden: flag_or(raw.hidden, false)? },
            raw.away,
            raw.note,
            &raw.items,
        )
    });
    party.holders = creatures
        .chain(vehicles)
        .chain(places)
        .enumerate()
        .map(|(index, holder)| {
            Ok(Arc::new(Holder { id: reader.holder_ids.id_at(index), ..holder? }))
        })
        .collect::<Result<_, _>>()?;
    party.check_relations().or_else(|(index, refusal)| Err(refusal).blame(names[index].0))?;
    let mut holder_ids = reader.holder_ids;
    let debts =
        raw.debts.iter().map(|raw| read_ledger::open_debt(raw, &party, &holder_ids, is_older));
    party.debts = Arc::new(debts.collect::<Result<_, _>>()?);
    party.ledger = read_ledger::ledger(raw.ledger, &raw.nights, &party, &mut holder_ids, is_older)?;
    for (index, Counted(raw)) in raw.creatures.iter().enumerate() {
        if raw.ahead_seen.is_some() {
            let ahead = optional(raw.ahead, |raw| price(raw, game))?.unwrap_or_default();
            let unseen = ahead.signed() - party.holders[index].ahead().signed();
            version_2::restore_pending_claims(&mut party, holder_ids.id_at(index), unseen);
        }
    }
    party.departed = Arc::new(holder_ids.departed);
    Ok(party)
}

fn carry(raw: Raw<'_>) -> ReadResult<'_, Carry> {
    let (tag, argument) = tagged(raw);
    match (tag.to_lowercase().as_str(), argument) {
        ("worn", None) => Ok(Carry::Worn),
        ("carried", None) => Ok(Carry::Carried),
        ("dragged", None) => Ok(Carry::Dragged),
        ("held", Some(hands)) => match number(HardLimit::Number("hands"), hands)? {
            0 => Err(Refusal::new("nothing is held in 0 hands")).blame(hands),
            hands => Ok(Carry::Held(hands)),
        },
        _ => Err(text::unknown_word_message(
            "carry",
            tag,
            ["Worn", "Held(1)", "Held(2)", "Carried", "Dragged"],
        ))
        .blame(raw),
    }
}

fn former(raw: Raw<'_>) -> ReadResult<'_, FormerPlace> {
    match tagged(raw) {
        (tag, Some(item)) if tag.eq_ignore_ascii_case("in") => {
            Ok(FormerPlace::In(string(item)?.into()))
        }
        _ => carry(raw).map(FormerPlace::On),
    }
}

struct Reader {
    catalog: Catalog,
    holder_ids: HolderIds,
    /// How many of the holders are creatures. They come first.
    creature_count: usize,
}

impl Reader {
    fn named<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, HolderId> {
        Ok(self.holder_ids.require(raw)?.0)
    }

    fn owner<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, HolderId> {
        match self.holder_ids.require(raw)? {
            (id, index) if index < self.creature_count => Ok(id),
            _ => Err(Refusal::new("only a creature can be an owner")).blame(raw),
        }
    }

    fn claimed<'a>(&self, raw: &raw::Claimed<'a>) -> ReadResult<'a, Box<PendingClaim>> {
        let amount = |raw| optional(raw, |raw| price(raw, self.catalog.game()));
        let qty = number_or(HardLimit::Quantity, raw.qty, 1)?.max(1);
        Ok(Box::new(PendingClaim {
            by: self.owner(raw.by)?,
            counted_at: amount(raw.at)?.unwrap_or_default(),
            typed_worth: amount(raw.worth)?,
            qty,
        }))
    }

    fn item<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, Arc<Item>> {
        let name = string(raw)?;
        self.catalog
            .item(&name)
            .cloned()
            .ok_or_else(|| self.catalog.unknown_item_message(&name))
            .blame(raw)
    }

    fn need<'a>(&self, raw: &raw::Need<'a>) -> ReadResult<'a, Need> {
        let need = Need {
            item: self.item(raw.item)?,
            amount: count_or("amount", raw.amount, 1)?,
            per: optional(raw.per, |raw| word("per", raw))?.unwrap_or_default(),
        };
        need.check().blame(raw.item)?;
        Ok(need)
    }

    /// Reads a hand set. It may name an item that the party no longer has, or that no catalog has.
    fn hand_set<'a>(&self, raw: &raw::Set<'a>) -> ReadResult<'a, HandSet> {
        let grip = |raw: &raw::Grip<'a>| {
            let id = string(raw.item)?;
            let title = optional(raw.title, string)?;
            let title = title.or_else(|| Some(self.catalog.by_id(&id)?.name.clone()));
            let hands = count_or("hands", raw.hands, 1)?;
            Ok(Grip { item: id.as_str().into(), title: title.unwrap_or(id), hands })
        };
        let grips = raw.held.iter().map(grip).collect::<Result<_, _>>()?;
        Ok(HandSet { name: string(raw.name)?, grips })
    }

    fn holder<'a>(
        &self,
        name: Raw<'a>,
        kind: HolderKind,
        away: Option<Raw<'a>>,
        note: Option<Raw<'a>>,
        items: &raw::Stacks<'a>,
    ) -> ReadResult<'a, Holder> {
        let away = flag_or(away, false)?;
        let note = text_or_empty(note)?;
        let holder = Holder { away, note, ..Holder::new(&string(name)?, kind) };
        holder.check().blame(name)?;
        Ok(Holder { stacks: self.stacks(items, 1, holder.is_place())?, ..holder })
    }

    fn creature<'a>(&self, raw: &raw::Creature<'a>) -> ReadResult<'a, Holder> {
        let usual =
            Creature::new(optional(raw.role, |raw| word("role", raw))?.unwrap_or(Role::Member));
        let bonus = |raw: &raw::Bonus<'a>| {
            let by = |raw| number_or(HardLimit::Number("a bonus"), raw, 0);
            Ok(Bonus::new(&text_or_empty(raw.name)?, by(raw.limit)?, by(raw.max)?))
        };
        let borne = |raw| match tagged(raw) {
            (how, Some(bearer)) => Ok(Borne {
                how: text::parse_enum_word("way to be borne", how).blame(raw)?,
                by: self.named(bearer)?,
            }),
            _ => {
                Err(Refusal::new("write Riding(\"name\"), Carried(\"name\") or Dragged(\"name\")"))
                    .blame(raw)
            }
        };
        let amount = |raw| optional(raw, |raw| price(raw, self.catalog.game()));

        let creature = Creature {
            level: optional(raw.level, read_ledger::level)?,
            ahead: amount(raw.ahead_seen.or(raw.ahead))?.unwrap_or_default(),
            size: optional(raw.size, |raw| word("size", raw))?.unwrap_or(usual.size),
            strength: number_or(HardLimit::Strength, raw.strength, usual.strength)?,
            speed: number_or(HardLimit::Number("speed"), raw.speed, usual.speed)?,
            hands: number_or(HardLimit::Number("hands"), raw.hands, usual.hands)?,
            active_pair: count_or("active_pair", raw.active_pair, 1)?,
            sets: raw.sets.iter().map(|raw| self.hand_set(raw)).collect::<Result<_, _>>()?,
            investments: number_or(
                HardLimit::Number("investments"),
                raw.investments,
                usual.investments,
            )?,
            eats: number_or(HardLimit::Number("eats"), raw.eats, usual.eats)?,
            body_bulk: optional(raw.body_bulk, parsed)?,
            bonuses: raw.bonuses.iter().map(bonus).collect::<Result<_, _>>()?,
            borne: optional(raw.borne, borne)?,
            ..usual
        };
        self.holder(raw.name, HolderKind::Creature(creature), raw.away, raw.note, &raw.items)
    }

    fn vehicle<'a>(&self, raw: &raw::Vehicle<'a>) -> ReadResult<'a, Holder> {
        let team = raw.pulled_by.iter().map(|name| self.named(name)).collect::<Result<_, _>>()?;
        let speed = optional(raw.speed, |raw| number(HardLimit::Number("speed"), raw))?;
        let vehicle = Vehicle { capacity: optional(raw.capacity, parsed)?, team, speed };
        self.holder(raw.name, HolderKind::Vehicle(vehicle), raw.away, raw.note, &raw.items)
    }

    fn stacks<'a>(
        &self,
        raw: &raw::Stacks<'a>,
        depth: usize,
        is_in_place: bool,
    ) -> ReadResult<'a, Vec<Stack>> {
        let mut stacks = Vec::with_capacity(raw.len());
        for Counted(raw) in raw {
            stacks.push(self.stack(raw, depth, is_in_place)?);
        }
        Ok(stacks)
    }

    fn stack<'a>(
        &self,
        raw: &raw::Stack<'a>,
        depth: usize,
        is_in_place: bool,
    ) -> ReadResult<'a, Stack> {
        let item = self.item(raw.item)?;
        let precious = |(material, grade): (Raw<'a>, Raw<'a>)| {
            let name = scalar(material)?;
            let ids = catalog::materials().iter().map(|material| &material.id);
            let material = catalog::material(&name)
                .ok_or_else(|| text::unknown_word_message("material", &name, ids))
                .blame(material)?;
            Ok(PreciousMaterial { material, grade: word("grade", grade)? })
        };
        let owner = |raw| self.owner(raw).map(OwnerTag::Creature);
        let hidden = |raw| match flag(raw)? {
            true if !is_in_place => {
                Err(Refusal::new("only a thing in a place can be hidden")).blame(raw)
            }
            hidden => Ok(hidden),
        };
        let looks_like = optional(raw.looks_like, |raw| self.item(raw))?;
        let has_owner = raw.owner.is_some();
        let belongs = |raw| match scalar(raw)? {
            _ if has_owner => {
                Err(Refusal::new("write \"owner\" or \"belongs\", not both")).blame(raw)
            }
            word if word.eq_ignore_ascii_case("party") => Ok(OwnerTag::Party),
            word if word.eq_ignore_ascii_case("loot") => Ok(OwnerTag::Loot),
            word => Err(text::unknown_word_message("value of belongs", &word, ["Party", "Loot"]))
                .blame(raw),
        };
        let stack = Stack {
            name: optional(raw.name, string)?,
            carry: optional(raw.carry, carry)?.unwrap_or_default(),
            size: optional(raw.size, |raw| word("size", raw))?.unwrap_or_default(),
            material: raw.material.map(precious).transpose()?,
            grade: optional(raw.grade, |raw| word("grade", raw))?.unwrap_or_default(),
            bulk: optional(raw.bulk, parsed)?,
            price: optional(raw.price, |raw| price(raw, self.catalog.game()))?,
            owner: optional(raw.belongs, belongs)?.or(optional(raw.owner, owner)?),
            former_place: optional(raw.was, former)?,
            unidentified: optional(raw.unidentified, string)?
                .or(looks_like.as_ref().map(|_| String::new())),
            looks_like,
            claimed: raw.claimed.as_deref().map(|raw| self.claimed(raw)).transpose()?,
            hidden: optional(raw.hidden, hidden)?.unwrap_or(false),
            used: number_or(HardLimit::Number("used"), raw.used, 0)?,
            uses: optional(raw.uses, |raw| count_or("uses", Some(raw), 1))?,
            when_spent: optional(raw.when_spent, |raw| word("when_spent", raw))?,
            fired: number_or(HardLimit::Number("fired"), raw.fired, 0)?,
            invested: flag_or(raw.invested, false)?,
            pair: count_or("pair", raw.pair, 1)?,
            pinned: flag_or(raw.pinned, false)?,
            note: text_or_empty(raw.note)?,
            attached: self.stacks(&raw.attached, depth + 1, is_in_place)?,
            contents: self.stacks(&raw.contents, depth + 1, is_in_place)?,
            ..Stack::new(item, number_or(HardLimit::Quantity, raw.qty, 1)?)
        };
        stack.check(depth).blame(raw.item)?;
        Ok(stack)
    }
}
