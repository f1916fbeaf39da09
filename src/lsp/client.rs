//! What the editor can show, and the messages that it is sent.

use gen_lsp_types::{MessageType, ShowMessageParams};
use lsp_server::{ErrorCode, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde_json::Value;

use super::transport::send;
use crate::core::error::Error;

#[derive(Default)]
pub struct Client {
    pub snippets: bool,
    pub markdown_in_hover: bool,
    pub markdown_in_completion: bool,
    pub markdown_in_signature: bool,
    pub parameter_offsets: bool,
    pub nested_symbols: bool,
    /// Whether it shows code lenses, and asks for them again when it is told to.
    pub live_lenses: bool,
    pub watches_files: bool,
    requests_sent: i32,
}

impl Client {
    /// Read loosely, so that one capability of an unexpected shape costs none of the others.
    pub fn new(capabilities: &Value) -> Self {
        let has = |path: &str| capabilities.pointer(path) == Some(&Value::Bool(true));
        let markdown = |path: &str| {
            let formats = capabilities.pointer(path).and_then(Value::as_array);
            formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown"))
        };
        let signature = "/textDocument/signatureHelp/signatureInformation";
        Self {
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            markdown_in_hover: markdown("/textDocument/hover/contentFormat"),
            markdown_in_completion: markdown("/textDocument/completion/completionItem/documentationFormat"),
            markdown_in_signature: markdown(&format!("{signature}/documentationFormat")),
            parameter_offsets: has(&format!("{signature}/parameterInformation/labelOffsetSupport")),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            live_lenses: has("/workspace/codeLens/refreshSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            requests_sent: 0,
        }
    }

    /// Nothing that the server asks for has an answer that it needs.
    pub fn ask(&mut self, method: &str, params: Value) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        send(Request::new(self.requests_sent.into(), method.to_owned(), params));
    }

    pub fn refresh_lenses(&mut self) {
        if self.live_lenses {
            self.ask("workspace/codeLens/refresh", Value::Null);
        }
    }
}

pub fn notify(method: &str, params: impl Serialize) {
    send(Notification::new(method.to_owned(), params));
}

pub fn show(kind: MessageType, message: String) {
    notify("window/showMessage", ShowMessageParams { kind, message });
}

pub fn respond(id: RequestId, answer: Result<Value, Refusal>) {
    send(match answer {
        Ok(result) => Response::new_ok(id, result),
        Err(Refusal { code, message }) => Response::new_err(id, code as i32, message),
    });
}

/// Why a request gets no answer.
pub struct Refusal {
    code: ErrorCode,
    message: String,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(ErrorCode::InternalError, format!("{error}. This is a fault in rhaid; please report it"))
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorCode::InvalidParams, error)
    }
}
