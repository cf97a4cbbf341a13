//! `packmule changes`: what each player must change on their sheet.

use std::io::{self, IsTerminal};

use color_eyre::eyre::{Result, bail};

use super::args::{ChangesArgs, TextOrJson};
use super::{Output, holder_named, party, printable_lines};
use crate::model::{Edit, Holder, SheetChanges};
use crate::report::changes;
use crate::text::joined_with_and;

pub fn run(args: ChangesArgs) -> Result<Output> {
    let mut campaign = party::open(&args.file, args.write)?;
    let party = campaign.party().clone();
    let only = args.who.map(|name| holder_named(&party, &name, true)).transpose()?;
    let members: Vec<&Holder> =
        party.members().filter(|member| only.is_none_or(|id| id == member.id)).collect();
    if let Some(id) = only.filter(|_| members.is_empty()) {
        bail!("{} is not a member, and so has no sheet", party.name_of(id));
    }

    let lists: Vec<_> =
        members.iter().filter_map(|member| SheetChanges::of(member, &party)).collect();
    if args.write
        && let Some(edit) = Edit::tick_off(&members, &party)
    {
        party::warn(party::write(&mut campaign, edit)?);
    }
    if let TextOrJson::Json = args.format {
        return Ok(changes::json(&lists)?.into());
    }
    let mut parts: Vec<_> = lists.iter().map(|list| changes::lines(list, party.game)).collect();
    // What is piped to a chat or a script is only the lists.
    if io::stdout().is_terminal() {
        parts.push(closing(&members, lists.is_empty(), args.write));
    }
    parts.retain(|part| !part.is_empty());
    Ok(printable_lines(parts.join(&String::new())).into())
}

fn closing(members: &[&Holder], is_in_step: bool, is_written: bool) -> Vec<String> {
    if is_written {
        return vec!["Ticked off: the sheets are taken to match the party.".into()];
    }
    let unseen = members.iter().filter(|member| member.sheet.is_none());
    let unseen = joined_with_and(unseen.map(|member| &member.name));
    let how = "import one, or use --write if it matches the party";
    let unseen = (!unseen.is_empty()).then(|| format!("No sheet is known for {unseen}: {how}."));
    let done = (!is_in_step).then(|| "Once that is done, --write ticks it off.".into());
    done.into_iter().chain(unseen).collect()
}
