//! A QR code in text, with two rows of its squares in each line.

use qrcode::{Color as Square, EcLevel, QrCode};
use ratatui::layout::Size;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

/// These two are the same in every colour scheme, unlike the terminal's own black and white.
const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);
/// The standard asks for a margin of four squares, and phones make do with two.
const MARGINS: [usize; 3] = [4, 3, 2];

/// The code for this text, or `None` if it does not fit. The light squares are the ones that are
/// drawn, so that it is still right on a dark terminal with no colour.
pub fn qr_code(text: &str, room: Size) -> Option<Vec<Line<'static>>> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let most = usize::from(room.width).min(2 * usize::from(room.height));
    let margin = MARGINS.into_iter().find(|margin| code.width() + 2 * margin <= most)?;
    let side = code.width() + 2 * margin;
    let inner = |index: usize| index.checked_sub(margin).filter(|&index| index < code.width());
    let is_light = |x, y| inner(x).zip(inner(y)).is_none_or(|square| code[square] == Square::Light);
    let cell = |x, y| {
        let (symbol, behind) = match (is_light(x, y), is_light(x, y + 1)) {
            // White behind a full block hides any gap that the terminal leaves between lines.
            (true, true) => ("█", WHITE),
            (true, false) => ("▀", BLACK),
            (false, true) => ("▄", BLACK),
            (false, false) => (" ", BLACK),
        };
        Span::styled(symbol, Style::new().fg(WHITE).bg(behind))
    };
    Some((0..side).step_by(2).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect())
}
