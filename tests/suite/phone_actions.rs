//! What a player can and cannot do from their phone, over HTTP with scripts off.

use packmule::model::{Edit, Money, PurseAmount};
use packmule::store::{parse, to_ron};

use crate::support::players::entries_seen;
use crate::support::served::Hosted;
use crate::support::{ByName, assert_has, assert_lacks, changing_holder, units};

const TABLE: &str = r#"version: 3, name: "The Company", creatures: [
    (name: "Ann", strength: 2, items: [(item: "gp", qty: 10), (item: "healing-potion-minor", qty: 3), (item: "dagger"),
        (item: "greatsword"), (item: "chain-shirt"), (item: "backpack", contents: [(item: "rope")]), (item: "torch", owner: "Bo")]),
    (name: "Bo", strength: -2, items: [(item: "gp", qty: 50), (item: "club"), (item: "longbow", carry: Held(1)), (item: "arrows", qty: 5, owner: "Ann")]),
    (name: "Cy", strength: -5), (name: "Horse", role: Mount, size: Large)],
    places: [(name: "Hoard", items: [(item: "gp", qty: 8), (item: "longsword")])]"#;

#[test]
fn a_page_has_the_whole_party_with_its_own_member_first() {
    let table = Hosted::of(TABLE);
    let page = table.phone("Bo").page().words();
    // A club, a longbow and 5 arrows against 5 - 2 and 10 - 2.
    assert_has(&page, "Bo · The Company Bo fine 3 / 3 (max 8)");
    let order = [
        "Purse 50 gp",
        "Hands Longbow, 1 hand free",
        "Club",
        "Unclaimed loot",
        "Ann fine",
        "Horse",
        "The last nights",
    ];
    assert!(order.map(|part| page.find(part).expect(part)).is_sorted(), "{page}");
}

#[test]
fn a_player_uses_draws_puts_away_stows_and_drops_their_own() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let drinking = ann.page().row("Healing Potion");
    assert_eq!(drinking.button, "Use");
    assert_eq!(table.send(&ann, &drinking).notice(), "Ann uses Healing Potion (Minor): 2 left.");
    assert_has(table.send(&ann, &ann.page().row("Greatsword")).words(), "Hands Greatsword Thing");
    assert_has(table.press(&ann, "Greatsword", "Put away").words(), "Hands 2 hands free");
    table.press(&ann, "Dagger", "Stow in Backpack");
    table.press(&ann, "Chain Shirt", "Take off");
    table.press(&ann, "Healing Potion", "Drop");
    let party = table.party();
    assert_eq!(
        party.gear("Ann"),
        "gp×10 healing-potion-minor backpack[rope dagger] torch greatsword chain-shirt"
    );
    assert!(!party.found("Ann", "chain-shirt").is_worn());
    assert_eq!(party.gear("Ground"), "healing-potion-minor");
}

#[test]
fn a_payment_comes_from_the_players_own_purse_and_the_ledger_says_whose_phone_made_it() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let paying = |amount| ann.page().button("Pay").with("amount", amount).with("note", "ale");
    assert_eq!(
        table.send(&ann, &paying("2 gp 5 SP")).notice(),
        "Ann paid 2 gp 5 sp and has 7 gp 5 sp."
    );
    for (amount, reason) in [
        ("8", "5 sp short of 8 gp"),
        ("0", "pays nothing"),
        ("-1 gp", "is not a number"),
        ("", "write it like"),
    ] {
        let reply = table.send(&ann, &paying(amount));
        assert_eq!(reply.status, 409);
        assert_has(reply.notice(), reason);
    }
    assert_has(
        table.send(&ann, &paying("1").with("note", &"x".repeat(101))).notice(),
        "at most 100",
    );

    let party = parse(&to_ron(table.party()), "saved").unwrap();
    assert_eq!(["Ann", "Bo"].map(|name| party.purse(name)), [750, 5000]);
    assert_eq!(
        party.ledger.last().unwrap().sentence_with_note(&party),
        "Ann paid 2 gp 5 sp, via Ann's phone (ale)"
    );
    assert_eq!(entries_seen(&party).last().unwrap(), "paid: Ann paid 2 gp 5 sp, via Ann's phone");
}

#[test]
fn a_use_from_a_phone_is_not_joined_to_the_keepers_entry() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    table.make(|party| Edit::Use(vec![party.stack("Ann", "healing-potion-minor").id], None));
    table.press(&ann, "Healing Potion", "Use");
    let entries = entries_seen(table.party());
    assert_eq!(
        entries[1..],
        [
            "used: Ann used Healing Potion (Minor)",
            "used: Ann used Healing Potion (Minor), via Ann's phone"
        ]
    );
}

