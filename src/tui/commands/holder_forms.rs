//! The forms for adding and editing a holder. The fields that few tables need are folded away.

use std::rc::Rc;

use super::commit::submit;
use super::creature_fields::CreatureFields;
use super::fields;
use crate::model::{Edit, Game, HardLimit, Holder, HolderChange, HolderKind, Vehicle};
use crate::tui::state::App;
use crate::tui::widgets::{Field, Fields, Form, Objection};

pub fn add(holder: &Holder, game: Game) -> Form<App> {
    form(format!("New {}", holder.kind_word()), holder, game, true)
}

pub fn edit(holder: &Holder, game: Game) -> Form<App> {
    form(format!("Edit {}", holder.name), holder, game, false)
}

type ReadKind = Box<dyn Fn(&Fields) -> Result<HolderKind, Objection>>;

/// The fields that one kind of holder has.
enum KindFields {
    Creature(Box<CreatureFields>),
    Other(ReadKind),
}

fn form(title: String, holder: &Holder, game: Game, is_new: bool) -> Form<App> {
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&holder.name));
    let kind = match holder.kind.clone() {
        HolderKind::Creature(creature) => {
            KindFields::Creature(Box::new(CreatureFields::add(&mut fields, creature, game, is_new)))
        }
        HolderKind::Vehicle(vehicle) => vehicle_fields(&mut fields, vehicle),
        HolderKind::Place { hidden } => {
            let hidden =
                fields.add(Field::flag("Hidden", hidden).hint("from what players are sent"));
            KindFields::Other(Box::new(move |fields| {
                Ok(HolderKind::Place { hidden: fields.get(&hidden)? })
            }))
        }
    };
    let reason = if holder.is_place() { "left behind" } else { "stabled, or left at the inn" };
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
        let new = Holder {
            away: fields.get(&away)?,
            note: fields.get(&note)?,
            ..Holder::new(&name, kind)
        };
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

fn vehicle_fields(fields: &mut Fields, Vehicle { capacity, team, speed }: Vehicle) -> KindFields {
    let capacity = fields::capacity("Capacity", capacity);
    let capacity = fields.add(capacity.hint("in Bulk; empty for the team's pull"));
    let speed = fields::number("Speed", speed, HardLimit::Number("Speed"));
    let speed = fields.add(speed.hint("in feet; empty if it is pulled"));
    KindFields::Other(Box::new(move |fields| {
        let capacity = fields.get(&capacity)?;
        let speed = fields.get(&speed)?;
        Ok(HolderKind::Vehicle(Vehicle { capacity, team: team.clone(), speed }))
    }))
}
