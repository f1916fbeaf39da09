//! The rules as tables of map, setup, actions and result.

use super::super::Dungeon;
use super::{after, picture, play, start, terms};
use crate::core::engine::{Actor, Ask, Game, Log, Seat, Terms};

const BOSS: &str = "legend: {B: {health: 9, damage: 2, script: b.rhai, extras: [shoot]}}";
const BOMB: &str = "legend: {T: {unit: captive, ticking: 3}, P: {unit: dummy, health: 2, ticking: 3}}";

/// The map, then the health of each unit in the order of play, with `&` if bound and `*` if ticking.
fn state(game: &Dungeon) -> String {
    let units = game.world.state().units.iter().filter(|unit| unit.is_present()).map(|unit| {
        let bound = if unit.is_bound { "&" } else { "" };
        let ticking = if unit.ticking > 0 { format!("*{}", unit.ticking) } else { String::new() };
        format!(" {}{bound}{ticking}", unit.health)
    });
    format!("{}{}", picture(game), units.collect::<String>())
}

/// Each seat's outcome, reason and score; only the score while the match goes on.
fn verdict(game: &Dungeon) -> String {
    let standings = Seat::all(game.world.roster().seats).map(|seat| match game.standing(seat) {
        standing if game.is_over() => format!("{} {} {}", standing.outcome, standing.reason, standing.score),
        standing => format!("playing {}", standing.score),
    });
    format!("round {}: {}", game.round(), standings.collect::<Vec<_>>().join(", "))
}

#[track_caller]
fn check(describe: fn(&Dungeon) -> String, table: &[(&str, &str, &str, &str)]) {
    for &(map, more, actions, expected) in table {
        assert_eq!(describe(&after(map, more, actions)), expected, "{map} {{{more}}} {actions}");
    }
}

#[test]
fn walking() {
    check(
        state,
        &[
            ("@.|..", "", "move right, move down", "..|.@ 10"),
            ("..|.@", "", "move up, move left", "@.|.. 10"),
            ("@#", "", "move right, move left, move up, move down", "@# 10"),
            ("@ .", "", "move right", "@#. 10"),
            (".@|.", "", "move down", ".@|.# 10"),
            ("@d", "", "move right", "@d 10 10"),
            ("@@", "", "move right, move left", "@@ 10 10"),
            ("@/.", "", "2 move right", "./@ 10"),
            ("@.", "", "attack right, pickup, rescue right, bind right, shoot right", "@. 10"),
        ],
    );
}

#[test]
fn items_and_healing() {
    let hurt = "warrior: {health: 20}";
    check(
        state,
        &[
            ("@d", "", "attack right", "@d 10 9"),
            ("@/d", "", "move right, attack right", ".@d 10 9"),
            ("@/d.", "", "move right, pickup, attack right, move left", "@.d. 10 7"),
            ("@//d", "", "move right, pickup, move right, pickup, attack right", "..@d 10 7"),
            ("@d", "warrior: {damage: 2, items: [sword]}", "attack right", "@d 10 6"),
            (".@s", "", "wait, move left, heal", "@.s 8 12"),
            (".@s", "warrior: {healing: 2}", "wait, move left, 2 heal", "@.s 10 12"),
            ("!@s", hurt, "4 wait, move left, pickup, heal", "@.s 14 12"),
            ("!@s", hurt, "4 wait, move left, pickup, 2 heal", "@.s 15 12"),
            (
                ".@s",
                "warrior: {health: 20, items: [potion, potion]}",
                "5 wait, move left, 3 heal",
                "@.s 18 12",
            ),
            (".@s", "warrior: {items: [potion]}", "heal, move left, heal", "@.s 8 12"),
        ],
    );
}

#[test]
fn built_in_units() {
    let tough = "warrior: {health: 30}";
    check(
        state,
        &[
            ("@d", "", "wait", "@d 10 10"),
            ("@c", "", "wait", "@c 10 1"),
            ("@g", "", "wait", "@g 9 10"),
            ("@G", "", "wait", "@G 7 10"),
            ("@s", "", "wait", "@s 7 12"),
            ("@o", "", "wait", "@o 7 24"),
            ("@h", "", "wait", "@h 9 6"),
            ("@.g|.g", "", "wait", "@.g|.g# 10 10 10"),
            ("@#gsc", "", "wait", "@#gsc 10 10 12 1"),
            ("@a", "", "wait", "@a 7 7"),
            ("@..a", "", "wait", "@..a 7 7"),
            ("@...a", "", "wait", "@...a 10 7"),
            ("@#a", "", "wait", "@#a 10 7"),
            ("@ca", "", "wait", "@ca 10 1 7"),
            ("@/>a", "", "wait", "@/>a 7 7"),
            ("@|.|.|w", tough, "wait", "@|.|.|w 19 3"),
            ("@......h", "", "2 wait", "@....h.. 10 6"),
            ("@.h", "", "wait", "@h. 10 6"),
            ("@.d.h", "", "wait", "@.d.h 10 10 6"),
            ("@#.h", "", "wait", "@#.h 10 6"),
            ("@..|..h", "", "wait", "@..|..h 10 6"),
            ("@.>h", "", "wait", "@.h. 10 6"),
        ],
    );
}

