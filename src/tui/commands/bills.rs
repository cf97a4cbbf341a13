//! The one-line form for a bill or a purchase, and the offer of a loan to whoever cannot pay.

use std::rc::Rc;

use super::commit::{attempt_request, send};
use super::{catalog, fields};
use crate::campaign::{Loans, Payers, Request, present_members};
use crate::model::{Downtime, Edit, Money, Owner, Party, Purse, PurseAmount, Refusal, Value};
use crate::text::number::with_separators;
use crate::text::{as_sentence_start, joined_with_and};
use crate::tui::state::App;
use crate::tui::widgets::{Field, Fields, Form, Menu, Objection};

/// Makes the edits for these payers paying this amount.
pub type MakeEdits = Rc<dyn Fn(&Payers, Money, &Party) -> Result<Vec<Edit>, Refusal>>;

/// An answer to who pays.
#[derive(Clone, PartialEq)]
enum Paying {
    By(Payers),
    /// The purse's UPBs pay as far as they go, and its credits pay the rest.
    InUpbs(Purse),
    /// Another form asks who.
    Some,
}

pub fn bill_form(
    title: String,
    app: &App,
    usual: Payers,
    price: Option<Money>,
    make_edits: MakeEdits,
) -> Form<App> {
    form(title, app, usual, price, make_edits, false)
}

/// Ends the title of a form for something that has a Price.
pub const HOW_TO_HAGGLE: &str = ": a total, or like 80%";

/// Like `bill_form`, for a thing that the buyer may have crafted.
pub fn purchase_form(
    title: String,
    app: &App,
    usual: Payers,
    price: Option<Money>,
    make_edits: MakeEdits,
) -> Form<App> {
    let how = if price.is_some() { HOW_TO_HAGGLE } else { "" };
    form(title + how, app, usual, price, make_edits, true)
}

fn paying_field(app: &App, usual: Payers) -> Field<Paying> {
    let party = app.party();
    let all = present_members(party);
    let near = app.panes.holder();
    let of_owner = |(words, owner): (String, Owner)| {
        let purse = Purse { owner, near };
        let upbs = Some(party.upbs(owner).0).filter(|&upbs| upbs > 0).map(|upbs| {
            let name = party.owner_name(owner);
            let words = format!("{} in UPBs ({})", name.as_purse_label(), with_separators(upbs));
            (words, Paying::InUpbs(purse))
        });
        [(words, Paying::By(Payers::One(purse)))].into_iter().chain(upbs)
    };
    let several = [
        (format!("evenly by all {}", all.len()), Paying::By(Payers::Evenly(all.clone()))),
        (format!("each of all {}", all.len()), Paying::By(Payers::Each(all.clone()))),
        ("some of them…".into(), Paying::Some),
    ];
    let several = several.into_iter().filter(|_| all.len() > 1);
    let options = fields::purses(app).into_iter().flat_map(of_owner).chain(several);
    let owner_digit = fields::owner_digits(app);
    let digit = |paying: &Paying| match paying {
        Paying::By(Payers::One(purse)) => owner_digit(purse.owner),
        _ => None,
    };
    let usual = Paying::By(usual);
    Field::numbered("Purse", options, |paying| *paying == usual, digit)
}

fn form(
    title: String,
    app: &App,
    usual: Payers,
    price: Option<Money>,
    make_edits: MakeEdits,
    may_be_crafted: bool,
) -> Form<App> {
    let mut fields = Fields::default();
    let paying = fields.add(paying_field(app, usual));
    let amount = fields::add_total(&mut fields, price, price, Value::rounded_up, app.party().game);
    let note = fields.add(fields::note(""));
    let is_crafted = may_be_crafted.then(|| fields.add(Field::flag("Crafted", false)));
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let amount = fields.get(&amount)?;
        let note = fields.get(&note)?;
        let mark = fields.get_or(&is_crafted, false)?.then_some(Edit::Downtime(Downtime::Crafted));
        let unmarked = make_edits.clone();
        let make_edits: MakeEdits = Rc::new(move |payers, amount, party| {
            Ok(unmarked(payers, amount, party)?.into_iter().chain(mark.clone()).collect())
        });
        let party = app.party();
        let edits = match fields.get(&paying)? {
            Paying::By(payers) => make_edits(&payers, amount, party)?,
            Paying::InUpbs(purse) => {
                let cashed = PurseAmount::new(purse, amount.min(party.upbs(purse.owner)));
                [vec![Edit::CashUpbs(cashed)], make_edits(&Payers::One(purse), amount, party)?]
                    .concat()
            }
            Paying::Some => {
                app.open(payers_form(app, amount, note, make_edits));
                return Ok(());
            }
        };
        submit_payment(app, edits, note)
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
