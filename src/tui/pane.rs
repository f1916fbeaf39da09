//! The titled boxes of text under a scene, and scrolling through them.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::lines::{self, KeyHint, Line, line, span};
use super::paint::window_start;
use super::style::{KEY, MUTED, SELECTED, STRONG};

/// What a pane shows of text that is too long for it, until it is scrolled.
#[derive(Clone, Copy)]
pub enum Anchor {
    Top,
    Bottom,
    Around(usize),
    From(usize),
}

pub struct Pane {
    /// With its title line.
    area: Rect,
    title: Line,
    lines: Vec<Line>,
    anchor: Anchor,
}

impl Pane {
    pub fn new(area: Rect, title: &str, lines: Vec<Line>, anchor: Anchor) -> Self {
        Self { area, title: line(title, STRONG), lines, anchor }
    }

    pub fn titled(self, title: Line) -> Self {
        Self { title, ..self }
    }

    fn height(&self) -> usize {
        usize::from(self.area.height).saturating_sub(1)
    }

    fn last_start(&self) -> usize {
        self.lines.len().saturating_sub(self.height())
    }

    fn start(&self) -> usize {
        match self.anchor {
            Anchor::Top => 0,
            Anchor::Bottom => self.last_start(),
            Anchor::From(row) => row.min(self.last_start()),
            Anchor::Around(row) => window_start(row, self.height(), self.lines.len()),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer, scroll: isize) {
        let start = self.start().saturating_add_signed(scroll).min(self.last_start());
        let key = match self.anchor {
            Anchor::Bottom | Anchor::Around(_) => None,
            _ if start < self.last_start() => Some(if start > 0 { "pgup pgdn" } else { "pgdn" }),
            _ => (start > 0).then_some("pgup"),
        };
        let note = key.map_or_else(Line::default, |key| vec![span(key, KEY), span(" more", MUTED)].into());
        let rule = lines::rule(self.title.clone(), note, self.area.width.into());
        lines::draw(buffer, self.area, [&rule].into_iter().chain(&self.lines[start..]));
    }
}

/// A wide pane and a narrow one, lined up with a scene's two columns.
pub fn side_by_side(area: Rect) -> [Rect; 2] {
    let narrow = (area.width * 9 / 25).min(56);
    Layout::horizontal([Constraint::Fill(1), Constraint::Length(narrow)]).spacing(2).areas(area)
}

/// Takes the top `height` lines off `area`.
pub fn take_top(area: &mut Rect, height: usize) -> Rect {
    let top = Rect { height: height.min(area.height.into()) as u16, ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

/// Takes the bottom `height` lines off `area`.
pub fn take_bottom(area: &mut Rect, height: usize) -> Rect {
    let mut bottom = *area;
    *area = take_top(&mut bottom, usize::from(area.height).saturating_sub(height));
    bottom
}

pub struct Tab<Page> {
    pub page: Page,
    pub name: &'static str,
    /// While its page is closed.
    pub style: Style,
}

impl<Page> Tab<Page> {
    pub fn new(page: Page, name: &'static str) -> Self {
        Self { page, name, style: MUTED }
    }
}

/// Which of several pages of panes is open, and how far it is scrolled.
pub struct Pages<Page> {
    open: Page,
    scroll: isize,
    page_height: isize,
    /// Whether the page hides the scene.
    pub zoomed: bool,
}

impl<Page: Copy + PartialEq> Pages<Page> {
    pub const KEYS: [KeyHint<'static>; 3] =
        [("tab", "the next page"), ("pgup pgdn", "scroll the page"), ("z", "give the page the whole window")];

    pub fn new(open: Page) -> Self {
        Self { open, scroll: 0, page_height: 1, zoomed: false }
    }

    pub fn current(&self) -> Page {
        self.open
    }

    pub fn open(&mut self, page: Page) {
        self.open = page;
        self.scroll = 0;
    }

    /// How many lines above its end a pane anchored at the bottom may be asked for.
    pub fn reach(&self, area: Rect) -> usize {
        usize::from(area.height) + self.scroll.min(0).unsigned_abs()
    }

    pub fn key(&mut self, key: KeyCode, tabs: &[Tab<Page>]) {
        let at = tabs.iter().position(|tab| tab.page == self.open).unwrap_or(0);
        match key {
            KeyCode::Tab => self.open(tabs[(at + 1) % tabs.len()].page),
            KeyCode::BackTab => self.open(tabs[(at + tabs.len() - 1) % tabs.len()].page),
            KeyCode::PageUp => self.scroll -= self.page_height,
            KeyCode::PageDown => self.scroll += self.page_height,
            KeyCode::Char('z') => self.zoomed = !self.zoomed,
            KeyCode::Esc => self.zoomed = false,
            _ => {}
        }
    }

    /// Draws the open page. Its panes scroll together, and the first one's title lists the pages.
    pub fn draw(&mut self, buffer: &mut Buffer, mut panes: Vec<Pane>, tabs: &[Tab<Page>]) {
        let up = panes.iter().map(Pane::start).max().unwrap_or(0);
        let down = panes.iter().map(|pane| pane.last_start() - pane.start()).max().unwrap_or(0);
        self.scroll = self.scroll.clamp(-(up as isize), down as isize);
        if let Some(first) = panes.first_mut() {
            self.page_height = (first.height() as isize - 1).max(1);
            let tab = |tab: &Tab<Page>| {
                span(format!(" {} ", tab.name), if tab.page == self.open { SELECTED } else { tab.style })
            };
            if tabs.len() > 1 {
                first.title = tabs.iter().map(tab).collect();
            }
        }
        panes.iter().for_each(|pane| pane.draw(buffer, self.scroll));
    }
}
