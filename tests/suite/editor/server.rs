//! The language server, through its protocol.

use serde_json::{Value, json};

use super::client::{Editor, at, range};
use crate::common::{Sandbox, WALKER, eventually};

fn has(labels: Vec<String>, name: &str) -> bool {
    labels.iter().any(|label| label == name)
}

#[test]
fn positions_count_utf16_units_and_are_clamped() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::new(&sandbox);
    let found = editor.open("a.rhai", "// 😀\r\nfn turn(me) { print(\"😀日本\"); me.helth }");
    assert_eq!(found[0]["range"], range(1, 32, 37));
    assert_eq!(found[0]["message"], "`me` has no `helth`; did you mean `health`?");
    let fixes = editor.ask("codeAction", "a.rhai", json!({"range": range(1, 0, 0)}));
    assert_eq!(
        fixes[0]["edit"]["changes"][editor.uri("a.rhai")],
        json!([{"range": range(1, 32, 37), "newText": "health"}])
    );
    assert_eq!(editor.ask("hover", "a.rhai", at(1, 30))["range"], range(1, 29, 31));

    editor.change("a.rhai", "fn turn(me) { \"😀\"; me.\n");
    assert!(has(editor.labels("a.rhai", 0, 999), "feel"));
    assert!(editor.ask("completion", "a.rhai", at(u32::MAX, u32::MAX)).is_array());
    assert_eq!(editor.ask("hover", "a.rhai", at(0, 16)), Value::Null);
}

#[test]
fn answers_take_the_form_that_the_editor_can_show() {
    let sandbox = Sandbox::new();
    let script = "/// ![x](y) <b> and `a[0]`\nfn f(a, b) {}\nfn turn(me) { f(1, mo) }";
    let insertion = |editor: &mut Editor| {
        let items = editor.ask("completion", "a.rhai", at(2, 21));
        items.as_array().unwrap().iter().find(|item| item["label"] == "move").unwrap()["textEdit"].clone()
    };
    let mut rich = Editor::new(&sandbox);
    rich.open("a.rhai", script);
    assert_eq!(insertion(&mut rich), json!({"range": range(2, 19, 21), "newText": "move($0)"}));
    let hover = rich.ask("hover", "a.rhai", at(1, 3));
    assert_eq!(hover["contents"]["value"], "```rhai\nfn f(a: int, b)\n```\n\n!\\[x](y) \\<b> and `a[0]`");

    let mut plain = Editor::with(&sandbox, json!({}));
    plain.open("a.rhai", script);
    assert_eq!(insertion(&mut plain)["newText"], "move(");
    assert_eq!(plain.ask("hover", "a.rhai", at(1, 3))["contents"]["kind"], "plaintext");
    let help = plain.ask("signatureHelp", "a.rhai", at(2, 19));
    assert_eq!(
        (&help["activeParameter"], &help["signatures"][0]["parameters"][1]["label"]),
        (&json!(1), &json!("b"))
    );
    assert_eq!(plain.ask("documentSymbol", "a.rhai", json!({}))[1]["location"]["range"], range(2, 0, 24));
}

#[test]
fn a_files_pack_comes_from_its_line_its_folder_or_its_importer() {
    let sandbox = Sandbox::new();
    let pack =
        |game| format!("{{format: 1, name: own, game: {game}, levels: [{{id: one, opponents: [random]}}]}}");
    sandbox.write("class/pack.yaml", pack("duel"));
    sandbox.write("bots/hex.rhai", "// pack: hex\nimport \"lib/middle\" as middle;\nfn turn(me) { [] }");
    sandbox.write("bots/lib/middle.rhai", "import \"deep\" as deep;");
    let mut editor = Editor::new(&sandbox);
    for (name, header, expected) in [
        ("plain.rhai", "", "feel"),
        ("class/beside.rhai", "", "last_stance"),
        ("class/named.rhai", "// pack: yatzy", "dice"),
        ("path.rhai", "// pack: class", "last_stance"),
        ("bots/lib/deep.rhai", "", "hexes"),
    ] {
        editor.open(name, &format!("{header}\nfn f(me) {{ me. }}"));
        assert!(has(editor.labels(name, 1, 14), expected), "{name}");
    }
    assert_eq!(editor.change("bots/lib/deep.rhai", "fn f(me) { me.hexes }"), [Value::Null; 0]);

    sandbox.write("class/pack.yaml", pack("war"));
    assert!(has(editor.labels("class/beside.rhai", 1, 14), "won"));
    let found = editor.change("plain.rhai", "\n// pack: hexx\nfn turn(me) { hold() }");
    assert_eq!((found.len(), &found[0]["range"]), (1, &range(1, 0, 13)));
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `hex`?"));
}

