//! Files that are not plain text, and text that was pasted together with its wrapping.

use rhai::Position;

use super::{Finding, Source, finding};
use crate::core::engine::{Fault, FaultKind};
use crate::core::script::Script;

/// How a file starts, and what it then is.
const FORMATS: &[(&[&str], &str)] = &[
    (&["{\\rtf"], "rich text (RTF)"),
    (&["PK\u{3}\u{4}"], "a word processor's document or a zip archive"),
    (&["ÐÏ\u{11}à"], "a word processor's document"),
    (&["%PDF-"], "a PDF"),
    (&["<!DOCTYPE", "<!doctype", "<html", "<?xml"], "a web page or XML"),
];

impl Source<'_> {
    pub(super) fn document(&self) -> Option<Finding> {
        let text = self.text.trim_start();
        if let Some((_, format)) =
            FORMATS.iter().find(|(starts, _)| starts.iter().any(|it| text.starts_with(it)))
        {
            let help = "save the script as plain text: in TextEdit choose Format > Make Plain Text, or use a code editor";
            return finding(format!("this file is {format}, not plain text"), help, Position::new(1, 1));
        }
        let (fence, place) = code_fence(self.text).filter(|(_, place)| *place <= self.position)?;
        finding(FENCE, FENCE_HELP, place)?.fix(fence, "")
    }
}

const FENCE: &str = "this line marks code in a document, and is not Rhai";
const FENCE_HELP: &str = "remove it, and any other like it";

/// Markdown's marks around a whole script make one long string of it, which compiles.
pub fn fenced_script(script: &Script) -> Option<Fault> {
    let (fence, place) = code_fence(script.text())?;
    let fault = Fault::new(FaultKind::Syntax, FENCE).help(FENCE_HELP).fix(fence, String::new());
    Some(fault.at(script.locate_position(0, place)))
}

fn code_fence(text: &str) -> Option<(&str, Position)> {
    let (index, fence) = text.lines().enumerate().find(|(_, line)| line.starts_with("```"))?;
    Some((fence, Position::new(u16::try_from(index + 1).ok()?, 1)))
}