#[test]
fn handing_over_shows_both_bars_first_and_cannot_be_forced() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let before = to_ron(table.party());
    let panel = ann.open("Greatsword").panel();
    // Ann has 3 Bulk of sword and shirt, and five light things and a backpack that ignores its rope.
    assert_has(panel.words(), "Bo encumbered 3 → 5 / 3 You 3+5L → 1+5L / 7 Give to Bo");
    assert_eq!(to_ron(table.party()), before);

    table.press(&ann, "Greatsword", "Give to Bo");
    assert_eq!(table.party().found("Bo", "greatsword").stack.owner, None);

    // Cy can carry 5 Bulk at most, and has 5.
    table.make(|party| Edit::Move(party.pick("Bo", "greatsword"), party.on("Cy")));
    table.make(|party| {
        Edit::Move([party.pick("Bo", "club"), party.pick("Bo", "longbow")].concat(), party.on("Cy"))
    });
    let panel = ann.open("Chain Shirt").panel();
    assert_has(panel.words(), "Cy Then Cy");
    assert!(!panel.buttons().contains(&"Give to Cy".into()));
    let forged = panel
        .button("Give to Bo")
        .with("to", &table.party().id("Cy").to_string())
        .with("force", "1");
    assert_eq!(table.send(&ann, &forged).status, 409);
    assert_lacks(table.party().gear("Cy"), "chain-shirt");
}

#[test]
fn a_thing_that_is_loaded_on_a_mount_stays_its_owners_and_is_fetched_back_to_its_place() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let before = table.party().gear("Ann");
    assert_has(
        table.press(&ann, "Rope", "Load on Horse").words(),
        "Yours, elsewhere Thing Bulk Price Arrows ×5 Bo",
    );
    assert_eq!(table.party().gear("Horse"), "rope");
    assert_eq!(
        table.phone("Bo").page().links().iter().filter(|(label, _)| label == "Rope").count(),
        0
    );
    assert_eq!(ann.open("Rope").panel().buttons(), ["Fetch"]);
    table.send(&ann, &ann.page().row("Rope"));
    assert_eq!(table.party().gear("Ann"), before);

    let some = ann.get(&(ann.page().link_to("Gold") + "&qty=4"));
    table.send(&ann, &some.panel().button("Give to Bo"));
    assert_eq!(["Ann", "Bo"].map(|name| table.party().purse(name)), [600, 5400]);

    table.press(&ann, "Rope", "Load on Horse");
    table.make(|party| changing_holder(party.who("Horse"), |horse| horse.away = true));
    assert_has(ann.open("Rope").panel().words(), "Horse is not with the party");
    assert!(!ann.open("Dagger").panel().buttons().contains(&"Load on Horse".into()));
}

#[test]
fn no_form_forged_or_borrowed_takes_what_is_anothers_or_claims_loot() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    let before = to_ron(table.party());
    let [ann_id, hoard] = ["Ann", "Hoard"].map(|name| table.party().id(name).to_string());
    let bos = bo.open("Club").panel().button("Drop");
    for verb in
        ["use", "reload", "draw", "wear", "take-off", "stow", "drop", "give", "fetch", "want"]
    {
        for form in [bos.clone(), bo.page().row("Torch"), ann.page().row("Longsword")] {
            let is_allowed = verb == "want" && form.button == "Want";
            if !is_allowed {
                assert_eq!(
                    table.send(&ann, &form.with("do", verb).with("to", &ann_id)).status,
                    409,
                    "{verb}"
                );
            }
        }
    }
    assert_has(table.send(&ann, &bos).notice(), "Club is not yours");
    let own = ann.open("Dagger").panel().button("Give to Bo");
    assert_eq!(table.send(&ann, &own.clone().with("to", &hoard)).status, 409);
    assert_eq!(table.send(&ann, &own.clone().with("qty", "2")).status, 409);
    for verb in ["undo", "claim", "identify", "receive", "set-quantity"] {
        assert_eq!(table.send(&ann, &own.clone().with("do", verb)).status, 400);
    }
    // Bo's own bow has only Ann's arrows to fire.
    assert!(!bo.open("Longbow").panel().buttons().contains(&"Use".into()));
    let firing = bo.open("Longbow").panel().button("Drop").with("do", "use");
    assert_eq!(table.send(&bo, &firing).notice(), "That would use Arrows, which is not yours.");
    assert_eq!(to_ron(table.party()), before);
}

