//! JUnit XML: a suite for each student, and a case for each level.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::core::text::{self, printable, printable_line};
use crate::grade::feedback::{Feedback, LevelFeedback, Verdict};

type Xml = Writer<Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Child {
    /// The script did not clear the level.
    Failure,
    /// There is no verdict.
    Error,
}

pub fn report(pack: &str, class: &[Feedback]) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    let declared = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    let suites = |xml: &mut Xml| class.iter().try_for_each(|student| suite(xml, student));
    declared
        .and_then(|()| group(&mut xml, "testsuites", pack, class, suites))
        .expect("writing to memory can't fail");
    [xml.into_inner(), b"\n".to_vec()].concat()
}

fn group(
    xml: &mut Xml,
    element: &str,
    name: &str,
    students: &[Feedback],
    inside: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let cases = || students.iter().flat_map(|student| student.levels.iter().map(child));
    let count = |wanted| cases().filter(|&child| child == Some(wanted)).count().to_string();
    xml.create_element(element)
        .with_attribute(("name", line(name).as_str()))
        .with_attribute(("tests", cases().count().to_string().as_str()))
        .with_attribute(("failures", count(Child::Failure).as_str()))
        .with_attribute(("errors", count(Child::Error).as_str()))
        .write_inner_content(inside)
        .map(drop)
}

fn suite(xml: &mut Xml, student: &Feedback) -> io::Result<()> {
    group(xml, "testsuite", &student.id, std::slice::from_ref(student), |xml| {
        student.levels.iter().try_for_each(|level| case(xml, student, level))
    })
}

fn case(xml: &mut Xml, student: &Feedback, level: &LevelFeedback) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attribute(("classname", line(&student.id).as_str()))
        .with_attribute(("name", line(&level.id).as_str()));
    let (element, caveat) = match child(level) {
        None => return case.write_empty().map(drop),
        Some(Child::Failure) => ("failure", None),
        Some(Child::Error) => ("error", student.caveat.as_deref()),
    };
    let message = level.failure().map(|failure| failure.reason.as_str()).or(caveat).unwrap_or("not cleared");
    let text =
        format!("{} of {}. {}", level.points, text::amount(level.max_points, "point"), level.account());
    case.write_inner_content(|xml| {
        let element = xml.create_element(element).with_attribute(("message", line(message).as_str()));
        element.write_text_content(BytesText::new(&legal(&printable(&text)))).map(drop)
    })
    .map(drop)
}

fn child(level: &LevelFeedback) -> Option<Child> {
    match level.verdict {
        Verdict::Cleared => None,
        Verdict::Failed => Some(Child::Failure),
        Verdict::Review | Verdict::Unplayed => Some(Child::Error),
    }
}

fn line(text: &str) -> String {
    legal(&printable_line(text))
}

/// Beside control codes, XML forbids these two.
fn legal(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
