//! Adding, editing and deleting members, mounts, vehicles and places.

use crate::model::number::counted;
use crate::model::{
    Bonus, Bulk, Creature, Edit, Fate, Holder, Kind, Limit, Party, Refusal, Role, Size, Value,
    Vehicle,
};
use crate::tui::dialog::{Action, Menu};
use crate::tui::form::{Fault, Field, Form, signed};

const PRESETS: [&str; 3] = ["Hefty Hauler", "Robust", "Ant Haul"];

pub fn add_menu(party: &Party, own_item: Form) -> Menu {
    let new = |name: &str, kind| {
        let name = if name.is_empty() { String::new() } else { party.unused_name(name) };
        Action::Form(form(&Holder::new(&name, kind), true))
    };
    let horse =
        Creature { size: Size::Large, strength: 4, speed: 40, ..Creature::new(Role::Mount) };
    Menu::new("Add", Vec::new())
        .or('m', "Member", new("", Kind::Creature(Creature::new(Role::Member))))
        .or('h', "Mount: a horse, or any animal or companion", new("Horse", Kind::Creature(horse)))
        .or('v', "Vehicle", new("Cart", Kind::Vehicle(Vehicle::default())))
        .or(
            'p',
            "Place: a hoard, a vault, a room at the inn",
            new("Hoard", Kind::Place { hidden: false }),
        )
        .or('i', "Item of your own", Action::Form(own_item))
}

pub fn form(holder: &Holder, is_new: bool) -> Form {
    let mut fields = vec![Field::text("Name", &holder.name)];
    match &holder.kind {
        Kind::Creature(creature) => fields.extend(creature_fields(creature)),
        Kind::Vehicle(vehicle) => fields.push(Field::optional(
            "Capacity",
            vehicle.capacity,
            "in Bulk; empty for the team's pull",
        )),
        Kind::Place { hidden } => {
            fields.push(Field::flag("Hidden", *hidden).hint("from what players are sent"))
        }
    }
    fields.extend(
        (!holder.is_place())
            .then(|| Field::flag("Away", holder.away).hint("stabled, or left at the inn")),
    );
    fields.push(Field::text("Note", &holder.note));
    let title = if is_new {
        format!("New {}", holder.kind_word())
    } else {
        format!("Edit {}", holder.name)
    };
    let old = Holder { items: Vec::new(), ..holder.clone() };
    Form::new(title, fields, move |form, _| {
        let kind = match &old.kind {
            Kind::Creature(creature) => Kind::Creature(read_creature(form, creature)?),
            Kind::Vehicle(vehicle) => Kind::Vehicle(Vehicle {
                capacity: form.read("Capacity", str::parse)?,
                ..vehicle.clone()
            }),
            Kind::Place { .. } => Kind::Place { hidden: form.flag("Hidden") },
        };
        let holder = Box::new(Holder {
            name: form.name()?,
            kind,
            away: form.flag("Away"),
            note: form.text("Note").into(),
            ..old.clone()
        });
        Ok(Action::Decree(if is_new {
            Edit::AddHolder(holder)
        } else {
            Edit::ReviseHolder(holder)
        }))
    })
}

fn other_bonuses(creature: &Creature) -> String {
    let others = creature.bonuses.iter().filter(|bonus| !Bonus::presets().contains(bonus));
    let others: Vec<String> = others
        .map(|bonus| format!("{} {:+}/{:+}", bonus.name, bonus.raises.limit, bonus.raises.max))
        .collect();
    others.join("; ")
}

fn creature_fields(creature: &Creature) -> Vec<Field> {
    let unusual_hands =
        Some(creature.hands).filter(|&hands| hands != Creature::new(creature.role).hands);
    let mut fields = vec![
        Field::word("Size", creature.size),
        Field::text("Strength", format!("{:+}", creature.strength))
            .hint("the modifier, such as +4"),
        Field::text("Speed", creature.speed).hint("in feet"),
    ];
    fields.extend(PRESETS.into_iter().zip(Bonus::presets()).map(|(label, preset)| {
        Field::flag(label, creature.bonuses.contains(&preset))
            .hint(format!("{:+}/{:+}", preset.raises.limit, preset.raises.max))
    }));
    fields.extend([
        Field::text("Other bonuses", other_bonuses(creature)).hint("Walking Armory +2/+3; …"),
        Field::word("Role", creature.role),
        Field::optional("Hands", unusual_hands, "2, or 0 for a mount"),
        Field::optional("Body Bulk", creature.body_bulk, "by size"),
    ]);
    fields
}

