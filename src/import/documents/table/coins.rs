//! A row that is money: `Gold, 500`, `Coins, 1, 250 gp`, or figures under `gp` and `sp`.

use super::row::RowReader;
use crate::import::documents::titles::Title;
use crate::import::intake::Intake;
use crate::model::{Coin, Game, Money, Refusal};
use crate::phrase::{self, Piece};
use crate::report::spreadsheet::Heading;
use crate::text::name::unbracketed;

/// Reads the row's coins, or returns `None` if the row is not money.
pub fn read(row: &RowReader<'_>, intake: &mut Intake<'_>) -> Result<Option<Vec<Piece>>, Refusal> {
    let game = intake.game();
    let name = row.name().map(unbracketed);
    let is_any = name.is_none_or(phrase::names_money);
    let named = name.and_then(|name| Coin::named(name.trim_end_matches(':')));
    if let Some(coin) = named {
        intake.money_is_for(Game::of_coin(coin));
    }
    if named.is_none() && !is_any {
        return Ok(None);
    }
    if let Some(other) = named.map(Game::of_coin).filter(|&other| other != game) {
        intake.rows.pass_over(&row.cells.text(), format!("it is {other} money"));
        return Ok(Some(Vec::new()));
    }
    let by_column = row.coins(game)?.into_iter().filter(|&(_, amount)| amount > Money::ZERO);
    let by_column: Vec<Piece> =
        by_column.flat_map(|(coin, amount)| Piece::piles(amount, coin, game)).collect();
    if !by_column.is_empty() || name.is_none() {
        return Ok(Some(by_column).filter(|piles| !piles.is_empty()));
    }
    let coin = named.unwrap_or(game.standard_coin());
    let counted = row.read(Heading::Qty, |cell| {
        Money::parse_with_default_coin(cell.trim_matches(['x', '×']), game, coin)
    })?;
    let each = row.money(Title::Plain(Heading::Price), game)?;
    let total = row.money(Title::Total(Heading::Price), game)?;
    let one = Money(coin.worth());
    let amount = match (counted, total.or(each)) {
        (None, None) => {
            intake.rows.pass_over(&row.cells.text(), "it gives no amount of the coin");
            return Ok(Some(Vec::new()));
        }
        (Some(counted), None) => counted,
        (Some(counted), Some(value))
            if value == counted
                || value == Money::ZERO
                || (each == Some(one) && total.is_none()) =>
        {
            counted
        }
        (Some(counted), Some(value))
            if counted > one && total.is_none() && named.is_some() && value < counted =>
        {
            intake.rows.guess(format!(
                "the count of coins is kept, and not their value of {}",
                value.show(game)
            ));
            counted
        }
        (counted, Some(value)) => {
            if counted > Some(one) || coin != game.standard_coin() {
                intake.rows.guess(format!("the coins are taken to come to {}", value.show(game)));
            }
            value
        }
    };
    if named.is_none()
        && each.or(total).is_none()
        && row.cell(Heading::Qty).is_some_and(|cell| !cell.contains(char::is_alphabetic))
    {
        intake.rows.guess(format!("the coins are taken for {}", coin.id()));
    }
    Ok(Some(Piece::piles(amount, coin, game)))
}
