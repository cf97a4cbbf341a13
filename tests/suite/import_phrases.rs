//! The grammar of a phrase of loot, wherever it is written.

use packmule::catalog::Catalog;
use packmule::import::{ImportOptions, RowResult, dry_run, typed_loot};
use packmule::model::{Game, Money, Party, Stack};

use crate::support::arbitrary::one_of;
use crate::support::loot::{Account, alone, into};
use crate::support::{ByName, Successes, Ui, assert_has, data, for_seeds, source};

/// The expected values are model-labelled, from the catalog and the rules.
#[test]
fn lines_as_campaign_notes_have_them() {
    for row in csv::Reader::from_path(data("loot/lines.csv")).unwrap().into_records() {
        let row = row.unwrap();
        let mut worth = 0;
        let imported = alone(&row[1]);
        let holders = imported.party().holders();
        let mut stacks =
            holders.flat_map(|holder| holder.stacks.iter().map(|stack| (&holder.name, stack)));
        let column = |index: usize| row[index].split("; ");
        for (((name, qty), price), bulk) in column(2).zip(column(3)).zip(column(4)).zip(column(5)) {
            let price = qty.parse::<u128>().unwrap() * price.parse::<u128>().unwrap();
            if name.ends_with("(attached)") {
                // A rune covers the Price of a mundane weapon.
                worth = price.max(worth);
                continue;
            }
            worth += price;
            let (holder, stack) = stacks.next().unwrap_or_else(|| panic!("no {name}: {row:?}"));
            let owner = name.split_once(" @").and_then(|(_, rest)| rest.split(' ').next());
            assert_eq!(holder, owner.unwrap_or("Loot"), "{row:?}");
            assert_has(stack.label(), name.split(['(', ',', '@']).next().unwrap().trim());
            assert_eq!(stack.qty.to_string(), qty, "{row:?}");
            assert_eq!(stack.unidentified.is_some(), name.ends_with("unidentified"), "{row:?}");
            if bulk != "any" && stack.item.coin.is_none() {
                assert_eq!(stack.unit_bulk(false), bulk.parse().unwrap(), "{row:?}");
            }
        }
        assert_eq!((stacks.count(), imported.worth()), (0, worth), "{row:?}");
    }
}

#[test]
fn a_phrase_in_its_many_forms() {
    for (phrase, gear, cp) in [
        ("a dozen torches", "torch×12", 12),
        ("twenty-five arrows", "arrows×25", 25),
        ("a pair of daggers", "dagger×2", 40),
        ("3 vials of holy water", "holy-water×3", 900),
        ("100 feet of rope", "rope×2", 100),
        ("2 weeks of rations", "rations×2", 80),
        ("2 Bags of Holding", "spacious-pouch-type-i×2", 15_000),
        ("3 garnets worth 10 gp each", "garnet×3", 3000),
        ("3 idols, 100 gp total", "idols×3", 10_000),
        ("a pouch of 50 gp", "pouch[gp×50]", 5000),
        ("a backpack containing a rope and 2 torches", "backpack[rope torch×2]", 62),
        ("Gold: 1,200", "gp×1200", 120_000),
        ("142 gp, 300 sp", "gp×142 sp×300", 17_200),
        ("12gp 3sp 4cp", "gp×12 sp×3 cp×4", 1234),
        ("2.5 gp", "gp×2 sp×5", 250),
        ("longbow w/ 20 arrows", "longbow arrows×20", 620),
        ("wand of heal lvl 2", "magic-wand-2nd-rank-spell", 16_000),
        ("Credstick (350 credits)", "credstick credits×350", 350),
        ("longsword +1", "longsword{weapon-potency-1}", 3500),
        ("Longsword (+1, striking)", "longsword{weapon-potency-1 striking}", 10_000),
        ("striking +1 longsword", "longsword{weapon-potency-1 striking}", 10_000),
        ("healing potion, lesser x2", "healing-potion-lesser×2", 2400),
    ] {
        let imported = alone(phrase);
        assert_eq!((&*imported.party().gear("Loot"), imported.worth()), (gear, cp), "{phrase}");
    }
}

