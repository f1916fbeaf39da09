//! Battles, orders, income and endings, by example.

use serde_json::json;

use super::{play, start};
use crate::core::engine::{Actor, Decision, Effect, Game, Key, Outcome, Seat};
use crate::core::games::hex::Hex;
use crate::core::games::hex::army::Army;
use crate::core::games::hex::battle::{Battle, Winner};
use crate::core::games::hex::stock::Stock;

fn stacks(game: &Hex) -> Vec<(i64, usize, [u32; 3])> {
    game.position.stacks().iter().map(|stack| (stack.hex.number(), stack.owner.0, stack.army.0)).collect()
}

fn results(game: &Hex) -> [(Outcome, String, i64); 2] {
    [0, 1].map(|seat| game.standing(Seat(seat))).map(|end| (end.outcome, end.reason.to_string(), end.score))
}

#[test]
fn battles_follow_the_five_steps() {
    let cases = [
        // Each unit beats the one that it counters.
        ([10, 0, 0], [0, 20, 0], Winner::Attacker, [10, 0, 0], [0, 0, 0]),
        ([0, 10, 0], [0, 0, 10], Winner::Attacker, [0, 10, 0], [0, 0, 0]),
        ([30, 0, 0], [0, 0, 10], Winner::Defender, [0, 0, 0], [0, 0, 10]),
        // Knights who are shot never charge, and swordsmen who are ridden down never close in.
        ([9, 2, 0], [0, 0, 4], Winner::Attacker, [1, 2, 0], [0, 0, 0]),
        ([6, 0, 0], [0, 8, 1], Winner::Tie, [1, 0, 0], [0, 1, 0]),
        // The melee takes swordsmen first, then archers.
        ([2, 3, 4], [19, 0, 0], Winner::Defender, [0, 0, 0], [1, 0, 0]),
        ([2, 10, 4], [14, 0, 0], Winner::Attacker, [0, 6, 4], [0, 0, 0]),
        ([2, 10, 4], [15, 0, 0], Winner::Attacker, [0, 3, 4], [0, 0, 0]),
        ([11, 0, 0], [11, 0, 0], Winner::Tie, [5, 0, 0], [5, 0, 0]),
        ([1, 0, 0], [1, 0, 0], Winner::Tie, [0, 0, 0], [0, 0, 0]),
    ];
    for (attacker, defender, winner, attackers_left, defenders_left) in cases {
        let expected = Battle { winner, attacker: Army(attackers_left), defender: Army(defenders_left) };
        assert_eq!(Battle::between(Army(attacker), Army(defender)), expected, "{attacker:?} {defender:?}");
    }
}

#[test]
fn a_battle_is_told_step_by_step() {
    let mut game = start(json!({"armies": [{"0": [20, 2, 3]}, {"1": [10, 30, 4]}], "resources": {}}), 9);
    insta::assert_snapshot!(play(&mut game, "march 0 1").unwrap().join("\n"));
}

#[test]
fn bought_units_deploy_and_march_in_one_turn() {
    let mut game = start(json!({"stocks": [{"gold": 50, "wood": 40, "metal": 45}], "resources": {}}), 9);
    play(&mut game, "buy swordsmen 2, buy archers, buy knights, deploy 0 5/10/0, march 0 4 12/3/0").unwrap();
    assert_eq!(stacks(&game), [(0, 0, [3, 7, 0]), (4, 0, [12, 3, 0]), (17, 1, [10, 0, 0])]);
    assert_eq!(game.position.stock_of(Seat(0)), Stock([0, 0, 5]));
    assert_eq!(game.position.bank_of(Seat(0)), Army([15, 0, 10]));
    play(&mut game, "buy knights 0, deploy 17 0/0/0, hold").unwrap();
    play(&mut game, "march 0 4").unwrap();
    assert_eq!(stacks(&game), [(4, 0, [15, 10, 0]), (17, 1, [10, 0, 0])]);
}

#[test]
fn after_a_tie_the_attackers_rejoin_those_who_stayed() {
    let mut game =
        start(json!({"armies": [{"0": [10, 0, 0]}, {"1": [7, 0, 0]}], "resources": {"1": "gold"}}), 9);
    play(&mut game, "march 0 1 7/0/0").unwrap();
    assert_eq!(stacks(&game), [(0, 0, [6, 0, 0]), (1, 1, [3, 0, 0])]);
    assert_eq!(game.position.stock_of(Seat(0)), Stock([10, 10, 10]));
}

