//! Colours are the terminal's own, so light and dark themes both work, and nothing depends on them
//! alone.

use ratatui::style::{Color, Modifier, Style};

pub const PLAIN: Style = Style::new();
pub const MUTED: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const SELECTED: Style =
    Style::new().add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM).fg(Color::Reset);
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const HEADING: Style = Style::new().fg(Color::Blue).add_modifier(Modifier::BOLD);
pub const MOVING: Style = Style::new().fg(Color::Magenta).add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const WARNING: Style = Style::new().fg(Color::Yellow);
pub const BAD: Style = Style::new().fg(Color::Red).add_modifier(Modifier::BOLD);
