//! Reading what a thing passes for from a remark such as `looks like a spacious pouch`.

use std::sync::Arc;

use super::piece::Piece;
use crate::catalog::Catalog;
use crate::model::Item;

const WAYS_TO_SAY_IT: [&str; 6] =
    ["looks like ", "look like ", "appears to be ", "appears as ", "disguised as ", "passes for "];
/// Words that may come before one of those, or before the name that follows it.
const LEADS: [&str; 8] = ["but ", "that ", "which ", "it ", "they ", "is ", "are ", "just "];
const ARTICLES: [&str; 7] = ["a ", "an ", "the ", "ordinary ", "normal ", "regular ", "mundane "];

fn without_start<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    let start = starts
        .iter()
        .find(|start| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))?;
    Some(text[start.len()..].trim_start())
}

fn without_any<'a>(text: &'a str, starts: &[&str]) -> &'a str {
    std::iter::successors(Some(text), |text| without_start(text, starts)).last().unwrap_or(text)
}

impl Piece {
    /// Removes the remark that names a catalog item which it passes for, and returns that item. Only
    /// a catalog's thing or an unidentified one has a disguise: a statue that looks like a dagger
    /// is only being described.
    pub fn take_disguise(&mut self, catalog: &Catalog) -> Option<Arc<Item>> {
        if self.known.is_none() && !self.is_unidentified {
            return None;
        }
        let disguise = |remark: &String| {
            let name = without_start(without_any(remark, &LEADS), &WAYS_TO_SAY_IT)?;
            let item =
                catalog.recognise(without_any(name, &ARTICLES).trim_end_matches('.'))?.stack.item;
            (item.coin.is_none() && self.item() != Some(&item)).then_some(item)
        };
        let (index, item) = self
            .remarks
            .iter()
            .enumerate()
            .find_map(|(index, remark)| Some((index, disguise(remark)?)))?;
        self.remarks.remove(index);
        Some(item)
    }
}
