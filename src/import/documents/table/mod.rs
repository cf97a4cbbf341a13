//! Loot as a table: a row for each stack. This also reads back `report --format csv`.

mod coins;
mod columns;
mod defined;
mod described;
mod row;
mod stack;
mod totals;

use std::collections::HashSet;

use super::outline::{Table, TableRow};
use super::scope::Scope;
use super::titles::Title;
use crate::import::intake::Intake;
use crate::import::intake::delivery::{Deliveries, Destination, Within};
use crate::import::options::Correction;
use crate::import::summary::rows::{HEADING, LEFT_OUT, RowResult};
use crate::model::{
    Creature, HardLimit, Holder, HolderKind, Level, Place, Refusal, Role, Shop, Vehicle,
};
use crate::phrase::{self, Caption, Doubt, Grammar, NO_LOOT, Piece, Topic};
use crate::report::spreadsheet::Heading;
use crate::text::name::{comparable_name, name_key};
use columns::TableColumns;
use row::RowReader;
use totals::Totals;

fn header_and_rows<'a>(
    table: &'a Table,
    grammar: Grammar<'_>,
) -> (Option<&'a TableRow>, &'a [TableRow]) {
    match (&table.header, &table.rows[..]) {
        (None, [first, rest @ ..]) if columns::is_unknown_header(&table.rows, grammar) => {
            (Some(first), rest)
        }
        (header, rows) => (header.as_ref(), rows),
    }
}

pub fn may_be_of_loot(table: &Table, grammar: Grammar<'_>) -> bool {
    let (header, rows) = header_and_rows(table, grammar);
    TableColumns::of(header, table, rows, grammar).is_some()
}

/// `is_alone` says whether the source has nothing but tables and lists.
pub fn read(
    table: &Table,
    scope: &Scope,
    is_alone: bool,
    deliveries: &mut Deliveries,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let (header, rows) = header_and_rows(table, intake.grammar());
    let columns = TableColumns::of(header, table, rows, intake.grammar());
    if let Some(header) = header {
        let fate = if columns.is_some() {
            RowResult::Heading("the header of a table".into())
        } else {
            RowResult::PassedOver
        };
        intake.rows.open_fixed(header.number, &header.text(), fate);
        phrase::amounts_in(&header.text())
            .iter()
            .for_each(|amount| intake.rows.pass_over(amount, "it is in a heading"));
        match &columns {
            Some(columns) => report_columns(columns, rows, intake),
            None => intake.rows.pass_over(&header.text(), HEADING),
        }
    }
    if let Some(columns) = &columns {
        intake.add_holders(creatures(columns, rows)?)?;
    }
    let is_sure = is_alone
        || scope.topic == Topic::Loot
        || columns.as_ref().is_some_and(|columns| columns.is_plainly_loot)
            && (table.is_strict || scope.topic != Topic::Background);
    let mut totals = Totals::default();
    let mut to = scope.to.clone();
    for (index, table_row) in rows.iter().enumerate() {
        let text = table_row.text();
        let row = columns.as_ref().map(|columns| RowReader { columns, cells: table_row });
        let correction = intake.rows.open(table_row.number, "row", &text).cloned();
        columns
            .iter()
            .filter(|_| index == 0 && header.is_none())
            .for_each(|columns| report_columns(columns, rows, intake));
        let draft = row.map_or(text.clone(), |row| stack::phrase(&row, intake.game()));
        intake.rows.draft(draft.clone());
        let is_total =
            row.is_some_and(|row| !table_row.is_hidden && totals.is_total(&row, intake.grammar()));
        let reason = match (&correction, row) {
            (Some(Correction::LeftOut), _) => Some(LEFT_OUT),
            (Some(_), _) => None,
            _ if table_row.why_unseen().is_some() => table_row.why_unseen(),
            (_, None) => Some(NO_LOOT),
            _ if is_total => Some("it is a total"),
            (_, Some(row)) if row.is_ticked(Title::Sold) => Some("it is marked as sold"),
            (_, Some(row))
                if !table_row.struck.is_empty()
                    && row.name().is_none_or(|name| !name.starts_with(char::is_alphanumeric)) =>
            {
                Some("it is struck out")
            }
            (_, Some(row))
                if !is_sure
                    && phrase::amounts_in(&draft).is_empty()
                    && row.name().is_some_and(|name| !columns::is_loot(name, intake.grammar())) =>
            {
                Some(NO_LOOT)
            }
            _ => None,
        };
        if let Some(reason) =
            scope.objection().filter(|_| correction.is_none()).or(reason.map(String::from))
        {
            intake.rows.pass_over([table_row.struck.join(" "), text].join(" ").trim(), reason);
            continue;
        }
        let payment = row.and_then(|row| payment(&row, intake.grammar()));
        let doubt = match payment {
            Some(amount) => Some((amount.into(), Doubt::Purpose)),
            None if is_sure => None,
            None => Some((if draft.is_empty() { text.clone() } else { draft }, Doubt::Unlabelled)),
        };
        let doubt = doubt.filter(|_| correction.is_none());
        if doubt.is_some_and(|(label, doubt)| !intake.rows.doubt(label, doubt)) {
            continue;
        }
        let correction = correction.or(payment.map(|amount| Correction::Loot(amount.into())));
        let there = row.map_or(Ok(to.clone()), |row| destination(&row, &to));
        let taken = match (correction.or_else(|| section(row?, intake)), row) {
            (Some(Correction::Loot(text)), _) => deliveries.take(
                intake.grammar().read_cell(&text),
                false,
                &there.unwrap_or(to.clone()),
                intake,
            ),
            (Some(Correction::Holder(name, kind)), _) => {
                to = scope.to.on(Holder::new(&name, kind));
                deliveries.announce(&to, intake)
            }
            (None, Some(row)) => {
                there.and_then(|there| take(&row, table.is_strict, &there, deliveries, intake))
            }
            _ => {
                intake.rows.pass_over(&text, HEADING);
                Ok(())
            }
        };
        match taken {
            Err(fault) if !table.is_strict => intake.rows.pass_over(&text, fault.to_string()),
            Err(fault) => intake.rows.set_result(RowResult::Fault(fault)),
            Ok(()) => {}
        }
    }
    Ok(())
}

