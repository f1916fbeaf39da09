//! The screens' colours. Only the terminal's own palette is used, so they suit light and dark themes.

use ratatui::style::{Color, Modifier, Style};

use crate::core::engine::scene::Tone;

pub const PLAIN: Style = Style::new();
pub const MUTED: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const BAD: Style = Style::new().fg(Color::Red);
pub const TREASURE: Style = Style::new().fg(Color::Yellow);
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const KEYWORD: Style = Style::new().fg(Color::Magenta);
pub const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);

const SEATS: [Color; 6] = [Color::Cyan, Color::Magenta, Color::Yellow, Color::Blue, Color::Green, Color::Red];

pub fn of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Muted => MUTED,
        Tone::Strong => STRONG,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Treasure => TREASURE,
        Tone::Seat(seat) => Style::new().fg(SEATS[seat.0 % SEATS.len()]),
    }
}
