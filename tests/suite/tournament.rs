//! `rhaid tournament` and `rhaid compare`.

mod comparing;
mod page;
mod saving;

use serde_json::{Value, json};

use crate::common::Sandbox;

/// Each beats the next, always: `guard` beats `heavy`, which beats `strike`.
const GUARD: &str = "fn turn(me) { guard() }\n";
const HEAVY: &str = "fn turn(me) { heavy() }\n";
const STRIKE: &str = "fn turn(me) { strike() }\n";
const READER: &str =
    "fn turn(me) { if me.round == 1 { guard() } else { stance(counter(me.enemy.last_stance)) } }\n";
const THROWER: &str = "fn turn(me) { if me.round == 2 { throw \"a secret\" } strike() }\n";

/// With `bots/`: a script that reads its enemy, two that it beats, and one that faults.
fn with_bots() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [("reader", READER), ("heavy", HEAVY), ("strike", STRIKE), ("thrower", THROWER)] {
        sandbox.write(&format!("bots/{name}.rhai"), format!("// pack: duel\n{text}"));
    }
    sandbox
}

fn column(report: &Value, field: &str) -> Value {
    report["standings"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn write_pack(sandbox: &Sandbox, game: &str, level: &str) {
    sandbox.write(
        "pack.yaml",
        format!("format: 1\nname: cup\ngame: {game}\nlevels:\n  - {{id: ring, {level}}}\n"),
    );
}

#[test]
fn a_round_robin_ranks_everyone_and_counts_faults() {
    let sandbox = with_bots();
    let ran = sandbox
        .run("tournament bots --json")
        .exits(0)
        .says("thrower faulted in 60 matches, first on seed 0: a secret");
    let report = ran.json();
    assert_eq!((&report["format"], &report["matches"]), (&json!(1), &json!(120)));
    assert_eq!(column(&report, "id"), json!(["reader", "heavy", "strike", "thrower"]));
    assert_eq!(column(&report, "wins"), json!([60, 40, 20, 0]));
    assert_eq!(column(&report, "losses"), json!([0, 20, 40, 60]));
    assert_eq!(column(&report, "faults"), json!([0, 0, 0, 60]));
    for row in report["standings"].as_array().unwrap() {
        let [low, rating, high] = ["low", "rating", "high"].map(|field| row[field].as_f64().unwrap());
        assert!(low < rating && rating < high, "{row}");
    }
    sandbox.run("tournament bots").exits(0).says("95% interval").says("duel / arena: 4 scripts, 120 matches");
}

#[test]
fn neither_the_order_of_entrants_nor_the_jobs_show() {
    let sandbox = with_bots();
    let first = sandbox.run("tournament bots random gambler --json --jobs 1").exits(0);
    assert_eq!(sandbox.run("tournament gambler random bots --json --jobs 3").stdout, first.stdout);
    assert_ne!(
        sandbox.run("tournament bots random gambler --json --seed 50").json()["standings"],
        first.json()["standings"]
    );
}

#[test]
fn a_circle_of_equals_shares_first_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a/bot.rhai", GUARD).write("b/bot.rhai", HEAVY).write("c.rhai", STRIKE);
    let report =
        sandbox.run("tournament a/bot.rhai b/bot.rhai c.rhai --pack duel --matches 5 --json").exits(0).json();
    assert_eq!(column(&report, "id"), json!(["a/bot", "b/bot", "c"]));
    assert_eq!(column(&report, "rating"), json!([1500.0, 1500.0, 1500.0]));
    assert_eq!(column(&report, "rank"), json!([1, 1, 1]));
    assert_eq!(report["matches"], 18, "each seed is played from both seats");
}

#[test]
fn a_class_is_read_as_grade_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.write("class/smithada_11_901_bot.rhai", "import \"util\" as util; fn turn(me) { util::pick() }");
    sandbox.write("class/smithada_11_902_util.rhai", "fn pick() { heavy() }");
    sandbox.write("class/leebo_LATE_22_903_bot.rhai", STRIKE).write("class/notes.txt", "");
    sandbox.write("roster.csv", "\u{feff}ID;Name\r\n11;=Ada\r\n22;Bo\r\n33;Cy\r\n");
    let ran = sandbox.run("tournament class --pack duel --roster roster.csv --out cup --json").exits(0);
    let report = ran.says("33 does not play").says("skipped notes.txt").json();
    assert_eq!(
        (column(&report, "id"), column(&report, "name")),
        (json!(["11", "22"]), json!(["=Ada", "Bo"]))
    );
    let csv = sandbox.read("cup/standings.csv");
    assert!(csv.starts_with("id,name,rank,rating,") && csv.contains("\n11,'=Ada,1,"), "{csv}");
    sandbox
        .run("run cup/entrants/11/bot.rhai --vs cup/entrants/22/bot.rhai --pack duel --level arena")
        .says("cleared");
}