/// The money in a row of accounts, such as `Escort job | 40 gp` under `Source | Amount`. It is not
/// a thing's Price, and it may have come in or gone out.
fn payment<'a>(row: &RowReader<'a>, grammar: Grammar<'_>) -> Option<&'a str> {
    let name = row.name().filter(|_| row.columns.is_item_guessed)?;
    let amount = row.cell(Heading::Qty).filter(|cell| grammar.read_cell(cell).is_money())?;
    let is_named_as_a_thing = |piece: &Piece| piece.is_named_as_a_thing(grammar.catalog);
    let is_thing = columns::is_loot(name, grammar)
        || phrase::names_money(name)
        || grammar.read_cell(name).pieces.iter().any(is_named_as_a_thing);
    (!is_thing).then_some(amount)
}

/// The creatures that a report lists, and then those that it names only as owners. They are added
/// first, since any row may belong to any of them.
fn creatures(columns: &TableColumns, rows: &[TableRow]) -> Result<Vec<Holder>, Refusal> {
    let rows = rows
        .iter()
        .map(|table_row| RowReader { columns, cells: table_row })
        .filter(|row| row.is_of_report() && !row.cells.is_hidden);
    let listed = rows.clone().filter_map(|row| holder(&row).ok()?);
    let owners = rows.filter_map(|row| {
        let role =
            if row.cell(Heading::Belongs) == Some("party") { Role::Mount } else { Role::Member };
        Some(Holder::new(row.cell(Heading::Owner)?, HolderKind::Creature(Creature::new(role))))
    });
    let mut names = HashSet::new();
    let creatures: Vec<Holder> = listed
        .chain(owners)
        .filter(|holder| names.insert(comparable_name(&holder.name)) && holder.creature().is_some())
        .collect();
    HardLimit::Holders.check(creatures.len()).map(|()| creatures)
}

/// Tells the user what was guessed about the columns, and which are not read.
fn report_columns(columns: &TableColumns, rows: &[TableRow], intake: &mut Intake<'_>) {
    columns.guesses.iter().for_each(|guess| intake.rows.guess(guess.clone()));
    let is_used = |&index: &usize| {
        let mut cells = rows.iter().map(|row| &row.cells).chain([&columns.header]);
        cells.any(|cells| cells.get(index).is_some_and(|cell| !cell.is_empty()))
    };
    for index in columns.unread().filter(is_used) {
        intake.rows.guess(format!("{} is not read", columns.name(index)));
    }
}

