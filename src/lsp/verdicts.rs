//! Playing a script's levels in the background, and what the last run of each script showed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use super::workspace::Project;
use crate::core::editor::{Diagnostic, span_of};
use crate::core::engine::Location;
use crate::core::error::Error;
use crate::core::judge::{Listing, Options};
use crate::core::pack::Pack;
use crate::core::report::ScriptResult;
use crate::core::script::diagnostic::Severity;
use crate::core::text;
use crate::host::run::{Run, Stage};
use crate::host::runner::{Cancel, Runner};

/// A lens has one line.
const REASON_BYTES: usize = 160;

struct Order {
    project: Project,
    pack: Arc<Pack>,
    cancel: Cancel,
}

/// News from the thread that plays.
pub struct Report {
    pub script: PathBuf,
    /// Of the run that it is about.
    cancel: Cancel,
    pub headline: String,
    pub finished: bool,
    faults: Vec<Diagnostic>,
}

struct Verdict {
    /// The script's files, as they were played.
    project: Project,
    cancel: Cancel,
    headline: String,
    finished: bool,
    faults: Vec<Diagnostic>,
}

impl Verdict {
    /// An import or the pack may change on disk, with no edit to cancel the run.
    fn is_about(&self, project: &Project) -> bool {
        let checksum = |project: &Project| project.pack.as_ref().ok().map(|pack| pack.checksum());
        let same_pack = || match (&self.project.pack, &project.pack) {
            (Ok(then), Ok(now)) if Arc::ptr_eq(then, now) => true,
            _ => checksum(&self.project) == checksum(project),
        };
        !self.cancel.is_cancelled() && self.project.files == project.files && same_pack()
    }
}

pub struct Verdicts {
    orders: Sender<Order>,
    by_script: HashMap<PathBuf, Verdict>,
}

impl Verdicts {
    /// Scripts play one at a time, each on all the cores.
    pub fn new(deliver: impl Fn(Report) + Send + 'static) -> Self {
        let (orders, queue) = channel::<Order>();
        std::thread::spawn(move || {
            let runner = Runner::new(None, None);
            queue
                .iter()
                .filter(|order| !order.cancel.is_cancelled())
                .for_each(|order| play(&runner, &order, &deliver));
        });
        Self { orders, by_script: HashMap::new() }
    }

    pub fn start(&mut self, project: Project, pack: Arc<Pack>) {
        let (cancel, headline) = (Cancel::default(), progress(0, pack.levels.len()));
        let _ = self.orders.send(Order { project: project.clone(), pack, cancel: cancel.clone() });
        let verdict = Verdict { project, cancel, headline, finished: false, faults: Vec::new() };
        if let Some(older) = self.by_script.insert(verdict.project.paths[0].clone(), verdict) {
            older.cancel.cancel();
        }
    }

    /// Whether it is about a run that still counts.
    pub fn accept(&mut self, report: &Report) -> bool {
        let verdict = self.by_script.get_mut(&report.script).filter(|_| !report.cancel.is_cancelled());
        let Some(verdict) = verdict else { return false };
        (verdict.headline, verdict.finished) = (report.headline.clone(), report.finished);
        verdict.faults.clone_from(&report.faults);
        true
    }

    /// Cancels the runs that played another text for this file. Gives whether there were any.
    pub fn outdate(&mut self, path: &Path, text: &str) -> bool {
        let mut any = false;
        for Verdict { project, cancel, .. } in self.by_script.values().filter(|it| !it.cancel.is_cancelled())
        {
            let played =
                project.paths.iter().position(|it| it == path).map(|file| project.files[file].text.as_str());
            if played.is_some_and(|played| played != text) {
                cancel.cancel();
                any = true;
            }
        }
        any
    }

    /// Drops the verdicts of the scripts that have no open file.
    pub fn keep_open(&mut self, is_open: impl Fn(&Path) -> bool) {
        let closed =
            self.by_script.extract_if(|_, verdict| !verdict.project.paths.iter().any(|it| is_open(it)));
        closed.for_each(|(_, verdict)| verdict.cancel.cancel());
    }

