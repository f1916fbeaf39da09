//! The checks on a level.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::super::Dungeon;
use super::super::setup::Setup;
use super::{picture, start};
use crate::core::engine::{Game, KeyStep, Log, Seat, Seed, Terms};
use crate::testing::seeded;

fn problems(yaml: &str, max_rounds: u32) -> String {
    let terms = Terms { max_rounds: Some(max_rounds), ..Terms::default() };
    let errors = match serde_yaml::from_str::<Setup>(yaml) {
        Ok(setup) => Dungeon::plan(setup, &terms)
            .and_then(|plan| Dungeon::check_playable(&plan).map_err(|error| vec![error]))
            .err()
            .unwrap_or_else(|| panic!("{yaml} loads")),
        Err(error) => return format!("{error}\n"),
    };
    let lines = errors.iter().map(|error| {
        let steps = error.key.0.iter().map(|step| match step {
            KeyStep::Key(key) => format!(".{key}"),
            KeyStep::Index(index) => format!("[{index}]"),
        });
        format!("setup{}: {}\n", steps.collect::<String>(), error.message)
    });
    lines.collect()
}

#[test]
fn a_bad_setup_names_the_key_and_the_way_out() {
    let setups = [
        "{}",
        "map: '..>'",
        r#"map: "@.x\n.\ty…\u00a0.""#,
        &format!("map: '@{}'", ".".repeat(256)),
        &format!("map: \"@{}\"", "\\n.".repeat(256)),
        &format!("map: \"@{}\"", format!("\\n{}", "d".repeat(250)).repeat(4)),
        "{map: '@', generate: {style: maze}}",
        "{map: '@', win: escape}",
        "{map: '@', warrior: {health: 0, damage: 1000001}}",
        "{map: '@', legend: {'#': {}, ab: {}, 龍: {}}}",
        "{map: '@', legend: {B: {name: '', extras: [shoot]}}}",
        "{map: '@', legend: {B: {unit: dragon}}}",
        "{vary: true, generate: {style: maze, width: 4, height: 257}}",
        "generate: {style: maze, place: {x: 1, '>': 2, '@': 9}}",
        "generate: {style: rooms, width: 5, height: 5, place: {d: 8}}",
        "{win: rescue, generate: {style: maze, place: {c: 1}}}",
        "{win: clear, generate: {style: maze, place: {w: 1}}}",
    ];
    let crowded = problems(&format!("map: '@{}'", "d".repeat(50)), 100_000);
    insta::assert_snapshot!(setups.map(|yaml| problems(yaml, 500)).concat() + crowded.as_str());
}

#[test]
fn blank_space_around_a_map_changes_nothing() {
    for map in ["@.|.>", "@.  |.>\t||", "@.\r|.>\r|"] {
        assert_eq!(picture(&start(map, "", &Terms::default())), "@.|.>");
    }
}

fn any_symbol() -> impl Strategy<Value = String> {
    prop_oneof![8 => "[BTgdh]", 1 => "[@/!#>. ]", 1 => ".{0,2}"]
}

fn any_number() -> impl Strategy<Value = u32> {
    prop_oneof![12 => 1..12u32, 1 => Just(0), 1 => Just(1_000_000), 1 => any::<u32>()]
}

fn any_ground() -> impl Strategy<Value = Value> {
    let map = prop_oneof![4 => "[#.>@/!dgGsoawhc \n]{0,40}", 1 => "(?s).{0,30}", 1 => "[@B\r\n\t]{0,9}"];
    let drawn = (map, any::<bool>()).prop_map(|(map, vary)| json!({"map": map, "vary": vary}));
    let place = prop::collection::btree_map(any_symbol(), prop_oneof![9 => 0..3u32, 1 => any_number()], 0..3);
    let generated = ("maze|rooms|caves", 3..14u32, any_number(), place).prop_map(|(style, width, height, place)| {
        json!({"generate": {"style": style, "width": width, "height": height, "place": place}})
    });
    prop_oneof![drawn, generated]
}

fn any_setup() -> impl Strategy<Value = Value> {
    let stats = || {
        [any_number(), any_number(), any_number()].prop_map(
            |[health, damage, healing]| json!({"health": health, "damage": damage, "healing": healing}),
        )
    };
    let unit =
        (stats(), "guard|hound|archer|captive", any_number()).prop_map(|(mut unit, species, ticking)| {
            (unit["unit"], unit["ticking"]) = (species.into(), ticking.into());
            unit
        });
    let legend = prop::collection::btree_map(any_symbol(), unit, 0..2);
    (any_ground(), legend, stats(), "exit|clear|rescue|last_standing", any::<u32>()).prop_map(
        |(mut setup, legend, warrior, win, time_bonus)| {
            (setup["legend"], setup["warrior"]) = (json!(legend), warrior);
            (setup["win"], setup["time_bonus"]) = (win.into(), time_bonus.into());
            setup
        },
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_setup_is_refused_with_a_message_or_plays_to_its_end(setup in any_setup(), seed: u32) {
        let terms = Terms { max_rounds: Some(20), ..Terms::default() };
        match Dungeon::plan(serde_json::from_value(setup).unwrap(), &terms) {
            Err(errors) => prop_assert!(!errors.is_empty() && errors.iter().all(|error| !error.message.is_empty())),
            Ok(plan) => {
                let mut game = Dungeon::start(&plan, *Dungeon::outline(&plan).seats.end(), Seed(seed.into()));
                while !game.is_over() {
                    game.step(&[], &mut Log::new(true));
                }
                prop_assert!(!game.scene(Seat(0)).panels.is_empty());
                prop_assert_eq!(game.explain(Seat(0)).is_none(), game.world.has_won(game.player(Seat(0))));
            }
        }
    }
}
