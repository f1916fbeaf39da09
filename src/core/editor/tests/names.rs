//! Hover, signatures, definitions, references, renaming and the outline.

use super::*;

fn hover(text: &str) -> Doc {
    let case = Case::new(text);
    let Answer::Hover(hover) = case.ask(Question::Hover { at: case.at }) else { panic!() };
    hover.expect(text).docs.remove(0)
}

#[test]
fn hovering_shows_the_likely_type() {
    for (code, signature) in [
        ("fn turn(me) { let §a = me.look(\"up\"); }", "let a: [tile]"),
        ("fn turn(me) { let §a = me.health / 2.0; }", "let a: float"),
        ("fn turn(me) { let §a = DIRECTIONS.find(|d| true); }", "let a: direction?"),
        ("fn turn(me) { let §a = me.find_exit() ?? me.position; }", "let a: position"),
        ("fn turn(me) { let §a = #{ at: me.position, n: [1] }; }", "let a: #{ at: position, n: [int] }"),
        ("fn turn(me) { let §a = [1].reduce(|sum, n| sum + n, 0); }", "let a: int"),
        ("fn turn(me) { let §a = 1; a = \"x\"; }", "let a: int | string"),
        ("fn turn(me) { let §a = []; a.push(a); }", "let a: [[[array]]]"),
        ("fn f(§x) {}", "x"),
        ("const §LOW = 3;", "const LOW: int = 3"),
        (
            "fn init(me) { this.seen = #{}; } fn turn(me) { this.§seen[me.name] = true; }",
            "this.seen: map of bool",
        ),
        (
            "fn §go_to(a, n) { if n > 0 { return move(a); } } fn turn(me) { go_to(\"up\", 2) }",
            "fn go_to(a: direction, n: int) -> action?",
        ),
        ("// pack: hex\nfn turn(me) { let §a = me.army + me.bank; }", "let a: army"),
        ("// pack: war\nfn turn(me) { for b in me.seen { let §a = b.up[0]; } }", "let a: [card]"),
        ("fn turn(me) { move(\"u§p\") }", "direction"),
    ] {
        assert_eq!(hover(code).signature, signature, "{code}");
    }
}

#[test]
fn hovering_shows_the_apis_doc_or_the_authors_own() {
    let api = GameId::DEFAULT.api();
    let feel = api.entries_named("feel").next().unwrap();
    let expected =
        Doc { signature: feel.signature.to_string(), doc: feel.doc.into(), example: feel.example.into() };
    assert_eq!(hover("fn turn(me) { me.fe§el(\"up\") }"), expected);
    assert!(hover("fn turn(me) { me.li§sten() }").doc.contains("`listen` is "));
    assert_eq!(hover("// Far.\n\n/// One.\n/// Two.\nfn f() {}\nfn turn(me) { §f() }").doc, "One.\nTwo.");
    assert_eq!(hover("// pack: dungeon\n// Plain.\r\nfn §f() {}").doc, "Plain.");
    assert_eq!(hover("const A = 1; // Of A.\nconst §B = 2;").doc, "");
    assert_eq!(hover("fn init(me) {\n this.n = 0; // Steps.\n}\nfn turn(me) { this.§n }").doc, "Steps.");
}

#[test]
fn every_example_of_the_standard_library_is_right() {
    let lines: Vec<&str> = catalogue::LIBRARY.lines().collect();
    for entry in lines.chunks(4) {
        let name = crate::core::script::Signature::parse(entry[0]).name;
        let at = entry[2].rfind(&format!("{name}(")).or(entry[2].rfind(name)).expect(entry[0]);
        let code = format!("fn turn(me) {{ {}§{} wait() }}", &entry[2][..at], &entry[2][at..]);
        let case = Case::new(&code);
        assert_eq!(case.ask(Question::Diagnostics), Answer::Diagnostics(Vec::new()), "{code}");
        let Answer::Hover(Some(hover)) = case.ask(Question::Hover { at: case.at }) else { panic!("{code}") };
        assert!(hover.docs.iter().any(|doc| doc.signature == entry[0]), "{code}");
    }
}

#[test]
fn signature_help_marks_the_parameter_at_the_cursor() {
    for (code, parameter) in [
        ("fn turn(me) { move(§", Some("dir: direction")),
        ("fn turn(me) { rand(min(1, 2), §) }", Some("high: int")),
        ("fn turn(me) { rand(min(§1, 2), 3) }", Some("a: number")),
        ("fn turn(me) { 1.max(§) }", Some("b: number")),
        ("fn f(a, b) {} fn turn(me) { f([1, 2], §\n}", Some("b")),
        ("// pack: hex\nfn turn(me) { march(1, 2, §) }", Some("army: army")),
        ("fn turn(me) { move(\"up\")§ }", None),
    ] {
        let case = Case::new(code);
        let Answer::Signature(help) = case.ask(Question::Signature { at: case.at }) else { panic!() };
        let marked = help.as_ref().map(|help| {
            let form = &help.forms[help.form];
            &form.doc.signature[form.parameters[help.parameter].range()]
        });
        assert_eq!(marked, parameter, "{code}");
    }
}

