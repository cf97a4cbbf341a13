//! The last pass over a drawn frame, for terminals with no colour or no Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::tui::state::Settings;

/// Each ASCII character, and the symbols that it replaces.
const STAND_INS: [(char, &str); 17] = [
    ('-', "─"),
    ('=', "━"),
    ('|', "│┃"),
    ('+', "╭╮╰╯┏┓┗┛"),
    ('#', "█"),
    ('%', "▓"),
    (':', "▒"),
    ('_', "▁▂▃▄▅▆▇"),
    ('.', "·…"),
    ('>', "→▶▸›"),
    ('<', "←‹"),
    ('^', "↑"),
    ('v', "↓▾"),
    ('*', "✥●✎"),
    ('o', "○"),
    ('x', "×"),
    ('?', "\u{fffd}"),
];

pub fn apply(buffer: &mut Buffer, settings: &Settings) {
    if settings.color && !settings.ascii {
        return;
    }
    for cell in &mut buffer.content {
        // Under `NO_COLOR`, crossterm would turn each colour into a full reset, which also erases
        // reverse video.
        if !settings.color {
            cell.fg = Color::Reset;
            cell.bg = Color::Reset;
        }
        let is_drawn_with = |(_, symbols): &&(char, &str)| symbols.contains(cell.symbol());
        if let Some(&(ascii, _)) = (settings.ascii && !cell.symbol().is_ascii())
            .then(|| STAND_INS.iter().find(is_drawn_with))
            .flatten()
        {
            cell.set_char(ascii);
        }
    }
}
