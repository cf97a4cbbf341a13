//! `packmule restore`: a party's backups, and going back to one.

use color_eyre::eyre::{Result, bail};
use jiff::tz::TimeZone;

use super::args::RestoreArgs;

use super::{Output, party, printable_lines};
use crate::campaign::{BackedUpFile, Environment};
use crate::report::comparison;
use crate::text::capitalised;
use crate::text::number::counted;

pub fn run(RestoreArgs { file, number, write }: RestoreArgs) -> Result<Output> {
    let mut backed_up = BackedUpFile::at(&file, &Environment::of_user());
    if write {
        backed_up.wait_for_lock()?;
    }
    let backups = backed_up.backups();
    let zone = TimeZone::system();
    let name = file.display();
    if backups.is_empty() && (number.is_some() || !file.exists()) {
        bail!("there are no backups of {name}: they are known by the path that it was saved at");
    } else if backups.is_empty() {
        return Ok(
            printable_lines([format!("{name} has no backups yet: saving it makes them.")]).into()
        );
    }
    let Some(number) = number else {
        let rows = backups.iter().zip(1..).map(|(backup, number)| {
            let occasion = capitalised(backup.occasion.to_string());
            format!("{number:>2}  {}  {occasion}", backup.date(&zone))
        });
        let how = format!("`packmule restore {name} NUMBER` shows what one would change.");
        return Ok(printable_lines(rows.chain([String::new(), how])).into());
    };
    let Some(backup) = number.checked_sub(1).and_then(|index| backups.get(index)) else {
        bail!("there is no backup {number}: {name} has {}", counted(backups.len(), "backup"));
    };
    let then = backup.read()?;
    let mut lines = vec![format!("{name} as of {}, {}.", backup.occasion, backup.date(&zone))];
    lines.extend(comparison(backed_up.party().ok().as_ref(), &then));
    lines.push(String::new());
    if write {
        party::warn(backed_up.restore(backup, then)?);
        lines.push(format!("Restored {name}. What it had before is among the backups."));
    } else {
        lines.push(format!("The backup is the party file {}", backup.path.display()));
        lines.push("Nothing has changed: --write restores it.".into());
    }
    Ok(printable_lines(lines).into())
}
