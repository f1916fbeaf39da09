use std::collections::BTreeMap;

use super::*;
use crate::core::engine::{Seat, Seed};
use crate::core::games::yatzy::dice::{Dice, FACES};
use crate::core::games::yatzy::rules::Player;
use crate::core::games::yatzy::scoring::Category::{self, *};
use crate::host::coach::Computer;

const NO_CACHE: Computer = Computer { cache: None, threads: 2 };

fn caching_in(folder: &std::path::Path) -> Computer {
    Computer { cache: Some(folder.to_owned()), ..NO_CACHE }
}

fn solved(boxes: &[Category]) -> Solution {
    Solution::obtain(boxes.iter().copied().collect(), &NO_CACHE)
}

/// The full card takes seconds, so it is solved once, in the test of `run --coach`.
#[test]
fn the_optima_are_the_known_ones() {
    let optima = [Solution::obtain(Boxes::UPPER, &NO_CACHE), solved(&[Chance])];
    assert_eq!(optima.map(|solution| format!("{:.4}", solution.optimum())), ["77.4961", "23.3333"]);
}

/// The mean of `value` over every way to fill `kept` up to a roll.
fn mean_over_rolls(kept: Dice, value: &mut impl FnMut(Dice) -> f64) -> f64 {
    if kept.len() == HAND {
        return value(kept);
    }
    FACES.map(|face| mean_over_rolls(kept.with(face), value)).sum::<f64>() / 6.0
}

/// The definition of the best play, with none of the solver's short cuts.
fn plain_optimum(card: Card, known: &mut BTreeMap<(usize, u8), f64>) -> f64 {
    let key = (card.open.bits(), card.upper());
    if card.open.is_empty() || known.contains_key(&key) {
        return known.get(&key).copied().unwrap_or(0.0);
    }
    let mut ending = |dice, category| {
        let mut next = card;
        next.fill(category, dice);
        (next.total() - card.total()) as f64 + plain_optimum(next, known)
    };
    let best_ending =
        |dice| (dice, card.open.iter().map(|category| ending(dice, category)).fold(0.0, f64::max));
    let mut rolls: BTreeMap<Dice, f64> = Dice::all(HAND).into_iter().map(best_ending).collect();
    for _ in 0..REROLLS {
        let mean = |kept| (kept, mean_over_rolls(kept, &mut |dice| rolls[&dice]));
        let keeps: Vec<(Dice, f64)> = (0..=HAND).flat_map(Dice::all).map(mean).collect();
        for (dice, value) in &mut rolls {
            *value =
                keeps.iter().filter(|(kept, _)| dice.contains(*kept)).map(|keep| keep.1).fold(0.0, f64::max);
        }
    }
    let mean = mean_over_rolls(Dice::default(), &mut |dice| rolls[&dice]);
    known.insert(key, mean);
    mean
}

#[test]
fn other_cards_agree_with_a_plain_search() {
    // The first has a bonus that is only just in reach.
    for boxes in [&[Fours, Fives, Sixes][..], &[Twos, TwoPairs, SmallStraight, Yatzy]] {
        let plain = plain_optimum(Card::new(boxes.iter().copied().collect()), &mut BTreeMap::new());
        assert!((solved(boxes).optimum() - plain).abs() < 1e-9, "{boxes:?}: {plain}");
    }
}

#[test]
fn following_the_best_moves_scores_the_optimum() {
    let solution = solved(&[Twos, Threes, Fours, Fives, Sixes, TwoPairs, LargeStraight, Yatzy]);
    let play = |seed| {
        let mut player = Player::new(solution.boxes, Seed(seed), Seat(0));
        while !player.card.open.is_empty() {
            let action = solution.outlook(&player.card).best(player.hand);
            assert_eq!(player.check(action), Ok(()));
            player.play(action);
        }
        player.card.total()
    };
    let mean = (0..1500).map(play).sum::<i64>() as f64 / 1500.0;
    // About three standard errors.
    assert!((mean - solution.optimum()).abs() < 3.0, "{mean}");
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let mut solution = solved(&[Ones, Threes, Fours, Fives, Sixes, OnePair, FullHouse, Chance]);
    let [alone, shared] = [1, 5].map(|threads| {
        solution.solve(&Computer { threads, ..NO_CACHE });
        solution.values.clone()
    });
    assert_eq!(alone, shared);
}

