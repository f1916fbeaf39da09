//! Yatzy's names in Rhai.

use rhai::{Array, Dynamic, Map, NativeCallContext};

use super::Yatzy;
use super::action::Action;
use super::card::Card;
use super::dice::{Dice, HAND};
use super::kata::POINTS;
use super::scoring::{Boxes, Category};
use super::view::{Rival, View};
use crate::core::engine::{Chosen, Decision, Withheld, Word};
use crate::core::script::{Api, NotAnAction, ScriptResult, Scripted, built, charge, permit, word};
use crate::core::text;

/// The helpers that would answer a kata for the script.
pub const KATA_WITHHOLDS: [Withheld; 2] = [
    Withheld { name: "score_of", message: "is off in a kata; work the points out from the dice yourself" },
    Withheld {
        name: "counts",
        message: "is off in a kata; count the faces yourself, with a loop over the dice",
    },
];

impl Scripted for Yatzy {
    const EXAMPLE_ACTION: &'static str = "score(me.open[0])";

    fn declare(api: &mut Api) {
        api.decision(
            Decision::TURN,
            "Called after every roll. Returns `keep(faces)` to roll again, or `score(box)`.",
        );
        api.decision(
            POINTS,
            "Called in a kata, in place of `turn`. Returns what the five dice, in any order, are worth in the box.",
        );
        api.words::<Category>();
        actions(api);
        me(api);
        rival(api);
        helpers(api);
    }

    fn arguments(decision: Decision, view: View) -> Vec<Dynamic> {
        match view.question {
            Some(question) if decision == POINTS => {
                vec![question.category.name().into(), numbers(question.faces).into()]
            }
            _ => vec![Dynamic::from(view)],
        }
    }

    fn action(decision: Decision, value: Dynamic) -> Result<Chosen<Action>, NotAnAction> {
        if decision != POINTS {
            return value.try_cast_result().map_err(NotAnAction::Value);
        }
        let points = value.as_int().map_err(|_| {
            NotAnAction::Other(format!(
                "`points` returned {}; return a whole number, and 0 for dice that don't fit the box",
                described(&value)
            ))
        })?;
        Ok(Chosen { action: Action::Points(points), origin: None })
    }
}

fn actions(api: &mut Api) {
    api.action_type::<Action>("action", "What `turn` returns.");
    api.declare(
        "keep(faces: [int]) -> action",
        "Keeps the dice with these faces and rerolls the others; `keep([])` rerolls all five. Illegal with no roll left, or for dice that you don't hold.",
        "if me.rolls_left > 0 { return keep(me.dice.filter(|die| die == 6)); }",
    )
    .function(|context: NativeCallContext<'_>, faces: Array| -> ScriptResult<Chosen<Action>> {
        Ok(built(&context, Action::Keep(read_dice("keep", &faces)?)))
    });
    api.declare(
        "score(box: box) -> action",
        "Writes the dice into an open box, for 0 if they don't fit it, and ends your round. You need not use your rerolls first.",
        "if \"chance\" in me.open { return score(\"chance\"); }",
    )
    .function(|context: NativeCallContext<'_>, name: &str| -> ScriptResult<Chosen<Action>> {
        Ok(built(&context, Action::Score(word(name)?)))
    });
}

fn me(api: &mut Api) {
    api.value_type::<View>("me", "Your dice and everyone's scorecard.");
    api.declare("me.dice -> [int]", "Your five dice, lowest first.", "let highest = me.dice[-1];")
        .property(|me: &View| numbers(me.hand.dice.faces()));
    api.declare(
        "me.rolls_left -> int",
        "The rerolls left in this round: 2, 1 or 0.",
        "if me.rolls_left > 0 { return keep([]); }",
    )
    .property(|me: &View| i64::from(me.hand.rolls_left));
    api.declare(
        "me.open -> [box]",
        "The boxes that you have yet to fill, in the order of `BOXES`.",
        "for box in me.open { print(box); }",
    )
    .property(|me: &View| names(me.card.open));
    api.declare(
        "me.card -> map",
        "The points in each box that you have filled. An open box is not in the map.",
        "let sixes = me.card.sixes ?? 0;",
    )
    .property(|me: &View| filled(&me.card));
    api.declare(
        "me.upper -> int",
        "Your points in `ones` to `sixes`. At 63 you earn a bonus of 50.",
        "let missing = 63 - me.upper;",
    )
    .property(|me: &View| i64::from(me.card.upper()));
    api.declare(
        "me.total -> int",
        "Your points so far, with the bonus once it is earned.",
        "print(me.total);",
    )
    .property(|me: &View| me.card.total());
    api.declare(
        "me.rivals -> [rival]",
        "The other players, in seat order. Empty when you play alone.",
        "let mine = me.total; let behind = me.rivals.some(|rival| rival.total > mine);",
    )
    .property(|me: &View| me.rivals.iter().copied().map(Dynamic::from).collect::<Array>());
    api.declare(
        "me.round -> int",
        "The round, from 1. Each round fills one box.",
        "let opening = me.round == 1;",
    )
    .property(|me: &View| i64::from(me.round));
}

