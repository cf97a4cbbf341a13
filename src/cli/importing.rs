//! `packmule import`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, bail};

use super::{Answer, page, party};
use crate::campaign::{Campaign, Surroundings};
use crate::import::{self, Fate, Options, Preview, Resent, Source};
use crate::model::{Game, Limit, Party};
use crate::store;

fn source(path: &Path) -> Result<Source> {
    if path.as_os_str() != "-" {
        return Ok(Source { name: path.display().to_string(), bytes: store::read_limited(path)? });
    }
    let mut bytes = Vec::new();
    io::stdin().take(Limit::FileSize.most()).read_to_end(&mut bytes)?;
    Ok(Source { name: "standard input".into(), bytes })
}

pub(super) fn run(
    paths: &[PathBuf],
    into: &Path,
    game: Option<Game>,
    options: &Options,
    is_dry: bool,
) -> Result<Answer> {
    let sources = paths.iter().map(|path| source(path)).collect::<Result<Vec<_>>>()?;
    let surroundings = &Surroundings::of_user();
    let mut campaign = party::open_with(into, !is_dry, || {
        if into.exists() {
            return Campaign::open(into, surroundings);
        }
        let game = game.unwrap_or_else(|| import::game_of(&sources, options));
        Ok(Campaign::new_at(into, Party::new(&store::name_for(into), game), surroundings))
    })?;
    let (asked, game) = (game, campaign.party().game);
    if let Some(asked) = asked.filter(|&asked| asked != game) {
        bail!("{} is a {game} party, and --game says {asked}", into.display());
    }
    let imported = import::rehearse(campaign.party(), &sources, options)?;
    let is_skipped = |fate: &Fate| matches!(fate, Fate::Differs(own) if !own.is_taken);
    let hint = imported.summary.rows.iter().any(|row| is_skipped(&row.fate))
        && options.resent == Resent::Keep;
    let hint = hint.then(|| {
        "--add-gear adds what is only on the sheet, and --replace-gear takes all its gear.".into()
    });
    if is_dry {
        let preview = Preview::of(&imported, campaign.loads()).lines();
        if let Some(obstacle) = imported.obstacle() {
            // The rows show what else would have to be mended.
            _ = io::stdout().write_all(page(preview).as_bytes());
            return Err(obstacle.into());
        }
        let opening = format!("A dry run: nothing is saved to {} ({game}).", into.display());
        return Ok(page([opening].into_iter().chain(preview).chain(hint)).into());
    }
    imported.obstacle().map_or(Ok(()), Err)?;
    let mut lines = vec![format!("Saved {} ({game}).", into.display())];
    let problems = imported.outcome.worsened.iter();
    lines.extend(problems.map(|problem| format!("Problem: {}.", problem.message)));
    lines.extend(imported.summary.lines(game).into_iter().chain(hint));
    lines.extend(party::write(&mut campaign, imported.edit)?);
    Ok(page(lines).into())
}
