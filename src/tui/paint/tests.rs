use super::*;
use crate::core::engine::Word;
use crate::core::engine::board::{Board, BoardStyle, Counter, Labels, Layout, Marks};
use crate::core::engine::scene::{
    Face, Gauge, Grid, Hex, Meter, Piece, Square, Stack, Symbol, Table, Text, Token, Tone,
};

fn painted(body: Body, viewpoint: &Viewpoint, width: usize, height: usize) -> String {
    let lines = scene(&Scene { panels: vec![Panel::main("", body)] }, viewpoint, Room { width, height });
    lines.iter().map(|line| line.to_string().trim_end().to_owned() + "\n").collect()
}

fn hall(size: usize, focus: Square) -> Body {
    let warrior = Symbol::new('@', "warrior", Tone::Seat(Seat(0)));
    Body::Grid(Grid {
        terrain: vec![".".repeat(size); size].into(),
        pieces: vec![Piece {
            square: focus,
            symbol: warrior,
            health: Some(Gauge { value: 4, max: 10 }),
            badge: None,
        }],
        lit: vec![Square { x: focus.x + 1, ..focus }],
        focus,
    })
}

fn board(radius: i32) -> Body {
    let places = (-radius..=radius).flat_map(|r| (-radius..=radius).map(move |q| (q, r)));
    let places = places.filter(|(q, r)| (q + r).abs() <= radius);
    let hex = |(index, (q, r)): (usize, (i32, i32))| Hex {
        q,
        r,
        label: index.to_string(),
        owner: (index < 2).then_some(Seat(index)),
        stacks: Vec::from_iter(
            (index < 2).then(|| Stack { symbol: Symbol::new('s', "", Tone::Plain), count: 10 }),
        ),
        feature: (index == 3).then(|| Symbol::new('$', "gold", Tone::Treasure)),
        marked: false,
    };
    Body::Hexes(places.enumerate().map(hex).collect())
}

/// Seat 0 has a run along row 0, and seat 1 made the last move.
fn squares(style: BoardStyle, labels: Labels, side: usize) -> Body {
    let piece = |seat| Counter {
        owner: Some(seat),
        shape: style.shape_of(seat),
        text: String::new(),
        name: String::new(),
    };
    let owners = (0..side * side).map(|square| (square < 5).then_some(Seat(square / 3)));
    Body::Board(Board {
        layout: Layout { style, width: side, upwards: style == BoardStyle::Frame, labels, seats: 2 },
        squares: owners.map(|owner| owner.map(piece)).collect(),
        marks: Marks { last: vec![4], runs: vec![vec![0, 1, 2]], marked: Vec::new() },
    })
}

fn tokens() -> Body {
    let faces = [Face::Die { pips: 5 }, Face::Card { rank: "10".into(), suit: '♥' }, Face::CardBack];
    let token = |face: Face| Token { marked: face == Face::CardBack, face, caption: Text::plain("kept") };
    Body::Tokens(faces.map(token).into())
}

fn card(rows: usize) -> Body {
    let rows = (0..rows).map(|row| vec![Text::plain(format!("box {row}")), Text::plain(row * 3)]).collect();
    Body::Table(Table { header: vec![Text::plain("name"), Text::plain("pts")], rows })
}

#[test]
fn a_die_with_no_pattern_of_pips_shows_its_number() {
    let die = |face| Token { face, caption: Text::default(), marked: false };
    let dice = Body::Tokens(vec![die(Face::Die { pips: 20 }), die(Face::DieBack)]);
    let picture = painted(dice, &Viewpoint::default(), 40, 10);
    assert!(picture.contains("20") && picture.contains('?') && !picture.contains('●'), "{picture}");
}

#[test]
fn each_body_has_a_roomy_form_and_a_tight_one() {
    let bodies = [hall(2, Square::default()), board(1), tokens(), card(7)];
    let forms =
        |body: Body| [(44, 10), (30, 5)].map(|(w, h)| painted(body.clone(), &Viewpoint::default(), w, h));
    insta::assert_snapshot!(bodies.map(forms).concat().join("\n"));
}

