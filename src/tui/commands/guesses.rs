//! Offering to replace an item of the party's own, whose Bulk was guessed, with the catalog's item
//! of that name.

use std::sync::Arc;

use super::commit::attempt_request;
use crate::catalog::Catalog;
use crate::model::{Edit, Holder, Item, Party, Stack, StackChange};
use crate::text::number::counted;
use crate::tui::state::{App, Tone};
use crate::tui::widgets::{Field, Fields, Form, Menu};

#[derive(Clone)]
struct CatalogMatch {
    guessed_item: Arc<Item>,
    /// One unit of what the catalog makes of the item's name.
    catalog_unit: Stack,
}

impl CatalogMatch {
    fn all(party: &Party) -> Vec<Self> {
        let catalog = Catalog::new(party.game);
        let replacement = |item: &Arc<Item>| {
            let known =
                catalog.recognise(&item.name).filter(|recognised| recognised.is_sure())?.stack;
            // An item with contents can only become a container. A built-in item cannot be used if
            // another of the party's own has its id.
            let hides = |other: &Arc<Item>| other.id == known.item.id && other.id != item.id;
            let fits =
                (known.item.is_container() || !item.is_container()) && known.item.coin.is_none();
            (fits && !party.own_items.iter().any(hides))
                .then(|| Self { guessed_item: item.clone(), catalog_unit: known })
        };
        party
            .own_items
            .iter()
            .filter(|item| item.guessed && !item.kept)
            .filter_map(replacement)
            .collect()
    }

    fn description(&self, party: &Party) -> String {
        let price = self.catalog_unit.value(party.game).rounded_down().show(party.game);
        let guess = self.guessed_item.bulk;
        let bulk = self.catalog_unit.unit_bulk(true);
        format!("{}: guessed {guess}; the catalog has Bulk {bulk}, {price}", self.guessed_item.name)
    }

    /// Changes the stack to the catalog's item. A size, material, grade or rune from the name is
    /// added only where the stack has none.
    fn apply(&self, stack: &mut Stack) {
        let known = self.catalog_unit.copy(1);
        stack.item = known.item;
        stack.name = stack.name.take().or(known.name);
        stack.material = stack.material.take().or(known.material);
        if stack.size == Default::default() {
            stack.size = known.size;
        }
        if stack.grade == Default::default() {
            stack.grade = known.grade;
        }
        let is_new = |rune: &Stack| {
            stack.attached.iter().all(|attachment| attachment.item.id != rune.item.id)
        };
        let runes: Vec<Stack> = known.attached.into_iter().filter(is_new).collect();
        stack.attached.extend(runes);
    }
}

/// Replaces the accepted items. The others are marked as kept, so that they are not offered again.
fn apply_answers(app: &mut App, answers: Vec<(CatalogMatch, bool)>) {
    let taken = |stack: &Stack| {
        answers.iter().find(|(replacement, is_taken)| {
            *is_taken && replacement.guessed_item.id == stack.item.id
        })
    };
    let stacks = app.party().holders().flat_map(Holder::all_stacks);
    let revise = |stack: &Stack| {
        let mut revised = stack.clone();
        taken(stack)?.0.apply(&mut revised);
        Some((stack.id, StackChange::between(stack, &revised)))
    };
    let revised: Vec<_> = stacks.filter_map(revise).collect();
    let define = |(CatalogMatch { guessed_item: item, catalog_unit: known }, is_taken): &(
        CatalogMatch,
        bool,
    )| match is_taken {
        true => Edit::RemoveItem { id: item.id.clone(), replacement: Some(known.item.clone()) },
        false => Edit::DefineItems(vec![Arc::new(Item { kept: true, ..Item::clone(item) })]),
    };
    let revise = (!revised.is_empty()).then_some(Edit::ChangeStacks(revised));
    let edit = Edit::Batch(revise.into_iter().chain(answers.iter().map(define)).collect());
    // The grade was only unknown, so there is no fee for improving it.
    attempt_request(app, app.request(edit).with_fee_settled());
    let took = answers.iter().filter(|(_, is_taken)| *is_taken).count();
    if app.status.tone() == Tone::Good {
        let kept = counted(answers.len() - took, "item");
        app.say(
            Tone::Good,
            format!("Took {took} from the catalog, and kept {kept} of the party's own"),
        );
    }
}

fn choice_form(replacements: Vec<CatalogMatch>) -> Form<App> {
    let mut fields = Fields::default();
    let flag = |replacement: CatalogMatch| {
        (fields.add(Field::flag(&replacement.guessed_item.name, true)), replacement)
    };
    let flags: Vec<_> = replacements.into_iter().map(flag).collect();
    Form::new("Take the catalog's?", fields, move |fields, app: &mut App| {
        let answer = |(flag, replacement): &(_, CatalogMatch)| {
            fields.get(flag).map(|is_taken| (replacement.clone(), is_taken))
        };
        apply_answers(app, flags.iter().map(answer).collect::<Result<_, _>>()?);
        Ok(())
    })
}

pub fn offer(app: &mut App) {
    let replacements = CatalogMatch::all(app.party());
    if replacements.is_empty() {
        return;
    }
    let all = |is_taken| {
        let answers =
            replacements.iter().map(|replacement| (replacement.clone(), is_taken)).collect();
        move |app: &mut App| apply_answers(app, answers)
    };
    let opening = ["The catalog now has what the party had to guess at.".into(), String::new()];
    let text = opening
        .into_iter()
        .chain(replacements.iter().map(|replacement| replacement.description(app.party())));
    let mut menu = Menu::new("Take the catalog's?", text.collect())
        .choice('y', "Take the catalog's", all(true))
        .choice('n', "Keep the party's own, and do not ask again", all(false));
    if replacements.len() > 1 {
        menu = menu
            .choice('c', "Choose which…", |app: &mut App| app.open(choice_form(replacements)));
    }
    app.open(menu);
}