fn parse_bonus(text: &str) -> Result<Bonus, Refusal> {
    let text = text.trim();
    let (name, amounts) = text.rsplit_once(' ').unwrap_or(("Bonus", text));
    let (limit, max) = amounts.split_once('/').unwrap_or((amounts, amounts));
    let amount = |text| {
        let amount = signed(text).map_err(|_| {
            Refusal::new("write a name, then the limit and maximum: Walking Armory +2/+3")
        })?;
        Limit::Number("a bonus").admit(amount)
    };
    Ok(Bonus::new(name.trim(), amount(limit)?, amount(max)?))
}

fn read_creature(form: &Form, old: &Creature) -> Result<Creature, Fault> {
    let usual = Creature::new(form.word("Role"));
    let is_ticked = |bonus: &Bonus| Bonus::presets().contains(bonus) && form.flag(&bonus.name);
    let others_stand = form.text("Other bonuses") == other_bonuses(old).trim();
    let mut bonuses = old.bonuses.clone();
    bonuses.retain(|bonus| is_ticked(bonus) || (others_stand && !Bonus::presets().contains(bonus)));
    bonuses.extend(
        Bonus::presets()
            .into_iter()
            .filter(|preset| is_ticked(preset) && !old.bonuses.contains(preset)),
    );
    if !others_stand {
        let parse = |text: &str| {
            text.split(';')
                .filter(|part| !part.trim().is_empty())
                .map(parse_bonus)
                .collect::<Result<Vec<_>, _>>()
        };
        bonuses.extend(form.read("Other bonuses", parse)?.unwrap_or_default());
    }
    Ok(Creature {
        size: form.word("Size"),
        strength: form.number("Strength", Limit::Strength)?.unwrap_or(usual.strength),
        speed: form.number("Speed", Limit::Number("Speed"))?.unwrap_or(usual.speed),
        hands: form.number("Hands", Limit::Number("hands"))?.unwrap_or(usual.hands),
        body_bulk: form.read("Body Bulk", Bulk::from_bulk_or_weight)?,
        bonuses,
        borne: old.borne,
        ..usual
    })
}

/// Asks what becomes of the gear of a holder that has some.
pub fn delete_menu(holder: &Holder, party: &Party) -> Menu {
    let (id, name) = (holder.id, &holder.name);
    let worth = holder
        .items
        .iter()
        .map(|stack| stack.value(party.game))
        .sum::<Value>()
        .rounded_down()
        .show(party.game);
    let text = format!("{name} has {}, worth {worth}.", counted(holder.stacks().count(), "stack"));
    let mut menu = Menu::new(format!("Delete {name}"), vec![text]);
    if party.ground().is_none_or(|ground| ground.id != id) {
        menu = menu.or(
            'g',
            "Leave the gear on the ground",
            Action::Decree(Edit::RemoveHolder(id, Fate::Dropped)),
        );
    }
    let heirs: Vec<&Holder> = party.holders().filter(|heir| heir.id != id).collect();
    if !heirs.is_empty() {
        let field =
            Field::choice("Gear goes to", heirs.iter().map(|heir| heir.name.clone()).collect(), 0);
        let heirs: Vec<_> = heirs.iter().map(|heir| heir.id).collect();
        let form = Form::new(format!("Delete {name}"), vec![field], move |form, _| {
            Ok(Action::Decree(Edit::RemoveHolder(
                id,
                Fate::GivenTo(heirs[form.index("Gear goes to")]),
            )))
        });
        menu = menu.or('t', "Give the gear to…", Action::Form(form.inline()));
    }
    menu.or('c', "Cancel", Action::Close).or(
        'D',
        "Destroy the gear too",
        Action::Decree(Edit::RemoveHolder(id, Fate::Destroyed)),
    )
}
