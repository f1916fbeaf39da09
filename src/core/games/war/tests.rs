use std::cmp::Reverse;

use serde_json::{Value, json};

use super::War;
use super::card::Card;
use super::setup::Setup;
use super::stack::Stack;
use crate::core::engine::{
    Actor, Answer, Ask, Effect, Game, KeyPath, Log, Outcome, Pick, Random, Seat, Seed, Terms,
};
use crate::core::games::testing::{self, RandomPlay};

impl RandomPlay for War {
    fn random_level(random: &mut Random) -> (Setup, Terms) {
        let setup = if random.below(2) == 0 {
            Setup { decks: Some(random.between(1, 2)), hands: None }
        } else {
            // Few ranks and short hands, so that wars are many and players run out in them.
            let hand = |random: &mut Random| (0..=random.below(9)).map(|_| random.between(12, 14)).collect();
            Setup { decks: None, hands: Some((0..random.between(2, 8)).map(|_| hand(random)).collect()) }
        };
        (setup, Terms { max_rounds: Some(random.between(1, 60) as u32), ..Terms::default() })
    }

    fn random_action(&self, ask: Ask, random: &mut Random) -> Stack {
        let mut cards = self.view(ask.actor).won.to_vec();
        random.shuffle(&mut cards);
        Stack(cards)
    }

    fn audit(&self, start: &Self) -> Result<(), String> {
        Stack(every_card(self)).check(&every_card(start))
    }
}

fn every_card(war: &War) -> Vec<Card> {
    let won = Seat::all(war.piles.len()).flat_map(|seat| war.view(Actor::Seat(seat)).won.to_vec());
    war.piles.iter().flatten().copied().chain(won).collect()
}

fn dealt(hands: Value, max_rounds: u32) -> War {
    let plan = testing::plan::<War>(
        json!({"hands": hands}),
        &Terms { max_rounds: Some(max_rounds), ..Terms::default() },
    );
    War::start(&plan, *War::outline(&plan).seats.start(), Seed(0))
}

/// Plays one battle, whose winner stacks the cards as `order` leaves them.
fn play_round(war: &mut War, order: impl FnOnce(Seat, &mut [Card])) {
    war.step(&[], &mut Log::silent());
    if let Some(winner) = war.battle.winner.filter(|_| !war.is_over()) {
        let mut cards: Vec<Card> = war.battle.spoils(winner).collect();
        order(winner, &mut cards);
        war.step(&[Answer { ask: Ask::turn(winner), action: Stack(cards) }], &mut Log::silent());
    }
}

fn ranks<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Value {
    cards.into_iter().map(|card| card.rank.number()).collect()
}

fn standings(war: &War) -> Vec<String> {
    let standings = Seat::all(war.piles.len()).map(|seat| war.standing(seat));
    standings.map(|standing| format!("{} {} {}", standing.outcome, standing.reason, standing.score)).collect()
}

#[test]
fn a_battle_moves_the_right_cards() {
    let cases = [
        ("the highest takes all", json!([[3, 2], [9, 2], [5, 2]]), json!([[2], [2, 9, 3, 5], [2]])),
        ("only the highest tie", json!([[3, 2], [3, 2], [5, 2]]), json!([[2], [2], [2, 5, 3, 3]])),
        (
            "three down, one up",
            json!([[8, 14, 14, 14, 2, 7], [8, 3, 4, 5, 6, 9]]),
            json!([[7], [9, 8, 3, 4, 5, 6, 8, 14, 14, 14, 2]]),
        ),
        (
            "a short hand's last card is up",
            json!([[8, 2, 13], [8, 3, 4, 5, 6, 9]]),
            json!([[8, 2, 13, 8, 3, 4, 5, 6], [9]]),
        ),
        ("no card loses the war", json!([[8], [8, 2], [3, 4]]), json!([[], [8, 2, 8, 3], [4]])),
        (
            "a second war drops the beaten",
            json!([[8, 9], [8, 2, 2, 2, 9, 3], [8, 5, 5, 5, 5, 14]]),
            json!([[], [8, 2, 2, 2, 9, 3, 8, 9, 8, 5, 5, 5, 5], [14]]),
        ),
        ("no tied player has a card", json!([[8, 2, 5], [8, 5], [3, 4]]), json!([[8, 2, 5], [8, 5], [4, 3]])),
    ];
    for (case, before, after) in cases {
        let mut war = dealt(before, 10);
        play_round(&mut war, |_, _| ());
        assert_eq!(war.piles.iter().map(ranks).collect::<Value>(), after, "{case}");
    }
}

