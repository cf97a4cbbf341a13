//! Asking who pays the fee for work on an item, before the work is done.

use std::rc::Rc;

use super::bills::bill_form;
use super::catalog;
use super::commit::attempt_request;
use crate::campaign::{Payers, Request, fee_payer};
use crate::model::Fee;
use crate::text::{as_sentence_start, capitalised};
use crate::tui::state::App;
use crate::tui::widgets::Menu;

pub fn menu(app: &App, fee: Fee, request: Request) -> Menu<App> {
    let party = app.party();
    let worth = app.worth();
    let purse = fee_payer(&fee, app.panes.holder(), party, &worth);
    let payers = Payers::One(purse);
    let has = worth.money(purse.owner);
    let work = capitalised(fee.work.clone());
    let price = fee.price;
    let doing = |request: Request| {
        move |app: &mut App| {
            attempt_request(app, request);
            catalog::search_afresh(app);
        }
    };
    let mut menu =
        Menu::new("Pay for it?", vec![format!("{work} costs {}.", price.show(party.game))]);
    if has >= price {
        let label = format!(
            "{} pays, of {}",
            as_sentence_start(party.owner_name(purse.owner).as_purse().into()),
            has.show(party.game)
        );
        menu = menu.choice('p', &label, doing(request.clone().paying(&fee, payers.dues(price))));
    }
    let free = doing(request.clone().free_of(&fee));
    let make_edits = Rc::new(move |payers: &Payers, total, _: &_| {
        Ok(fee.paid(&request.edit, payers.dues(total)))
    });
    let form = bill_form(work, app, payers, Some(price), make_edits);
    let menu = menu.choice('o', "Choose the purse or the sum…", |app: &mut App| app.open(form));
    menu.choice('n', "No charge", free).with_cancel()
}
