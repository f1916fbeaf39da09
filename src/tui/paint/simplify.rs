//! The terminal draws no figures, so it shows fighters and piles as meters, badges and tables.

use std::borrow::Cow;

use crate::core::engine::Seat;
use crate::core::engine::scene::{Body, Face, Fighter, Panel, Pile, Table, Text, Token, Tone};
use crate::core::replay::addressed_to;

/// The length of a pile's bar when it holds every card.
const BAR_LENGTH: u64 = 12;

/// The panels that stand for this one.
pub fn panel(panel: &Panel, viewer: Seat) -> Vec<Cow<'_, Panel>> {
    let part = |title: &str, body| Cow::Owned(Panel { area: panel.area, title: title.to_owned(), body });
    match &panel.body {
        Body::Fighters(fighters) => {
            let meters =
                fighters.iter().map(|fighter| part(&fighter.name, Body::Meter(fighter.health.clone())));
            meters
                .chain([part(&panel.title, Body::Tokens(fighters.iter().filter_map(stance).collect()))])
                .collect()
        }
        Body::Piles(piles) => vec![part(&panel.title, Body::Table(bars(piles)))],
        Body::Tokens(_) | Body::Meter(_) | Body::Table(_) => {
            vec![Cow::Owned(addressed(panel.clone(), viewer))]
        }
        Body::Grid(_) | Body::Hexes(_) | Body::Board(_) => vec![Cow::Borrowed(panel)],
    }
}

/// With "You" in place of the viewer's name, where a title or a text begins with it.
fn addressed(mut panel: Panel, viewer: Seat) -> Panel {
    let texts: Vec<&mut Text> = match &mut panel.body {
        Body::Tokens(tokens) => tokens.iter_mut().map(|token| &mut token.caption).collect(),
        Body::Table(table) => table.rows.iter_mut().flatten().chain(&mut table.header).collect(),
        _ => Vec::new(),
    };
    for text in texts.into_iter().map(|text| &mut text.text).chain([&mut panel.title]) {
        if let Some(addressed) = addressed_to(viewer, text) {
            *text = addressed;
        }
    }
    panel
}

fn stance(fighter: &Fighter) -> Option<Token> {
    let symbol = fighter.stance.clone()?;
    Some(Token {
        caption: Text::new(symbol.tone, &fighter.name),
        face: Face::Badge { label: symbol.icon.clone(), symbol },
        marked: fighter.marked,
    })
}

fn bars(piles: &[Pile]) -> Table {
    let held = |pile: &Pile| u64::from(pile.cards) + u64::from(pile.incoming);
    let total: u64 = piles.iter().map(held).sum();
    let row = |pile: &Pile| {
        let count = match (pile.cards, pile.incoming) {
            (0, 0) => Text::new(Tone::Muted, "out"),
            (cards, 0) => Text::plain(cards),
            (cards, won) => Text::new(Tone::Good, format!("{cards}+{won}")),
        };
        let full = (held(pile) * BAR_LENGTH).div_ceil(total.max(1));
        let bar = "█".repeat(full as usize) + "·".repeat((BAR_LENGTH - full) as usize).as_str();
        vec![pile.owner.clone(), Text::new(pile.owner.tone, bar), count]
    };
    Table { header: Vec::new(), rows: piles.iter().map(row).collect() }
}