#[test]
fn matches_end_by_elimination_or_at_the_limit() {
    let cases = [
        (json!([[2, 8], [3, 8]]), 10, vec!["loss eliminated 0", "win eliminated 4"], 2),
        (json!([[5], [5]]), 7, vec!["draw round_limit 1"; 2], 7),
        (
            json!([[9, 2], [3, 4, 4], [2]]),
            1,
            vec!["win round_limit 4", "loss round_limit 2", "loss eliminated 0"],
            1,
        ),
    ];
    for (hands, max_rounds, expected, rounds) in cases {
        let mut war = dealt(hands, max_rounds);
        while !war.is_over() {
            play_round(&mut war, |_, _| ());
        }
        assert_eq!(standings(&war), expected);
        assert_eq!(war.round(), rounds);
    }
}

#[test]
fn a_player_who_drops_out_takes_its_cards_along() {
    let mut war = dealt(json!([[2, 9, 9], [14, 5], [3, 4], [2]]), 10);
    war.step(&[], &mut Log::silent());
    war.drop_out(Actor::Seat(Seat(1)), &mut Log::silent());
    assert_eq!((war.is_over(), war.round(), ranks(&every_card(&war))), (false, 2, json!([9, 9, 4])));
    war.drop_out(Actor::Seat(Seat(2)), &mut Log::silent());
    assert!(war.is_over());
    assert_eq!(standings(&war)[0], "win forfeit 2");
    assert_eq!(standings(&war)[3], "loss eliminated 0");
}

#[test]
fn a_view_shows_only_face_up_cards_since_the_last_turn() {
    let mut war = dealt(json!([[9, 8, 2, 2, 2, 3, 14, 6], [4, 8, 10, 11, 12, 5, 7, 6]]), 10);
    play_round(&mut war, |_, _| ());
    play_round(&mut war, |_, _| ());
    war.step(&[], &mut Log::silent());
    let view = war.view(Actor::Seat(Seat(0)));
    let seen: Vec<String> = view.seen().map(|battle| battle.to_string()).collect();
    assert_eq!(seen, ["8♣ 3♣ against 8♦ 5♣: seat 1 won 10 cards", "A♣ against 7♣: seat 0 won 2 cards"]);
    assert_eq!((view.round, ranks(&*view.won), &*view.counts), (3, json!([14, 7]), &[3, 11][..]));
}

#[test]
fn decks_are_dealt_evenly() {
    for (decks, seats, each) in [(1, 2, 26), (1, 7, 7), (1, 8, 6), (3, 5, 31)] {
        let war =
            War::start(&testing::plan::<War>(json!({"decks": decks}), &Terms::default()), seats, Seed(1));
        assert_eq!(war.piles.iter().map(|pile| pile.len()).collect::<Vec<_>>(), vec![each; seats]);
    }
}

#[test]
fn a_wrong_stack_names_the_cards_at_fault() {
    let stack = |text: &str| text.parse::<Stack>().unwrap();
    let won = stack("stack K♠ 7♦ K♠").0;
    assert_eq!(stack("stack 7♦ K♠ K♠").check(&won), Ok(()));
    assert_eq!(
        stack("stack 7♦ K♠ 7♦").check(&won).unwrap_err(),
        "the stack leaves out K♠ and has an extra 7♦; it must hold exactly the cards of `me.won` (K♠ 7♦ K♠), in any order"
    );
}

