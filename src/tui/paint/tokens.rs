//! A row of dice, cards or badges.

use ratatui::style::Style;

use super::{Picks, Room, narrow};
use crate::core::engine::scene::{Face, Token};
use crate::tui::lines::{Line, centred, gap, indented, line, padded, span, toned};
use crate::tui::style::{self, BAD, KEY, MUTED, PLAIN, SELECTED, STRONG, TREASURE};

#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// Five lines, with pips.
    Large,
    /// The same, without margins.
    Slim,
    /// Three lines.
    Boxed,
    /// One line, in brackets.
    Inline,
}

pub fn paint(tokens: &[Token], picks: &Picks, room: Room) -> Vec<Line> {
    let framed =
        [Size::Large, Size::Slim, Size::Boxed].into_iter().map(|size| rows(tokens, picks, size, room.width));
    let mut one_row = framed.filter(|rows| rows.len() == 1).map(|rows| rows.concat());
    one_row.find(|lines| lines.len() <= room.height).unwrap_or_else(|| {
        let mut lines = rows(tokens, picks, Size::Inline, room.width).concat();
        if lines.len() > room.height && room.height > 1 {
            lines[room.height - 1] = line("…", MUTED);
        }
        lines
    })
}

/// Tokens flow like words. Each row is a few lines.
fn rows(tokens: &[Token], picks: &Picks, size: Size, width: usize) -> Vec<Vec<Line>> {
    // Dice keep a line for captions even when they have none, so that keeping one moves nothing.
    let captioned = picks.cursor.is_some()
        || tokens.iter().any(|token| {
            !token.caption.text.is_empty() || matches!(token.face, Face::Die { .. } | Face::DieBack)
        });
    let mut rows: Vec<Vec<Line>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let mut picture = picture(token, size, token.marked || picks.chosen.contains(&index));
        let caption = match (picks.cursor == Some(index), token.caption.text.as_str()) {
            (false, _) => toned(&token.caption),
            (true, "") => span(" ▲ ", KEY.patch(SELECTED)),
            (true, caption) => span(caption, KEY.patch(SELECTED)),
        };
        picture.extend(captioned.then(|| caption.into()));
        let own_width = picture.iter().map(Line::width).max().unwrap_or(0).min(width);
        let picture = picture.into_iter().map(|line| {
            centred(line, own_width)
                .into_iter()
                .map(|span| span.patch_style(picks.tag(index)))
                .collect::<Line>()
        });
        match rows.last_mut().filter(|row| row[0].width() + 1 + own_width <= width) {
            Some(row) => {
                row.iter_mut().zip(picture).for_each(|(line, part)| line.extend(indented(1, part).spans))
            }
            None => rows.push(picture.collect()),
        }
    }
    rows
}

fn picture(token: &Token, size: Size, marked: bool) -> Vec<Line> {
    let edge = if marked { TREASURE.patch(STRONG) } else { PLAIN };
    if size == Size::Inline {
        let (open, close) = if marked { ("«", "»") } else { ("[", "]") };
        return vec![enclosed(open, summary(&token.face), close, edge)];
    }
    let inside = match size {
        Size::Large => portrait(&token.face, " "),
        Size::Slim => portrait(&token.face, ""),
        _ => {
            let summary = summary(&token.face);
            let margins = if matches!(token.face, Face::Badge { .. }) { 2 } else { 0 };
            let width = (summary.width() + margins).max(3);
            vec![centred(summary, width)]
        }
    };
    let [top_left, top_right, bottom_left, bottom_right, across, side] = if marked {
        ["╔", "╗", "╚", "╝", "═", "║"]
    } else {
        ["╭", "╮", "╰", "╯", "─", "│"]
    };
    let across = line(across.repeat(inside[0].width()), edge);
    let mut lines = vec![enclosed(top_left, across.clone(), top_right, edge)];
    lines.extend(inside.into_iter().map(|inside| enclosed(side, inside, side, edge)));
    lines.push(enclosed(bottom_left, across, bottom_right, edge));
    lines
}

fn enclosed(open: &str, inside: Line, close: &str, edge: Style) -> Line {
    [vec![span(open, edge)], inside.spans, vec![span(close, edge)]].concat().into()
}

fn suit_style(suit: char) -> Style {
    if matches!(suit, '♦' | '♥') { BAD.patch(STRONG) } else { STRONG }
}

fn summary(face: &Face) -> Line {
    match face {
        Face::Die { pips } => line(pips.to_string(), STRONG),
        Face::Card { rank, suit } => line(format!("{rank}{}", narrow(*suit)).trim_end(), suit_style(*suit)),
        Face::CardBack => line("▒▒▒", MUTED),
        Face::DieBack => line("?", MUTED),
        Face::Badge { symbol, label } if symbol.glyph == ' ' => {
            line(format!("{label:1}"), style::of(symbol.tone).patch(STRONG))
        }
        Face::Badge { symbol, label } => {
            let glyph = span(narrow(symbol.glyph).to_string(), style::of(symbol.tone).patch(STRONG));
            vec![glyph, gap(usize::from(!label.is_empty())), span(label, PLAIN)].into()
        }
    }
}

/// Three lines of equal width.
fn portrait(face: &Face, margin: &str) -> Vec<Line> {
    match face {
        Face::Die { pips: 7.. } | Face::DieBack => [Line::default(), summary(face), Line::default()]
            .map(|row| centred(row, 5 + 2 * margin.len()))
            .into(),
        Face::Die { pips } => {
            let pip = |shown: bool| if shown { '●' } else { ' ' };
            let (two, four, six, odd) =
                (pip(*pips >= 2), pip(*pips >= 4), pip(*pips >= 6), pip(pips % 2 == 1));
            let rows = [[four, ' ', two], [six, odd, six], [two, ' ', four]];
            rows.iter().map(|[a, b, c]| line(format!("{margin}{a} {b} {c}{margin}"), STRONG)).collect()
        }
        Face::Card { rank, suit: ' ' } => ["", rank, ""].map(|row| centred(line(row, STRONG), 5)).into(),
        Face::Badge { symbol, .. } if symbol.glyph == ' ' => {
            let label = summary(face);
            let width = (label.width() + 2 * margin.len()).max(3);
            [Line::default(), label, Line::default()].map(|row| centred(row, width)).into()
        }
        Face::Card { rank, suit } => {
            let rows = [rank.clone(), format!("{:^5}", narrow(*suit)), format!("{rank:>5}")];
            rows.iter().map(|row| padded(line(row, suit_style(*suit)), 5)).collect()
        }
        Face::CardBack => vec![line("▒".repeat(5), MUTED); 3],
        Face::Badge { symbol, label } => {
            let glyph = line(narrow(symbol.glyph).to_string(), style::of(symbol.tone).patch(STRONG));
            let label = line(label, PLAIN);
            let width = (label.width() + 2).max(9) | 1;
            [glyph, Line::default(), label].into_iter().map(|row| centred(row, width)).collect()
        }
    }
}
