//! Offering the fee for work on an item, before the work is done.

use std::rc::Rc;

use super::bills::{Payers, bill};
use super::commit::{decree, noted};
use super::{catalog, trade};
use crate::model::{Edit, Fee, Owner, Purse};
use crate::text::{capitalised, opening};
use crate::tui::state::App;
use crate::tui::widgets::Menu;

/// Asks who pays, if the edit has a fee. If it has none, this does nothing and says so.
pub fn offer(app: &mut App, edit: &Edit) -> bool {
    let Some(fee) = Fee::of(edit, app.party()) else { return false };
    let purse = match (trade::usual_payer(app, fee.price), fee.owner) {
        (usual, owner @ Owner::Member(_)) => Purse { owner, ..usual },
        (usual, _) => usual,
    };
    let (game, payers, has) =
        (app.party().game, Payers::One(purse), app.worth().money(purse.owner));
    let (work, price) = (capitalised(fee.work.clone()), fee.price);
    let doing = |edit: Edit| {
        move |app: &mut App| {
            decree(app, &edit);
            catalog::search_afresh(app);
        }
    };

    let mut menu = Menu::new("Pay for it?", vec![format!("{work} costs {}.", price.show(game))]);
    if has >= price {
        let account = app.party().account(purse.owner);
        let label = format!("{} pays, of {}", opening(account.as_purse().into()), has.show(game));
        menu = menu.or('p', &label, doing(Edit::Batch(fee.paid(edit, payers.dues(price)))));
    }
    let free = doing(noted(edit.clone(), fee.work.clone()));
    let edit = edit.clone();
    let deal =
        Rc::new(move |payers: &Payers, total, _: &_| Ok(fee.paid(&edit, payers.dues(total))));
    let form = bill(work, app, payers, Some(price), deal);
    let menu = menu.or('o', "Choose the purse or the sum…", |app: &mut App| app.open(form));
    app.open(menu.or('n', "No charge", free).or_cancel());
    true
}
