//! How commands open a party, and how those that change it save it.

use std::io::{self, Write};
use std::path::Path;

use color_eyre::eyre::Result;

use crate::campaign::{Campaign, Environment, IfChanged, Undo};
use crate::model::{Edit, Refusal};
use crate::text::{as_sentence_start, printable};

pub fn read(path: &Path) -> Result<Campaign, Refusal> {
    Campaign::read(path, &Environment::of_user())
}

/// Opens a party for a command that may write to it.
pub fn open(path: &Path, will_write: bool) -> Result<Campaign, Refusal> {
    open_with(path, will_write, || Campaign::open(path, &Environment::of_user()))
}

pub fn open_with(
    path: &Path,
    will_write: bool,
    open: impl FnOnce() -> Result<Campaign, Refusal>,
) -> Result<Campaign, Refusal> {
    if will_write { Campaign::open_locked(path, open) } else { open() }
}

/// Makes the edit and saves. The edit is forced, since the command has printed its problems and
/// cannot ask. Returns a line about any correction that the ledger needed when the file was opened,
/// which is saved too.
pub fn write(campaign: &mut Campaign, edit: Edit) -> Result<Option<String>> {
    campaign.submit(campaign.request(edit).forced(), Undo::Alone(()))?;
    warn(campaign.save(None, IfChanged::Ask)?.warnings);
    Ok(campaign.describe_corrections().map(|difference| as_sentence_start(difference) + "."))
}

/// Prints warnings. The party was saved, so the command still succeeds.
pub fn warn(warnings: impl IntoIterator<Item = String>) {
    for reason in warnings {
        _ = writeln!(io::stderr(), "warning: {}", printable(&reason));
    }
}
