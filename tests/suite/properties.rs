//! What holds for every party.

use packmule::model::{Coin, Coinage, Edit, Explanation, Found, Load, Loads, Money, Value};
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::{self, one_of};
use crate::support::{for_seeds, units};

fn standings(loads: &Loads) -> Vec<String> {
    let standing = |figures: &packmule::model::Figures| {
        let problems: Vec<_> = figures.problems().map(|problem| &problem.message).collect();
        format!("{} {:?} {:?} {problems:?}", figures.load, figures.limits, figures.value())
    };
    loads.all().iter().map(standing).collect()
}

#[test]
fn no_move_split_or_merge_changes_the_units_or_the_value() {
    for_seeds(300, |rng| {
        let mut party = arbitrary::party(rng);
        let mut loads = Loads::of(&party);
        let (had, worth) = (units(&party), loads.value());
        for _ in 0..25 {
            let edit = arbitrary::shuffle(rng, &party);
            if let Ok(outcome) = party.apply(&loads, &edit) {
                (party, loads) = (outcome.party, outcome.loads);
                assert_eq!((units(&party), loads.value()), (had.clone(), worth), "{edit:?}");
                assert_eq!(standings(&loads), standings(&Loads::of(&party)), "{edit:?}");
            }
        }
    });
}

#[test]
fn saving_then_loading_gives_the_same_party() {
    for_seeds(300, |rng| {
        let mut party = arbitrary::party(rng);
        for _ in 0..8 {
            let outcome = party.apply(&Loads::of(&party), &arbitrary::shuffle(rng, &party));
            party = outcome.map_or(party, |outcome| outcome.party);
        }
        let loaded = parse(&to_ron(&party), "saved").unwrap();
        assert_eq!(to_ron(&loaded), to_ron(&party));
        assert_eq!(units(&loaded), units(&party));
        assert_eq!(standings(&Loads::of(&loaded)), standings(&Loads::of(&party)));
    });
}

#[test]
fn value_changes_by_exactly_the_amount_paid_or_received() {
    for_seeds(1000, |rng| {
        let party = arbitrary::party(rng);
        let (loads, holder) = (Loads::of(&party), one_of(rng, &party.holders));
        let amount = Money(rng.u128(0..=holder.purse().0 * 5 / 4 + 10));
        let (coinage, worth) = (Coinage { purse: holder.id, amount }, loads.value());
        let after = |edit| party.apply(&loads, &edit).ok().map(|outcome| outcome.loads.value());
        assert_eq!(after(Edit::Receive(coinage)), Some(worth + amount.into()));
        let paid = after(Edit::Pay(coinage)).map(|left| left + Value::from(amount));
        assert_eq!(paid, (amount <= holder.purse()).then_some(worth));
        for edit in [Edit::Split(coinage), Edit::ChangeUp(holder.id, Coin::Pp)] {
            assert_eq!(after(edit).unwrap_or(worth), worth);
        }
    });
}

#[test]
fn an_explanations_lines_add_up_to_the_load() {
    let sum = |explanation: Option<Explanation>| {
        let lines = explanation.unwrap().lines;
        Load::of_light(
            lines.iter().filter_map(|line| line.amount).sum::<i128>().try_into().unwrap(),
        )
    };
    for_seeds(1000, |rng| {
        let party = arbitrary::party(rng);
        let loads = Loads::of(&party);
        for (holder, figures) in party.holders().zip(loads.all()) {
            assert_eq!(sum(Explanation::of_holder(&party, &loads, holder.id)), figures.load);
            for found in Found::all(holder).iter().filter(|found| found.stack.item.is_container()) {
                let fill = figures.fill(found.stack.id);
                assert_eq!(sum(Explanation::of_stack(&party, &loads, found)), fill);
            }
        }
    });
}
