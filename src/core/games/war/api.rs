//! War's names in Rhai.

use rhai::{Array, Dynamic, ImmutableString, NativeCallContext};

use super::War;
use super::card::{Card, Suit};
use super::stack::Stack;
use super::view::{Seen, View};
use crate::core::engine::{Chosen, Decision, Word};
use crate::core::script::{Api, NotAnAction, ScriptResult, Scripted, built, charge};

impl Scripted for War {
    const EXAMPLE_ACTION: &'static str = "stack(me.won)";

    fn declare(api: &mut Api) {
        api.decision(
            Decision::TURN,
            "Called for each battle that you win, unless it ends the match. Returns the order in which the cards go under your pile.",
        );
        api.value_type::<View>("me", "What you know after winning a battle.");
        api.value_type::<Card>("card", "A playing card. Two are `==` if they have the same rank and suit.");
        api.comparable::<Card>();
        api.value_type::<Seen>("battle", "A past battle with its wars, as everyone at the table saw it.");
        api.action_type::<Stack>("action", "What `turn` returns.");
        api.words::<Suit>();
        api.declare(
            "stack(cards: [card]) -> action",
            "Puts the cards under your pile, so that the first is drawn first. They must be those of `me.won`, in any order.",
            "let cards = me.won; cards.sort(|a, b| b.rank - a.rank); return stack(cards);",
        )
        .function(stack);
        senses(api);
        cards(api);
        battles(api);
    }

    fn action(_decision: Decision, value: Dynamic) -> Result<Chosen<Stack>, NotAnAction> {
        value.try_cast_result().map_err(|value| match value.is_array() {
            true => NotAnAction::Other("`turn` returned an array, not an action; write `stack(cards)` to put the cards under your pile".to_owned()),
            false => NotAnAction::Value(value),
        })
    }
}

fn stack(context: NativeCallContext<'_>, cards: Dynamic) -> ScriptResult<Chosen<Stack>> {
    let kind = |value: &Dynamic| context.engine().map_type_name(value.type_name()).replace("i64", "int");
    if cards.is_unit() {
        return Err(
            "`stack` was given nothing. `sort`, `reverse` and `shuffle` change an array in place and return \
                    nothing, so write `let cards = me.won; cards.reverse(); stack(cards)`"
                .into(),
        );
    }
    let Ok(items) = cards.as_array_ref() else {
        return Err(format!(
            "`stack` takes an array of cards, such as `me.won`, but was given a value of type {}",
            kind(&cards)
        )
        .into());
    };
    charge(items.len())?;
    let card = |(index, item): (usize, &Dynamic)| {
        item.read_lock::<Card>().map(|card| *card).ok_or_else(|| {
            format!(
                "`stack` takes the cards of `me.won` themselves, but item {index} is of type {}",
                kind(item)
            )
        })
    };
    Ok(built(&context, Stack(items.iter().enumerate().map(card).collect::<Result<_, _>>()?)))
}

fn senses(api: &mut Api) {
    api.declare(
        "me.won -> [card]",
        "The cards you just won: your own in the order played, then each other seat's, in seat order.",
        "return stack(me.won);",
    )
    .fallible_property(|me: &View| listed(me.won.iter().copied()));
    api.declare("me.round -> int", "The number of this battle, from 1.", "print(`battle ${me.round}`);")
        .property(|me: &View| i64::from(me.round));
    api.declare("me.seat -> int", "Your seat, from 0.", "let my_cards = me.seen[-1].up[me.seat];")
        .property(|me: &View| me.seat.0 as i64);
    api.declare(
        "me.count -> int",
        "The cards in your pile, without those just won. You draw that many before the first card you stack now.",
        "if me.count < 5 { print(\"running low\"); }",
    )
    .property(|me: &View| me.counts[me.seat.0] as i64);
    api.declare(
        "me.counts -> [int]",
        "The size of every pile, by seat, without the cards just won.",
        "let players = me.counts.len();",
    )
    .fallible_property(|me: &View| listed(me.counts.iter().map(|&count| count as i64)));
    api.declare(
        "me.seen -> [battle]",
        "The battles since your last turn, oldest first. The last is the one you just won.",
        "for battle in me.seen { print(battle); }",
    )
    .fallible_property(|me: &View| listed(me.seen()));
}

fn listed<T: Clone + 'static>(items: impl ExactSizeIterator<Item = T>) -> ScriptResult<Array> {
    charge(items.len())?;
    Ok(items.map(Dynamic::from).collect())
}

fn cards(api: &mut Api) {
    api.declare(
        "card.rank -> int",
        "From 2 to 14: a jack is 11, a queen 12, a king 13 and an ace 14.",
        "let has_ace = me.won.some(|card| card.rank == 14);",
    )
    .property(|card: &Card| card.rank.number());
    api.declare(
        "card.suit -> suit",
        "Its suit, which decides nothing in a battle.",
        "let is_heart = me.won[0].suit == \"hearts\";",
    )
    .property(|card: &Card| ImmutableString::from(card.suit.name()));
}

fn battles(api: &mut Api) {
    api.declare(
        "battle.winner -> int",
        "The seat that took the cards, or -1 if everyone took their own back.",
        "let lost = me.seen.filter(|battle| battle.winner != me.seat);",
    )
    .property(|battle: &Seen| battle.winner().map_or(-1, |seat| seat.0 as i64));
    api.declare(
        "battle.size -> int",
        "How many cards were in it, face up and face down.",
        "let stake = me.seen[-1].size;",
    )
    .property(|battle: &Seen| battle.size() as i64);
    api.declare(
        "battle.up -> [[card]]",
        "By seat, the cards that were face up: the opening card, then one for each war. A seat that is out has none.",
        "let opened_with = me.seen[-1].up[me.seat][0];",
    )
    .fallible_property(|battle: &Seen| {
        charge(battle.size())?;
        listed(battle.face_up(Dynamic::from).into_iter())
    });
}
