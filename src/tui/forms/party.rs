//! A new party, the house rules, and the catalog's filter.

use strum::VariantArray;

use super::money;
use crate::catalog::{Ends, Filter};
use crate::model::{Category, Edit, Game, Limit, Party, Rules};
use crate::tui::dialog::{Action, Leave};
use crate::tui::form::{Field, Form};

pub fn new(game: Game) -> Form {
    Form::new(
        "New party",
        vec![Field::text("Name", "New party"), Field::word("Game", game)],
        |form, _| Ok(Action::Leave(Leave::New(Party::new(form.text("Name"), form.word("Game"))))),
    )
}

pub fn rules(party: &Party) -> Form {
    let fields = vec![
        Field::text("Name", &party.name),
        Field::word("Gravity", party.rules.gravity).hint("limits: half, double, ten times"),
        Field::flag("Coins count", party.rules.count_coins).hint("1 Bulk for each 1,000"),
        Field::flag("Riders count", party.rules.count_riders).hint("on their mounts and vehicles"),
        Field::text("Note", &party.note),
    ];
    let form = Form::new(format!("This {} party", party.game), fields, |form, _| {
        let rules = Rules {
            gravity: form.word("Gravity"),
            count_coins: form.flag("Coins count"),
            count_riders: form.flag("Riders count"),
        };
        Ok(Action::Decree(Edit::Configure {
            name: form.text("Name").into(),
            rules,
            note: form.text("Note").into(),
        }))
    });
    form.starting_at("Gravity")
}

pub fn filter(filter: &Filter, game: Game) -> Form {
    let categories = Category::VARIANTS.iter().map(Category::to_string);
    let kinds: Vec<String> = ["any".into()]
        .into_iter()
        .chain(categories)
        .chain(["Kit", "Animal", "Vehicle"].map(String::from))
        .collect();
    let kind = kinds.iter().position(|kind| Some(kind) == filter.kind.as_ref()).unwrap_or(0);
    let (levels, prices) = (filter.level, filter.price);
    let fields = vec![
        Field::choice("Category", kinds, kind),
        Field::optional("Highest level", levels.1, "any"),
        Field::optional("Highest Price", prices.1.map(|price| price.show(game)), "any"),
        Field::optional("Lowest level", levels.0, "any"),
        Field::optional("Lowest Price", prices.0.map(|price| price.show(game)), "any"),
    ];
    Form::new("Filter the catalog", fields, move |form, _| {
        let level = |label| form.number(label, Limit::Number("level"));
        Ok(Action::Filter(Filter {
            kind: (form.index("Category") > 0).then(|| form.text("Category").into()),
            level: Ends(level("Lowest level")?, level("Highest level")?),
            price: Ends(
                form.read("Lowest Price", money(game))?,
                form.read("Highest Price", money(game))?,
            ),
        }))
    })
}
