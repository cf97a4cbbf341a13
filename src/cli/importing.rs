//! `packmule import`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, bail};

use super::{Output, party, printable_lines};
use crate::campaign::{Campaign, Environment};
use crate::import::{self, ImportOptions, Preview, ResentSheet, Source, SummaryRow};
use crate::model::{Game, HardLimit, Party};
use crate::store;

/// The sources at a path, where `-` is standard input.
fn sources_at(path: &Path) -> Result<Vec<Source>> {
    if path.as_os_str() == "-" {
        let mut bytes = Vec::new();
        io::stdin().take(HardLimit::FileSize.max()).read_to_end(&mut bytes)?;
        Ok(vec![Source::new("standard input", bytes)])
    } else {
        Ok(Source::at(path, |path| path.display().to_string())?)
    }
}

pub(super) fn run(
    paths: &[PathBuf],
    into: &Path,
    game: Option<Game>,
    options: &ImportOptions,
    is_dry: bool,
) -> Result<Output> {
    let sources = paths.iter().map(|path| sources_at(path)).collect::<Result<Vec<_>>>()?.concat();
    let environment = &Environment::of_user();
    let mut campaign = party::open_with(into, !is_dry, || {
        if into.exists() {
            return Campaign::open(into, environment);
        }
        let game = game.unwrap_or_else(|| import::game_of(&sources, options));
        Ok(Campaign::new_at(into, Party::new(&store::name_for(into), game), environment))
    })?;
    let asked = game;
    let game = campaign.party().game;
    if let Some(asked) = asked.filter(|&asked| asked != game) {
        bail!("{} is a {game} party, and --game says {asked}", into.display());
    }
    let imported = import::dry_run(campaign.party(), &sources, options)?;
    let summary = &imported.summary;
    let is_skipped = |row: &SummaryRow| row.difference().is_some_and(|one| !one.is_taken);
    let has_skipped = summary.rows.iter().any(is_skipped);
    let hints = [
        (
            summary.open_doubts() > 0,
            "--accept-doubts adds all that is in doubt. In the UI, Ctrl-o lets you choose.",
        ),
        (
            has_skipped && summary.could_sync && options.resent_sheet == ResentSheet::Keep,
            "--sync takes what the player has done since their last sheet, and keeps what the party has done.",
        ),
        (
            has_skipped && !options.resent_sheet.takes_differences(),
            "--add-gear adds what is only on the sheet, and --replace-gear takes all its gear.",
        ),
    ];
    let hint = hints.into_iter().filter(|&(applies, _)| applies).map(|(_, hint)| hint.to_owned());
    let preview = || Preview::of(summary, &imported.outcome, campaign.loads()).lines();
    if let Some(obstacle) = summary.obstacle() {
        // Print the rows, which show what else needs mending or could be accepted.
        let is_only_doubts = summary.done.is_empty() && summary.open_doubts() > 0;
        if is_dry || is_only_doubts {
            let lines = if is_dry { preview() } else { summary.lines(game) };
            _ = io::stdout().write_all(printable_lines(lines.into_iter().chain(hint)).as_bytes());
        }
        return Err(obstacle.into());
    }
    if is_dry {
        let opening = format!("A dry run: nothing is saved to {} ({game}).", into.display());
        return Ok(printable_lines([opening].into_iter().chain(preview()).chain(hint)).into());
    }
    let mut lines = vec![format!("Saved {} ({game}).", into.display())];
    let problems = imported.outcome.worsened.iter();
    lines.extend(problems.map(|problem| format!("Problem: {}.", problem.message)));
    lines.extend(imported.summary.lines(game).into_iter().chain(hint));
    lines.extend(party::write(&mut campaign, imported.edit)?);
    Ok(printable_lines(lines).into())
}
