//! Gauges: a labelled bar, and the small ones that go beside a piece.

use ratatui::style::Style;

use super::Room;
use crate::core::engine::scene::{Gauge, Meter};
use crate::tui::lines::{Line, Span, clipped, gap, line, padded, span};
use crate::tui::style::{self, BAD, GOOD, MUTED, PLAIN, STRONG, TREASURE};

pub fn paint(title: &str, meter: &Meter, room: Room) -> Vec<Line> {
    let Gauge { value, max } = meter.gauge;
    let digits = max.to_string().len();
    let figure = line(format!(" {value:>digits$}/{max}"), PLAIN);
    let width = room.width.min(60);
    // Short titles share one width, so that bars line up.
    let mut title = line(title, STRONG);
    let above = (title.width() > width * 2 / 5).then(|| clipped(std::mem::take(&mut title), width));
    let title_width = if title.width() == 0 { 0 } else { title.width().max(width / 4) + 1 };
    let mut bar = padded(title, title_width);
    let length = width.saturating_sub(title_width + figure.width());
    let full = share(meter.gauge, length);
    bar.push_span(span("█".repeat(full), style::of(meter.tone)));
    bar.push_span(span("░".repeat(length - full), MUTED));
    bar.extend(figure.spans);
    let note = (!meter.note.is_empty()).then(|| line(&meter.note, MUTED));
    above.into_iter().chain([bar]).chain(note).collect()
}

/// One character, as tall as the gauge is full.
pub fn sliver(gauge: Gauge) -> Span {
    const STEPS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];
    span(STEPS[share(gauge, STEPS.len() - 1)], health_style(gauge))
}

/// A thin bar that grows by half characters.
pub fn strip(gauge: Gauge, width: usize) -> Vec<Span> {
    let halves = share(gauge, 2 * width);
    let bar = format!("{}{}", "━".repeat(halves / 2), "╸".repeat(halves % 2));
    vec![span(bar, health_style(gauge)), gap(width - halves.div_ceil(2))]
}

fn health_style(gauge: Gauge) -> Style {
    match share(gauge, 3) {
        0 | 1 => BAD,
        2 => TREASURE,
        _ => GOOD,
    }
}

/// Rounded up, so that only an empty gauge looks empty.
fn share(Gauge { value, max }: Gauge, steps: usize) -> usize {
    let max = max.max(1);
    (value.clamp(0, max) as u128 * steps as u128).div_ceil(max as u128) as usize
}
