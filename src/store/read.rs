//! Converting what the parser found in a party file to a valid party, or to one mistake with its
//! position.

use std::sync::Arc;

use super::names::HolderIds;
use super::raw::{self, Counted, Raw};
use super::read_item::item;
use super::source::{
    Blame, ReadResult, count_or, flag_or, number, number_or, optional, parsed, price, string,
    tagged, text_or_empty, word,
};
use super::{VERSION, read_ledger, sheets, version_2};
use crate::catalog::Catalog;
use crate::model::{
    Bonus, Borne, Comments, Creature, Grip, HandSet, HardLimit, Holder, HolderId, HolderKind, Item,
    Need, PageName, Party, Place, Property, Refusal, Role, Rules, Shop, Vehicle,
    is_named_as_rations,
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
        reader.holder(raw.name, HolderKind::Place(place(raw)?), raw.away, raw.note, &raw.items)
    });
    party.holders = creatures
        .chain(vehicles)
        .chain(places)
        .enumerate()
        .map(|(index, holder)| {
            let mut holder = Holder { id: reader.holder_ids.id_at(index), ..holder? };
            if is_older {
                version_2::upgrade_creature(&mut holder);
            }
            Ok(Arc::new(holder))
        })
        .collect::<Result<_, _>>()?;
    party.check_relations().or_else(|(index, refusal)| Err(refusal).blame(names[index].0))?;
    sheets::read(&raw.sheets, &mut party, &reader.holder_ids, &reader.catalog)?;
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

fn place<'a>(raw: &raw::Place<'a>) -> ReadResult<'a, Place> {
    let usual = Shop::default();
    let shop = |raw: &raw::Shop<'a>| {
        Ok(Shop {
            level: optional(raw.level, |raw| number(Shop::LEVEL_LIMIT, raw))?,
            sells_at: number_or(Shop::RATE_LIMIT, raw.sells_at, usual.sells_at)?,
            buys_at: number_or(Shop::RATE_LIMIT, raw.buys_at, usual.buys_at)?,
        })
    };
    Ok(Place {
        hidden: flag_or(raw.hidden, false)?,
        revealed: flag_or(raw.revealed, false)?,
        level: optional(raw.level, read_ledger::level)?,
        shop: raw.shop.as_ref().map(shop).transpose()?,
    })
}

pub(super) struct Reader {
    pub catalog: Catalog,
    holder_ids: HolderIds,
    /// How many of the holders are creatures. They come first.
    creature_count: usize,
}

impl Reader {
    fn named<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, HolderId> {
        Ok(self.holder_ids.require(raw)?.0)
    }

    pub fn owner<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, HolderId> {
        match self.holder_ids.require(raw)? {
            (id, index) if index < self.creature_count => Ok(id),
            _ => Err(Refusal::new("only a creature can be an owner")).blame(raw),
        }
    }

    pub fn item<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, Arc<Item>> {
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
        let written_name = string(name)?;
        let holder = Holder {
            id: HolderId::of_name(&written_name),
            name: written_name,
            kind,
            away,
            property: Property::default(),
            note,
            stacks: Vec::new(),
            sheet: None,
            comments: Comments::default(),
        };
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
            implants: number_or(HardLimit::Number("implants"), raw.implants, usual.implants)?,
            eats: number_or(HardLimit::Number("eats"), raw.eats, usual.eats)?,
            body_bulk: optional(raw.body_bulk, parsed)?,
            bonuses: raw.bonuses.iter().map(bonus).collect::<Result<_, _>>()?,
            borne: optional(raw.borne, borne)?,
            role: usual.role,
        };
        let holder =
            self.holder(raw.name, HolderKind::Creature(creature), raw.away, raw.note, &raw.items)?;
        self.with_property(holder, raw.price, raw.owner)
    }

    fn vehicle<'a>(&self, raw: &raw::Vehicle<'a>) -> ReadResult<'a, Holder> {
        let team = raw.pulled_by.iter().map(|name| self.named(name)).collect::<Result<_, _>>()?;
        let speed = optional(raw.speed, |raw| number(HardLimit::Number("speed"), raw))?;
        let is_ship = flag_or(raw.ship, false)?;
        let vehicle = Vehicle { capacity: optional(raw.capacity, parsed)?, team, speed, is_ship };
        let holder =
            self.holder(raw.name, HolderKind::Vehicle(vehicle), raw.away, raw.note, &raw.items)?;
        self.with_property(holder, raw.price, raw.owner)
    }

    /// Gives a mount or a vehicle its Price and its owner.
    fn with_property<'a>(
        &self,
        holder: Holder,
        raw_price: Option<Raw<'a>>,
        owner: Option<Raw<'a>>,
    ) -> ReadResult<'a, Holder> {
        let property = Property {
            price: optional(raw_price, |raw| price(raw, self.catalog.game()))?,
            owner: optional(owner, |raw| self.owner(raw))?,
        };
        let holder = Holder { property, ..holder };
        optional(raw_price.or(owner), |raw| holder.check().blame(raw))?;
        Ok(holder)
    }
}
