//! What a stack is called: its name, with its size, material, grade and runes.

use super::{Category, Stack};
use crate::model::units::Size;
use crate::text::number::with_count;

impl Stack {
    /// The name that the user gave it, or else its item's name.
    pub fn plain_name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.item.name)
    }

    /// Its title without its runes: `Large Cold Iron Longsword`.
    fn bare_title(&self) -> String {
        let mut title = String::new();
        if self.name.is_none() {
            if self.size != Size::Medium && self.item.size.is_none() {
                title += &format!("{} ", self.size);
            }
            if let Some(precious) = &self.material {
                title += &format!("{} ", precious.material.name);
            }
        }
        // Write `Silver Shield`, not `Silver Steel Shield`.
        let is_remade = self.name.is_none() && self.material.is_some();
        title += if is_remade && &*self.item.id == "steel-shield" {
            "Shield"
        } else {
            self.plain_name()
        };
        let listed = self.item.listed_grade.unwrap_or_default();
        if self.name.is_some() || self.grade <= listed {
            return title;
        }
        format!("{} ({})", title.trim_end_matches(&format!(" ({listed})")), self.grade)
    }

    /// Whether it is a rune that is named as part of its host, as in `+1 Longsword`.
    pub fn is_named_in_title(&self) -> bool {
        self.item.category == Category::Rune && self.owner.is_none() && self.unidentified.is_none()
    }

    /// Whether this stack's title names the attachment. A name that the user gave names none.
    pub fn title_mentions(&self, attachment: &Self) -> bool {
        self.name.is_none() && attachment.is_named_in_title()
    }

    /// What a rune of this name adds to its host's title: `+1`, or `Greater Striking`.
    pub fn rune_in_title(name: &str) -> String {
        match name.trim_end_matches(')').split_once(" (") {
            Some((_, potency)) if potency.starts_with('+') => potency.into(),
            Some((name, grade)) => format!("{grade} {name}"),
            None => name.to_owned(),
        }
    }

    /// Its full name, as players say it: `+1 Striking Cold Iron Longsword`.
    pub fn title(&self) -> String {
        let runes = self.attached.iter().filter(|rune| self.title_mentions(rune));
        let mut words: Vec<String> =
            runes.map(|rune| Self::rune_in_title(rune.plain_name())).collect();
        let is_fundamental = |word: &str| word.ends_with("Striking") || word.ends_with("Resilient");
        words.sort_by_key(|word| (!word.starts_with('+'), !is_fundamental(word)));
        words.push(self.bare_title());
        words.join(" ")
    }

    /// The attachments that its title leaves out, such as ` + Potency Crystal`.
    pub fn unmentioned_attachments(&self) -> String {
        let untold = self.attached.iter().filter(|attachment| !self.title_mentions(attachment));
        untold.map(|attachment| format!(" + {}", attachment.plain_name())).collect()
    }

    /// Its title, which says what size it was made for even if that is Medium.
    pub fn sized_title(&self) -> String {
        format!("{} {}", self.made_for(), Self { size: Size::Medium, ..self.clone() }.title())
    }

    /// The title of `qty` units: `Greatsword ×2`.
    pub fn label_of(&self, qty: u32) -> String {
        with_count(&self.title(), qty.into())
    }

    pub fn label(&self) -> String {
        self.label_of(self.qty)
    }
}
