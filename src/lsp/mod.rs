//! The language server. It keeps the open documents and speaks the protocol; [`crate::core::editor`]
//! works out the answers, in a worker process that the server can afford to lose.
//!
//! | Modules | Job |
//! |---|---|
//! | `transport`, `client` | Messages in and out; what the editor can show |
//! | `uri`, `positions`, `convert` | From the protocol's terms to rhaid's, and back |
//! | `packs`, `workspace` | The documents, and the script, imports and pack that each belongs with |
//! | `verdicts` | Playing the levels after a save |
//! | `server`, `notifications`, `requests` | The state, and what each message does with it |

mod client;
mod convert;
mod notifications;
mod packs;
mod positions;
mod requests;
mod server;
mod transport;
mod uri;
mod verdicts;
mod workspace;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use lsp_server::{ErrorCode, Message, Request};

use self::client::Refusal;
use self::server::Server;
use self::transport::Incoming;
use self::verdicts::Report;
use crate::core::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor said `shutdown` first.
    Orderly,
    Abrupt,
}

enum Event {
    Incoming(Incoming),
    Played(Report),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

/// Serves one editor on stdin and stdout, until it leaves.
pub fn serve() -> Result<Ending> {
    let (sender, events) = channel();
    let reports = sender.clone();
    let mut server = Server::new(move |report| drop(reports.send(Event::Played(report))));
    transport::listen(move |incoming| drop(sender.send(Event::Incoming(incoming))));
    let (mut phase, mut waiting) = (Phase::Starting, VecDeque::new());
    loop {
        waiting.extend(events.try_iter());
        // Diagnostics wait until nothing else does, so a burst of edits is checked once.
        if waiting.is_empty() && phase == Phase::Serving && guarded(|| server.check_next()).unwrap_or(true) {
            continue;
        }
        let Some(event) = waiting.pop_front().or_else(|| events.recv().ok()) else { break };
        match event {
            Event::Incoming(Incoming::Message(Message::Request(request))) => {
                let id = request.id.clone();
                let answer = match is_cancelled(&request, &waiting) {
                    true => Err(Refusal::new(ErrorCode::RequestCanceled, "the editor cancelled it")),
                    false => respond(&mut server, &mut phase, request),
                };
                client::respond(id, answer);
            }
            Event::Incoming(Incoming::Message(Message::Notification(note))) => match phase {
                _ if note.method == "exit" => break,
                Phase::Serving => drop(guarded(|| server.notified(note))),
                _ => {}
            },
            Event::Incoming(Incoming::Message(Message::Response(_))) => {}
            Event::Incoming(Incoming::Unreadable(why)) => transport::refuse_unreadable(&why),
            Event::Incoming(Incoming::Lost(why)) => return Err(Error::input(why)),
            Event::Incoming(Incoming::End) => break,
            Event::Played(report) if phase == Phase::Serving => server.played(report),
            Event::Played(_) => {}
        }
    }
    Ok(if phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

fn respond(server: &mut Server, phase: &mut Phase, request: Request) -> Result<serde_json::Value, Refusal> {
    match (*phase, request.method.as_str()) {
        (Phase::Starting, "initialize") => {
            *phase = Phase::Serving;
            Ok(server.initialize(&request.params))
        }
        (Phase::Starting, _) => Err(Refusal::new(ErrorCode::ServerNotInitialized, "send `initialize` first")),
        (Phase::ShutDown, _) | (_, "initialize") => {
            Err(Refusal::new(ErrorCode::InvalidRequest, "it is too late for this request"))
        }
        (Phase::Serving, "shutdown") => {
            *phase = Phase::ShutDown;
            Ok(serde_json::Value::Null)
        }
        (Phase::Serving, _) => guarded(|| server.asked(request))
            .unwrap_or_else(|| Err(Error::Internal("rhaid stopped unexpectedly".to_owned()).into())),
    }
}

fn is_cancelled(request: &Request, waiting: &VecDeque<Event>) -> bool {
    waiting.iter().any(|event| match event {
        Event::Incoming(Incoming::Message(Message::Notification(note))) => {
            note.method == "$/cancelRequest" && note.params.get("id") == Some(&serde_json::json!(request.id))
        }
        _ => false,
    })
}

/// A fault in rhaid costs one answer, and leaves its message on stderr, which editors log.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
