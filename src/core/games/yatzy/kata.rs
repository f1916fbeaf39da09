//! The scoring exercise: what is this roll worth in this box?

use std::fmt;
use std::rc::Rc;

use super::action::Action;
use super::dice::{Dice, HAND};
use super::scoring::Category;
use crate::core::engine::scene::Tone;
use crate::core::engine::{Decision, Log, Outcome, Random, Reason, Seed, Standing};
use crate::core::text;

pub const POINTS: Decision = Decision { name: "points", parameters: &["box", "dice"], optional: false };

/// Every roll for the first box, then for the next.
#[derive(Clone, Debug)]
pub struct Quiz {
    pub boxes: Rc<[Category]>,
    rolls: Rc<[[u8; HAND]]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub category: Category,
    pub faces: [u8; HAND],
}

impl Quiz {
    /// The order is the same on every seed, so that luck has no say in a verdict.
    pub fn new(boxes: Vec<Category>) -> Self {
        let mut random = Random::for_game(Seed(0));
        let mut rolls: Vec<_> = Dice::all(HAND).into_iter().map(|dice| jumbled(dice, &mut random)).collect();
        random.shuffle(&mut rolls);
        Self { boxes: boxes.into(), rolls: rolls.into() }
    }

    pub fn len(&self) -> usize {
        self.boxes.len() * self.per_box()
    }

    pub fn per_box(&self) -> usize {
        self.rolls.len()
    }

    fn question(&self, index: usize) -> Question {
        Question { category: self.boxes[index / self.per_box()], faces: self.rolls[index % self.per_box()] }
    }
}

/// Never in order, up or down, unless the roll has no other way to lie.
fn jumbled(dice: Dice, random: &mut Random) -> [u8; HAND] {
    let mut faces = [0; HAND];
    faces.iter_mut().zip(dice.faces()).for_each(|(slot, face)| *slot = face);
    let mixed = faces[0] != faces[HAND - 1];
    while mixed && (faces.is_sorted() || faces.iter().rev().is_sorted()) {
        random.shuffle(&mut faces);
    }
    faces
}

impl Question {
    pub fn dice(self) -> Dice {
        self.faces.into_iter().collect()
    }

    pub fn solution(self) -> i64 {
        self.category.points(self.dice()).into()
    }
}

/// As the call that asks it.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "points(\"{}\", {:?})", self.category, self.faces)
    }
}

#[derive(Clone, Debug)]
pub struct Kata {
    pub quiz: Quiz,
    /// How many questions the round limit allows.
    limit: usize,
    pub right: usize,
    pub wrong_answer: Option<i64>,
}

impl Kata {
    pub fn new(quiz: Quiz, max_rounds: u32) -> Self {
        Self { limit: quiz.len().min(max_rounds as usize), quiz, right: 0, wrong_answer: None }
    }

    pub fn is_over(&self) -> bool {
        self.wrong_answer.is_some() || self.right == self.limit
    }

    pub fn round(&self) -> u32 {
        self.limit.min(self.right + 1) as u32
    }

    /// The one to answer next; once the kata is over, the last one asked.
    pub fn question(&self) -> Question {
        self.quiz.question(self.round().saturating_sub(1) as usize)
    }

    pub fn check(action: Action) -> Result<(), String> {
        match action {
            Action::Points(_) => Ok(()),
            _ => Err(format!("a kata has no `{action}`; answer with the points, as a whole number")),
        }
    }

    pub fn answer(&mut self, points: i64, log: &mut Log) {
        let question = self.question();
        if points == question.solution() {
            self.right += 1;
            log.say(Tone::Good, || format!("{question} is {points}: right."));
        } else {
            self.wrong_answer = Some(points);
            log.say(Tone::Bad, || format!("{}.", correction(question, points)));
        }
    }

    pub fn standing(&self) -> Standing {
        let (outcome, reason) = match self.wrong_answer {
            Some(_) => (Outcome::Loss, Reason::new("wrong_answer")),
            None if self.right == self.quiz.len() => (Outcome::Win, super::FINISHED),
            None => (Outcome::Loss, Reason::ROUND_LIMIT),
        };
        Standing { outcome, reason, score: self.right as i64 }
    }

    pub fn explain(&self) -> String {
        match self.wrong_answer {
            Some(points) => correction(self.question(), points),
            None => format!(
                "the round limit came after {} of {}",
                self.right,
                text::count(self.quiz.len(), "question")
            ),
        }
    }
}

fn correction(question: Question, answer: i64) -> String {
    format!("{question} returned {answer}, but the right answer is {}", question.solution())
}
