//! The two games, their coins, and amounts of money (`docs/rules.md`, section 7).

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use strum::{Display, EnumString, VariantArray};

use crate::model::hard_limit::HardLimit;
use crate::model::refusal::Refusal;
use crate::text::capitalised;
use crate::text::name::normalized;
use crate::text::number::{Decimal, with_separators};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Game {
    #[default]
    Pathfinder,
    Starfinder,
}

impl Game {
    /// The game's coins, the most valuable first.
    pub fn coins(self) -> &'static [Coin] {
        match self {
            Self::Pathfinder => &[Coin::Pp, Coin::Gp, Coin::Sp, Coin::Cp],
            Self::Starfinder => &[Coin::Credit],
        }
    }

    /// The coin that Prices are quoted in and change is given in.
    pub fn standard_coin(self) -> Coin {
        match self {
            Self::Pathfinder => Coin::Gp,
            Self::Starfinder => Coin::Credit,
        }
    }

    /// Converts a figure that the rulebooks give in gp. In Starfinder, 1 gp is 10 credits.
    pub fn from_gp(self, gp: u128) -> Money {
        Money(gp * if self == Self::Pathfinder { 100 } else { 10 })
    }

    /// The game that has this coin.
    pub fn of_coin(coin: Coin) -> Self {
        if coin == Coin::Credit { Self::Starfinder } else { Self::Pathfinder }
    }

    pub fn word_for_money(self) -> &'static str {
        if self == Self::Pathfinder { "coins" } else { "credits" }
    }

    /// The word for money, to begin a line with.
    pub fn label_for_money(self) -> String {
        capitalised(self.word_for_money().into())
    }

    pub fn word_for_mount(self) -> &'static str {
        if self == Self::Pathfinder { "mount" } else { "companion" }
    }

    pub fn other(self) -> Self {
        if self == Self::Pathfinder { Self::Starfinder } else { Self::Pathfinder }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Coin {
    Pp,
    Gp,
    Sp,
    Cp,
    Credit,
}

impl Coin {
    pub fn worth(self) -> u128 {
        match self {
            Self::Pp => 1000,
            Self::Gp => 100,
            Self::Sp => 10,
            Self::Cp | Self::Credit => 1,
        }
    }

    /// The id, the display name, and then other names.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Pp => &["pp", "Platinum Pieces", "Platinum", "Platinum Coins"],
            Self::Gp => &["gp", "Gold Pieces", "Gold", "Gold Coins"],
            Self::Sp => &["sp", "Silver Pieces", "Silver", "Silver Coins"],
            Self::Cp => &["cp", "Copper Pieces", "Copper", "Copper Coins"],
            Self::Credit => &["credits", "Credits", "cr"],
        }
    }

    pub fn id(self) -> &'static str {
        self.names()[0]
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = normalized(word.trim());
        let word = word.trim_end_matches(['.', 's', 'S']);
        let is_meant =
            |name: &&str| name.strip_suffix('s').unwrap_or(name).eq_ignore_ascii_case(word);
        Self::VARIANTS.iter().copied().find(|coin| coin.names().iter().any(is_meant))
    }
}

/// An amount in the game's smallest unit: cp, or credits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(pub u128);

impl Money {
    pub const ZERO: Self = Self(0);

    /// Reads `3 gp 5 sp` or `1,200 credits`. Only 0 and credits may go without a unit.
    pub fn parse(text: &str, game: Game) -> Result<Self, Refusal> {
        let default_coin =
            (game == Game::Starfinder || text.trim() == "0").then(|| game.standard_coin());
        Self::read(text, game, default_coin)
    }

    /// Like `parse`, but a number with no unit counts this coin.
    pub fn parse_with_default_coin(text: &str, game: Game, coin: Coin) -> Result<Self, Refusal> {
        Self::read(text, game, Some(coin))
    }

    fn read(text: &str, game: Game, mut default_coin: Option<Coin>) -> Result<Self, Refusal> {
        let example = if game == Game::Pathfinder { "3 gp 5 sp" } else { "1,200 credits" };
        let unreadable = || {
            Refusal::new(format!("\"{text}\" is not a {game} Price: write it like \"{example}\""))
        };
        let mut rest = text.trim();
        let mut total = 0u128;
        loop {
            let (number, tail) =
                rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (unit, tail) =
                tail.split_at(tail.find(|c: char| c.is_ascii_digit()).unwrap_or(tail.len()));
            let unit = unit.trim().trim_end_matches("and").trim_end_matches([',', '+', ' ']);
            let coin = if unit.is_empty() { default_coin } else { Coin::named(unit) };
            let coin = coin.filter(|coin| game.coins().contains(coin)).ok_or_else(unreadable)?;
            if !number.contains(|c: char| c.is_ascii_digit()) {
                return Err(unreadable());
            }
            let amount = Decimal::parse(number)?.times_exactly(coin.worth());
            let amount = amount.ok_or_else(|| format!("\"{text}\" is finer than any coin"))?;
            total = total.saturating_add(amount);
            rest = tail;
            default_coin = None;
            if rest.is_empty() {
                return HardLimit::Price.validate(total).map(Self);
            }
        }
    }