#[test]
fn order_of_play() {
    check(
        state,
        &[
            // Left, right, up, down.
            ("#@|@g@|#@", "", "4 wait", "#@#|@g@|#@# 10 9 10 10 10"),
            ("#@|.g@|#@", "", "3 wait", "#@#|.g@|#@# 10 9 10 10"),
            ("@|g|@", "", "2 wait", "@|g|@ 9 10 10"),
            ("@.@", "", "move right, move left", ".@@ 10 10"),
            ("@..hh", "", "wait", "@.h.h 10 6 6"),
            // The dead don't strike back, and don't block.
            ("@g", "warrior: {damage: 10}", "attack right, move right", ".@ 10"),
            ("@@", "warrior: {damage: 10}", "attack right, move right", ".@ 10"),
            ("@g", "", "move left", "@g 9 10"),
        ],
    );
}

#[test]
fn shooting_binding_and_rescuing() {
    check(
        state,
        &[
            ("@..d", "", "shoot right", "@..d 10 7"),
            ("@d", "warrior: {damage: 5, items: [sword]}", "shoot right", "@d 10 7"),
            ("@...d", "", "shoot right", "@...d 10 10"),
            ("@#d", "", "shoot right", "@#d 10 10"),
            ("@cd", "", "shoot right", "@.d 10 10"),
            ("@c", "", "rescue right", "@. 10"),
            ("@.c", "", "rescue right", "@.c 10 1"),
            ("@g", "", "rescue right", "@g 9 10"),
            ("@g", "", "bind right, 3 wait", "@g 10 10&"),
            ("@g", "", "bind right, attack right", "@g 9 9"),
            ("@g", "", "bind right, rescue right", "@g 9 10"),
            ("@c", "", "bind right", "@c 10 1"),
            ("@@", "team: true", "bind right", "@@ 10 10"),
            (".@@", "", "bind right, move left", "@.@ 10 10&"),
        ],
    );
}

#[test]
fn blasts_and_bombs() {
    check(
        state,
        &[
            ("#dd|@ddd|#d", "", "detonate right", "#dd#|@ddd|#d## 6 6 10 2 6 10 6"),
            ("@.c", "", "detonate right", "@.. 6"),
            ("@d", "warrior: {health: 4}", "detonate right", ".d 2"),
            ("@.T", BOMB, "2 wait", "@.T 10 1*1"),
            ("@.T#d", BOMB, "3 wait", "...#."),
            ("@T", BOMB, "2 wait, rescue right, 3 wait", "@. 10"),
            ("@P", BOMB, "wait, 2 attack right, 3 wait", "@. 10"),
            ("@P", BOMB, "bind right, wait", "@P 10 2&*1"),
            ("@P", BOMB, "bind right, 2 wait", ".."),
            ("@.P#d", BOMB, "detonate right", "...#."),
            ("@..P", BOMB, "detonate right", "@..P 6 2*2"),
        ],
    );
}

#[test]
fn a_backward_blow_is_halved_only_where_pivot_is_on() {
    let with_pivot = Terms { extras: vec!["pivot".to_owned()], ..terms(30) };
    let table = [
        ("attack left", "#d|d@ 10 10 7"),
        ("attack up", "#d|d@ 10 5 10"),
        ("pivot left, attack left", "#d|d@ 10 10 5"),
        ("pivot down, attack up, attack left", "#d|d@ 10 7 5"),
        ("move left, attack left", "#d|d@ 10 10 7"),
    ];
    for (actions, expected) in table {
        let mut game = start("#d|d@", "warrior: {damage: 5}", &with_pivot);
        play(&mut game, actions);
        assert_eq!(state(&game), expected, "{actions}");
    }
    check(state, &[("d@", "warrior: {damage: 5}", "attack left", "d@ 10 5")]);
}

#[test]
fn the_legend_and_scripted_units() {
    check(
        state,
        &[
            ("@r", "legend: {r: {health: 4, damage: 2}}", "wait", "@r 8 4"),
            ("@.A", "legend: {A: {unit: archer, items: [sword]}}", "wait", "@.A 5 7"),
            ("@g", "legend: {g: {unit: dummy, health: 3}}", "wait", "@g 10 3"),
            ("@B", BOSS, "2 wait", "@B 10 9"),
            ("@B", BOSS, "wait, attack left", "@B 8 9"),
            ("@..B", BOSS, "wait, shoot left", "@..B 8 9"),
            ("@B", BOSS, "attack right, heal", "@B 10 8"),
            ("@#B.B", BOSS, "wait, move right, move left", "@#.BB 10 9 9"),
            ("@B/", BOSS, "wait, move right, wait, pickup, move right, attack left", ".@B 6 9"),
        ],
    );
    check(verdict, &[("@B>", BOSS, "wait, move right", "round 2: playing 0")]);
}

