//! The file and its verification, tried on the fixtures: one match of each game in each format.

use proptest::prelude::*;
use proptest::sample::Index;

use super::file::{FileError, decode, seal, unseal};
use super::verify::Mismatch;
use super::*;
use crate::core::engine::board::Board;
use crate::core::engine::scene::{Body, Text};
use crate::core::engine::{Call, Change, Origin, Seat, Seed, Timeline};
use crate::core::games::GameId;

fn bytes_of(game: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/replays/{game}.replay", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fixture(game: &str) -> Replay {
    Replay::from_bytes(&bytes_of(game)).unwrap()
}

/// A fixture's match in today's words and pictures.
fn current(game: &str) -> Replay {
    let replay = fixture(game);
    Replay { record: replay.rerun().unwrap(), ..replay }
}

fn frames(replay: &mut Replay) -> &mut Vec<Frame> {
    &mut replay.record.recording.as_mut().unwrap().frames
}

fn first_call(replay: &mut Replay, frame: usize) -> &mut Call {
    &mut frames(replay)[frame].calls[0]
}

/// Keeps the stored types frozen, whatever the compression does.
#[test]
fn every_game_has_a_fixture_of_format_1_that_is_stored_again_byte_for_byte() {
    for game in GameId::BUILT_IN.iter().map(|game| game.name()) {
        let (format, contents) = unseal(&bytes_of(game)).unwrap();
        let replay = decode(format, &contents).unwrap();
        assert_eq!((format, replay.setting.game.as_str()), (1, game));
        assert!(unseal(&replay.to_bytes().unwrap()).unwrap().1.starts_with(&contents), "{game}");
    }
}

/// The pictures may improve; the stored types, the rules and the random streams may not change.
#[test]
fn every_game_has_a_fixture_of_format_2_that_is_stored_again_byte_for_byte() {
    for game in GameId::BUILT_IN.iter().map(|game| game.name()) {
        let bytes = bytes_of(&format!("format-2/{game}"));
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!((unseal(&bytes).unwrap().0, replay.setting.game.as_str()), (2, game));
        assert!(
            unseal(&replay.to_bytes().unwrap()).unwrap().1.starts_with(&unseal(&bytes).unwrap().1),
            "{game}"
        );
        assert!(
            replay.goal.is_some() && replay.frames().iter().any(|frame| !frame.cues.is_empty()),
            "{game}"
        );
        let verdict = replay.verify();
        assert!(matches!(verdict, Ok(()) | Err(Mismatch::Differs { result_holds: true, .. })), "{verdict:?}");
    }
}

/// The fixture of a pack's own game has two boards, with several kinds of piece and every kind of mark.
#[test]
fn every_game_has_a_fixture_of_format_3_that_is_stored_again_byte_for_byte() {
    for game in GameId::ALL.iter().map(|game| game.name()) {
        let bytes = bytes_of(&format!("format-3/{game}"));
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!((unseal(&bytes).unwrap().0, replay.setting.game.as_str()), (3, game));
        assert!(unseal(&replay.to_bytes().unwrap()) == unseal(&bytes), "{game}");
        let cost = replay.record.cost.unwrap();
        let costliest_turn = replay.record.calls().filter_map(|call| call.ops).max().unwrap();
        assert!(
            0 < costliest_turn && costliest_turn <= cost.ops && cost.peak_ops <= cost.turn_limit,
            "{game}"
        );
    }
}

#[test]
fn a_board_that_no_match_leaves_is_refused() {
    let damages: [fn(&mut Board); 3] = [
        |board| board.layout.width = 0,
        |board| board.squares.push(None),
        |board| board.marks.last.push(board.squares.len()),
    ];
    for damage in damages {
        let mut replay = fixture("format-3/custom");
        let Change::Scene(scene) = &mut frames(&mut replay)[0].changes[0] else { panic!() };
        let Body::Board(board) = &mut scene.panels[0].body else { panic!() };
        damage(board);
        assert!(matches!(Replay::from_bytes(&replay.to_bytes().unwrap()), Err(FileError::Unsound(_))));
    }
}

