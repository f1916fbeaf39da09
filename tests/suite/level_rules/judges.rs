//! `judge`: a script that may refuse a win.

use std::io::Write;
use std::process::Stdio;

use super::*;
use crate::common::WALKER;

const NO_WAITING: &str = "\
//! Never wait.
fn judge(played) {
    assert_eq([played.actions.len, played.views.len], [played.rounds, played.rounds]);
    let turn = played.actions.index_of(|action| action == \"wait\");
    print(`scored ${played.score}`);
    if turn >= 0 { return `you waited at ${played.views[turn].position}`; }
}
";
const DAWDLER: &str = "fn turn(me) { if me.round == 2 { wait() } else { move(\"right\") } }";

fn judged(keys: &str, judge: &str) -> Sandbox {
    let sandbox = pack(
        "dungeon",
        &[&format!("id: brisk, judge: judge.rhai, {HALL}, {keys}"), &format!("id: free, {HALL}")],
    );
    sandbox.write("course/judge.rhai", judge);
    sandbox
}

#[test]
fn a_string_makes_a_win_a_loss_that_still_verifies() {
    let sandbox = judged("", NO_WAITING);
    let results = levels_of(&sandbox, &[WALKER, DAWDLER, "fn turn(me) { wait() }"]);
    let reasons = results.iter().map(|levels| levels[0]["matches"][0]["reason"].clone());
    assert_eq!(reasons.collect::<Vec<_>>(), ["exit", "judge", "round_limit"]);
    assert_eq!((why(&results[1][0]), why(&results[1][1])), ("you waited at 1,0", "cleared"));

    run(&sandbox, DAWDLER, "--level brisk --trace --replays out").exits(1).says("| the judge: scored");
    sandbox.run("replay out/bot-brisk-seed0.replay --verify").exits(0);
    sandbox.run("replay out/bot-brisk-seed0.replay").exits(0).says("you waited at 1,0");
    sandbox.run("pack show course").says("A judge checks each win. Never wait.");
    sandbox.run("check course/judge.rhai").exits(0).says("no mistakes found");
}

#[test]
fn it_judges_a_match_played_by_hand() {
    let sandbox = judged("", NO_WAITING);
    let mut command = sandbox.command(&["play", "--pack", "course"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let moves = format!("wait()\n{}", "move(\"right\")\n".repeat(3));
    child.stdin.take().unwrap().write_all(moves.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_holds(&String::from_utf8_lossy(&output.stderr), "Never wait.");
    assert_holds(&String::from_utf8_lossy(&output.stdout), "you waited at 0,0");
}

#[test]
fn a_broken_judge_gives_review_for_its_own_level() {
    let sandbox = judged("brief: Hurry., solution: walker.rhai, partial: true", "");
    sandbox.write("course/walker.rhai", WALKER);
    for (judge, message) in [
        ("fn judge(played) { if }", "judge.rhai:1:"),
        ("fn jugde(played) {}", "no `fn judge(played)`"),
        ("fn judge(played) { played.actions[99] }", "no item 99"),
        ("fn judge(played) { played.rounds < 9 }", "`judge` returned true"),
        ("fn judge(played) { judge(played) }", "deep"),
        ("fn judge(played) { blob(30000000).to_array(); }", "memory"),
    ] {
        sandbox.write("course/judge.rhai", judge);
        run(&sandbox, WALKER, "--replays out")
            .exits(1)
            .says("? review")
            .says("the level's judge is broken")
            .says(message)
            .says("1 of 2 levels cleared");
        sandbox.run("pack check course").exits(1).says(message);
    }
    sandbox.run("replay out/bot-brisk-seed0.replay --verify").exits(0);
}

#[test]
fn a_hidden_judge_says_nothing() {
    let Ran { stdout, stderr, .. } =
        run(&judged("hidden: true", NO_WAITING), DAWDLER, "--trace").says("did not accept");
    assert!(
        !format!("{stdout}{stderr}").contains("waited") && !stdout.contains("scored"),
        "{stdout}{stderr}"
    );
}

#[test]
fn rivals_are_not_rated_under_a_judge() {
    let sandbox = pack("duel", &["id: ring, judge: judge.rhai, opponents: [starter]"]);
    sandbox.write("course/judge.rhai", "fn judge(played) {}");
    sandbox.run("compare starter starter --pack course").exits(2).says("has a judge");
    sandbox.run("pack check course").says("nothing tells the player what the judge");
}
