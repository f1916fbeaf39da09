//! What the editor asks the server.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Request};
use serde_json::{Value, from_value, json};

use super::client::Refusal;
use super::convert;
use super::positions::Positions;
use super::server::{PLAY_COMMAND, Server};
use super::uri::path_of;
use super::workspace::Project;
use crate::core::editor::{Answer, Edit, Lines, Question, Span, Symbol};

/// Each is about a document, which `params` names in the same way.
const ABOUT_DOCUMENTS: &[&str] = &[
    "completion",
    "hover",
    "signatureHelp",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "formatting",
    "codeAction",
    "codeLens",
];

impl Server {
    pub fn asked(&mut self, Request { method, params, .. }: Request) -> Result<Value, Refusal> {
        if method == "workspace/executeCommand" && params["command"] == PLAY_COMMAND {
            self.play(&path_of(&from_value(params["arguments"][0].clone())?));
            return Ok(Value::Null);
        }
        let Some(feature) = method.strip_prefix("textDocument/").filter(|it| ABOUT_DOCUMENTS.contains(it))
        else {
            return Err(Refusal::new(ErrorCode::MethodNotFound, format!("rhaid does not serve `{method}`")));
        };
        let document: lsp::TextDocumentIdentifier = from_value(params["textDocument"].clone())?;
        if matches!(feature, "references" | "rename" | "prepareRename") {
            // An edit must not miss a script that was written since the folder was last read.
            self.workspace.forget_links();
        }
        let Some(mut project) = self.workspace.project(&path_of(&document.uri)) else {
            return Ok(Value::Null);
        };
        let text = project.files[project.file].text.clone();
        let positions = Positions::of(&text);
        let at = || from_value(params["position"].clone()).map(|position| positions.offset(position));
        let question = match feature {
            "codeLens" => return Ok(self.lenses(&project, &positions)),
            "codeAction" => {
                return Ok(self.quick_fixes(&project, from_value(params["range"].clone())?, &positions));
            }
            "completion" => Question::Completion { at: at()? },
            "hover" => Question::Hover { at: at()? },
            "signatureHelp" => Question::Signature { at: at()? },
            "definition" => Question::Definition { at: at()? },
            "references" | "documentHighlight" => Question::References { at: at()? },
            "prepareRename" => Question::PrepareRename { at: at()? },
            "rename" => Question::Rename { at: at()?, name: from_value(params["newName"].clone())? },
            "documentSymbol" => Question::Outline,
            _ => Question::Format,
        };
        match question {
            Question::Completion { at } if text[Lines::of(&text).around(at).1.range()].contains("import") => {
                self.workspace.add_neighbours(&mut project);
            }
            _ if matches!(feature, "references" | "rename") => project = self.workspace.widened(project),
            _ => {}
        }
        let Some(answer) = self.ask(&project, question)? else { return Ok(Value::Null) };
        let refused = |why| Refusal::new(ErrorCode::RequestFailed, why);
        Ok(match answer {
            Answer::Completion(found) => json!(convert::completions(found, &positions, &self.client)),
            Answer::Hover(found) => json!(found.map(|it| convert::hover(&it, &positions, &self.client))),
            Answer::Signature(found) => json!(found.map(|it| convert::signature(it, &self.client))),
            Answer::Definition(places) => {
                json!(self.locations(&project, places.iter().map(|it| (it.file, it.span))))
            }
            Answer::References(found) if feature == "documentHighlight" => {
                let own = found.iter().filter(|it| it.file == project.file);
                own.map(|it| json!(lsp::DocumentHighlight { range: positions.range(it.span), kind: None }))
                    .collect()
            }
            Answer::References(found) => {
                let wanted =
                    found.iter().filter(|it| !it.defines || params["context"]["includeDeclaration"] != false);
                json!(self.locations(&project, wanted.map(|it| (it.file, it.span))))
            }
            Answer::PrepareRename(span) => json!(positions.range(span.map_err(refused)?)),
            Answer::Rename(edits) => json!(self.workspace_edit(&project, &edits.map_err(refused)?)),
            Answer::Outline(symbols) => {
                symbols.into_iter().map(|it| self.symbol(it, &document.uri, &positions)).collect()
            }
            // The syntax error is on show already, and formatting on save must not complain at every save.
            Answer::Format(edits) => json!(
                edits.ok().map(|edits| Vec::from_iter(edits.iter().map(|it| convert::edit(it, &positions))))
            ),
            Answer::Diagnostics(_) => Value::Null,
        })
    }

    fn locations(
        &self,
        project: &Project,
        places: impl Iterator<Item = (usize, Span)>,
    ) -> Vec<lsp::Location> {
        let positions: Vec<Positions> = project.files.iter().map(|file| Positions::of(&file.text)).collect();
        let uri = |file: usize| self.workspace.uri(&project.paths[file]);
        places
            .map(|(file, span)| lsp::Location { uri: uri(file), range: positions[file].range(span) })
            .collect()
    }

    fn workspace_edit(&self, project: &Project, edits: &[Edit]) -> lsp::WorkspaceEdit {
        let mut changes = HashMap::<_, Vec<_>>::new();
        for (edit, place) in
            edits.iter().zip(self.locations(project, edits.iter().map(|it| (it.file, it.span))))
        {
            changes
                .entry(place.uri)
                .or_default()
                .push(lsp::TextEdit { range: place.range, new_text: edit.text.clone() });
        }
        lsp::WorkspaceEdit { changes: Some(changes), ..lsp::WorkspaceEdit::default() }
    }

    fn symbol(&self, symbol: Symbol, uri: &lsp::Uri, positions: &Positions<'_>) -> Value {
        let (name, kind, range) =
            (symbol.name, convert::symbol_kind(symbol.kind), positions.range(symbol.span));
        if self.client.nested_symbols {
            let selection = positions.range(symbol.name_span);
            json!({"name": name, "detail": symbol.detail, "kind": kind, "range": range, "selectionRange": selection})
        } else {
            json!({"name": name, "kind": kind, "location": lsp::Location { uri: uri.clone(), range }})
        }
    }

    /// For the whole of the lines in the range, so that the cursor need not be on the mistake itself.
    fn quick_fixes(&self, project: &Project, range: lsp::Range, positions: &Positions<'_>) -> Value {
        let mut actions = Vec::new();
        for found in self.diagnostics(project).iter().filter(|it| it.file == project.file) {
            let diagnostic = convert::diagnostic(found, positions);
            if diagnostic.range.start.line <= range.end.line && range.start.line <= diagnostic.range.end.line
            {
                actions.extend(found.fixes.iter().map(|fix| lsp::CodeAction {
                    title: fix.title.clone(),
                    kind: Some(lsp::CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    is_preferred: Some(true),
                    edit: Some(self.workspace_edit(project, &fix.edits)),
                    ..lsp::CodeAction::default()
                }));
            }
        }
        json!(actions)
    }

    fn lenses(&self, project: &Project, positions: &Positions<'_>) -> Value {
        let (script, place) =
            (&project.paths[0], (project.file == 0).then(|| self.lens_place(project)).flatten());
        let lens = place.map(|span| {
            let arguments = Some(vec![json!(self.workspace.uri(script))]);
            let command = lsp::Command {
                title: self.verdicts.title(project),
                tooltip: None,
                command: PLAY_COMMAND.to_owned(),
                arguments,
            };
            // Editors indent a lens as far as its range starts.
            let mut range = positions.range(span);
            range.start.character = 0;
            lsp::CodeLens { range, command: Some(command), data: None }
        });
        json!(Vec::from_iter(lens))
    }
}
