//! The one-line form for a bill or a purchase, and the offer of a loan to whoever cannot pay.

use std::rc::Rc;

use super::commit::{attempt_request, send};
use super::{catalog, fields};
use crate::campaign::{Loans, Payers, Request, present_members};
use crate::model::{Edit, Money, Owner, Party, Purse, Refusal};
use crate::text::{as_sentence_start, joined_with_and};
use crate::tui::state::App;
use crate::tui::widgets::{Field, Fields, Form, Menu, Objection};

/// Makes the edits for these payers paying this amount.
pub type MakeEdits = Rc<dyn Fn(&Payers, Money, &Party) -> Result<Vec<Edit>, Refusal>>;

pub fn bill_form(
    title: String,
    app: &App,
    usual: Payers,
    price: Option<Money>,
    make_edits: MakeEdits,
) -> Form<App> {
    let all = present_members(app.party());
    let near = app.panes.holder();
    let mut fields = Fields::default();
    let one = |(words, owner)| (words, Some(Payers::One(Purse { owner, near })));
    let several = [
        (format!("evenly by all {}", all.len()), Some(Payers::Evenly(all.clone()))),
        (format!("each of all {}", all.len()), Some(Payers::Each(all.clone()))),
        ("some of them…".into(), None),
    ];
    let several = several.into_iter().filter(|_| all.len() > 1);
    let options = fields::purses(app).into_iter().map(one).chain(several);
    let owner_digit = fields::owner_digits(app);
    let digit = |payers: &Option<Payers>| match payers {
        Some(Payers::One(purse)) => owner_digit(purse.owner),
        _ => None,
    };
    let is_usual = |payers: &Option<Payers>| payers.as_ref() == Some(&usual);
    let payers = fields.add(Field::numbered("Purse", options, is_usual, digit));
    let amount = fields::add_amount(&mut fields, "Total", price, app.party().game);
    let note = fields.add(fields::note(""));
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let amount = fields.get(&amount)?;
        let note = fields.get(&note)?;
        match fields.get(&payers)? {
            Some(payers) => submit_payment(app, make_edits(&payers, amount, app.party())?, note),
            None => {
                app.open(payers_form(app, amount, note, make_edits.clone()));
                Ok(())
            }
        }
    });
    form.inline()
}

fn payers_form(app: &App, amount: Money, note: String, make_edits: MakeEdits) -> Form<App> {
    let all = present_members(app.party());
    let mut fields = Fields::default();
    let ways = [("evenly between them".into(), false), ("by each of them".into(), true)];
    let is_each = fields.add(Field::choice("It is paid", ways, |_| true));
    let members =
        fields::purses(app).into_iter().filter(|purse| matches!(purse.1, Owner::Member(_)));
    let flag = |(words, owner): (String, _)| {
        (fields.add(Field::flag(&words, all.contains(&owner))), owner)
    };
    let members: Vec<_> = members.map(flag).collect();
    let title = format!("Who pays {}?", amount.show(app.party().game));
    Form::new(title, fields, move |fields, app: &mut App| {
        let pays = members.iter().filter(|(pays, _)| fields.get(pays).unwrap_or(false));
        let payers: Vec<Owner> = pays.map(|&(_, member)| member).collect();
        if payers.is_empty() {
            return Err(Refusal::new("Somebody has to pay").into());
        }
        let how = if fields.get(&is_each)? { Payers::Each } else { Payers::Evenly };
        submit_payment(app, make_edits(&how(payers), amount, app.party())?, note.clone())
    })
}

/// Submits the edits. If anyone is short of money, the form stays open under an offer of a loan.
fn submit_payment(app: &mut App, edits: Vec<Edit>, note: String) -> Result<(), Objection> {
    send(app, app.request(Edit::Batch(edits)).with_fee_settled().noted(note))?;
    catalog::search_afresh(app);
    Ok(())
}

/// The offer of a loan. It opens over the bill's form, which closes once a loan is taken.
pub fn loan_menu(app: &App, loans: &Loans, request: &Request) -> Menu<App> {
    let party = app.party();
    let short = |&(owner, by): &(Owner, Money)| {
        format!("{} is {} short", party.owner_name(owner).as_purse(), by.show(party.game))
    };
    let text = as_sentence_start(joined_with_and(loans.short.iter().map(short)) + ".");
    let digit = fields::owner_digits(app);
    let mut menu = Menu::new("Borrow it?", vec![text]);
    for &(lender, spare) in &loans.lenders {
        let Some(key) = digit(lender).or((lender == Owner::Party).then_some('f')) else { continue };
        let label = format!(
            "Borrow from {} ({} to spare)",
            party.owner_name(lender).as_purse(),
            spare.show(party.game)
        );
        let request = loans.borrowed_from(lender, request);
        menu = menu.choice(key, &label, move |app: &mut App| {
            app.layers.pop();
            attempt_request(app, request);
            catalog::search_afresh(app);
        });
    }
    menu.with_cancel()
}
