//! The report as a spreadsheet, a row for each stack, which `import` reads back to the same gear.

use std::collections::HashMap;

use super::PartyReport;
use crate::catalog::Catalog;
use crate::model::{Bulk, Carry, Condition, Grade, Located, Size, Stack};
use crate::report::spreadsheet::{Heading, escape_cell};
use crate::store::item_to_ron;
use strum::VariantArray;

pub(super) fn render(report: &PartyReport) -> std::io::Result<String> {
    let builtin = Catalog::new(report.party.game);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(Heading::VARIANTS.iter().map(Heading::to_string))?;
    let mut numbers = HashMap::new();
    for located in report.holders.iter().flat_map(|section| Located::all(&section.holder)) {
        numbers.insert(located.stack.id, numbers.len() + 1);
        let cell = |heading: &Heading| match heading {
            Heading::Row => numbers.len().to_string(),
            Heading::InRow => located
                .ancestors
                .last()
                .and_then(|host| numbers.get(&host.id))
                .map(usize::to_string)
                .unwrap_or_default(),
            Heading::HolderStrength => located
                .holder
                .creature()
                .map(|creature| creature.strength.to_string())
                .unwrap_or_default(),
            heading => escape_cell(&cell(*heading, &located, report, &builtin).unwrap_or_default()),
        };
        writer.write_record(Heading::VARIANTS.iter().map(cell))?;
    }
    finish(writer)
}

pub(super) fn finish(writer: csv::Writer<Vec<u8>>) -> std::io::Result<String> {
    String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?)
        .map_err(std::io::Error::other)
}

fn cell(
    heading: Heading,
    located: &Located<'_>,
    report: &PartyReport,
    builtin: &Catalog,
) -> Option<String> {
    let stack = located.stack;
    // Every field is named here, so that a new one is either given a column or left out on purpose.
    let &Stack {
        ref item,
        ref name,
        qty,
        carry,
        size,
        ref material,
        grade,
        bulk,
        price,
        ref looks_like,
        hidden,
        used,
        uses,
        when_spent,
        fired,
        condition: Condition { damage, broken, shoddy, temporary },
        invested,
        pair,
        pinned,
        keep,
        ref note,
        // These are read through methods below, or have rows of their own.
        owner: _,
        unidentified: _,
        attached: _,
        contents: _,
        // These have no column.
        id: _,
        former_place: _,
        claimed: _,
        wanted_by: _,
        comments: _,
    } = stack;
    let holder = located.holder;
    let game = report.party.game;
    Some(match heading {
        Heading::Holder => holder.name.clone(),
        Heading::Container => located.ancestors.last()?.plain_name().into(),
        Heading::Item => item.name.clone(),
        Heading::Name => name.clone()?,
        Heading::Qty => qty.to_string(),
        // A spreadsheet takes a lone minus sign for the start of a formula.
        Heading::Bulk if stack.unit_bulk(false) == Bulk::Negligible => "0".into(),
        Heading::Bulk => stack.unit_bulk(false).to_string(),
        Heading::Price => price.unwrap_or_else(|| stack.quoted_price(game)).show(game),
        Heading::Carry if located.is_attached() => "attached".into(),
        Heading::Carry => match Some(carry).filter(|_| located.is_on_body())? {
            Carry::Held(hands) => format!("held {hands}"),
            carry => carry.to_string(),
        },
        Heading::Size => Some(size).filter(|&size| size != Size::Medium)?.to_string(),
        Heading::Material => material
            .as_ref()
            .map(|material| format!("{} ({})", material.material.name, material.grade))?,
        Heading::Grade => Some(grade).filter(|&grade| grade != Grade::Commercial)?.to_string(),
        Heading::Owner => report.party.name_of(stack.named_owner()?).into(),
        Heading::Belongs => report.party.belongs_word(located.tag(), holder).into(),
        Heading::Unidentified => stack.disguise()?,
        Heading::LooksLike => looks_like.as_ref()?.id.to_string(),
        Heading::Hidden => hidden.then_some("yes")?.into(),
        Heading::Pinned => pinned.then_some("yes")?.into(),
        Heading::Keep => keep.then_some("yes")?.into(),
        Heading::Uses => uses?.to_string(),
        Heading::WhenSpent => when_spent?.to_string().to_lowercase(),
        Heading::Used => (used > 0).then_some(used)?.to_string(),
        Heading::Fired => (fired > 0).then_some(fired)?.to_string(),
        Heading::DamageTaken => (damage > 0).then_some(damage)?.to_string(),
        Heading::Broken => broken.then_some("yes")?.into(),
        Heading::Shoddy => shoddy.then_some("yes")?.into(),
        Heading::Temporary => temporary.then_some("yes")?.into(),
        Heading::Invested => invested.then_some("yes")?.into(),
        Heading::Pair => (pair > 1).then_some(pair)?.to_string(),
        Heading::Note => note.clone(),
        Heading::Id => item.id.to_string(),
        Heading::Overrides => {
            let overrides = [bulk.map(|_| "bulk"), price.map(|_| "price")];
            overrides.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
        Heading::Definition if builtin.by_id(&item.id) != Some(item) => item_to_ron(item, game),
        Heading::HolderKind => holder.kind_word().into(),
        Heading::HolderSize => holder.creature()?.size.to_string(),
        Heading::HolderHidden => holder.is_hidden().then_some("yes")?.into(),
        Heading::HolderAway => holder.away.then_some("yes")?.into(),
        Heading::PlaceLevel => holder.as_place()?.level?.to_string(),
        Heading::ShopLevel => holder.shop()?.level?.to_string(),
        Heading::ShopSellsAt => holder.shop()?.sells_at.to_string(),
        Heading::ShopBuysAt => holder.shop()?.buys_at.to_string(),
        Heading::Game => game.to_string(),
        Heading::Definition | Heading::Row | Heading::InRow | Heading::HolderStrength => {
            return None;
        }
    })
}
