//! The names that a player's script has in any game whose rules are a script.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::data::Data;
use super::moves::{self, Move};
use super::position::{ToMove, seat_value};
use super::view::View;
use crate::core::engine::{Decision, Seat, Word, words};
use crate::core::script::{Api, Key, ScriptResult, Stop, can, charge, permit};
use crate::core::text;

/// How many moves are listed, and how many are compared, in the time of one operation.
const LISTED_PER_OP: usize = 4;
const COMPARED_PER_OP: usize = 16;

words! {
    enum Ending: "outcome" {
        Win = "win",
        Draw = "draw",
        Loss = "loss",
    }
}

pub fn declare(api: &mut Api) {
    api.decision(Decision::TURN, "Called when you are to move. Return one of `me.moves()`.");
    api.words::<Ending>();
    api.value_type::<View>("me", "A position, seen from your seat: the real one, or one that `after` made.");
    Key::declare(api);
    position(api);
    search(api);
}

fn position(api: &mut Api) {
    api.declare(
        "me.view -> any",
        "What you may know of the game, as its rules describe it. Each read makes a copy, so keep it in a variable.",
        "let view = me.view; print(view);",
    )
    .fallible_property(|me: &View| me.position.state.copy());
    api.declare("me.seat -> int", "Your seat, from 0.", "let first = me.seat == 0;")
        .property(|me: &View| me.seat.0 as i64);
    api.declare("me.seats -> int", "How many are playing.", "let next = (me.seat + 1) % me.seats;")
        .property(|me: &View| me.position.seats as i64);
    api.declare(
        "me.round -> int",
        "The round, from 1. A round is one move, or one set of moves made at once. Chance takes none.",
        "let opening = me.round <= 4;",
    )
    .property(|me: &View| i64::from(me.position.rounds) + 1);
    api.declare(
        "me.max_rounds -> int",
        "The last round of this match. A game that is not over by then is a draw.",
        "let left = me.max_rounds - me.round;",
    )
    .property(|me: &View| i64::from(me.referee.max_rounds));
    api.declare(
        "me.moves() -> array",
        "The legal moves of the seat to move, or your own when several seats move at once. Each is a whole number \
         or a string. There are none where chance is to move, or once the game is over.",
        "return me.moves().pick();",
    )
    .function(|me: &mut View| match me.to_move()? {
        Some(&ToMove::One(seat)) if !me.referee.has_secrets => listed(me, seat),
        _ => listed(me, me.seat),
    });
    api.declare(
        "me.moves(seat: int) -> array",
        "The legal moves of that seat, or none if it is not to move. In a game of secrets you may ask only for your own.",
        "let mine = me.moves(me.seat);",
    )
    .function(|me: &mut View, seat: i64| -> ScriptResult<Array> {
        let last = me.position.seats - 1;
        match usize::try_from(seat).ok().filter(|&seat| seat <= last).map(Seat) {
            None => Err(format!("there is no seat {seat}; the seats are 0 to {last}").into()),
            Some(seat) if seat != me.seat && me.referee.has_secrets => {
                Err("in a game of secrets, another seat's moves are secret too; use `me.moves()`".into())
            }
            Some(seat) => listed(me, seat),
        }
    });
}

