//! A script does and costs the same with shortcuts as without.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use rhai::{Array, Caches, Dynamic, EvalContext, Expr, Map, Scope, Stmt};

use super::plan::Plan;
use super::run::run;
use crate::core::engine::{Fault, Random, Seed};
use crate::core::games::GameId;
use crate::core::script::tests::Build;
use crate::core::script::{Account, Compiled, Interpreter, Limits, Script, ScriptPlayer, charge, syntax};

/// Makes the variables that the expressions read. A closure shares `held` and `held_map`. It ends with the first
/// read of each constant, which is always left to Rhai.
const PRELUDE: &str = r#"
    let n = 7; let x = 2.5; let word = "up"; let yes = true; let nothing = (); let most = 9223372036854775807;
    let nan = 0.0 / 0.0; let huge = 1.0 / 0.0; let near = 0.1 + 0.2; let tagged = 3; tagged.tag = 5;
    let list = [1, 2.0, "up", [3, 4], #{ a: 1 }, tagged];
    let map = #{ a: 1, up: -2, total: 9, list: list, units: army(1, 2, 3), board: grid(3, 3, 1), len: || 99 };
    let units = army(4, 0, 1); let board = grid(3, 3, 0);
    let held = 4; let held_map = map; let holder = || held + held_map.a;
    this.a = 6; this.map = map;
    const OWN = 2; [LOW, LIST, ARMY];"#;
const CONSTANTS: &str =
    "const LOW = 2; const LIST = [5, [6, 7]]; const ARMY = army(1, 1, 1); fn own(a) { a }";
const LEAVES: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "64",
    "0.0",
    "0.3",
    "\"up\"",
    "\"a\"",
    "'u'",
    "true",
    "false",
    "()",
    "n",
    "x",
    "word",
    "yes",
    "nothing",
    "most",
    "(-most - 1)",
    "nan",
    "huge",
    "near",
    "tagged",
    "list",
    "map",
    "units",
    "board",
    "held",
    "held_map",
    "this",
    "this.a",
    "this.map",
    "OWN",
    "LOW",
    "LIST",
    "ARMY",
    "ops_left()",
    "map.units",
    "map.list",
];
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "0.3",
    "n",
    "x",
    "near",
    "held",
    "LOW",
    "OWN",
    "this.a",
    "map.up",
    "list[0]",
    "list[-1]",
    "LIST[1][0]",
    "units.total",
    "ARMY.knights",
    "held_map.units.archers",
    "list.len",
    "map.list.len()",
    "map.board.get(1, 1)",
    "board.longest_run(0, 0)",
    "battle(units, ARMY).attacker.total",
    "ops_left()",
];
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "??",
    "**",
];
/// `$` stands for an expression.
const SHAPES: &[&str] = &[
    "(-$)",
    "(!$)",
    "abs($)",
    "own($)",
    "min($, $)",
    "max($, $)",
    "army($, 1, $)",
    "battle($, $)",
    "($).abs()",
    "($).a",
    "($).total",
    "($).len",
    "($).len()",
    "($).is_empty",
    "($).tag",
    "($)?.a",
    "($)[$]",
    "($).get($, 0)",
    "list[$]",
    "list[3][$]",
    "list[$].a",
    "LIST[$]",
    "map[$]",
    "map.list[$]",
    "this.map.list[$].len()",
    "held_map[$]",
    "board.get($, $)",
    "map.units.total.abs()",
    "units.total.abs()",
    "map.len()",
    "list[list[$]]",
    "is_shared($)",
];
/// The places that an expression can be in.
const USES: &[&str] = &[
    "let value = $; `${value} ${value.tag}`",
    "if $ { \"yes\" } else { \"no\" }",
    "let text = \"\"; for item in $ { text += item; } text",
    "list[$] = 1; `${list}`",
    "`${call($, 1)}`",
    "`${own.call($)} ${list[$ && own(true)]}`",
    "let later = || $; `${later.call()}`",
    "`${held_map.list.map(|item| $)}`",
    "switch $ { 1 => \"one\", true if $ => \"both\", _ => \"other\" }",
];

thread_local! {
    static INTERPRETER: Interpreter = GameId::named("hex").unwrap().with(Build);
}

#[derive(Debug, PartialEq)]
struct Played {
    result: Result<Option<String>, Box<Fault>>,
    prints: Vec<String>,
    ops: u64,
}

/// Plays `code` with shortcuts and without, and returns what both did.
fn play_both_ways(code: &str, limits: Limits) -> Played {
    // A player takes no shortcut if any name is switched off.
    let [quick, plain] = [&[][..], &["sqrt".to_owned()]]
        .map(|without| INTERPRETER.with(|interpreter| play(interpreter, code, limits, without)));
    assert_eq!(quick, plain, "{code}");
    quick
}

fn play(interpreter: &Interpreter, code: &str, limits: Limits, without: &[String]) -> Played {
    let text = format!("{CONSTANTS}\nfn judge(played) {{ {PRELUDE}\n{code} }}");
    let compiled = Compiled::new(interpreter, Script::from_text("a.rhai", &text)).into();
    let (account, random, mut prints) = (Account::default(), Random::for_game(Seed(0)), Vec::new());
    let player = ScriptPlayer::outside_match(interpreter, compiled, limits, &account, random, Vec::new());
    let result = player.without(without).judge(Map::new(), &mut prints);
    Played { result, prints, ops: account.peak_ops() }
}

