//! Boards, generated resources and the checks on a level.

use std::collections::BTreeSet;

use serde_json::json;

use crate::core::engine::{Game, KeyStep, Seed, Terms, Word};
use crate::core::games::hex::Hex;
use crate::core::games::hex::board::{Board, HexId, MAX_RADIUS};
use crate::core::games::hex::setup::Setup;
use crate::core::games::hex::stock::Resource;
use crate::core::games::testing;

#[test]
fn the_classic_board_has_its_published_neighbors() {
    let board = Board::classic();
    let lists = board.hexes().map(|hex| {
        let neighbors: Vec<String> = board.neighbors(hex).iter().map(HexId::to_string).collect();
        format!("{hex}:{}", neighbors.join(","))
    });
    assert_eq!(
        lists.collect::<Vec<_>>().join(" "),
        "0:1,4 1:0,2,4,5 2:1,3,5,6 3:2,6 4:0,1,5,7,8 5:1,2,4,6,8,9 6:2,3,5,9,10 7:4,8,11 8:4,5,7,9,11,12 \
         9:5,6,8,10,12,13 10:6,9,13 11:7,8,12,14,15 12:8,9,11,13,15,16 13:9,10,12,16,17 14:11,15 15:11,12,14,16 \
         16:12,13,15,17 17:13,16"
    );
}

#[test]
fn distance_is_the_shortest_walk_and_survives_a_half_turn() {
    for board in [Board::classic(), Board::with_radius(1), Board::with_radius(4)] {
        for (a, b) in board.hexes().flat_map(|a| board.hexes().map(move |b| (a, b))) {
            let via_a_neighbor =
                board.neighbors(a).iter().map(|&next| board.distance(next, b) + 1).min().unwrap();
            assert_eq!(board.distance(a, b), if a == b { 0 } else { via_a_neighbor });
            assert_eq!(board.distance(a, b), board.distance(board.twin(a), board.twin(b)));
        }
    }
}

#[test]
fn seats_start_in_opposite_corners_of_a_hexagon() {
    for radius in 1..=MAX_RADIUS {
        let board = Board::with_radius(radius);
        let [first, second] = board.corners();
        assert_eq!(board.size() as u32, 3 * radius * (radius + 1) + 1);
        assert_eq!((board.neighbors(first).len(), board.distance(first, second) as u32), (3, 2 * radius));
    }
}

#[test]
fn generated_resources_are_fair_and_vary_with_the_seed() {
    for (board, of_each_kind) in
        [(json!("classic"), 2), (json!({"radius": 4}), 8), (json!({"radius": 12}), 62)]
    {
        let plan = testing::plan::<Hex>(json!({"board": board}), &Terms::default());
        let layouts: BTreeSet<_> =
            (0..20).map(|seed| plan.opening(Seed(seed)).field.resources.clone()).collect();
        assert!(layouts.len() >= 18);
        for layout in layouts {
            assert!(layout[0].is_none() && layout.iter().eq(layout.iter().rev()));
            for &kind in Resource::ALL {
                assert_eq!(layout.iter().filter(|&&resource| resource == Some(kind)).count(), of_each_kind);
            }
        }
    }
}

#[test]
fn a_bad_setup_names_the_key_and_the_way_out() {
    let setups = [
        "board: {radius: 0}",
        "board: {radius: 13}",
        "board: big",
        "board: {size: 3}",
        "{resources: {18: gold}, armies: [{99: [1, 0, 0]}, {}]}",
        "armies: [{17: [1, 0, 0], 3: [0, 0, 0]}]",
        "armies: [{4: [1, 0, 0]}, {4: [0, 100001, 0]}]",
        "stocks: [{}, {wood: 4000000000}, {}]",
    ];
    let mut problems = Vec::new();
    for text in setups {
        match serde_yaml::from_str::<Setup>(text) {
            Err(error) => problems.push(error.to_string()),
            Ok(setup) => {
                problems.extend(Hex::plan(setup, &Terms::default()).unwrap_err().iter().map(|error| {
                    let steps = error.key.0.iter().map(|step| match step {
                        KeyStep::Key(key) => format!(".{key}"),
                        KeyStep::Index(index) => format!("[{index}]"),
                    });
                    format!("{}: {}", steps.collect::<String>(), error.message)
                }))
            }
        }
    }
    insta::assert_snapshot!(problems.join("\n"));
}
