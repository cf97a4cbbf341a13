//! The preview of some days of travel or rest.

use crate::campaign::{Campaign, Revision};
use crate::model::{Edit, HardLimit, Journey, Outcome, Refusal, Terrain, Trip};
use crate::text::number::parse_whole;
use crate::tui::widgets::{TextInput, Typed};

pub struct TripPreview {
    /// How many days or miles.
    input: TextInput,
    is_in_miles: bool,
    /// `None` to rest in place.
    terrain: Option<Terrain>,
    outcome: Option<Result<Outcome, Refusal>>,
    /// The trip and the revision of the party that `outcome` was worked out for.
    previewed_for: Option<(Result<Trip, Refusal>, Revision)>,
}

impl Default for TripPreview {
    fn default() -> Self {
        let input = TextInput::suggesting(1);
        let terrain = Some(Terrain::Normal);
        Self { input, is_in_miles: false, terrain, outcome: None, previewed_for: None }
    }
}

impl TripPreview {
    pub fn input(&self) -> &TextInput {
        &self.input
    }

    pub fn is_in_miles(&self) -> bool {
        self.is_in_miles
    }

    pub fn terrain(&self) -> Option<Terrain> {
        self.terrain
    }

    fn number(&self) -> u128 {
        parse_whole(self.input.value()).unwrap_or(0)
    }

    /// Takes digits and editing keys. Letters are commands here.
    pub fn type_in(&mut self, typed: Typed<'_>) {
        if !matches!(typed, Typed::Key(key) if key.character().is_some_and(|c| !c.is_ascii_digit()))
        {
            self.input.take(typed);
        }
    }

    pub fn step(&mut self, by: i128) {
        self.input = TextInput::suggesting(self.number().saturating_add_signed(by).max(1));
    }

    pub fn next_terrain(&mut self) {
        self.terrain = match self.terrain {
            Some(Terrain::Normal) => Some(Terrain::Difficult),
            Some(Terrain::Difficult) => Some(Terrain::Greater),
            Some(Terrain::Greater) if !self.is_in_miles => None,
            _ => Some(Terrain::Normal),
        };
    }

    /// Switches between days and miles. The number stays, since the user may have typed `200`
    /// first.
    pub fn switch_unit(&mut self) {
        self.is_in_miles = !self.is_in_miles;
        self.terrain = self.terrain.or(Some(Terrain::Normal));
        self.input = TextInput::suggesting(self.input.value());
    }

    pub fn trip(&self) -> Result<Trip, Refusal> {
        Ok(match self.terrain {
            Some(terrain) if self.is_in_miles => {
                Trip::Miles(HardLimit::Number("miles").validate(self.number())?, terrain)
            }
            Some(terrain) => Trip::Days(HardLimit::Days.validate(self.number())?, terrain),
            None => Trip::Rest(HardLimit::Days.validate(self.number())?),
        })
    }

    /// Works out the preview again if the trip or the party has changed.
    pub fn catch_up<B: Clone>(&mut self, campaign: &Campaign<B>) {
        let previewed_for = Some((self.trip(), campaign.revision()));
        if self.previewed_for != previewed_for {
            let outcome = self.trip().and_then(|trip| campaign.preview(&Edit::Travel(trip)));
            self.outcome = Some(outcome);
            self.previewed_for = previewed_for;
        }
    }

    pub fn outcome(&self) -> Option<&Result<Outcome, Refusal>> {
        self.outcome.as_ref()
    }

    pub fn journey(&self) -> Option<&Journey> {
        self.outcome()?.as_ref().ok()?.journey()
    }
}
