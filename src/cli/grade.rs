//! `rhaid grade`.

use std::cell::RefCell;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::class::{Comparing, PACK_HELP, Submissions};
use super::options::{Playing, parse_seed};
use super::{Status, output};
use crate::class::roster::Roster;
use crate::class::{Class, Reading, sheet};
use crate::core::columns::{Cell, columns};
use crate::core::engine::{Seed, Word};
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::style::{BOLD, DIM, NOTABLE};
use crate::core::text::{self, printable_line};
use crate::grade::adjust::Adjustments;
use crate::grade::export::{Exports, Format, Gradebook, Worksheet};
use crate::grade::out::OutFolder;
use crate::grade::similar::{Likenesses, Search};
use crate::grade::{self, Assignment, Concern, ConcernKind, Graded, Grading, Mark, Progress};
use crate::host::packs;

/// Grade a class: marks, feedback and a report from one download
#[derive(clap::Args)]
#[command(mut_arg("pack", |pack| pack.required(true).help(PACK_HELP)))]
#[command(after_help = "Examples:
  rhaid grade submissions.zip --pack maze --out marks
  rhaid grade submissions.zip late/ --pack maze --out marks --scale 100 --export canvas
  rhaid grade submissions.zip --pack maze --out marks --gradebook grades.csv --assignment Maze
  rhaid grade bot.rhai --student ada --pack maze --out ada")]
pub struct Args {
    #[command(flatten)]
    submissions: Submissions,
    /// The folder for the results. A rerun into it plays only what has changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also write a file for another system (repeatable)
    #[arg(long = "export", value_name = "FORMAT", value_delimiter = ',')]
    exports: Vec<Format>,
    /// The owner of a lone script
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    student: Option<String>,
    #[command(flatten)]
    marking: Marking,
    /// Marks set by hand: id, points, and a note that the student sees
    #[arg(long, value_name = "CSV")]
    adjust: Option<PathBuf>,
    /// Replace marks that were made with another pack or other seeds
    #[arg(long)]
    regrade: bool,
    /// Your Canvas, Brightspace or Blackboard gradebook, to fill in. It serves as the roster too
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The assignment's column in the gradebook or in Canvas, such as "Maze (5512)" [default: the pack's title]
    #[arg(long, value_name = "COLUMN")]
    assignment: Option<String>,
    /// Moodle's grading worksheet, to fill in as moodle.csv. It serves as the roster too
    #[arg(long, value_name = "CSV")]
    worksheet: Option<PathBuf>,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    playing: Playing,
}

/// For `grade` and `autograder`.
#[derive(clap::Args)]
pub struct Marking {
    /// The maximum mark [default: the sum of the levels' points]
    #[arg(long, value_name = "N", value_parser = parse_scale)]
    pub scale: Option<Points>,
    /// The seed of the hidden levels [default: drawn at random, and kept in --out]
    #[arg(long, value_name = "N", value_parser = parse_seed)]
    pub hidden_seed: Option<Seed>,
}

