//! What a phone is told depends on no secret: not its pages, its buttons, its refusals or its events.
//! `twins` checks this after random histories, and this file for every button of every disguise.

use packmule::model::{Edit, Goods, Holder, HolderKind, Place};

use crate::support::phone::Reply;
use crate::support::served::Hosted;
use crate::support::{ByName, Successes, assert_has, assert_lacks, changing_holder, units};

/// Things that are held, worn, used up and fired in different ways.
const TRUTHS: [&str; 8] = [
    "dagger",
    "greatsword",
    "leather-armor",
    "arsenic",
    "rations",
    "shortbow",
    "arrows",
    "spacious-pouch-type-i",
];

/// Ann has two of a disguised thing, beside true things that it could be taken for, clash with or be
/// used up by. Bulk is felt, so it is fixed.
fn table_with(truth: &str, disguise: &str) -> Hosted {
    Hosted::of(&format!(
        r#"version: 3, creatures: [
        (name: "Ann", strength: 4, items: [(item: "{truth}", qty: 2, bulk: "-", name: "Secret", {disguise}),
            (item: "longbow", carry: Held(1)), (item: "arrows", qty: 3), (item: "healing-potion-minor"),
            (item: "leather-armor", bulk: 1, carry: Carried), (item: "spacious-pouch-type-i", contents: [(item: "chalk")])]),
        (name: "Bo", items: [(item: "leather-armor", bulk: 1)])]"#
    ))
}

/// The reply to each button of each of Ann's things, and to using the disguised one regardless.
fn every_reply(truth: &str, disguise: &str, successes: &mut Successes) -> Vec<Reply> {
    let mut table = table_with(truth, disguise);
    let ann = table.phone("Ann");
    let mut replies = vec![ann.page()];
    for (_, link) in ann.page().links() {
        let panel = ann.get(&link).panel();
        let forged = panel.button("Drop").with("do", "use").with("turn", "999");
        for form in panel.forms().into_iter().chain([forged]) {
            let reply = table.send(&ann, &form);
            if reply.status == 200 {
                successes.count(form.button.split(' ').next().unwrap());
                table.campaign.undo(&mut ()).unwrap();
                table.phones.show(&table.campaign).unwrap();
            }
            replies.push(reply);
        }
        replies.push(panel);
    }
    replies
}

#[test]
fn every_button_of_a_disguised_thing_does_the_same_whatever_it_is() {
    let mut successes = Successes::default();
    for disguise in [
        r#"unidentified: "A bundle""#,
        r#"looks_like: "healing-potion-minor""#,
        r#"looks_like: "longsword""#,
        r#"looks_like: "rations""#,
        r#"looks_like: "arrows""#,
    ] {
        let expected = every_reply(TRUTHS[0], disguise, &mut successes);
        for truth in &TRUTHS[1..] {
            for (reply, expected) in
                every_reply(truth, disguise, &mut successes).iter().zip(&expected)
            {
                assert_eq!(reply.words(), expected.words(), "{truth} with {disguise}");
                assert!(reply == expected, "{truth} with {disguise}");
                assert_lacks(&reply.html, "Secret");
            }
        }
    }
    successes.assert_at_least(20, "Use Draw Put Wear Take Stow Drop Give");
}

#[test]
fn a_thing_offers_only_what_it_appears_to_allow() {
    let offers_use = |truth, disguise, label| {
        table_with(truth, disguise)
            .phone("Ann")
            .open(label)
            .panel()
            .buttons()
            .contains(&"Use".into())
    };
    assert!(!offers_use("arsenic", r#"unidentified: "A vial""#, "A vial"));
    assert!(!offers_use("arsenic", r#"looks_like: "rope""#, "Rope"));
    assert!(offers_use("dagger", r#"looks_like: "rations""#, "Rations"));
}

#[test]
fn a_row_of_things_that_look_alike_acts_as_one_stack() {
    let [mut plain, mut mixed] = [
        r#"(item: "healing-potion-minor", qty: 4), (item: "rope")"#,
        r#"(item: "healing-potion-minor", qty: 2), (item: "rope"), (item: "arsenic", qty: 2, bulk: "L", looks_like: "healing-potion-minor")"#,
    ]
    .map(|items| Hosted::of(&format!(r#"creatures: [(name: "Ann", items: [{items}]), (name: "Bo")]"#)));
    for (more, button) in [("", "Use"), ("&qty=2", "Give to Bo"), ("", "Draw")] {
        let [one, other] = [&mut plain, &mut mixed].map(|table| {
            let ann = table.phone("Ann");
            table.send(
                &ann,
                &ann.get(&(ann.page().link_to("Healing") + more)).panel().button(button),
            )
        });
        assert_eq!((one.status, one.words()), (200, other.words()));
        assert_eq!(one, other);
    }
    assert_eq!(
        (units(mixed.party())["arsenic"], units(mixed.party())["healing-potion-minor"]),
        (1, 2)
    );
}

#[test]
fn an_overfull_container_is_named_only_by_its_disguise() {
    let table = Hosted::of(
        r#"creatures: [(name: "Ann", strength: 4, items: [(item: "spacious-pouch-type-i", name: "Secret maw", looks_like: "backpack",
            contents: [(item: "full-plate", qty: 7)])])]"#,
    );
    let page = table.phone("Ann").page().words();
    assert_has(&page, "Ann's Backpack is over capacity");
    assert_lacks(page + &crate::support::players::as_players_see(table.party()), "Secret");
}

#[test]
fn preparing_sends_no_event_and_makes_no_page_stale_and_revealing_arrives() {
    let mut table = Hosted::of(r#"creatures: [(name: "Ann", items: [(item: "rations")])]"#);
    let ann = table.phone("Ann");
    let page = ann.page();
    let mut events = ann.listen();
    events.next().unwrap();
    table.make(|_| Edit::AddHolder(Box::new(Holder::hidden_place("Vault"))));
    table.make(|party| {
        Edit::Add(Goods::of(party.stack("Ann", "rations").copy(9)), Some(party.on("Vault")))
    });
    assert_eq!(ann.page(), page);

    table.make(|party| {
        changing_holder(party.who("Vault"), |vault| {
            vault.kind = HolderKind::Place(Place::hidden(false))
        })
    });
    assert_eq!(events.next().unwrap(), ann.page().stamp());
    assert_has(ann.page().words(), "Vault Thing Bulk Price Rations ×9");
    assert_eq!(table.send(&ann, &page.row("Rations")).status, 200);
}
