//! The names of the results within `--out`.

pub const GRADES: &str = "grades.json";
pub const SHEET: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const SCRIPTS: &str = "scripts";
pub const HIDDEN_SEED: &str = "hidden-seed.txt";
pub const STORE: &str = "grades.results";
pub const OUTDATED: &str = "outdated";

pub const CANVAS: &str = "canvas.csv";
pub const MOODLE: &str = "moodle.csv";
pub const JUNIT: &str = "junit.xml";
pub const GRADESCOPE: &str = "results.json";
/// A filled gradebook keeps its own ending, if it is one of these.
pub const GRADEBOOKS: [&str; 4] = ["gradebook.csv", "gradebook.tsv", "gradebook.txt", "gradebook.xls"];
/// Release 0.1.0 wrote these, and did not list them in `grades.json`.
pub const OLDEST_EXPORTS: [&str; 4] = [CANVAS, MOODLE, JUNIT, GRADESCOPE];

pub fn is_export(name: &str) -> bool {
    OLDEST_EXPORTS.contains(&name) || GRADEBOOKS.contains(&name)
}
