//! The server's state, and the diagnostics and verdicts that it sends unasked.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gen_lsp_types::{self as lsp, MessageType};
use serde_json::{Value, json};

use super::client::{self, Client};
use super::convert;
use super::positions::Positions;
use super::verdicts::{Report, Verdicts};
use super::workspace::{Project, Workspace};
use crate::core::editor::{Answer, Diagnostic, Kind, Lines, Question, Span, Symbol, span_of};
use crate::core::engine::{Decision, Location};
use crate::core::error::Result;
use crate::core::pack::PackError;
use crate::core::script::diagnostic::Severity;
use crate::core::script::too_intricate;
use crate::host::runner::Runner;

/// What a click on the lens does. Its argument is the script's URI.
pub const PLAY_COMMAND: &str = "rhaid.play";

pub struct Server {
    pub client: Client,
    pub workspace: Workspace,
    pub verdicts: Verdicts,
    analyst: Runner,
    /// The documents whose diagnostics are out of date.
    pub unchecked: BTreeSet<PathBuf>,
    /// For each document, the files that it was last checked with.
    pub checked_with: HashMap<PathBuf, Vec<PathBuf>>,
    /// The imports that are not open, and have been given diagnostics.
    marked: BTreeSet<PathBuf>,
}

impl Server {
    pub fn new(deliver: impl Fn(Report) + Send + 'static) -> Self {
        let (client, workspace, unchecked, checked_with, marked) = Default::default();
        let analyst = Runner::new(None, Some(NonZeroUsize::MIN)).warmed();
        Self { client, workspace, verdicts: Verdicts::new(deliver), analyst, unchecked, checked_with, marked }
    }