/// What a row with one cell means for the rows below it, if it is a heading such as `Weapons` or a
/// holder's name.
fn section(row: RowReader<'_>, intake: &Intake<'_>) -> Option<Correction> {
    let [text] = row.cells.filled().take(2).collect::<Vec<_>>()[..] else { return None };
    let text = Some(text.trim_end_matches(':'))
        .filter(|text| Caption::is_only_heading(text, intake.grammar()))?;
    let holder = intake.party().holder_named(text);
    Some(holder.map_or(Correction::Heading, |holder| {
        Correction::Holder(holder.name.clone(), holder.kind.clone())
    }))
}

fn take(
    row: &RowReader<'_>,
    is_strict: bool,
    to: &Destination,
    deliveries: &mut Deliveries,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    row.cells.fault.clone().map_or(Ok(()), Err)?;
    row.check_for_errors(is_strict)?;
    row.cells.struck.iter().for_each(|struck| intake.rows.pass_over(struck, "it is struck out"));
    let parcels = stack::parcels(row, is_strict, intake)?;
    // Report any money in a note or in an unread column, so that it is not lost unseen.
    let notes = row.columns.index(Title::Plain(Heading::Note)).filter(|_| !row.is_of_report());
    let others = notes.into_iter().chain(row.columns.index(Title::Sold));
    for index in row.columns.unread().chain(others).filter(|_| !parcels.is_empty()) {
        for amount in phrase::amounts_in(row.at(index).unwrap_or("")) {
            intake.rows.pass_over(
                &amount,
                format!("it is in {}, and is not counted", row.columns.name(index)),
            );
        }
    }
    parcels.into_iter().try_for_each(|parcel| deliveries.add(parcel, to, intake))
}

/// The holder that the row names, as it would be added if the party lacks it.
fn holder(row: &RowReader<'_>) -> Result<Option<Holder>, Refusal> {
    let Some(name) = row.stated(Heading::Holder) else { return Ok(None) };
    let creature = |role| {
        let size = row.word(Heading::HolderSize)?.unwrap_or_default();
        let strength = row.read(Heading::HolderStrength, row::strength)?.unwrap_or(0);
        Ok::<_, Refusal>(HolderKind::Creature(Creature { size, strength, ..Creature::new(role) }))
    };
    let kind = match row.cell(Heading::HolderKind).map(name_key).as_deref() {
        Some("member") => creature(Role::Member)?,
        Some("mount") => creature(Role::Mount)?,
        Some("vehicle") => HolderKind::Vehicle(Vehicle::default()),
        _ => HolderKind::Place(place(row)?),
    };
    Ok(Some(Holder {
        away: row.is_ticked(Title::Plain(Heading::HolderAway)),
        ..Holder::new(name, kind)
    }))
}

/// The place that the row's holder is, unless the row says that it is something else.
fn place(row: &RowReader<'_>) -> Result<Place, Refusal> {
    let number = |heading, limit: HardLimit| {
        row.read(heading, |cell| limit.validate::<u32>(row::quantity(cell)?))
    };
    let usual = Shop::default();
    let sells_at = number(Heading::ShopSellsAt, Shop::RATE_LIMIT)?;
    let shop = Shop {
        level: number(Heading::ShopLevel, Shop::LEVEL_LIMIT)?,
        sells_at: sells_at.unwrap_or(usual.sells_at),
        buys_at: number(Heading::ShopBuysAt, Shop::RATE_LIMIT)?.unwrap_or(usual.buys_at),
    };
    let is_shop = |heading| row.cell(heading).is_some_and(|cell| name_key(cell) == "shop");
    let is_shop = sells_at.is_some() || is_shop(Heading::Belongs) || is_shop(Heading::HolderKind);
    let level = number(Heading::PlaceLevel, HardLimit::Level)?;
    Ok(Place {
        level: level.map(|level| Level::try_from(i128::from(level))).transpose()?,
        shop: is_shop.then_some(shop),
        ..Place::hidden(row.is_ticked(Title::Plain(Heading::HolderHidden)))
    })
}

/// Where the row's own cells send it, or else where the headings do.
fn destination(row: &RowReader<'_>, usual: &Destination) -> Result<Destination, Refusal> {
    let mut to = holder(row)?.map_or_else(|| usual.clone(), |holder| usual.on(holder));
    if let Some(name) = row.stated(Heading::Container) {
        to.within = Within::Named(name.into(), row.cell(Heading::InRow).map(String::from));
    }
    Ok(to)
}
