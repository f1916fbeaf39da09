//! A game's built-in scripts, played on its pack or on a level of a test's own.

use serde_json::Value;

use crate::common::{Sandbox, repository};

pub struct Course {
    game: &'static str,
    pub sandbox: Sandbox,
}

impl Course {
    pub fn of(game: &'static str) -> Self {
        Self { game, sandbox: Sandbox::new() }
    }

    /// With `pack.yaml`: one level, `own`, that has these keys.
    pub fn with_level(game: &'static str, keys: &str) -> Self {
        let course = Self::of(game);
        let pack = format!("format: 1\nname: own\ngame: {game}\nlevels: [{{id: own, {keys}}}]\n");
        course.sandbox.write("pack.yaml", pack);
        course
    }

    /// The levels in the report on a built-in script.
    #[track_caller]
    pub fn play(&self, script: &str, options: &str) -> Vec<Value> {
        let path = repository(&format!("scripts/{}/{script}.rhai", self.game));
        self.play_source(&std::fs::read_to_string(path).unwrap(), options)
    }

    #[track_caller]
    pub fn play_source(&self, source: &str, options: &str) -> Vec<Value> {
        let report =
            self.sandbox.write("bot.rhai", source).run(&format!("run bot.rhai --json {options}")).json();
        report["scripts"][0]["levels"].as_array().unwrap().clone()
    }

    /// The first match on `pack.yaml`, with its turns.
    #[track_caller]
    pub fn first_match(&self, source: &str) -> Value {
        self.play_source(source, "--pack pack.yaml --trace")[0]["matches"][0].clone()
    }

    /// Each step is a level, the script with the idea before it, and its solution.
    #[track_caller]
    pub fn assert_steps(&self, steps: &[(&str, &str, &str)], seeds: &[u64]) {
        for (level, before, solution) in steps {
            for seed in seeds {
                let options = format!("--level {level} --seed {seed}");
                let cleared =
                    [before, solution].map(|script| self.play(script, &options)[0]["cleared"] == true);
                assert_eq!(cleared, [false, true], "{options}");
            }
        }
    }

    /// The starter runs without fault and clears nothing.
    #[track_caller]
    pub fn assert_starter_fails(&self) {
        for level in self.play("starter", "") {
            assert!(level["cleared"] == false && level["matches"][0]["error"].is_null(), "{}", level["id"]);
        }
    }
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// A field of each match that a level lists.
pub fn column(level: &Value, field: &str) -> Value {
    level["matches"].as_array().unwrap().iter().map(|played| played[field].clone()).collect()
}

/// A line for the fault of each match.
pub fn faults(matches: impl IntoIterator<Item = Value>) -> String {
    let line = |played: Value| {
        let [kind, message] = ["kind", "message"].map(|key| played["error"][key].as_str().unwrap_or("none"));
        format!("{kind}: {message}\n")
    };
    matches.into_iter().map(line).collect()
}
