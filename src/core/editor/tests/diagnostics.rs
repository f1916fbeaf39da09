use super::*;

fn diagnose(case: &Case) -> Vec<Diagnostic> {
    let Answer::Diagnostics(found) = case.ask(Question::Diagnostics) else { panic!() };
    found
}

fn marked(text: &str) -> Vec<String> {
    let case = Case::new(text);
    diagnose(&case).iter().map(|it| case.text(it.file, it.span).to_owned()).collect()
}

#[test]
fn a_finding_covers_the_whole_of_what_it_is_about() {
    for (code, expected) in [
        ("fn turn(me) { print(\"😀日本\"); mvoe(\"up\") }", "mvoe"),
        ("\u{feff}fn turn(me) { move(\"north\") }", "\"north\""),
        ("fn turn(me) {\r\n\tlet a = 1;\r\tme.helth\r\n}", "helth"),
        ("fn turn(me) { attack(opposite(\"up\")); wait() }", "attack(opposite(\"up\"))"),
        ("fn turn(me) { util::step() }", "util::step"),
        ("fn turn(me) { if me.round not in [] {} }", "not in"),
        ("fn turn(me) {\n    me.\n    return wait();\n}", "."),
        ("fn turn(me) { me. }", "."),
        ("// Nothing yet.\n", "// Nothing yet."),
    ] {
        assert_eq!(marked(code), [expected], "{code}");
    }
}

#[test]
fn a_syntax_error_neither_hides_other_mistakes_nor_invents_any() {
    for (code, expected) in [
        ("fn turn(me) { let a = ; print(a); mvoe(a) }", &[";", "mvoe"][..]),
        ("fn turn(me) { if true and false { wait() } else { heal() }\n me.helth }", &["and", "helth"]),
        ("fn init(me) { this.seen = #{ ; }\nfn turn(me) { this.seen.keys(); mvoe() }", &[";", "mvoe"]),
        ("fn f() {\n    if true {\n}\nfn turn(me) { f(); mvoe() }", &["{", "mvoe"]),
        ("fn f() { 1 + }\nfn g() { var x = 1; }\nfn turn(me) { f(); g(); mvoe() }", &["}", "var", "mvoe"]),
        ("function turn(me) { return wait(); }", &["function"]),
        ("fn f(a: int) { a }\nfn turn(me) { f(1); mvoe() }", &[": int", "mvoe"]),
        ("fn turn(me) { if true { wait() } } me.health; }", &["}"]),
        ("import \"lost\" as u;\nfn turn(me) { u::f(); mvoe() }", &["\"lost\"", "mvoe"]),
        ("import \"u\" as u;\nfn turn(me) { u::f(); mvoe() }\n--- u.rhai\nfn f() { ( }", &["mvoe", "("]),
        ("fn turn(me) { wait() }\n--- alone.rhai\n§fn f() { mvoe() }", &["mvoe"]),
    ] {
        assert_eq!(marked(code), expected, "{code}");
    }
}

