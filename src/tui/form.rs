//! A form: fields to fill in, and what to make of them. The forms themselves are in `forms/`.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode};
use strum::VariantArray;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use super::Key;
use super::dialog::Action;
use crate::model::number::parse_whole;
use crate::model::{Limit, Party, Refusal};
use crate::text::printable;

/// Longer than any name or note, and short enough that a stray paste does no harm.
const LONGEST: usize = 2000;

#[derive(Clone)]
pub struct Field {
    pub label: &'static str,
    /// Shown while it is empty.
    pub hint: String,
    pub input: Input,
    /// Its text is a suggestion, which typing replaces.
    pub is_fresh: bool,
    /// When there are any, it is one of these rather than free text.
    pub options: Vec<String>,
    pub index: usize,
}

impl Field {
    pub fn text(label: &'static str, value: impl ToString) -> Self {
        let input = Input::new(value.to_string());
        Self { label, hint: String::new(), input, is_fresh: true, options: Vec::new(), index: 0 }
    }

    pub fn optional(
        label: &'static str,
        value: Option<impl ToString>,
        hint: impl ToString,
    ) -> Self {
        Self::text(label, value.map(|value| value.to_string()).unwrap_or_default()).hint(hint)
    }

    pub fn choice(label: &'static str, options: Vec<String>, index: usize) -> Self {
        Self { options, index, ..Self::text(label, "") }
    }

    pub fn word<T: VariantArray + ToString + PartialEq>(label: &'static str, value: T) -> Self {
        let index = T::VARIANTS.iter().position(|variant| *variant == value).unwrap_or(0);
        Self::choice(label, T::VARIANTS.iter().map(T::to_string).collect(), index)
    }

    pub fn flag(label: &'static str, value: bool) -> Self {
        Self::choice(label, vec!["no".into(), "yes".into()], value.into())
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: hint.to_string(), ..self }
    }

    pub fn is_choice(&self) -> bool {
        !self.options.is_empty()
    }

    pub fn value(&self) -> &str {
        self.options.get(self.index).map_or(self.input.value(), String::as_str)
    }

    pub fn set(&mut self, text: &str) {
        self.input = Input::new(text.into());
    }

    pub fn cycle(&mut self, step: isize) {
        self.index =
            (self.index as isize + step).rem_euclid(self.options.len().max(1) as isize) as usize;
    }

    /// Types a key. In a choice, Space takes the next option and a letter the next that starts with it.
    pub fn press(&mut self, key: Key) {
        if self.is_choice() {
            let Some(typed) = key.character() else { return };
            let suits = |option: &str| {
                typed == ' ' || option.to_lowercase().starts_with(typed.to_ascii_lowercase())
            };
            let mut after =
                (1..=self.options.len()).map(|step| (self.index + step) % self.options.len());
            self.index = after.find(|&index| suits(&self.options[index])).unwrap_or(self.index);
        } else if let Some(request) = to_input_request(&Event::Key(key.event())) {
            let replaces = key.character().is_some() || key.event().code == KeyCode::Delete;
            if std::mem::take(&mut self.is_fresh) && replaces {
                self.input.reset();
            }
            if !matches!(request, InputRequest::InsertChar(_)) || self.input.value().len() < LONGEST
            {
                self.input.handle(request);
            }
        }
    }

    pub fn paste(&mut self, text: &str) {
        if !self.is_choice() {
            let keys =
                printable(text.trim()).chars().take(LONGEST).map(KeyCode::Char).collect::<Vec<_>>();
            keys.into_iter()
                .for_each(|code| self.press(crossterm::event::KeyEvent::from(code).into()));
        }
    }
}

/// What is wrong with a form, and in which field if it is one field's fault.
pub struct Fault(pub Option<&'static str>, pub Refusal);

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self(None, refusal)
    }
}

type Derive = dyn Fn(&mut Form);
type Submit = dyn Fn(&Form, &Party) -> Result<Action, Fault>;

#[derive(Clone)]
pub struct Form {
    pub title: String,
    pub fields: Vec<Field>,
    pub focus: usize,
    pub error: Option<String>,
    /// It is one line at the foot of the screen rather than a window.
    pub is_inline: bool,
    pub submit: Rc<Submit>,
    /// Keeps fields that follow from others up to date.
    pub derive: Option<Rc<Derive>>,
}

impl Form {
    pub fn new(
        title: impl Into<String>,
        fields: Vec<Field>,
        submit: impl Fn(&Form, &Party) -> Result<Action, Fault> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            fields,
            focus: 0,
            error: None,
            is_inline: false,
            submit: Rc::new(submit),
            derive: None,
        }
    }

    pub fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    pub fn starting_at(mut self, label: &str) -> Self {
        self.focus_on(label);
        self
    }

    pub fn focus_on(&mut self, label: &str) {
        self.focus =
            self.fields.iter().position(|field| field.label == label).unwrap_or(self.focus);
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        self.fields.get_mut(self.focus)
    }

    /// A field's text; empty if the form has no such field.
    pub fn text(&self, label: &str) -> &str {
        self.fields
            .iter()
            .find(|field| field.label == label)
            .map_or("", |field| field.value().trim())
    }

    /// Which option a field is at; the first if the form has no such field.
    pub fn index(&self, label: &str) -> usize {
        self.fields.iter().find(|field| field.label == label).map_or(0, |field| field.index)
    }

    pub fn flag(&self, label: &str) -> bool {
        self.index(label) == 1
    }

    pub fn word<T: VariantArray + Copy>(&self, label: &str) -> T {
        T::VARIANTS[self.index(label) % T::VARIANTS.len()]
    }

    /// `None` if the field is empty.
    pub fn read<T, E: Into<Refusal>>(
        &self,
        label: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Fault> {
        let text = Some(self.text(label)).filter(|text| !text.is_empty());
        text.map(parse).transpose().map_err(|why| Fault(Some(label), why.into()))
    }

    pub fn require<T, E: Into<Refusal>>(
        &self,
        label: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Fault> {
        self.read(label, parse)?
            .ok_or_else(|| Fault(Some(label), Refusal::new("this cannot be empty")))
    }

    pub fn name(&self) -> Result<String, Fault> {
        self.require("Name", |name| Ok::<_, Refusal>(name.into()))
    }

    pub fn number<T: TryFrom<i128>>(
        &self,
        label: &'static str,
        limit: Limit,
    ) -> Result<Option<T>, Fault> {
        self.read(label, |text| limit.admit(signed(text)?))
    }
}

pub fn signed(text: &str) -> Result<i128, Refusal> {
    let size = parse_whole(text.strip_prefix(['+', '-']).unwrap_or(text));
    let size = i128::try_from(size.ok_or_else(|| format!("\"{text}\" is not a whole number"))?)
        .unwrap_or(i128::MAX);
    Ok(if text.starts_with('-') { -size } else { size })
}
