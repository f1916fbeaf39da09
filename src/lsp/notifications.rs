//! What the editor tells the server: documents that open, change, are saved and close.

use std::path::Path;

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as Change};
use lsp_server::Notification;
use serde_json::{from_value, json};

use super::positions::Positions;
use super::server::Server;
use super::uri::path_of;
use super::workspace::Document;

impl Server {
    /// One that can't be understood is ignored, as it has no answer to carry an error.
    pub fn notified(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "initialized" if self.client.watches_files => {
                let watchers = json!({"watchers": [{"globPattern": "**/*.{rhai,yaml,yml}"}]});
                let registration = json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": watchers});
                self.client.ask("client/registerCapability", json!({"registrations": [registration]}));
            }
            "textDocument/didOpen" => {
                let lsp::TextDocumentItem { uri, version, text, .. } =
                    from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.documents.insert(path_of(&uri), Document { uri, version, text });
                self.touch_all();
            }
            "textDocument/didChange" => self.changed(from_value(params)?),
            "textDocument/didSave" => {
                self.touch_all();
                self.play(&path_of(&from_value::<lsp::DidSaveTextDocumentParams>(params)?.text_document.uri));
            }
            "textDocument/didClose" => self
                .closed(&path_of(&from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri)),
            "workspace/didChangeWatchedFiles" => {
                self.touch_all();
                self.client.refresh_lenses();
            }
            _ => {}
        }
        Ok(())
    }

    fn changed(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let path = path_of(&params.text_document.text_document_identifier.uri);
        let Some(document) = self.workspace.documents.get_mut(&path) else { return };
        let links = |text: &str| {
            let telling = |line: &&str| line.contains("import") || line.contains("pack");
            text.lines().filter(telling).collect::<String>()
        };
        let old_links = links(&document.text);
        document.version = params.text_document.version;
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => document.text = whole.text,
                // The server asks for whole texts, but a part is no trouble.
                Change::TextDocumentContentChangePartial(part) => {
                    let positions = Positions::of(&document.text);
                    let (start, end) = (positions.offset(part.range.start), positions.offset(part.range.end));
                    document.text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        if self.verdicts.outdate(&path, &document.text) {
            self.client.refresh_lenses();
        }
        if links(&document.text) == old_links { self.touch(&path) } else { self.touch_all() }
    }

    fn closed(&mut self, path: &Path) {
        if self.workspace.documents.contains_key(path) {
            self.publish(path, Vec::new());
        }
        self.workspace.documents.remove(path);
        self.checked_with.remove(path);
        self.verdicts.keep_open(|path| self.workspace.documents.contains_key(path));
        self.unmark_strays();
        self.touch_all();
    }
}
