//! The arithmetic of a share-out.

use crate::model::units::Money;

/// How a pot divides between the fund and sharers, some of whom are ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    pub fund: Money,
    /// What each is brought up to: they are paid this less what they are ahead, or nothing.
    pub target: Money,
}

impl Division {
    pub fn of(pot: Money, fund_percent: u32, aheads: &[Money]) -> Self {
        let fund = Money(pot.0 * u128::from(fund_percent) / 100);
        let mut aheads = aheads.to_vec();
        aheads.sort();
        // Paying only the n who are least ahead would reach (left + their aheads) / n. Whoever is
        // further ahead than that would raise it, so the lowest of these is the one that holds.
        let mut had = pot.saturating_sub(fund).0;
        let levels = aheads.iter().zip(1..).map(|(ahead, sharers)| {
            had += ahead.0;
            had / sharers
        });
        Self { fund, target: Money(levels.min().unwrap_or(0)) }
    }
}
