use rhai::{Dynamic, Engine};

use super::*;
use crate::core::engine::board::{Board, Labels, Shape};
use crate::core::engine::scene::{Face, Tone};
use crate::core::engine::{Change, Effect, Key, Pick, Seat};

fn value(code: &str) -> Dynamic {
    Engine::new().eval(code).unwrap()
}

fn drawn(code: &str) -> Drawing {
    read(&value(code), 2).unwrap()
}

fn board_of(drawing: &Drawing) -> &Board {
    match &drawing.scene.panels[0].body {
        Body::Board(board) => board,
        other => panic!("{other:?}"),
    }
}

fn words(moves: &str) -> Vec<Move> {
    moves.split(' ').map(|word| Move::Word(word.into())).collect()
}

/// Every move that some series of picks ends in, with the most picks that any needs.
fn reachable(targets: &[Target], legal: &[Move], picks: &mut Vec<Pick>, found: &mut Vec<Move>) -> usize {
    let choices = controls(targets, legal, picks).choices;
    let mut keys: Vec<String> =
        choices.iter().flat_map(|choice| choice.key).map(|key| format!("{key:?}")).collect();
    keys.sort();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{keys:?}");
    assert!(!choices.is_empty() && choices.iter().filter(|choice| choice.spot.is_none()).count() <= 20);
    let mut deepest = picks.len();
    for choice in choices {
        assert!((choice.spot.is_some() || choice.key.is_some()) && choice.key != Some(Key::Char('q')));
        match choice.effect {
            Effect::Play(code) => found.push(code.parse().unwrap()),
            Effect::Pick(pick) => {
                picks.push(pick);
                deepest = deepest.max(reachable(targets, legal, picks, found));
                picks.pop();
            }
        }
    }
    deepest
}