#[test]
fn a_sound_cache_is_used_and_a_damaged_one_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let computer = caching_in(folder.path());
    let obtain = || Solution::obtain(Boxes::UPPER, &computer);
    let cache = Cache::new(&computer, Boxes::UPPER);
    let path = folder.path().join(&cache.name);
    let values = obtain().values;
    let sound = std::fs::read(&path).unwrap();

    cache.store(&vec![7.0; values.len()]);
    assert_eq!(obtain().optimum(), 7.0);

    let changed = |index: usize| {
        let mut bytes = sound.clone();
        bytes[index] ^= 2;
        bytes
    };
    let format = "rhaid yatzy solution, format ".len();
    let (cut, longer) = (sound[..sound.len() - 8].to_vec(), [&sound[..], b"!"].concat());
    for damaged in [Vec::new(), cut, longer, changed(format), changed(60), changed(sound.len() - 1)] {
        std::fs::write(&path, damaged).unwrap();
        assert_eq!(obtain().values, values);
        assert_eq!(std::fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn the_cache_of_another_card_is_not_believed() {
    let folder = tempfile::tempdir().unwrap();
    let computer = caching_in(folder.path());
    let [chance, yatzy] = [Chance, Yatzy].map(|category| Boxes::from_iter([category]));
    Solution::obtain(chance, &computer);
    let path = |boxes| folder.path().join(Cache::new(&computer, boxes).name);
    std::fs::rename(path(chance), path(yatzy)).unwrap();
    assert_eq!(Solution::obtain(yatzy, &computer).optimum(), solved(&[Yatzy]).optimum());
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let solution = Solution::obtain(Boxes::UPPER, &caching_in(&file.path().join("below a file")));
    assert_eq!(format!("{:.4}", solution.optimum()), "77.4961");
}

/// The exact mean of always taking the most points, the earliest box on a tie, if `odds` gives the
/// chance that a round ends on each roll.
fn greedy_mean(odds: &BTreeMap<Dice, f64>) -> f64 {
    let by_preference = |&dice| {
        let mut endings: Vec<_> =
            Boxes::FULL_CARD.iter().map(|category| (category, category.points(dice))).collect();
        endings.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
        endings
    };
    let preferences: Vec<_> = odds.keys().map(by_preference).zip(odds.values()).collect();
    let numbering = Numbering::new(Boxes::FULL_CARD);
    let mut means = vec![0.0; numbering.len()];
    for open_boxes in 1..=Category::COUNT {
        for states in numbering.layer(open_boxes).chunk_by(|a, b| a.open == b.open) {
            // The points in a lower box don't affect later rounds, so its endings are merged.
            let (mut lower_points, mut chances) = (0.0, BTreeMap::new());
            for &(ref endings, chance) in &preferences {
                let &(category, points) =
                    endings.iter().find(|ending| states[0].open.contains(ending.0)).unwrap();
                let upper_points = category.face().map_or(0, |_| points);
                lower_points += chance * f64::from(points - upper_points);
                *chances.entry((category, upper_points)).or_insert(0.0) += chance;
            }
            for &state in states {
                let term = |(&(category, points), chance): (&(Category, u8), &f64)| {
                    let (next, bonus) = state.after(category, points);
                    chance * (f64::from(points + bonus) + means[numbering.number(next)])
                };
                means[numbering.number(state)] = lower_points + chances.iter().map(term).sum::<f64>();
            }
        }
    }
    means[numbering.number(State::of(&Card::new(Boxes::FULL_CARD)))]
}

#[test]
fn the_simple_strategies_have_their_known_means() {
    let reroll = |odds: &BTreeMap<Dice, f64>| {
        let mut next = BTreeMap::new();
        for (dice, chance) in odds {
            let commonest = dice.by_frequency().first().copied();
            let kept: Dice = dice.faces().filter(|&face| Some(face) == commonest).collect();
            let ways = 6_f64.powi((HAND - kept.len()) as i32);
            mean_over_rolls(kept, &mut |roll| {
                *next.entry(roll).or_insert(0.0) += chance / ways;
                0.0
            });
        }
        next
    };
    let first_roll = reroll(&BTreeMap::from([(Dice::default(), 1.0)]));
    let means = [&first_roll, &reroll(&reroll(&first_roll))].map(|odds| format!("{:.4}", greedy_mean(odds)));
    assert_eq!(means, ["96.8071", "168.5997"]);
}