fn rival(api: &mut Api) {
    api.value_type::<Rival>("rival", "Another player's scorecard.");
    api.declare(
        "rival.card -> map",
        "The points in each box that the rival has filled.",
        "for rival in me.rivals { print(rival.card); }",
    )
    .property(|rival: &Rival| filled(&rival.0));
    api.declare(
        "rival.total -> int",
        "The rival's points so far, with the bonus once it is earned.",
        "for rival in me.rivals { print(rival.total - me.total); }",
    )
    .property(|rival: &Rival| rival.0.total());
}

fn helpers(api: &mut Api) {
    api.declare(
        "BOXES -> [box]",
        "All fifteen boxes in the card's order. The first six, `ones` to `sixes`, are the upper section.",
        "let face = BOXES.index_of(\"fours\") + 1;",
    )
    .constant(names(Boxes::FULL_CARD));
    api.declare(
        "score_of(box: box, dice: [int]) -> int",
        "What five dice, in any order, are worth in a box. Off in a kata.",
        "let points = score_of(\"one_pair\", me.dice);",
    )
    .function(|name: &str, faces: Array| -> ScriptResult<i64> {
        permit("score_of")?;
        let (category, dice) = (word::<Category>(name)?, read_dice("score_of", &faces)?);
        match dice.len() {
            HAND => Ok(category.points(dice).into()),
            given => Err(format!(
                "`score_of` needs all five dice, but got {given}; pass a whole roll, such as `me.dice`"
            )
            .into()),
        }
    });
    api.declare(
        "counts(dice: [int]) -> [[int]]",
        "A `[face, count]` pair for each face shown: the commonest first, and the higher face first on a tie. Off in a kata.",
        "let commonest = counts(me.dice)[0][0];",
    )
    .function(|faces: &mut Array| -> ScriptResult<Array> {
        permit("counts")?;
        let dice = read_dice("counts", faces)?;
        Ok(dice.by_frequency().into_iter().map(|face| numbers([face, dice.count(face)]).into()).collect())
    });
}

fn read_dice(function: &str, faces: &[Dynamic]) -> ScriptResult<Dice> {
    charge(faces.len())?;
    let dice = match faces.iter().find(|face| !face.is_int()) {
        Some(stray) => {
            Err(format!("the list holds {}; give whole numbers, such as [6, 6]", described(stray)))
        }
        None => Dice::read(faces.iter().filter_map(|face| face.as_int().ok())),
    };
    dice.map_err(|why| format!("`{function}` can't read these dice: {why}").into())
}

/// A value that should have been a whole number, without printing anything large.
fn described(value: &Dynamic) -> String {
    match value.as_immutable_string_ref() {
        Ok(string) => format!("the text {:?}", text::shortened(&string, 40)),
        _ if value.is_float() || value.is_bool() || value.is_unit() || value.is_char() => {
            format!("{value:?}")
        }
        _ if value.is_array() => "an array".to_owned(),
        _ if value.is_map() => "a map".to_owned(),
        _ if value.is::<Chosen<Action>>() => "an action".to_owned(),
        _ => "something that is not a number".to_owned(),
    }
}

fn numbers(values: impl IntoIterator<Item = u8>) -> Array {
    values.into_iter().map(|value| i64::from(value).into()).collect()
}

fn names(boxes: Boxes) -> Array {
    boxes.iter().map(|category| category.name().into()).collect()
}

fn filled(card: &Card) -> Map {
    card.filled().map(|(category, points)| (category.name().into(), i64::from(points).into())).collect()
}