#[test]
fn a_remark_after_a_name_is_the_stacks_note() {
    for phrase in ["Dagger (from the ogre)", "Dagger - from the ogre", "Dagger: from the ogre"] {
        assert_eq!(alone(phrase).party().stack("Loot", "dagger").note, "from the ogre");
    }
}

#[test]
fn days_of_rations_that_are_not_whole_weeks_leave_one_begun() {
    let imported = alone("10 days of rations");
    let rations = imported.party().stack("Loot", "rations");
    assert_eq!((rations.qty, rations.used), (2, 14 - 10));
}

#[test]
fn a_treasure_paragraph_gives_its_loot_and_not_its_scenery() {
    let imported = alone(
        "Treasure: The iron chest under the bed is locked. It contains 230 sp, 45 gp, two moderate\n\
         healing potions, and a jade comb worth 15 gp. Behind the\n\
         bed is a niche with a +1 warhammer. The\n\
         baron offers 100 gp for the return of his seal.",
    );
    assert_eq!(
        imported.gear(),
        "Loot: sp×230 gp×45 healing-potion-moderate×2 jade-comb warhammer{weapon-potency-1}"
    );
    assert_eq!(imported.worth(), 2300 + 4500 + 2 * 5000 + 1500 + 3500);
    assert_has(imported.told(), "The baron offers 100 gp");
}

#[test]
fn a_name_is_never_taken_for_one_that_is_merely_close() {
    for name in ["Longswort", "Helaing Potion", "Dagger of the Nine Hells", "Rope Golem Eye"] {
        let imported = alone(name);
        assert_eq!(imported.summary.unmatched[0].name, name);
    }
}

#[test]
fn each_guess_is_said() {
    for (phrase, guess) in [
        ("5 pearls worth 500 gp", "500 gp is read as the total"),
        ("leather purse (4 gp, 7 sp)", "is taken for coins in it"),
        ("acid flask", "taken as Acid Flask (Lesser)"),
        ("Money: 350", "the coins are taken for gp"),
        ("Tamsin: a rope", "\"Tamsin\" is taken for a holder's name"),
        ("Longsword (5 gp)", "not the catalog's 1 gp"),
    ] {
        assert_has(alone(phrase).told(), guess);
    }
}

