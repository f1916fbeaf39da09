//! `rhaid grade`.

use std::cell::RefCell;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::class::{Comparing, PACK_HELP, Submissions};
use super::options::{Playing, parse_seed};
use super::{Status, output};
use crate::class::{Class, sheet};
use crate::core::columns::{Cell, columns};
use crate::core::engine::Seed;
use crate::core::error::Result;
use crate::core::pack::Points;
use crate::core::style::{BOLD, DIM, NOTABLE};
use crate::core::text::{self, printable_line};
use crate::grade::adjust::Adjustments;
use crate::grade::export::{Exports, Format, Worksheet};
use crate::grade::out::OutFolder;
use crate::grade::similar::{Likenesses, Search};
use crate::grade::{self, Assignment, Graded, Grading, Mark, Progress};
use crate::host::packs;

/// Grade a class: marks, feedback and a report from one download
#[derive(clap::Args)]
#[command(mut_arg("pack", |pack| pack.required(true).help(PACK_HELP)))]
#[command(after_help = "Examples:
  rhaid grade submissions.zip --pack maze --out marks
  rhaid grade submissions.zip late/ --pack maze --out marks --scale 100 --export canvas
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
    /// The assignment's column in Canvas, such as "Maze (5512)" [default: the pack's title]
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
    /// Moodle's grading worksheet, to fill in as moodle.csv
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
        let pack = packs::find(self.playing.pack.as_deref().expect("clap requires --pack"))?;
        let mut assignment = Assignment {
            pack: &pack,
            levels: pack.select(&self.playing.levels)?,
            seed: self.playing.seed,
            hidden_seed: self.marking.hidden_seed,
            matches: self.playing.matches,
            scale: self.marking.scale,
        };
        assignment.check()?;
        let class = self.submissions.read(&pack, self.student.as_deref(), std::slice::from_ref(&self.out))?;
        let adjustments = self.adjust.as_ref().map(|path| Adjustments::open(path, &class)).transpose()?;
        let exports = Exports {
            formats: self
                .exports
                .iter()
                .copied()
                .chain(self.worksheet.as_ref().map(|_| Format::Moodle))
                .collect(),
            title: self.assignment.clone().unwrap_or_else(|| assignment.title().to_owned()),
            worksheet: self.worksheet.as_deref().map(Worksheet::open).transpose()?,
        };
        let sources = self.comparing.sources(&pack)?;

        let inputs = self.submissions.inputs().chain(&self.comparing.earlier).chain(&pack.inputs);
        let out =
            OutFolder::open(&self.out, inputs.chain(&self.adjust).chain(&self.worksheet), self.regrade)?;
        out.settle(&mut assignment)?;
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
        for warning in class.warnings.iter().chain(&warnings(&graded, assignment.max_mark())) {
            output::note(&format!("{NOTABLE}warning{NOTABLE:#}: {}", printable_line(warning)));
        }
        output::print(&self.summary(&graded, &class, &likenesses))?;
        Ok(Status::Done)
    }

    fn summary(&self, graded: &Graded<'_>, class: &Class, likenesses: &Likenesses<'_>) -> String {
        let marked = graded.marks.iter().filter(|mark| mark.status == grade::Status::Graded).count();
        format!(
            "\n{BOLD}Graded {} of {}{BOLD:#}: {} played, {} skipped, {}.\nThe report is {}\n",
            text::grouped(marked as u64),
            text::count(graded.marks.len(), "student"),
            text::count(graded.played, "script"),
            text::count(class.skipped.len(), "file"),
            text::count(likenesses.count(), "similar pair"),
            printable_line(&self.out.join(grade::paths::REPORT).to_string_lossy()),
        )
    }
}

fn marks_table(marks: &[Mark<'_>], max_mark: Points) -> String {
    let row = |mark: &Mark<'_>| {
        let student = mark.student;
        let status = (mark.status != grade::Status::Graded).then(|| mark.status.to_string());
        let flags = [student.late.then_some("late"), mark.adjusted.map(|_| "adjusted")];
        let remarks: Vec<&str> = [status.as_deref()].into_iter().chain(flags).flatten().collect();
        vec![
            Cell::plain(text::shortened(&student.id, 60)),
            Cell::new(DIM, text::shortened(if student.name == student.id { "" } else { &student.name }, 60)),
            Cell::plain(format!("{} of {max_mark}", mark.points)).right(),
            Cell::new(NOTABLE, remarks.join(", ")),
        ]
    };
    columns(&marks.iter().map(row).collect::<Vec<_>>())
}

fn warnings(graded: &Graded<'_>, max_mark: Points) -> Vec<String> {
    let mut warnings = Vec::new();
    for Mark { student, status, why, points, .. } in &graded.marks {
        let id = &student.id;
        warnings.extend(why.as_ref().map(|why| format!("{id}: {status}: {}", text::shortened(why, 300))));
        warnings.extend(student.off_roster.then(|| format!("{id}: not on the roster")));
        let above =
            || format!("{id}: the adjusted mark {points} is above {max_mark}, and Moodle skips such marks");
        warnings.extend((*points > max_mark).then(above));
    }
    warnings.extend(graded.notices.iter().cloned());
    warnings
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
