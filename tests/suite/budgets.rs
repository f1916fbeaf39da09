//! Operation counts in reports and replays, and the flags that replace a pack's limits.

use serde_json::json;

use crate::common::{Sandbox, WALKER};

const THINKER: &str = "fn turn(me) { for i in 0..1000 * me.round { } move(\"right\") }";

#[test]
fn a_matchs_counts_are_those_that_the_script_itself_sees() {
    let sandbox = Sandbox::corridor();
    let script = "fn init(me) { for i in 0..50 { } }
        fn turn(me) { print(50000000 - match_ops_left()); for i in 0..100 * me.round { } move(\"right\") }";
    let report = sandbox.write("a.rhai", script).run("run a.rhai --pack pack.yaml --json --trace").json();
    let played = &report["scripts"][0]["levels"][0]["matches"][0];
    let turns = played["turns"].as_array().unwrap();
    let ops: Vec<u64> = turns.iter().map(|turn| turn["ops"].as_u64().unwrap()).collect();
    let seen: Vec<u64> =
        turns.iter().map(|turn| turn["prints"][0].as_str().unwrap().parse().unwrap()).collect();
    assert_eq!(seen.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), ops[..3]);
    assert_eq!(played["peak_ops"], ops[3]);
    let in_init = played["ops"].as_u64().unwrap() - ops.iter().sum::<u64>();
    assert!((50..60).contains(&in_init), "{in_init}");
    assert!(report.get("budget").is_none() && report["scripts"][0].get("profile").is_none());

    let against_limit = format!("the costliest call took {} of 1,000,000", ops[3]);
    let own_count = format!(" {} ops\n", ops[1]);
    sandbox.run("run a.rhai --pack pack.yaml --trace --replays out").says(&against_limit).says(&own_count);
    sandbox.run("replay out/a-hall-seed0.replay").says(&against_limit).says(&own_count);
}

#[test]
fn each_flag_replaces_its_limit_and_the_output_says_so() {
    let sandbox = Sandbox::corridor();
    sandbox.write("pack.yaml", format!("{}limits: {{turn_ops: 2000}}\n", sandbox.read("pack.yaml")));
    sandbox.write("a.rhai", THINKER).write("b.rhai", WALKER);
    let run = |flags: &str| sandbox.run(&format!("run a.rhai --pack pack.yaml {flags}"));
    assert!(!run("").exits(1).stdout.contains("pack's limits"));
    run("--turn-ops 5,000")
        .exits(0)
        .says("Not the pack's limits, so this doesn't count: 5,000 operations a call.");
    run("--turn-ops 5_000 --match-ops 9000").exits(1).says("used up the match's 9,000 operations");
    let budget = json!({"turn_ops": 5000, "memory_mb": 1});
    assert_eq!(run("--turn-ops 5000 --memory-mb 1 --json").json()["budget"], budget);

    let compare = |flags: &str| sandbox.run(&format!("compare a.rhai b.rhai --pack pack.yaml {flags}"));
    compare("").says("a.rhai faulted");
    assert!(!compare("--turn-ops 5000").says("Not the pack's limits").stderr.contains("faulted"));
    assert_eq!(compare("--turn-ops 5000 --memory-mb 1 --json").json()["budget"], budget);

    sandbox.write("a.rhai", "fn turn(me) { let list = []; list.pad(100000, 0); move(\"right\") }");
    run("--memory-mb 1").exits(1).says("more than its 1 MiB");
}

#[test]
fn a_budget_is_a_whole_number_up_to_its_ceiling() {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", WALKER);
    for (flag, ceiling) in [("turn-ops", "100,000,000"), ("match-ops", "2,000,000,000"), ("memory-mb", "512")]
    {
        let run = |value: &str| sandbox.run(&format!("run a.rhai --pack pack.yaml --{flag}={value}"));
        run(ceiling).exits(0);
        let over = (ceiling.replace(',', "").parse::<u64>().unwrap() + 1).to_string();
        for value in ["0", "-1", "1,5", "2e6", "", &over] {
            run(value).exits(2).says(&format!("give a whole number from 1 to {ceiling}"));
        }
    }
}
