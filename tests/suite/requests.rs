//! A campaign driven with no terminal: who may ask for what, and requests that have gone stale.

use packmule::campaign::{Asker, Campaign, Declined, Done, IfChanged, Payers, Request, Undo};
use packmule::model::{Audience, Edit, Landing, Money, Party, PurseAmount, ShareOut, Spot};

use crate::support::clock::CLOCK;
use crate::support::{ByName, Home, assert_has, assert_lacks, changing, make, opened, party};

const TABLE: &str = r#"page: "p.html", creatures: [
    (name: "Ann", items: [(item: "gp", qty: 10), (item: "dagger"), (item: "longsword", attached: [(item: "striking")]),
        (item: "arsenic", looks_like: "healing-potion-minor"), (item: "lifting-belt", unidentified: "A sash", carry: Carried)]),
    (name: "Bo", strength: -1, items: [(item: "gp", qty: 50), (item: "club"), (item: "lifting-belt")])],
    places: [(name: "Hoard", items: [(item: "gp", qty: 8), (item: "full-plate", qty: 9)]), (name: "Vault", hidden: true, items: [(item: "rope")])]"#;

fn table() -> Campaign {
    opened(party(TABLE))
}

fn submit(campaign: &mut Campaign, request: Request) -> Result<Done, Declined> {
    campaign.submit(request, Undo::Alone(()))
}

fn ask_as(
    name: &str,
    campaign: &mut Campaign,
    edit: impl FnOnce(&Party) -> Edit,
) -> Result<Done, Declined> {
    let asker = Asker::Player(campaign.party().id(name));
    submit(campaign, Request::new(asker, campaign.seen_now(), edit(campaign.party())).forced())
}

fn pay(party: &Party, who: &str, cp: u128) -> Edit {
    Edit::Pay(vec![PurseAmount::new(party.owner_named(who), Money(cp))])
}

#[test]
fn a_night_is_played_saved_and_undone_with_no_terminal() {
    let home = Home::with("p.ron", &format!("Party({TABLE})"));
    let environment = CLOCK.environment(home.environment().state);
    let mut campaign: Campaign = Campaign::open(&home.path("p.ron"), &environment).unwrap();
    let party = campaign.party().clone();

    let too_heavy = campaign.request(Edit::Lend(party.pick("Hoard", "full-plate"), party.on("Bo")));
    assert!(matches!(submit(&mut campaign, too_heavy.clone()), Err(Declined::Problems(_))));
    submit(&mut campaign, too_heavy.forced()).unwrap();
    assert_has(campaign.undo(&mut ()).unwrap(), "Moved Full Plate");

    // Moving a rune costs a tenth of its 65 gp.
    let onto_dagger = Spot {
        holder: party.id("Ann"),
        landing: Landing::AttachedTo(party.stack("Ann", "dagger").id),
    };
    let etching = campaign.request(Edit::Move(party.pick("Ann", "striking"), onto_dagger));
    let Err(Declined::Fee(fee)) = submit(&mut campaign, etching.clone()) else { panic!("no fee") };
    submit(&mut campaign, etching.paying(&fee, Payers::One(fee.owner.into()).dues(fee.price)))
        .unwrap();
    assert_eq!(campaign.party().purse("Ann"), 350);

    let bill = campaign.request(pay(&party, "Ann", 1000));
    let Err(Declined::Short(_, loans)) = submit(&mut campaign, bill.clone()) else {
        panic!("no loan")
    };
    submit(&mut campaign, loans.borrowed_from(loans.lenders[0].0, &bill)).unwrap();

    assert!(campaign.save(None, IfChanged::Ask).unwrap().warnings.is_empty());
    assert_has(home.read("p.html"), "Ann owes Bo 6 gp 5 sp");
    assert!(!campaign.is_modified());
}

