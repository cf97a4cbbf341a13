//! The fields of a form. Each knows the type of its answer, and is read through the id that
//! `Fields::add` returned.

use std::fmt::Display;
use std::rc::Rc;

use strum::VariantArray;

use super::TextInput;
use super::control::Control;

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

    /// A choice in which an option can also be picked by its digit.
    pub fn numbered(
        label: &str,
        options: impl IntoIterator<Item = (String, T)>,
        is_current: impl Fn(&T) -> bool,
        digit: impl Fn(&T) -> Option<char>,
    ) -> Self {
        let options: Vec<_> = options.into_iter().collect();
        let digits = options.iter().map(|(_, value)| digit(value)).collect();
        let mut field = Self::choice(label, options, is_current);
        field.control.digits = digits;
        field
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
        Self::choice(label, with_none(none, options), |option| *option == current)
    }
}

/// The options after an extra first one for `None`, which is worded as `none`.
pub fn with_none<T>(
    none: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> impl Iterator<Item = (String, Option<T>)> {
    let options = options.into_iter().map(|(words, value)| (words, Some(value)));
    [(none.into(), None)].into_iter().chain(options)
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
    /// The first of the fields that are folded away. One row stands for them all.
    pub(super) folded_from: Option<usize>,
}

impl Fields {
    pub fn add<T>(&mut self, Field { control, read }: Field<T>) -> FieldId<T> {
        self.controls.push(control);
        FieldId { index: self.controls.len() - 1, read }
    }

    /// The fields that are added after this are out of view until the user asks for them.
    pub fn fold_the_rest(&mut self) {
        self.folded_from = Some(self.controls.len());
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

    /// A field's text as it was typed.
    pub fn text<T>(&self, field: &FieldId<T>) -> &str {
        self.controls[field.index].input.value().trim()
    }

    pub fn set_text<T>(&mut self, field: &FieldId<T>, text: &str) {
        self.controls[field.index].input = TextInput::having(text);
    }

    /// Says beside a field what its text was taken to mean.
    pub fn explain<T>(&mut self, field: &FieldId<T>, meaning: &str) {
        let control = &mut self.controls[field.index];
        control.hint = meaning.into();
        control.is_hint_an_answer = true;
    }

    /// Replaces a field's text or picks the option so worded, unless the user has answered there.
    pub fn suggest<T>(&mut self, field: &FieldId<T>, text: &str) {
        let control = &mut self.controls[field.index];
        match control.options.iter().position(|option| option == text) {
            Some(index) if !control.is_chosen => control.index = index,
            None if control.input.is_suggestion() => control.input = TextInput::suggesting(text),
            _ => {}
        }
    }
}