#[test]
fn a_definition_is_found_across_scopes_and_files() {
    let util = "\n--- util.rhai\nexport const A = 1;\nfn f() {}";
    for (code, expected) in [
        ("fn turn(me) { let a = 1; let a = §a; }".to_owned(), (0, 18)),
        ("fn turn(me) { let a = 1; [].map(|a| §a) }".to_owned(), (0, 33)),
        ("fn turn(me) { this.n = 1; this.§n }\nfn init(me) { this.n = 0; }".to_owned(), (0, 54)),
        ("fn f() {} fn f(a) {} fn turn(me) { §f(1) }".to_owned(), (0, 13)),
        (format!("import \"util\" as u; fn turn(me) {{ u::§A }}{util}"), (1, 13)),
        (format!("import \"util\" as u; fn turn(me) {{ u::§f() }}{util}"), (1, 23)),
        (format!("import \"ut§il\" as u;{util}"), (1, 0)),
    ] {
        let case = Case::new(&code);
        let Answer::Definition(places) = case.ask(Question::Definition { at: case.at }) else { panic!() };
        assert_eq!(Vec::from_iter(places.iter().map(|it| (it.file, it.span.start))), [expected], "{code}");
    }
}

fn renamed(text: &str, name: &str) -> Result<String, String> {
    let case = Case::new(text);
    let Answer::Rename(edits) = case.ask(Question::Rename { at: case.at, name: name.into() }) else {
        panic!()
    };
    edits.map(|edits| case.after(&edits))
}

/// `@` stands wherever the name must change.
#[test]
fn renaming_changes_one_thing_everywhere() {
    for code in [
        "fn turn(me) { let §@ = 1; { let x = @; x } print(`${@} x`); #{ x: @ }.x } // x",
        "const @ = 1; fn f(x) { x + global::@ } fn turn(me) { [1].map(|n| §@) }",
        "fn §@() {} fn @(n) {} fn turn(me) { this.@(); [1].map(@); [1].map(\"@\"); Fn(\"@\"); print(\"x\") }",
        "fn init(me) { this.§@ = 1; } fn f() { this[\"@\"] } fn turn(me) { this.f(); me.position.x + this.@ }",
        "import \"util\" as §@; fn turn(me) { @::x() }\n--- util.rhai\nfn x() {}",
        "import \"util\" as u; fn x() {} fn turn(me) { x(); u::@() }\n--- util.rhai\nfn §@() { @() }\
         \n--- other.rhai\nimport \"util\" as v; v::@();",
    ] {
        assert_eq!(
            renamed(&code.replace('@', "x"), "fresh"),
            Ok(code.replace('@', "fresh").replace('§', ""))
        );
    }
}

#[test]
fn a_rename_that_could_change_the_meaning_is_refused() {
    for (code, name, why) in [
        ("fn §turn(me) {}", "go_on", "the game calls it"),
        ("fn turn(me) { §wait() }", "rest", "not the script's own"),
        ("fn turn(me) { let §a = 1; }", "2 b", "is not a name"),
        ("fn turn(me) { let §a = 1; }", "match", "reserved"),
        ("fn turn(me) { let §a = 1; let b = 2; a }", "b", "already means"),
        ("fn f(§a, b) {}", "b", "already means"),
        ("fn §f() {} fn turn(me) { heal() }", "heal", "already means"),
        ("fn §f(me) {} fn turn(me) {}", "init", "already means"),
        ("fn turn(me) { this.§a = 1; this.b = 2; }", "b", "already means"),
        ("fn turn(me) { this.§a = 1; \"a\" in this }", "b", "can't be followed"),
        ("fn init(me) { this = #{ a: 1 }; } fn turn(me) { this.§a }", "b", "can't be followed"),
        ("fn turn(me) { #{ §a: 1 } }", "b", "map's key"),
        ("fn §f() {} fn turn(me) { let name = \"f\"; Fn(name).call() }", "g", "through a string"),
    ] {
        let refusal = renamed(code, name).expect_err(code);
        assert!(refusal.contains(why), "{code}: {refusal}");
    }
}

#[test]
fn the_outline_survives_a_syntax_error() {
    let case = Case::new("import \"u\" as u;\nconst A = 1;\nfn broken(a) { if (\nfn turn(me) {}");
    let Answer::Outline(symbols) = case.ask(Question::Outline) else { panic!() };
    let found = Vec::from_iter(symbols.iter().map(|it| (case.text(0, it.name_span), it.detail.as_str())));
    assert_eq!(found, [("u", "u"), ("A", "int"), ("broken", "(a)"), ("turn", "(me)")]);
}

/// A name that a rename missed, or took by mistake, would be a finding.
#[test]
fn every_name_in_a_large_shipped_script_can_be_renamed() {
    for (game, bot) in [("hex", "minimax"), ("dungeon", "astar")] {
        let script = builtin::script(GameId::named(game).unwrap(), bot).unwrap().script;
        let mut case = Case::new(script.text());
        for index in 0..syntax::lex(script.text()).len() - 1 {
            let tokens = syntax::lex(&case.files[0].text);
            let (before, name) = (tokens[index].text, tokens[index + 1]);
            if matches!(before, "let" | "const" | "for" | "fn") && !matches!(name.text, "(" | "turn" | "init")
            {
                let question = Question::Rename { at: name.start, name: format!("n{index}") };
                let Answer::Rename(edits) = case.ask(question) else { panic!() };
                case = Case::new(&case.after(&edits.unwrap()));
            }
        }
        assert!(!case.files[0].text.contains("fn search"));
        assert_eq!(case.ask(Question::Diagnostics), Answer::Diagnostics(Vec::new()));
    }
}
