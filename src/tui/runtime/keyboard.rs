//! Telling typing from pasting, on terminals that do not. Windows and some other terminals have no
//! paste event, so a paste arrives as keys, faster than anyone types. Windows also reports each
//! key's release, and reports an Alt code only by its release.

use std::collections::{HashMap, HashSet};
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};

use crate::tui::widgets::Key;

/// Keys this close together may be a paste. A held key repeats every 15 ms at the quickest.
const PASTE_GAP: Duration = Duration::from_millis(if cfg!(windows) { 8 } else { 3 });
/// How long a first key is held back to see if a second follows. On Unix a paste arrives all at
/// once.
const FIRST_KEY_WAIT: Duration = if cfg!(windows) { PASTE_GAP } else { Duration::ZERO };
/// A long paste comes in pieces, which may be this far apart.
const BETWEEN_PIECES: Duration = Duration::from_millis(60);
/// Fewer different characters than this are a held key or quick typing, not a paste.
const TOO_MANY_TO_ROLL: usize = 3;
/// This many different characters are a paste even without a line break.
const TOO_MANY_TO_TYPE: usize = 8;
/// The ASCII characters that some keyboard layouts lack, and so may come as Alt codes. For other
/// keys, a release with no press only means that a shortcut took the press.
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
    /// How many of the first keys were sent on before the rest arrived.
    already_sent: usize,
    characters: HashSet<char>,
}

/// The character that the key stands for in pasted text.
fn character(key: KeyEvent) -> Option<char> {
    match key.code {
        // A line feed arrives as Ctrl-j on Unix, and as Ctrl-Enter on Windows.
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

    /// How long to wait for the next key of the burst.
    fn timeout(&self) -> Duration {
        match self.characters.len() {
            TOO_MANY_TO_TYPE.. => BETWEEN_PIECES,
            _ => PASTE_GAP,
        }
    }

    /// The keys that have not been sent on yet.
    pub fn keys(&self) -> impl Iterator<Item = KeyEvent> {
        self.keys.iter().copied().skip(self.already_sent)
    }
}

/// `S` returns the terminal's next event, or `None` if its timeout passes first.
pub struct Keyboard<S> {
    source: S,
    /// The characters whose keys are down, and whether a modifier was held for each.
    down: HashMap<char, bool>,
    /// The last key, if it was sent on alone. It may turn out to be the start of a paste.
    last: Option<KeyEvent>,
}

impl<S: FnMut(Option<Duration>) -> io::Result<Option<Event>>> Keyboard<S> {
    pub fn new(source: S) -> Self {
        Self { source, down: HashMap::new(), last: None }
    }

    /// Waits for the next input. The result may be empty.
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
        // Pasted text has no Esc, arrow or Ctrl key in it.
        let has_command = matches!(other, Some(UserInput::Event(Event::Key(_))));
        let inputs = match burst.is_paste() && !has_command {
            true => vec![UserInput::Burst(burst)],
            false => burst.keys().map(|key| UserInput::Event(Event::Key(key))).collect(),
        };
        Ok(inputs.into_iter().chain(other).collect())
    }

    /// The next event, skipping key releases, mouse motion and focus changes.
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

    /// Whether this release is of a key that was never pressed, as an Alt code's is.
    fn is_alt_code(&mut self, release: KeyEvent) -> bool {
        let Some(c) = release.code.as_char() else { return false };
        if self.down.remove(&c).is_some() {
            return false;
        }
        // If Shift or AltGr changes while a key is down, the key is released as another character.
        let was_modified = self.down.extract_if(|_, is_modified| *is_modified).next().is_some();
        let is_modified = release.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
        !was_modified && !is_modified && (!c.is_ascii() || RARE_ASCII.contains(c))
    }
}