#[test]
fn every_name_in_the_catalog_reads_as_itself_with_a_count() {
    for game in [Game::Pathfinder, Game::Starfinder] {
        let catalog = Catalog::new(game);
        let is_plain = |item: &&std::sync::Arc<_>| {
            let item: &packmule::model::Item = item;
            item.coin.is_none() && catalog.item(&item.name).is_some_and(|other| other.id == item.id)
        };
        let items: Vec<_> = catalog.items().filter(is_plain).collect();
        let text: String = items.iter().map(|item| format!("- 2x {}\n", item.name)).collect();
        let imported = into(&Party::new("P", game), &text);
        let wrong = items.iter().zip(&imported.summary.rows).filter(|(item, row)| {
            let expected = Stack::new((**item).clone(), 2).value(game);
            !matches!(&row.result, RowResult::Things(all) if all[0].worth == expected && !all[0].is_new)
        });
        assert_eq!(wrong.map(|(item, _)| &*item.name).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn what_can_be_imported_can_be_typed() {
    let party = Party::default();
    let catalog = Catalog::new(Game::Pathfinder);
    for phrase in ["142 gp, 300 sp", "2 suits of chain mail", "a longbow with 30 arrows"] {
        let lot = typed_loot(phrase, &catalog, &party).unwrap();
        let labels = |stacks: &[Stack]| stacks.iter().map(Stack::label).collect::<Vec<_>>();
        assert_eq!(labels(&lot.stacks), labels(&alone(phrase).party().who("Loot").stacks));
    }
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.loot(&["142 gp, 300 sp", "3 idols worth 5 gp each"]);
    assert_eq!(ui.party().gear("A"), "gp×142 sp×300 idols×3");
    assert_eq!(ui.keys("u").party().gear("A"), "gp×142 sp×300");
}

/// Each `$` takes an amount that no other line has.
const WITH_MONEY: [&str; 33] = [
    "$",
    "- $",
    "- [x] $ and a rope",
    "Coins: $",
    "## Vault ($)",
    "**Total: $**",
    "- ~~$~~",
    "- ~~Rapier~~ $",
    "- Rapier ($)",
    "- Rapier (sold for $)",
    "- idol worth $, or $ to a collector",
    "- a purse ($, $)",
    "  - $",
    "  - Price: $",
    "We paid $ for rooms.",
    "The chest holds $ and a crown worth $.",
    "Tamsin owes Borrin $",
    "Tamsin: $",
    "> $ under the floor",
    "<!-- $ -->",
    "![$](hoard.png)",
    "[$](https://example.org)",
    "| Item | Price | Notes |\n|---|---|---|\n| Idol | $ | was $ |",
    "| Dagger | $ | $ |",
    "| Who | Share |\n|---|---|\n| Tamsin | $ |",
    "```\n$\n```",
    "```js\nlet fund = $\n```",
    "<div>$</div>",
    "Idol,1,$",
    "Rope; $",
    "- Rope <!-- $ --> ![$](a.png)",
    "| Item | Value |\n|---|---|\n| Idol ($) | $ |",
    "Item,Price,Sold for\nIdol,$,$",
];

const WITHOUT_MONEY: [&str; 12] = [
    "",
    "",
    "# Our loot",
    "## Sold",
    "## Recap",
    "### Tamsin",
    "Backpack:",
    "- Chest",
    "- a dagger",
    "---",
    "It was a long night",
    "- a ring with",
];

#[test]
fn an_amount_of_money_is_added_or_is_a_price_or_is_listed() {
    let mut successes = Successes::default();
    for_seeds(1000, |rng| {
        let mut text = String::new();
        let mut amounts = Vec::new();
        for _ in 0..rng.usize(1..9) {
            let lines = if rng.bool() { &WITH_MONEY[..] } else { &WITHOUT_MONEY[..] };
            let mut parts = one_of(rng, lines).split('$');
            text += parts.next().unwrap();
            for part in parts {
                // No sum of powers of two is another's, so what came in shows which are in it.
                amounts.push(1024 << amounts.len());
                text += &format!("{} cp{part}", amounts.last().unwrap());
            }
            text.push('\n');
        }
        let rehearsed = dry_run(&Party::default(), &[source(&text)], &ImportOptions::default());
        let Some(imported) = rehearsed.ok().filter(|imported| {
            !imported.summary.rows.iter().any(|row| matches!(row.result, RowResult::Fault(_)))
        }) else {
            return successes.count("refused");
        };
        let passed = imported.summary.rows.iter().flat_map(|row| &row.passed_over);
        let doubts = imported.summary.rows.iter().filter(|row| !row.doubts.is_empty());
        let doubts =
            doubts.flat_map(|row| row.doubts.iter().map(|(label, _)| label).chain([&row.text]));
        let passed: Vec<&String> = passed.map(|passed| &passed.text).chain(doubts).collect();
        for amount in amounts {
            let said = [format!("{amount} cp"), Money(amount).show(Game::Pathfinder)];
            let is_listed = said.iter().any(|said| passed.iter().any(|line| line.contains(said)));
            let is_in = imported.worth() & amount > 0;
            assert!(is_in || is_listed, "{amount} is lost in:\n{text}\n{}", imported.told());
            successes.count(if is_in { "added" } else { "listed" });
        }
        assert_eq!(imported.summary.incoming.worth.rounded_down().0, imported.worth(), "{text}");
    });
    successes.assert_at_least(500, "added listed");
}
