use super::*;

fn offered(text: &str) -> Vec<Completion> {
    let case = Case::new(text);
    let Answer::Completion(completions) = case.ask(Question::Completion { at: case.at }) else { panic!() };
    completions.items
}

fn labels(text: &str) -> Vec<String> {
    offered(text).into_iter().map(|item| item.label).collect()
}

/// The case after choosing an item, with `§` where the cursor then is.
fn choose(text: &str, label: &str) -> String {
    let case = Case::new(text);
    let Answer::Completion(Completions { span, items }) = case.ask(Question::Completion { at: case.at })
    else {
        panic!()
    };
    let Completion { mut insert, cursor, .. } =
        items.into_iter().find(|item| item.label == label).expect(label);
    insert.insert(cursor.unwrap_or(insert.len()), '§');
    case.after(&[Edit { file: case.file, span, text: insert }])
}

#[test]
fn a_tile_offers_its_own_names_and_no_others_however_it_was_reached() {
    let api = GameId::DEFAULT.api();
    let of_tile = api.entries.iter().filter(|it| it.signature.owner == Some("tile"));
    let expected: Vec<&str> = of_tile.map(|it| it.signature.name).collect();
    for code in [
        "fn turn(me) { me.feel(\"right\").§ }",
        "fn turn(me) { if me.feel(\"right\").§",
        "fn turn(me) { if me.feel(\"right\").is_§ { wait() } }",
        "fn turn(me) {\n  let x = me.feel(\"up\").§\n  move(\"up\")\n}",
        "fn turn(me) { me.feel(\"up\")\n  // Why.\n  ?.§",
        "fn turn(me) { for t in me.look(\"up\") { print(`at ${t.§}`) } }",
        "fn turn(me) { me.look(\"up\").filter(|t| t.in§",
        "fn turn(me) { me.look(\"up\").sort(|a, b| a.health - b.§) }",
        "fn turn(me) { me.look(\"up\").map(|| this.§) }",
        "fn turn(me) { DIRECTIONS.map(|d| me.feel(d))[0].§ }",
        "fn turn(me) { me.history[-1].feel(\"up\").§ }",
        "fn turn(me) { let best = (); for d in DIRECTIONS { best = me.feel(d); } best.§ }",
        "fn turn(me) { ahead(me).§ }\nfn ahead(a) { near(a) }\nfn near(b) { return b.feel(\"up\"); }",
        "fn judge(x) { x.§\n\nfn turn(me) { judge(me.look_down()) }",
        "fn turn(me) { this.seen[0].at.§ }\nfn init(me) { this.seen = []; this.seen.push(#{ at: me.look_down() }); }",
        "fn turn(me) { let open = queue(); open.push(1, me.look_down()); open.pop().§ }",
        "fn turn(me) { let t = table(); t[me.position] = me.look_down(); t[pos(0, 0)].§ }",
        "fn turn(me) { let t = table(); t[1] = me.look_down(); t.values()[0].§ }",
        "fn turn(me) { let g = grid(2, 2, ()); g.set(0, 0, me.look_down()); g.get(0, 0).§ }",
        "fn turn(me) { grid(2, 2, me.look_down()).line(0, 0, 1, 0)[0].§ }",
        "fn turn(me) { me.look(\"up\").min_by(|t| t.§) }",
        "fn turn(me) { me.look(\"up\").max_by(|t| t.health).§ }",
        "fn turn(me) { let m = #{}; m[me.position.key] = me.look_down(); for t in m.values() { t.§",
        "fn turn(me) { let f = |d| me.feel(d); f.call(\"up\").§ }",
        "fn broken( { ] \nfn turn(me) { let = ; me.feel(\"up\").§ }",
        "fn unused(tile) { tile.§ }",
        "fn unused(tiles) { tiles[0].§ }",
        "fn unused(x) { if x.is_wall { x.§ } }",
        "import \"lib/util\" as u;\nfn turn(me) { u::ahead(me).§ }\n--- lib/util.rhai\nfn ahead(m) { m.feel(\"up\") }",
        "import \"util\" as u;\nfn turn(me) { u::f(me.look_down()) }\n--- util.rhai\nfn f(x) { x.§ }",
    ] {
        assert_eq!(labels(code), expected, "{code}");
    }
}

#[test]
fn a_string_offers_the_words_that_fit() {
    for code in [
        "fn turn(me) { move(\"§",
        "fn turn(me) { move(\"§\") }",
        "fn turn(me) { move(\"ri§) }",
        "fn turn(me) { if me.feel(\"§).kind == \"wall\" { wait() } }",
        "fn turn(me) { if me.facing != \"§\" { wait() } }",
        "fn turn(me) { switch me.facing { \"up\" | \"§\" => wait() } }",
        "fn turn(me) { switch me.facing {\n\"up\" => wait(),\n\"§\n} }",
        "fn turn(me) { me.facing in [\"up\", \"§\"] }",
        "fn turn(me) { DIRECTIONS.contains(\"§\") }",
        "fn turn(me) { let d = \"§\"; move(d) }",
        "fn turn(me) { move(if true { \"up\" } else { \"§\" }) }",
        "fn turn(me) { walk(\"§\") }\nfn walk(way) { move(way) }",
    ] {
        assert_eq!(labels(code), ["right", "down", "left", "up"], "{code}");
    }
    assert!(labels("fn turn(me) { me.feel(\"up\").kind == \"§\" }").contains(&"wall".to_owned()));
    assert!(labels("// pack: yatzy\nfn points(box, dice) { if box == \"§").contains(&"chance".to_owned()));
    assert!(labels("fn turn(me) { me.can(\"§\") }").contains(&"listen".to_owned()));
    assert_eq!(labels("fn turn(me) { let m = #{ a: 1, \"b c\": 2 }; m[\"§\"] }"), ["a", "b c"]);
    assert_eq!(labels("import \"§\n--- lib/util.rhai\n"), ["lib/util"]);
    assert_eq!(labels("fn turn(me) { move(§) }")[..2], ["\"right\"", "\"down\""]);
}

