//! `rhaid watch`, with real file saves.

mod reloading;
mod screen;
mod tools;

use crate::common::Sandbox;

const STILL: &str = "fn turn(me) { wait() }\n";

/// `a.rhai` names `pack.yaml`, which has two levels: `hall` goes right, and `bend` right and then down.
fn course(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.yaml",
        r#"{format: 1, name: course, game: dungeon, levels: [
          {id: hall, brief: Walk east., teaches: [move], hints: [First nudge., Second nudge.], max_rounds: 6,
           par: {mean_rounds: 3}, setup: {map: "@..>"}},
          {id: bend, brief: Mind the corner., max_rounds: 6, setup: {map: "@..\n##>"}}]}"#,
    );
    save(&sandbox, script);
    sandbox
}

fn save(sandbox: &Sandbox, script: &str) {
    sandbox.write("a.rhai", headed(script));
}

fn headed(script: &str) -> String {
    format!("// pack: pack.yaml\n{script}")
}
