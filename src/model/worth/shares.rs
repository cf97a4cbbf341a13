//! The arithmetic of a share-out.

use crate::model::units::Money;

/// How a pot divides between the fund and the members, some of whom are ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    pub fund: Money,
    /// The amount that every member is brought up to. Each is paid this less what they are ahead,
    /// and never less than 0.
    pub target: Money,
}

impl Division {
    pub fn of(pot: Money, fund_percent: u32, aheads: &[Money]) -> Self {
        let fund = Money(pot.0 * u128::from(fund_percent) / 100);
        let mut aheads = aheads.to_vec();
        aheads.sort();
        // Paying only the n members who are least ahead brings them to (pot + their amounts ahead)
        // / n. Including a member who is further ahead than that would raise the figure, so the
        // lowest figure is the right one.
        let mut had = pot.saturating_sub(fund).0;
        let levels = aheads.iter().zip(1..).map(|(ahead, sharers)| {
            had += ahead.0;
            had / sharers
        });
        Self { fund, target: Money(levels.min().unwrap_or(0)) }
    }
}
