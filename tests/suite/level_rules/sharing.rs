//! Student builds, `pack new --from` and `pack show`.

use super::*;

#[test]
fn a_student_build_keeps_the_visible_markers_only() {
    let sandbox = pack(
        "dungeon",
        &[
            "id: open, tests: open.rhai",
            "id: shut, tests: shut.rhai, hidden: true",
            &format!("id: watched, judge: judge.rhai, hidden: true, {HALL}"),
        ],
    );
    sandbox
        .write(
            "course/open.rhai",
            "import \"cases\" as cases; fn test_a() { assert_eq(bot::f(), cases::ONE); }",
        )
        .write("course/cases.rhai", "export const ONE = 1;")
        .write("course/shut.rhai", "import \"more\" as more; fn test_b() {}")
        .write("course/more.rhai", "")
        .write("course/judge.rhai", "fn judge(played) {}");
    let built = sandbox.run("pack build course --out all.zip").exits(0);
    assert!(
        built.stdout.ends_with("cases.rhai\n  judge.rhai\n  more.rhai\n  open.rhai\n  shut.rhai\n"),
        "{built:?}"
    );
    let built = sandbox.run("pack build course --out handout.zip --student").exits(0);
    assert!(
        built.stdout.ends_with("pack.yaml\n  cases.rhai\n  open.rhai\n") && built.stderr.is_empty(),
        "{built:?}"
    );
    sandbox.write("bot.rhai", "fn f() { 1 }").run("run bot.rhai --pack handout.zip").exits(0);

    sandbox.write("course/cases.rhai", "import \"shut\" as shut; export const ONE = 1;");
    sandbox.run("pack build course --out handout.zip --student").says("shut.rhai marks a hidden level");
}

#[test]
fn a_copy_of_a_built_in_pack_has_its_own_name_and_scripts() {
    let sandbox = Sandbox::new();
    sandbox.run("pack new autumn --from dungeon").exits(0).says("rhaid pack check autumn");
    let manifest = sandbox.read("autumn/pack.yaml");
    assert!(
        manifest.contains("name: \"autumn\"") && manifest.contains("starter: \"starter.rhai\""),
        "{manifest}"
    );
    let report = sandbox.run("run autumn/solution.rhai --level corridor --json").exits(0).json();
    assert_eq!(report["pack"]["name"], "autumn");
    let [original, copy] =
        ["dungeon", "autumn"].map(|pack| sandbox.run(&format!("pack show {pack} --hints")).exits(0).stdout);
    assert_eq!(original.replacen("The Dungeon", "The Dungeon (autumn)", 1), copy);
    sandbox.run("pack new autumn --from duel").exits(2).says("already exists");
    assert_eq!(sandbox.read("autumn/pack.yaml"), manifest);
    sandbox.run("pack new spring --from nowhere").exits(2);
    sandbox.run("pack new spring --from duel --game hex").exits(2);
    assert!(!sandbox.path("spring").exists());
}

#[test]
fn a_copy_keeps_comments_anchors_and_every_file() {
    let sandbox = pack(
        "dungeon",
        &[
            "id: a, tests: t/a.rhai, solution: &best s/best.rhai",
            "id: b, tests: t/a.rhai, solution: *best, hidden: true",
        ],
    );
    sandbox.write(
        "course/pack.yaml",
        sandbox.read("course/pack.yaml").replace("name: course", "name: &n course # kept\ntitle: *n"),
    );
    sandbox
        .write("course/t/a.rhai", "fn test_a() { assert_eq(bot::f(), 1); }")
        .write("course/LICENSE", "Terms");
    sandbox.write("course/s/best.rhai", "// pack: course\nimport \"one\" as one; fn f() { one::ONE }");
    sandbox.write("course/s/one.rhai", "export const ONE = 1;");
    sandbox.run("pack build course --out course.zip").exits(0);
    sandbox.run("pack new mine --from course.zip").exits(0);
    assert_holds(&sandbox.read("mine/pack.yaml"), "name: &n \"mine\" # kept");
    assert_eq!(sandbox.read("mine/LICENSE"), "Terms");
    sandbox.run("pack check mine").exits(0);
    sandbox.run("run mine/s/best.rhai").exits(0).says("2 of 2 levels");
}

#[test]
fn show_prints_a_worksheet_in_which_the_authors_text_stays_text() {
    let sandbox = pack(
        "dungeon",
        &[
            "id: hall, title: \"<b>Hall</b>\\e[2J\", brief: \"Use `a[0]` *now*.\", hints: [Go east.], star_hint: Hurry., points: 2, \
             par: {mean_rounds: 3}, teaches: [move], setup: {map: \"####\\n#@>#\\n####\"}",
            &format!("id: SECRET, hidden: true, {HALL}"),
        ],
    );
    let plain = sandbox.run("pack show course").exits(0).says("leaves out 1 hidden level").stdout;
    assert!(!plain.contains("Go east") && !plain.contains('\x1b') && !plain.contains("SECRET"), "{plain}");
    insta::assert_snapshot!(sandbox.run("pack show course --hints --markdown").exits(0).stdout, @r"
    # course

    ## 1. \<b\>Hall\</b\>\\u{1b}\[2J

    Use `a[0]` \*now\*.

    - Level: `hall`
    - Goal: win
    - Star: 3 rounds or fewer
    - Points: 2
    - Teaches: `move`

    ```text
    ####
    #@>#
    ####
    ```

    The map is 4 wide and 3 high, and 0,0 is its top left. `>` exit at 2,1. `@` warrior at 1,1.

    Hint 1: Go east.

    Star hint: Hurry.
    ");
}

#[test]
fn the_frozen_pack_with_rules_of_its_own_passes_its_check() {
    let pack = crate::common::repository("tests/fixtures/packs/later/own-rules");
    Sandbox::new().run_args(&["pack", "check", pack.to_str().unwrap()]).exits(0).says("0 errors, 0 warnings");
}

#[test]
fn show_puts_hexes_and_boards_into_plain_characters() {
    let hex = Sandbox::new().run("pack show hex --hints --markdown").exits(0).stdout;
    assert_holds(&hex, "```text\n  0   1   2   3\n    4   5   6\n  7   8   9  10\n");
    assert_holds(&hex, "Hex 8 (seat 0): 10 swordsmen. Hex 9 (seat 1): 12 archers.");

    let sandbox = pack("rules.rhai", &["id: a, hints: [\"Write:\\nfn turn(me) {\\n    0\\n}\"]"]);
    sandbox.write(
        "course/rules.rhai",
        "fn start(setup, seats) { [[0, (), ()], [(), (), 1]] }
         fn to_move(state) { 0 }
         fn moves(state, seat) { [0] }
         fn after(state, choice) { state }
         fn result(state) {}
         fn draw(view, seat) { #{board: view, style: \"lines\", upwards: true} }",
    );
    sandbox
        .run("pack show course --hints --markdown")
        .exits(0)
        .says("```text\n. . O\nX . .\n```")
        .says("0,0 is its bottom left. `X` piece of seat 0 at 0,0. `O` piece of seat 1 at 2,1.")
        .says("Hint 1: Write:\n\n```text\nfn turn(me) {\n    0\n}\n```");
}