#[test]
fn each_style_of_board_can_be_read_without_colour() {
    let forms = |&style: &BoardStyle| {
        let labels = match style {
            BoardStyle::Frame => Labels::Columns,
            BoardStyle::Lines => Labels::Squares,
            BoardStyle::Plain => Labels::None,
            _ => Labels::Names,
        };
        [13, 6].map(|height| painted(squares(style, labels, 3), &Viewpoint::default(), 30, height)).join("\n")
    };
    insta::assert_snapshot!(BoardStyle::ALL.iter().map(forms).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_click_finds_what_is_painted_under_it() {
    let room = Room { width: 70, height: 14 };
    let cases = [
        (squares(BoardStyle::Lines, Labels::Squares, 3), "7", 7),
        (squares(BoardStyle::Frame, Labels::Columns, 4), "3", 19),
        (squares(BoardStyle::Felt, Labels::Squares, 26), "55", 55),
        (board(1), "5", 5),
        (tokens(), "♥", 1),
        (card(7), "box 4", 4),
    ];
    for (body, text, item) in cases {
        let both = Scene { panels: vec![Panel::side("", card(0)), Panel::main("title", body)] };
        let lines = scene(&both, &Viewpoint::default(), room).into_iter().map(|line| line.to_string());
        let column = |line: &str| Some(line[..line.find(text)?].chars().count());
        let at = lines.enumerate().find_map(|(y, line)| Some((column(&line)?, y))).unwrap();
        assert_eq!(spot_at(&both, &Viewpoint::default(), room, at), Some(Spot { panel: 1, item }), "{text}");
        assert_eq!(spot_at(&both, &Viewpoint::default(), room, (at.0, 0)), None, "{text}");
    }
}

#[test]
fn what_is_too_large_scrolls_to_its_focus() {
    let map = painted(hall(256, Square { x: 200, y: 130 }), &Viewpoint::default(), 30, 7);
    assert!(["@", "◂", "▸", "▴", "▾"].iter().all(|sign| map.contains(sign)), "{map}");
    let pointing_at = |item| Viewpoint { cursor: Some(Spot { panel: 0, item }), ..Viewpoint::default() };
    let corner = painted(board(12), &pointing_at(468), 50, 12);
    assert!(corner.contains("[468]") && corner.contains("part of the board"), "{corner}");
    let mut labels = corner.split_whitespace().filter_map(|word| word.parse::<usize>().ok());
    assert!(labels.all(|label| label > 200), "no label is cut short:\n{corner}");
    let far = painted(squares(BoardStyle::Felt, Labels::Squares, 26), &pointing_at(675), 40, 8);
    assert!(far.contains("[675") && far.contains("part of the board"), "{far}");
    assert!(painted(card(90), &pointing_at(71), 20, 6).contains("box 71"));
}

#[test]
fn no_scene_spills_out_of_any_room() {
    let meter = |value, max| {
        Body::Meter(Meter { gauge: Gauge { value, max }, tone: Tone::Good, note: "\x1b[2J".into() })
    };
    let far = Hex {
        q: i32::MAX,
        r: i32::MIN,
        label: "迷".into(),
        owner: None,
        stacks: vec![],
        feature: None,
        marked: true,
    };
    let bodies = [
        hall(9, Square { x: 300, y: 0 }),
        hall(0, Square::default()),
        board(2),
        Body::Hexes(vec![far.clone(), Hex { q: i32::MIN, r: i32::MAX, ..far }]),
        squares(BoardStyle::Lines, Labels::Names, 3),
        squares(BoardStyle::Hexagons, Labels::Squares, 26),
        tokens(),
        card(0),
        card(20),
        meter(i64::MAX, i64::MIN),
    ];
    for body in bodies {
        let both = Scene { panels: vec![Panel::main("title", body.clone()), Panel::side("", body)] };
        for (width, height) in
            [0, 1, 2, 9, 60, 200].into_iter().flat_map(|w| [0, 1, 2, 3, 12].map(|h| (w, h)))
        {
            let lines = scene(&both, &Viewpoint::default(), Room { width, height });
            assert!(lines.len() <= height);
            assert!(
                lines.iter().all(|line| line.width() <= width.max(1) && !line.to_string().contains('\x1b'))
            );
        }
    }
}
