use proptest::prelude::*;
use rhai::{Engine, Token};

use super::live_tokens;
use crate::core::script;

/// The live tokens of `text`, and then all of them, without semicolons.
fn live_and_all(text: &str) -> [String; 2] {
    let lexed = script::tokens(&Engine::new_raw(), text);
    let tokens: Vec<&Token> = lexed.iter().map(|(token, _)| token).collect();
    let live = live_tokens(std::slice::from_ref(&tokens), &["turn"]).remove(0);
    [false, true].map(|all| {
        let kept =
            tokens.iter().zip(&live).filter(|&(token, &live)| (live || all) && **token != Token::SemiColon);
        kept.map(|(token, _)| format!("{token} ")).collect()
    })
}

#[track_caller]
fn assert_leaves(text: &str, left: &str) {
    assert_eq!(live_and_all(text)[0], live_and_all(left)[1], "of {text}");
}

#[test]
fn each_kind_of_padding_is_dead() {
    let script = |padding| format!("fn turn(me) {{ let a = me.health; {padding} go(a) }}");
    for padding in [
        "let u = 1; let v; const W = me.feel(\"up\");",
        "let u = a; let v = u + helper(a); let w = if v > 1 { u } else { [v] };",
        "let u = 0; u += a; u = u * 2; let v = []; v.push(u); v[0] = 1;",
        "{ let a = 5; print(a); }",
        "this.unread = a; this.unread += 1;",
        "a = a; a += 0; a = a * 1; a; 7; \"text\"; ;; abs(a); print(`${a}`);",
        "if a > 1 {} else if a > 0 { let u = 2; } else { debug(a); }",
        "if false { return wait(); } if 1 + 1 == 3 && a > 0 { a = 1; } if a != a { throw 1; }",
        "let off = !true; if off { a = 2; } while off { a = 3; }",
        "for i in 0..0 { a += 1; } for i in [] { a += 1; }",
        "let i = 0; while i < 3 { i += 1; if i == 2 { continue; } } loop { break; } do { i -= 1; } until i < 0;",
        "switch a { 1 => { let u = 1; } _ => 2 } try { let u = 1; } catch { }",
        "let f = |x| { x + a };",
    ] {
        assert_leaves(&script(padding), &script(""));
    }
}

#[test]
fn what_is_never_reached_or_called_is_dead() {
    for (text, left) in [
        ("fn turn(me) { return 1; this.go(); 2 }", "fn turn(me) { return 1; }"),
        (
            "fn turn(me) { if me.a { return 1; } else { throw 2; } 3 }",
            "fn turn(me) { if me.a { return 1; } else { throw 2; } }",
        ),
        ("fn turn(me) { loop { return 1; } 2 }", "fn turn(me) { loop { return 1; } }"),
        ("fn a() { b() } fn b() { this.n = 1; a() } fn turn(me) { this.n }", "fn turn(me) { this.n }"),
        ("fn noop() {} fn turn(me) { noop(); this.noop(); 1 }", "fn turn(me) { 1 }"),
        ("fn turn(me) { if ON { { 1 } } else { 2 } } const ON = true;", "fn turn(me) { 1 }"),
        (
            "fn turn(me) { if false { 0 } else if me.a { 1 } else if 2 < 1 { 2 } else if true { 3 } else { 4 } }",
            "fn turn(me) { if me.a { 1 } else { 3 } }",
        ),
        ("fn turn(me) { 1; if me.a { let u = []; u.push(1); } else { print(1) } }", "fn turn(me) { }"),
        ("fn turn(me) { let u = this.list.pop(); this.list }", "fn turn(me) { this.list.pop(); this.list }"),
    ] {
        assert_leaves(text, left);
    }
}

#[test]
fn what_a_script_needs_is_live() {
    for text in [
        "const N = 2; fn cost(x) { x * N } fn turn(me) { me.list.map(Fn(\"cost\")) }",
        "fn note(x) { this.seen[x] = 1; } fn turn(me) { this.note(me.at); this.seen }",
        "fn turn(me) { let on = false; for x in me.list { if on { return x; } on = true; } 0 }",
        "fn turn(me) { let n = 0; loop { if n > 3 { break; } n += 1; } #{ n: n } }",
        "fn turn(me) { let n = 0; if me.a { } else { n = 1; } switch n { 0 => { 1 } _ => `${n}` } }",
        "fn turn(me) { let list = [1]; loop { break list.pop(); } }",
        "fn turn(me) { let unused = (1; }",
    ] {
        assert_leaves(text, text);
    }
}

proptest! {
    #[test]
    fn any_tokens_in_matching_brackets_can_be_walked(text in any_code()) {
        let [live, all] = live_and_all(&format!("fn turn(me) {{ {text} }} {text}"));
        prop_assert!(live.starts_with("fn turn") && live.len() <= all.len());
    }
}

fn any_code() -> impl Strategy<Value = String> {
    let words = "fn private if else while for in loop do until switch try catch let const export return break \
                 a turn this 0 true false ; , . :: : = += == && ! - .. => | ()";
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    word.prop_recursive(4, 80, 10, |inner| {
        let brackets =
            prop::sample::select(vec![("{", "}"), ("{", "}"), ("(", ")"), ("#{", "}"), ("{", ")"), ("", "")]);
        (brackets, prop::collection::vec(inner, 0..10))
            .prop_map(|((open, close), items)| format!("{open} {} {close}", items.join(" ")))
    })
}