#[test]
fn imports_are_read_as_the_editor_has_them() {
    let sandbox = Sandbox::new();
    let script = "import \"my util\" as util;\nfn turn(me) { util::ahead() }";
    sandbox.write("a.rhai", script).write("my util.rhai", "fn ahead() { mvoe(\"up\") }");
    let mut editor = Editor::new(&sandbox);
    assert!(editor.open("a.rhai", script).is_empty());
    assert_eq!(editor.diagnostics("my util.rhai", 1)[0]["range"], range(0, 13, 17));
    assert_eq!(editor.labels("a.rhai", 0, 8), ["my util"]);

    editor.open("my util.rhai", "fn onward() {}");
    assert!(editor.diagnostics("a.rhai", 1)[0]["message"].as_str().unwrap().contains("util::ahead"));
    editor.forget_messages();
    editor.tell("didClose", "my util.rhai");
    editor.diagnostics("a.rhai", 0);
    editor.diagnostics("my util.rhai", 1);
    editor.forget_messages();
    editor.tell("didClose", "a.rhai");
    editor.diagnostics("my util.rhai", 0);
}

#[test]
fn a_rename_reaches_every_script_that_shares_the_file() {
    let sandbox = Sandbox::new();
    let script = |path| format!("import \"{path}\" as util;\nfn turn(me) {{ util::ahead() }}");
    sandbox.write("lib/util.rhai", "\u{feff}fn ahead() {}\r\n").write("lib/own.rhai", "fn ahead() {}");
    sandbox.write("b.rhai", script("lib/util")).write("c.rhai", script("lib/own"));
    let mut editor = Editor::new(&sandbox);
    // Spelt as no encoder would.
    let name = "lib/%61.rhai";
    editor.open(name, &script("util"));
    let place = json!([{"uri": editor.uri("lib/util.rhai"), "range": range(0, 3, 8)}]);
    assert_eq!(editor.ask("definition", name, at(1, 21)), place);
    assert_eq!(editor.ask("references", name, at(1, 21)).as_array().unwrap().len(), 3);

    let edit = editor.ask("rename", name, json!({"position": at(1, 21)["position"], "newName": "onward"}));
    let change = |range| json!([{"range": range, "newText": "onward"}]);
    let expected = json!({
        editor.uri(name): change(range(1, 20, 25)),
        editor.uri("b.rhai"): change(range(1, 20, 25)),
        editor.uri("lib/util.rhai"): change(range(0, 3, 8)),
    });
    assert_eq!(edit["changes"], expected);
    let params = json!({"textDocument": {"uri": editor.uri(name)}, "position": at(1, 4)["position"]});
    let refusal = editor.request("textDocument/prepareRename", params);
    assert_eq!(refusal["error"]["message"], "`turn` must keep its name, because the game calls it");
}

fn verdict(editor: &mut Editor, name: &str) -> String {
    eventually("the verdict", || Some(editor.lens(name)).filter(|title| !title.starts_with("Playing")))
}

#[test]
fn a_save_plays_the_levels_and_shows_the_fault_on_its_line() {
    let sandbox = Sandbox::corridor();
    sandbox.write("util.rhai", "fn share(n) {\n    10 / n\n}");
    let mut editor = Editor::new(&sandbox);
    let script = "import \"util\" as util;\nfn turn(me) { util::share(3 - me.round); move(\"right\") }";
    editor.open("a.rhai", script);
    assert_eq!(editor.lens("a.rhai"), "Save to play the levels");
    editor.tell("didSave", "a.rhai");
    let title = "0 of 1 cleared; hall: division by zero: `n` is 0 (line 2 of util.rhai, reached from line 2, round 3)";
    assert_eq!(verdict(&mut editor, "a.rhai"), title);
    editor.wait_for(|message| message["method"] == "workspace/codeLens/refresh");
    let fault = editor.diagnostics("util.rhai", 1)[0].clone();
    assert_eq!(fault["range"], range(1, 7, 8));
    assert_eq!(
        fault["message"],
        "division by zero: `n` is 0 (level hall, round 3); test for 0 before dividing"
    );

    editor.change("a.rhai", &script.replace('3', "30"));
    editor.diagnostics("util.rhai", 0);
    assert_eq!(editor.lens("a.rhai"), format!("Before this edit: {title}"));
    let command = editor.ask("codeLens", "a.rhai", json!({}))[0]["command"].clone();
    editor.request("workspace/executeCommand", command);
    assert_eq!(verdict(&mut editor, "a.rhai"), "1 of 1 cleared");
    assert!(!sandbox.path(".rhaid").exists());
    sandbox.write("pack.yaml", sandbox.read("pack.yaml").replace("...", "....."));
    assert_eq!(editor.lens("a.rhai"), "Before this edit: 1 of 1 cleared");
}