fn search(api: &mut Api) {
    api.declare(
        "me.after(choice: any) -> me",
        "The position after a move, still seen from your seat. Where several seats move at once, give an array of \
         their moves, in the order of `to_move`. Where chance is to move, give an outcome. You pay for the rules' \
         operations. A game of secrets has no `after`.",
        "for choice in me.moves() { if me.after(choice).outcome == \"win\" { return choice; } }",
    )
    .function(after);
    api.declare(
        "me.to_move -> any",
        "Who moves next: a seat, an array of seats that move at once, or `\"chance\"`. It is `()` once the game is over.",
        "let alone = me.to_move == me.seat;",
    )
    .remembered_property(|me: &View| Ok(me.to_move()?.map_or(Dynamic::UNIT, ToMove::to_value)));
    api.declare(
        "me.my_turn -> bool",
        "Whether you are to move, alone or with others.",
        "let mine = me.my_turn;",
    )
    .remembered_property(|me: &View| Ok(me.to_move()?.is_some_and(|it| it.seats().contains(&me.seat))));
    api.declare(
        "me.chances() -> array",
        "What chance may do here, as `[[outcome, weight], …]`. It is empty unless `to_move` is `\"chance\"`.",
        "for chance in me.chances() { print(`${chance[0]} has weight ${chance[1]}`); }",
    )
    .function(|me: &mut View| -> ScriptResult<Array> {
        let chances = me.chances()?;
        charge(chances.len())?;
        chances.iter().map(|it| Ok(vec![it.outcome.copy()?, it.weight.into()].into())).collect()
    });
    api.declare(
        "me.outcome -> outcome?",
        "How the game has ended for you in this position, or `\"\"` while it goes on.",
        "let over = me.outcome != \"\";",
    )
    .remembered_property(|me: &View| Ok(me.outcome()?.map_or("", Word::name)));
    api.declare(
        "me.scores -> [int]?",
        "Each seat's score once the game is over, or `()` while it goes on. At the round limit they are all 0.",
        "let mine = if me.outcome == \"\" { 0 } else { me.scores[me.seat] };",
    )
    .remembered_property(|me: &View| {
        Ok(me.scores()?.map_or(Dynamic::UNIT, |scores| scores.into_iter().map(Dynamic::from_int).collect::<Array>().into()))
    });
    api.declare(
        "me.key -> key",
        "Equal for positions whose views are equal, however they were reached. Use it as the key of a `table` or a `set`.",
        "let seen = set(); seen.add(me.key);",
    )
    .remembered_property(key);
}

fn key(me: &View) -> ScriptResult<Key> {
    Key::of(me.position.state.copy()?).or_else(|error| {
        // Unless the player has run out of operations, what the rules put into the state is to blame.
        charge(0)?;
        me.referee.look_ahead(|_| Err(Stop::Error(error)))
    })
}

fn listed(me: &View, seat: Seat) -> ScriptResult<Array> {
    let moves = me.moves_of(seat)?;
    charge(moves.len() / LISTED_PER_OP)?;
    Ok(moves.iter().map(Move::to_value).collect())
}

/// Only a legal choice reaches the rules, so that no player can make them fail.
fn after(me: &mut View, choice: Dynamic) -> ScriptResult<View> {
    permit("after")?;
    let choice = match me.to_move()? {
        None => return Err("`after` can't go on from a finished game; check `outcome` first".into()),
        Some(ToMove::One(seat)) => legal_move(me, *seat, &choice)?,
        Some(ToMove::AtOnce(seats)) => {
            let given = choice.as_array_ref().ok().filter(|moves| moves.len() == seats.len());
            let given = given.ok_or_else(|| {
                let order = text::list(seats.iter().copied().map(seat_value), "and");
                format!("here `after` takes an array with one move for each seat that is to move: {order}")
            })?;
            let moves = seats.iter().zip(given.iter()).map(|(&seat, given)| legal_move(me, seat, given));
            moves.collect::<ScriptResult<Array>>()?.into()
        }
        Some(ToMove::Chance) => possible_outcome(me, choice)?,
    };
    let next = me.referee.look_ahead(|rules| me.position.after(rules, choice))?;
    Ok(View { position: Rc::new(next), referee: Rc::clone(&me.referee), seat: me.seat })
}

fn legal_move(me: &View, seat: Seat, given: &Dynamic) -> ScriptResult<Dynamic> {
    let legal = me.moves_of(seat)?;
    charge(legal.len() / COMPARED_PER_OP)?;
    match Move::of(given).filter(|given| legal.contains(given)) {
        Some(given) => Ok(given.to_value()),
        None => {
            // A script can catch this message, so it must not stand in for a name that is off.
            let listed = if can("moves") { format!("; {}", moves::listed(legal)) } else { String::new() };
            Err(format!("in `after`, {seat} can't play {}{listed}", show(me, given)).into())
        }
    }
}

fn possible_outcome(me: &View, given: Dynamic) -> ScriptResult<Dynamic> {
    let chances = me.chances()?;
    let given = Data::new(given).ok();
    for chance in chances {
        if given.as_ref().map(|given| given.is_same_as(&chance.outcome)).transpose()? == Some(true) {
            return chance.outcome.copy();
        }
    }
    if !can("chances") {
        return Err("chance is to move, and that is not one of its outcomes".into());
    }
    let example = show(me, chances[0].outcome.value());
    Err(format!("chance is to move, so `after` takes an outcome from `chances()`, such as {example}").into())
}

fn show(me: &View, value: &Dynamic) -> String {
    me.referee.interpreter().map(|interpreter| interpreter.show(value)).unwrap_or_default()
}
