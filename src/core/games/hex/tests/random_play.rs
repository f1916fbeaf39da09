//! Random levels and turns, and what must hold for all of them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::json;

use crate::core::engine::{Actor, Answer, Ask, Game, Log, NumberKey, Random, Seat, Seed, Terms, Word};
use crate::core::games::hex::Hex;
use crate::core::games::hex::army::{Army, Unit};
use crate::core::games::hex::battle::{Battle, Winner};
use crate::core::games::hex::orders::{Order, Turn};
use crate::core::games::hex::rules::{AtLimit, Income, Position};
use crate::core::games::hex::setup::{Amounts, Setup, Shape};
use crate::core::games::hex::stock::{Resource, Stock};
use crate::core::games::testing::{self, RandomPlay};

fn part_of(army: Army, random: &mut Random) -> Army {
    Army(army.0.map(|count| random.between(0, count.into()) as u32))
}

/// Everything that a seat owns, in units: no lot costs less than a gold a unit.
fn wealth(position: &Position, seat: Seat) -> i64 {
    (position.army_of(seat) + position.bank_of(seat)).total()
        + i64::from(position.stock_of(seat)[Resource::Gold])
}

impl RandomPlay for Hex {
    fn random_level(random: &mut Random) -> (Setup, Terms) {
        let mut setup = Setup {
            board: *random
                .pick(&[Shape::Classic, Shape::Classic, Shape::Radius(1), Shape::Radius(3)])
                .unwrap(),
            income: *random.pick(Income::ALL).unwrap(),
            at_limit: *random.pick(AtLimit::ALL).unwrap(),
            ..Setup::default()
        };
        // Every board has hexes 0 to 6.
        if random.below(2) == 0 {
            let resources = [1, 3, 4].map(|hex| (NumberKey(hex), *random.pick(Resource::ALL).unwrap()));
            setup.resources = Some(resources.into());
        }
        if random.below(2) == 0 {
            let mut stack = |hex| (NumberKey(hex), (part_of(Army([12; 3]), random) + Army([1, 0, 0])).0);
            setup.armies = [[0, 1], [4, 5]].map(|hexes| BTreeMap::from(hexes.map(&mut stack))).into();
        }
        for _ in 0..random.below(3) {
            let [gold, wood, metal] = part_of(Army([60; 3]), random).0;
            setup.stocks.push(Amounts { gold, wood, metal });
        }
        (setup, Terms { max_rounds: Some(random.between(1, 25) as u32), ..Terms::default() })
    }

    fn random_action(&self, ask: Ask, random: &mut Random) -> Turn {
        let seat = ask.actor.seat().unwrap();
        let mut position = self.position.clone();
        let mut orders = Vec::new();
        for stage in 0..4 {
            let stacks: Vec<_> = position.stacks_of(seat).copied().collect();
            let stack = *random.pick(&stacks).unwrap();
            let order = match stage {
                _ if random.below(5) == 0 => continue,
                0 | 1 => {
                    let unit = *random.pick(Unit::ALL).unwrap();
                    let lots = random.between(0, position.stock_of(seat).lots_of(unit).into()) as u64;
                    Some(Order::Buy { unit, lots }).filter(|_| lots > 0)
                }
                2 => {
                    let army = part_of(position.bank_of(seat), random);
                    Some(Order::Deploy { hex: stack.hex.number(), army }).filter(|_| !army.is_empty())
                }
                _ => {
                    let to = random.pick(position.board().neighbors(stack.hex)).unwrap().number();
                    let part = Some(part_of(stack.army, random))
                        .filter(|part| !part.is_empty() && random.below(3) == 0);
                    Some(Order::March { from: stack.hex.number(), to, part })
                }
            };
            if let Some(order) = order {
                position.carry_out(order, &mut Log::silent()).unwrap();
                orders.push(order);
            }
        }
        orders.into_iter().collect()
    }