#[test]
fn format_1_opens_with_todays_pictures_and_all_else_as_it_was() {
    for game in GameId::BUILT_IN.iter().map(|game| game.name()) {
        let mut stored = decode(1, &unseal(&bytes_of(game)).unwrap().1).unwrap();
        let mut opened = fixture(game);
        assert_eq!(opened.verify(), Ok(()), "{game}");
        assert!(opened.frames().iter().any(|frame| !frame.cues.is_empty()), "{game}");
        assert_eq!(Replay::from_bytes(&opened.to_bytes().unwrap()).as_ref(), Ok(&opened));
        for frame in frames(&mut stored).iter_mut().chain(frames(&mut opened)) {
            (frame.changes, frame.cues) = (Vec::new(), Vec::new());
        }
        assert_eq!(opened, stored);
    }
}

#[test]
fn a_match_that_the_rules_do_not_repeat_keeps_its_own_pictures() {
    let mut stored = decode(1, &unseal(&bytes_of("duel")).unwrap().1).unwrap();
    stored.record.standings[0].score = -7;
    let mut opened = stored.clone();
    opened.redraw();
    assert_eq!(opened, stored);
    assert!(opened.verify().unwrap_err().to_string().contains("with score -7"));
}

#[test]
fn verify_names_the_first_difference() {
    type Edit = fn(&mut Replay);
    let cases: &[(Edit, &str)] = &[
        (|replay| replay.record.standings[0].score = -7, "with score -7\" in the replay, but \""),
        (|replay| replay.record.rounds = 99, "the match's length is \"99 rounds\" in the replay"),
        (|replay| replay.record.seed = Seed(12_345), "before the first round, "),
        (|replay| first_call(replay, 1).action = Some("keep 1 1 2 2 3 3".into()), "3 3`, which is refused: "),
        (|replay| first_call(replay, 1).action = None, "plays nothing, which is refused"),
        (|replay| first_call(replay, 1).faulted = true, "which the rules allow"),
        (|replay| first_call(replay, 1).sight = Some("all".into()), "sees is \"all\" in the replay"),
        (|replay| first_call(replay, 1).decision = "build".into(), "for `build`, but the rules ask"),
        (|replay| frames(replay)[1].round = 4, "in round 4, the rules are in round 1"),
        (|replay| frames(replay)[1].events = vec![Text::plain("Luck")], "in round 1, the log is \"Luck\""),
        (
            |replay| frames(replay)[1].changes.clear(),
            "shows something other than the rules do; the result is",
        ),
        (|replay| frames(replay)[1].cues.clear(), "the animation shows something other than the rules do"),
        (|replay| frames(replay).extend_from_within(1..2), "the replay goes on, but the match is over"),
        (|replay| frames(replay).truncate(1), "in round 1, the match goes on, but the replay is over"),
        (|replay| replay.setting.game = "chess".into(), "this rhaid has no game called \"chess\""),
        (|replay| replay.setting.setup = r#"{"dice": 6}"#.into(), "unknown field `dice`"),
        (|replay| replay.setting.terms.max_rounds = Some(u32::MAX), "must be from 1 to 100,000"),
        (|replay| replay.setting.terms.extras = vec!["shoot".into()], "no extra called \"shoot\""),
        (|replay| replay.record.standings = vec![replay.record.standing().clone(); 99], "not for 99 players"),
    ];
    let sound = current("yatzy");
    for (edit, expected) in cases {
        let mut replay = sound.clone();
        edit(&mut replay);
        let found = replay.verify().expect_err(expected).to_string();
        assert!(found.contains(expected), "{found:?} lacks {expected:?}");
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let bytes = bytes_of("duel");
    for place in 0..bytes.len() {
        assert_eq!(Replay::from_bytes(&bytes[..place]), Err(FileError::Cut(place)));
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        let expected = match place {
            0..=11 => FileError::NotAReplay,
            13 => FileError::Newer(0x11),
            14 => FileError::Newer(0x1001),
            _ => FileError::Altered,
        };
        assert_eq!(Replay::from_bytes(&changed), Err(expected), "byte {place}");
    }
    assert_eq!(Replay::from_bytes(&[&bytes[..], b"\n"].concat()), Err(FileError::Altered));
}

#[test]
fn a_small_file_can_not_unpack_without_end() {
    // A fixed-code block of nothing but copies, which is quicker to write than to deflate.
    let copies = [0x05, 0xa3, 0x60, 0x14, 0x8c, 0x82, 0x51, 0x30, 0x0a, 0x46, 0xc1, 0x28, 0x18];
    let packed = [&[0x63, 0x18][..], &copies.repeat(70_000)].concat();
    assert_eq!(Replay::from_bytes(&file::with_header(&packed)), Err(FileError::TooLarge));
}

#[test]
fn contents_that_no_match_leaves_are_refused() {
    type Edit = fn(&mut Replay);
    let cases: &[(Edit, &str)] = &[
        (|replay| replay.record.viewer = Seat(2), "its players do not fit its seats"),
        (|replay| replay.players.clear(), "its players do not fit its seats"),
        (|replay| frames(replay).clear(), "it has no opening position"),
        (
            |replay| first_call(replay, 1).origin = Some(Origin { file: 9, line: 1, column: 1 }),
            "a file of its script is missing",
        ),
        (
            |replay| {
                let Change::Scene(scene) = &mut frames(replay)[0].changes[0] else { panic!() };
                let Body::Hexes(hexes) = &mut scene.panels[0].body else { panic!() };
                hexes[0].q = i32::MIN;
            },
            "a hex is off the board or overfull",
        ),
    ];
    for (edit, why) in cases {
        let mut replay = fixture("hex");
        edit(&mut replay);
        assert_eq!(Replay::from_bytes(&replay.to_bytes().unwrap()), Err(FileError::Unsound(why)));
    }
}

#[test]
fn previews_of_this_stop_at_their_limit_with_a_note() {
    let mut replay = fixture("yatzy");
    for frame in frames(&mut replay) {
        frame.calls[0].memory = Some("x".repeat(MEMORY_BYTES / 4));
    }
    cut_memory(&mut replay.record);
    let kept: Vec<usize> =
        replay.record.calls().filter_map(|call| Some(call.memory.as_ref()?.len())).collect();
    assert_eq!(kept, [MEMORY_BYTES / 4, MEMORY_BYTES / 4, MEMORY_BYTES / 4, MEMORY_CUT.len()]);
}

/// The checksum is made to fit, so that the damage reaches everything behind it.
#[test]
fn damaged_contents_never_panic() {
    let contents: Vec<Vec<u8>> = GameId::BUILT_IN
        .iter()
        .map(|game| unseal(&fixture(game.name()).to_bytes().unwrap()).unwrap().1)
        .collect();
    let damage =
        (any::<Index>(), prop::collection::vec((any::<Index>(), prop_oneof![0..4u8, any::<u8>()]), 1..3));
    let (tried, opened) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(crate::testing::seeded(400), |((game, edits) in damage)| {
        let mut contents = game.get(&contents).clone();
        for (place, byte) in edits {
            *place.get_mut(&mut contents) = byte;
        }
        tried.set(tried.get() + 1);
        if let Ok(replay) = Replay::from_bytes(&seal(&contents)) {
            opened.set(opened.get() + 1);
            replay.transcript();
            let _ = replay.verify();
            MatchData::new(&replay, Source::Shown);
            MatchData::for_spectators(&replay);
            Timeline::new(replay.record.recording.unwrap()).scene(usize::MAX);
        }
    });
    assert!((10..90).contains(&(100 * opened.get() / tried.get())), "{opened:?} of {tried:?} opened");
}
