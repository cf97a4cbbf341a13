//! Adding, editing and deleting members, mounts, vehicles and places.

use super::commit::{attempt, submit};
use super::{fields, has_holder, items, plans};
use crate::balance::Aim;
use crate::model::{
    Bonus, Creature, DebtFate, Edit, Game, GearFate, HardLimit, Holder, HolderChange, HolderId,
    HolderKind, HolderStats, Level, Located, Money, Owner, Refusal, Role, Size, Spot, Value,
    Vehicle, describe_belongings,
};
use crate::text::as_sentence_start;
use crate::text::number::parse_signed;
use crate::tui::state::{App, Command};
use crate::tui::widgets::{Field, Fields, Form, Menu, Objection};

pub static ADD: Command = Command {
    name: "add",
    keys: "a",
    hint: "add",
    help: "Add a member, mount, vehicle, place or item of your own",
    run: add,
    ..Command::USUAL
};

fn add(app: &mut App) {
    let new = |name: &str, kind| {
        let name = if name.is_empty() { String::new() } else { app.party().unused_name(name) };
        let holder = Holder::new(&name, kind);
        let form =
            form(format!("New {}", holder.kind_word()), &holder, app.party().game, |_, new| {
                Edit::AddHolder(Box::new(new))
            });
        |app: &mut App| app.open(form)
    };
    let horse =
        Creature { size: Size::Large, strength: 4, speed: 40, ..Creature::new(Role::Mount) };
    let place = HolderKind::Place { hidden: false };
    let item = items::create("", 1, app.panes.holder().map(Spot::on), app.party().game);
    let menu = Menu::new("Add", Vec::new())
        .choice('m', "Member", new("", HolderKind::Creature(Creature::new(Role::Member))))
        .choice(
            'h',
            "Mount: a horse, or any animal or companion",
            new("Horse", HolderKind::Creature(horse)),
        )
        .choice('v', "Vehicle", new("Cart", HolderKind::Vehicle(Vehicle::default())))
        .choice('p', "Place: a hoard, a vault, a room at the inn", new("Hoard", place))
        .choice('i', "Item of your own", |app| app.open(item));
    app.open(menu);
}

pub static AWAY: Command = Command {
    name: "away",
    keys: "A",
    hint: "away",
    help: "Mark the holder away (stabled, left behind), or back",
    applies: has_holder,
    run: |app| {
        if let Some(holder) = app.holder() {
            let change = HolderChange { away: Some(!holder.away), ..HolderChange::default() };
            attempt(app, Edit::ChangeHolder(holder.id, Box::new(change)));
        }
    },
    ..Command::USUAL
};

pub fn edit(holder: &Holder, game: Game) -> Form<App> {
    form(format!("Edit {}", holder.name), holder, game, |old, new| {
        Edit::ChangeHolder(old.id, Box::new(HolderChange::between(old, &new)))
    })
}

/// Reads the fields that one kind of holder has.
type ReadKind = Box<dyn Fn(&Fields) -> Result<HolderKind, Objection>>;

/// `edit` is given the old holder, and the holder that the form describes.
fn form(
    title: String,
    holder: &Holder,
    game: Game,
    edit: fn(&Holder, Holder) -> Edit,
) -> Form<App> {
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&holder.name));
    let kind: ReadKind = match holder.kind.clone() {
        HolderKind::Creature(creature) => creature_fields(&mut fields, creature, game),
        HolderKind::Vehicle(Vehicle { capacity, team, speed }) => {
            let capacity = fields::capacity("Capacity", capacity);
            let capacity = fields.add(capacity.hint("in Bulk; empty for the team's pull"));
            let speed = fields::number("Speed", speed, HardLimit::Number("Speed"));
            let speed = fields.add(speed.hint("in feet; empty if it is pulled"));
            Box::new(move |fields| {
                let capacity = fields.get(&capacity)?;
                let speed = fields.get(&speed)?;
                Ok(HolderKind::Vehicle(Vehicle { capacity, team: team.clone(), speed }))
            })
        }
        HolderKind::Place { hidden } => {
            let hidden =
                fields.add(Field::flag("Hidden", hidden).hint("from what players are sent"));
            Box::new(move |fields| Ok(HolderKind::Place { hidden: fields.get(&hidden)? }))
        }
    };
    let reason = if holder.is_place() { "left behind" } else { "stabled, or left at the inn" };
    let away = fields.add(Field::flag("Away", holder.away).hint(reason));
    let note = fields.add(Field::text("Note", &holder.note));
    let old = Holder { stacks: Vec::new(), ..holder.clone() };
    Form::new(title, fields, move |fields, app: &mut App| {
        let holder = Holder {
            away: fields.get(&away)?,
            note: fields.get(&note)?,
            ..Holder::new(&fields.get(&name)?, kind(fields)?)
        };
        submit(app, edit(&old, holder))?;
        Ok(())
    })
}