    fn audit(&self, start: &Self) -> Result<(), String> {
        let (position, field) = (&self.position, &self.position.field);
        let stacks = position.stacks();
        if !stacks.is_sorted_by(|a, b| a.hex < b.hex) || stacks.iter().any(|stack| stack.army.is_empty()) {
            return Err(format!("an empty stack, or two on a hex: {stacks:?}"));
        }
        let mines = |position: &Position| {
            position.board().hexes().filter(|&hex| position.resource_on(hex) == Some(Resource::Gold)).count()
                as i64
        };
        let payments = match field.income {
            Income::Once => mines(&start.position) - mines(position),
            Income::EveryTurn => mines(position) * 2 * i64::from(position.round),
        };
        let gain: i64 = Seat::all(2).map(|seat| wealth(position, seat) - wealth(&start.position, seat)).sum();
        if gain > payments * i64::from(Resource::YIELD) {
            Err(format!("{gain} units came from nowhere"))
        } else {
            Ok(())
        }
    }
}

#[test]
fn a_match_reads_as_a_story() {
    let setup = json!({
        "board": {"radius": 1},
        "armies": [{"0": [20, 6, 8], "2": [5, 0, 0]}, {"6": [12, 12, 4], "4": [0, 5, 0]}],
        "stocks": [{"gold": 30, "wood": 20, "metal": 30}, {"gold": 20, "wood": 40}],
        "resources": {"3": "gold", "1": "metal"},
        "at_limit": "larger_army",
    });
    let plan = testing::plan::<Hex>(setup, &Terms { max_rounds: Some(10), ..Terms::default() });
    insta::assert_snapshot!(testing::transcript::<Hex>(&plan, 2, Seed(1)));
}

#[test]
fn foresight_agrees_with_play() {
    for seed in (0..300).map(Seed) {
        let mut random = Random::for_game_part(seed, 0);
        let (setup, terms) = Hex::random_level(&mut random);
        let mut game = Hex::start(&Hex::plan(setup, &terms).unwrap(), 2, seed);
        let watcher = Actor::Seat(Seat(random.below(2)));
        // Never refreshed from the game, so that a difference would carry on.
        let mut foreseen = game.view(watcher);
        while !game.is_over() {
            let ask = Ask::turn(game.position.mover);
            for order in foreseen.moves().chain(foreseen.purchases()) {
                assert_eq!(game.check(ask, &Turn::from_iter([order])), Ok(()));
            }
            let action = game.random_action(ask, &mut random);
            foreseen = foreseen.after(action.orders()).unwrap();
            game.step(&[Answer { ask, action }], &mut Log::new(true));
            assert_eq!(*foreseen.position, game.position);
        }
        assert_eq!(foreseen.verdict().unwrap().name(), game.standing(foreseen.seat).outcome.name());
        assert_eq!(foreseen.moves().chain(foreseen.purchases()).count(), 0);
    }
}

fn any_army() -> impl Strategy<Value = Army> {
    prop::array::uniform3(prop_oneof![2 => Just(0), 6 => 0..12u32, 1 => any::<u32>()]).prop_map(Army)
}

proptest! {
    #![proptest_config(crate::testing::seeded(5_000))]

    #[test]
    fn no_battle_creates_a_unit_or_favours_a_side(attacker in any_army(), defender in any_army()) {
        let battle = Battle::between(attacker, defender);
        // A count that went below zero would have wrapped round to more than there were.
        prop_assert!(attacker.contains(battle.attacker) && defender.contains(battle.defender));
        let swapped = Battle::between(defender, attacker);
        prop_assert_eq!((swapped.attacker, swapped.defender), (battle.defender, battle.attacker));
        match battle.winner {
            Winner::Attacker => prop_assert!(battle.defender.is_empty() && !battle.attacker.is_empty()),
            Winner::Defender => prop_assert!(battle.attacker.is_empty() && !battle.defender.is_empty()),
            Winner::Tie => prop_assert_eq!(swapped.winner, Winner::Tie),
        }
    }

    #[test]
    fn a_stock_pays_for_exactly_its_lots(amounts in prop::array::uniform3(0..200u32), kind in 0..3usize) {
        let (stock, unit) = (Stock(amounts), Unit::ALL[kind]);
        let covers = |lots| Stock::cost(unit).times(lots).minus(stock) == Stock::NONE;
        prop_assert!(covers(stock.lots_of(unit)) && !covers(stock.lots_of(unit) + 1));
    }
}
