//! How commands open a party, and how every one that changes it ends.

use std::io::{self, Write};
use std::path::Path;

use color_eyre::eyre::Result;

use crate::campaign::{Campaign, Environment, IfChanged, Undo};
use crate::model::{Edit, Refusal};
use crate::text::{as_sentence_start, printable};

pub fn read(path: &Path) -> Result<Campaign, Refusal> {
    Campaign::read(path, &Environment::of_user())
}

/// For a command that may write.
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

/// A command has shown the edit's problems, and nobody is there to be asked, so it is forced. Returns a
/// line about the difference that opening the file made up, which is saved with it, if there was one.
pub fn write(campaign: &mut Campaign, edit: Edit) -> Result<Option<String>> {
    campaign.submit(campaign.request(edit).forced(), Undo::Alone(()))?;
    warn(campaign.save(None, IfChanged::Ask)?.warnings);
    Ok(campaign.describe_corrections().map(|difference| as_sentence_start(difference) + "."))
}

/// The party is saved, so these are no failure of the command.
pub fn warn(warnings: impl IntoIterator<Item = String>) {
    for reason in warnings {
        _ = writeln!(io::stderr(), "warning: {}", printable(&reason));
    }
}