#[test]
fn a_square_holds_a_seat_or_nothing_or_shows_its_value() {
    let drawing = drawn(r#"#{board: [[0, 1, -1, ()], [7, "", '.', "wizard"]], style: "lines"}"#);
    let shown = board_of(&drawing).squares.iter().map(|square| {
        square.as_ref().map(|piece| (piece.owner.map(|seat| seat.0), piece.shape, piece.text.as_str()))
    });
    let text = |text| Some((None, Shape::Text, text));
    let (cross, ring) = (Some((Some(0), Shape::Cross, "")), Some((Some(1), Shape::Ring, "")));
    assert_eq!(shown.collect::<Vec<_>>(), [cross, ring, None, None, text("7"), None, None, text("wiz…")]);

    let drawing = drawn(r#"#{board: ["wB0"], pieces: #{w: 0, B: #{seat: 1, shape: "king"}}}"#);
    let pieces = board_of(&drawing).squares.iter().flatten().map(|piece| (piece.owner, piece.shape));
    let expected = [(Some(Seat(0)), Shape::Disc), (Some(Seat(1)), Shape::King), (None, Shape::Text)];
    assert_eq!(pieces.collect::<Vec<_>>(), expected);
}

#[test]
fn a_bool_fills_its_square_or_leaves_it_empty() {
    let rows = "[[true, false, false], [false, false, false], [false, false, false]]";
    for drawing in [
        drawn(&format!("#{{board: {rows}}}")),
        drawn(&format!("#{{board: {rows}, pieces: #{{}}}}")),
        as_table(&value(rows)),
    ] {
        let shapes = board_of(&drawing).squares.iter().map(|square| square.as_ref().map(|piece| piece.shape));
        assert_eq!(shapes.take(2).collect::<Vec<_>>(), [Some(Shape::Block), None]);
    }
}

#[test]
fn a_die_may_be_hidden() {
    let Body::Tokens(dice) = &drawn("#{dice: [3, ()]}").scene.panels[0].body else { panic!() };
    assert!(dice.iter().map(|die| &die.face).eq(&[Face::Die { pips: 3 }, Face::DieBack]));
}

#[test]
fn each_way_to_name_moves_gives_its_targets() {
    let targets = |moves: &str| {
        let drawing = drawn(&format!(r#"["a line", #{{board: ["..", ".."], moves: {moves}}}]"#));
        assert!(drawing.targets.iter().all(|target| target.spot.panel == 1));
        let pairs = drawing.targets.iter().map(|target| format!("{}={}", target.spot.item, target.play));
        pairs.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(targets(r#""columns""#), "4=0 5=1");
    assert_eq!(targets(r#""squares""#), "0=0 1=1 2=2 3=3");
    assert_eq!(targets(r#""names""#), r#"0="a1" 1="b1" 2="a2" 3="b2""#);
    assert_eq!(targets(r#"[[(), "up"], [9, ()]]"#), r#"1="up" 2=9"#);
}

#[test]
fn a_winning_line_is_marked_whole_and_once() {
    let runs = |rows: &str, style: &str| {
        let code = format!(r#"#{{board: {rows}, pieces: #{{x: 0, o: 1}}, run: 3, style: "{style}"}}"#);
        board_of(&drawn(&code)).marks.runs.clone()
    };
    assert_eq!(runs(r#"["xxxx", "oo.o", "o..."]"#, "frame"), [[0, 1, 2, 3]]);
    assert_eq!(runs(r#"["x.o", ".o.", "o.x"]"#, "lines"), [[2, 4, 6]]);
    // A line does not wrap round the edge, and hexagons touch along only one diagonal.
    assert!(runs(r#"[".xx", "x..", "..."]"#, "lines").is_empty());
    assert!(runs(r#"["x..", ".x.", "..x"]"#, "hexagons").is_empty());
}

#[test]
fn the_last_move_is_found_by_comparing_and_a_frame_holds_only_what_changed() {
    let scene = |rows: &str| drawn(&format!(r#"#{{board: ["{rows}"], pieces: #{{x: 0, o: 1}}}}"#)).scene;
    let last = |before: &Scene, rows: &str| {
        let mut after = Drawing { scene: scene(rows), ..Drawing::default() };
        after.scene.follow(before);
        (board_of(&after).marks.last.clone(), after.scene)
    };
    let opening = scene("xo....");
    let (placed, flipped) = last(&opening, "xxx...");
    assert_eq!(placed, [2]);
    assert_eq!(last(&flipped, "xxx...").0, [2], "a pass keeps the mark");
    assert_eq!(last(&opening, ".x....").0, [1], "a capture");
    assert!(last(&scene("......"), "xxxooo").0.is_empty());

    let changes = Change::between(&opening, &flipped);
    assert!(matches!(&changes[..], [Change::Board { squares, .. }] if squares.items.len() == 2));
    let mut replayed = opening;
    changes[0].apply(&mut replayed);
    assert_eq!(replayed, flipped);
}

#[test]
fn cards_are_read_with_or_without_a_suit() {
    let drawing = drawn(r#"#{cards: ["K♠", "10h", "Q", 7, "Ass", ()], seat: 1, marked: [1]}"#);
    let panel = &drawing.scene.panels[0];
    let Body::Tokens(tokens) = &panel.body else { panic!() };
    let card = |rank: &str, suit| Face::Card { rank: rank.to_owned(), suit };
    let expected =
        [card("K", '♠'), card("10", '♥'), card("Q", ' '), card("7", ' '), card("Ass", ' '), Face::CardBack];
    assert!(tokens.iter().map(|token| &token.face).eq(&expected));
    assert_eq!((panel.title.as_str(), tokens[0].caption.tone), ("Seat 1", Tone::Seat(Seat(1))));
    assert_eq!(tokens.iter().position(|token| token.marked), Some(1));
}

#[test]
fn nonsense_is_refused_with_its_path_and_what_is_allowed() {
    let cases = [
        "()",
        "7",
        r#"[#{bord: ["x"], style: "felt"}]"#,
        r#"#{board: ["x"], dice: [1]}"#,
        r#"[#{board: ["x"], style: "chekered"}]"#,
        r#"#{board: ["x"], peices: #{}}"#,
        r#"#{board: "xo."}"#,
        "#{board: [0, 1, 0]}",
        "#{board: [[]]}",
        r#"#{board: ["xo", "x"]}"#,
        "#{board: [[0, [1]]]}",
        r#"#{board: ["abcdefghijklmnopqrstuvwxyz."]}"#,
        r#"#{board: ["x"], pieces: #{x: 2}}"#,
        r#"#{board: ["x"], pieces: #{x: "king"}}"#,
        r#"#{board: ["x"], pieces: #{x: #{shape: "disk"}}}"#,
        r#"#{board: ["x"], moves: "column"}"#,
        r#"#{board: ["x"], moves: [[1, 2]]}"#,
        r#"#{board: ["x"], moves: [[1.5]]}"#,
        r#"#{board: ["x"], marked: [0, 0]}"#,
        r#"#{board: ["x"], marked: [[0, 1]]}"#,
        r#"#{board: ["x"], run: 1}"#,
        r#"["a", [#{dice: [1, 300]}]]"#,
        "#{dice: 4}",
        r#"#{cards: ["king of spades"]}"#,
        r#"#{cards: ["K"], moves: [1, 2]}"#,
        "#{tokens: [|| 1]}",
        "#{tokens: [], marked: [0]}",
        "#{meter: 3}",
        "#{meter: 0.5, max: 1}",
        "#{table: [1, 2]}",
        r#"#{table: #{a: #{text: 1, tone: "red"}}}"#,
        r#"#{text: "a", seat: -1}"#,
        r#"[[[[["deep"]]]]]"#,
        r#"let parts = []; parts.pad(25, "a"); parts"#,
        r#"let parts = []; parts.pad(5, #{board: ["x"]}); parts"#,
        "let none = []; none.pad(200, ()); let parts = []; parts.pad(200, none); parts",
        "let dice = []; dice.pad(100000, 1); #{dice: dice}",
    ];
    let told = cases.map(|code| format!("{code}\n    {}\n", read(&value(code), 2).unwrap_err()));
    insta::assert_snapshot!(told.concat());
}

#[test]
fn a_view_without_a_drawing_is_a_table_and_its_boards() {
    let view =
        r#"#{pot: 3, hands: [["K"], []], rows: [[0, 1, ()], [2, 0, 0], [0, 0, 0]], odds: #{a: #{b: "c"}}}"#;
    let drawing = as_table(&value(view));
    assert_eq!(board_of(&drawing).layout.labels, Labels::None);
    assert_eq!(board_of(&drawing).squares[0].as_ref().unwrap().text, "0");
    let Body::Table(table) = &drawing.scene.panels[1].body else { panic!() };
    let rows: Vec<String> =
        table.rows.iter().map(|row| format!("{} = {}", row[0].text, row[1].text)).collect();
    assert_eq!(rows, [r#"hands = [["K"], []]"#, r#"odds.a = #{b: "c"}"#, "pot = 3"]);
}

#[test]
fn a_view_of_any_size_or_depth_gives_a_small_table() {
    let views = [
        "let deep = []; for i in 0..500 { deep = [deep]; } deep",
        "let wide = #{}; for i in 0..5000 { wide[`key ${i}`] = [i]; } #{a: wide, b: wide}",
        r#"let long = "é"; long.pad(100000, 'é'); let map = #{}; map[long] = [long]; map"#,
    ];
    for view in views {
        let bytes = postcard::to_stdvec(&as_table(&value(view)).scene).unwrap().len();
        assert!((50..4000).contains(&bytes), "{view}: {bytes}");
    }
}

#[test]
fn every_legal_move_can_be_made_by_hand_and_no_other() {
    let names =
        drawn(r#"let rows = []; rows.pad(12, "............"); #{board: rows, moves: "names"}"#).targets;
    let numbers = |count: i64| (0..count).map(Move::Number).collect::<Vec<_>>();
    let cases = [
        (&names[..], words("a1 a10 pass"), 0),
        (&names, words("a1a10 a10a1 a1-b2 a1xc3xe5 a1xc3xa5 a1xc3 e7e8q e7e8n b2nd resign"), 2),
        (&[], words("quit raise roll r ünder 9"), 0),
        (&[], numbers(21), 1),
        (&names, numbers(5000), 3),
    ];
    for (targets, legal, most_picks) in cases {
        let mut found = Vec::new();
        assert_eq!(reachable(targets, &legal, &mut Vec::new(), &mut found), most_picks, "{legal:?}");
        assert!(found.len() == legal.len() && legal.iter().all(|play| found.contains(play)), "{found:?}");
    }
}

#[test]
fn a_moves_key_can_be_guessed() {
    let keys = |drawing: &str, legal: &[Move]| {
        let choices = controls(&drawn(drawing).targets, legal, &[]).choices;
        let shown =
            choices.iter().map(|choice| if let Some(Key::Char(key)) = choice.key { key } else { '-' });
        shown.collect::<String>()
    };
    let numbers = |numbers: &[i64]| numbers.iter().copied().map(Move::Number).collect::<Vec<_>>();
    assert_eq!(keys("[]", &words("roll hold")), "rh");
    assert_eq!(keys("[]", &words("take_1 take_2 go_left go_right pass")), "12lrp");
    assert_eq!([keys("[]", &numbers(&[9, 10, 12])), keys("[]", &numbers(&[12]))], ["9ac", "c"]);
    assert_eq!(keys(r#"#{board: ["...", "...", "..."], moves: "squares"}"#, &numbers(&[2, 8])), "28");
    assert_eq!(keys(r#"#{board: ["....", "....", "...."], moves: "squares"}"#, &numbers(&[1, 11])), "--");
    assert_eq!(keys(r#"#{tokens: [1, 2], moves: ["rock", "paper"]}"#, &words("rock paper")), "rp");
}

#[test]
fn a_move_of_two_squares_is_chosen_square_by_square() {
    let targets = drawn(r#"#{board: ["...", "..."], moves: "names"}"#).targets;
    let legal = words("a1-a2 a1-b2 c1-c2");
    let items = |picks: &[Pick]| {
        let choices = controls(&targets, &legal, picks).choices;
        choices.iter().map(|choice| choice.spot.unwrap().item).collect::<Vec<_>>()
    };
    assert_eq!((items(&[]), items(&[Pick(0)])), (vec![0, 2], vec![3, 4]));
    let second = controls(&targets, &legal, &[Pick(0)]);
    assert_eq!((second.prompt.as_str(), &second.marked[..]), ("From a1, where to?", &[targets[0].spot][..]));
}
