//! The tutorial's steps, carried out from its own words as a reader would carry them out.

use std::ops::Range;

use crate::common::{repository, shipped};

/// The lines of `script` that an instruction says to replace. For an addition, none are.
fn place(script: &[&str], instruction: &str) -> Range<usize> {
    let line_after = |words: &str| {
        let quoted = instruction.rsplit_once(&format!("{words} `"))?.1.split('`').next().unwrap();
        let found: Vec<usize> = (0..script.len()).filter(|&index| script[index].trim() == quoted).collect();
        assert_eq!(found.len(), 1, "the script must have `{quoted}` exactly once: {instruction}");
        Some(found[0])
    };
    if let Some(line) = line_after("above the line") {
        line..line
    } else if let Some(line) = line_after("Replace the line") {
        line..line + 1
    } else if let Some(line) = line_after("Replace the three lines that begin with") {
        line..line + 3
    } else if let Some(line) = line_after("Replace the five lines that begin with") {
        line..line + 5
    } else if let Some(line) = line_after("Replace everything from the line") {
        assert!(instruction.ends_with("to the end of `turn` with:"), "{instruction}");
        line..line + script[line..].iter().position(|&text| text == "}").unwrap() + 1
    } else {
        panic!("this does not say where the lines go: {instruction}")
    }
}

/// Makes each change of a step. The paragraph above a listing says where it goes.
fn follow(step: &str, script: &str) -> String {
    let mut lines: Vec<&str> = script.lines().collect();
    for block in crate::markdown::blocks(step) {
        let instruction = block.prose.rsplit("\n\n").next().unwrap().replace('\n', " ");
        assert_eq!(block.language, "rhai");
        lines.splice(place(&lines, &instruction), block.text.lines());
    }
    lines.join("\n")
}

fn code(script: &str) -> Vec<&str> {
    script.lines().filter(|line| !line.is_empty() && !line.trim_start().starts_with("//")).collect()
}

/// `dungeon.rs` shows that each of those scripts clears one more level than the last.
#[test]
fn each_step_leads_to_the_script_that_it_links() {
    let tutorial = shipped("docs/tutorial.md");
    let steps: Vec<&str> =
        tutorial.split("\n## ").filter(|part| part.starts_with(char::is_numeric)).collect();
    assert_eq!(steps.len(), repository("scripts/dungeon/steps").read_dir().unwrap().count());

    // One reader types every step, and another copies the linked script before each.
    let mut typed = shipped("scripts/dungeon/starter.rhai");
    let mut copied = typed.clone();
    for (step, number) in steps.into_iter().zip(1..) {
        let level = step.split('`').nth(1).unwrap();
        let file = format!("scripts/dungeon/steps/{number:02}-{level}.rhai");
        assert!(step.contains(&format!("(../{file})")), "step {number} does not link {file}");
        let whole = shipped(&file);
        typed = follow(step, &typed);
        assert_eq!(code(&typed), code(&whole), "step {number}");
        assert_eq!(code(&follow(step, &copied)), code(&whole), "step {number}, from a copy");
        copied = whole;
    }
}
