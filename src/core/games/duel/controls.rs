//! Duelling by hand: spend the budget point by point, then one key for each stance.

use super::action::Stance;
use super::stats::{Stat, Stats};
use super::view::View;
use crate::core::engine::{Choice, Controls, Effect, Key, Pick, Word};
use crate::core::text;

/// What each pick buys, by its number: the key, the stat and how many points.
const PURCHASES: [(char, Stat, i64); 6] = [
    ('s', Stat::Str, 1),
    ('d', Stat::Dex, 1),
    ('c', Stat::Con, 1),
    ('S', Stat::Str, 5),
    ('D', Stat::Dex, 5),
    ('C', Stat::Con, 5),
];

pub fn build(budget: i64, picks: &[Pick]) -> Controls {
    let mut stats = Stats::MINIMUM;
    for &(_, stat, points) in picks.iter().filter_map(|pick| PURCHASES.get(pick.0 as usize)) {
        stats[stat] += points;
    }
    let left = i128::from(budget) - stats.cost();
    let mut choices = Vec::new();
    for ((key, stat, points), pick) in PURCHASES.into_iter().zip(0..) {
        let price = points * stat.price();
        if i128::from(price) <= left {
            let label = format!("+{points} {stat} for {price}");
            choices.push(Choice::by_key(Key::Char(key), label, Effect::Pick(Pick(pick))));
        }
    }
    let chosen = if picks.is_empty() { Stats::standard(budget) } else { stats };
    choices.push(Choice::by_key(Key::Enter, format!("fight with {chosen}"), Effect::Play(chosen.as_code())));
    Controls {
        prompt: format!("Build your fighter: {left} of {} left.", text::amount(budget, "point")),
        draft: stats.as_code(),
        choices,
        marked: Vec::new(),
    }
}

pub fn stances(view: &View) -> Controls {
    let choice = |&stance: &Stance| {
        let key = match stance {
            Stance::Heavy => 'h',
            Stance::Strike => 's',
            Stance::Guard => 'g',
        };
        let doubles = view.own.stats[stance.stat()] > view.enemy.stats[stance.stat()];
        let label = format!("{stance} (beats {}{})", stance.victim(), if doubles { ", ×2" } else { "" });
        Choice::by_key(Key::Char(key), label, Effect::Play(format!("{stance}()")))
    };
    Controls {
        prompt: "Which stance?".to_owned(),
        choices: Stance::ALL.iter().map(choice).collect(),
        ..Controls::default()
    }
}