#[test]
fn an_illegal_order_says_what_is_allowed() {
    let turns = [
        "march 0 5",
        "march 0 0",
        "march 1 2",
        "march 17 16",
        "march 0 18",
        "march -1 0",
        "march 0 1 0/0/0",
        "march 0 1 5/1/0",
        "buy knights",
        "buy swordsmen 18446744073709551615",
        "buy swordsmen, buy swordsmen",
        "deploy 0 10/0/0, buy swordsmen",
        "buy swordsmen, deploy 1 10/0/0",
        "march 0 1, march 1 2",
        "march 0 1, hold, buy swordsmen",
        "march 0",
    ];
    let refusals = turns.map(|turn| play(&mut start(json!({}), 9), turn).unwrap_err());
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn a_resource_pays_once_or_every_turn() {
    let wood_after_each_turn = |income: &str| {
        let mut game = start(json!({"resources": {"1": "wood"}, "income": income}), 4);
        ["march 0 1", "hold", "hold", "hold", "march 1 0", "hold", "march 0 1", "hold"].map(|turn| {
            play(&mut game, turn).unwrap();
            game.position.stock_of(Seat(0)).0[1]
        })
    };
    assert_eq!(wood_after_each_turn("once"), [20; 8]);
    assert_eq!(wood_after_each_turn("every_turn"), [10, 20, 20, 30, 30, 30, 30, 30]);

    let mut game = start(json!({"resources": {"0": "gold", "17": "gold"}, "income": "every_turn"}), 4);
    let gold = |game: &Hex| [0, 1].map(|seat| game.position.stock_of(Seat(seat)).0[0]);
    assert_eq!(gold(&game), [20, 10]);
    play(&mut game, "hold").unwrap();
    assert_eq!(gold(&game), [20, 20]);
}

#[test]
fn a_player_with_no_unit_on_the_board_loses() {
    let ending = |own: u32, turn: &str| {
        let mut game = start(json!({"armies": [{"0": [own, 0, 0]}, {"1": [1, 0, 0]}], "resources": {}}), 9);
        play(&mut game, "hold").unwrap();
        play(&mut game, turn).unwrap();
        assert!(game.is_over() && game.round() == 1);
        (results(&game), game.explain(Seat(1)).unwrap())
    };
    let eliminated = |outcome, score| (outcome, "eliminated".to_owned(), score);
    let (standings, why) = ending(5, "buy swordsmen, march 1 0");
    assert_eq!(standings, [eliminated(Outcome::Win, 4), eliminated(Outcome::Loss, 0)]);
    assert_eq!(
        why,
        "its last stack attacked and fell in round 1, and the enemy had 4 swordsmen left; it never deployed 10 swordsmen"
    );
    assert_eq!(ending(1, "march 1 0").0, [eliminated(Outcome::Draw, 0), eliminated(Outcome::Draw, 0)]);
}

#[test]
fn at_the_limit_only_units_on_the_board_count() {
    let cases = [
        ("draw", "buy swordsmen, deploy 17 1/0/0", [Outcome::Draw, Outcome::Draw]),
        ("larger_army", "buy swordsmen", [Outcome::Draw, Outcome::Draw]),
        ("larger_army", "buy swordsmen, deploy 17 1/0/0", [Outcome::Loss, Outcome::Win]),
    ];
    for (at_limit, last_turn, outcomes) in cases {
        let mut game = start(json!({"at_limit": at_limit}), 2);
        for turn in ["hold", "hold", "hold", last_turn] {
            assert!(!game.is_over());
            play(&mut game, turn).unwrap();
        }
        assert!(game.is_over() && game.round() == 2);
        assert_eq!(results(&game).map(|(outcome, ..)| outcome), outcomes);
        assert_eq!(results(&game)[0].1, "round_limit");
    }
}

#[test]
fn hand_play_buys_deploys_and_splits() {
    enum Press {
        Key(Key),
        Hex(usize),
    }
    let letter = |letter| Press::Key(Key::Char(letter));
    let view =
        start(json!({"stocks": [{"gold": 30, "wood": 20, "metal": 20}]}), 9).view(Actor::Seat(Seat(0)));
    let buying = [letter('s'), letter('s'), letter('a')];
    let deploying =
        [letter('d'), Press::Hex(0), Press::Key(Key::Down), Press::Key(Key::Enter), Press::Key(Key::Enter)];
    let splitting = [Press::Hex(0), letter('s'), letter('h'), Press::Key(Key::Right), Press::Key(Key::Enter)];
    let marching = [letter('n'), Press::Key(Key::Enter), Press::Hex(4)];
    let mut picks = Vec::new();
    let mut played = Vec::new();
    for press in buying.iter().chain(&deploying).chain(&splitting).chain(&marching) {
        let mut choices = Hex::controls(&view, Decision::TURN, &picks).choices.into_iter();
        let choice = choices.find(|choice| match *press {
            Press::Key(key) => choice.key == Some(key),
            Press::Hex(hex) => choice.spot.is_some_and(|spot| spot.item == hex),
        });
        match choice.unwrap().effect {
            Effect::Pick(pick) => picks.push(pick),
            Effect::Play(code) => played.push(code),
        }
    }
    let orders =
        r#"[buy("swordsmen", 2), buy("archers"), deploy(0, army(10, 10, 0)), march(0, 4, army(11, 0, 0))]"#;
    assert_eq!(played, [orders]);
}
