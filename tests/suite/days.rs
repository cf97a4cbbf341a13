//! Section 10: the pace, days on the road, and provisioning for them.

use packmule::balance::ShoppingList;
use packmule::model::{Edit, Game, Journey, Loads, Owner, Party, PurseAmount, Terrain, Trip};
use packmule::store::to_ron;
use serde_json::json;

use crate::support::arbitrary::{self, one_of};
use crate::support::{ByName, Home, Successes, assert_has, for_seeds, party, solo};

fn travel(party: &Party, trip: Trip) -> (Party, Journey) {
    let outcome = party.attempt(Edit::Travel(trip)).unwrap();
    (outcome.party.clone(), outcome.journey().unwrap().clone())
}

fn days(party: &Party, days: u32) -> (Party, Journey) {
    travel(party, Trip::Days(days, Terrain::Normal))
}

#[test]
fn a_day_covers_four_fifths_of_a_mile_for_each_foot_of_speed() {
    // Player Core, p. 438.
    let table = [(10, 8), (15, 12), (20, 16), (25, 20), (30, 24), (35, 28), (40, 32), (60, 48)];
    for (speed, miles) in table {
        assert_eq!(days(&solo(&format!("speed: {speed}"), ""), 1).1.miles.rounded(), miles);
    }
    let miles = |trip| travel(&solo("", ""), trip).1.miles.to_string();
    assert_eq!(miles(Trip::Days(3, Terrain::Difficult)), "30");
    assert_eq!(miles(Trip::Days(3, Terrain::Greater)), "20");
    assert_eq!(miles(Trip::Days(1, Terrain::Greater)), "6.7");
    assert_eq!(miles(Trip::Rest(3)), "0");
    assert_eq!(miles(Trip::Miles(41, Terrain::Normal)), "60");
    assert_eq!(miles(Trip::Miles(40, Terrain::Normal)), "40");
    let dragging = solo("", r#"(item: "chest", carry: Dragged)"#);
    assert_eq!(days(&dragging, 1).1.miles.rounded(), 4, "50 feet a minute is a Speed of 5");
}

#[test]
fn the_pace_rises_on_the_day_after_the_load_falls() {
    // 5 Bulk and ten L is 6, and encumbered, until a week's rations are gone.
    let party = solo("", r#"(item: "longsword", qty: 5), (item: "rations", qty: 10, used: 4)"#);
    assert_eq!(days(&party, 5).1.miles.rounded(), 3 * 12 + 2 * 20);
}

#[test]
fn a_creature_eats_its_own_then_the_partys_then_loot_then_anothers() {
    let party = party(
        r#"creatures: [(name: "A"), (name: "B", eats: 0, items: [(item: "rations", note: "b")]),
            (name: "Mule", role: Mount, items: [(item: "rations", belongs: Loot, note: "loot"),
                (item: "rations", note: "party"), (item: "rations", owner: "A", note: "own")]),
            (name: "Cy", away: true, items: [(item: "rations", note: "away")])],
        places: [(name: "Inn", items: [(item: "rations", owner: "A", note: "inn")])]"#,
    );
    let uneaten = |count| {
        let (after, _) = days(&party, count);
        let notes =
            after.holders().flat_map(|holder| holder.all_stacks()).map(|stack| stack.note.clone());
        notes.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(uneaten(7), "b loot party away inn");
    assert_eq!(uneaten(14), "b loot away inn");
    assert_eq!(uneaten(21), "b away inn");
    assert_eq!(uneaten(99), "away inn");
    assert_eq!(Loads::of(&party).food_days(), Some(28));
}

const TRIO: &str = r#"(rules: (needs: [(item: "torch", amount: 4), (item: "waterskin", per: Member)]),
    creatures: [
        (name: "Ansa", items: [(item: "rations", qty: 3), (item: "magic-wand-1st-rank-spell", used: 1),
            (item: "torch", qty: 10), (item: "waterskin", qty: 2), (item: "gp", qty: 20)]),
        (name: "Bo"), (name: "Wolf", role: Mount, eats: 2)])"#;

#[test]
fn travel_prints_who_goes_hungry_and_writes_only_when_asked() {
    let home = Home::with("p.ron", TRIO);
    assert_eq!(home.json("report p.ron")["food_days"], 5);
    // 21 days of food feed four mouths for 5 days, and Ansa on the sixth.
    let expected = json!({"days": 12, "miles": 240, "eaten": 21,
        "hungry": [{"name": "Ansa", "from_day": 7}, {"name": "Bo", "from_day": 6}, {"name": "Wolf", "from_day": 6}],
        "short": [{"item": "torch", "from_day": 3}, {"item": "waterskin", "from_day": 2}]});
    assert_eq!(home.json("travel p.ron --days 12"), expected);
    assert_eq!(home.json("travel p.ron --miles 221")["days"], 12);
    assert_eq!(home.json("travel p.ron --days 1 --terrain GREATER")["miles"], 6.67);
    assert_has(
        home.run(&["travel", "p.ron", "--days", "12"]).1,
        "Bo and Wolf go hungry from day 6.",
    );
    assert_eq!(home.read("p.ron"), TRIO);

    assert_eq!(home.json("travel p.ron --days 12 --write"), expected);
    let gear = &home.json("report p.ron")["holders"][0]["items"];
    assert_eq!([&gear[0]["uses_left"], &gear[1]["uses_left"], &gear[1]["qty"]], [1, 0, 2]);
    let entry = &home.json("ledger p.ron")["entries"][1];
    assert_eq!((&entry["kind"], &entry["changes"][0]["worth"]), (&json!("used"), &json!(-130)));
    assert_has(
        &entry["text"],
        "The party travelled 240 miles in 12 days, and used 21 days of Rations",
    );
}

#[test]
fn a_journey_that_cannot_be_made_is_refused() {
    let home = Home::with("p.ron", r#"(creatures: [(name: "A", speed: 0)])"#);
    for (flags, why) in [
        ("--days 0", "from 1 to 10,000 days"),
        ("--days 10001", "from 1 to 10,000 days"),
        ("--miles 5", "gets nowhere"),
        ("--days 2 --terrain swamp", "unknown terrain"),
        ("--days 2 --provision Zed", "Zed"),
        ("--write", "--days"),
    ] {
        let args: Vec<&str> = ["travel", "p.ron"].into_iter().chain(flags.split(' ')).collect();
        let (code, _, errors) = home.run(&args);
        assert_eq!(code, 2, "{flags}");
        assert_has(errors, why);
    }
}

#[test]
fn a_vehicle_goes_at_its_teams_pace_or_its_own_or_is_stranded() {
    let state = |rider: &str, mule: &str, cart: &str| {
        let party = party(&format!(
            r#"creatures: [(name: "A", {rider}), (name: "Mule", role: Mount, speed: 40, {mule})],
                vehicles: [(name: "Cart", {cart})]"#
        ));
        let loads = Loads::of(&party);
        let cart = party.stats("Cart");
        assert_eq!(loads.problems().count(), 0);
        let notes: Vec<_> = cart.warnings().map(|warning| warning.code).collect();
        format!("{} {notes:?} {}", loads.pace().unwrap(), loads.food())
    };
    let rides = r#"borne: Riding("Cart")"#;
    let away = "away: true";
    let food = r#"items: [(item: "rations")]"#;
    let pulled = format!(r#"pulled_by: ["Mule"], {food}"#);
    assert_eq!(state(rides, "", &pulled), "40 ft (Mule) [] 7");
    assert_eq!(state(rides, away, "speed: 60"), "60 ft (Cart) [] 0");
    assert_eq!(state("", "", &format!("speed: 20, {food}")), "20 ft (Cart) [] 7");
    assert_eq!(state("", "", ""), "25 ft (A) [] 0");
    assert_eq!(state("", "", food), r#"25 ft (A) ["stranded"] 0"#);
    assert_eq!(state("", away, &pulled), r#"25 ft (A) ["stranded"] 0"#);
    assert_eq!(state(rides, "", food), r#"0 ft (Cart is stranded) ["stranded"] 7"#);
}

#[test]
fn a_stranded_carts_food_is_eaten_only_by_those_who_stay() {
    let party = party(
        r#"creatures: [(name: "A")], vehicles: [(name: "Cart", items: [(item: "rations")])]"#,
    );
    assert_eq!([days(&party, 2).1.eaten, travel(&party, Trip::Rest(2)).1.eaten], [0, 2]);
}

#[test]
fn provisioning_buys_what_is_lacking_and_fills_what_is_empty() {
    let home = Home::with(
        "p.ron",
        &TRIO.replace(r#""waterskin", qty: 2"#, r#""waterskin", qty: 2, used: 2"#),
    );
    let (code, out, _) =
        home.run(&["travel", "p.ron", "--days", "8", "--provision", "ansa", "--write"]);
    assert_eq!(code, 0);
    // 11 days of food are 2 weeks at 40 cp; 22 torches are 1 cp each, and 14 waterskins 5.
    assert_has(out, "Ansa paid 1 gp 7 sp 2 cp");
    let journey = home.json("travel p.ron --days 8");
    assert_eq!([&journey["hungry"], &journey["short"]], [&json!([]); 2]);
    assert_eq!(home.json("ledger p.ron")["entries"][1]["kind"], "bought");
    let again = home.run(&["travel", "p.ron", "--days", "8", "--provision", "fund"]);
    assert_has(again.2, "has all that it needs for 8 days");
}

#[test]
fn provisions_that_nobody_has_room_for_are_counted_in_mules() {
    let refusal = |rules: &str, days| {
        let party = party(&format!(
            r#"rules: ({rules}), creatures: [(name: "A", items: [(item: "longsword", qty: 5)])]"#
        ));
        ShoppingList::for_days(days, &party, &Loads::of(&party))
            .err()
            .map(|refusal| refusal.to_string())
    };
    assert_eq!(refusal("", 63), None, "nine L fit");
    assert_has(refusal("", 64).unwrap(), "it would take 1 more mule");
    // A mule carries 18 Bulk, and counts a greatsword in full.
    assert_has(
        refusal(r#"needs: [(item: "greatsword")]"#, 20).unwrap(),
        "it would take 3 more mules",
    );
}

#[test]
fn provisions_feed_everyone_and_slow_nobody() {
    let mut successes = Successes::default();
    for_seeds(60, |rng| {
        let party = arbitrary::supplied(rng, Game::Pathfinder);
        let length = rng.u32(1..40);
        let loads = Loads::of(&party);
        let Ok(provisions) = ShoppingList::for_days(length, &party, &loads) else { return };
        let paid = provisions.paid(vec![PurseAmount::new(Owner::Party, Default::default())]);
        let outcome = party.attempt(Edit::Batch(paid)).unwrap();
        assert!(outcome.worsened.is_empty());
        assert!(
            loads.all().iter().zip(outcome.loads.all()).all(|(was, is)| is.status <= was.status)
        );
        let (_, journey) = days(&outcome.party, length);
        assert_eq!((journey.hungry, journey.short), (vec![], vec![]));
        successes.count("fed");
    });
    successes.assert_at_least(20, "fed");
}

#[test]
fn many_days_at_once_are_one_day_many_times_and_nothing_is_eaten_that_did_not_travel() {
    let mut successes = Successes::default();
    for_seeds(120, |rng| {
        let party = arbitrary::supplied(rng, Game::Pathfinder);
        let length = rng.u32(2..25);
        let terrain = one_of(rng, &[Terrain::Normal, Terrain::Difficult, Terrain::Greater]);
        let (at_once, whole) = travel(&party, Trip::Days(length, terrain));
        let mut by_day = party.clone();
        let mut sum = Journey::default();
        for day in 1..=length {
            let (next, one) = travel(&by_day, Trip::Days(1, terrain));
            by_day = next;
            sum.miles = sum.miles + one.miles;
            sum.eaten += one.eaten;
            let is_new = |(who, _): &&(_, u32)| sum.hungry.iter().all(|(known, _)| known != who);
            let hungry: Vec<_> =
                one.hungry.iter().filter(is_new).map(|&(who, _)| (who, day)).collect();
            sum.hungry.extend(hungry);
        }
        sum.hungry.sort_by_key(|&(who, _)| party.position(who));
        assert_eq!(to_ron(&at_once), to_ron(&by_day));
        assert_eq!((whole.miles, whole.eaten, &whole.hungry), (sum.miles, sum.eaten, &sum.hungry));

        let (before, after) = (Loads::of(&party), Loads::of(&at_once));
        assert_eq!(before.food() - after.food(), whole.eaten);
        let first = whole.hungry.iter().map(|&(_, day)| u64::from(day)).min();
        let runs_out = before.food_days().map(|days| days + 1).filter(|&day| day <= length.into());
        assert_eq!(first, runs_out);
        for (was, is) in before.all().iter().zip(after.all()) {
            let holder = was.holder();
            if holder.away || holder.is_place() || was.is_stranded() {
                assert_eq!(was.value(), is.value(), "{}", holder.name);
                successes.count(if was.is_stranded() { "stranded" } else { "behind" });
            }
        }
        successes.count(if whole.hungry.is_empty() { "fed" } else { "hungry" });
    });
    successes.assert_at_least(15, "fed hungry stranded behind");
}

#[test]
fn two_needs_of_one_item_draw_on_the_same_stock() {
    let party = party(
        r#"rules: (needs: [(item: "torch", per: Member), (item: "torch", amount: 2, per: Mount)]),
        creatures: [(name: "A", items: [(item: "torch", qty: 7)]), (name: "Mule", role: Mount)]"#,
    );
    // Three go each day. On the third the member has the last, and the mule none.
    let (after, journey) = days(&party, 5);
    assert_eq!((after.gear("A"), journey.short), (String::new(), vec![(0, 4), (1, 3)]));
}

#[test]
fn nothing_is_paid_for_that_is_not_packed() {
    // No plan moves a container.
    let party = party(r#"rules: (needs: [(item: "sack")]), creatures: [(name: "A")]"#);
    let refusal = ShoppingList::for_days(2, &party, &Loads::of(&party)).err().unwrap();
    assert_has(refusal, "Sack ×2 of that nobody has room for");
}
