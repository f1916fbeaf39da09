//! A level's own rules in a game that its pack brings.

use super::*;

const NIM: &str = "\
fn start(setup, seats) { #{sticks: setup.sticks, next: 0} }
fn to_move(state) { state.next }
fn moves(state, seat) { [1, 2, 3].filter(|take| take <= min(state.sticks, 3)) }
fn after(state, take) { #{sticks: state.sticks - take, next: 1 - state.next} }
fn result(state) { if state.sticks == 0 { if state.next == 0 { [0, 1] } else { [1, 0] } } }
";
const MATCH: &str = "setup: {sticks: 7}, opponents: [one.rhai]";
const PERFECT: &str = "fn best(sticks) { sticks % 4 } fn turn(me) { best(me.view.sticks) }";

fn nim(rules: &str, levels: &[&str]) -> Sandbox {
    let sandbox = pack("rules.rhai", levels);
    sandbox.write("course/rules.rhai", rules).write("course/one.rhai", "fn turn(me) { me.view; 1 }");
    sandbox
}

#[test]
fn names_are_off_for_the_player_and_not_for_the_rules() {
    let sandbox = nim(NIM, &[&format!("id: blind, without: [view, min], {MATCH}")]);
    let results = levels_of(
        &sandbox,
        &[
            PERFECT,
            "fn turn(me) { me.after(1).view; 3 }",
            "fn turn(me) { assert(!`${me} ${me.key}`.contains(\"7\")); me.after(3).moves(); me.moves()[-1] }",
        ],
    );
    assert_holds(why(&results[0][0]), "`view` is off");
    assert_holds(why(&results[1][0]), "`view` is off");
    assert_eq!(why(&results[2][0]), "cleared");
}

#[test]
fn no_text_of_me_gives_away_a_name_that_is_off() {
    let level = "id: blind, without: [view, moves], setup: {sticks: 7777}, opponents: [one.rhai]";
    let sandbox = nim(NIM, &[level]);
    let caught = |code| format!("let told; try {{ {code}; }} catch (error) {{ told = error; }} told");
    let ways = [
        "`${me} ${[me]} ${#{a: me}} ${grid(1, 1, me.key)} ${set([me.key])}`".to_owned(),
        "me.to_string() + me.to_debug() + me + #{a: [me]}.to_json() + [me].map(\"to_string\")".to_owned(),
        "let all = table(); all[0] = me; all.to_debug() + #{a: all}.to_json()".to_owned(),
        caught("assert_eq(me, 0)"),
        caught("assert_eq([], [#{a: me.after(1)}])"),
        caught("assert_eq(me.key, 0)"),
        caught("me.after(me)"),
        caught("me.after([me])"),
        caught("throw me"),
    ];
    let scripts = ways
        .each_ref()
        .map(|way| format!("fn turn(me) {{ let text = {{ {way} }}; throw `told ${{text}}` }}"));
    for (levels, way) in levels_of(&sandbox, &scripts.each_ref().map(String::as_str)).iter().zip(ways) {
        let told = levels[0]["matches"][0]["error"]["message"].as_str().unwrap();
        let has_hash = told.split(|it: char| !it.is_ascii_hexdigit()).any(|word| word.len() == 16);
        assert!(told.starts_with("told "), "{way}: {told}");
        assert!(!told.contains("777") && !told.contains("legal") && !has_hash, "{way}: {told}");
    }
}

#[test]
fn a_judge_reads_a_move_that_is_a_string_without_quotes() {
    let rules = NIM.replace("[1, 2, 3].filter(|take| take <= min(state.sticks, 3))", r#"["take \"all\""]"#);
    let rules = rules.replace("state.sticks - take", "0");
    let sandbox = nim(&rules, &[&format!("id: a, judge: judge.rhai, {MATCH}")]);
    sandbox.write("course/judge.rhai", "fn judge(played) { played.actions[0] }");
    assert_eq!(why(&levels(&sandbox, "fn turn(me) { me.moves()[0] }")[0]), r#"take "all""#);
}

#[test]
fn a_judge_and_tests_read_the_view() {
    let levels_of_pack = [
        &format!("id: gentle, judge: judge.rhai, {MATCH}"),
        &format!("id: lean, goal: {{mean_ops: 5, tokens: 500}}, {MATCH}"),
        "id: plain, tests: plain.rhai",
        "id: placed, tests: placed.rhai, setup: {sticks: 6}",
    ];
    let sandbox = nim(NIM, &levels_of_pack);
    let judge = "//! Never take three.\nfn judge(played) { if \"3\" in played.actions { `three of ${played.views[0].view.sticks}` } }";
    sandbox.write("course/judge.rhai", judge);
    sandbox.write("course/plain.rhai", "fn test_five() { assert_eq(bot::best(5), 1); }");
    sandbox.write(
        "course/placed.rhai",
        "fn test_opening(me) { assert_eq(me.after(bot::turn(me)).view.sticks, 4); }",
    );
    let results = levels(&sandbox, PERFECT);
    assert_eq!([why(&results[0]), why(&results[2]), why(&results[3])], ["three of 7", "cleared", "cleared"]);
    assert!(why(&results[1]).starts_with("operations "), "{}", results[1]);
    run(&sandbox, PERFECT, "--level gentle --replays out").exits(1);
    sandbox.run("replay out/bot-gentle-seed0.replay --verify").exits(0);
    sandbox.run("pack check course").exits(0);

    sandbox.write("own.rhai", "fn test_moves(me) { assert_eq(me.moves(), [1, 2, 3]); }");
    sandbox.run("test own.rhai --pack course").exits(0);
    // Rules that fail under a test are the pack's fault.
    sandbox.write("course/rules.rhai", NIM.replace("state.sticks - take", "state.sticks / 0"));
    run(&sandbox, PERFECT, "--level placed").exits(1).says("? review").says("rules.rhai:4:");
}

#[test]
fn a_refused_win_verifies_in_a_game_of_secrets() {
    let rules = format!("{NIM}fn view(state, seat) {{ state }}");
    let sandbox = nim(&rules, &[&format!("id: never, judge: judge.rhai, {MATCH}")]);
    sandbox.write("course/judge.rhai", "fn judge(played) { \"no\" }");
    run(&sandbox, PERFECT, "--replays out").exits(1);
    sandbox.run("replay out/bot-never-seed0.replay --verify").exits(0);
}

#[test]
fn a_refused_match_scores_nothing() {
    let sandbox = nim(NIM, &[&format!("id: points, judge: judge.rhai, goal: {{mean_score: 1}}, {MATCH}")]);
    sandbox.write("course/judge.rhai", "fn judge(played) { assert_eq(played.score, 1); }");
    run(&sandbox, PERFECT, "").exits(0);
    sandbox.write("course/judge.rhai", "fn judge(played) { \"no\" }");
    run(&sandbox, PERFECT, "").exits(1);
}
