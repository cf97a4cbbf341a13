//! `packmule treasure`: a level against its budget, and rolling a hoard.

use color_eyre::eyre::{Result, bail, eyre};

use super::args::{TextOrJson, TreasureArgs};
use super::{Output, party, printable_lines};
use crate::catalog::Catalog;
use crate::model::{Level, Party};
use crate::report::treasure as report;
use crate::text::number::counted;
use crate::treasure::{Hoard, Roll, Scope, Treasury, advice};

pub fn run(args: TreasureArgs) -> Result<Output> {
    let Some(scope) = args.roll else {
        let campaign = party::read(&args.file)?;
        let party = campaign.party();
        return show(party, level(&args, party)?, args.format);
    };
    roll(&args, scope)
}

/// The level that was asked for, or else the one that the hoard's place is prepared for, or else the
/// party's.
fn level(args: &TreasureArgs, party: &Party) -> Result<Level> {
    let of_place = || party.holder_named(args.place.as_ref()?)?.as_place()?.level;
    let level = args.level.or_else(of_place).or(party.level());
    level.ok_or_else(|| eyre!("no member has a level: say which is meant with --level"))
}

fn show(party: &Party, level: Level, format: TextOrJson) -> Result<Output> {
    let catalog = Catalog::of(party);
    let treasury = Treasury::of(party, &catalog, level);
    let treasure = treasury.at(level);
    if let TextOrJson::Json = format {
        return Ok(report::json(treasure, None, party.game)?.into());
    }
    let members = counted(party.members().count(), "member");
    let advice = advice(treasure, party, &catalog);
    let parts = [
        vec![format!("Treasure for level {level} and {members}")],
        report::budget_lines(treasure, party.game),
        advice.iter().map(|advice| advice.text().into()).collect(),
        report::running_lines(&treasury, treasure, party.game),
    ];
    Ok(printable_lines(parts.join(&String::new())).into())
}

fn roll(args: &TreasureArgs, scope: Scope) -> Result<Output> {
    let mut campaign = party::open(&args.file, args.write)?;
    let party = campaign.party().clone();
    if party.members().next().is_none() {
        bail!("the party has no members, and so is due no treasure");
    }
    let level = level(args, &party)?;
    let catalog = Catalog::of(&party);
    let seed = args.seed.unwrap_or_else(Roll::random_seed);
    let roll = Roll { scope, seed, allows_uncommon: args.uncommon };
    let hoard =
        Hoard::roll(roll, Treasury::of(&party, &catalog, level).at(level), &party, &catalog);
    let place = args.place.clone().unwrap_or_else(|| hoard.usual_place(&party));
    let mut after = party.clone();
    let mut lines = vec![format!("Level {level} lacks nothing, so nothing was rolled.")];
    if !hoard.rows().is_empty() {
        let edit = hoard.edit(&place, &party)?;
        after = campaign.preview(&edit)?.party;
        let value = hoard.value().show(party.game);
        lines = vec![format!("A hoard for level {level} worth {value}, to be hidden in {place}:")];
        lines.extend(report::hoard_lines(&hoard, party.game));
        lines.push(String::new());
        if args.write {
            lines.extend(party::write(&mut campaign, edit)?);
            lines.push(format!("Saved {}.", args.file.display()));
        } else {
            lines.push(format!("Nothing has changed: --seed {seed} --write hides this hoard."));
        }
    }
    Ok(match args.format {
        TextOrJson::Text => printable_lines(lines).into(),
        TextOrJson::Json => {
            let treasury = Treasury::of(&after, &Catalog::of(&after), level);
            report::json(treasury.at(level), Some((&hoard, &place)), party.game)?.into()
        }
    })
}
