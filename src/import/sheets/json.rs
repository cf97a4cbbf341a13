//! A JSON value that knows the keys that led to it, so that a mistake can name them.

use serde_json::Value;

use crate::model::{Bulk, Capacity, Coin, Game, HardLimit, Level, Load, Money, Refusal};
use crate::text;
use crate::text::number::parse_whole;

const MOST_ELEMENTS: usize = 5_000;

pub struct JsonNode<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> JsonNode<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: String::new() }
    }

    /// Follows keys separated by dots. A missing value is null.
    pub fn get(&self, keys: &str) -> Self {
        let value = keys.split('.').fold(self.value, |value, key| &value[key]);
        Self {
            value,
            path: if self.path.is_empty() { keys.into() } else { format!("{}.{keys}", self.path) },
        }
    }

    pub fn exists(&self) -> bool {
        !self.value.is_null()
    }

    pub fn blame(&self, reason: impl Into<Refusal>) -> Refusal {
        reason.into().at(format_args!("key {}", self.path))
    }

    fn expected(&self, what: &str) -> Refusal {
        let found =
            if self.exists() { text::clip(&self.value.to_string(), 40) } else { "nothing".into() };
        self.blame(format!("expected {what}, found {found}"))
    }

    /// The elements of a list. Null counts as an empty list.
    pub fn list(&self) -> Result<Vec<Self>, Refusal> {
        let element = |(index, value)| Self { value, path: format!("{}[{index}]", self.path) };
        match self.value {
            Value::Array(values) if values.len() > MOST_ELEMENTS => {
                Err(self.blame("the limit for a list is 5,000 entries".to_owned()))
            }
            Value::Array(values) => Ok(values.iter().enumerate().map(element).collect()),
            Value::Null => Ok(Vec::new()),
            _ => Err(self.expected("a list")),
        }
    }

    /// The keys and values of an object. Anything else has none.
    pub fn entries(&self) -> Vec<(&'a str, Self)> {
        let entry = |(key, value): (&'a String, _)| {
            (key.as_str(), Self { value, path: format!("{}.{key}", self.path) })
        };
        self.value.as_object().into_iter().flatten().map(entry).collect()
    }

    /// Its text, if it is a string that is not empty.
    pub fn text(&self) -> Option<&'a str> {
        self.value.as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn name(&self) -> Result<&'a str, Refusal> {
        self.text().ok_or_else(|| self.expected("a name"))
    }

    pub fn is(&self, text: &str) -> bool {
        self.text().is_some_and(|written| written.eq_ignore_ascii_case(text))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.value == other.value
    }

    pub fn flag(&self) -> Option<bool> {
        self.value.as_bool()
    }

    /// A number, bare or in a string. Null and the empty string are `None`.
    pub fn number(&self) -> Result<Option<f64>, Refusal> {
        match self.value {
            Value::Null => Ok(None),
            Value::Number(number) => Ok(number.as_f64()),
            Value::String(text) if text.trim().is_empty() => Ok(None),
            Value::String(text) => {
                let whole = parse_whole(text).map(|whole| whole as f64);
                let number =
                    whole.or_else(|| text.trim().parse().ok()).filter(|number| number.is_finite());
                number.map(Some).ok_or_else(|| self.expected("a number"))
            }
            _ => Err(self.expected("a number")),
        }
    }

    pub fn whole<T: TryFrom<i128>>(&self, limit: HardLimit) -> Result<Option<T>, Refusal> {
        match self.number()? {
            Some(number) if number.fract() != 0.0 => Err(self.expected("a whole number")),
            number => number
                .map(|number| limit.validate(number as i128).map_err(|refusal| self.blame(refusal)))
                .transpose(),
        }
    }

    /// The level, or `None` if a sheet says 0 or more than 20.
    pub fn level(&self) -> Option<Level> {
        Level::try_from(i128::from(self.small_number().ok()?)).ok()
    }

    /// A whole number that is small in any real file. It is 0 if it is missing.
    pub fn small_number(&self) -> Result<i32, Refusal> {
        Ok(self.whole(HardLimit::Number("a number"))?.unwrap_or(0))
    }

    pub fn quantity(&self) -> Result<u32, Refusal> {
        Ok(self.whole(HardLimit::Quantity)?.unwrap_or(1))
    }

    fn tenths(&self) -> Result<Option<u32>, Refusal> {
        let in_limit = |bulk: f64| {
            HardLimit::Number("Bulk")
                .validate::<u32>(bulk.floor() as i128)
                .map(|_| (bulk * 10.0).ceil() as u32)
        };
        self.number()?.map(in_limit).transpose().map_err(|refusal| self.blame(refusal))
    }

    /// Reads a Bulk that is written as a decimal, where anything under 1 is light.
    pub fn bulk(&self) -> Result<Option<Bulk>, Refusal> {
        if let Some(bulk) = self.text().and_then(|text| text.parse().ok()) {
            return Ok(Some(bulk));
        }
        Ok(self.tenths()?.map(|tenths| {
            if (1..10).contains(&tenths) { Bulk::Light } else { Bulk::whole(tenths / 10) }
        }))
    }

    pub fn capacity(&self) -> Result<Option<Capacity>, Refusal> {
        Ok(self
            .tenths()?
            .filter(|&tenths| tenths > 0)
            .map(|tenths| Capacity::of(Load::of_light(tenths.into()))))
    }

    /// The counts in an object such as `{"gp": 3, "sp": 5}`.
    pub fn coins(&self) -> Result<Vec<(Coin, u128)>, Refusal> {
        let coins = [Coin::Pp, Coin::Gp, Coin::Sp, Coin::Cp, Coin::Credit].into_iter();
        let counts =
            coins.map(|coin| Ok((coin, self.get(coin.id()).whole(HardLimit::Price)?.unwrap_or(0))));
        counts.filter(|count| !matches!(count, Ok((_, 0)))).collect()
    }

    /// Reads an object such as `{"gp": 3, "sp": 5}` as a Price. In Starfinder a credit is a silver
    /// piece.
    pub fn price(&self, game: Game) -> Result<Option<Money>, Refusal> {
        let in_cp = |&(coin, count): &(Coin, u128)| {
            count * if coin == Coin::Credit { 10 } else { coin.worth() }
        };
        let cp: u128 = self.coins()?.iter().map(in_cp).sum();
        Ok((cp > 0).then(|| Money(if game == Game::Starfinder { cp / 10 } else { cp })))
    }
}
