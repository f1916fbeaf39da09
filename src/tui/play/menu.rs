//! One step of a decision made by hand: its choices, their keys, and a cursor over the scene.

use crossterm::event::KeyCode;

use crate::core::engine::scene::Body;
use crate::core::engine::{Choice, Controls, Effect, Key, Scene, Spot};
use crate::tui::lines::{Line, clipped, gap, key_hint, line, span, wrapped};
use crate::tui::style::{MUTED, STRONG};
use crate::tui::viewer::highlighted;

const HINT_GAP: usize = 2;

pub struct Menu {
    pub controls: Controls,
    pub cursor: Option<Spot>,
    /// The start of a spot's name.
    typed: String,
}

impl Menu {
    /// The cursor starts as near to `earlier` as the choices allow.
    pub fn new(controls: Controls, earlier: Option<Spot>, scene: &Scene) -> Self {
        let spots = controls.choices.iter().filter_map(|choice| choice.spot);
        let cursor = spots.min_by_key(|&spot| {
            let (x, y) = earlier.map_or((0, 0), |earlier| offset(scene, earlier, spot));
            x * x + y * y
        });
        Self { controls, cursor, typed: String::new() }
    }

    /// Moves the cursor, or returns what the key chose.
    pub fn key(&mut self, key: KeyCode, scene: &Scene) -> Option<Effect> {
        let (key, direction) = match key {
            KeyCode::Left => (Key::Left, Some((-1, 0))),
            KeyCode::Right => (Key::Right, Some((1, 0))),
            KeyCode::Up => (Key::Up, Some((0, -1))),
            KeyCode::Down => (Key::Down, Some((0, 1))),
            KeyCode::Enter => (Key::Enter, None),
            KeyCode::Char(character) => (Key::Char(character), None),
            _ => return None,
        };
        if let (Some(cursor), Some(direction)) = (self.cursor, direction) {
            self.cursor = Some(self.next_spot(cursor, direction, scene));
            self.typed.clear();
            return None;
        }
        let by_key = self.controls.choices.iter().find(|choice| choice.key == Some(key));
        let pointed = self.pointed().filter(|_| matches!(key, Key::Char(' ') | Key::Enter));
        let effect = by_key.or(pointed).map(|choice| choice.effect.clone());
        if let (None, Key::Char(character)) = (&effect, key) {
            self.point_by_name(character);
        }
        effect
    }

    /// Moves the cursor to the spot whose name is being typed, such as `22` or `d3`.
    fn point_by_name(&mut self, character: char) {
        for typed in [format!("{}{character}", self.typed), character.to_string()] {
            let named = self.controls.choices.iter().filter_map(|choice| {
                let name = choice.label.trim_end_matches('…').rsplit(' ').next()?;
                name.starts_with(&typed).then_some((name.len(), choice.spot?))
            });
            let found = named.min_by_key(|&(length, _)| length);
            self.typed = typed;
            if let Some((_, spot)) = found {
                return self.cursor = Some(spot);
            }
        }
    }

    fn pointed(&self) -> Option<&Choice> {
        self.at_spot(self.cursor?)
    }

    pub fn at_spot(&self, spot: Spot) -> Option<&Choice> {
        self.controls.choices.iter().find(|choice| choice.spot == Some(spot))
    }

    /// Left and right go through the spots in reading order, so that every one can be reached.
    fn next_spot(&self, cursor: Spot, (across, down): (i64, i64), scene: &Scene) -> Spot {
        let spots = self.controls.choices.iter().filter_map(|choice| choice.spot);
        let placed = spots.map(|spot| (spot, offset(scene, cursor, spot)));
        let nearest = if down == 0 {
            let ahead = placed.map(|(spot, (x, y))| (spot, (y * across, x * across)));
            ahead.filter(|&(_, order)| order > (0, 0)).min_by_key(|&(_, order)| order)
        } else {
            let ahead = placed.map(|(spot, (x, y))| (spot, (y * down, x.abs())));
            ahead.filter(|&(_, (rows, _))| rows > 0).min_by_key(|&(_, order)| order)
        };
        nearest.map_or(cursor, |(spot, _)| spot)
    }