#[test]
fn a_unit_that_faults_waits_and_a_player_leaves() {
    let mut game = after("@@B.", BOSS, "2 wait");
    game.drop_out(Actor::Unit(0), &mut Log::silent());
    play(&mut game, "wait");
    game.drop_out(Actor::Seat(Seat(1)), &mut Log::silent());
    play(&mut game, "move right, 2 attack right");
    assert_eq!((state(&game).as_str(), game.round()), (".@B. 10 7", 6));
}

#[test]
fn an_extra_that_is_off_is_refused_with_the_way_out() {
    let game = start("@B", BOSS, &Terms::default());
    let refusal = |actor, action: &str| {
        game.check(Ask { actor, ..Ask::turn(Seat(0)) }, &action.parse().unwrap()).err().unwrap_or_default()
    };
    assert!(refusal(Actor::Seat(Seat(0)), "shoot up").starts_with("`shoot` is off in this level; "));
    assert!(refusal(Actor::Unit(0), "bind up").starts_with("`bind` is off for this unit; "));
    assert_eq!(refusal(Actor::Unit(0), "shoot up"), "");
    assert_eq!(game.withheld(Actor::Unit(0)).len(), Dungeon::EXTRAS.len() - 1);
}

#[test]
fn winning_and_losing_alone() {
    let strong = "win: clear, warrior: {damage: 10}";
    check(
        verdict,
        &[
            ("@.>", "", "2 move right", "round 2: win exit 0"),
            ("@>w", "", "move right", "round 1: win exit 0"),
            ("@.w", "", "wait", "round 1: loss died 0"),
            ("@.", "", "30 wait", "round 30: loss round_limit 0"),
            ("@>", "", "29 wait, move right", "round 30: win exit 0"),
            ("@>d", strong, "move right", "round 2: playing 0"),
            ("@>d", strong, "move right, attack right", "round 2: win exit 12"),
            ("@>c", strong, "move right", "round 2: playing 0"),
            ("@>c", strong, "move right, attack right", "round 2: win exit -24"),
            ("@>c#d", "win: rescue", "move right", "round 2: playing 0"),
            ("@>c#d", "win: rescue", "move right, rescue right", "round 2: win exit 20"),
            ("c@>", "win: rescue", "attack left, move right", "round 3: playing -20"),
            ("@>w", "win: last_standing, warrior: {health: 20}", "move right", "round 2: playing 0"),
            ("c@.w", "win: last_standing", "shoot right", "round 1: win last_standing 3"),
            ("@w", "win: last_standing, warrior: {health: 4}", "detonate right", "round 1: loss died 3"),
        ],
    );
}

#[test]
fn several_warriors() {
    let duel = "win: last_standing, warrior: {damage: 10}";
    check(
        verdict,
        &[
            ("@>@", "", "move right", "round 1: win exit 0, loss outrun 0"),
            ("@>@", "", "wait, move left", "round 1: loss outrun 0, win exit 0"),
            ("@>@", "team: true", "wait, move left", "round 1: win exit 0, win exit 0"),
            ("@w#@>", "team: true", "3 wait, move right", "round 3: win exit 0, win exit 0"),
            ("@@", "", "60 wait", "round 30: draw round_limit 0, draw round_limit 0"),
            ("@@", "team: true", "60 wait", "round 30: loss round_limit 0, loss round_limit 0"),
            ("@@#@w", "", "61 wait", "round 30: draw round_limit 0, draw round_limit 0, loss died 0"),
            ("@@", duel, "wait, attack left", "round 1: loss died 0, win last_standing 12"),
            ("@@#d", duel, "attack right", "round 2: playing 10, playing 0"),
            ("@@>", "warrior: {damage: 10}", "attack right", "round 2: playing 10, playing 0"),
            ("@@", "team: true, warrior: {damage: 10}", "attack right", "round 2: playing 0, playing 0"),
        ],
    );
}

#[test]
fn scoring() {
    let bonus = |points: u32| format!("time_bonus: {points}, warrior: {{damage: 30}}");
    check(
        verdict,
        &[
            ("@o", &bonus(50), "attack right", "round 2: playing 24"),
            ("@c", "", "rescue right", "round 2: playing 20"),
            ("@.c", "", "shoot right", "round 2: playing -20"),
            ("@>#d", &bonus(10), "2 wait, move right", "round 3: win exit 7"),
            ("@>#c", &bonus(2), "2 wait, move right", "round 3: win exit 0"),
            // A fifth of 12 rounds down, and of 13 up.
            ("@>", &bonus(13), "move right", "round 1: win exit 14"),
            ("@>", &bonus(14), "move right", "round 1: win exit 16"),
            ("c|@>|s", &bonus(10), "attack down, rescue up, move right", "round 3: win exit 47"),
        ],
    );
}
