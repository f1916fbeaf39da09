use std::collections::BTreeSet;

use serde_json::json;

use super::card::Card;
use super::dice::{Dice, HAND};
use super::rules::Player;
use super::scoring::{Boxes, Category};
use super::*;
use crate::core::engine::{Effect, Key, Random, Word};
use crate::core::games::testing::{self, RandomPlay};

impl RandomPlay for Yatzy {
    fn random_level(random: &mut Random) -> (Setup, Terms) {
        let mut boxes = Category::ALL.to_vec();
        random.shuffle(&mut boxes);
        boxes.truncate(1 + random.below(Category::COUNT));
        let setup = match random.below(4) {
            0 => Setup::default(),
            1 => Setup { kata: Some(boxes), ..Setup::default() },
            _ => Setup { boxes: Some(boxes), ..Setup::default() },
        };
        let max_rounds = (random.below(4) == 0).then(|| random.between(1, 20) as u32);
        (setup, Terms { max_rounds, ..Terms::default() })
    }

    fn random_action(&self, _: Ask, random: &mut Random) -> Action {
        let player = match self {
            Self::Game(table) => table.player(),
            Self::Kata(kata) => {
                return Action::Points(kata.question().solution() + i64::from(random.below(30) == 0));
            }
        };
        if player.hand.rolls_left > 0 && random.below(3) > 0 {
            return Action::Keep(player.hand.dice.faces().filter(|_| random.below(2) == 0).collect());
        }
        Action::Score(*random.pick(&player.card.open.iter().collect::<Vec<_>>()).unwrap())
    }

    fn audit(&self, _: &Self) -> Result<(), String> {
        let Self::Game(table) = self else { return Ok(()) };
        let sound = |(seat, player): (usize, &Player)| {
            let waiting = !table.is_over && seat >= table.to_play.0;
            player.hand.dice.len() == HAND
                && player.hand.dice.contains(player.hand.kept)
                && player.card.filled().count() + usize::from(waiting) == table.round as usize
        };
        table.players.iter().enumerate().all(sound).then_some(()).ok_or_else(|| format!("{table:?}"))
    }
}

fn dice(faces: [u8; HAND]) -> Dice {
    faces.into_iter().collect()
}

fn plan(setup: serde_json::Value) -> Plan {
    testing::plan::<Yatzy>(setup, &Terms::default())
}

fn play(game: &mut Yatzy, action: Action) {
    let ask = Ask::turn(Seat(0));
    assert_eq!(game.check(ask, &action), Ok(()));
    game.step(&[Answer { ask, action }], &mut Log::silent());
}

fn view(game: &Yatzy) -> View {
    game.view(Actor::Seat(Seat(0)))
}

#[test]
fn a_game_reads_as_a_story() {
    let plan = plan(json!({"boxes": ["sixes", "one_pair", "full_house", "chance"]}));
    insta::assert_snapshot!(testing::transcript::<Yatzy>(&plan, 2, Seed(1)));
}

#[test]
fn each_box_sums_to_its_known_total_over_all_rolls() {
    let roll = |index: u32| dice([1, 6, 36, 216, 1296].map(|unit| (index / unit % 6 + 1) as u8));
    let sum = |category: &Category| (0..7776).map(|index| u32::from(category.points(roll(index)))).sum();
    let upper = [1, 2, 3, 4, 5, 6].map(|face| 6480 * face);
    let lower = [54_292, 29_400, 17_388, 2_184, 1_800, 2_400, 5_250, 136_080, 300];
    assert_eq!(Category::ALL.iter().map(sum).collect::<Vec<u32>>(), [&upper[..], &lower].concat());
}

#[test]
fn the_bonus_comes_at_63() {
    let total = |ones| {
        let mut card = Card::new(Boxes::FULL_CARD);
        card.fill(Category::Sixes, dice([6; 5]));
        card.fill(Category::Fours, dice([4; 5]));
        card.fill(Category::Twos, dice([2; 5]));
        card.fill(Category::Ones, dice(ones));
        card.total()
    };
    assert_eq!([total([1, 1, 2, 2, 2]), total([1, 1, 1, 2, 2])], [62, 113]);
}

