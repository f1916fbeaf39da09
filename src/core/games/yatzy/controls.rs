//! Playing by hand: toggle dice and reroll, or choose a box. A kata's answer is typed.

use super::dice::HAND;
use super::kata::Question;
use super::scene::die_spot;
use super::view::View;
use crate::core::engine::{Choice, Controls, Effect, Key, Pick};

/// Opens the list of boxes. The picks below it toggle the die at that place.
const TO_BOXES: Pick = Pick(HAND as u32);

pub fn offer(view: &View, picks: &[Pick]) -> Controls {
    match view.question {
        Some(question) => type_answer(question, picks),
        None if view.hand.rolls_left == 0 || picks.contains(&TO_BOXES) => choose_box(view),
        None => toggle_dice(view, picks),
    }
}

fn digit_key(digit: u32) -> Key {
    Key::Char(char::from(b'0' + digit as u8))
}

/// The dice kept last time start out selected.
fn toggle_dice(view: &View, picks: &[Pick]) -> Controls {
    let mut controls = Controls { prompt: "Keep which dice?".to_owned(), ..Controls::default() };
    let mut faces = Vec::new();
    for (place, (face, was_kept)) in view.hand.dice.marking(view.hand.kept).enumerate() {
        let toggle = Pick(place as u32);
        let keep = picks.iter().filter(|&&pick| pick == toggle).fold(was_kept, |keep, _| !keep);
        if keep {
            faces.push(face);
            controls.marked.push(die_spot(place));
        }
        let label = format!("{} the {face}", if keep { "release" } else { "keep" });
        let choice = Choice::by_spot(die_spot(place), label, Effect::Pick(toggle));
        controls.choices.push(Choice { key: Some(digit_key(toggle.0 + 1)), ..choice });
    }
    controls.draft = format!("keep({faces:?})");
    controls.choices.push(Choice::by_key(
        Key::Enter,
        "reroll the rest",
        Effect::Play(controls.draft.clone()),
    ));
    controls.choices.push(Choice::by_key(Key::Char('s'), "score a box", Effect::Pick(TO_BOXES)));
    controls
}

fn choose_box(view: &View) -> Controls {
    let choices = view.card.open.iter().map(|category| {
        // A box has the same letter all game.
        let key = Key::Char(char::from(b'a' + category as u8));
        let label = format!("{category} {}", category.points(view.hand.dice));
        Choice::by_key(key, label, Effect::Play(format!("score(\"{category}\")")))
    });
    Controls { prompt: "Score which box?".to_owned(), choices: choices.collect(), ..Controls::default() }
}

fn type_answer(question: Question, digits: &[Pick]) -> Controls {
    // No box is worth more than two digits.
    let typed = digits.iter().take(2).map(|digit| digit.0 % 10).reduce(|tens, ones| tens * 10 + ones);
    let draft = typed.map_or_else(String::new, |points| points.to_string());
    let mut choices = Vec::new();
    if digits.len() < 2 {
        choices.extend((0..10).map(|digit| Choice::by_key(digit_key(digit), "", Effect::Pick(Pick(digit)))));
    }
    choices.extend(typed.map(|_| Choice::by_key(Key::Enter, "answer", Effect::Play(draft.clone()))));
    Controls {
        prompt: format!("Type the points for {}", question.category),
        draft,
        choices,
        marked: Vec::new(),
    }
}
