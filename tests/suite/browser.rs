//! Drives real headless Chromium, over its DevTools pipe, for the tests of rhaid's pages.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{repository, skip};

/// The preference that switches animations off.
pub const STILL: (&str, &str) = ("prefers-reduced-motion", "reduce");
/// Lists what [`axe`] finds wrong with a page's accessibility.
pub const VIOLATIONS: &str =
    "axe.run().then(({violations}) => violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`))";

/// Only there to end a test that has hung.
const PATIENCE: Duration = Duration::from_secs(120);
const PROGRAMS: &[&str] = &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];
/// Chromium reads on descriptor 3 and writes on 4, and only starts as root without its sandbox.
const LAUNCH: &str =
    r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

/// A browser with one tab.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    /// All that the browser has announced since the page was opened.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// Without a browser, the test is [skipped](skip).
    pub fn start() -> Option<Self> {
        let Some(program) = find_program() else {
            skip("there is no Chromium on PATH");
            return None;
        };
        let profile = TempDir::new().unwrap();
        let mut process = Command::new("/bin/sh")
            .args(["-c", LAUNCH])
            .arg(program)
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut texts = output.split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap_or_default()))
        });
        let mut browser =
            Self { process, messages, session: None, last_id: 0, events: Vec::new(), _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(1280, 720);
        Some(browser)
    }

    /// Returns once the page has loaded and its scripts have run.
    pub fn open(&mut self, page: &Path) {
        self.events.clear();
        let path = page.canonicalize().unwrap().to_str().unwrap().replace('%', "%25").replace('#', "%23");
        let opened = self.call("Page.navigate", json!({"url": format!("file://{path}")}));
        assert_eq!(opened["errorText"], Value::Null, "{}", page.display());
        self.wait_for("location.protocol === 'file:' && document.readyState === 'complete'");
    }

    /// The value of the last statement, awaited if it is a promise.
    pub fn eval(&mut self, script: &str) -> Value {
        let request =
            json!({"expression": format!("{{{script}}}"), "returnByValue": true, "awaitPromise": true});
        let answer = self.call("Runtime.evaluate", request);
        assert_eq!(answer["exceptionDetails"], Value::Null, "{script}");
        answer["result"]["value"].clone()
    }

    /// Waits until a JavaScript expression is truthy.
    pub fn wait_for(&mut self, condition: &str) {
        let pause = Duration::from_millis(20);
        for _ in 0..PATIENCE.as_millis() / pause.as_millis() {
            if self.eval(&format!("Boolean({condition})")) == true {
                return;
            }
            std::thread::sleep(pause);
        }
        panic!("never true: {condition}; the page's problems: {:?}", self.problems());
    }

    /// The text of the first element that a CSS selector finds.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({}).textContent", json!(selector)));
        text.as_str().unwrap().to_owned()
    }

    /// How many elements a CSS selector finds.
    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({}).length", json!(selector))).as_u64().unwrap()
    }

    /// Clicks with the mouse, in the middle of the element.
    pub fn click(&mut self, selector: &str) {
        let [x, y]: [f64; 2] = serde_json::from_value(self.eval(&format!(
            "const element = document.querySelector({});
             element.scrollIntoView({{block: 'center'}});
             const box = element.getBoundingClientRect();
             [box.x + box.width / 2, box.y + box.height / 2]",
            json!(selector)
        )))
        .unwrap();
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// `key` is as in `KeyboardEvent.key`.
    pub fn press(&mut self, key: &str) {
        // With its text, a key also types, and presses a button.
        let text =
            if key == "Enter" { "\r" } else { Some(key).filter(|key| key.len() == 1).unwrap_or_default() };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
        self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    /// Sets the reader's preferences, such as `prefers-color-scheme`, and drops those set before.
    pub fn prefer(&mut self, preferences: &[(&str, &str)]) {
        let features: Vec<Value> =
            preferences.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Since the page was opened: its exceptions, console messages, dialogs and requests to the network.
    pub fn problems(&mut self) -> Vec<String> {
        self.eval("0");
        let is_problem = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Page.javascriptDialogOpening" => true,
            "Log.entryAdded" => event["params"]["entry"]["level"] != "verbose",
            "Network.requestWillBeSent" => {
                let url = event["params"]["request"]["url"].as_str().unwrap_or_default();
                !["file:", "data:"].iter().any(|scheme| url.starts_with(scheme))
            }
            _ => false,
        };
        self.events.iter().filter(is_problem).map(|event| event["params"].to_string()).collect()
    }

    /// Any method of the DevTools protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let mut message = message.unwrap_or_else(|why| panic!("Chromium did not answer {method}: {why}"));
            if message["id"] == self.last_id {
                assert_eq!(message["error"], Value::Null, "{request}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing the pipe makes it quit, and take its own children with it.
        drop(self.process.stdin.take());
        if std::thread::panicking() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

fn find_program() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").filter(|_| cfg!(unix))?;
    let mut candidates =
        PROGRAMS.iter().flat_map(|name| std::env::split_paths(&path).map(move |folder| folder.join(name)));
    candidates.find(|candidate| candidate.is_file())
}

/// The code that loads axe into a page. Without it, the test is skipped.
pub fn axe() -> Option<String> {
    let code = std::fs::read_to_string(repository("web/node_modules/axe-core/axe.min.js"));
    code.inspect_err(|_| skip("axe-core is not installed")).ok().map(|code| format!("{code}\n0"))
}
