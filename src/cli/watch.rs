//! `rhaid watch`, and what it prints when there is no screen to draw on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::budget::BudgetFlags;
use super::options::{Playing, Tuning, Versus};
use super::{Status, output};
use crate::core::error::{Error, Result};
use crate::core::judge::{LevelResult, Tally};
use crate::core::progress::Progress;
use crate::core::report::tested::Tested;
use crate::core::report::wire::{RunReport, TestReport};
use crate::core::report::{ScriptResult, diagnostics, table};
use crate::core::text::printable_line;
use crate::core::tuning;
use crate::host::packs;
use crate::host::progress::Notice;
use crate::host::runner::Runner;
use crate::host::scripts::open_script;
use crate::tui;
use crate::watch::{Detection, Observer, Snapshot, Standings, Watch};

/// How long a stop waits for progress to be saved. Longer means that nobody is reading the output.
const STOP_WAIT: Duration = Duration::from_secs(2);

/// Rerun a script on each save of it, its imports or its pack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rhaid watch warrior.rhai
  rhaid watch bot.rhai --pack hex --vs hexbot
  rhaid watch solution.rhai --pack my-pack/ --json")]
pub struct Args {
    /// The script to play
    script: PathBuf,
    /// Look for changes ten times a second, for drives that send no file events
    #[arg(long)]
    poll: bool,
    /// Print one run report per line, at the start and after each change
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    versus: Versus,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        tuning::check_one_each(&self.tuning.settings)?;
        let runner = self.playing.runner();
        let (script, json) = (self.script.clone(), self.json);
        let detection = if self.poll { Detection::Poll } else { Detection::Events };
        let watch = Watch::start(&script, detection, move |inputs| self.load(inputs));
        if json || !tui::available() {
            print_runs(watch, &runner, &script, json)?;
        } else {
            tui::watch(watch, runner, &script, output::describe)?;
        }
        Ok(Status::Done)
    }

    fn load(&self, inputs: &mut Vec<PathBuf>) -> Result<Snapshot> {
        inputs.push(self.script.clone());
        let script = open_script(&self.script)?;
        inputs.extend_from_slice(&script.inputs);
        let pack =
            packs::for_script(self.playing.pack.as_deref(), &script, &self.script, &self.playing.levels);
        inputs.extend_from_slice(pack.as_ref().map_or_else(|error| &error.inputs, |pack| &pack.inputs));
        let pack = pack?;
        inputs.extend(self.versus.vs.iter().map(PathBuf::from));
        let mut options = self.playing.options(&self.versus, &pack)?;
        options.budget = self.budget.budget();
        inputs.extend(options.opponents.iter().flat_map(|opponent| opponent.script.inputs.clone()));
        let script = tuning::tuned(&script, &self.tuning.settings)?;
        Snapshot::new(script, pack, &self.playing.levels, options)
    }
}

fn print_runs(watch: Watch, runner: &Runner, script: &Path, json: bool) -> Result<()> {
    let interrupter = watch.interrupter();
    let stop = move || {
        interrupter.stop();
        std::thread::sleep(STOP_WAIT);
        std::process::exit(0);
    };
    tui::on_stop_signal(stop).map_err(|error| Error::Internal(error.to_string()))?;
    if !json {
        let script = printable_line(&script.to_string_lossy());
        output::note(&format!("Watching {script}: each save reruns the levels, and Ctrl-C stops."));
    }
    match watch.run(runner, &mut Printer { json, standings: Standings::default(), tested: None }) {
        Err(Error::Cancelled) => Ok(()),
        ended => ended,
    }
}

struct Printer {
    json: bool,
    standings: Standings,
    /// The script's own tests, in the run that is under way.
    tested: Option<Tested>,
}

impl Printer {
    fn print_text(&mut self, snapshot: &Snapshot, results: &[ScriptResult<'_>]) -> io::Result<()> {
        self.standings.begin(snapshot);
        for played in results.iter().flat_map(|result| &result.levels) {
            self.standings.enter(played.level, &played.result);
        }
        output::note(&diagnostics::render(results));
        let mut text = table::render(results);
        // A script that does not compile has been reported already.
        if let Some(tested) = self.tested.as_ref().filter(|tested| tested.fault.is_none()) {
            output::note(&tested.diagnostics());
            text.push_str(&tested.table());
        }
        for (change, ids) in self.standings.changes(&snapshot.levels) {
            text.push_str(&format!("This save: {} {}\n", change.words(), printable_line(&ids.join(", "))));
        }
        writeln!(anstream::stdout(), "{text}")
    }
}

impl Observer for Printer {
    fn stuck(&mut self, error: &Error) {
        output::note(&output::describe(error));
        output::note("Still watching: the levels run once this is mended.");
    }

    fn started(&mut self, _: &Arc<Snapshot>) -> Option<usize> {
        None
    }

    fn tested(&mut self, tested: Option<Tested>) {
        self.tested = tested;
    }

    fn advanced(&mut self, _: usize, _: Tally) {}

    fn played(&mut self, _: usize, _: &LevelResult) {}

    fn finished(&mut self, snapshot: &Snapshot, result: ScriptResult<'_>) -> Result<()> {
        let written = if self.json {
            let mut line = Vec::new();
            let mut report = RunReport::new(&snapshot.pack, snapshot.options.seed, &[result]);
            report.scripts[0].tests =
                self.tested.iter().flat_map(|it| &it.tests).map(TestReport::new).collect();
            output::write_json(&mut line, &report).and_then(|()| io::stdout().write_all(&line))
        } else {
            self.print_text(snapshot, &[result])
        };
        written.and_then(|()| io::stdout().flush()).map_err(|error| match error.kind() {
            // The reader has gone, so there is nobody to watch for.
            io::ErrorKind::BrokenPipe => Error::Cancelled,
            _ => Error::input(format!("can't write the results: {error}")),
        })
    }

    fn progress_saved(&mut self, _: &Progress, notices: Vec<Notice>) {
        notices
            .iter()
            .for_each(|notice| output::note(&format!("note: {}", printable_line(&notice.to_string()))));
    }
}
