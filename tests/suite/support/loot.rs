//! Importing text, and what has come of it.

use packmule::import::{ImportOptions, Imported, dry_run, game_of, import};
use packmule::model::{Loads, Party, Refusal};

use super::{ByName, source};

/// Into a new party of whichever game suits it.
pub fn found(text: &str) -> Result<Imported, Refusal> {
    let sources = [source(text)];
    let options = ImportOptions::default();
    import(&Party::new("P", game_of(&sources, &options)), &sources, &options)
}

#[track_caller]
pub fn alone(text: &str) -> Imported {
    found(text).unwrap_or_else(|refusal| panic!("{refusal}: {text}"))
}

#[track_caller]
pub fn into(party: &Party, text: &str) -> Imported {
    import(party, &[source(text)], &ImportOptions::default())
        .unwrap_or_else(|refusal| panic!("{refusal}: {text}"))
}

pub trait Account {
    fn party(&self) -> &Party;

    /// What the command prints.
    fn told(&self) -> String;

    /// `Tamsin: dagger×2; Loot: rope`, of each holder that has anything.
    fn gear(&self) -> String {
        let holders = self.party().holders().filter(|holder| !holder.stacks.is_empty());
        let gear =
            holders.map(|holder| format!("{}: {}", holder.name, self.party().gear(&holder.name)));
        gear.collect::<Vec<_>>().join("; ")
    }

    /// Of all that the party has, in cp or credits.
    fn worth(&self) -> u128 {
        Loads::of(self.party()).value().rounded_down().0
    }
}

impl Account for Imported {
    fn party(&self) -> &Party {
        &self.outcome.party
    }

    fn told(&self) -> String {
        self.summary.lines(self.party().game).join("\n")
    }
}

/// As `into`, whatever comes of it.
#[track_caller]
pub fn rehearsed(party: &Party, text: &str, options: &ImportOptions) -> Imported {
    dry_run(party, &[source(text)], options).unwrap_or_else(|refusal| panic!("{refusal}: {text}"))
}
