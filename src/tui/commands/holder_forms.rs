//! The forms for adding and editing a holder. The fields that few tables need are folded away.

use std::rc::Rc;

use super::commit::submit;
use super::creature_fields::CreatureFields;
use super::fields;
use crate::model::{
    Edit, Game, HardLimit, Holder, HolderChange, HolderKind, Level, Money, Owner, Place, Property,
    Shop, Vehicle,
};
use crate::tui::state::App;
use crate::tui::widgets::{Field, FieldId, Fields, Form, Objection};

pub fn add(holder: &Holder, app: &App) -> Form<App> {
    form(format!("New {}", holder.kind_name(app.party().game)), holder, app, true)
}

pub fn edit(holder: &Holder, app: &App) -> Form<App> {
    form(format!("Edit {}", holder.name), holder, app, false)
}

type ReadKind = Box<dyn Fn(&Fields) -> Result<HolderKind, Objection>>;

/// The fields that one kind of holder has.
enum KindFields {
    Creature(Box<CreatureFields>),
    Other(ReadKind),
}

fn form(title: String, holder: &Holder, app: &App, is_new: bool) -> Form<App> {
    let game = app.party().game;
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&holder.name));
    let kind = match holder.kind.clone() {
        HolderKind::Creature(creature) => {
            KindFields::Creature(Box::new(CreatureFields::add(&mut fields, creature, game, is_new)))
        }
        HolderKind::Vehicle(vehicle) => vehicle_fields(&mut fields, vehicle, game),
        HolderKind::Place(place) => place_fields(&mut fields, place),
    };
    let property = holder
        .is_mount_or_vehicle()
        .then(|| PropertyFields::add(&mut fields, holder.property, app));
    let is_stabled = game == Game::Pathfinder && !holder.is_place();
    let reason = if is_stabled { "stabled, or left at the inn" } else { "left behind" };
    let away = fields.add(Field::flag("Away", holder.away).hint(reason));
    let note = fields.add(Field::text("Note", &holder.note));
    let old = Holder { stacks: Vec::new(), ..holder.clone() };
    let kind = Rc::new(kind);
    let derived = kind.clone();
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let name = fields.get(&name)?;
        let kind = match &*kind {
            KindFields::Creature(creature) => {
                let kind = HolderKind::Creature(creature.read(fields)?);
                creature.ask_if_strength_is_a_score(fields, app)?;
                kind
            }
            KindFields::Other(read) => read(fields)?,
        };
        let mut new = Holder {
            away: fields.get(&away)?,
            note: fields.get(&note)?,
            ..Holder::new(&name, kind)
        };
        if let Some(property) = property.as_ref().filter(|_| new.is_mount_or_vehicle()) {
            new.property = property.read(fields)?;
        }
        let edit = match is_new {
            true => Edit::AddHolder(Box::new(new)),
            false => Edit::ChangeHolder(old.id, Box::new(HolderChange::between(&old, &new))),
        };
        Ok(submit(app, edit)?)
    });
    form.deriving(move |fields| {
        if let KindFields::Creature(creature) = &*derived {
            creature.follow_ancestry(fields);
        }
    })
}

fn vehicle_fields(fields: &mut Fields, old: Vehicle, game: Game) -> KindFields {
    let [capacity_hint, speed_hint] = match game {
        Game::Pathfinder => {
            ["in Bulk; empty for the team's pull", "in feet; empty if it is pulled"]
        }
        Game::Starfinder => ["in Bulk; empty for no limit", "in feet; a ship needs none"],
    };
    let capacity = fields.add(fields::capacity("Capacity", old.capacity).hint(capacity_hint));
    let speed = fields::number("Speed", old.speed, HardLimit::Number("Speed"));
    let speed = fields.add(speed.hint(speed_hint));
    let is_ship = Field::flag("Ship", old.is_ship).hint("it has a hold, and is never stranded");
    let is_ship = (game == Game::Starfinder || old.is_ship).then(|| fields.add(is_ship));
    fields.fold_the_rest();
    KindFields::Other(Box::new(move |fields| {
        Ok(HolderKind::Vehicle(Vehicle {
            capacity: fields.get(&capacity)?,
            team: old.team.clone(),
            speed: fields.get(&speed)?,
            is_ship: fields.get_or(&is_ship, false)?,
        }))
    }))
}

fn place_fields(fields: &mut Fields, old: Place) -> KindFields {
    let hidden = fields.add(Field::flag("Hidden", old.hidden).hint("from what players are sent"));
    // A shop has no treasure, and any other place has a shop's terms folded away.
    let level = old.shop.is_none().then(|| {
        let level = fields::number::<Level>("For level", old.level, HardLimit::Level);
        let level = fields.add(level.hint("of what is hidden; empty for the party's"));
        fields.fold_the_rest();
        level
    });
    let terms = old.shop.unwrap_or_default();
    let is_shop = fields.add(Field::flag("Shop", old.shop.is_some()).hint("its stock is nobody's"));
    let shop_level = fields::number("Shop's level", terms.level, Shop::LEVEL_LIMIT);
    let shop_level = fields.add(shop_level.hint("it also sells common items up to this"));
    let mut add_rate = |label, rate: u32| {
        fields.add(
            fields::number(label, Some(rate), Shop::RATE_LIMIT)
                .hint("percent of the Price")
                .required(),
        )
    };
    let sells_at = add_rate("Sells at", terms.sells_at);
    let buys_at = add_rate("Buys at", terms.buys_at);
    KindFields::Other(Box::new(move |fields| {
        let shop = Shop {
            level: fields.get(&shop_level)?,
            sells_at: fields.get(&sells_at)?,
            buys_at: fields.get(&buys_at)?,
        };
        Ok(HolderKind::Place(Place {
            hidden: fields.get(&hidden)?,
            level: fields.get_or(&level, old.level)?,
            shop: fields.get(&is_shop)?.then_some(shop),
            ..old
        }))
    }))
}

struct PropertyFields {
    price: FieldId<Option<Money>>,
    owner: FieldId<Owner>,
}

impl PropertyFields {
    fn add(fields: &mut Fields, old: Property, app: &App) -> Self {
        let party = app.party();
        let price = fields::money("Price", old.price, party.game);
        let owners = fields::owners(party).filter(|&(_, owner)| owner != Owner::Loot);
        Self {
            price: fields.add(price.hint("it counts in its owner's worth")),
            owner: fields.add(fields::owner("Owner", owners, party.owner_of(old.tag()), app)),
        }
    }

    fn read(&self, fields: &Fields) -> Result<Property, Objection> {
        Ok(Property { price: fields.get(&self.price)?, owner: fields.get(&self.owner)?.member() })
    }
}
