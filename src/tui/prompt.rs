//! One line of Rhai being typed, with the earlier ones a key away.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::lines::{self, line, span};
use super::style::{KEY, MUTED, PLAIN};
use super::viewer::highlighted;

const SIGN: &str = "> ";
const MOST_CHARACTERS: usize = 4000;

#[derive(Default)]
pub struct Prompt {
    text: Vec<char>,
    cursor: usize,
    history: Vec<String>,
    /// How many entries back the text came from.
    recalled: usize,
}

impl Prompt {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Returns the text when it is entered.
    pub fn key(&mut self, key: KeyEvent) -> Option<String> {
        // AltGr, which types brackets on many keyboards, arrives on Windows as Ctrl with Alt.
        let control =
            key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        match (control, key.code) {
            (_, KeyCode::Enter) | (true, KeyCode::Char('j')) => return self.enter(),
            (false, KeyCode::Char(character)) => self.insert(&character.to_string()),
            (_, KeyCode::Backspace) | (true, KeyCode::Char('h')) => {
                self.erase_back_to(self.cursor.saturating_sub(1))
            }
            (true, KeyCode::Char('u')) => self.erase_back_to(0),
            (_, KeyCode::Delete) if self.cursor < self.text.len() => drop(self.text.remove(self.cursor)),
            (_, KeyCode::Left) => self.cursor = self.cursor.saturating_sub(1),
            (_, KeyCode::Right) => self.cursor = (self.cursor + 1).min(self.text.len()),
            (_, KeyCode::Home) | (true, KeyCode::Char('a')) => self.cursor = 0,
            (_, KeyCode::End) | (true, KeyCode::Char('e')) => self.cursor = self.text.len(),
            (_, KeyCode::Up) if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            (_, KeyCode::Down) if self.recalled > 0 => self.recall(self.recalled - 1),
            _ => {}
        }
        None
    }

    /// Line breaks stay in the text, where they end comments, and show as spaces.
    pub fn insert(&mut self, text: &str) {
        let room = MOST_CHARACTERS.saturating_sub(self.text.len());
        let typed: Vec<char> = text.replace('\r', "\n").chars().take(room).collect();
        let at = self.cursor;
        self.cursor += typed.len();
        self.text.splice(at..at, typed);
    }

    fn erase_back_to(&mut self, start: usize) {
        self.text.drain(start..self.cursor);
        self.cursor = start;
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.text =
            self.history.get(self.history.len() - back).map_or_else(Vec::new, |text| text.chars().collect());
        self.cursor = self.text.len();
    }

    fn enter(&mut self) -> Option<String> {
        let text = String::from_iter(&self.text).trim().to_owned();
        if !text.is_empty() && self.history.last() != Some(&text) {
            self.history.push(text.clone());
        }
        self.recall(0);
        (!text.is_empty()).then_some(text)
    }

    /// `suggestion` shows while nothing is typed.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, suggestion: &str) {
        let room = usize::from(area.width).saturating_sub(SIGN.len() + 1);
        let width_from =
            |start: usize| span(String::from_iter(&self.text[start..self.cursor]), PLAIN).width();
        let start = (self.cursor.saturating_sub(room)..self.cursor).find(|&start| width_from(start) <= room);
        let start = start.unwrap_or(self.cursor);
        let mut text = match self.text.is_empty() {
            true => line(suggestion, MUTED),
            false => highlighted(&String::from_iter(&self.text[start..])),
        };
        text.spans.insert(0, span(SIGN, KEY));
        lines::draw(frame.buffer_mut(), area, [&text]);
        frame.set_cursor_position((area.x + (SIGN.len() + width_from(start)) as u16, area.y));
    }
}
