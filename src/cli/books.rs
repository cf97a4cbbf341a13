//! `packmule ledger`, `wealth` and `share`.

use std::path::Path;

use color_eyre::eyre::{Result, bail, eyre};
use jiff::tz::TimeZone;

use super::args::{LedgerArgs, ShareArgs, TextOrJson};

use super::{Output, audience, holder_named, party, printable_lines, with_excel_mark};
use crate::model::{
    Audience, Debt, DebtSide, Edit, Money, Night, Owner, Party, ShareOut, Wealth, Worth,
};
use crate::report::ledger::{LedgerQuery, people};
use crate::report::{ledger_report, wealth};
use crate::text::name::{comparable_name, name_key};
use crate::text::{self, clip_and_pad, width};

/// Finds who a name on the command line means. `party`, `fund` and `loot` always mean those, so a
/// member with such a name is written `member:party`.
pub fn person(name: &str, party: &Party, audience: Audience) -> Result<DebtSide> {
    match name_key(name).trim_start_matches("the ") {
        "party" | "fund" => return Ok(DebtSide::FUND),
        "loot" => return Ok(DebtSide::Owner(Owner::Loot)),
        _ => {}
    }
    let people = people(party, audience);
    let find = |name: &str| {
        people.iter().find(|(known, _)| comparable_name(known) == comparable_name(name))
    };
    let found = find(name).or_else(|| find(comparable_name(name).strip_prefix("member:")?));
    let names = people.iter().map(|(name, _)| name.as_str()).chain(["party", "loot"]);
    found
        .map(|(_, side)| side.clone())
        .ok_or_else(|| eyre!(text::unknown_word_message("owner", name, names)))
}

pub fn ledger(args: LedgerArgs) -> Result<Output> {
    let campaign = party::read(&args.file)?;
    let audience = audience(args.players);
    let party = campaign.party();
    let who = args.who.map(|name| person(&name, party, audience)).transpose()?;
    let query =
        LedgerQuery { who, item: args.item, night: args.night.map(Night), last_nights: None };
    let text = ledger_report(party, audience, &query, args.format, TimeZone::system)?;
    with_excel_mark(text, args.format, args.excel)
}

pub fn wealth(path: &Path, players: bool, format: TextOrJson) -> Result<Output> {
    let campaign = party::read(path)?;
    let wealth = Wealth::of(campaign.party(), campaign.loads(), audience(players));
    Ok(match format {
        TextOrJson::Text => wealth::text(&wealth, campaign.party()).into(),
        TextOrJson::Json => wealth::json(&wealth)?.into(),
    })
}

pub fn share(args: ShareArgs) -> Result<Output> {
    let mut campaign = party::open(&args.file, args.write)?;
    let party = campaign.party();
    let mut share_out = ShareOut { sell: args.sell, repay: args.repay, ..ShareOut::default() };
    for name in &args.without {
        let id = holder_named(party, name, false)?;
        if !party.members().any(|member| member.id == id) {
            bail!("{} is not a member, and so has no share to go without", party.name_of(id));
        }
        share_out.without.push(id);
    }
    if args.sell_unidentified {
        share_out.sell_unidentified =
            ShareOut::wares(party).iter().map(|ware| ware.stack.id).collect();
    }
    let edit = Edit::ShareOut(share_out);
    let outcome = campaign.preview(&edit)?;
    let unsold = unsold(&outcome.party, &args);
    let Some(result) = outcome.share_out() else {
        let nothing = "The loot has no money to share out.".into();
        return Ok(printable_lines([nothing].into_iter().chain(unsold)).into());
    };

    let money = |amount: Money| amount.show(party.game);
    let worth = Worth::of(&outcome.party, &outcome.loads);
    let name = |owner: Owner| party.owner_name(owner).name().unwrap_or("Fund").to_owned();
    let room =
        result.shares.iter().map(|&(owner, _)| width(&name(owner))).max().unwrap_or(0).min(30);
    let mut lines = vec![outcome.story(party).past_tense() + "."];
    lines.extend(result.shares.iter().map(|&(owner, share)| {
        let ahead = outcome.party.ahead(owner);
        let ahead = (ahead > Money::ZERO).then(|| format!(", still {} ahead", money(ahead)));
        let name = clip_and_pad(&name(owner), room);
        let has = money(worth.money(owner));
        format!("  {name} {:>20}  then has {has}{}", money(share), ahead.unwrap_or_default())
    }));
    lines.extend(unsold);
    let hint = if args.repay { "" } else { " (--repay pays debts out of shares)" };
    let debts = Debt::summed(&outcome.party.debts).into_iter();
    lines.extend(debts.map(|debt| format!("Debt: {}{hint}.", party.describe_debt(&debt))));
    lines.extend(outcome.worsened.iter().map(|problem| format!("Problem: {}.", problem.message)));
    lines.push(String::new());
    if args.write {
        lines.extend(party::write(&mut campaign, edit)?);
        lines.push(format!("Saved {}.", args.file.display()));
    } else {
        lines.push("Nothing has changed: --write shares it out.".into());
    }
    Ok(printable_lines(lines).into())
}

/// Says what the loot still has after a share-out, and why.
fn unsold(party: &Party, args: &ShareArgs) -> Vec<String> {
    let is_held_back = |ware: &_| args.sell && !args.sell_unidentified && ShareOut::is_secret(ware);
    let (kept, rest): (Vec<_>, Vec<_>) =
        ShareOut::wares(party).into_iter().partition(ShareOut::is_marked_keep);
    let (secrets, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_held_back);
    let reason = if args.sell { "they have no Price, or are shoddy" } else { "--sell sells them" };
    let kinds = [
        (rest.len(), "thing", reason),
        (kept.len(), "kept thing", "no share-out sells those"),
        (secrets.len(), "unidentified thing", "--sell-unidentified sells those too"),
    ];
    let kinds = kinds.into_iter().filter(|&(count, ..)| count > 0);
    kinds
        .map(|(count, noun, reason)| {
            format!("The loot still has {}: {reason}.", text::number::counted(count, noun))
        })
        .collect()
}