    pub fn title(&self, project: &Project) -> String {
        match self.by_script.get(&project.paths[0]) {
            Some(verdict) if verdict.is_about(project) => verdict.headline.clone(),
            Some(verdict) if verdict.finished => format!("Before this edit: {}", verdict.headline),
            _ => "Save to play the levels".to_owned(),
        }
    }

    /// The faults of the last run, if it played these very texts.
    pub fn faults(&self, project: &Project) -> Vec<Diagnostic> {
        let verdict = self.by_script.get(&project.paths[0]);
        let current = verdict.filter(|it| it.is_about(project));
        current.map(|it| it.faults.clone()).unwrap_or_default()
    }
}

fn progress(done: usize, levels: usize) -> String {
    format!("Playing: {done} of {} done", text::count(levels, "level"))
}

fn play(runner: &Runner, Order { project, pack, cancel }: &Order, deliver: &impl Fn(Report)) {
    let report = |headline, finished, faults| {
        deliver(Report {
            script: project.paths[0].clone(),
            cancel: cancel.clone(),
            headline,
            finished,
            faults,
        });
    };
    let run = Run {
        pack,
        levels: pack.levels.iter().collect(),
        scripts: vec![project.script().into()],
        options: Options::default(),
        listing: Listing::Failures,
        first: None,
    };
    let mut done = 0;
    let played = run.play(runner, cancel, |_, stage| {
        if let Stage::Played(_) = stage {
            done += 1;
            report(progress(done, pack.levels.len()), false, Vec::new());
        }
    });
    match played.as_deref() {
        Ok([result, ..]) => report(headline(result), true, faults(project, result)),
        Ok([]) | Err(Error::Cancelled) => {}
        Err(error) => {
            report(format!("Not played: {}", text::printable_line(&error.to_string())), true, Vec::new())
        }
    }
}

/// "9 of 14 cleared; rats: killed by the rat in round 16".
fn headline(result: &ScriptResult<'_>) -> String {
    let count = format!("{} of {} cleared", result.cleared(), result.levels.len());
    let failed = result.levels.iter().find(|played| !played.verdict().cleared);
    let starless =
        || result.levels.iter().find(|played| played.level.par.is_some() && !played.verdict().star);
    match failed.or_else(starless) {
        Some(played) => {
            format!("{count}; {}: {}", played.level.id, text::shortened(&played.remark(), REASON_BYTES))
        }
        None => count,
    }
}

/// One for each place, from the first level in which it happened.
fn faults(project: &Project, result: &ScriptResult<'_>) -> Vec<Diagnostic> {
    let mut faults: Vec<Diagnostic> = Vec::new();
    for played in result.levels.iter().filter(|played| played.result.tally.played > 0) {
        let is_here = |location: &Location| project.files.iter().any(|file| file.name == location.file);
        // A test that fails at its own line shows in the headline only.
        let of_tests = played.result.tests().iter().filter_map(|test| test.fault.as_ref());
        let mut of_tests = of_tests.filter(|fault| fault.location.as_ref().is_some_and(is_here));
        let Some(fault) = played.result.fault().or_else(|| of_tests.next()) else { continue };
        let location = fault.location.clone().filter(is_here).unwrap_or_else(|| Location::file(""));
        let file = project.files.iter().position(|file| file.name == location.file).unwrap_or(0);
        let span = span_of(&project.files[file].text, &location);
        if faults.iter().all(|known| (known.file, known.span) != (file, span)) {
            let round = fault.round.filter(|&round| round > 0).map(|round| format!(", round {round}"));
            let message =
                format!("{} (level {}{})", fault.message, played.level.id, round.unwrap_or_default());
            let (severity, help) = (Severity::Error, fault.help.clone());
            faults.push(Diagnostic { file, span, severity, message, help, fixes: Vec::new() });
        }
    }
    faults
}
