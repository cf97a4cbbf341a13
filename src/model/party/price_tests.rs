//! What things cost and sell for (`docs/rules.md`, section 7).

use crate::catalog::Catalog;
use crate::model::units::{Game, Money};
use crate::testing::{party, solo};

#[test]
fn what_things_cost_and_sell_for() {
    for (items, buy, sell) in [
        (r#"(item: "longsword")"#, 100, 50),
        (r#"(item: "longsword", size: Large)"#, 200, 100),
        (r#"(item: "longsword", size: Large, price: "7 sp")"#, 70, 35),
        (r#"(item: "amethyst", qty: 2)"#, 1000, 1000),
        // Ten pieces of chalk are 1 cp: up to buy, down to sell.
        (r#"(item: "chalk", qty: 25)"#, 3, 1),
        (r#"(item: "backpack", contents: [(item: "gp")])"#, 110, 105),
        // 40 gp × (1 + 2/10)
        (r#"(item: "greatsword", material: ("cold-iron", Low))"#, 4800, 2400),
        // A shield has a figure of its own, and so do a buckler and a duskwood tower shield.
        (r#"(item: "steel-shield", material: ("cold-iron", Low))"#, 3400, 1700),
        (r#"(item: "buckler", material: ("cold-iron", Low))"#, 3000, 1500),
        (r#"(item: "tower-shield", material: ("duskwood", Standard))"#, 56_000, 28_000),
        // A level 1 potion is under the bar for keeping its Price at any size.
        (r#"(item: "healing-potion-minor", size: Large)"#, 800, 400),
    ] {
        let party = solo("", items);
        let stack = &party.holders[0].stacks[0];
        let sale = stack.sale_value_of(stack.qty, party.game).rounded_down();
        assert_eq!((stack.value(party.game).rounded_up().0, sale.0), (buy, sell), "{items}");
    }
}

#[test]
fn runes_cover_the_listed_price_of_mundane_arms_and_add_to_any_other() {
    for (item, runes, gp) in [
        (r#""longsword""#, "weapon-potency-1", 35),
        (r#""full-plate""#, "armor-potency-1 resilient", 500),
        // Gargantuan full plate is 8 × 30 gp, which is more than its rune's 160.
        (r#""full-plate", size: Gargantuan"#, "armor-potency-1", 240),
        (r#""longsword", qty: 3"#, "weapon-potency-1", 105),
        (r#""longsword", price: "10 gp""#, "weapon-potency-1", 45),
        (r#""longsword", material: ("silver", Low)"#, "weapon-potency-1", 44 + 35),
        (r#""steel-shield""#, "reinforcing-rune-minor", 2 + 75),
        // A fighter's fork is a +1 trident at 50 gp.
        (r#""fighters-fork""#, "striking", 50 + 65),
        (r#""fighters-fork""#, "weapon-potency-1", 50),
        (r#""handwraps-of-mighty-blows""#, "weapon-potency-1", 35),
        (r#""handwraps-of-mighty-blows""#, "weapon-potency-2 striking", 935 + 65),
    ] {
        let attached: String = runes.split(' ').map(|id| format!("(item: {id:?}),")).collect();
        let party = solo("", &format!("(item: {item}, attached: [{attached}])"));
        let value = party.holders[0].stacks[0].value(party.game);
        assert_eq!(value, Money(gp * 100).into(), "{item} {runes}");
    }
}

#[test]
fn in_starfinder_upgrades_and_grades_add_and_materials_have_their_own_prices() {
    let credits = |stack: &str| {
        let party = party(&format!(r#"game: Starfinder, places: [(name: "A", items: [{stack}])]"#));
        party.holders[0].stacks[0].value(party.game).rounded_up().0
    };
    let pistol = r#"item: "laser-pistol""#;
    let upgrade = r#"(item: "1-weapon-potency-crystal")"#;
    assert_eq!(
        credits(&format!("({pistol}, grade: Tactical, attached: [{upgrade}])")),
        credits(&format!("({pistol})")) + 350 + credits(upgrade)
    );
    // A standard aucturnite weapon is 9,200 credits, and a tenth more for its Bulk.
    let made = r#"material: ("aucturnite", Standard)"#;
    assert_eq!(credits(&format!(r#"(item: "knife", {made})"#)), 10_120);
    assert_eq!(credits(&format!(r#"(item: "projectile-ammo", {made})"#)), 920);
    assert_eq!(credits(&format!(r#"(item: "frag-grenade-commercial", {made})"#)), 2760);
    assert!(Catalog::new(Game::Pathfinder).recognise("aucturnite dagger").is_none());
}