    pub fn initialize(&mut self, params: &Value) -> Value {
        self.client = Client::new(&params["capabilities"]);
        json!({
            "serverInfo": {"name": "rhaid", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::Full, "save": true},
                "completionProvider": {"triggerCharacters": [".", ":", "\""]},
                "hoverProvider": true,
                "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": {"prepareProvider": true},
                "documentSymbolProvider": true,
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "documentFormattingProvider": true,
                "codeLensProvider": {"resolveProvider": false},
                "executeCommandProvider": {"commands": [PLAY_COMMAND]},
            },
        })
    }

    /// Nothing if the script is too intricate to analyse in time.
    pub fn ask(&self, project: &Project, question: Question) -> Result<Option<Answer>> {
        self.analyst.answer(project.query(question))
    }

    /// Has every document checked again that is read together with this file.
    pub fn touch(&mut self, path: &Path) {
        let readers = self.checked_with.iter().filter(|(_, files)| files.iter().any(|file| file == path));
        self.unchecked.extend(readers.map(|(document, _)| document.clone()));
        self.unchecked.extend(self.workspace.documents.contains_key(path).then(|| path.to_owned()));
    }

    /// For a change that may give any document another script or pack.
    pub fn touch_all(&mut self) {
        self.workspace.forget_links();
        self.unchecked.extend(self.workspace.documents.keys().cloned());
    }

    /// Publishes the diagnostics of one document that needs them. Gives whether there was one.
    pub fn check_next(&mut self) -> bool {
        let Some(path) = self.unchecked.pop_first() else { return false };
        let is_open = self.workspace.documents.contains_key(&path);
        let Some(project) = self.workspace.project(&path).filter(|_| is_open) else { return true };
        let found = self.diagnostics(&project);
        for (file, other) in project.paths.iter().enumerate() {
            let positions = Positions::of(&project.files[file].text);
            let own = found.iter().filter(|it| it.file == file).map(|it| convert::diagnostic(it, &positions));
            let own: Vec<_> = own.collect();
            // An open import gets its own turn, in which it may belong to another script.
            if *other == path {
                self.marked.remove(other);
                self.publish(other, own);
            } else if !self.workspace.documents.contains_key(other)
                && (self.marked.remove(other) || !own.is_empty())
            {
                self.marked.extend((!own.is_empty()).then(|| other.clone()));
                self.publish(other, own);
            }
        }
        self.checked_with.insert(path, project.paths);
        self.unmark_strays();
        true
    }

    /// Clears the diagnostics of files that nothing open imports any more.
    pub fn unmark_strays(&mut self) {
        let is_stray = |path: &PathBuf| self.checked_with.values().all(|files| !files.contains(path));
        for path in self.marked.extract_if(.., is_stray).collect::<Vec<_>>() {
            self.publish(&path, Vec::new());
        }
    }

    pub fn publish(&self, path: &Path, diagnostics: Vec<lsp::Diagnostic>) {
        let (uri, version) =
            (self.workspace.uri(path), self.workspace.documents.get(path).map(|it| it.version));
        client::notify(
            "textDocument/publishDiagnostics",
            lsp::PublishDiagnosticsParams { uri, version, diagnostics },
        );
    }

    pub fn diagnostics(&self, project: &Project) -> Vec<Diagnostic> {
        let whole_file = |severity, message: String| {
            let span = span_of(&project.files[project.file].text, &Location::file(""));
            vec![Diagnostic { file: project.file, span, severity, message, help: None, fixes: Vec::new() }]
        };
        // Findings for some other game would only mislead.
        if let Err(error) = &project.pack {
            return vec![pack_problem(project, error)];
        }
        let mut found = match self.ask(project, Question::Diagnostics) {
            Ok(Some(Answer::Diagnostics(found))) => found,
            Ok(_) => whole_file(Severity::Warning, too_intricate(&project.script(), "check").to_string()),
            Err(error) => whole_file(Severity::Warning, format!("rhaid could not check this file: {error}")),
        };
        for fault in self.verdicts.faults(project) {
            let line = Lines::of(&project.files[fault.file].text).around(fault.span.start).1;
            let foreseen = |it: &Diagnostic| {
                it.severity == Severity::Error && it.file == fault.file && line.touches(it.span.start)
            };
            if !found.iter().any(foreseen) {
                found.push(fault);
            }
        }
        found
    }

    /// The name of `turn`, or else of another function that the game or an exercise calls. A file of helpers has none.
    pub fn lens_place(&self, project: &Project) -> Option<Span> {
        let (pack, script) = (project.pack.as_ref().ok()?, Project { file: 0, ..project.clone() });
        let Ok(Some(Answer::Outline(mut symbols))) = self.ask(&script, Question::Outline) else {
            return None;
        };
        symbols.retain(|symbol| symbol.kind == Kind::Function);
        let is_decision =
            |symbol: &&Symbol| pack.game.api().decisions.iter().any(|it| it.decision.name == symbol.name);
        let turn = symbols.iter().find(|symbol| symbol.name == Decision::TURN.name);
        let tested = || {
            let tested = pack.tested_functions();
            symbols.iter().find(|symbol| tested.contains(&symbol.name))
        };
        turn.or_else(|| symbols.iter().find(is_decision)).or_else(tested).map(|symbol| symbol.name_span)
    }

    /// Plays the script that a file is part of.
    pub fn play(&mut self, path: &Path) {
        let Some(project) = self.workspace.project(path) else { return };
        if let (Ok(pack), Some(_)) = (project.pack.clone(), self.lens_place(&project)) {
            self.verdicts.start(project, pack);
            self.client.refresh_lenses();
        }
    }

    pub fn played(&mut self, report: Report) {
        if !self.verdicts.accept(&report) {
            return;
        }
        self.client.refresh_lenses();
        if report.finished {
            self.touch(&report.script);
            // Otherwise an editor with no lenses, or one that shows only the saved import, would say nothing.
            if !(self.client.live_lenses && self.workspace.documents.contains_key(&report.script)) {
                client::show(MessageType::Info, report.headline);
            }
        }
    }
}

/// On the script's `// pack:` line, or else on its first.
fn pack_problem(project: &Project, error: &PackError) -> Diagnostic {
    let text = &project.files[0].text;
    let line = text
        .lines()
        .position(|line| line.to_lowercase().contains("pack"))
        .filter(|_| project.script().header("pack").is_some());
    let location = Location { line: line.map(|line| line as u32 + 1), ..Location::file("") };
    let first = error.problems.first().map(ToString::to_string).unwrap_or_default();
    let message = if error.found { format!("the pack does not load: {first}") } else { first };
    Diagnostic {
        file: 0,
        span: span_of(text, &location),
        severity: Severity::Error,
        message,
        help: None,
        fixes: Vec::new(),
    }
}
