//! Comments in a party file stay with what they stood by.

use fastrand::Rng;
use packmule::model::Loads;
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::{self, one_of};
use crate::support::{
    Home, Successes, Ui, assert_has, assert_lacks, data, for_seeds, read, without_ids,
};

const FILE: &str = r#"// The Tuesday game
/* Ask before
   editing */
Party(
    version: 3,
    name: "Us", // for now
    // Agreed on the first night
    rules: (count_coins: true /* after a vote */),
    creatures: [
        // The fighter
        (name: "Ann", strength: 0, // rolled badly
            speed: 30, items: [ // hers alone
            // From her father
            (item: "longsword", attached: [/* a gift */ (item: "striking")]),
            (item: "torch", qty: 2), // damp
            (item: "sack", contents: [ // smells
                (item: "soap", note: "see http://a.b/* c"),
            ]),
            // (item: "rope"),
        ]), // end of Ann
        (name: "Bo", items: [
            (item: "torch"), // dry
        ]),
        (name: "Cy"), // joins later
    ],
    places: [
        // None yet
    ],
    debts: [
        (from: "Ann", amount: "1 gp"), // the inn
        (from: "Bo", amount: "2 gp"), // dice
    ],
    // The end
)
// Really
"#;

fn resaved_with_ids(text: &str) -> String {
    to_ron(&parse(text, "test").unwrap_or_else(|refusal| panic!("{refusal}\n{text}")))
}

fn resaved(text: &str) -> String {
    without_ids(&resaved_with_ids(text))
}

/// The file after these keys and a save, with its lines unindented.
fn after(keys: &str) -> String {
    let home = Home::with("p.ron", FILE);
    Ui::at(&home).keys(keys).keys("Ctrl-s").shows("Saved");
    without_ids(&home.read("p.ron")).lines().map(|line| line.trim().to_owned() + "\n").collect()
}

#[test]
fn a_file_in_the_usual_layout_is_saved_as_it_is() {
    assert_eq!(resaved(FILE), FILE);
    assert_eq!(resaved(&FILE.replace('\n', "\r\n")), FILE);
}

#[test]
fn a_field_to_a_line_is_closed_up_but_for_its_comments() {
    let typed = r###"#![enable(implicit_some)] // Needless
        Party(creatures: [
            ( // Our bard
                name: r#"Di "// no comment""#,
                // Until the curse lifts
                strength: -1,
                speed: 20,
                items: [(item: "gp", qty: 5 /* counted /* twice */ */)],
            ),
        ])"###;
    let saved = r#"// Needless
Party(
    version: 3,
    creatures: [
        ( // Our bard
            name: "Di \"// no comment\"",
            // Until the curse lifts
            strength: -1, speed: 20, items: [
            (item: "gp", qty: 5 /* counted /* twice */ */),
        ]),
    ],
)
"#;
    assert_eq!(resaved(typed), saved);
}

#[test]
fn a_comment_follows_its_stack_holder_or_field_through_edits() {
    for (keys, kept) in [
        ("Space 3 Space", "// joins later\n// From her father\n(item: \"longsword\""),
        ("Space 3 Space", "attached: [/* a gift */ (item: \"striking\")]"),
        ("Down Space 2 Space", "(item: \"torch\", qty: 3), // dry // damp\n"),
        ("Down Space - 3 Space", "(item: \"torch\"), // damp\n(item: \"sack\""),
        ("Down Down Down x", "(item: \"sack\"), // smells\n"),
        (
            "Left e Z Tab Tab 4 Enter",
            "// The fighter\n(name: \"Z\", strength: 4, // rolled badly\n",
        ),
        ("O Enter f", "debts: [\n(from: \"Bo\", amount: \"2 gp\"), // dice\n// the inn\n],"),
        ("d u +", "// From her father\n(item: \"longsword\", qty: 2"),
    ] {
        assert_has(after(keys), kept);
    }
    assert_lacks(after("d"), "father");
}

#[test]
fn commands_and_recovery_keep_them_too() {
    let home = Home::with("p.ron", FILE);
    home.write("loot.txt", "Ann:\n3 torches\n5 gp");
    assert_eq!(home.run(&["import", "loot.txt", "--into", "p.ron"]).0, 0);
    assert_eq!(home.run(&["travel", "p.ron", "--days", "1", "--write"]).0, 0);
    Ui::at(&home).keys("+").a_second_passes();
    Ui::at(&home).keys("r Ctrl-s").shows("Saved");
    let count = |text: &str| text.matches("//").count() + text.matches("/*").count();
    assert_eq!(count(&home.read("p.ron")), count(FILE));
    assert_has(home.read("p.ron"), "(item: \"torch\", qty: 5), // damp");
}

/// The text with numbered comments of every kind between its tokens, and how many there are.
fn commented(text: &str, rng: &mut Rng) -> (String, usize) {
    let mut out = String::new();
    let mut count = 0;
    let mut is_quoted = false;
    let mut last = ' ';
    for c in text.chars() {
        let is_between = "([,:".contains(last) || ")],".contains(c) || last == '\n';
        while !is_quoted && is_between && rng.u8(..16) == 0 {
            let kinds = ["// <#> \"(\n", "\n// <#> /*\n", "/* <#> ] */", "\n/* <#>\n // */\n"];
            out += &one_of(rng, &kinds).replace('#', &count.to_string());
            count += 1;
        }
        is_quoted ^= c == '"' && last != '\\';
        out.push(c);
        last = c;
    }
    (out, count)
}

#[track_caller]
fn assert_each_once(text: &str, count: usize) {
    for number in 0..count {
        assert_eq!(text.matches(&format!("<{number}>")).count(), 1, "<{number}> in {text}");
    }
}

#[test]
fn wherever_they_stand_they_are_kept_and_the_party_is_the_same() {
    let every_field = read(data("version-1.ron"));
    let campaign = Ui::demo().keys("$ r 5 Enter D Enter").ron();
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let random = to_ron(&arbitrary::party(rng));
        let plain = one_of(rng, &[&every_field, &campaign, &random, &random]);
        let (text, count) = commented(plain, rng);
        let saved = resaved_with_ids(&text);
        assert_each_once(&saved, count);
        assert_eq!(resaved_with_ids(&saved), saved);
        let mut bare = parse(&saved, "saved").unwrap();
        bare.comments = Default::default();
        for holder in bare.holders.iter_mut().map(std::sync::Arc::make_mut) {
            holder.comments = Default::default();
            holder.stacks.iter_mut().for_each(|stack| *stack = stack.copy(stack.qty));
        }
        assert_eq!(to_ron(&bare), resaved_with_ids(plain));
        (0..count).for_each(|_| successes.count("comments"));
    });
    successes.assert_at_least(5000, "comments");
}

#[test]
fn no_move_or_plan_loses_one_or_repeats_one() {
    let mut successes = Successes::default();
    for_seeds(150, |rng| {
        let (text, count) = commented(&to_ron(&arbitrary::party(rng)), rng);
        let mut party = parse(&text, "commented").unwrap();
        for _ in 0..15 {
            let edit = arbitrary::shuffle(rng, &party);
            if let Ok(outcome) = party.apply(&Loads::of(&party), &edit) {
                party = outcome.party;
                assert_each_once(&resaved_with_ids(&to_ron(&party)), count);
                successes.count_edit(&edit);
            }
        }
        assert_each_once(&to_ron(&crate::support::balanced(&party).outcome.party), count);
    });
    successes.assert_at_least(50, "Move Lend Wear Ready DropToGround GiveBack");
}
