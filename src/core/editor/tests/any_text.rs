//! Properties that hold whatever the text and the position.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rhai::Engine;

use super::*;
use crate::core::script::tokens;

static SCRIPTS: LazyLock<Vec<File>> = LazyLock::new(shipped_scripts);

const PIECES: &[&str] = &[
    "fn",
    "let",
    "const",
    "if",
    "else",
    "for",
    "in",
    "!in",
    "switch",
    "import",
    "as",
    "export",
    "this",
    "me",
    "a",
    "turn",
    "move",
    "look",
    "map",
    "push",
    "1",
    "1.",
    "1e",
    "0x",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "#{",
    "${",
    "`",
    "\"",
    "'",
    "\\",
    "#",
    ".",
    "?.",
    "::",
    "..",
    ",",
    ";",
    ":",
    "=",
    "=>",
    "|",
    "||",
    "-",
    "+",
    "!",
    "//",
    "/*",
    "*/",
    " ",
    " ",
    "\n",
    "\r",
    "😀",
    "日",
    "“",
    "\u{feff}",
    "\"up\"",
    "fn turn(me) {",
    "try",
    "do",
    "return",
];

/// Asks everything, and checks that each span is a slice of its file.
fn ask_all(text: String, at: usize) {
    let files = [File { name: "bot.rhai".into(), text }];
    let edits = |edits: Vec<Edit>| {
        assert!(edits.is_sorted_by(|a, b| a.span.end <= b.span.start));
        edits.into_iter().map(|edit| edit.span).collect::<Vec<_>>()
    };
    for question in [
        Question::Diagnostics,
        Question::Completion { at },
        Question::Hover { at },
        Question::Signature { at },
        Question::Definition { at },
        Question::References { at },
        Question::PrepareRename { at },
        Question::Rename { at, name: "fresh".into() },
        Question::Outline,
        Question::Format,
    ] {
        let spans: Vec<Span> = match ask_about(&files, 0, question.clone()) {
            Answer::Diagnostics(found) => (found.into_iter())
                .flat_map(|it| it.fixes.into_iter().flat_map(|fix| edits(fix.edits)).chain([it.span]))
                .collect(),
            Answer::Completion(offer) => vec![offer.span],
            Answer::Hover(hover) => hover.into_iter().map(|it| it.span).collect(),
            Answer::Signature(help) => {
                assert!(help.is_none_or(|help| help.forms[help.form].doc.signature.is_ascii()));
                Vec::new()
            }
            Answer::Definition(places) => places.iter().map(|it| it.span).collect(),
            Answer::References(places) => places.iter().map(|it| it.span).collect(),
            Answer::PrepareRename(span) => span.into_iter().collect(),
            Answer::Rename(result) | Answer::Format(result) => edits(result.unwrap_or_default()),
            Answer::Outline(symbols) => symbols.iter().flat_map(|it| [it.span, it.name_span]).collect(),
        };
        for span in spans {
            assert!(files[0].text.get(span.range()).is_some(), "{question:?} gave {span:?}");
        }
    }
}

fn assert_formats_soundly(text: &str, formatted: &str) {
    let own = |text| syntax::lex(text).into_iter().map(|token| token.text).collect::<Vec<_>>();
    let rhais = |text: &str| {
        let text = crate::core::files::decode(text.as_bytes());
        tokens(&Engine::new_raw(), &text).into_iter().map(|(token, _)| token).collect::<Vec<_>>()
    };
    assert_eq!(own(text), own(formatted));
    assert_eq!(rhais(text), rhais(formatted));
    assert_eq!(format(formatted).as_deref(), Ok(formatted));
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn a_shipped_script_cut_off_anywhere_gets_answers(script: Index, cut: Index, at: Index, at_end: bool) {
        let text = &script.get(&SCRIPTS).text;
        let text = &text[..text.floor_char_boundary(cut.index(text.len() + 1))];
        ask_all(text.to_owned(), if at_end { text.len() } else { at.index(text.len() + 5) });
    }

    #[test]
    fn a_shipped_script_with_a_slip_anywhere_gets_answers(script: Index, at: Index, lost in 0..9usize, piece in select(PIECES)) {
        let mut text = script.get(&SCRIPTS).text.clone();
        let at = text.floor_char_boundary(at.index(text.len()));
        text.replace_range(at..text.floor_char_boundary(at + lost), piece);
        ask_all(text, at + piece.len());
    }

    #[test]
    fn formatting_keeps_the_tokens_and_settles_at_once(
        script: Index,
        gaps in prop::collection::vec(select(&["", "", "", " ", "\t  ", "\n", "\r\n\n ", " /* c */", " // c\n"][..]), 1..60),
    ) {
        let text = &script.get(&SCRIPTS).text;
        let (mut messy, mut end) = (String::new(), 0);
        for (token, gap) in syntax::lex(text).iter().zip(gaps.iter().cycle()) {
            let in_string = token.text == "${" || token.kind == syntax::TokenKind::Text || text[..end].ends_with('(') && token.text == ")";
            messy.extend([&text[end..token.start], if in_string { "" } else { gap }, token.text]);
            end = token.end();
        }
        assert_formats_soundly(&messy, &format(&messy).unwrap());
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn any_run_of_tokens_gets_answers(pieces in prop::collection::vec(select(PIECES), 0..24), at in 0..60usize) {
        ask_all(pieces.concat(), at);
    }

    #[test]
    fn whatever_rhai_compiles_can_be_formatted(pieces in prop::collection::vec(select(PIECES), 0..6)) {
        let text = format!("let b = [{} ];", pieces.concat());
        match format(&text) {
            Ok(formatted) => assert_formats_soundly(&text, &formatted),
            // Rhai lets a comment run to the end, but that is surely a slip.
            Err(_) if text.contains("/*") => {}
            Err(why) => prop_assert!(Engine::new_raw().compile(text.replace('\r', "\n")).is_err(), "{why}"),
        }
    }
}

#[test]
fn no_depth_of_nesting_overflows_the_editors_own_parser() {
    for piece in
        ["(", "[", "{", "-", "|a| ", "if ", "a.b(", "`${", "1 + ", "a.", "#{ a: ", "if a {} else ", "try { "]
    {
        let files = [File { name: "bot.rhai".into(), text: piece.repeat(5000) }];
        assert!(matches!(ask_about(&files, 0, Question::Completion { at: 1 }), Answer::Completion(_)));
        assert!(format(&files[0].text).is_err(), "{piece}");
    }
}