#[test]
fn nothing_is_offered_where_no_known_name_fits() {
    for code in [
        "// me.§",
        "/* §",
        "fn turn(me) { print(\"§\") }",
        "let x = 1§",
        "fn turn(me) { move(\"up\"§",
        "let m = #{ a:§",
        "let §",
        "fn f(a, §)",
        "let t = `a §`;",
        "let m = #{ §",
    ] {
        assert_eq!(labels(code), [""; 0], "{code}");
    }
}

#[test]
fn names_are_offered_only_where_they_exist() {
    let code = "const LOW = 3;\nlet hidden = 1;\nfn other(far) {}\n\
                fn turn(me) { let near = 1; { let ended = 2; } for dir in DIRECTIONS { let own = §; } let later = 3; }";
    let found = labels(code);
    assert_eq!(found[..5], ["dir", "near", "me", "LOW", "other"]);
    for name in ["move", "DIRECTIONS", "print", "if", "this"] {
        assert!(found.contains(&name.to_owned()), "{name}");
    }
    for name in ["hidden", "far", "ended", "own", "later", "turn", "feel", "fn"] {
        assert!(!found.contains(&name.to_owned()), "{name}");
    }
}

#[test]
fn this_and_imports_offer_what_they_have() {
    let code = "fn init(me) { this.steps = 0; }\nfn count() { this.steps += 1; }\nfn pure() {}\nfn turn(me) { this.§ }";
    assert_eq!(labels(code), ["steps", "init", "count"]);
    let util = "--- util.rhai\nexport const A = 1; const B = 2; fn shared() {} private fn own() {}";
    assert_eq!(
        labels(&format!("import \"util\" as util;\nfn turn(me) {{ util::§ }}\n{util}")),
        ["shared", "A"]
    );
}

#[test]
fn what_the_pack_has_off_is_not_offered() {
    for (code, name) in
        [("fn turn(me) { me.§ }", "listen"), ("fn turn(me) { § }", "shoot"), ("fn f(x) { x.§ }", "listen")]
    {
        assert!(!labels(code).contains(&name.to_owned()), "{code}");
        assert!(labels(&format!("// pack: tower\n{code}")).contains(&name.to_owned()), "{code}");
    }
}

#[test]
fn a_choice_leaves_code_that_is_ready_to_go_on_with() {
    for (code, label, after) in [
        ("fn turn(me) { mo§ }", "move", "fn turn(me) { move(§) }"),
        ("fn turn(me) { h§x }", "heal", "fn turn(me) { heal()§ }"),
        ("fn turn(me) { mo§(\"up\") }", "move", "fn turn(me) { move§(\"up\") }"),
        ("fn turn(me) { move(\"u§", "up", "fn turn(me) { move(\"up\"§"),
        ("fn turn(me) { move(\"§left\") }", "up", "fn turn(me) { move(\"up§\") }"),
        (
            "fn f(n) { this.n = n; } fn turn(me) { § }",
            "f",
            "fn f(n) { this.n = n; } fn turn(me) { this.f(§) }",
        ),
        ("fn i§", "init", "fn init(me) {\n    §\n}"),
        ("§", "fn turn", "fn turn(me) {\n    §\n}"),
    ] {
        assert_eq!(choose(code, label), after);
    }
}

/// Whatever member a shipped script uses is offered there, for an owner whose type is known.
#[test]
fn every_member_in_the_shipped_scripts_is_offered_and_understood() {
    let mut missed = Vec::new();
    for script in shipped_scripts() {
        let files = std::slice::from_ref(&script);
        for pair in syntax::lex(&script.text).windows(2).filter(|pair| matches!(pair[0].text, "." | "?.")) {
            let (name, at) = (pair[1].text, pair[1].start);
            let Answer::Completion(offer) = ask_about(files, 0, Question::Completion { at }) else {
                panic!()
            };
            let has = |name: &str| offer.items.iter().any(|item| item.label == name);
            let after = script.text[pair[1].end()..].trim_start();
            let is_new_field = after.starts_with("= ");
            // This helper has no use for the `this` that it is called with.
            let is_needless = name == "as_stacked";
            // The API itself says that `to_move` may be of any type.
            let is_of_any_type =
                [".to_move", " mover"].iter().any(|it| script.text[..pair[0].start].ends_with(it));
            let offers_everything = has("to_upper") && has("push") && has("sqrt") && !is_of_any_type;
            if !(has(name) || is_new_field || is_needless) || offers_everything {
                missed.push(format!("{}:{} {name}", script.name, Lines::of(&script.text).around(at).0 + 1));
            }
        }
    }
    assert_eq!(missed, [""; 0]);
}