#[test]
fn a_pairing_with_nothing_random_gains_no_certainty_from_repeats() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "dungeon", "setup: {map: \"@..>..@\"}");
    let runner = "fn turn(me) { move(me.direction_of(pos(3, 0))) }";
    sandbox.write("runner.rhai", runner).write("idler.rhai", "fn turn(me) { wait() }");
    sandbox.write("gambler.rhai", "fn turn(me) { rand(0, 1); wait() }");
    let lows = |rival, matches| {
        let line = format!("tournament runner.rhai {rival}.rhai --pack pack.yaml --matches {matches} --json");
        let report = sandbox.run(&line).exits(0).json();
        assert_eq!(column(&report, "wins"), json!([matches, 0]));
        column(&report, "low")
    };
    assert_eq!(lows("idler", 2), lows("idler", 200));
    assert!(lows("gambler", 200)[0].as_f64() > lows("gambler", 2)[0].as_f64());
}

#[test]
fn a_level_of_many_seats_is_filled_in_turn() {
    let sandbox = Sandbox::new();
    // Only the third seat can win, and the first script of each block has it.
    write_pack(&sandbox, "war", "opponents: [plain, plain], setup: {hands: [[2], [3], [14]]}");
    sandbox.write("broken.rhai", "fn turn(me) {");
    let report = sandbox
        .run("tournament plain highest broken.rhai --pack pack.yaml --matches 4 --json")
        .exits(0)
        .json();
    assert_eq!(column(&report, "wins"), json!([6, 6, 0]));
    assert_eq!(column(&report, "faults"), json!([0, 0, 8]));
    sandbox
        .run("tournament plain highest --pack pack.yaml --seats 2")
        .exits(2)
        .says("has 3 seats for rivals, not 2");
}

#[test]
fn solitaire_ranks_by_score_on_shared_seeds() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "yatzy", "goal: {mean_score: 1}");
    let report = sandbox.run("tournament hasty collector collector --pack pack.yaml --json").exits(0).json();
    assert_eq!(column(&report, "id"), json!(["collector", "collector-2", "hasty"]));
    assert_eq!((&report["matches"], &report["standings"][0]["draws"]), (&json!(60), &json!(20)));
    sandbox.run("new hasty.rhai --pack yatzy --from hasty").exits(0);
    let alone = sandbox.run("run hasty.rhai --pack pack.yaml --matches 20 --json").json();
    assert_eq!(report["standings"][2]["mean_score"], alone["scripts"][0]["levels"][0]["mean_score"]);
}

#[test]
fn many_entrants_play_a_drawn_schedule() {
    let sandbox = Sandbox::new();
    (0..12).for_each(|number| {
        _ = sandbox.write(&format!("bots/{number}.rhai"), [GUARD, HEAVY, STRIKE][number % 3])
    });
    let report = sandbox.run("tournament bots --pack duel --opponents 3 --matches 2 --json").exits(0).json();
    assert_eq!(report["matches"], 12 * 3);
    for row in report["standings"].as_array().unwrap() {
        assert_eq!(
            ["wins", "draws", "losses"].map(|field| row[field].as_u64().unwrap()).iter().sum::<u64>(),
            6
        );
    }
}

#[test]
fn every_built_in_pack_has_an_arena() {
    for pack in crate::common::BUILT_IN {
        let report = Sandbox::new()
            .run(&format!("tournament starter starter --pack {pack} --matches 2 --json"))
            .exits(0)
            .json();
        assert_eq!(column(&report, "rating"), json!([1500.0, 1500.0]), "{pack}");
    }
}

#[test]
fn bad_arguments_name_the_next_step() {
    let sandbox = with_bots();
    sandbox.write("mixed/a.rhai", "// pack: duel").write("mixed/b.rhai", "// pack: hex");
    for (line, advice) in [
        ("bots/heavy.rhai", "needs two scripts or more"),
        ("bots gambeler", "did you mean `gambler`?"),
        ("bots gone.rhai", "gone.rhai"),
        ("mixed", "choose one with --pack"),
        ("bots --level arena --level arena", "give --level once"),
        ("bots --shard 1/2", "--out"),
        ("bots --out cup --shard 0/2", "from 1 to N"),
        ("bots --out cup --merge", "holds no shards"),
    ] {
        sandbox.run(&format!("tournament {line}")).exits(2).says(advice);
    }
}

#[test]
fn results_are_never_written_into_the_submissions() {
    let sandbox = with_bots();
    sandbox.run("tournament bots --out ./bots/").exits(2).says("bots is also --out");
    assert_eq!(std::fs::read_dir(sandbox.path("bots")).unwrap().count(), 4);
}
