//! The board and both sides' accounts, as a scene.

use super::army::Unit;
use super::board::{HexId, HexSet};
use super::rules::{AtLimit, Income, Position};
use super::sides::Ending;
use super::stock::Resource;
use crate::core::engine::scene::{self, Body, Panel, Symbol, Table, Text, Tone};
use crate::core::engine::{Scene, Seat, Word};

/// `touched` are the hexes that the last turn's orders named.
pub fn draw(position: &Position, touched: &HexSet, viewer: Seat) -> Scene {
    let hexes = position.board().hexes().map(|id| hex(position, id, touched.contains(id)));
    Scene {
        panels: vec![
            Panel::main("", Body::Hexes(hexes.collect())),
            Panel::side("Units+reserve", Body::Table(units(position, viewer))),
            stocks(position),
            Panel::side("", Body::Table(state(position))),
        ],
    }
}

fn hex(position: &Position, id: HexId, marked: bool) -> scene::Hex {
    let place = position.board().place(id);
    let stack = position.stack_on(id);
    let stacks = stack.into_iter().flat_map(|stack| {
        stack.army.units().map(move |unit| scene::Stack {
            symbol: Symbol::new(unit_glyph(unit), unit.name(), Tone::Seat(stack.owner)),
            count: stack.army[unit].into(),
        })
    });
    let feature =
        position.resource_on(id).map(|kind| Symbol::new(resource_glyph(kind), kind.name(), Tone::Treasure));
    scene::Hex {
        q: place.q,
        r: place.r,
        label: id.to_string(),
        owner: stack.map(|stack| stack.owner),
        stacks: stacks.collect(),
        feature,
        marked,
    }
}

fn units(position: &Position, viewer: Seat) -> Table {
    let name = |seat: Seat| if seat == viewer { format!("you ({})", seat.0) } else { seat.to_string() };
    let rows = Unit::ALL.iter().map(|&unit| {
        row(Text::plain(format!("{} {unit}", unit_glyph(unit))), |seat| {
            with_extra(position.army_of(seat)[unit], position.bank_of(seat)[unit])
        })
    });
    Table { header: row(Text::default(), name), rows: rows.collect() }
}

fn stocks(position: &Position) -> Panel {
    let rows = Resource::ALL.iter().map(|&kind| {
        row(Text::new(Tone::Treasure, format!("{} {kind}", resource_glyph(kind))), |seat| {
            with_extra(position.stock_of(seat)[kind], position.income_of(seat)[kind])
        })
    });
    let title = if position.field.income == Income::EveryTurn { "Stock+income" } else { "Stock" };
    Panel::side(title, Body::Table(Table { header: Vec::new(), rows: rows.collect() }))
}

fn state(position: &Position) -> Table {
    let now = match position.ending.map(|ending| ending.winner) {
        None => Text::new(Tone::Seat(position.mover), format!("{} to move", position.mover)),
        Some(Some(winner)) => Text::new(Tone::Seat(winner), format!("{winner} has won")),
        Some(None) => Text::new(Tone::Strong, "drawn"),
    };
    let (round, last_round) = (position.round, position.field.max_rounds);
    let limit = match (position.ending, position.field.at_limit) {
        (Some(ending), _) if ending.by_elimination => format!("by elimination in round {round}"),
        (Some(Ending { winner: Some(_), .. }), _) => format!("larger army after round {round}"),
        (Some(_), _) => format!("no winner after round {round}"),
        (None, AtLimit::Draw) => format!("after round {last_round}: a draw"),
        (None, AtLimit::LargerArmy) => format!("after round {last_round}: larger army"),
    };
    let limit = Text::new(Tone::Muted, limit);
    Table { header: Vec::new(), rows: vec![vec![now], vec![limit]] }
}

/// A label, then one cell for each seat.
fn row(label: Text, cell: impl Fn(Seat) -> String) -> Vec<Text> {
    [label].into_iter().chain(Seat::all(2).map(|seat| Text::new(Tone::Seat(seat), cell(seat)))).collect()
}

fn with_extra(amount: u32, extra: u32) -> String {
    if extra == 0 { amount.to_string() } else { format!("{amount}+{extra}") }
}

fn unit_glyph(unit: Unit) -> char {
    match unit {
        Unit::Swordsmen => 'S',
        Unit::Archers => 'A',
        Unit::Knights => 'K',
    }
}

fn resource_glyph(resource: Resource) -> char {
    match resource {
        Resource::Gold => '$',
        Resource::Wood => '♣',
        Resource::Metal => '♦',
    }
}
