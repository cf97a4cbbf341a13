//! `packmule travel`: days on the road, or the provisions for them.

use color_eyre::eyre::{Result, bail, eyre};

use super::args::{TextOrJson, TravelArgs};
use super::party::Desk;
use super::{Answer, books, page, plans};
use crate::balance::Provisions;
use crate::document::Document;
use crate::model::{Audience, Coinage, Edit, Outcome, Owner, Party, Trip};
use crate::report::journey;

pub fn run(args: TravelArgs) -> Result<Answer> {
    let (desk, document) = Desk::open(&args.file, args.write)?;
    let (party, loads) = (document.party(), document.loads());
    let trip = match (args.miles, args.days.unwrap_or_default()) {
        (Some(miles), _) => Trip::Miles(miles, args.terrain),
        (None, days) if args.rest => Trip::Rest(days),
        (None, days) => Trip::Days(days, args.terrain),
    };
    let mut outcome = document.preview(&Edit::Travel(trip))?;
    let Some(journey) = outcome.journey().cloned() else { bail!("no days have passed") };
    let (mut lines, deed) = match &args.provision {
        Some(purse) => {
            outcome = provision(journey.days, payer(purse, party)?, &document)?;
            (vec![outcome.story(party).told() + "."], "buys it")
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
        desk.commit(document, outcome)?;
        lines.push(format!("Saved {}.", args.file.display()));
    } else {
        lines.push(format!("Nothing has changed: --write {deed}."));
    }
    Ok(match args.format {
        TextOrJson::Text => page(lines).into(),
        TextOrJson::Json => json.into(),
    })
}

fn payer(name: &str, party: &Party) -> Result<Owner> {
    let account = books::account(name, party, Audience::GameMaster)?;
    let owner = party.owners().find(|&owner| party.account(owner) == account);
    owner.ok_or_else(|| eyre!("{name} is no longer a member, and so has no purse"))
}

fn provision(days: u32, payer: Owner, document: &Document) -> Result<Outcome> {
    let provisions = Provisions::for_days(days, document.party(), document.loads())?;
    let edits = provisions.paid(vec![Coinage::new(payer, provisions.price)]);
    Ok(document.preview(&Edit::Batch(edits))?)
}