#[test]
fn an_edit_cancels_a_run_and_answers_come_while_it_lasts() {
    let sandbox = Sandbox::new();
    // It would play for days, so only cancelling it lets the next run begin.
    let level = "{id: long, matches: 100000, partial: true, setup: {map: \"@...>\"}}";
    sandbox.write("pack.yaml", format!("{{format: 1, name: slow, game: dungeon, levels: [{level}]}}"));
    let mut editor = Editor::new(&sandbox);
    editor.open("a.rhai", "fn turn(me) { for i in 0..100000 { rand(0, i); } wait() }");
    editor.tell("didSave", "a.rhai");
    assert_eq!(editor.lens("a.rhai"), "Playing: 0 of 1 level done");
    assert!(has(editor.labels("a.rhai", 0, 14), "move"));
    editor.change("a.rhai", "fn turn(me) { ( }");
    assert_eq!(editor.lens("a.rhai"), "Save to play the levels");
    editor.tell("didSave", "a.rhai");
    assert!(verdict(&mut editor, "a.rhai").starts_with("0 of 1 cleared"));
}

#[test]
fn an_exercise_is_marked_on_a_save_and_a_file_of_tests_needs_no_turn() {
    let sandbox = Sandbox::new();
    let tests = "fn test_half() { assert_eq(bot::half(0), 0); }";
    sandbox.write("pack.yaml", "{format: 1, name: sums, game: dungeon, levels: [{id: half, tests: t.rhai}]}");
    sandbox.write("t.rhai", tests);
    let mut editor = Editor::new(&sandbox);
    let found =
        editor.open("mine.rhai", &format!("// pack: dungeon\n{tests}\nfn test_typo() {{ asert_eq(1, 1); }}"));
    assert!(found.len() == 1 && found[0]["message"].as_str().unwrap().contains("`assert_eq`"), "{found:?}");

    editor.open("a.rhai", "// pack: pack.yaml\nfn half(n) { 2 / n }");
    editor.tell("didSave", "a.rhai");
    assert!(verdict(&mut editor, "a.rhai").starts_with("0 of 1 cleared; half: passed 0 of 1 test"));
    assert_eq!(editor.diagnostics("a.rhai", 1)[0]["range"], range(1, 15, 16));
}

#[test]
fn an_editor_with_no_lenses_is_told_the_verdict() {
    let sandbox = Sandbox::corridor();
    let mut editor = Editor::with(&sandbox, json!({}));
    editor.open("a.rhai", WALKER);
    editor.tell("didSave", "a.rhai");
    let shown = editor.wait_for(|message| message["method"] == "window/showMessage");
    assert_eq!(shown["params"]["message"], "1 of 1 cleared");
}

#[test]
fn no_message_stops_the_server() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::uninitialized(&sandbox);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    editor.request("initialize", json!({"capabilities": {"textDocument": 7}}));
    for body in [&b"{"[..], b"", b"[]", b"\xff\xfe", b"{\"id\": 1.5}", "[".repeat(100_000).as_bytes()] {
        editor.send_bytes(body);
        assert_eq!(editor.wait_for(|message| message["id"].is_null())["error"]["code"], -32700);
    }
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    for params in [Value::Null, json!([1]), json!({"textDocument": {"uri": 1}})] {
        assert_eq!(editor.request("textDocument/hover", params.clone())["error"]["code"], -32602);
        for event in ["didOpen", "didChange", "didSave", "didClose"] {
            editor.notify(&format!("textDocument/{event}"), params.clone());
        }
    }
    assert_eq!(editor.ask("hover", "never opened.rhai", at(0, 0)), Value::Null);
    assert_eq!(editor.ask("hover", "", at(0, 0)), Value::Null);

    // Half an emoji, in a document that is no file.
    let document = r#"{"uri": "untitled:1", "languageId": "rhai", "version": 77, "text": "fn turn(me) { \"\ud83d\\\"\"; mvoe() }"}"#;
    editor.send_bytes(
        format!(r#"{{"method": "textDocument/didOpen", "params": {{"textDocument": {document}}}}}"#)
            .as_bytes(),
    );
    let published = editor.wait_for(|message| message["params"]["version"] == 77)["params"].clone();
    assert_eq!(
        (&published["uri"], &published["diagnostics"][0]["range"]),
        (&json!("untitled:1"), &range(0, 21, 25))
    );

    assert_eq!(editor.request("shutdown", Value::Null)["result"], Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn no_text_stops_the_server() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::new(&sandbox);
    editor.open("a.rhai", "");
    let cycle = "import \"a\" as a;".to_owned();
    for text in
        ["(".repeat(50_000), "[#{a:".repeat(20_000), "let a = 1;\n".repeat(30_000), "\0".repeat(100), cycle]
    {
        assert!(!editor.change("a.rhai", &text).is_empty());
        for feature in ["completion", "hover", "formatting", "codeLens"] {
            editor.ask(feature, "a.rhai", at(0, 5000));
        }
    }
    assert!(editor.change("a.rhai", WALKER).is_empty());
}

#[test]
fn the_server_ends_with_its_editor() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::new(&sandbox);
    drop(editor.server.stdin.take());
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}
