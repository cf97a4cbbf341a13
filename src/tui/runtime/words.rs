//! Telling a typed word from a run of commands. People type a thing's name without opening the
//! search first, and nearly every letter is a command. So each key is run as it comes, and once the
//! keys turn out to be a word, all that they did is taken back and the word goes to the search.

use std::collections::HashSet;

use crossterm::event::{KeyCode, KeyEvent};

use super::input::run_key;
use crate::model::Coin;
use crate::tui::commands::{actions, catalog, dialogs};
use crate::tui::state::{App, Context, Effect, Layer, Tone, TypedWord, WordMeaning, name_in};
use crate::tui::widgets::{Key, Typed};

/// Fewer letters than this are always commands.
const SHORTEST_WORD: usize = 3;
/// This many different letters are a word even if the catalog lacks it.
const LETTERS_OF_UNKNOWN_WORD: usize = 6;
/// Fewer are enough once one of them has fallen into a form or a page.
const LETTERS_OF_UNKNOWN_WORD_IN_DIALOG: usize = 4;

pub fn press(app: &mut App, key: Key) {
    let now = (app.settings().clock.now)();
    let word = app.recent.word.take();
    let is_quitting = word.as_ref().is_some_and(|word| word.is_quitting);
    let word = word.filter(|word| !word.time_left(now).is_zero());
    let character = key.character().filter(|&c| c.is_alphanumeric() || " +,.'-".contains(c));
    let word = character.and_then(|character| {
        let mut word = match word {
            Some(word) if is_quitting || goes_on_with(&word, character, app) => word,
            _ if app.layers.top().is_none() => TypedWord::new(app.checkpoint(), now),
            _ => return None,
        };
        word.text.push(character);
        word.last_key_at = now;
        Some(word)
    });

    let is_command = match app.layers.top() {
        Some(Layer::Menu(menu)) => menu.answer_to(key).is_some(),
        top => top.is_none(),
    };
    if !is_quitting {
        run_key(app, key);
    } else if !word.as_ref().is_some_and(|word| word.is_quitting && may_be_a_name(word, app)) {
        return app.queue_effect(Effect::Quit);
    }
    let Some(mut word) = word else { return };
    if word.text.chars().count() == 1 {
        word.opens_a_list = is_in_list(app);
    }
    word.are_all_commands &= is_command;
    let meaning = meaning_of(&word, app);
    if meaning != word.meaning {
        take_as(meaning, &mut word, app);
    }
    // What follows a command and then the key to find is for that list.
    let is_over = meaning == WordMeaning::Keys && is_in_list(app) && !may_be_a_name(&word, app);
    app.recent.word = Some(word).filter(|_| !is_over);
}

/// Whether keys are being typed into a list, where they change nothing.
fn is_in_list(app: &App) -> bool {
    app.layers.top().is_some_and(Layer::takes_text) && app.layers.context() != Context::Form
}

/// Whether the character belongs to this word. After keys that only moved the cursor, it may start
/// a new one.
fn goes_on_with(word: &TypedWord, character: char, app: &App) -> bool {
    let longer = format!("{}{character}", word.text);
    let name = name_in(&longer);
    app.layers.top().is_some()
        || is_start_of_name(name, app)
        || (app.has_party_changed_since(&word.before) && word.text.ends_with(char::is_alphabetic))
}

fn is_start_of_name(text: &str, app: &App) -> bool {
    let catalog = app.browser.catalog();
    let singular = text.strip_suffix(['s', 'S']).filter(|rest| rest.len() >= SHORTEST_WORD);
    text.is_empty()
        || (is_cased_like_a_word(first_word(text))
            && (catalog.starts_a_name(text)
                || singular.is_some_and(|one| catalog.is_in_a_name(one))))
}

/// Whether more letters could still make it a name.
pub fn may_be_a_name(word: &TypedWord, app: &App) -> bool {
    is_start_of_name(word.name(), app)
}

fn first_word(text: &str) -> &str {
    text.split([' ', '-', ',', '.', '\'']).next().unwrap_or_default()
}