fn creature_fields(fields: &mut Fields, old: Creature, game: Game) -> ReadKind {
    let size = fields.add(Field::word("Size", old.size));
    let strength =
        fields::number("Strength", Some(format!("{:+}", old.strength)), HardLimit::Strength);
    let strength = fields.add(strength.hint("the modifier, such as +4"));
    let speed = fields
        .add(fields::number("Speed", Some(old.speed), HardLimit::Number("Speed")).hint("in feet"));
    let bonuses = bonus_fields(fields, old.bonuses.clone());
    let is_member = old.role == Role::Member;
    let level =
        fields::number::<Level>("Level", old.level, HardLimit::Level).hint("for the wealth screen");
    let level = is_member.then(|| fields.add(level));
    let ahead = fields::money("Ahead", Some(old.ahead).filter(|&by| by > Money::ZERO), game);
    let ahead = is_member.then(|| fields.add(ahead.hint("what they have had beyond the others")));
    let role = fields.add(Field::word("Role", old.role));
    let hands = Some(old.hands).filter(|&hands| hands != Creature::new(old.role).hands);
    let hands = fields.add(
        fields::number("Hands", hands, HardLimit::Number("hands")).hint("2, or 0 for a mount"),
    );
    let body_bulk = fields.add(fields::bulk("Body Bulk", old.body_bulk).hint("by size"));
    let eats = Some(old.eats).filter(|&eats| eats != Creature::new(old.role).eats);
    let eats = fields::number("Eats", eats, HardLimit::Number("eats"));
    let eats = fields.add(eats.hint("days of rations a day: 1, or 0 for a mount"));
    let investments =
        fields::number("Investments", Some(old.investments), HardLimit::Number("investments"));
    let investments = fields.add(investments.hint("how many things it can invest"));
    Box::new(move |fields| {
        let usual = Creature::new(fields.get(&role)?);
        let ahead = fields.get_or(&ahead, Some(old.ahead))?.unwrap_or_default();
        Ok(HolderKind::Creature(Creature {
            level: fields.get_or(&level, old.level)?,
            ahead,
            size: fields.get(&size)?,
            strength: fields.get(&strength)?.unwrap_or(usual.strength),
            speed: fields.get(&speed)?.unwrap_or(usual.speed),
            bonuses: bonuses(fields)?,
            hands: fields.get(&hands)?.unwrap_or(usual.hands),
            body_bulk: fields.get(&body_bulk)?,
            eats: fields.get(&eats)?.unwrap_or(usual.eats),
            investments: fields.get(&investments)?.unwrap_or(usual.investments),
            borne: old.borne,
            active_pair: old.active_pair,
            sets: old.sets.clone(),
            ..usual
        }))
    })
}

/// A flag for each common bonus, and a line of text for the others. Unchanged bonuses keep their
/// order.
fn bonus_fields(
    fields: &mut Fields,
    old: Vec<Bonus>,
) -> impl Fn(&Fields) -> Result<Vec<Bonus>, Objection> + use<> {
    let amounts =
        |bonus: &Bonus| format!("{:+}/{:+}", bonus.limit_bonus.limit, bonus.limit_bonus.max);
    let is_other = |bonus: &Bonus| !Bonus::presets().contains(bonus);
    let presets = Bonus::presets().map(|preset| {
        (
            fields.add(Field::flag(&preset.name, old.contains(&preset)).hint(amounts(&preset))),
            preset,
        )
    });
    let others = old.iter().filter(|bonus| is_other(bonus));
    let listed = others.map(|bonus| format!("{} {}", bonus.name, amounts(bonus)));
    let listed = listed.collect::<Vec<_>>().join("; ");
    let others = fields.add(Field::text("Other bonuses", &listed).hint("Walking Armory +2/+3; …"));
    move |fields| {
        let mut bonuses = old.clone();
        let typed = fields.get(&others)?;
        for (is_ticked, preset) in &presets {
            if !fields.get(is_ticked)? {
                bonuses.retain(|bonus| bonus != preset);
            } else if !bonuses.contains(preset) {
                bonuses.push(preset.clone());
            }
        }
        if typed != listed.trim() {
            bonuses.retain(|bonus| !is_other(bonus));
            for part in typed.split(';').map(str::trim).filter(|part| !part.is_empty()) {
                bonuses.push(parse_bonus(part).map_err(|refusal| others.object(refusal))?);
            }
        }
        Ok(bonuses)
    }
}

