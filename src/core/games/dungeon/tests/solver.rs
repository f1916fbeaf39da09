//! The solver, against known answers and plain breadth-first search.

use std::collections::HashSet;

use super::super::Dungeon;
use super::super::action::Action;
use super::super::level::Win;
use super::super::plan::Plan;
use super::super::unit::UnitId;
use super::random_play::{any, random_map, some_extras};
use super::{plan, terms};
use crate::core::engine::{Game, Log, Random, Seed, Terms, Winnability};

/// Tries every legal action in every position, on copies of the world, and prunes only exact repeats.
fn breadth_first(plan: &Plan) -> Winnability {
    let start = Dungeon::start(plan, 1, Seed(0)).world;
    let extras = start.roster().profile(UnitId(0)).extras;
    let mut seen = HashSet::from([start.state().clone()]);
    let mut frontier = vec![start];
    while !frontier.is_empty() {
        for world in std::mem::take(&mut frontier) {
            for action in Action::all().filter(|&action| extras.allow(action)) {
                let mut next = world.clone();
                next.play(Some(action), &mut Log::silent());
                if next.has_won(UnitId(0)) {
                    return Winnability::Fewest { rounds: world.round() };
                }
                if next.ending().is_none() && seen.insert(next.state().clone()) {
                    frontier.push(next);
                }
            }
        }
    }
    Winnability::Unwinnable
}

#[test]
fn it_agrees_with_breadth_first_search_on_small_random_levels() {
    let (mut won, mut unwinnable) = (0, 0);
    for seed in (0..120).map(Seed) {
        let mut random = Random::for_game(seed);
        let map = random_map(&mut random, (4, 2), ".......###/!rrghacwT", "@>");
        let more = format!(
            "win: {}, warrior: {{health: {}, damage: {}}}, \
             legend: {{r: {{health: 3, damage: 2}}, T: {{unit: captive, ticking: {}}}}}",
            any::<Win>(&mut random),
            random.between(3, 12),
            random.between(1, 4),
            random.between(3, 9),
        );
        let terms =
            Terms { max_rounds: Some(random.between(5, 10) as u32), extras: some_extras(&mut random) };
        let plan = plan(&map, &more, &terms);
        let expected = breadth_first(&plan);
        assert_eq!(Dungeon::solve(&plan, 1, Seed(0)), expected, "\n{map}\n{more}\n{terms:?}");
        won += u32::from(matches!(expected, Winnability::Fewest { rounds: 4.. }));
        unwinnable += u32::from(expected == Winnability::Unwinnable);
    }
    assert!(won >= 15 && unwinnable >= 15, "too few telling levels: {won} and {unwinnable}");
}

#[test]
fn it_agrees_with_breadth_first_search_among_obstacles() {
    for seed in (0..40).map(Seed) {
        let map = random_map(&mut Random::for_game(seed), (4, 3), "...#rrRRc", "@>");
        let legend = "legend: {r: {unit: dummy, health: 2}, R: {unit: dummy, health: 3}}";
        let plan = plan(&map, legend, &terms(9));
        assert_eq!(Dungeon::solve(&plan, 1, Seed(0)), breadth_first(&plan), "\n{map}");
    }
}

#[test]
fn it_knows_what_it_can_prove() {
    let fewest = |rounds| Winnability::Fewest { rounds };
    let table = [
        ("@...>", "", 4, fewest(4)),
        ("@...>", "", 3, Winnability::Unwinnable),
        ("@#>", "", 500, Winnability::Unwinnable),
        ("@.", "", 500, Winnability::Unwinnable),
        ("@d>", "", 500, fewest(12)),
        ("@/d>", "", 500, fewest(8)),
        // One step back, one heal and one step forward make the fight winnable.
        ("@.g>", "", 500, fewest(17)),
        ("@s>", "", 500, Winnability::Unwinnable),
        ("@...w>", "", 500, Winnability::Unwinnable),
        ("@B>", "legend: {B: {script: b.rhai}}", 500, Winnability::Unknown),
    ];
    for (map, more, max_rounds, expected) in table {
        let plan = plan(map, more, &Terms { max_rounds: Some(max_rounds), extras: Vec::new() });
        assert_eq!(Dungeon::solve(&plan, 1, Seed(0)), expected, "{map}");
    }
    assert_eq!(Dungeon::solve(&plan("@>@", "", &terms(9)), 2, Seed(0)), Winnability::Unknown);
}

#[test]
fn past_its_budget_it_says_unknown() {
    // The wizards can't be passed, and the dummies can be chipped in more ways than can be tried.
    let map = format!("{}|@{}...w>", "d".repeat(200), ".".repeat(199));
    let plan = plan(&map, "", &Terms::default());
    assert_eq!(Dungeon::solve(&plan, 1, Seed(0)), Winnability::Unknown);
}
