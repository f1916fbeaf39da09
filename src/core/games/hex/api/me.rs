//! `me`: reading a position, and looking ahead from it.

use rhai::{Array, Dynamic};

use super::{ITEM_OPS, orders};
use crate::core::engine::{Chosen, Seat, Word};
use crate::core::games::hex::army::Army;
use crate::core::games::hex::orders::Order;
use crate::core::games::hex::playout::play_random_turn;
use crate::core::games::hex::rules::Position;
use crate::core::games::hex::view::{HexView, View};
use crate::core::script::{Api, ScriptResult, charge, random, word};

/// Operations to copy a position, and for each order played on the copy.
const COPY_OPS: usize = 4;
const ORDER_OPS: usize = 2;
/// Operations for each turn of a playout, which also goes through the stacks several times.
const RANDOM_TURN_OPS: usize = 4;
const PLAYOUT_STACKS_PER_OP: usize = 2;
/// How many stacks can be copied or added up in the time of one operation.
const STACKS_PER_OP: usize = 4;

pub fn declare(api: &mut Api) {
    api.value_type::<View>("me", "A position, seen from your seat: the real one, or one that `after` made.");
    board(api);
    accounts(api);
    rules(api);
    search(api);
}

fn board(api: &mut Api) {
    api.declare(
        "me.hexes -> [hex]",
        "Every hex, in the order of their ids.",
        "let rich = me.hexes.filter(|hex| hex.resource != \"\");",
    )
    .fallible_property(|me: &View| {
        let board = me.position.board();
        charge(board.size() * ITEM_OPS)?;
        Ok(board.hexes().map(|id| Dynamic::from(me.hex(id))).collect::<Array>())
    });
    api.declare(
        "me.mine -> [hex]",
        "The hexes with your units on them, lowest id first.",
        "let home = me.mine[0];",
    )
    .fallible_property(|me: &View| held_by(me, me.seat));
    api.declare(
        "me.theirs -> [hex]",
        "The hexes with enemy units on them, lowest id first.",
        "let target = me.theirs[0];",
    )
    .fallible_property(|me: &View| held_by(me, me.enemy()));
    api.declare(
        "me.hex(id: int) -> hex",
        "The hex with that id. Cheaper than `me.hexes[id]`.",
        "let corner = me.hex(0);",
    )
    .query_method(|me: &View, id: i64| -> ScriptResult<HexView> { Ok(me.hex(me.position.board().hex(id)?)) });
    api.declare(
        "me.distance(a: int, b: int) -> int",
        "The fewest marches between two hexes, whatever stands in the way.",
        "let gap = me.distance(me.mine[0].id, me.theirs[0].id);",
    )
    .query_method(|me: &View, a: i64, b: i64| -> ScriptResult<i64> {
        let board = me.position.board();
        Ok(board.distance(board.hex(a)?, board.hex(b)?).into())
    });
}

fn accounts(api: &mut Api) {
    api.declare("me.army -> army", "All your units on the board.", "let strength = me.army.total;")
        .fallible_property(|me: &View| army_of(me, me.seat));
    api.declare(
        "me.enemy_army -> army",
        "All enemy units on the board.",
        "let ahead = me.army.total > me.enemy_army.total;",
    )
    .fallible_property(|me: &View| army_of(me, me.enemy()));
    api.declare("me.stock -> stock", "The resources that you can spend.", "let gold = me.stock.gold;")
        .property(|me: &View| me.position.stock_of(me.seat));
    api.declare(
        "me.enemy_stock -> stock",
        "The resources that the enemy can spend.",
        "let broke = me.enemy_stock.gold < 10;",
    )
    .property(|me: &View| me.position.stock_of(me.enemy()));
    api.declare(
        "me.bank -> army",
        "The units that you have bought and not yet deployed.",
        "let waiting = me.bank.total;",
    )
    .property(|me: &View| me.position.bank_of(me.seat));
    api.declare(
        "me.enemy_bank -> army",
        "The units that the enemy has bought and not yet deployed.",
        "let threat = me.theirs[0].army + me.enemy_bank;",
    )
    .property(|me: &View| me.position.bank_of(me.enemy()));
    api.declare(
        "me.enemy_orders -> [order]",
        "The orders of the enemy's latest turn; none if it held or has not moved yet. `after` and `playout` leave them as they are.",
        "let threatened = me.enemy_orders.find(|order| order.kind == \"march\")?.to;",
    )
    .fallible_property(|me: &View| listed(me, me.enemy_orders.iter().copied()));
    api.declare(
        "me.can_buy(unit: unit) -> bool",
        "Whether your stock pays for one lot of that unit.",
        "if me.can_buy(\"knights\") { return buy(\"knights\"); }",
    )
    .function(|me: &mut View, unit: &str| -> ScriptResult<bool> {
        Ok(me.position.stock_of(me.seat).lots_of(word(unit)?) > 0)
    });
}

