//! Evaluating the arithmetic in a Foundry rule's value, such as
//! `ceil(@actor.system.abilities.con.mod/2)`.

/// Returns `None` if the formula uses anything but numbers, variables, + - * /, floor, ceil, min
/// and max.
pub fn evaluate(formula: &str, variable: &dyn Fn(&str) -> Option<f64>) -> Option<f64> {
    /// Bounds the depth of brackets, and so of recursion.
    const LONGEST: usize = 200;
    let text: String = formula.split_whitespace().collect();
    let mut parser =
        Parser { rest: Some(text.as_str()).filter(|text| text.len() <= LONGEST)?, variable };
    parser.sum().filter(|value| parser.rest.is_empty() && value.is_finite())
}

struct Parser<'a> {
    rest: &'a str,
    variable: &'a dyn Fn(&str) -> Option<f64>,
}

impl Parser<'_> {
    fn eat(&mut self, symbols: &[char]) -> Option<char> {
        let symbol = self.rest.chars().next().filter(|symbol| symbols.contains(symbol))?;
        self.rest = &self.rest[1..];
        Some(symbol)
    }

    fn sum(&mut self) -> Option<f64> {
        let mut sum = self.product()?;
        while let Some(sign) = self.eat(&['+', '-']) {
            sum += self.product()? * if sign == '+' { 1.0 } else { -1.0 };
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<f64> {
        let mut product = self.atom()?;
        while let Some(sign) = self.eat(&['*', '/']) {
            product = if sign == '*' { product * self.atom()? } else { product / self.atom()? };
        }
        Some(product)
    }

    fn atom(&mut self) -> Option<f64> {
        if self.eat(&['-']).is_some() {
            return self.atom().map(|value| -value);
        }
        let word;
        (word, self.rest) = self.rest.split_at(
            self.rest.find(['+', '-', '*', '/', '(', ')', ',']).unwrap_or(self.rest.len()),
        );
        if self.eat(&['(']).is_none() {
            return word.strip_prefix('@').map_or_else(|| word.parse().ok(), self.variable);
        }
        let first = self.sum()?;
        let second = if self.eat(&[',']).is_some() { Some(self.sum()?) } else { None };
        self.eat(&[')'])?;
        match (word, second) {
            ("", None) => Some(first),
            ("floor", None) => Some(first.floor()),
            ("ceil", None) => Some(first.ceil()),
            ("min", Some(second)) => Some(first.min(second)),
            ("max", Some(second)) => Some(first.max(second)),
            _ => None,
        }
    }
}
