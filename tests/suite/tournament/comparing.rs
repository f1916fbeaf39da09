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
