//! Exact values, including the fractions of a coin that come from Prices such as 1 sp for 12.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use num_integer::Integer;

use super::Money;

/// `whole + numerator / denominator` in cp or credits, with the fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    whole: u128,
    numerator: u64,
    denominator: u64,
}

impl Value {
    pub const ZERO: Self = Self { whole: 0, numerator: 0, denominator: 1 };

    /// The worth of one unit when `price` buys `per` of them.
    pub fn per_unit(price: Money, per: u32) -> Self {
        Self::from_mixed_number(0, price.0, per.max(1).into())
    }

    fn from_mixed_number(whole: u128, numerator: u128, denominator: u128) -> Self {
        if denominator == 1 {
            return Self { whole: whole + numerator, ..Self::ZERO };
        }
        let (carry, numerator) = numerator.div_rem(&denominator);
        let common = numerator.gcd(&denominator);
        // The denominator passes 63 bits only when many large, mutually prime ones are added. Then
        // less than 2^-61 of a coin is lost.
        let excess = (denominator / common).ilog2().saturating_sub(62);
        let denominator = ((denominator / common) >> excess) as u64;
        let numerator = (((numerator / common) >> excess) as u64).min(denominator - 1);
        Self { whole: whole + carry, numerator, denominator }
    }

    /// `whole` plus a fraction of a coin.
    pub fn with_fraction(whole: Money, numerator: u64, denominator: u64) -> Self {
        Self::from_mixed_number(whole.0, numerator.into(), denominator.max(1).into())
    }

    /// The numerator and denominator of the part that is less than a coin, if there is one.
    pub fn fraction(self) -> Option<(u64, u64)> {
        (self.numerator > 0).then_some((self.numerator, self.denominator))
    }

    /// Divides the value among `units` equal units.
    pub fn shared_by(self, units: u64) -> Self {
        if units > 1 { self.divided(units.into()) } else { self }
    }

    fn divided(self, by: u128) -> Self {
        let denominator = u128::from(self.denominator);
        Self::from_mixed_number(
            self.whole / by,
            self.whole % by * denominator + u128::from(self.numerator),
            denominator * by,
        )
    }

    /// Subtracts, stopping at 0.
    pub fn saturating_sub(self, other: Self) -> Self {
        if other >= self {
            return Self::ZERO;
        }
        // To stay unsigned, add what the other's fraction lacks of a whole coin, and then subtract
        // that whole coin.
        let sum = self
            + Self::from_mixed_number(
                0,
                (other.denominator - other.numerator).into(),
                other.denominator.into(),
            );
        Self { whole: sum.whole.saturating_sub(other.whole + 1), ..sum }
    }

    pub fn halved(self) -> Self {
        self.divided(2)
    }

    pub fn times(self, count: u128) -> Self {
        Self::from_mixed_number(
            self.whole * count,
            u128::from(self.numerator) * count,
            self.denominator.into(),
        )
    }

    /// Multiplies by `numerator / denominator`.
    pub fn times_fraction(self, numerator: u64, denominator: u32) -> Self {
        self.times(numerator.into()).divided(denominator.max(1).into())
    }

    pub fn percent(self, percent: u32) -> Self {
        (self * percent).divided(100)
    }

    /// Rounds down to whole coins, as is done to show or sell something.
    pub fn rounded_down(self) -> Money {
        Money(self.whole)
    }

    /// Rounds up to whole coins, as is done to buy something.
    pub fn rounded_up(self) -> Money {
        Money(self.whole + u128::from(self.numerator > 0))
    }

    /// An inexact figure for ranking things. Never use it for a payment.
    pub fn approximate(self) -> f64 {
        self.whole as f64 + self.numerator as f64 / self.denominator as f64
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<Money> for Value {
    fn from(money: Money) -> Self {
        Self { whole: money.0, ..Self::ZERO }
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let whole = self.whole + other.whole;
        if other.numerator == 0 {
            return Self { whole, ..self };
        }
        let cross = |a: Self, b: Self| u128::from(a.numerator) * u128::from(b.denominator);
        let denominator = u128::from(self.denominator) * u128::from(other.denominator);
        Self::from_mixed_number(whole, cross(self, other) + cross(other, self), denominator)
    }
}

impl AddAssign for Value {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u32> for Value {
    type Output = Self;

    fn mul(self, count: u32) -> Self {
        self.times(count.into())
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let key =
            |a: &Self, b: &Self| (a.whole, u128::from(a.numerator) * u128::from(b.denominator));
        key(self, other).cmp(&key(other, self))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An exact sum of gains and losses, which may be below 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetValue {
    pub gained: Value,
    pub lost: Value,
}

impl NetValue {
    pub fn rounded_down(self) -> i128 {
        self.gained.saturating_sub(self.lost).rounded_down().signed()
            - self.lost.saturating_sub(self.gained).rounded_up().signed()
    }

    pub fn rounded_up(self) -> i128 {
        -Self { gained: self.lost, lost: self.gained }.rounded_down()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_away_a_value_undoes_adding_it() {
        for seed in 0..500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let [a, b] = [(); 2].map(|()| Value::per_unit(Money(rng.u128(..500)), rng.u32(1..=20)));
            assert_eq!(
                ((a + b).saturating_sub(b), a.saturating_sub(a + b)),
                (a, Value::ZERO),
                "at the seed {seed}"
            );
        }
    }

    #[test]
    fn fractions_of_a_coin_add_up_exactly_and_are_rounded_only_at_the_end() {
        // Twelve cost 1 sp.
        let each = Value::per_unit(Money(10), 12);
        assert_eq!((each.rounded_down(), each.rounded_up()), (Money(0), Money(1)));
        assert_eq!(each.times(5) + each.times(7), Money(10).into());
    }
}