#[test]
fn a_bad_setup_is_reported_at_its_key() {
    let (decks, hands) = (KeyPath::of("decks"), KeyPath::of("hands"));
    let cases = [
        (json!({"decks": 0}), vec![decks.clone()]),
        (json!({"decks": 101}), vec![decks.clone()]),
        (json!({"decks": 1, "hands": [[2], [3]]}), vec![decks]),
        (json!({"hands": [[2]]}), vec![hands.clone()]),
        (json!({"hands": vec![[2]; 9]}), vec![hands.clone()]),
        (json!({"hands": [vec![2; 1040], [3]]}), vec![hands.clone()]),
        (
            json!({"hands": [[1, 2, 258], []]}),
            vec![hands.index(0).index(0), hands.index(0).index(2), hands.index(1)],
        ),
    ];
    for (setup, keys) in cases {
        let errors = War::plan(serde_json::from_value(setup).unwrap(), &Terms::default()).unwrap_err();
        assert_eq!(errors.into_iter().map(|error| error.key).collect::<Vec<_>>(), keys);
    }
}

#[test]
fn the_menu_finishes_a_stack_after_the_cards_picked() {
    let mut war = dealt(json!([[9, 2], [3, 2], [5, 2]]), 10);
    war.step(&[], &mut Log::silent());
    let controls = War::controls(&war.view(Actor::Seat(Seat(0))), Ask::turn(Seat(0)).decision, &[Pick(1)]);
    let effect =
        |label: &str| controls.choices.iter().find(|choice| choice.label == label).unwrap().effect.clone();
    assert_eq!(effect("highest first"), Effect::Play("stack([1, 0, 2].map(|i| me.won[i]))".to_owned()));
    assert_eq!(effect("5♣"), Effect::Play("stack([1, 2, 0].map(|i| me.won[i]))".to_owned()));
}

type Order = fn(&mut [Card], &mut Random);

const DEALS: u32 = 5_000;
const RANDOM: Order = |cards, random| random.shuffle(cards);

/// The rounds of each match, and the points that `order` took from it.
fn sample(order: Order, rival: Order) -> (Vec<f64>, Vec<f64>) {
    let plan = testing::plan::<War>(json!({}), &Terms::default());
    let play = |deal| {
        let (seed, own) = (Seed(0).plus(deal), Seat(deal as usize % 2));
        let (mut war, mut random) = (War::start(&plan, 2, seed), Random::for_actor(seed, Actor::Seat(own)));
        while !war.is_over() {
            play_round(&mut war, |seat, cards| {
                if seat == own { order(cards, &mut random) } else { rival(cards, &mut random) }
            });
        }
        (f64::from(war.round()), f64::from(war.standing(own).outcome == Outcome::Win))
    };
    (0..DEALS).map(play).unzip()
}

#[track_caller]
fn assert_mean(values: &[f64], expected: f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let error = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / count;
    println!("{mean:.3} ± {error:.3}");
    assert!((mean - expected).abs() < 3.5 * error, "{mean} ± {error} is not {expected}");
}

#[test]
fn the_usual_orders_have_their_known_lengths_and_win_rates() {
    let figures: [(Order, f64, f64); 4] = [
        (RANDOM, 269.4, 0.5),
        (|_, _| (), 187.6, 0.552),
        (|cards, _| cards.sort_by_key(|card| Reverse(card.rank)), 148.1, 0.631),
        (|cards, _| cards.sort_by_key(|card| card.rank), 213.2, 0.535),
    ];
    for (order, rounds, wins) in figures {
        assert_mean(&sample(order, order).0, rounds);
        assert_mean(&sample(order, RANDOM).1, wins);
    }
}

#[test]
fn transcript() {
    let hands = json!({"hands": [[9, 13, 2, 3, 4, 12, 7], [5, 13, 6, 8, 10, 11, 14], [11, 4, 7]]});
    let plan = testing::plan::<War>(hands, &Terms { max_rounds: Some(16), ..Terms::default() });
    insta::assert_snapshot!(testing::transcript::<War>(&plan, 3, Seed(0)));
}
