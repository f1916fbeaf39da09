//! `rhaid compare`.

use serde_json::json;

use super::{with_bots, write_pack};
use crate::common::{Sandbox, WALKER};

fn verdict(sandbox: &Sandbox, arguments: &str) -> (String, u64) {
    let report = sandbox.run(&format!("compare {arguments} --json")).exits(0).json();
    assert_eq!(report["format"], 1);
    (report["verdict"].as_str().unwrap().to_owned(), report["matches"].as_u64().unwrap())
}

#[test]
fn a_clear_difference_stops_early_either_way() {
    let sandbox = with_bots();
    assert_eq!(verdict(&sandbox, "bots/strike.rhai bots/heavy.rhai"), ("better".into(), 24));
    assert_eq!(verdict(&sandbox, "bots/heavy.rhai bots/strike.rhai"), ("worse".into(), 24));
    let ran = sandbox.run("compare bots/strike.rhai bots/thrower.rhai").exits(0);
    ran.says("worse: bots/thrower.rhai is weaker than")
        .says("bots/thrower.rhai faulted, first on seed 0: a secret");
}

#[test]
fn equals_are_unclear_at_the_limit() {
    let sandbox = with_bots();
    assert_eq!(verdict(&sandbox, "random bots/strike.rhai --matches 100"), ("unclear".into(), 100));
    assert_eq!(verdict(&sandbox, "bots/heavy.rhai bots/heavy.rhai"), ("unclear".into(), 2000));
}

#[test]
fn solitaire_is_compared_by_score_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "yatzy", "goal: {mean_score: 1}");
    let report =
        |jobs| sandbox.run(&format!("compare hasty collector --pack pack.yaml --json --jobs {jobs}")).json();
    let first = report(1);
    assert_eq!(first["verdict"], "better");
    assert!(
        first["score_gain"].as_f64().unwrap() > 30.0 && first["matches"].as_u64().unwrap() < 100,
        "{first}"
    );
    assert_eq!(report(4), first);
}

#[test]
fn one_seed_decides_where_nothing_is_random() {
    let sandbox = Sandbox::corridor();
    sandbox
        .write("quick.rhai", WALKER)
        .write("slow.rhai", "fn turn(me) { if me.round > 1 { move(\"right\") } else { wait() } }");
    let report = sandbox.run("compare slow.rhai quick.rhai --pack pack.yaml --json").json();
    assert_eq!((&report["verdict"], &report["matches"]), (&json!("better"), &json!(2)));
    sandbox
        .run("compare quick.rhai quick.rhai --pack pack.yaml")
        .says("unclear")
        .says("Nothing here is random");
}

#[test]
fn against_a_third_each_plays_both_seats_of_the_same_seeds() {
    // On this board the first to buy and attack wins at once.
    let sandbox = Sandbox::new();
    let setup = "{resources: {}, armies: [{0: [9, 0, 0]}, {1: [9, 0, 0]}], stocks: [{gold: 10, metal: 10}, {gold: 10, metal: 10}]}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: duel, game: hex, levels: [{{id: a, max_rounds: 2, opponents: [random], setup: {setup}}}]}}"));
    let keen = "fn turn(me) { let home = me.mine[0].id;
        [buy(\"swordsmen\"), deploy(home, army(10, 0, 0)), march(home, 1 - home)] }";
    sandbox
        .write("keen.rhai", keen)
        .write("idle.rhai", "fn turn(me) { hold() }")
        .write("bad.rhai", "fn turn(me) { throw 1 }");
    let compare = |scripts: &str| sandbox.run(&format!("compare {scripts} --pack pack.yaml"));
    let counts = |wins: u32, draws: u32, losses: u32| json!({"wins": wins, "draws": draws, "losses": losses});

    let report = compare("idle.rhai keen.rhai --vs idle.rhai --json").exits(0).json();
    assert_eq!(
        (&report["verdict"], &report["matches"], &report["wins"]),
        (&json!("better"), &json!(4), &json!(1))
    );
    assert_eq!(report["vs"], json!({"old": counts(0, 2, 0), "new": counts(2, 0, 0)}));
    compare("keen.rhai idle.rhai --vs idle.rhai")
        .says("worse: idle.rhai is weaker than keen.rhai against idle.rhai");
    let ran = compare("idle.rhai keen.rhai --vs bad.rhai")
        .says("unclear")
        .says("bad.rhai faulted, first on seed 0");
    assert!(!ran.stderr.contains("keen.rhai faulted"), "{ran:?}");
}

#[test]
fn a_third_gives_one_verdict_whatever_the_jobs_and_needs_a_seat() {
    let sandbox = with_bots();
    let run = |jobs| {
        sandbox
            .run(&format!(
                "compare bots/strike.rhai bots/heavy.rhai --vs bots/strike.rhai --json --jobs {jobs}"
            ))
            .json()
    };
    assert_eq!(run(1)["verdict"], "better");
    assert_eq!(run(1), run(3));
    sandbox
        .run("compare hasty thrifty --pack yatzy --level odds --vs collector")
        .exits(2)
        .says("add --seats 2");
}
