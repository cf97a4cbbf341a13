//! `packmule travel`: days on the road, or the provisions for them.

use color_eyre::eyre::{Result, bail, eyre};

use super::args::{TextOrJson, TravelArgs};

use super::{Output, books, party, plans, printable_lines};
use crate::balance::ShoppingList;

use crate::model::{Audience, Edit, Owner, Party, PurseAmount, Trip};
use crate::report::journey;

pub fn run(args: TravelArgs) -> Result<Output> {
    let mut campaign = party::open(&args.file, args.write)?;
    let party = campaign.party();
    let loads = campaign.loads();
    let trip = match (args.miles, args.days.unwrap_or_default()) {
        (Some(miles), _) => Trip::Miles(miles, args.terrain),
        (None, days) if args.rest => Trip::Rest(days),
        (None, days) => Trip::Days(days, args.terrain),
    };
    let mut edit = Edit::Travel(trip);
    let mut outcome = campaign.preview(&edit)?;
    let Some(journey) = outcome.journey().cloned() else { bail!("no days have passed") };
    let (mut lines, action) = match &args.provision {
        Some(purse) => {
            let provisions = ShoppingList::for_days(journey.days, party, loads)?;
            edit = Edit::Batch(
                provisions.paid(vec![PurseAmount::new(payer(purse, party)?, provisions.price)]),
            );
            outcome = campaign.preview(&edit)?;
            (vec![outcome.story(party).past_tense() + "."], "buys it")
        }
        None => {
            let warnings = journey::warnings(&journey, loads, party);
            let remarks = journey::remarks(&journey, loads, &outcome);
            ([vec![journey::headline(&journey)], warnings, remarks].concat(), "passes the days")
        }
    };
    lines.extend([String::new()].into_iter().chain(plans::bars(loads, &outcome.loads)));
    let json = journey::json(&journey, party)?;
    lines.push(String::new());
    if args.write {
        let corrections = party::write(&mut campaign, edit)?;
        match args.format {
            TextOrJson::Text => lines.extend(corrections),
            TextOrJson::Json => party::warn(corrections),
        }
        lines.push(format!("Saved {}.", args.file.display()));
    } else {
        lines.push(format!("Nothing has changed: --write {action}."));
    }
    Ok(match args.format {
        TextOrJson::Text => printable_lines(lines).into(),
        TextOrJson::Json => json.into(),
    })
}

fn payer(name: &str, party: &Party) -> Result<Owner> {
    let person = books::person(name, party, Audience::GameMaster)?;
    party
        .owners()
        .find(|&owner| person.is(owner))
        .ok_or_else(|| eyre!("{name} is not a member, and so has no purse"))
}
