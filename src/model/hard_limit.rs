//! The largest counts and numbers that a party may have. Edits and files are checked against the
//! same limits, so whatever is saved can be loaded.

use crate::model::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HardLimit {
    #[error("the file size limit is 64 MiB")]
    FileSize,
    #[error("the limit is 1,000 holders")]
    Holders,
    #[error("the limit is 100,000 stacks")]
    Stacks,
    #[error("the limit is 100,000 catalog items of the party's own")]
    OwnItems,
    #[error("the nesting limit is 8 deep, attachments included")]
    Nesting,
    #[error("the quantity limit is 1,000,000,000")]
    Quantity,
    #[error("the Price limit is 1,000,000,000,000 cp or credits")]
    Price,
    #[error("the Strength limit is a modifier from -10 to 30")]
    Strength,
    #[error("the limit is 200,000 ledger entries")]
    Entries,
    #[error("a level is from 1 to 20")]
    Level,
    #[error("the fund takes from 0 to 100 percent")]
    FundPercent,
    #[error("a journey takes from 1 to 10,000 days")]
    Days,
    #[error("the limit for {0} is 1,000,000")]
    Number(&'static str),
}

impl HardLimit {
    /// The greatest value allowed.
    pub const fn max(self) -> u64 {
        match self {
            Self::FileSize => 64 << 20,
            Self::Holders => 1_000,
            Self::Stacks | Self::OwnItems => 100_000,
            Self::Nesting => 8,
            Self::Quantity => 1_000_000_000,
            Self::Price => 1_000_000_000_000,
            Self::Strength => 30,
            Self::Entries => 200_000,
            Self::Level => 20,
            Self::Days => 10_000,
            Self::FundPercent => 100,
            Self::Number(_) => 1_000_000,
        }
    }

    const fn min(self) -> i128 {
        match self {
            Self::Strength => -10,
            Self::Level | Self::Days => 1,
            Self::FundPercent => 0,
            _ => -(self.max() as i128),
        }
    }

    /// Checks `value` against the limit, and converts it to the type that the caller stores it in.
    pub fn validate<T: TryFrom<i128>>(self, value: impl TryInto<i128>) -> Result<T, Refusal> {
        let value = value.try_into().map_err(|_| self)?;
        if !(self.min()..=self.max().into()).contains(&value) {
            return Err(self.into());
        }
        T::try_from(value).map_err(|_| Refusal::new(format!("{value} must not be negative")))
    }

    pub fn check(self, value: impl TryInto<i128>) -> Result<(), Refusal> {
        self.validate::<i128>(value).map(drop)
    }
}

impl From<HardLimit> for Refusal {
    fn from(limit: HardLimit) -> Self {
        Self::new(limit.to_string())
    }
}
