//! Whatever a file holds, reading, compiling, checking and reporting it end without a panic.

use proptest::prelude::*;

use crate::core::engine::Decision;
use crate::core::files::{InnerPath, MemoryFolder};
use crate::core::games::{GameId, WithGame};
use crate::core::script::diagnostic::{Severity, render};
use crate::core::script::{Interpreter, Script, Scripted, check};
use crate::core::text::printable;

const SAMPLE: &str = r#"import "util" as util ;
const LOW = [ 3 , #{ a : 1.5 } ] ;
fn init ( me ) { this . seen = #{ } ; }
fn turn ( me ) {
    let near = me . look ( "up" ) . filter ( | tile | tile . position . x < me . round && ! tile . is_wall ) ;
    for ( tile , index ) in near { this . seen [ tile . position . key ] += index ; } // 4
    while LOW [ 0 ] in util :: f ( ) { try { throw `a ${ near } b` ; } catch ( e ) { break ; } }
    switch me . facing { "up" | "left" => heal ( ) , _ => if this ?. n == () { move ( "right" ) } else { wait ( ) } }
}"#;
const STRANGERS: &[&str] = &[
    "", "\n", "'", "\"", "`", "${", "/*", "#", "“", "\u{a0}", "\x1b[2J", "日", "def", "=>", ":", "?", "0x",
    "\\", "\r",
];

thread_local! {
    static INTERPRETER: Interpreter = GameId::DEFAULT.with(Build);
}

struct Build;

impl WithGame for Build {
    type Output = Interpreter;

    fn run<G: Scripted>(self) -> Interpreter {
        Interpreter::new::<G>()
    }
}

/// Returns whether it compiles.
fn survives(bytes: Vec<u8>) -> bool {
    let path = |name| InnerPath::new(name).unwrap();
    let files = [(path("a.rhai"), bytes), (path("util.rhai"), b"fn f() { [] }".to_vec())];
    let script = Script::load(&MemoryFolder(files.into()), &path("a.rhai"), "").unwrap();
    let findings = INTERPRETER.with(|interpreter| check(interpreter, &script, &[&[Decision::TURN]], &[]));
    for fault in findings.errors.iter().chain(&findings.warnings) {
        let shown = render(fault, Severity::Error, Some(script.text()), false);
        assert!(fault.location.is_some() && printable(&shown) == shown, "{shown}");
    }
    let refusal = INTERPRETER.with(|interpreter| super::Compiled::new(interpreter, script)).code.err();
    refusal.iter().for_each(|fault| assert_eq!(findings.errors, [(**fault).clone()]));
    refusal.is_none()
}

#[test]
fn the_sample_compiles_before_it_is_damaged() {
    assert!(survives(SAMPLE.into()));
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]

    #[test]
    fn any_bytes_are_refused_or_compiled(bytes in prop::collection::vec(prop_oneof![32..127u8, any::<u8>()], 0..40)) {
        survives(bytes);
    }

    #[test]
    fn a_damaged_script_is_refused_or_compiled(edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..3)) {
        let mut words: Vec<&str> = SAMPLE.split(' ').collect();
        let spare = [words.as_slice(), STRANGERS].concat();
        for [place, word] in edits {
            *place.get_mut(&mut words) = spare[word.index(spare.len())];
        }
        survives(words.join(" ").into());
    }
}