fn parse_scale(text: &str) -> Result<Points, &'static str> {
    let scale = sheet::points(text).filter(|&scale| scale > Points::ZERO);
    scale.ok_or("a maximum mark is a number above 0, with at most two decimals")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let reference = self.playing.pack.as_deref().expect("clap requires --pack");
        let pack = packs::find_for_levels(reference, &self.playing.levels)?;
        let mut assignment = Assignment {
            pack: &pack,
            levels: pack.select(&self.playing.levels)?,
            seed: self.playing.seed,
            hidden_seed: self.marking.hidden_seed,
            matches: self.playing.matches,
            scale: self.marking.scale,
        };
        assignment.check()?;
        let title = self.assignment.as_deref().unwrap_or(assignment.title()).to_owned();
        let given_roster = self.submissions.roster()?;
        let worksheet = self.worksheet.as_deref().map(Worksheet::open).transpose()?;
        let gradebook = self.gradebook.as_deref().map(|path| Gradebook::open(path, &title)).transpose()?;
        let roster = best_roster(given_roster.as_ref(), worksheet.as_ref(), gradebook.as_ref());

        let sheets = || [&self.adjust, &self.worksheet, &self.gradebook].into_iter().flatten();
        let ignored: Vec<PathBuf> = sheets().cloned().chain([self.out.clone(), reference.into()]).collect();
        let student = self.student.as_deref();
        let class = self.submissions.read_with(&Reading {
            student,
            roster,
            ignored: &ignored,
            ..Reading::for_pack(&pack)
        })?;
        let adjustments = self.adjust.as_ref().map(|path| Adjustments::open(path, &class)).transpose()?;
        let formats =
            self.exports.iter().copied().chain(worksheet.as_ref().map(|_| Format::Moodle)).collect();
        let exports = Exports {
            formats,
            title: &title,
            roster,
            worksheet: worksheet.as_ref(),
            gradebook: gradebook.as_ref(),
        };
        let sources = self.comparing.sources(&pack)?;

        let inputs =
            self.submissions.inputs().chain(&self.comparing.earlier).chain(&pack.inputs).chain(sheets());
        let out = OutFolder::open(&self.out, inputs, &exports.names(), self.regrade)?;
        out.prepare(&mut assignment)?;
        let likenesses = Search::DEFAULT.run(&pack, &class, &sources);
        let grading = Grading {
            assignment: &assignment,
            class: &class,
            adjustments: &adjustments.unwrap_or_default(),
            exports: &exports,
            likenesses: &likenesses,
        };
        let graded = grading.run(&self.playing.runner(), &out, &Bars(RefCell::new(ProgressBar::hidden())))?;

        output::print(&marks_table(&graded.marks, assignment.max_mark()))?;
        for warning in warnings(&graded) {
            output::note(&format!("{NOTABLE}warning{NOTABLE:#}: {}", printable_line(&warning)));
        }
        output::print(&self.summary(&graded, &class, &likenesses))?;
        Ok(Status::Done)
    }

    fn summary(&self, graded: &Graded<'_>, class: &Class, likenesses: &Likenesses<'_>) -> String {
        let marked = graded.marks.iter().filter(|mark| mark.status == grade::Status::Graded).count();
        let attention = match graded.marks.iter().filter(|mark| !mark.concerns.is_empty()).count() {
            0 => String::new(),
            1 => format!("{NOTABLE}1 student needs attention.{NOTABLE:#} "),
            many => format!("{NOTABLE}{} need attention.{NOTABLE:#} ", text::count(many, "student")),
        };
        format!(
            "\n{BOLD}Graded {} of {}{BOLD:#}: {} played, {} skipped, {}.\n{attention}The report is {}\n",
            text::grouped(marked as u64),
            text::count(graded.marks.len(), "student"),
            text::count(graded.played, "script"),
            text::count(class.skipped.len(), "file"),
            likenesses.tally(),
            printable_line(&self.out.join(grade::paths::REPORT).to_string_lossy()),
        )
    }
}

fn marks_table(marks: &[Mark<'_>], max_mark: Points) -> String {
    let row = |mark: &Mark<'_>| {
        let student = mark.student;
        let status = (mark.status != grade::Status::Graded).then(|| mark.status.to_string());
        let concern = mark.concerns.first().filter(|_| status.is_none()).map(|concern| concern.kind.name());
        let flags = [student.late.then_some("late"), mark.adjusted.map(|_| "adjusted"), concern];
        let remarks: Vec<&str> = [status.as_deref()].into_iter().chain(flags).flatten().collect();
        vec![
            Cell::plain(text::shortened(&student.id, 60)),
            Cell::new(DIM, text::shortened(if student.name == student.id { "" } else { &student.name }, 60)),
            Cell::plain(if mark.has_points() {
                format!("{} of {max_mark}", mark.points)
            } else {
                "no mark".into()
            })
            .right(),
            Cell::new(NOTABLE, remarks.join(", ")),
        ]
    };
    columns(&marks.iter().map(row).collect::<Vec<_>>())
}

fn warnings(graded: &Graded<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    for mark in &graded.marks {
        for Concern { kind, why } in &mark.concerns {
            let is_status =
                matches!(kind, ConcernKind::Missing | ConcernKind::Ambiguous | ConcernKind::Review);
            let status = if is_status { format!("{kind}: ") } else { String::new() };
            warnings.push(format!("{}: {status}{}", mark.student.id, text::shortened(why, 500)));
        }
    }
    warnings.extend(graded.warnings.iter().cloned());
    warnings
}

/// `--roster`, unless only the worksheet says who is in which group. Else the sheet that is being filled in.
fn best_roster<'a>(
    roster: Option<&'a Roster>,
    worksheet: Option<&'a Worksheet>,
    gradebook: Option<&'a Gradebook>,
) -> Option<&'a Roster> {
    let worksheet = worksheet.map(|worksheet| &worksheet.roster);
    let with_groups = worksheet.filter(|worksheet| worksheet.names_groups());
    with_groups.or(roster).or(gradebook.map(|gradebook| &gradebook.roster)).or(worksheet)
}

/// One bar for each stage.
struct Bars(RefCell<ProgressBar>);

impl Progress for Bars {
    fn begin(&self, steps: usize, unit: &str) {
        self.0.replace(output::progress_bar(steps as u64, unit));
    }

    fn step(&self) {
        self.0.borrow().inc(1);
    }
}