    /// Subtracts, stopping at 0.
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The amount as a signed number, for sums that can go below 0.
    pub fn signed(self) -> i128 {
        self.0.try_into().unwrap_or(i128::MAX)
    }

    /// Shows an amount with its sign: `+3 gp 5 sp` or `-2 gp`.
    pub fn show_signed(amount: i128, game: Game) -> String {
        format!("{}{}", if amount < 0 { '-' } else { '+' }, Self(amount.unsigned_abs()).show(game))
    }

    /// Like `show_signed`, for a column.
    pub fn show_signed_briefly(amount: i128, game: Game) -> String {
        format!(
            "{}{}",
            if amount < 0 { '-' } else { '+' },
            Self(amount.unsigned_abs()).show_briefly(game)
        )
    }

    /// This amount in the fewest coins, none of them above `top`.
    pub fn in_coins(self, game: Game, top: Coin) -> Vec<(Coin, u128)> {
        let mut rest = self.0;
        let mut coins = Vec::new();
        for &coin in game.coins().iter().filter(|coin| coin.worth() <= top.worth()) {
            if rest >= coin.worth() {
                coins.push((coin, rest / coin.worth()));
                rest %= coin.worth();
            }
        }
        coins
    }

    /// Writes the amount exactly, in a form that `parse` reads back.
    pub fn show(self, game: Game) -> String {
        let coins = self.in_coins(game, game.standard_coin());
        let parts: Vec<String> = coins
            .iter()
            .map(|&(coin, count)| match (coin, count) {
                (Coin::Credit, 1) => "1 credit".into(),
                _ => format!("{} {}", with_separators(count), coin.id()),
            })
            .collect();
        if parts.is_empty() { format!("0 {}", game.standard_coin().id()) } else { parts.join(" ") }
    }

    /// Like `show`, for a column or anywhere else that room is short: `1,200 cr`.
    pub fn show_briefly(self, game: Game) -> String {
        match game {
            Game::Pathfinder => self.show(game),
            Game::Starfinder => format!("{} cr", with_separators(self.0)),
        }
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_as_people_write_them() {
        for (text, cp) in [
            ("3 gp 5 sp", 350),
            ("3gp, 5sp", 350),
            ("1 PP and 2 cp", 1002),
            ("1,200 gp", 120_000),
            ("1.5 gp", 150),
            ("2 gold pieces", 200),
            ("0", 0),
        ] {
            assert_eq!(Money::parse(text, Game::Pathfinder), Ok(Money(cp)), "{text}");
        }
        assert_eq!(Money::parse("1,200 credits", Game::Starfinder), Ok(Money(1200)));
        for (text, reason) in [
            ("12", "not a Pathfinder Price"),
            ("5 credits", "not a Pathfinder Price"),
            ("-3 gp", "not a number"),
            ("1.200 gp", "could mean 1200"),
            ("0.5 cp", "finer than any coin"),
            ("10000000001 gp", "Price limit"),
        ] {
            let refusal = Money::parse(text, Game::Pathfinder).unwrap_err().to_string();
            assert!(refusal.contains(reason), "{text}: {refusal}");
        }
    }

    #[test]
    fn an_amount_is_shown_in_gold_and_below() {
        assert_eq!(Money(123_456).show(Game::Pathfinder), "1,234 gp 5 sp 6 cp");
        assert_eq!(Money(1200).show(Game::Starfinder), "1,200 credits");
        assert_eq!(Money::show_signed(-205, Game::Pathfinder), "-2 gp 5 cp");
    }

    #[test]
    fn change_is_the_fewest_coins_up_to_the_top_one() {
        let coins = |top| Money(1234).in_coins(Game::Pathfinder, top);
        assert_eq!(coins(Coin::Gp), [(Coin::Gp, 12), (Coin::Sp, 3), (Coin::Cp, 4)]);
        assert_eq!(coins(Coin::Pp), [(Coin::Pp, 1), (Coin::Gp, 2), (Coin::Sp, 3), (Coin::Cp, 4)]);
    }
}