    pub fn lines(&self, width: usize, with_keys: bool) -> Vec<Line> {
        let mut question = line(&self.controls.prompt, STRONG);
        if !self.controls.draft.is_empty() {
            question.extend([span("  so far: ", MUTED)].into_iter().chain(highlighted(&self.controls.draft)));
        }
        let rows = self.hint_rows(width).into_iter().filter(|_| with_keys).map(|row| {
            let hints: Vec<_> = row.into_iter().map(|hint| hint.line.spans).collect();
            hints.join(&gap(HINT_GAP)).into()
        });
        wrapped(question, width, 2).into_iter().chain(rows).collect()
    }

    /// The choice whose hint covers column `x`, so many lines above the last of [`lines`](Self::lines).
    pub fn hinted_at(&self, width: usize, x: usize, above_the_last: usize) -> Option<&Choice> {
        let mut start = 0;
        let covers = |hint: &Hint<'_>| {
            let columns = start..start + hint.line.width();
            start = columns.end + HINT_GAP;
            columns.contains(&x)
        };
        self.hint_rows(width).into_iter().nth_back(above_the_last)?.into_iter().find(covers)?.choice
    }

    fn hint_rows(&self, width: usize) -> Vec<Vec<Hint<'_>>> {
        let hint =
            |keys: &str, label: &str, choice| Hint { line: clipped(key_hint((keys, label)), width), choice };
        let mut hints = Vec::new();
        if let Some(choice) = self.pointed() {
            let keys =
                choice.key.map_or_else(|| "space".to_owned(), |key| format!("space/{}", key_name(key)));
            hints.extend([hint("←↑↓→", "point", None), hint(&keys, &choice.label, Some(choice))]);
        }
        let keyed = self.controls.choices.iter().filter(|choice| choice.spot.is_none());
        hints.extend(
            keyed.filter_map(|choice| Some(hint(&key_name(choice.key?), &choice.label, Some(choice)))),
        );

        let mut rows: Vec<Vec<Hint<'_>>> = Vec::new();
        let taken = |row: &[Hint<'_>]| row.iter().map(|hint| hint.line.width() + HINT_GAP).sum::<usize>();
        for hint in hints {
            match rows.last_mut().filter(|row| taken(row) + hint.line.width() <= width) {
                Some(row) => row.push(hint),
                None => rows.push(vec![hint]),
            }
        }
        rows
    }
}

/// A key and what it does, as shown under the question.
struct Hint<'a> {
    line: Line,
    choice: Option<&'a Choice>,
}

fn key_name(key: Key) -> String {
    match key {
        Key::Left => "←".into(),
        Key::Right => "→".into(),
        Key::Up => "↑".into(),
        Key::Down => "↓".into(),
        Key::Enter => "enter".into(),
        Key::Char(' ') => "space".into(),
        Key::Char(character) => character.into(),
    }
}

/// Roughly how far right and down `to` lies from `from`. Later panels count as lower.
fn offset(scene: &Scene, from: Spot, to: Spot) -> (i64, i64) {
    let place = |Spot { panel, item }: Spot| {
        let (x, y) = match scene.panels.get(panel).map(|panel| &panel.body) {
            Some(Body::Hexes(board)) => {
                board.get(item).map_or((0, 0), |hex| (i64::from(2 * hex.q + hex.r), i64::from(2 * hex.r)))
            }
            Some(Body::Board(board)) => {
                let (x, y) = board.place(item);
                (x as i64, y as i64)
            }
            Some(Body::Table(_)) => (0, item as i64),
            _ => (item as i64, 0),
        };
        (x, y + 1000 * panel as i64)
    };
    let (from, to) = (place(from), place(to));
    (to.0 - from.0, to.1 - from.1)
}