fn parse_bonus(text: &str) -> Result<Bonus, Refusal> {
    let (name, amounts) = text.rsplit_once(' ').unwrap_or(("Bonus", text));
    let (limit, max) = amounts.split_once('/').unwrap_or((amounts, amounts));
    let how = || Refusal::new("write a name, then the limit and maximum: Walking Armory +2/+3");
    let amount = |text| HardLimit::Number("a bonus").validate(parse_signed(text).ok_or_else(how)?);
    Ok(Bonus::new(name.trim(), amount(limit)?, amount(max)?))
}

/// Asks what becomes of the holder's debts, and then of its gear, if it has either.
pub fn delete(app: &mut App) {
    let party = app.party();
    let Some(holder) = app.holder() else { return };
    let id = holder.id;
    let debts = party.debts.iter().filter(|debt| debt.concerns(Owner::Member(id)));
    let debts: Vec<String> =
        debts.map(|debt| as_sentence_start(party.describe_debt(debt)) + ".").collect();
    if debts.is_empty() {
        return ask_about_gear(app, id, None);
    }
    let then = |fate| move |app: &mut App| ask_about_gear(app, id, Some(fate));
    let repaying =
        Edit::RemoveHolder { holder: id, gear: GearFate::Dropped, debts: Some(DebtFate::Repaid) };
    let mut menu = Menu::new(format!("Delete {}: what becomes of the debts?", holder.name), debts);
    if app.campaign.preview(&repaying).is_ok() {
        menu = menu.choice('r', "Repay them first", then(DebtFate::Repaid));
    }
    let outside = format!("Keep them, with {} as an outsider", holder.name);
    let menu = menu
        .choice('t', "The fund takes them over", then(DebtFate::ToFund))
        .choice('f', "Forgive them", then(DebtFate::Forgiven))
        .choice('o', &outside, then(DebtFate::Outside));
    app.open(menu.with_cancel());
}

fn ask_about_gear(app: &mut App, id: HolderId, debts: Option<DebtFate>) {
    let party = app.party();
    let Some(holder) = app.party().holder(id) else { return };
    let title = format!("Delete {}", holder.name);
    let removal = move |gear| Edit::RemoveHolder { holder: id, gear, debts };
    if holder.stacks.is_empty() {
        return attempt(app, removal(GearFate::Dropped));
    }
    let worth = app.loads().get(id).map_or(Value::ZERO, HolderStats::value);
    let mut things = Located::all(holder);
    things.retain(|located| !located.is_attached());
    things.sort_by_cached_key(|located| std::cmp::Reverse(located.stack.value(party.game)));
    let things =
        things.iter().map(|located| (party.owner_of(located.tag()), located.stack.label()));
    let things = describe_belongings(things, party);
    let worth = worth.rounded_down().show(party.game);
    let text = format!("With {}, worth {worth} in all: {things}.", holder.name);
    let removes = move |fate| move |app: &mut App| attempt(app, removal(fate));

    let mut menu = Menu::new(&title, vec![text]);
    if party.ground().is_none_or(|ground| ground.id != id) {
        menu = menu.choice('g', "Leave the gear on the ground", removes(GearFate::Dropped));
    }
    if !holder.is_place() && party.holders().any(|other| other.id != id && !other.is_place()) {
        menu = menu.choice('s', "Save what the others can carry, food first", move |app| {
            removes(GearFate::Dropped)(app);
            if let Some(ground) = app.party().ground().filter(|_| app.party().holder(id).is_none())
            {
                plans::plan(app, Aim::Salvage(ground.id));
            }
        });
    }
    if party.holders.len() > 1 {
        let heirs =
            party.holders().filter(|heir| heir.id != id).map(|heir| (heir.name.clone(), heir.id));
        let mut fields = Fields::default();
        let heir = fields.add(Field::choice("Gear goes to", heirs, |_| true));
        let form = Form::new(title, fields, move |fields, app: &mut App| {
            let edit = removal(GearFate::GivenTo(fields.get(&heir)?));
            submit(app, edit)?;
            Ok(())
        });
        menu = menu.choice('t', "Give the gear to…", |app| app.open(form.inline()));
    }
    app.open(menu.with_cancel().choice('D', "Destroy the gear too", removes(GearFate::Destroyed)));
}
