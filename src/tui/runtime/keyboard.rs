//! Telling typing from pasting, where the terminal does not.
//!
//! Windows has no paste event, and neither have some terminals elsewhere: a paste comes as keys, quicker
//! than anyone types. Windows also reports each key's release, and an Alt code only by that.

use std::collections::{HashMap, HashSet};
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};

use crate::tui::widgets::Key;

/// Keys this close together may be a paste. A held key repeats every 15 ms at the quickest.
const PASTE_GAP: Duration = Duration::from_millis(if cfg!(windows) { 8 } else { 3 });
/// How long a first key is held back for a second. On Unix a paste is there all at once.
const FIRST_KEY_WAIT: Duration = if cfg!(windows) { PASTE_GAP } else { Duration::ZERO };
/// A long paste comes in pieces, which may be this far apart.
const BETWEEN_PIECES: Duration = Duration::from_millis(60);
/// Fewer different characters than this are a held key, or fingers that rolled.
const TOO_MANY_TO_ROLL: usize = 3;
/// With this many, it is a paste even without a line break.
const TOO_MANY_TO_TYPE: usize = 8;
/// The ASCII that some layouts lack. Other keys are often released here after a shortcut has taken
/// their press, and that is no Alt code.
const RARE_ASCII: &str = "#$@[\\]^`{|}~";

#[derive(Debug, PartialEq)]
pub enum UserInput {
    Event(Event),
    Burst(Burst),
}

/// Keys that came too quickly to have been typed.
#[derive(Debug, Default, PartialEq)]
pub struct Burst {
    keys: Vec<KeyEvent>,
    /// How many of the first were handed on before the rest came.
    already_sent: usize,
    characters: HashSet<char>,
}

/// What the key stands for in a text.
fn character(key: KeyEvent) -> Option<char> {
    match key.code {
        // A line feed is the one on Unix, and the other on Windows.
        KeyCode::Char('j') | KeyCode::Enter if key.modifiers == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => Key::from(key).character(),
    }
}

impl Burst {
    fn push(&mut self, key: KeyEvent) {
        self.characters.extend(character(key).filter(|c| !c.is_whitespace()));
        self.keys.push(key);
    }

    pub fn text(&self) -> String {
        let text: String = self.keys.iter().copied().filter_map(character).collect();
        text.replace("\r\n", "\n").replace('\r', "\n")
    }

    fn is_paste(&self) -> bool {
        let least = if self.text().contains('\n') { TOO_MANY_TO_ROLL } else { TOO_MANY_TO_TYPE };
        self.characters.len() >= least
    }

    /// How long the next key may take.
    fn timeout(&self) -> Duration {
        match self.characters.len() {
            TOO_MANY_TO_TYPE.. => BETWEEN_PIECES,
            _ => PASTE_GAP,
        }
    }

    /// Those that have not been handed on.
    pub fn keys(&self) -> impl Iterator<Item = KeyEvent> {
        self.keys.iter().copied().skip(self.already_sent)
    }
}

/// `S` gives the terminal's next event, unless the time that it is given passes first.
pub struct Keyboard<S> {
    source: S,
    /// The characters whose keys are down, and whether a modifier had a part in each.
    down: HashMap<char, bool>,
    /// The key that was last handed on by itself, until the next read.
    last: Option<KeyEvent>,
}

impl<S: FnMut(Option<Duration>) -> io::Result<Option<Event>>> Keyboard<S> {
    pub fn new(source: S) -> Self {
        Self { source, down: HashMap::new(), last: None }
    }

    /// Waits for what comes next, which may turn out to be nothing.
    pub fn read(&mut self) -> io::Result<Vec<UserInput>> {
        let mut burst = Burst::default();
        let mut other = None;
        let mut timeout = self.last.take().map(|last| {
            burst.push(last);
            burst.already_sent = 1;
            PASTE_GAP
        });
        while let Some(event) = self.next(timeout)? {
            match event {
                Event::Key(key) if character(key).is_some() => burst.push(key),
                event => {
                    other = Some(UserInput::Event(event));
                    break;
                }
            }
            timeout = Some(if burst.keys.len() == 1 { FIRST_KEY_WAIT } else { burst.timeout() });
        }
        if other.is_none() && (burst.already_sent, burst.keys.len()) == (0, 1) {
            self.last = burst.keys.first().copied();
        }
        // Text has no Esc, arrow or Ctrl key in it.
        let has_command = matches!(other, Some(UserInput::Event(Event::Key(_))));
        let inputs = match burst.is_paste() && !has_command {
            true => vec![UserInput::Burst(burst)],
            false => burst.keys().map(|key| UserInput::Event(Event::Key(key))).collect(),
        };
        Ok(inputs.into_iter().chain(other).collect())
    }

    /// The next event that means something.
    fn next(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        while let Some(event) = (self.source)(timeout)? {
            match event {
                Event::Key(key) if key.kind == KeyEventKind::Release => {
                    if self.is_alt_code(key) {
                        return Ok(Some(Event::Key(key.code.into())));
                    }
                }
                Event::Key(key) => {
                    self.down.extend(key.code.as_char().map(|c| (c, !key.modifiers.is_empty())));
                    return Ok(Some(event));
                }
                Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
                Event::FocusGained | Event::FocusLost => self.down.clear(),
                event => return Ok(Some(event)),
            }
        }
        Ok(None)
    }

    /// Whether this release is of a key that was never pressed.
    fn is_alt_code(&mut self, release: KeyEvent) -> bool {
        let Some(c) = release.code.as_char() else { return false };
        if self.down.remove(&c).is_some() {
            return false;
        }
        // Where Shift or AltGr changes while a key is down, it is released as another character.
        let was_modified = self.down.extract_if(|_, is_modified| *is_modified).next().is_some();
        let is_modified = release.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
        !was_modified && !is_modified && (!c.is_ascii() || RARE_ASCII.contains(c))
    }
}
