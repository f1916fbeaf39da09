//! Gradescope's `results.json`.
//!
//! A student sees it after every upload, so hidden levels show only once the grades are published.
//! Until then Gradescope withholds the score, and the summary and the leaderboard leave them out.

use serde_json::{Value, json};

use crate::core::pack::Points;
use crate::core::text;
use crate::grade::feedback::{Feedback, LevelFeedback};
use crate::grade::wire::to_json;

/// Gradescope's own file is about one submission, so a class gets a list of them.
pub fn file(class: &[Feedback]) -> Vec<u8> {
    let listed = |student: &Feedback| json!({"id": student.id, "results": results(student)});
    match class {
        [only] => to_json(&results(only)),
        _ => to_json(&json!({"students": class.iter().map(listed).collect::<Vec<_>>()})),
    }
}

fn results(student: &Feedback) -> Value {
    let (visible, hidden): (Vec<_>, Vec<_>) =
        student.levels.iter().partition(|level| level.visible.is_some());
    let earned: Points = visible.iter().map(|level| level.points).sum();
    let worth = |levels: &[&LevelFeedback]| levels.iter().map(|level| level.max_points).sum::<Points>();
    let cleared = visible.iter().filter(|level| level.is_cleared()).count();
    let levels = text::count(visible.len(), if hidden.is_empty() { "level" } else { "visible level" });

    let mut lines: Vec<String> = student.caveat.iter().chain(&student.wrong_file).cloned().collect();
    lines.push(format!(
        "Cleared {cleared} of {levels}, for {earned} of {}.",
        text::amount(worth(&visible), "point")
    ));
    if !hidden.is_empty() {
        lines.push(format!("Hidden levels are worth {} more.", worth(&hidden)));
    }
    if student.levels.iter().map(|level| level.max_points).sum::<Points>() != student.max_points {
        lines.push(format!("The mark is scaled to a maximum of {}.", student.max_points));
    }
    lines.extend(student.note.clone());
    json!({
        "score": student.points,
        "output": lines.join("\n"),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": student.levels.iter().map(test).collect::<Vec<_>>(),
        "leaderboard": [
            {"name": "Points", "value": earned, "order": "desc"},
            {"name": "Stars", "value": visible.iter().filter(|level| level.has_star()).count(), "order": "desc"},
        ],
    })
}

fn test(level: &LevelFeedback) -> Value {
    json!({
        "name": level.id,
        "name_format": "text",
        "score": level.points,
        "max_score": level.max_points,
        "status": if level.is_cleared() { "passed" } else { "failed" },
        "output": level.account(),
        "output_format": "text",
        "visibility": if level.visible.is_some() { "visible" } else { "after_published" },
    })
}
