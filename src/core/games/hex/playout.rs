//! Random turns, which a Monte Carlo search plays to judge a position.

use super::army::{Army, Unit};
use super::orders::Order;
use super::rules::Position;
use crate::core::engine::{Log, Random, Word};

/// Plays a turn as the bot `random` would: any whole-stack march, and before it one lot of any unit that the
/// mover can pay for, deployed onto the stack that marches. The match must be unfinished.
pub fn play_random_turn(position: &mut Position, random: &mut Random) {
    let (board, mover) = (position.board(), position.mover);
    let marches = || {
        position
            .stacks_of(mover)
            .flat_map(|stack| board.neighbors(stack.hex).iter().map(|&to| (stack.hex, to)))
    };
    let (from, to) = marches().nth(random.below(marches().count())).expect("it is below their number");
    let march = Order::March { from: from.number(), to: to.number(), part: None };

    let stock = position.stock_of(mover);
    let offers = || Unit::ALL.iter().copied().filter(|&unit| stock.lots_of(unit) > 0);
    let log = &mut Log::silent();
    let played = match offers().count() {
        0 => position.play([march].into_iter(), log),
        count => {
            let unit = offers().nth(random.below(count)).expect("it is below their number");
            let army = position.bank_of(mover) + Army::of(unit, Unit::LOT);
            position.play(
                [Order::Buy { unit, lots: 1 }, Order::Deploy { hex: from.number(), army }, march].into_iter(),
                log,
            )
        }
    };
    played.expect("only legal orders were chosen");
}
