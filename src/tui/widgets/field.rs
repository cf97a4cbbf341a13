//! The fields of a form. Each knows the type of its answer, and is read through the id that
//! `Fields::add` returned.

use std::fmt::Display;
use std::rc::Rc;

use strum::VariantArray;

use super::{TextInput, Typed};

/// A field as the user sees it.
pub(super) struct Control {
    pub label: String,
    /// The hint, which is shown while the field is empty, and beside a choice.
    pub hint: String,
    pub input: TextInput,
    /// If there are any options, the value is the one at `index` rather than free text.
    options: Vec<String>,
    index: usize,
}

impl Control {
    fn new(label: &str, text: impl ToString) -> Self {
        Self {
            label: label.into(),
            hint: String::new(),
            input: TextInput::suggesting(text),
            options: Vec::new(),
            index: 0,
        }
    }

    pub fn choice(&self) -> Option<&str> {
        self.options.get(self.index).map(String::as_str)
    }

    pub fn cycle(&mut self, step: isize) {
        let count = self.options.len().max(1) as isize;
        self.index = (self.index as isize + step).rem_euclid(count) as usize;
    }

    /// Handles typing. In a choice, Space picks the next option, and a letter picks the next that
    /// starts with it. Returns whether the answer may have changed.
    pub fn take(&mut self, typed: Typed<'_>) -> bool {
        if self.options.is_empty() {
            return self.input.take(typed);
        }
        let Typed::Key(key) = typed else { return false };
        let Some(letter) = key.character() else { return false };
        let suits = |index: &usize| {
            letter == ' '
                || self.options[*index].to_lowercase().starts_with(letter.to_ascii_lowercase())
        };
        let count = self.options.len();
        let next = (1..=count).map(|step| (self.index + step) % count).find(suits);
        self.index = next.unwrap_or(self.index);
        next.is_some()
    }
}

type Reader<T> = Rc<dyn Fn(&Control) -> Result<T, String>>;

/// A question whose answer is a `T`.
pub struct Field<T> {
    control: Control,
    read: Reader<T>,
}

impl<T: 'static> Field<T> {
    pub fn having(mut self, text: &str) -> Self {
        self.control.input = TextInput::having(text);
        self
    }

    pub fn hint(mut self, hint: impl ToString) -> Self {
        self.control.hint = hint.to_string();
        self
    }

    fn and_then<U>(self, then: impl Fn(T) -> Result<U, String> + 'static) -> Field<U> {
        let Self { control, read } = self;
        Field { control, read: Rc::new(move |control| then(read(control)?)) }
    }
}

impl Field<String> {
    pub fn text(label: &str, text: &str) -> Self {
        let read = Rc::new(|control: &Control| Ok(control.input.value().trim().to_owned()));
        Self { control: Control::new(label, text), read }
    }
}

impl<T: 'static> Field<Option<T>> {
    /// A text field that is parsed. Its answer is `None` while it is empty.
    pub fn parsed<E: Display>(
        label: &str,
        shown: Option<impl ToString>,
        parse: impl Fn(&str) -> Result<T, E> + 'static,
    ) -> Self {
        let shown = shown.map(|shown| shown.to_string()).unwrap_or_default();
        Field::text(label, &shown).and_then(move |text| {
            (!text.is_empty()).then(|| parse(&text)).transpose().map_err(|error| error.to_string())
        })
    }

    pub fn required(self) -> Field<T> {
        self.and_then(|answer| answer.ok_or_else(|| "this cannot be empty".into()))
    }
}

/// An enum's variants, as the options of a choice.
pub fn variants<T: VariantArray + ToString + Clone>() -> impl Iterator<Item = (String, T)> {
    T::VARIANTS.iter().map(|word| (word.to_string(), word.clone()))
}

impl<T: Clone + 'static> Field<T> {
    /// A choice. It starts at the first option that `is_current` accepts, or else at the first
    /// option.
    pub fn choice(
        label: &str,
        options: impl IntoIterator<Item = (String, T)>,
        is_current: impl Fn(&T) -> bool,
    ) -> Self {
        let (options, values): (Vec<String>, Vec<T>) = options.into_iter().unzip();
        let index = values.iter().position(is_current).unwrap_or(0);
        let read = move |control: &Control| {
            values.get(control.index).cloned().ok_or_else(|| "there is nothing to choose".into())
        };
        Self { control: Control { options, index, ..Control::new(label, "") }, read: Rc::new(read) }
    }

    /// A choice among an enum's variants.
    pub fn word(label: &str, current: T) -> Self
    where
        T: VariantArray + ToString + PartialEq,
    {
        Self::choice(label, variants(), |word| *word == current)
    }
}

impl<T: Clone + PartialEq + 'static> Field<Option<T>> {
    /// A choice with an extra first option for `None`, which is worded as `none`.
    pub fn none_or(
        label: &str,
        none: &str,
        options: impl IntoIterator<Item = (String, T)>,
        current: Option<T>,
    ) -> Self {
        let options = options.into_iter().map(|(words, value)| (words, Some(value)));
        Self::choice(label, [(none.into(), None)].into_iter().chain(options), |option| {
            *option == current
        })
    }
}

impl Field<bool> {
    pub fn flag(label: &str, current: bool) -> Self {
        Self::choice(label, [("no".into(), false), ("yes".into(), true)], |&flag| flag == current)
    }
}

/// Identifies one field of the `Fields` that it was added to, and can read it.
#[derive(Clone)]
pub struct FieldId<T> {
    index: usize,
    read: Reader<T>,
}

impl<T> FieldId<T> {
    pub fn object(&self, reason: impl Display) -> Objection {
        Objection { field: Some(self.index), reason: reason.to_string() }
    }
}

/// Why a form cannot be accepted, and which field is to blame if one is.
pub struct Objection {
    pub(super) field: Option<usize>,
    pub(super) reason: String,
}

impl<E: std::error::Error> From<E> for Objection {
    fn from(error: E) -> Self {
        Self { field: None, reason: error.to_string() }
    }
}

#[derive(Default)]
pub struct Fields {
    pub(super) controls: Vec<Control>,
    pub(super) focus: usize,
}

impl Fields {
    pub fn add<T>(&mut self, Field { control, read }: Field<T>) -> FieldId<T> {
        self.controls.push(control);
        FieldId { index: self.controls.len() - 1, read }
    }

    pub fn start_at<T>(&mut self, field: &FieldId<T>) {
        self.focus = field.index;
    }

    pub fn get<T>(&self, field: &FieldId<T>) -> Result<T, Objection> {
        (field.read)(&self.controls[field.index]).map_err(|reason| field.object(reason))
    }

    /// Reads a field that the form may not have, giving `absent` if it does not.
    pub fn get_or<T>(&self, field: &Option<FieldId<T>>, absent: T) -> Result<T, Objection> {
        field.as_ref().map_or(Ok(absent), |field| self.get(field))
    }

    /// Replaces a field's text, unless the user has typed there.
    pub fn suggest<T>(&mut self, field: &FieldId<T>, text: &str) {
        let input = &mut self.controls[field.index].input;
        if input.is_suggestion() {
            *input = TextInput::suggesting(text);
        }
    }
}