#[test]
fn a_rounds_dice_depend_on_neither_earlier_choices_nor_rivals() {
    let rolls = |seats, wasted_rerolls| {
        let mut game = Yatzy::start(&plan(json!({})), seats, Seed(9));
        for _ in 0..seats {
            (0..wasted_rerolls).for_each(|_| play(&mut game, Action::Keep(Dice::default())));
            play(&mut game, Action::Score(Category::ALL[wasted_rerolls]));
        }
        let first = view(&game).hand.dice;
        play(&mut game, Action::Keep(first.faces().take(2).collect()));
        [first, view(&game).hand.dice].map(|dice| dice.to_string())
    };
    assert_eq!(rolls(1, 0), rolls(1, 2));
    assert_eq!(rolls(1, 0), rolls(3, 1));
    // Marks depend on the dice, so they never change.
    insta::assert_snapshot!(rolls(1, 0).join(", "), @"1 1 2 2 3, 1 1 1 5 6");
    let [first, second] = [0, 1].map(|seat| Player::new(Boxes::FULL_CARD, Seed(9), Seat(seat)).hand);
    assert_ne!(first, second);
}

#[test]
fn an_illegal_action_says_what_is_allowed() {
    let mut game = Yatzy::start(&plan(json!({"boxes": ["ones", "chance", "yatzy"]})), 1, Seed(0));
    let refusal =
        |game: &Yatzy, text: &str| game.check(Ask::turn(Seat(0)), &text.parse().unwrap()).unwrap_err();
    play(&mut game, Action::Score(Category::Ones));
    let mut refusals = ["score ones", "score twos", "keep 1 2 3 4 5 6", "points 3"]
        .map(|text| refusal(&game, text))
        .to_vec();
    (0..2).for_each(|_| play(&mut game, Action::Keep(Dice::default())));
    refusals.push(refusal(&game, "keep"));
    insta::assert_snapshot!(refusals.join("\n"), @r#"
    the box "ones" is already filled; choose from `me.open`: "chance" or "yatzy"
    this level's card has no box "twos"; choose from `me.open`: "chance" or "yatzy"
    `keep 1 2 3 4 5 6` names dice that you don't hold; keep some of 2 4 4 5 6, by their faces and not their places
    a number answers only a kata; use `keep(faces)` or `score(box)`
    `keep` needs a reroll, and none is left; when `me.rolls_left` is 0, `score` a box: "chance" or "yatzy"
    "#);
}

#[test]
fn the_highest_total_wins_among_those_still_in() {
    let mut table = Table::new(Boxes::from_iter([Category::Chance]), 4, Seed(0), 1);
    for (player, face) in table.players.iter_mut().zip([5, 6, 5, 2]) {
        player.hand.dice = dice([face; 5]);
    }
    let outcomes = |table: &Table| [0, 2, 3].map(|seat| table.standing(Seat(seat)).outcome);
    let mut whole = table.clone();
    (0..4).for_each(|_| whole.play(Action::Score(Category::Chance), &mut Log::silent()));
    assert_eq!((whole.standing(Seat(1)).outcome, outcomes(&whole)), (Outcome::Win, [Outcome::Loss; 3]));

    table.play(Action::Score(Category::Chance), &mut Log::silent());
    table.drop_out(Seat(1), &mut Log::silent());
    assert_eq!(View::of_table(&table, Seat(2)).rivals.len(), 2);
    (0..2).for_each(|_| table.play(Action::Score(Category::Chance), &mut Log::silent()));
    assert!(table.is_over);
    assert_eq!(outcomes(&table), [Outcome::Draw, Outcome::Draw, Outcome::Loss]);
}

#[test]
fn a_game_cut_short_is_lost_and_has_no_coach() {
    let short = testing::plan::<Yatzy>(json!({}), &Terms { max_rounds: Some(1), ..Terms::default() });
    let mut game = Yatzy::start(&short, 1, Seed(0));
    play(&mut game, Action::Score(Category::Chance));
    let Standing { outcome, reason, .. } = game.standing(Seat(0));
    assert_eq!((game.is_over(), outcome, reason), (true, Outcome::Loss, Reason::ROUND_LIMIT));
    let levels = [(short, 1), (plan(json!({})), 2), (plan(json!({"kata": ["ones"]})), 1)];
    assert!(levels.iter().all(|(plan, seats)| Yatzy::coach(plan, *seats, &Nothing).is_none()));
}

#[test]
fn a_kata_asks_about_every_roll_unsorted_in_each_box() {
    let mut game = Yatzy::start(&plan(json!({"kata": ["yatzy", "ones"]})), 1, Seed(0));
    let mut asked = BTreeSet::new();
    while !game.is_over() {
        let question = view(&game).question.unwrap();
        assert!(!question.faces.is_sorted() || question.faces[0] == question.faces[4], "{question}");
        assert!(asked.insert((question.category, question.dice())));
        play(&mut game, Action::Points(question.solution()));
    }
    assert_eq!((asked.len(), game.round()), (504, 504));
    assert_eq!(game.standing(Seat(0)), Standing { outcome: Outcome::Win, reason: FINISHED, score: 504 });
}

#[test]
fn a_wrong_answer_shows_the_roll_and_the_right_one() {
    let mut game = Yatzy::start(&plan(json!({"kata": ["chance"]})), 1, Seed(0));
    play(&mut game, Action::Points(-4));
    assert!(game.is_over());
    assert_eq!(game.standing(Seat(0)).reason.to_string(), "wrong_answer");
    insta::assert_snapshot!(game.explain(Seat(0)).unwrap(), @r#"points("chance", [5, 4, 4, 5, 5]) returned -4, but the right answer is 23"#);
}

#[test]
fn a_bad_setup_is_refused() {
    let refusal = |setup| {
        let errors = Yatzy::plan(serde_json::from_value(setup).unwrap(), &Terms::default()).err().unwrap();
        errors.into_iter().map(|error| error.message).collect::<Vec<_>>().join(" | ")
    };
    let setups = [
        json!({"boxes": []}),
        json!({"kata": ["ones", "twos", "ones", "ones"]}),
        json!({"boxes": ["ones"], "kata": ["ones"]}),
    ];
    insta::assert_snapshot!(setups.map(refusal).join("\n"), @"
    `boxes` is empty; list at least one box, as in `boxes: [chance]`
    `ones` is listed twice; name each box once
    a level is either a game or a kata; remove `boxes` or `kata`
    ");
}

/// The Rhai that pressing these keys plays, with a newline for Enter.
fn press(game: &Yatzy, keys: &str) -> String {
    let mut picks = Vec::new();
    for key in keys.chars().map(|key| if key == '\n' { Key::Enter } else { Key::Char(key) }) {
        let choices = Yatzy::controls(&view(game), Decision::TURN, &picks).choices;
        match choices.into_iter().find(|choice| choice.key == Some(key)).unwrap().effect {
            Effect::Pick(pick) => picks.push(pick),
            Effect::Play(code) => return code,
        }
    }
    panic!("{keys:?} plays nothing")
}

#[test]
fn keys_toggle_dice_choose_boxes_and_type_answers() {
    let mut game = Yatzy::start(&plan(json!({})), 1, Seed(0));
    let faces: Vec<u8> = view(&game).hand.dice.faces().collect();
    assert_eq!(press(&game, "5212\n"), format!("keep([{}, {}])", faces[0], faces[4]));
    assert_eq!(press(&game, "1so"), "score(\"yatzy\")");
    play(&mut game, Action::Keep(Dice::default().with(faces[4])));
    assert_eq!(press(&game, "\n"), format!("keep([{}])", faces[4]));
    play(&mut game, Action::Keep(Dice::default()));
    assert_eq!(press(&game, "a"), "score(\"ones\")");
    assert_eq!(press(&Yatzy::start(&plan(json!({"kata": ["chance"]})), 1, Seed(0)), "18\n"), "18");
}

#[test]
fn the_coach_prices_each_decision() {
    let coach = Yatzy::coach(&plan(json!({"boxes": ["chance"]})), 1, &Nothing).unwrap();
    let review = |actions: &[&str]| {
        let line = |advice: crate::core::engine::Advice| {
            format!("{}: {} loses {:.2} to {}\n", advice.situation, advice.played, advice.loss, advice.best)
        };
        coach.review(Seed(0), actions).into_iter().map(line).collect::<String>()
    };
    // A die is worth 4.25 with two rerolls to come and 3.5 with one, so these are easy to check.
    insta::assert_snapshot!([review(&["keep", "keep", "score chance", "keep"]), review(&["score chance"])].concat(), @"
    1 2 3 3 3, 2 rolls left: keep loses 0.00 to keep
    1 2 3 3 5, 1 roll left: keep loses 1.50 to keep 5
    2 4 5 5 6, 0 rolls left: score chance loses 0.00 to score chance
    1 2 3 3 3, 2 rolls left: score chance loses 9.25 to keep
    ");
    assert_eq!([review(&["score ones", "score chance"]), review(&["nonsense"])], ["", ""]);
}

/// A host that lends the coach no threads and no cache.
struct Nothing;

impl crate::core::engine::Resources for Nothing {}