#[test]
fn a_stale_request_is_refused_and_one_that_still_means_the_same_is_done() {
    type Make = fn(&Party) -> Edit;
    let note: Make =
        |party| changing(party.stack("Ann", "dagger"), |dagger| dagger.note = "mine".into());
    let give: Make = |party| Edit::Move(party.pick("Ann", "dagger"), party.on("Bo"));
    let share: Make = |_| Edit::ShareOut(ShareOut::default());
    let more_loot: Make = |party| Edit::SetQuantity(party.stack("Hoard", "gp").id, 800);
    let bo_pays: Make = |party| pay(party, "Bo", 100);
    let import: Make = |_| Edit::Import { sources: Vec::new(), edits: Vec::new() };
    for (newer, older, is_stale) in [
        (give, note, true),
        (note, give, true),
        (more_loot, share, true),
        (bo_pays, bo_pays, true),
        (bo_pays, import, true),
        (bo_pays, note, false),
        (more_loot, give, false),
    ] {
        let mut campaign = table();
        let request = campaign.request(older(campaign.party()));
        let newer = newer(campaign.party());
        make(&mut campaign, newer).unwrap();
        let revision = campaign.revision();
        let answer = submit(&mut campaign, request);
        assert_eq!((matches!(answer, Err(Declined::Stale)), answer.is_ok()), (is_stale, !is_stale));
        assert_eq!(campaign.revision() == revision, is_stale);
    }
}

#[test]
fn an_edit_sets_only_what_it_names_and_means_the_same_twice() {
    let party = party(TABLE);
    let dagger = party.stack("Ann", "dagger");
    let belt = party.stack("Bo", "lifting-belt").id;
    let both = party
        .after(changing(dagger, |dagger| dagger.qty = 3))
        .after(changing(dagger, |dagger| dagger.note = "mine".into()));
    assert_eq!((both.stack("Ann", "dagger").qty, &*both.stack("Ann", "dagger").note), (3, "mine"));
    let invest = || Edit::SetInvested(vec![belt], true);
    assert!(party.after(invest()).after(invest()).stack("Bo", "lifting-belt").invested);
}

#[test]
fn a_player_handles_only_their_own_and_can_force_nothing() {
    let refusal =
        |edit: fn(&Party) -> Edit| ask_as("Ann", &mut table(), edit).err().unwrap().to_string();
    assert_has(refusal(|party| pay(party, "Bo", 1)), "not your purse");
    assert_has(refusal(|party| Edit::Move(party.pick("Bo", "club"), party.on("Ann"))), "not yours");
    assert_has(
        refusal(|party| Edit::Move(party.pick("Hoard", "gp"), party.on("Ann"))),
        "not yours",
    );
    assert_has(
        refusal(|party| Edit::Identify(vec![party.stack("Ann", "arsenic").id])),
        "whoever keeps the books",
    );
    assert_has(
        refusal(|party| Edit::Move(party.pick("Vault", "rope"), party.on("Ann"))),
        "no longer in the party",
    );
    assert_has(
        refusal(|party| Edit::Move(party.pick("Ann", "dagger"), party.on("Vault"))),
        "no longer in the party",
    );
    assert!(ask_as("Ann", &mut table(), |party| pay(party, "Ann", 1)).is_ok());
}

#[test]
fn refusals_and_stories_for_players_are_in_their_words() {
    let mut campaign = table();
    let drink = ask_as("Ann", &mut campaign, |party| {
        Edit::Use(vec![party.stack("Ann", "arsenic").id], None)
    })
    .unwrap();
    assert_has(drink.story(Audience::GameMaster).unwrap(), "Arsenic");
    assert_has(drink.story(Audience::Players).unwrap(), "Ann uses Healing Potion (Minor)");

    // Bo wears a belt already, but a refusal would tell what the sash is.
    let onto_bo = |party: &Party| {
        Edit::Move(
            party.pick("Ann", "lifting-belt"),
            Spot { holder: party.id("Bo"), landing: Landing::As(Default::default()) },
        )
    };
    let given = ask_as("Ann", &mut campaign, onto_bo).unwrap();
    assert_lacks(given.story(Audience::Players).unwrap().to_lowercase(), "belt");
    campaign.undo(&mut ()).unwrap();

    let party = campaign.party().clone();
    let preparing =
        make(&mut campaign, Edit::SetQuantity(party.stack("Vault", "rope").id, 5)).unwrap();
    assert_eq!(preparing.story(Audience::Players), None);
    let losing =
        make(&mut campaign, Edit::Move(party.pick("Ann", "lifting-belt"), party.on("Vault")))
            .unwrap();
    assert_eq!(losing.story(Audience::Players).unwrap(), "Ann lost A sash");
}
