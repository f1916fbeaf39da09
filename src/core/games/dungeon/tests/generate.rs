//! Generated and varied maps.

use std::collections::BTreeSet;

use super::super::Dungeon;
use super::super::flood::Flood;
use super::super::level::Ground;
use super::super::setup::Style;
use super::{picture, plan};
use crate::core::engine::{Game, Seed, Terms, Winnability, Word};

fn drawn(map: &str, more: &str, seed: u64) -> String {
    picture(&Dungeon::start(&plan(map, more, &Terms::default()), 1, Seed(seed)))
}

#[test]
fn vary_plays_each_of_the_eight_turns_and_mirrorings() {
    let maps: Vec<String> = (0..9).map(|seed| drawn("@.>|d", "vary: true", seed)).collect();
    assert_eq!(
        maps,
        [
            "@.>|d##", ">.@|##d", "d##|@.>", "##d|>.@", "@d|.#|>#", "d@|#.|#>", ">#|.#|@d", "#>|#.|d@",
            "@.>|d##"
        ]
    );
    let outline = |more| Dungeon::outline(&plan("@>", more, &Terms::default()));
    assert_eq!((outline("vary: true").default_matches, outline("").default_matches), (8, 1));
    assert_eq!(outline("").max_rounds, 500);
}

/// Marks depend on these maps, so the snapshot must never be updated.
#[test]
fn a_seed_always_gives_the_same_map() {
    let maps = Style::ALL.iter().map(|style| {
        drawn("", &format!("generate: {{style: {style}, place: {{g: 2, '!': 1}}}}"), 7).replace('|', "\n")
    });
    insta::assert_snapshot!(maps.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_generated_map_is_connected_and_holds_what_was_placed() {
    for style in Style::ALL {
        for (width, height) in [(5, 5), (6, 9), (40, 5), (21, 11)] {
            let more = format!(
                "generate: {{style: {style}, width: {width}, height: {height}, place: {{d: 1, /: 1}}}}"
            );
            let plan = plan("", &more, &Terms::default());
            let mut maps = BTreeSet::new();
            for seed in (0..20).map(Seed) {
                let (level, map) = (plan.level(1, seed), picture(&Dungeon::start(&plan, 1, seed)));
                let reached = Flood::over(&level.ground, Ground::is_open, &level.spawns).reached.len();
                assert_eq!((level.ground.width(), level.ground.height()), (width, height));
                assert_eq!(reached, map.matches(|glyph| !"#|".contains(glyph)).count(), "{map}");
                assert_eq!(['@', '>', 'd', '/'].map(|glyph| map.matches(glyph).count()), [1; 4], "{map}");
                maps.insert(map);
            }
            assert!(maps.len() >= 10, "{more}");
        }
    }
}

#[test]
fn the_solver_wins_every_generated_map() {
    for style in Style::ALL {
        for (win, place) in
            [("exit", "{s: 1, a: 1, w: 1}"), ("clear", "{g: 1, h: 1}"), ("last_standing", "{g: 1}")]
        {
            let more =
                format!("win: {win}, generate: {{style: {style}, width: 9, height: 7, place: {place}}}");
            let plan = plan("", &more, &Terms { max_rounds: Some(120), extras: Vec::new() });
            for seed in (0..8).map(Seed) {
                assert_eq!(
                    plan.level(1, seed).residents.len(),
                    place.matches(':').count(),
                    "{more}, seed {seed}"
                );
                let proof = Dungeon::solve(&plan, 1, seed);
                assert!(matches!(proof, Winnability::Fewest { .. }), "{more}, seed {seed}: {proof:?}");
            }
        }
    }
}

fn generated(more: &str, extras: &[&str]) -> impl Iterator<Item = String> + use<> {
    let extras = extras.iter().map(ToString::to_string).collect();
    let plan = plan("", more, &Terms { max_rounds: Some(150), extras });
    (0..40).map(move |seed| picture(&Dungeon::start(&plan, 1, Seed(seed))))
}

#[test]
fn every_seed_has_all_that_was_placed_however_the_level_is_won() {
    for (more, placed) in [
        ("win: clear, generate: {style: rooms, place: {o: 1, /: 1}}", "o/"),
        ("win: clear, warrior: {healing: 0}, generate: {style: rooms, place: {g: 2, /: 1, '!': 1}}", "gg/!"),
        (
            "win: rescue, legend: {c: {unit: captive, ticking: 12}}, generate: {style: maze, place: {c: 2, g: 1}}",
            "ccg",
        ),
        ("vary: true, generate: {style: maze, width: 5, height: 5, place: {g: 2, '!': 1}}", "gg!"),
    ] {
        let maps: BTreeSet<String> = generated(more, &["rescue"]).collect();
        assert!(maps.len() > 30, "{more}: {} different maps", maps.len());
        for map in maps {
            assert!(
                placed.chars().all(|glyph| map.matches(glyph).count() == placed.matches(glyph).count()),
                "{more}: {map}"
            );
        }
    }
}

#[test]
fn a_long_fuse_does_not_bring_the_exit_close() {
    let more = "legend: {T: {unit: dummy, health: 1, ticking: 400}}, generate: {style: maze, place: {T: 1}}";
    let plan = plan("", more, &Terms::default());
    for seed in (0..20).map(Seed) {
        let level = plan.level(1, seed);
        let steps = Flood::over(&level.ground, Ground::is_open, &level.exits).distance(level.spawns[0]);
        assert!(steps > Some(15), "seed {seed}: {steps:?}");
    }
}

#[test]
fn a_generated_map_has_a_spawn_for_every_seat() {
    let plan = plan("", "generate: {style: caves, place: {g: 1}}", &Terms::default());
    assert_eq!((Dungeon::outline(&plan).seats, Dungeon::outline(&plan).usual_seats), (1..=8, 1));
    assert_eq!([1, 3].map(|seats| plan.level(seats, Seed(0)).spawns.len()), [1, 3]);
}

#[test]
fn a_task_that_cannot_be_done_is_proven_so_in_a_map_too_large_to_search() {
    for (map, win) in
        [("@......c|.g..g...|........|..g..g.>", "rescue"), ("@......#g|.g..g..##|.......|..g...>", "clear")]
    {
        let plan = plan(map, &format!("win: {win}"), &Terms::default());
        assert_eq!(Dungeon::solve(&plan, 1, Seed(0)), Winnability::Unwinnable, "{win}");
    }
}