fn filled(shape: &str, parts: &[String]) -> String {
    let shape = shape.replace("${", "\0");
    let mut parts = parts.iter().cycle();
    let pieces = shape.split('$').map(str::to_owned);
    pieces
        .reduce(|text, piece| format!("{text}{}{piece}", parts.next().unwrap()))
        .unwrap()
        .replace('\0', "${")
}

fn expression(
    leaves: &'static [&str],
    operators: &'static [&str],
    shapes: &'static [&str],
) -> BoxedStrategy<String> {
    let grow = move |inner: BoxedStrategy<String>| {
        let pair = || [inner.clone(), inner.clone()];
        prop_oneof![
            (pair(), select(operators)).prop_map(|([a, b], operator)| format!("({a} {operator} {b})")),
            (pair(), select(shapes)).prop_map(|(parts, shape)| filled(shape, &parts)),
        ]
    };
    select(leaves).prop_map(str::to_owned).prop_recursive(3, 8, 2, grow).boxed()
}

/// Most of these have a value, while most of any kind end in an error.
fn arithmetic() -> BoxedStrategy<String> {
    expression(NUMBERS, &OPERATORS[..4], &["(-$)", "abs($)", "min($, $)", "max($, $)", "(map.none ?? $)"])
}

#[test]
fn every_operator_agrees_on_every_pair_of_values() {
    // Most literals beside `&&` or `||` don't compile.
    let operators =
        OPERATORS.iter().filter(|it| !["&&", "||"].contains(it)).map(|operator| format!("$ {operator} $"));
    for shape in operators.chain(["min($, $)".into(), "max($, $)".into()]) {
        let tried = |a: &str, b: &str| {
            let code = filled(&shape, &[a.to_owned(), b.to_owned()]);
            let shown = "print(`${value}`.sub_string(0, 30));";
            format!("try {{ let value = {code}; {shown} }} catch {{ print(\"no\"); }} print(ops_left());\n")
        };
        for a in LEAVES {
            let played =
                play_both_ways(&LEAVES.iter().map(|b| tried(a, b)).collect::<String>(), Limits::DEFAULT);
            assert_eq!(played.prints.len(), 2 * LEAVES.len(), "{a} in {shape}: {played:?}");
        }
    }
}

#[test]
fn a_limit_stops_a_script_in_the_same_place() {
    let code =
        "let sum = min(map.units.total + held, LIST[1][n % 2]) * map.board.longest_run(1, 1); `${sum}`";
    let whole = play_both_ways(code, Limits::DEFAULT);
    assert_eq!(whole.result, Ok(Some("21".to_owned())));
    for turn_ops in whole.ops - 60..whole.ops {
        assert!(play_both_ways(code, Limits { turn_ops, ..Limits::DEFAULT }).result.is_err());
    }
}

#[test]
fn plans_stop_doing_work_that_rhai_never_does() {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
    let mut api = GameId::named("hex").unwrap().api();
    api.declare("costly() -> [int]", "", "").query(|| {
        CALLS.set(CALLS.get() + 1);
        charge(10_000).map(|()| Array::from([1_i64.into()]))
    });
    // Rhai works out the index first, and fails there.
    let code = "for i in 0..1000 { try { costly()[n / 0]; } catch {} }";
    assert_eq!(play(&Interpreter::of(api), code, Limits::DEFAULT, &[]).result, Ok(None));
    assert_eq!(CALLS.get(), 100);
}

#[test]
fn a_plan_works_out_the_usual_expressions_by_itself() {
    let cases = [
        ("min(n + 1, 20) * 2.0", Some("16.0")),
        ("map.list[-1] == 3 && !map.list.is_empty", Some("true")),
        ("(army(n, 0, 1) + army(1, 0, 0)).total", Some("9")),
        ("map[\"none\"] ?? \"missing\"", Some("missing")),
        ("n / 0", None),
        ("map.list + map.list", None),
    ];
    let mut scope = Scope::new();
    scope.push("n", 7_i64).push("map", Map::from([("list".into(), vec![Dynamic::from(3_i64)].into())]));
    for (code, expected) in cases {
        let value = INTERPRETER.with(|interpreter| {
            let script = Script::from_text("a.rhai", &format!("fn f(n, map) {{ {code} }}"));
            let libraries = Compiled::new(interpreter, script).code.unwrap().program.libraries.quick;
            let function = libraries[0].get_script_fn("f", 2).unwrap();
            let Some(Stmt::Expr(result)) = syntax::body(function).statements().last() else {
                panic!("{code}")
            };
            let Expr::Custom(shortcut, _) = &**result else { panic!("{code} has no shortcut") };
            let engine = &interpreter.engine;
            let (mut global, mut caches) = (engine.new_global_runtime_state(), Caches::new());
            let context = EvalContext::new(engine, &mut global, &mut caches, &mut scope, None);
            let plan = shortcut.state.clone_cast::<Rc<Plan>>();
            run(&plan, &context).map(|value| value.into_dynamic().to_string())
        });
        assert_eq!(value.as_deref(), expected, "{code}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn any_expression_agrees(code in expression(LEAVES, OPERATORS, SHAPES), place in select(USES)) {
        play_both_ways(&filled(place, &[code]), Limits::DEFAULT);
    }

    #[test]
    fn arithmetic_agrees(code in arithmetic(), shape in select(SHAPES)) {
        let code = format!("print({code}); print({});", filled(shape, std::slice::from_ref(&code)));
        play_both_ways(&code, Limits::DEFAULT);
    }
}
