//! Sets, tables, grids and the arrays' functions, as scripts use them.

use serde_json::Value;

use crate::common::Sandbox;

/// The first match of each script.
fn play(scripts: &[String], flags: &[&str]) -> Vec<Value> {
    let played =
        Sandbox::corridor().levels_of_each(scripts, &format!("--pack pack.yaml {}", flags.join(" ")));
    played.iter().map(|levels| levels[0]["matches"][0].clone()).collect()
}

/// What stops each piece of code, or else its value as text.
fn results<'a>(top: &str, codes: impl Iterator<Item = &'a str>) -> Vec<String> {
    let script =
        |code| format!("{top}\nfn value(me) {{ {code} }}\nfn turn(me) {{ throw `${{this.value(me)}}` }}");
    let played = play(&codes.map(script).collect::<Vec<_>>(), &[]);
    played.iter().map(|played| played["error"]["message"].as_str().unwrap_or_default().to_owned()).collect()
}

#[track_caller]
fn assert_each(top: &str, cases: &[(&str, &str)], fits: fn(&str, &str) -> bool) {
    let got = cases.iter().zip(results(top, cases.iter().map(|case| case.0)));
    let wrong: Vec<_> =
        got.filter(|(case, got)| !fits(got, case.1)).map(|(case, got)| (case.0, got)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_values(top: &str, cases: &[(&str, &str)]) {
    assert_each(top, cases, |got, expected| got == expected);
}

#[track_caller]
fn assert_faults(top: &str, cases: &[(&str, &str)]) {
    assert_each(top, cases, |got, expected| got.contains(expected));
}

#[test]
fn values_that_are_equal_are_one_key() {
    assert_values(
        "",
        &[
            ("set([1, 1.0, 1.5, 0, -0.0, 'a', \"a\", true, \"1\"])", "set{1, 1.5, 0, a, true, \"1\"}"),
            ("set([[1, [2]], [1, [2.0]], [[1], 2], [()], [], #{a: 1}, #{a: 1}, #{b: 1}]).len", "6"),
            ("set([me.position, pos(0, 0), pos(1, 0), move(\"up\"), move(\"up\"), wait()]).len", "4"),
            ("set([set([1, 2]), set([2, 1]), set([1]), table(), set(), [1, 2]]).len", "5"),
            (
                "let a = table(); a[1] = 2; a[3] = 4; let b = table(); b[3] = 4; b[1] = 2; [a == b, b in set([a])]",
                "[true, true]",
            ),
            (
                "let a = table(); a[1] = 2; let b = a; b[1] = 3; [a != b, a[1], b in set([a]), a == 1]",
                "[true, 2, false, false]",
            ),
            // The second grid holds too many kinds of value for a while, and so keeps its cells another way.
            (
                "let a = grid(3, 2, 0); let b = a; for n in 0..40 { b.set(1, 1, n); } b.set(1, 1, 0); [a == b, b in set([a])]",
                "[true, true]",
            ),
            (
                "let a = grid(2, 1, 1); a.set(0, 0, 2); let b = grid(2, 1, 2); b.set(1, 0, 1); [a == b, b in set([a])]",
                "[true, true]",
            ),
            ("set([grid(2, 3, 0), grid(3, 2, 0), grid(2, 3, 1), grid(2, 3, 0.0)]).len", "3"),
            (
                "let key = [1]; let seen = set(); let change = || key.push(2); seen.add(key); change.call(); seen",
                "set{[1]}",
            ),
        ],
    );
}

#[test]
fn a_table_agrees_with_a_map_and_keeps_the_order_of_insertion() {
    let code = "let t = table(); let m = #{}; let order = [];
        for step in 0..3000 {
            let key = rand(0, if step % 1000 < 500 { 60 } else { 8 });
            let name = `${key}`;
            if rand(0, 1) == 0 {
                assert(t.remove(key) == m.remove(name), \"remove\");
                let place = order.index_of(key);
                if place >= 0 { order.remove(place); }
            } else {
                if name !in m { order.push(key); }
                t[key] = step; m[name] = step;
            }
            assert(t[key] == m[name] && t.len == m.len() && (key in t) == (name in m), \"read\");
            if step % 50 == 0 { let looped = []; for key in t { looped.push(key); } assert(looped == order, \"for\"); }
        }
        t.keys() == order && t.values() == order.map(|key| m[`${key}`])";
    assert_values("", &[(code, "true")]);
}

#[test]
fn a_tables_values_change_in_place_and_reading_changes_nothing() {
    let top = "fn made() { let t = table(); t[1] = [5]; t } const T = made(); const S = set([1]); const G = grid(1, 1, 0);";
    assert_values(
        top,
        &[
            (
                "let t = made(); t[1].push(6); t[1][0] += 1; t[2] = #{n: 1}; t[2].n += 1; t",
                "table{1: [6, 6], 2: #{\"n\": 2}}",
            ),
            ("let t = table(); t[1].to_string(); t[2] = (); t[3] = t[4]; t", "table{2: (), 3: ()}"),
            (
                "[T[1].len(), T[1].contains(5), T[2], T.keys(), 1 in S, G.get(0, 0)]",
                "[1, true, (), [1], true, 0]",
            ),
            ("let t = T; t[1].push(6); let g = G; g.set(0, 0, 1); [T, G]", "[table{1: [5]}, grid[[0]]]"),
            ("let s = set([1, 2]); for key in s { s.remove(key); s.add(key + 2); } s", "set{3, 4}"),
            ("this.t = table(); this.t[me.position] = 1; this.t[me.position] += 1; this.t", "table{0,0: 2}"),
        ],
    );
    let refused =
        ["T[1].push(6)", "S.add(2)", "G.set(0, 0, 1)", "T.remove(1)"].map(|code| (code, "constant"));
    assert_faults(top, &refused);
}

#[test]
fn a_grid_finds_lines_and_runs() {
    let top = "fn board(rows) { let g = grid(rows[0].len, rows.len, '.');
        for (row, y) in rows { for (cell, x) in row.chars() { g.set(x, y, cell); } } g }
        const G = board([\"x..ox\", \".xo.x\", \".ox.x\", \"oooxo\"]);";
    assert_values(
        top,
        &[
            (
                "[[1, 1], [2, 1], [4, 1], [1, 3], [4, 3], [5, 0]].map(|at| G.longest_run(at[0], at[1]))",
                "[4, 4, 3, 3, 1, 0]",
            ),
            (
                "[G.line(4, 0, -2, 1), G.line(-1, 0, 1, 0), G.line(0, 0, 9223372036854775807, 0)]",
                "[[x, o, .], [], [x]]",
            ),
            (
                "[G.count('x'), G.count(\"o\"), G.count(1), G.get(-1, 0), G.get(0, 4), G.get(4294967296, 0)]",
                "[7, 7, 0, (), (), ()]",
            ),
            (
                "let g = grid(3, 1, 1); g.set(1, 0, 1.0); [g, g.longest_run(0, 0), g.count(1)]",
                "[grid[[1, 1.0, 1]], 3, 3]",
            ),
            ("let g = grid(2, 1, [1]); g.set(1, 0, me); [g.get(0, 0), g.get(1, 0).round]", "[[1], 1]"),
        ],
    );
}

#[test]
fn arrays_add_up_choose_and_sort() {
    assert_values(
        "fn negated(n) { -n } const LIST = [2, 7, 4];",
        &[
            ("[[].sum(), [1, 2.5].sum(), [].min(), [].max_by(negated), [].count(1)]", "[0, 3.5, (), (), 0]"),
            (
                "[[1, 1.0].max(), [1.0, 1].min(), [\"b\", \"ab\"].min(), [[1, 2], [1, 3]].max()]",
                "[1, 1.0, \"ab\", [1, 3]]",
            ),
            ("[9007199254740992, 9007199254740993].max()", "9007199254740993"),
            (
                "[LIST.min_by(negated), LIST.max_by(|| -this), max(LIST), LIST.count(|n, index| n > index + 2)]",
                "[7, 2, 7, 1]",
            ),
            ("let a = [1, 2, 3, 4]; a.sort_by_key(|n| [n % 2, -n]); a", "[4, 2, 3, 1]"),
            ("let a = [1, 2, 2]; [a.max_by(|n| a.count(n)), a.count(|n| n < a.len)]", "[2, 3]"),
            ("let a = [2, 1, 2]; a.sort_by_key(|n| -a.count(n)); a", "[2, 2, 1]"),
        ],
    );
}

#[test]
fn mistakes_are_told_with_the_way_out() {
    assert_faults(
        "",
        &[
            ("set([[1, me]])", "`me` can't be a key or a part of one; use what tells it apart"),
            ("let t = table(); t[me.feel(\"right\")] = 1; t", "a tile can't be a key"),
            ("set([|| 1])", "a function can't be a key"),
            ("let t = table(); t[#{}.a] = 1; t", "nothing (`()`) can't be a key"),
            ("[me].count(me)", "`me` can't be compared"),
            ("grid(0, 3, 0)", "a grid can't be 0 wide and 3 high"),
            ("grid(4294967296, 4294967296, 0)", "at most 16,000,000 cells"),
            (
                "grid(3, 2, 0).set(3, 0, 1)",
                "`set(3, 0, …)` is off the grid; x goes from 0 to 2, and y from 0 to 1",
            ),
            ("grid(3, 2, 0).line(0, 0, 0, 0)", "would never reach the edge"),
            ("[1, \"a\"].sum()", "the item at index 1 is a string"),
            ("[9223372036854775807, 1].sum()", "too large for a whole number"),
            ("[1, \"a\"].max()", "`max` can't compare a number with a string"),
            ("[#{}].min()", "as in `list.min_by(|item| item.cost)`"),
            ("[1].max_by(|n| ())", "the function given to `max_by` returned"),
            ("[1].count(|n| n)", "return `true` or `false`"),
        ],
    );
}

#[test]
fn they_are_written_as_json_and_shown_in_short() {
    let all = "let t = table(); t[[1]] = set([\"a\"]); let all = #{g: grid(2, 1, ()), t: t};";
    assert_values("", &[(&format!("{all} all.to_json()"), r#"{"g":[[null,null]],"t":[[[1],["a"]]]}"#)]);

    let sandbox = Sandbox::corridor();
    let init = format!("fn init(me) {{ {all} this.all = all; this.large = grid(1000, 1000, 0); }}");
    sandbox.write("a.rhai", format!("{init} fn turn(me) {{ throw this.all }}"));
    let ran = sandbox.run("run a.rhai --pack pack.yaml").exits(1);
    ran.says(r#"#{"g": grid[[(), ()]], "t": table{[1]: set{"a"}}}"#);
    sandbox.write("a.rhai", format!("{init} fn turn(me) {{ throw this.large }}"));
    sandbox.run("run a.rhai --pack pack.yaml").exits(1).says("grid[[0, 0, 0, 0");
}

#[test]
fn a_scripts_own_names_win_without_a_warning() {
    let script = "const table = [1];
        fn set(x) { x + 1 }
        fn grid(a, b, c) { a + b + c }
        fn sum() { this.len }
        fn count(x) { this.len + x }
        fn add(a, b) { a + b }
        fn turn(me) {
            let own = #{ max_by: |n| n, line: 2 };
            let got = [table[0], set(1), grid(1, 1, 1), [0, 0, 0, 0].sum(), [0].count(4), add(3, 3), own.max_by(7), own.line];
            assert(got == [1, 2, 3, 4, 5, 6, 7, 2], `${got}`);
            move(\"right\")
        }";
    let sandbox = Sandbox::corridor();
    let ran = sandbox.write("a.rhai", script).run("run a.rhai --pack pack.yaml").exits(0);
    assert!(!ran.stderr.contains("warning"), "{ran:?}");
}

/// The values and the counts are the first release's.
#[test]
fn a_pointer_to_a_scripts_own_function_still_reaches_it_at_the_same_cost() {
    let script = "fn max(row) { let b = 0; for n in row { if n > b { b = n; } } b }
        fn sum(row) { let t = 0; for c in row { t += c.cost; } t }
        fn set(a) { 5 }
        fn turn(me) { let o = []; let b = ops_left();
            o += `${[[], [-3]].map(max)} ${b - ops_left()}`; b = ops_left();
            o += `${[[#{cost: 2}]].map(Fn(\"sum\"))} ${b - ops_left()}`; b = ops_left();
            o += `${[[1]].map(set)} ${b - ops_left()}`;
            throw `${o}` }";
    let sandbox = Sandbox::corridor();
    sandbox
        .write("a.rhai", script)
        .run("run a.rhai --pack pack.yaml")
        .says(r#"["[0, 0] 42", "[2] 35", "[5] 25"]"#);
}

#[test]
fn no_loop_over_them_reaches_the_clock() {
    let top = "fn list() { let list = []; list.pad(100000, 0); list }
        fn text() { let text = \"ab\"; for i in 0..19 { text += text; } text }
        fn full() { let t = table(); for n in 0..20000 { t[n] = n; } t }
        fn doubled() { let t = table(); for n in 0..28 { let next = table(); next[0] = t; next[1] = t; t = next; } t }";
    let (operations, copying) = ("1,000,000", "copied more than");
    assert_faults(
        top,
        &[
            ("let key = text(); let s = set([key]); loop { key in s; }", operations),
            ("let key = grid(1000, 1000, 0); let s = set([key]); loop { key in s; }", operations),
            ("let g = grid(1000000, 1, 0); loop { g.longest_run(0, 0); }", operations),
            ("let g = grid(1000, 1000, 0); loop { g.count(1); }", operations),
            ("let g = grid(1000, 1000, 0); loop { let copy = g; copy.set(0, 0, 1); }", copying),
            ("let g = grid(1000, 1, text()); loop { g.count(g.get(0, 0)); }", operations),
            ("let t = full(); loop { let copy = t; copy[0] = 1; }", copying),
            ("let t = full(); loop { t == t; }", operations),
            (
                "let t = full(); for n in 0..9999 { t.remove(n); } loop { for key in t { break; } }",
                operations,
            ),
            ("doubled() == doubled()", operations),
            ("set([doubled()])", operations),
            ("doubled()", copying),
            ("#{a: doubled()}.to_json()", "memory"),
            ("let a = list(); loop { a.sum(); }", operations),
            ("let a = list(); loop { a.max(); }", operations),
            ("let a = []; a.pad(1000, text()); a.max()", operations),
            ("grid(4000, 4000, 0.5)", "memory"),
            ("grid(1000, 100, list())", "memory"),
            ("let key = []; for n in 0..100 { key = [key]; } set([key])", "nested more than 64 deep"),
            (
                "let t = table(); for n in 0..40000 { let next = table(); next[0] = t; t = next; } t",
                "table{0: …}",
            ),
        ],
    );
}

#[test]
fn a_copy_counts_as_memory_only_while_an_expression_holds_it() {
    let holding = |items: u32, code: &str| format!("let m = #{{ big: [] }}; m.big.pad({items}, 0); {code}");
    let one_at_a_time = (0..6).fold("0".to_owned(), |index, _| format!("(m.big ?? 0)[{index}]"));
    assert_values("", &[(&holding(1_500_000, &one_at_a_time), "0")]);
    assert_faults("", &[(&holding(2_500_000, "(m.big ?? 0)[0]"), "more than its 64 MiB of memory")]);
}
