//! `packmule ledger`, `wealth` and `share`.

use std::path::Path;

use color_eyre::eyre::{Result, bail, eyre};
use jiff::tz::TimeZone;

use super::args::{LedgerArgs, ShareArgs, TextOrJson};
use super::party::{Desk, read_with_books};
use super::{Answer, audience, marked, named, page};
use crate::model::{
    Account, Audience, Debt, Edit, Event, Money, Name, Night, Owner, Party, ShareOut, Wealth, Worth,
};
use crate::report::ledger::{Extract, Query, people};
use crate::report::{Format, wealth};
use crate::text::name::key;
use crate::text::{self, fit, width};

pub fn account(name: &str, party: &Party, audience: Audience) -> Result<Account> {
    let (people, person) = (people(party, audience), Account::Member(Name::new(name)));
    match key(name).trim_start_matches("the ") {
        _ if people.contains(&person) => Ok(person),
        "party" | "fund" => Ok(Account::Party),
        "loot" => Ok(Account::Loot),
        _ => {
            let names = people.iter().map(|own| own.name().unwrap_or(own.belongs()));
            Err(eyre!(text::unknown("owner", name, names)))
        }
    }
}

pub fn ledger(args: LedgerArgs) -> Result<Answer> {
    let (document, audience) = (read_with_books(&args.file)?, audience(args.players));
    let party = document.party();
    let who = args.who.map(|name| account(&name, party, audience)).transpose()?;
    let query = Query { who, item: args.item, night: args.night.map(Night), since: None };
    let text = Extract::new(party, audience, &query, TimeZone::system()).render(args.format)?;
    marked(text, args.format == Format::Csv, args.excel)
}

pub fn wealth(path: &Path, players: bool, format: TextOrJson) -> Result<Answer> {
    let document = read_with_books(path)?;
    let figures = Wealth::of(document.party(), document.loads(), audience(players));
    Ok(match format {
        TextOrJson::Text => wealth::text(&figures, document.party()).into(),
        TextOrJson::Json => wealth::json(&figures)?.into(),
    })
}

pub fn share(args: ShareArgs) -> Result<Answer> {
    let (desk, document) = Desk::open(&args.file, args.write)?;
    let party = document.party();
    let mut terms = ShareOut { sell: args.sell, repay: args.repay, ..ShareOut::default() };
    for name in &args.without {
        let id = named(party, name, false)?;
        if !party.members().any(|member| member.id == id) {
            bail!("{} is not a member, and so has no share to go without", party.name_of(id));
        }
        terms.without.push(id);
    }
    let outcome = document.preview(&Edit::Share(terms))?;
    let wares = ShareOut::wares(&outcome.party).len();
    let unsold = (wares > 0).then(|| {
        let why = if args.sell { "they have no Price" } else { "--sell sells them" };
        format!("The loot still has {}: {why}.", text::number::counted(wares, "thing"))
    });
    let Some(Event::SharedOut(dealt)) = outcome.events.last() else {
        let nothing = "The loot has no money to share out.".into();
        return Ok(page([nothing].into_iter().chain(unsold)).into());
    };

    let money = |amount: Money| amount.show(party.game);
    let worth = Worth::of(&outcome.party, &outcome.loads);
    let name = |owner: Owner| party.account(owner).name().unwrap_or("Fund").to_owned();
    let room =
        dealt.shares.iter().map(|&(owner, _)| width(&name(owner))).max().unwrap_or(0).min(30);
    let mut lines = vec![outcome.story(party).told() + "."];
    lines.extend(dealt.shares.iter().map(|&(owner, share)| {
        let ahead = outcome.party.ahead(owner).all;
        let ahead = (ahead > Money::ZERO).then(|| format!(", still {} ahead", money(ahead)));
        let (name, has) = (fit(&name(owner), room), money(worth.money(owner)));
        format!("  {name} {:>20}  then has {has}{}", money(share), ahead.unwrap_or_default())
    }));
    lines.extend(unsold);
    let hint = if args.repay { "" } else { " (--repay pays debts out of shares)" };
    let debts = Debt::summed(&outcome.party.debts).into_iter();
    lines.extend(debts.map(|debt| format!("Debt: {}{hint}.", debt.describe(party.game))));
    lines.extend(outcome.worsened.iter().map(|problem| format!("Problem: {}.", problem.message)));
    lines.push(String::new());
    if args.write {
        desk.commit(document, outcome)?;
        lines.push(format!("Saved {}.", args.file.display()));
    } else {
        lines.push("Nothing has changed: --write shares it out.".into());
    }
    Ok(page(lines).into())
}