fn rules(api: &mut Api) {
    api.declare(
        "me.round -> int",
        "The round, from 1. A round is one turn for each player.",
        "let opening = me.round <= 3;",
    )
    .property(|me: &View| i64::from(me.position.round));
    api.declare(
        "me.max_rounds -> int",
        "The last round of this match.",
        "let left = me.max_rounds - me.round;",
    )
    .property(|me: &View| i64::from(me.position.field.max_rounds));
    api.declare(
        "me.income -> income",
        "`\"once\"`: a resource hex pays 10 to the first who marches onto it. `\"every_turn\"`: it pays 10 as each \
         turn of its holder starts.",
        "let worth_holding = me.income == \"every_turn\";",
    )
    .property(|me: &View| me.position.field.income.name());
    api.declare(
        "me.at_limit -> tiebreak",
        "Who wins when the rounds run out: nobody (`\"draw\"`), or the one with more units on the board (`\"larger_army\"`).",
        "let must_attack = me.at_limit == \"draw\";",
    )
    .property(|me: &View| me.position.field.at_limit.name());
}

fn search(api: &mut Api) {
    api.declare(
        "me.moves() -> [order]",
        "Every whole-stack march of the side to move; none once the match is over.",
        "return me.moves().pick();",
    )
    .function(|me: &mut View| listed(me, me.moves()));
    api.declare(
        "me.purchases() -> [order]",
        "A `buy` of one lot for each unit that the side to move can afford.",
        "let offers = me.purchases(); if !offers.is_empty() { return offers[0]; }",
    )
    .function(|me: &mut View| listed(me, me.purchases()));
    api.declare(
        "me.after(orders: any) -> me",
        "The position after the side to move plays an order or an array of them, still seen from your seat. Every \
         rule applies, income and the round limit included. An illegal order is an error.",
        "for order in me.moves() { if me.after(order).outcome == \"win\" { return order; } }",
    )
    .function(after);
    api.declare(
        "me.playout(turns: int) -> me",
        "The position after that many random turns, or at the end of the match if that comes sooner. Each is a turn such as \
         the bot `random` plays, drawn from your own random numbers. It costs far less than playing them with `after`.",
        "let is_promising = me.playout(20).outcome == \"win\";",
    )
    .function(playout);
    api.declare(
        "me.my_turn -> bool",
        "Whether you are the side to move.",
        "let theirs_next = !me.after(hold()).my_turn;",
    )
    .property(|me: &View| me.position.mover == me.seat);
    api.declare(
        "me.outcome -> outcome?",
        "How the match has ended for you in this position, or `\"\"` while it goes on.",
        "let over = me.after(hold()).outcome != \"\";",
    )
    .property(|me: &View| me.verdict().map_or("", Word::name));
}

fn after(me: &mut View, value: Dynamic) -> ScriptResult<View> {
    if me.position.ending.is_some() {
        return Err("`after` can't go on from a finished match; check `outcome` first".into());
    }
    let copy_ops = COPY_OPS + scan_ops(me);
    let played = match orders::read(&value) {
        Some(order) => {
            charge(copy_ops + ORDER_OPS)?;
            me.after([order.action].into_iter())
        }
        None => {
            let turn = orders::read_list(&value).map_err(|why| format!("in `after`, {why}"))?;
            charge(copy_ops + turn.0.len() * (ORDER_OPS + ITEM_OPS))?;
            me.after(turn.orders())
        }
    };
    played.map_err(|refusal| {
        let side =
            if me.position.mover == me.seat { "you" } else { "the enemy (\"you\" here), whose turn it is," };
        format!("in `after`, {side} can't play {}", refusal.message).into()
    })
}

fn playout(me: &mut View, turns: i64) -> ScriptResult<View> {
    if turns < 0 {
        return Err(format!("`playout` can't play {turns} turns; use 0 or more").into());
    }
    charge(COPY_OPS + scan_ops(me))?;
    let mut position = Position::clone(&me.position);
    for _ in 0..turns {
        if position.ending.is_some() {
            break;
        }
        charge(RANDOM_TURN_OPS + position.stacks().len() / PLAYOUT_STACKS_PER_OP)?;
        random(|random| play_random_turn(&mut position, random));
    }
    Ok(me.showing(position))
}

/// The script did not build these orders, so each is shown with the line that returns it.
fn listed(me: &View, orders: impl Iterator<Item = Order>) -> ScriptResult<Array> {
    let list: Array = orders.map(|action| Dynamic::from(Chosen { action, origin: None })).collect();
    charge(scan_ops(me) + list.len() * ITEM_OPS)?;
    Ok(list)
}

fn held_by(me: &View, seat: Seat) -> ScriptResult<Array> {
    let list: Array = me.position.stacks_of(seat).map(|stack| Dynamic::from(me.hex(stack.hex))).collect();
    charge(scan_ops(me) + list.len() * ITEM_OPS)?;
    Ok(list)
}

fn army_of(me: &View, seat: Seat) -> ScriptResult<Army> {
    charge(scan_ops(me))?;
    Ok(me.position.army_of(seat))
}

fn scan_ops(me: &View) -> usize {
    me.position.stacks().len() / STACKS_PER_OP
}
