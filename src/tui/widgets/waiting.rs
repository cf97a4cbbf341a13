//! The window that shows the progress of long work.

use std::time::Duration;

use ratatui::layout::Rect;

use super::Window;
use super::line::{span, spread};
use super::style::{ACCENT, MUTED};

/// If there is no percentage, a short piece of the bar moves along it.
pub fn waiting(title: &str, percent: Option<u8>, elapsed: Duration, body: Rect) -> Window {
    let mut window = Window::new(title, body, 44);
    let cells = window.width().saturating_sub(7);
    let (start, length) = match percent {
        Some(percent) => (0, cells * usize::from(percent.min(100)) / 100),
        None => ((elapsed.as_millis() / 50) as usize % cells.max(1), 4),
    };
    let is_full = |cell| (start..start + length).contains(&cell);
    let bar =
        (0..cells).map(|cell| if is_full(cell) { span("█", ACCENT) } else { span("·", MUTED) });
    let seconds = span(format!("{:.1} s", elapsed.as_secs_f32()), MUTED);
    window.push(spread(bar.collect(), vec![seconds], window.width()), None);
    window
}
