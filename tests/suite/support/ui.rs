//! The whole UI but for the terminal: keys go in, and a screen comes out.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use packmule::campaign::Campaign;
use packmule::model::{Game, Party};
use packmule::store::to_ron;
use packmule::tui::{App, Effect, Key, LaunchOptions, Runtime, Settings, Start, draw};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::clock::CLOCK;
use super::{Home, assert_has};

pub struct Ui {
    pub runtime: Runtime,
    size: (u16, u16),
    /// What the terminal has been asked to do.
    pub effects: Vec<Effect>,
    pub presses: usize,
}

impl Ui {
    /// At 80x24.
    pub fn start(start: Start, environment: LaunchOptions) -> Self {
        let mut runtime =
            Runtime::start(start, LaunchOptions { clock: CLOCK, ..environment }).unwrap();
        runtime.offer_guesses();
        Self { runtime, size: (80, 24), effects: Vec::new(), presses: 0 }
    }

    pub fn demo() -> Self {
        Self::start(Start::Demo(Game::Pathfinder), LaunchOptions::default())
    }

    pub fn empty(game: Game) -> Self {
        Self::start(Start::New(game), LaunchOptions::default())
    }

    /// On the file `p.ron`, which need not exist.
    pub fn at(home: &Home) -> Self {
        Self::start(Start::File(home.path("p.ron"), Game::Pathfinder), home.environment())
    }

    /// On a party of the fields between `Party(` and `)`, with no file.
    pub fn of(fields: &str) -> Self {
        Self::on(super::party(fields))
    }

    pub fn on(party: Party) -> Self {
        let mut ui = Self::empty(Game::Pathfinder);
        ui.runtime.app = App::new(
            Campaign::new(party, &CLOCK.environment(None)),
            Settings { clock: CLOCK, ..Settings::default() },
        );
        ui
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.effects.extend(self.runtime.handle(event));
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self.send(Event::Resize(width, height))
    }

    /// Keys by name, separated by spaces. They are pressed quickly, with a pause before and after.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.pause();
        for key in keys.split_whitespace() {
            self.presses += 1;
            self.send(Event::Key(key.parse::<Key>().unwrap().event()));
        }
        self.pause()
    }

    /// A pause that is long enough to end a typed word.
    fn pause(&mut self) -> &mut Self {
        self.effects.extend(self.runtime.end_word());
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.presses += 1;
            self.send(Event::Key(KeyCode::Char(c).into()));
        }
        self
    }

    /// Finds a thing in the party, and puts the cursor on it.
    pub fn find(&mut self, what: &str) -> &mut Self {
        self.keys("f").types(what).keys("Enter")
    }

    /// Adds each from the catalog, as loot is read aloud, and leaves the search.
    pub fn loot(&mut self, things: &[&str]) -> &mut Self {
        self.keys("/");
        for thing in things {
            self.types(thing).keys("Enter");
        }
        self.keys("Esc")
    }

    /// The mouse does this where `text` is first on the screen.
    pub fn mouse(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let screen = self.screen();
        let at = |(row, line): (usize, &str)| Some((line[..line.find(text)?].width(), row));
        let (column, row) = screen.lines().enumerate().find_map(at).expect(text);
        let column = column as u16;
        let row = row as u16;
        let modifiers = KeyModifiers::NONE;
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers }))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), text)
    }

    pub fn right_click(&mut self, text: &str) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Right), text)
    }

    /// Opens the menu, types these words, and takes the first command that they find.
    pub fn command(&mut self, words: &str) -> &mut Self {
        self.keys("Enter").types(words).keys("Enter")
    }

    /// Presses the button on `from`, and moves to each of `over` in turn without letting go.
    pub fn pull(&mut self, from: &str, over: &[&str]) -> &mut Self {
        self.click(from);
        over.iter().fold(self, |ui, text| ui.mouse(MouseEventKind::Drag(MouseButton::Left), text))
    }

    pub fn release(&mut self, text: &str) -> &mut Self {
        self.mouse(MouseEventKind::Up(MouseButton::Left), text)
    }

    /// Does what would be due a second from now.
    pub fn a_second_passes(&mut self) -> &mut Self {
        self.pause().runtime.tick(Instant::now() + Duration::from_secs(1));
        self
    }

    pub fn party(&self) -> &Party {
        self.runtime.app.party()
    }

    pub fn ron(&self) -> String {
        to_ron(self.party())
    }

    /// Each entry's kind and sentence, but for the first, which opens the books.
    pub fn entries(&self) -> Vec<String> {
        let entries = self.party().ledger.entries().skip(1);
        entries
            .map(|entry| format!("{}: {}", entry.kind, entry.sentence_with_note(self.party())))
            .collect()
    }

    /// Gives how many keys `play` takes.
    pub fn counting(&mut self, play: impl FnOnce(&mut Self) -> &mut Self) -> usize {
        let before = self.presses;
        play(self).presses - before
    }

    pub fn gear_ron(&self) -> String {
        super::without_ledger(self.ron())
    }

    pub fn buffer(&self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| _ = draw(frame, &self.runtime.app)).unwrap().buffer.clone()
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |y| {
            let mut line = String::new();
            let mut x = 0;
            while x < self.size.0 {
                let symbol = buffer[(x, y)].symbol();
                line += symbol;
                x += symbol.width().max(1) as u16;
            }
            line.trim_end().to_owned() + "\n"
        };
        (0..self.size.1).map(line).collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert_has(self.screen(), text);
        self
    }
}
