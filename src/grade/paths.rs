//! The names of the results within `--out`.

pub const GRADES: &str = "grades.json";
pub const SHEET: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const SCRIPTS: &str = "scripts";

pub const CANVAS: &str = "canvas.csv";
pub const MOODLE: &str = "moodle.csv";
pub const JUNIT: &str = "junit.xml";
pub const GRADESCOPE: &str = "results.json";

/// In the order in which they are put in place. A run counts once `grades.json` is there.
pub const REPLACED: [&str; 9] = [CANVAS, MOODLE, JUNIT, GRADESCOPE, SCRIPTS, FEEDBACK, REPORT, SHEET, GRADES];