#[test]
fn a_request_that_is_sent_twice_acts_once_even_after_the_keeper_has_undone_it() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let page = ann.page();
    let forms =
        [page.row("Healing Potion"), page.button("Pay").with("amount", "1"), page.row("Dagger")];
    for form in &forms {
        assert_lacks(table.send(&ann, form).notice(), "already");
        assert_eq!(table.send(&ann, form).notice(), "That was done already.");
    }
    assert_eq!(
        (units(table.party())["healing-potion-minor"], table.party().purse("Ann")),
        (2, 900)
    );

    while table.campaign.undo(&mut ()).is_ok() {}
    forms.iter().for_each(|form| _ = table.send(&ann, form));
    assert_eq!(
        (units(table.party())["healing-potion-minor"], table.party().purse("Ann")),
        (3, 1000)
    );
    // Doing it again from a fresh page is another request.
    assert_has(table.send(&ann, &ann.page().row("Healing Potion")).notice(), "2 left");
}

#[test]
fn a_form_from_a_stale_page_acts_only_if_it_still_means_the_same() {
    let mut table = Hosted::of(TABLE);
    let ann = table.phone("Ann");
    let page = ann.page();
    let giving = ann.open("Dagger").panel().button("Give to Bo");
    table.make(|party| Edit::SetQuantity(party.stack("Ann", "healing-potion-minor").id, 1));
    table.make(|party| Edit::Pay(vec![PurseAmount::new(party.owner_named("Ann"), Money(100))]));
    // The dagger would now be what encumbers Bo, who has 3 Bulk and 9 light things.
    table.make(|party| Edit::SetQuantity(party.stack("Bo", "arrows").id, 90));
    table.make(|party| Edit::Move(party.pick("Hoard", "longsword"), party.on("Cy")));
    let before = to_ron(table.party());
    for form in [
        page.row("Healing Potion"),
        page.button("Pay").with("amount", "1"),
        giving,
        page.row("Longsword"),
    ] {
        let reply = table.send(&ann, &form);
        assert_eq!(
            (reply.status, reply.notice().contains("has changed since you saw it")),
            (409, true)
        );
    }
    assert_eq!(to_ron(table.party()), before);
    assert_eq!(table.send(&ann, &page.row("Greatsword")).notice(), "Ann readies Greatsword.");
}

#[test]
fn a_player_ticks_off_the_list_that_they_saw_and_no_other() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    table.make(|party| Edit::tick_off(&[party.who("Ann"), party.who("Bo")], party).unwrap());
    assert!(!ann.page().buttons().contains(&"Tick it off".into()));
    let page = table.press(&ann, "Dagger", "Give to Bo");
    assert_has(page.words(), "Remove Dagger Tick it off");

    table.press(&ann, "Healing Potion", "Use");
    assert_eq!(table.send(&ann, &page.button("Tick it off")).status, 409);
    let page = table.send(&ann, &ann.page().button("Tick it off"));
    assert_lacks(page.words(), "Remove Dagger");
    assert_has(bo.page().words(), "Add Dagger Tick it off");
}

#[test]
fn every_page_hears_of_a_change_that_it_shows() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    let mut events = bo.listen();
    assert_eq!(events.next().unwrap(), bo.page().stamp());
    let old = bo.page();
    table.press(&ann, "Rope", "Give to Bo");
    let stamp = events.next().unwrap();
    assert_eq!((stamp == bo.page().stamp(), stamp == old.stamp()), (true, false));
    assert_eq!(bo.open("Rope").panel().button("Drop").button, "Drop");
}

#[test]
fn a_player_reloads_a_gun_but_recharges_nothing() {
    let mut table = Hosted::of(
        r#"game: Starfinder, creatures: [(name: "Ann", items: [(item: "battery-commercial", used: 4),
            (item: "laser-pistol", carry: Held(1), attached: [(item: "battery-commercial", used: 10)])])]"#,
    );
    let ann = table.phone("Ann");
    let recharging = ann.page().row("Battery").with("do", "reload");
    assert_has(table.send(&ann, &recharging).notice(), "Only whoever keeps the books");
    let reloading = ann.page().row("Laser Pistol");
    assert_eq!(reloading.button, "Reload");
    assert_has(table.send(&ann, &reloading).notice(), "6/10");
}
