//! One line for a bill or a purchase: who pays it, and who lends to whoever is short.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::commit::{attempt, noted, offer};
use super::{catalog, fields};
use crate::model::{Coinage, Debt, Edit, Money, Owner, Party, Purse, Refusal};
use crate::text::{joined_with_and, opening};
use crate::tui::state::App;
use crate::tui::widgets::{Field, Fields, Form, Menu, Objection};

#[derive(Clone, PartialEq, Eq)]
pub enum Payers {
    One(Purse),
    Evenly(Vec<Owner>),
    /// The whole amount, each for themselves.
    Each(Vec<Owner>),
}

impl Payers {
    pub fn dues(&self, amount: Money) -> Vec<Coinage> {
        match self {
            Self::One(purse) => vec![Coinage::new(*purse, amount)],
            Self::Evenly(payers) => Coinage::evenly(amount, payers),
            Self::Each(payers) => payers.iter().map(|&payer| Coinage::new(payer, amount)).collect(),
        }
    }
}

pub fn all_present(party: &Party) -> Vec<Owner> {
    party.present_members().map(|member| Owner::Member(member.id)).collect()
}

/// What is done for this amount from these payers.
pub type Deal = Rc<dyn Fn(&Payers, Money, &Party) -> Result<Vec<Edit>, Refusal>>;

pub fn bill(
    title: String,
    app: &App,
    usual: Payers,
    price: Option<Money>,
    deal: Deal,
) -> Form<App> {
    let (all, near, mut fields) = (all_present(app.party()), app.panes.holder(), Fields::default());
    let one = |(words, owner)| (words, Some(Payers::One(Purse { owner, near })));
    let several = [
        (format!("evenly by all {}", all.len()), Some(Payers::Evenly(all.clone()))),
        (format!("each of all {}", all.len()), Some(Payers::Each(all.clone()))),
        ("some of them…".into(), None),
    ];
    let several = several.into_iter().filter(|_| all.len() > 1);
    let options = fields::purses(app).into_iter().map(one).chain(several);
    let payers = fields.add(Field::choice("Purse", options, |own| own.as_ref() == Some(&usual)));
    let amount = fields::add_amount(&mut fields, "Total", price, app.party().game);
    let note = fields.add(fields::note(""));
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let (amount, note) = (fields.get(&amount)?, fields.get(&note)?);
        match fields.get(&payers)? {
            Some(payers) => settle(app, deal(&payers, amount, app.party())?, note),
            None => {
                app.open(who_pays(app, amount, note, deal.clone()));
                Ok(())
            }
        }
    });
    form.inline()
}

fn who_pays(app: &App, amount: Money, note: String, deal: Deal) -> Form<App> {
    let (all, mut fields) = (all_present(app.party()), Fields::default());
    let ways = [("evenly between them".into(), false), ("by each of them".into(), true)];
    let is_each = fields.add(Field::choice("It is paid", ways, |_| true));
    let members = fields::purses(app).into_iter().filter(|own| matches!(own.1, Owner::Member(_)));
    let flag =
        |(words, own): (String, _)| (fields.add(Field::flag(&words, all.contains(&own))), own);
    let members: Vec<_> = members.map(flag).collect();
    let title = format!("Who pays {}?", amount.show(app.party().game));
    Form::new(title, fields, move |fields, app: &mut App| {
        let pays = members.iter().filter(|(pays, _)| fields.get(pays).unwrap_or(false));
        let payers: Vec<Owner> = pays.map(|&(_, member)| member).collect();
        if payers.is_empty() {
            return Err(Refusal::new("Somebody has to pay").into());
        }
        let how = if fields.get(&is_each)? { Payers::Each } else { Payers::Evenly };
        settle(app, deal(&how(payers), amount, app.party())?, note.clone())
    })
}

/// Does the deal. If anyone is short the form stays open, under an offer of a loan.
fn settle(app: &mut App, edits: Vec<Edit>, note: String) -> Result<(), Objection> {
    match app.document.preview(&noted(Edit::Batch(edits.clone()), note.clone())) {
        Ok(outcome) => {
            offer(app, outcome);
            catalog::search_afresh(app);
            Ok(())
        }
        Err(refusal) => {
            if let Some(menu) = loans(app, edits, note) {
                app.open(menu);
            }
            Err(refusal.into())
        }
    }
}

/// What each owner would have left once the dues of these edits were paid.
fn balances(app: &App, edits: &[Edit]) -> BTreeMap<Owner, i128> {
    let (worth, owners) = (app.worth(), app.party().owners());
    let mut left: BTreeMap<_, _> = owners.map(|own| (own, worth.money(own).signed())).collect();
    for edit in edits {
        if let Edit::Pay(dues) | Edit::Buy(_, _, dues) = edit {
            dues.iter()
                .for_each(|due| *left.entry(due.purse.owner).or_default() -= due.amount.signed());
        }
    }
    left
}

/// `None` unless someone is short, and someone else can lend all that is lacking.
fn loans(app: &App, edits: Vec<Edit>, note: String) -> Option<Menu<App>> {
    let (party, left) = (app.party(), balances(app, &edits));
    let short = party.owners().filter(|owner| left[owner] < 0);
    let short = short.map(|owner| Some((party.side(owner)?, Money(left[&owner].unsigned_abs()))));
    let short: Vec<_> = short.collect::<Option<_>>()?;
    let lacking: Money = short.iter().map(|&(_, amount)| amount).sum();
    let mut lenders: Vec<_> = (all_present(party).into_iter().zip('1'..='9'))
        .chain([(Owner::Party, 'f')])
        .filter(|(lender, _)| lacking > Money::ZERO && left[lender] >= lacking.signed())
        .collect();
    lenders.sort_by_key(|&(lender, _)| (lender != Owner::Party, -left[&lender]));

    let told = short.iter().map(|(who, by)| format!("{who} is {} short", by.show(party.game)));
    let text = opening(joined_with_and(told) + ".");
    let mut menu = lenders.first().map(|_| Menu::new("Borrow it?", vec![text]))?;
    for (lender, key) in lenders {
        let to = party.side(lender)?;
        let label = format!(
            "Borrow from {to} ({} to spare)",
            Money(left[&lender].unsigned_abs()).show(party.game)
        );
        let loan = |(from, amount): &(_, _)| {
            Edit::Borrow(Debt {
                from: Clone::clone(from),
                to: to.clone(),
                amount: *amount,
                note: note.clone(),
            })
        };
        let edit = Edit::Batch(short.iter().map(loan).chain(edits.iter().cloned()).collect());
        menu = menu.or(key, &label, move |app: &mut App| {
            app.layers.pop();
            attempt(app, &edit);
            catalog::search_afresh(app);
        });
    }
    Some(menu.or_cancel())
}
