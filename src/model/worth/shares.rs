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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sharer_is_brought_up_to_the_highest_level_that_the_pot_pays_for() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let pot = rng.u128(..400);
            let percent = rng.u32(..=100);
            let aheads: Vec<Money> = (0..rng.usize(1..6)).map(|_| Money(rng.u128(..300))).collect();
            let fund = pot * u128::from(percent) / 100;
            let cost =
                |level: u128| aheads.iter().map(|by| level.saturating_sub(by.0)).sum::<u128>();
            let level = (0..).take_while(|&level| cost(level) <= pot - fund).last().unwrap();
            let expected = Division { fund: Money(fund), target: Money(level) };
            assert_eq!(Division::of(Money(pot), percent, &aheads), expected, "at the seed {seed}");
        }
    }
}
