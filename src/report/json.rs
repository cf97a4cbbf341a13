//! The report for programs. Its keys are a public interface: they are only ever added to.

use serde::Serialize;

use super::PartyReport;
use super::party_report::HolderReport;
use crate::model::{self, Carry, OwnerTag, Party, UseCount};
use crate::text::is_unprintable;

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    game: String,
    gravity: String,
    food_days: Option<u64>,
    holders: Vec<Holder<'a>>,
    problems: Vec<Finding<'a>>,
    notes: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Holder<'a> {
    name: &'a str,
    kind: &'a str,
    size: Option<String>,
    strength: Option<i32>,
    bulk: u128,
    light: u8,
    limit: Option<u128>,
    max: Option<u128>,
    status: String,
    speed: Option<u32>,
    clumsy: u32,
    value: u128,
    price: Option<u128>,
    owner: Option<&'a str>,
    away: bool,
    hidden: bool,
    shop: Option<Shop>,
    items: Vec<Stack<'a>>,
}

#[derive(Serialize)]
struct Shop {
    level: Option<u32>,
    sells_at: u32,
    buys_at: u32,
}

#[derive(Serialize)]
struct Stack<'a> {
    item: &'a str,
    name: &'a str,
    title: String,
    qty: u32,
    carry: Option<&'a str>,
    size: String,
    material: Option<&'a str>,
    owner: Option<&'a str>,
    belongs: &'static str,
    uses_left: Option<u64>,
    hp: Option<u32>,
    broken: bool,
    shoddy: bool,
    temporary: bool,
    invested: bool,
    keep: bool,
    value: u128,
    attached: Vec<Stack<'a>>,
    contents: Vec<Stack<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    holder: &'a str,
    code: String,
    message: &'a str,
}

fn stacks<'a>(
    stacks: &'a [model::Stack],
    on_body: bool,
    inherited_tag: OwnerTag,
    holder: &model::Holder,
    party: &'a Party,
) -> Vec<Stack<'a>> {
    let tag = |stack: &model::Stack| stack.owner.unwrap_or(inherited_tag);
    let describe = |stack: &'a model::Stack| Stack {
        item: &stack.item.id,
        name: stack.plain_name(),
        title: stack.title(),
        qty: stack.qty,
        carry: on_body.then_some(match stack.carry {
            Carry::Worn => "worn",
            Carry::Held(_) => "held",
            Carry::Carried => "carried",
            Carry::Dragged => "dragged",
        }),
        size: stack.made_for().to_string(),
        material: stack.material.as_ref().map(|precious| precious.material.id.as_str()),
        owner: stack.named_owner().map(|owner| party.name_of(owner)),
        belongs: party.belongs_word(tag(stack), holder),
        uses_left: UseCount::of(stack).map(|use_count| use_count.left),
        hp: stack.hit_points().map(|points| points.left),
        broken: stack.is_broken(),
        shoddy: stack.condition.shoddy,
        temporary: stack.condition.temporary,
        invested: stack.invested,
        keep: stack.keep,
        value: stack.value(party.game).rounded_down().0,
        attached: self::stacks(&stack.attached, false, tag(stack), holder, party),
        contents: self::stacks(&stack.contents, false, tag(stack), holder, party),
    };
    stacks.iter().map(describe).collect()
}

fn holder<'a>(
    HolderReport { holder, stats, value, .. }: &'a HolderReport,
    party: &'a Party,
) -> Holder<'a> {
    Holder {
        name: &holder.name,
        kind: holder.kind_word(),
        size: holder.creature().map(|creature| creature.size.to_string()),
        strength: holder.creature().map(|creature| creature.strength),
        bulk: stats.load.whole(),
        light: stats.load.light(),
        limit: stats.limits.map(|limits| limits.limit),
        max: stats.limits.map(|limits| limits.max),
        status: stats.status.to_string(),
        speed: stats.speed,
        clumsy: stats.clumsy,
        value: value.0,
        price: holder.property.price.map(|price| price.0),
        owner: holder.property.owner.map(|owner| party.name_of(owner)),
        away: holder.away,
        hidden: holder.is_hidden(),
        shop: holder.shop().map(|model::Shop { level, sells_at, buys_at }| Shop {
            level,
            sells_at,
            buys_at,
        }),
        items: stacks(
            &holder.stacks,
            holder.creature().is_some(),
            OwnerTag::default_for(holder),
            holder,
            party,
        ),
    }
}

pub(super) fn render(party_report: &PartyReport) -> std::io::Result<String> {
    let mut problems = Vec::new();
    let mut notes = Vec::new();
    for section in &party_report.holders {
        let finding =
            |code: String, message| Finding { holder: &section.holder.name, code, message };
        problems.extend(
            section
                .problems
                .iter()
                .map(|problem| finding(problem.code.to_string(), &problem.message)),
        );
        notes.extend(
            section.warnings.iter().map(|warning| finding(warning.code.into(), &warning.message)),
        );
    }
    let holders =
        party_report.holders.iter().map(|section| holder(section, &party_report.party)).collect();
    let report = Report {
        name: &party_report.party.name,
        game: party_report.party.game.to_string(),
        gravity: party_report.party.rules.gravity.to_string(),
        food_days: party_report.food_days,
        holders,
        problems,
        notes,
    };
    write(&report)
}

pub(super) fn write(value: &impl Serialize) -> std::io::Result<String> {
    let json = serde_json::to_string_pretty(value)?;
    // JSON escapes only the first 32 control characters, but a terminal obeys others too.
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if c != '\n' && is_unprintable(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    Ok(safe + "\n")
}
