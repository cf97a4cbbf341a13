//! A form's field as the user sees it: a line of text, or a choice among options.

use super::{TextInput, Typed};

pub(super) struct Control {
    pub label: String,
    /// The hint, which is shown while the field is empty, and beside a choice.
    pub hint: String,
    /// Whether the hint says what the text was taken to mean, and so always stays in view.
    pub is_hint_an_answer: bool,
    pub input: TextInput,
    /// If there are any options, the value is the one at `index` rather than free text.
    pub options: Vec<String>,
    pub index: usize,
    /// The digit that picks each option. It is empty if digits pick none.
    pub digits: Vec<Option<char>>,
    /// Whether the user has picked an option.
    pub is_chosen: bool,
    /// The start of an option that is being typed, in lower case.
    pub typed_so_far: String,
}

impl Control {
    pub fn new(label: &str, text: impl ToString) -> Self {
        Self {
            label: label.into(),
            hint: String::new(),
            is_hint_an_answer: false,
            input: TextInput::suggesting(text),
            options: Vec::new(),
            index: 0,
            digits: Vec::new(),
            is_chosen: false,
            typed_so_far: String::new(),
        }
    }

    pub fn choice(&self) -> Option<&str> {
        self.options.get(self.index).map(String::as_str)
    }

    fn choose(&mut self, index: usize) {
        self.index = index;
        self.is_chosen = true;
    }

    pub fn cycle(&mut self, step: isize) {
        let count = self.options.len().max(1) as isize;
        self.typed_so_far.clear();
        self.choose((self.index as isize + step).rem_euclid(count) as usize);
    }

    /// Handles typing. Returns whether the answer may have changed, or why the key picks nothing.
    pub fn take(&mut self, typed: Typed<'_>) -> Result<bool, String> {
        if self.options.is_empty() {
            return Ok(self.input.take(typed));
        }
        let Typed::Key(key) = typed else { return Ok(false) };
        let Some(character) = key.character() else { return Ok(false) };
        let picked = if character.is_ascii_digit() && !self.digits.is_empty() {
            self.typed_so_far.clear();
            let numbered = self.digits.iter().position(|&digit| digit == Some(character));
            Some(numbered.ok_or_else(|| format!("Number {character} cannot be chosen here"))?)
        } else {
            self.option_typed(character)
        };
        Ok(picked.map(|index| self.choose(index)).is_some())
    }

    /// Typing an option's name picks it. Otherwise a letter picks the next option that starts with
    /// it, and Space the next of all.
    fn option_typed(&mut self, character: char) -> Option<usize> {
        let count = self.options.len();
        let first_starting = |start: &str, skipped: usize| {
            let mut indices = (0..count).map(|step| (self.index + skipped + step) % count);
            indices.find(|&index| self.options[index].to_lowercase().starts_with(start))
        };
        let letter = character.to_lowercase().to_string();
        let longer = self.typed_so_far.clone() + &letter;
        let continued = first_starting(&longer, 0);
        let (typed_so_far, picked) = match self.typed_so_far.chars().count() {
            1.. if continued.is_some() => (longer, continued),
            _ if character == ' ' => (String::new(), first_starting("", 1)),
            // The rest of a misspelt name must not pick another option.
            2.. => (longer, None),
            _ => (letter.clone(), first_starting(&letter, 1)),
        };
        self.typed_so_far = typed_so_far;
        picked
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent};

    use super::*;

    fn after_typing(text: &str) -> String {
        let options = ["Ann", "Bram", "Brenna", "Mo"].map(String::from).into();
        let mut control = Control { options, ..Control::new("For", "") };
        for character in text.chars() {
            let key = KeyEvent::from(KeyCode::Char(character));
            control.take(Typed::Key(key.into())).unwrap();
        }
        control.choice().unwrap().into()
    }

    #[test]
    fn a_choice_is_picked_by_its_name_or_by_its_first_letter() {
        let cases = [
            ("Bram", "Bram"),
            ("brenna", "Brenna"),
            ("brna", "Bram"),
            ("bb", "Brenna"),
            ("bm", "Mo"),
            ("  ", "Brenna"),
        ];
        for (typed, picked) in cases {
            assert_eq!(after_typing(typed), picked, "{typed}");
        }
    }
}
