//! Text styles. The colours are of medium brightness, so that they can be read on both dark and
//! light terminals: a terminal's own blue is lost on black, and its yellow on white. Nothing
//! depends on colour alone.

use ratatui::style::{Color, Modifier, Style};

pub const PLAIN: Style = Style::new();
pub const MUTED: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const SELECTED: Style =
    Style::new().add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM).fg(Color::Reset);
/// For all that is under a window, so that the window stands out.
pub const BEHIND: Style = MUTED.remove_modifier(Modifier::BOLD).fg(Color::Reset);
pub const ACCENT: Style = Style::new().fg(Color::Indexed(31));
pub const HEADING: Style = ACCENT.add_modifier(Modifier::BOLD);
pub const MOVING: Style = Style::new().fg(Color::Indexed(170)).add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Indexed(65));
pub const WARNING: Style = Style::new().fg(Color::Indexed(136));
pub const BAD: Style = Style::new().fg(Color::Indexed(196)).add_modifier(Modifier::BOLD);