/// `⟨old→new⟩` marks the mistake and what its fix makes of it.
#[test]
fn a_quick_fix_leaves_a_script_with_no_finding() {
    let in_turn = [
        "⟨mvoe→move⟩(\"up\")",
        "move(⟨right→\"right\"⟩)",
        "move(⟨\"rihgt\"→\"right\"⟩)",
        "move(⟨“right”→\"right\"⟩)",
        "move(⟨‘right’→\"right\"⟩)",
        "move(\"right⟨”→\"⟩)\n",
        "move(⟨'right'→\"right\"⟩)",
        "let⟨\u{a0}→ ⟩a = 1;",
        "if me.health < 3 { ⟨→return ⟩heal(); } wait()",
        "if true ⟨and→&&⟩ false {}",
        "if ⟨not →!⟩true {}",
        "if me.round ⟨not  in→!in⟩ [1] {}",
        "if true {} ⟨elif→else if⟩ false {}",
        "if me.round ⟨=→==⟩ 1 {}",
        "if me.round ⟨===→==⟩ 1 {}",
        "if me.round ⟨=>→>=⟩ 1 {}",
        "⟨var→let⟩ a = 1;",
        "let a = 1; a⟨++→ += 1⟩;",
        "let a = ⟨True→true⟩;",
        "let a = ⟨null→()⟩;",
        "let a = ⟨{→#{⟩ x: 1 };",
        "let a = ⟨{}→#{}⟩;",
        "let a = 1⟨→;⟩\n wait()",
        "let a = 4; let b = a ⟨//→/⟩ 2;\n",
        "⟨#→//⟩ note\n",
        "⟨→let ⟩steps = 1;",
        "let steps = 1; print(⟨stpes→steps⟩);",
        "print(⟨health→me.health⟩);",
        "print(me.⟨helth→health⟩);",
        "print(⟨me.x→me.position.x⟩);",
        "print([1].⟨length→len⟩);",
        "print(⟨feel→me.feel⟩(\"up\"));",
        "print(⟨\"${me.health}\"→`${me.health}`⟩);",
        "⟨me.→⟩move(\"up\")",
        "⟨me.walk→move⟩(\"up\")",
        "⟨heal→heal()⟩",
        "⟨console.log→print⟩(1);",
        "print(⟨Math.→⟩abs(1));",
        "let a = []; a.⟨append→push⟩(1); a",
        "for i in ⟨range(3)→0..3⟩ {}",
        "for d ⟨of→in⟩ DIRECTIONS {}",
        "me.look_down⟨→()⟩.kind",
        "if me.feel(\"up\")⟨→.kind⟩ == \"wall\" {}",
        "if me.facing == ⟨\"upp\"→\"up\"⟩ {}",
        "me.distance_to(me.look_down()⟨→.position⟩)",
        "let m = #{}; m[me.position⟨→.key⟩] = 1; m",
        "this.steps = 1; print(this.⟨stesp→steps⟩);",
        "let a = 1; if a > 0 { ⟨let →⟩a = 2; } a",
        "me.health⟨→.to_float()⟩ / me.max_health < 0.5",
        "for d in DIRECTIONS { me.feel(⟨\"d\"→d⟩); }",
        "for ⟨_→_i⟩ in 0..3 {}",
        "⟨me.round & 1→(me.round & 1)⟩ == 1",
        "10 ⟨^→**⟩ 6",
        "⟨DIRECTIONS.forEach(|d| print(d));→for d in DIRECTIONS { print(d); }⟩",
        "\r\n if true⟨:\r\n  wait()→ {\r\n  wait()\r\n }⟩\r\n",
        "⟨const→let⟩ a = [];\r\n a.push(1); a",
        "let f = || 1; f⟨→.call⟩()",
    ];
    let whole = [
        "⟨function→fn⟩ turn(me) { wait() }",
        "fn ⟨Turn→turn⟩(me) { wait() }",
        "fn turn(⟨→me⟩) { wait() }",
        "// pack: dungeon⟨→\nfn turn(me) { move(\"right\") }\n⟩",
        "fn ⟨inti→init⟩(me) {} fn turn(me) { wait() }",
        "fn turn(me) { wait() } ⟨}→⟩",
        "fn f() { this.n = 1; } fn turn(me) { ⟨→this.⟩f(); }",
        "fn f(a, b) {} fn turn(me) { ⟨me.f(1)→f(me, 1)⟩ }",
        "import \"u\" as util; fn turn(me) { ⟨→util::⟩ahead() }\n--- u.rhai\nfn ahead() {}",
        "import \"u\" as util; fn turn(me) { util⟨.→::⟩ahead() }\n--- u.rhai\nfn ahead() {}",
        "import \"u\" as util; fn turn(me) { ⟨utli→util⟩::ahead() }\n--- u.rhai\nfn ahead() {}",
        "import \"u\" as util; fn turn(me) { util::⟨ahaed→ahead⟩() }\n--- u.rhai\nfn ahead() {}",
    ];
    let mut wrong = Vec::new();
    for code in in_turn.iter().map(|code| format!("fn turn(me) {{ {code} }}")).chain(whole.map(String::from))
    {
        let parts: Vec<&str> = code.split(['⟨', '→', '⟩']).collect();
        let [before, after] = [1, 2].map(|part| [parts[0], parts[part], parts[3]].concat());
        let case = Case::new(&before);
        let found = diagnose(&case);
        let fixed = found.first().and_then(|it| it.fixes.first()).map(|fix| case.after(&fix.edits));
        if fixed.as_ref() != Some(&after) || !marked(&after).is_empty() {
            wrong.push(format!("{code} became {fixed:?} after {found:?}, leaving {:?}", marked(&after)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
