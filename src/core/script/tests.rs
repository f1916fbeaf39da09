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
/// Each line is a habit that the messages rewrite.
const FOREIGN: &[&str] = &[
    "if not a in b :\n x , y = y [ 1 : - 1 ] , f\"{ a }\" \n",
    "return [ ( a , b ) for a , b in c . items ( ) if a ] if c else { 1 , 2 }",
    "x = min ( a , key = lambda b : b , default = 0 ) // 2 \n del a [ 0 ]",
    "for ( let i = 0 ; i < n ; i ++ ) if ( a ) b ; else c -- ;",
    "const { a , b } = c ? new Array ( 2 ) . fill ( 0 ) : [ ... d , ( e , f ) => e || 1 ] ;",
    "switch ( a ) { case 1 : case 2 : break ; default : b }",
    "const a = [ ] ; a . push ( 1 , 2 ) ; a . forEach ( | b , c | b ) ; if ! a || a { b = `${ a . slice ( 1 ) }` } b",
    "print ( Math . floor ( Math . random ( ) * 2 ) , [ 0 ] * 3 , 1 / 2 , 2 ^ 3 & 1 == 1 , me ?? 0 + 1 )",
];
const STRANGERS: &[&str] = &[
    "", "\n", "'", "\"", "`", "${", "/*", "#", "“", "\u{a0}", "\x1b[2J", "日", "def", "=>", ":", "?", "0x",
    "\\", "\r",
];

thread_local! {
    static INTERPRETER: Interpreter = GameId::DEFAULT.with(Build);
}

pub struct Build;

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
    fn a_damaged_habit_is_refused_or_compiled(line in prop::sample::select(FOREIGN), edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 0..4), inside: bool) {
        let mut words: Vec<&str> = line.split(' ').collect();
        let spare = [words.as_slice(), STRANGERS].concat();
        for [place, word] in edits {
            *place.get_mut(&mut words) = spare[word.index(spare.len())];
        }
        let code = words.join(" ");
        survives(if inside { format!("fn turn(me) {{ {code} }}") } else { code }.into());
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