/// True for `rope`, `Rope` and `ROPE`. It is false for `amEzren`, which adds a member.
fn is_cased_like_a_word(text: &str) -> bool {
    let is_all_capitals = text.chars().all(char::is_uppercase);
    !text.is_empty()
        && text.chars().all(char::is_alphabetic)
        && (is_all_capitals || !text.chars().skip(1).any(char::is_uppercase))
}

fn meaning_of(word: &TypedWord, app: &App) -> WordMeaning {
    let is_command = || {
        word.text.len() >= SHORTEST_WORD
            && actions::is_name_of_command(&word.text, app)
            && !app.browser.catalog().is_in_a_name(&word.text)
    };
    let is_first_word = first_word(word.name()) == word.name();
    match word.meaning {
        _ if is_command() => WordMeaning::Command,
        // `fold` is a command, but `folding` starts a name.
        WordMeaning::Command if !may_be_a_name(word, app) => WordMeaning::Command,
        WordMeaning::Command if word.text.ends_with(' ') => WordMeaning::Command,
        WordMeaning::Thing if !is_first_word => WordMeaning::Thing,
        // `far` is a word, but `farrows` is the key to find and then `arrows`.
        WordMeaning::Thing if word.opens_a_list && !may_be_a_name(word, app) => WordMeaning::Keys,
        WordMeaning::Keys if !names_a_thing(word, app) && !is_unknown_word(word, app) => {
            WordMeaning::Keys
        }
        _ => WordMeaning::Thing,
    }
}

fn names_a_thing(word: &TypedWord, app: &App) -> bool {
    let catalog = app.browser.catalog();
    let name = word.name();
    let is_money = name != word.text && Coin::named(name).is_some();
    // `fla` may be the start of `flail`, or the key to find and the start of `ladder`.
    let is_ambiguous = || {
        let rest: String = name.chars().skip(1).collect();
        word.opens_a_list && catalog.starts_a_name(&rest) && !catalog.is_in_a_name(name)
    };
    // One letter and a space is a command and then a grab.
    let is_long_enough = name.chars().nth(1) != Some(' ')
        && name.chars().filter(|character| character.is_alphabetic()).count() >= SHORTEST_WORD;
    is_money || (is_long_enough && may_be_a_name(word, app) && !is_ambiguous())
}

/// Whether it is a misspelt word, or one that the catalog lacks. Nobody changes the party, opens a
/// form or a page, and runs other commands too, all without a pause.
fn is_unknown_word(word: &TypedWord, app: &App) -> bool {
    let name = word.name();
    let enough = match word.are_all_commands {
        true => LETTERS_OF_UNKNOWN_WORD,
        false => LETTERS_OF_UNKNOWN_WORD_IN_DIALOG,
    };
    // The letters that move the cursor are left out, since they are pressed quickly on purpose.
    let letters = name.chars().filter(|&letter| !"hjkl".contains(letter));
    app.has_party_changed_since(&word.before)
        && is_cased_like_a_word(name)
        && name.contains(['a', 'e', 'i'])
        && letters.collect::<HashSet<char>>().len() >= enough
}

/// Takes back what the word's keys have done, and types them again with this meaning.
fn take_as(meaning: WordMeaning, word: &mut TypedWord, app: &mut App) {
    let had_changed = app.has_party_changed_since(&word.before);
    app.rewind(&word.before);
    word.meaning = meaning;
    word.is_quitting = false;
    match meaning {
        WordMeaning::Thing => catalog::search(app),
        WordMeaning::Command => actions::open_palette(app),
        WordMeaning::Keys => {}
    }
    for character in word.text.chars() {
        let key = KeyEvent::from(KeyCode::Char(character)).into();
        match meaning {
            WordMeaning::Keys => run_key(app, key),
            WordMeaning::Thing | WordMeaning::Command => dialogs::type_in(app, Typed::Key(key)),
        }
    }
    if had_changed {
        app.say(Tone::Plain, "That was a word, so what its first letters did was taken back");
    }
}
