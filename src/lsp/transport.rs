//! Messages on stdin and stdout.
//!
//! `lsp_server`'s own reader ends at the first message that it can't decode, and reserves whatever length
//! a header claims. This one carries on wherever the next message can still be found.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};

const HEADER_BYTES: u64 = 4 << 10;
/// Far more than the largest script, with all its characters escaped.
const MESSAGE_BYTES: u64 = 64 << 20;

pub enum Incoming {
    Message(Message),
    /// One message was skipped, for this reason.
    Unreadable(String),
    /// What follows can't be split into messages.
    Lost(String),
    End,
}

/// Reads on a thread of its own, which ends with the input.
pub fn listen(deliver: impl Fn(Incoming) + Send + 'static) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            match read(&mut input).unwrap_or(Incoming::End) {
                last @ (Incoming::End | Incoming::Lost(_)) => return deliver(last),
                incoming => deliver(incoming),
            }
        }
    });
}

fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(Incoming::End);
        }
        let line = String::from_utf8_lossy(&line);
        match line.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse().ok()
            }
            None if line.trim().is_empty() => break,
            _ => {}
        }
    }
    let Some(length) = length else {
        return Ok(Incoming::Lost(
            "a message has no Content-Length; let an editor run this command".to_owned(),
        ));
    };
    if length > MESSAGE_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return Ok(Incoming::Unreadable("the message is too large".to_owned()));
    }
    let mut body = Vec::new();
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Ok(Incoming::End);
    }
    let body = String::from_utf8_lossy(&body);
    let message =
        serde_json::from_str(&body).or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)));
    Ok(message.map_or_else(|error| Incoming::Unreadable(error.to_string()), Incoming::Message))
}

/// Half of an emoji is text to JavaScript, but not to Rust. Its replacement is one UTF-16 unit too.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 12,
            (Some(0xd800..0xe000), _) => {
                mended.push(char::REPLACEMENT_CHARACTER);
                rest = &rest[6..];
                continue;
            }
            _ => rest.ceil_char_boundary(2),
        };
        mended.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    mended + rest
}

/// If the editor has gone, the end of the input soon shows it.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// JSON-RPC answers these with the id `null`, which `lsp_server` has no type for.
pub fn refuse_unreadable(why: &str) {
    let error = serde_json::json!({"code": ErrorCode::ParseError as i32, "message": why});
    let body = serde_json::json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    let mut output = io::stdout().lock();
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}
