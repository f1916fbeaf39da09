//! A small editor for the tests to drive, which shares no code with the server.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::Sandbox;

pub struct Editor<'a> {
    sandbox: &'a Sandbox,
    pub server: Child,
    messages: Receiver<Value>,
    /// What came while a response was awaited.
    unread: VecDeque<Value>,
    count: i32,
}

impl<'a> Editor<'a> {
    pub fn uninitialized(sandbox: &'a Sandbox) -> Self {
        let mut server =
            sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
                if output.read_exact(&mut body).is_err()
                    || sender.send(serde_json::from_slice(&body).unwrap()).is_err()
                {
                    return;
                }
                header.clear();
            }
        });
        Self { sandbox, server, messages, unread: VecDeque::new(), count: 0 }
    }

    /// One that shows lenses and Markdown, and takes snippets.
    pub fn new(sandbox: &'a Sandbox) -> Self {
        let documents = json!({
            "hover": {"contentFormat": ["markdown"]},
            "completion": {"completionItem": {"snippetSupport": true}},
        });
        Self::with(
            sandbox,
            json!({"workspace": {"codeLens": {"refreshSupport": true}}, "textDocument": documents}),
        )
    }

    pub fn with(sandbox: &'a Sandbox, capabilities: Value) -> Self {
        let mut editor = Self::uninitialized(sandbox);
        assert_eq!(
            editor.request("initialize", json!({"capabilities": capabilities}))["result"]["serverInfo"]["name"],
            "rhaid"
        );
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.sandbox.path(name).display().to_string().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input
            .write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes());
    }

    /// The first message that passes the test. The others stay for later.
    #[track_caller]
    pub fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&test) {
                return self.unread.remove(index).unwrap();
            }
            match self.messages.recv_timeout(Duration::from_secs(120)) {
                Ok(message) => self.unread.push_back(message),
                Err(error) => panic!("{error}, after {:#?}", self.unread),
            }
        }
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = format!("request {}", self.count);
        self.send_bytes(
            json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string().as_bytes(),
        );
        self.wait_for(|message| message["id"] == *id)
    }

    /// The result of a request about a document.
    #[track_caller]
    pub fn ask(&mut self, feature: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(name)});
        let response = self.request(&format!("textDocument/{feature}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    pub fn labels(&mut self, name: &str, line: u32, character: u32) -> Vec<String> {
        let items = self.ask("completion", name, at(line, character));
        items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    pub fn lens(&mut self, name: &str) -> String {
        self.ask("codeLens", name, json!({}))[0]["command"]["title"].as_str().unwrap().to_owned()
    }

    /// Gives the diagnostics that follow.
    pub fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.count += 1;
        let document =
            json!({"uri": self.uri(name), "languageId": "rhai", "version": self.count, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics_of_version(self.count)
    }

    pub fn change(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.count += 1;
        let document = json!({"uri": self.uri(name), "version": self.count});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
        self.diagnostics_of_version(self.count)
    }

    pub fn tell(&mut self, event: &str, name: &str) {
        self.notify(&format!("textDocument/{event}"), json!({"textDocument": {"uri": self.uri(name)}}));
    }

    fn diagnostics_of_version(&mut self, version: i32) -> Vec<Value> {
        self.wait_for(|message| message["params"]["version"] == version)["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Waits until a file has this many diagnostics.
    #[track_caller]
    pub fn diagnostics(&mut self, name: &str, count: usize) -> Value {
        let uri = self.uri(name);
        let fits = |params: &Value| {
            params["uri"] == *uri && params["diagnostics"].as_array().unwrap().len() == count
        };
        self.wait_for(|message| fits(&message["params"]))["params"]["diagnostics"].clone()
    }

    pub fn forget_messages(&mut self) {
        self.unread.clear();
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn at(line: u32, character: u32) -> Value {
    json!({"position": {"line": line, "character": character}})
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}
