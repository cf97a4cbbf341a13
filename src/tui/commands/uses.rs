//! Using things, reloading and recharging them, and the morning that brings uses back.

use super::commit::{attempt, submit};
use super::gear::chosen_ids;
use super::{fields, has_gear, has_holder, party, require};
use crate::model::{
    Edit, HardLimit, Holder, Located, RangedWeapon, Stack, StackId, UseCount, WhenSpent,
};
use crate::text::capitalised;
use crate::tui::state::Context::{Browse, Find};
use crate::tui::state::{App, Command, Layer, Tone};
use crate::tui::widgets::{Fields, Form};

pub static USE: Command = Command {
    name: "use",
    keys: "z Ctrl-x",
    hint: "use",
    help: "Use it: drink, fire, eat, or spend a charge; also in a find",
    words: "consume shoot cast quaff light burn",
    contexts: &[Browse, Find],
    applies: |app| match app.layers.top() {
        Some(Layer::Finder(finder)) => require(finder.selected().is_some(), "Nothing matches"),
        _ => has_gear(app),
    },
    run: |app| {
        let found = match app.layers.pop() {
            Some(Layer::Finder(finder)) => finder.selected().map(|found| vec![found.value]),
            _ => None,
        };
        use_stacks(app, &found.unwrap_or_else(|| chosen_ids(app)));
    },
    ..Command::USUAL
};

fn use_stacks(app: &mut App, ids: &[StackId]) {
    if let Err(refusal) = submit(app, Edit::Use(ids.to_vec(), None)) {
        let only = ids.first().filter(|_| ids.len() == 1).and_then(|&id| app.party().find(id));
        let remedy = only.and_then(|located| remedy(&located, app));
        let remedy = remedy.map(|remedy| format!(". {remedy}")).unwrap_or_default();
        app.say(Tone::Bad, format!("{refusal}{remedy}"));
    }
}

/// A hint naming the key that would make the stack usable.
fn remedy(located: &Located<'_>, app: &App) -> Option<String> {
    let reloads = || app.campaign.preview(&Edit::Reload(vec![located.stack.id])).is_ok();
    let (command, does) = match UseCount::of(located.stack).map(|use_count| use_count.when_spent) {
        _ if RangedWeapon::of(located).is_some() => (&RELOAD, reloads().then_some("reload it")?),
        Some(WhenSpent::Daily) => (&MORNING, "bring the morning"),
        Some(_) => (&RELOAD, reloads().then_some("fill it up")?),
        None if located.stack.item.is_staff() => {
            (&MORNING, "bring the morning, which asks for them")
        }
        None => (&party::EDIT, located.stack.item.coin.is_none().then_some("give it some")?),
    };
    Some(format!("Press {} to {does}", app.key(command)))
}

pub static USE_SEVERAL: Command = Command {
    name: "use_several",
    keys: "Z",
    hint: "use several",
    help: "Type how many charges, days or shots to use",
    words: "consume shoot",
    applies: has_gear,
    run: ask_uses,
    ..Command::USUAL
};

fn ask_uses(app: &mut App) {
    let ids = chosen_ids(app);
    let mut fields = Fields::default();
    let title = match &app.chosen()[..] {
        [one] => format!("Use {}", one.stack.title()),
        _ => "Use each marked thing".into(),
    };
    let count =
        fields.add(fields::number("How many", Some(1), HardLimit::Number("uses")).required());
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        submit(app, Edit::Use(ids.clone(), Some(fields.get(&count)?)))?;
        Ok(())
    });
    app.open(form.inline());
}

pub static RELOAD: Command = Command {
    name: "reload",
    keys: "m",
    hint: "reload",
    help: "Reload a gun; recharge a battery, or fill a waterskin",
    words: "refill",
    applies: has_gear,
    run: |app| attempt(app, Edit::Reload(chosen_ids(app))),
    ..Command::USUAL
};

pub static MORNING: Command = Command {
    name: "morning",
    keys: "M",
    hint: "morning",
    help: "Bring the morning: uses a day come back, and staves are charged",
    words: "daily preparations dawn sleep refresh",
    applies: has_holder,
    run: morning,
    ..Command::USUAL
};

/// Asks for the charges of each staff. If the party has none, it asks nothing.
fn morning(app: &mut App) {
    let staves = |holder: &Holder| -> Vec<(String, StackId, Option<u32>)> {
        // A caster gives a staff as many charges as the highest rank of their spells.
        let rank = holder.level().map(|level| u32::from(level.number()).div_ceil(2));
        let staff = |stack: &Stack| {
            let charges = UseCount::of(stack).map(|use_count| use_count.per_unit).or(rank);
            (format!("{}'s {}", holder.name, stack.title()), stack.id, charges)
        };
        let is_known = |stack: &&Stack| stack.item.is_staff() && stack.unidentified.is_none();
        holder.all_stacks().filter(is_known).map(staff).collect()
    };
    let staves: Vec<_> = app.party().present_members().flat_map(staves).collect();
    if staves.is_empty() {
        return submit_morning(app, Vec::new());
    }
    let mut fields = Fields::default();
    let ask = |(label, id, charges): (String, _, Option<u32>)| {
        let charges = fields::number::<u32>(&label, charges, HardLimit::Number("charges"));
        (id, fields.add(charges.hint("charges")))
    };
    let staves: Vec<_> = staves.into_iter().map(ask).collect();
    app.open(Form::new("Morning", fields, move |fields, app: &mut App| {
        let mut charges = Vec::new();
        for (id, field) in &staves {
            charges.push((*id, fields.get(field)?.unwrap_or(0)));
        }
        submit_morning(app, charges);
        Ok(())
    }));
}

/// If the morning changes nothing, that is said plainly and not as an error.
fn submit_morning(app: &mut App, charges: Vec<(StackId, u32)>) {
    if let Err(nothing) = submit(app, Edit::Morning(charges)) {
        app.say(Tone::Plain, capitalised(nothing.to_string()));
    }
}
