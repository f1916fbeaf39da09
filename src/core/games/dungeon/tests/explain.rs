//! The one line on why a match was lost.

use super::after;
use crate::core::engine::{Game, Seat};

#[test]
fn a_lost_match_says_why() {
    let shuffle = ["move right, move left"; 15].join(", ");
    let late_shuffle = format!("10 wait, {}", ["move right, move left"; 10].join(", "));
    let dither = ["wait, heal"; 15].join(", ");
    let circle = ["move right, move down, move left, move up"; 7].join(", ") + ", move right, move down";
    let corridor = format!("@{}>", ".".repeat(40));
    let table = [
        ("@s", "", "4 wait", "killed by the slime at 1,0 in round 4"),
        ("@..W", "legend: {W: {unit: wizard, name: witch}}", "wait", "killed by the witch at 3,0 in round 1"),
        // Monsters act in reading order.
        ("#w|w@", "", "wait", "killed by the wizard at 1,0 in round 1"),
        ("@.", "", "3 detonate right", "killed by its own blast at 0,0 in round 3"),
        (
            "@#T",
            "legend: {T: {unit: captive, ticking: 2}}",
            "2 wait",
            "killed when the captive at 2,0 blew up in round 2",
        ),
        (
            "@@",
            "warrior: {damage: 10}",
            "wait, attack left, 29 wait",
            "killed by warrior 1 at 1,0 in round 1",
        ),
        ("@>@", "", "wait, move left", "warrior 1 reached the exit first, in round 1"),
        ("@.>", "", "30 wait", "out of rounds: stuck at 0,0 since round 1, waiting"),
        (
            "@..|##>",
            "",
            "30 move right",
            "out of rounds: stuck at 2,0 since round 3, walking right into a wall",
        ),
        (
            "@d>",
            "",
            "30 move right",
            "out of rounds: stuck at 0,0 since round 1, walking right into the dummy",
        ),
        ("@>", "", "30 heal", "out of rounds: stuck at 0,0 since round 1, healing"),
        ("@>", "", "17 attack left, 13 heal", "out of rounds: stuck at 0,0, healing since round 18"),
        ("@>", "", &dither, "out of rounds: stuck at 0,0 since round 1, lately healing and waiting"),
        ("@.>", "", &late_shuffle, "out of rounds: moving between 0,0 and 1,0 since round 11"),
        (
            "@d>",
            "legend: {d: {unit: dummy, health: 50}}",
            "30 attack right",
            "out of rounds: still fighting the dummy at 1,0, which has 20 health left",
        ),
        ("@.>", "", &shuffle, "out of rounds: moving between 0,0 and 1,0 since round 1"),
        ("@.>|..", "", &circle, "out of rounds: circling over the same 4 tiles around 1,1 since round 1"),
        (&corridor, "", "30 move right", "out of rounds: still on its way, at 30,0"),
        ("@@>", "", "wait, bind left, 29 wait", "out of rounds: bound at 0,0"),
        ("@#>", "", "30 wait", "out of rounds: stuck at 0,0 since round 1, waiting; no exit can be reached"),
        (
            "@>#dd",
            "win: clear",
            "move right, 29 wait",
            "out of rounds: stuck at 1,0 since round 2, waiting; \
             the exit is shut while the dummy at 3,0 and 1 other remain",
        ),
        (
            "c@>",
            "win: rescue",
            "attack left, move right, 28 wait",
            "out of rounds: stuck at 2,0 since round 3, waiting; a captive was killed, so the exit never opens",
        ),
    ];
    for (map, more, actions, expected) in table {
        assert_eq!(after(map, more, actions).explain(Seat(0)).as_deref(), Some(expected), "{map}");
    }
    assert_eq!(after("@>", "", "move right").explain(Seat(0)), None);
}
