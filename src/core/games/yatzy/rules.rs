//! A game of Yatzy: each round, every seat in turn rolls and fills one box.

use super::action::Action;
use super::card::Card;
use super::dice::{Dice, HAND};
use super::scoring::{BONUS, Boxes, Category};
use crate::core::engine::scene::Tone;
use crate::core::engine::{Log, Outcome, Random, Reason, Seat, Seed, Standing};
use crate::core::text;

pub const REROLLS: u8 = 2;

/// One player's dice in one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    pub dice: Dice,
    /// Those of `dice` that the last reroll left alone.
    pub kept: Dice,
    pub rolls_left: u8,
}

/// One seat's card and dice.
#[derive(Clone, Debug)]
pub struct Player {
    pub card: Card,
    pub hand: Hand,
    /// The box filled last, and the dice that filled it.
    pub last_score: Option<(Category, Dice)>,
    pub dropped_out: bool,
    random: Random,
    /// This round's throws, by the rolls left after each. All are drawn when the round starts, used
    /// or not, so that no choice shifts later dice and two scripts on one seed share their luck.
    throws: [[u8; HAND]; REROLLS as usize + 1],
}

impl Player {
    pub fn new(boxes: Boxes, seed: Seed, seat: Seat) -> Self {
        let mut player = Self {
            card: Card::new(boxes),
            hand: Hand::default(),
            last_score: None,
            dropped_out: false,
            random: Random::for_game_part(seed, seat.0 as u64),
            throws: Default::default(),
        };
        player.begin_round();
        player
    }

    pub fn check(&self, action: Action) -> Result<(), String> {
        let Hand { dice, rolls_left, .. } = self.hand;
        let open = || text::list(self.card.open.iter().map(|category| format!("\"{category}\"")), "or");
        match action {
            Action::Keep(_) if rolls_left == 0 => Err(format!(
                "`{action}` needs a reroll, and none is left; when `me.rolls_left` is 0, `score` a box: {}",
                open()
            )),
            Action::Keep(kept) if !dice.contains(kept) => Err(format!(
                "`{action}` names dice that you don't hold; keep some of {dice}, by their faces and not their places"
            )),
            Action::Score(category) if !self.card.boxes.contains(category) => {
                Err(format!("this level's card has no box \"{category}\"; choose from `me.open`: {}", open()))
            }
            Action::Score(category) if !self.card.open.contains(category) => {
                Err(format!("the box \"{category}\" is already filled; choose from `me.open`: {}", open()))
            }
            Action::Points(_) => {
                Err("a number answers only a kata; use `keep(faces)` or `score(box)`".to_owned())
            }
            Action::Keep(_) | Action::Score(_) => Ok(()),
        }
    }

    /// Carries out a checked action.
    pub fn play(&mut self, action: Action) {
        match action {
            Action::Keep(kept) => self.throw(kept, self.hand.rolls_left - 1),
            Action::Score(category) => {
                self.card.fill(category, self.hand.dice);
                self.last_score = Some((category, self.hand.dice));
                if !self.card.open.is_empty() {
                    self.begin_round();
                }
            }
            Action::Points(_) => {}
        }
    }

    fn begin_round(&mut self) {
        self.throws.as_flattened_mut().fill_with(|| self.random.between(1, 6) as u8);
        self.throw(Dice::default(), REROLLS);
    }

    fn throw(&mut self, kept: Dice, rolls_left: u8) {
        let fresh = &self.throws[usize::from(rolls_left)][kept.len()..];
        self.hand = Hand { dice: fresh.iter().copied().fold(kept, Dice::with), kept, rolls_left };
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub players: Vec<Player>,
    /// Whose turn it is; once the game is over, whose it was last.
    pub to_play: Seat,
    pub round: u32,
    pub last_round: u32,
    pub is_over: bool,
    /// The seat whose action was the last one, if that filled a box.
    pub just_scored: Option<Seat>,
}

impl Table {
    pub fn new(boxes: Boxes, seats: usize, seed: Seed, max_rounds: u32) -> Self {
        let last_round = max_rounds.min(boxes.len() as u32);
        Self {
            players: Seat::all(seats).map(|seat| Player::new(boxes, seed, seat)).collect(),
            to_play: Seat(0),
            round: last_round.min(1),
            last_round,
            is_over: last_round == 0,
            just_scored: None,
        }
    }

    pub fn player(&self) -> &Player {
        &self.players[self.to_play.0]
    }

    pub fn is_solitaire(&self) -> bool {
        self.players.len() == 1
    }

    /// Carries out a checked action of the seat to play.
    pub fn play(&mut self, action: Action, log: &mut Log) {
        let (card, hand) = (self.player().card, self.player().hand);
        self.players[self.to_play.0].play(action);
        self.just_scored = matches!(action, Action::Score(_)).then_some(self.to_play);
        let Action::Score(category) = action else {
            let Hand { dice, kept, .. } = self.player().hand;
            return self.narrate(log, Tone::Plain, || match kept.len() {
                0 => format!("rerolls all of {}: {dice}", hand.dice),
                HAND => format!("keeps all of {dice}"),
                _ => format!("keeps {kept} of {} and rerolls: {dice}", hand.dice),
            });
        };
        match category.points(hand.dice) {
            0 => self.narrate(log, Tone::Bad, || format!("crosses out {category} with {}", hand.dice)),
            points => {
                self.narrate(log, Tone::Good, || format!("scores {} as {category}: {points}", hand.dice))
            }
        }
        if self.player().card.has_bonus() && !card.has_bonus() {
            self.narrate(log, Tone::Treasure, || format!("earns the bonus: {BONUS}"));
        }
        self.pass_the_dice(log);
    }

    pub fn drop_out(&mut self, seat: Seat, log: &mut Log) {
        self.players[seat.0].dropped_out = true;
        self.just_scored = None;
        if seat == self.to_play {
            self.pass_the_dice(log);
        }
    }

    pub fn standing(&self, seat: Seat) -> Standing {
        let card = self.players[seat.0].card;
        let finished = card.open.is_empty();
        let score = card.total();
        let outcome = match self.best_rival(seat) {
            Some((_, best)) if best > score => Outcome::Loss,
            Some((_, best)) if best == score => Outcome::Draw,
            None if !finished => Outcome::Loss,
            _ => Outcome::Win,
        };
        Standing { outcome, reason: if finished { super::FINISHED } else { Reason::ROUND_LIMIT }, score }
    }

    pub fn explain(&self, seat: Seat) -> String {
        let card = self.players[seat.0].card;
        match self.best_rival(seat) {
            Some((rival, best)) => format!("scored {} against the {best} of {rival}", card.total()),
            None => format!("the round limit came with {} open", text::count(card.open.len(), "box")),
        }
    }

    fn seats_in_play(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.players.len()).filter(|seat| !self.players[seat.0].dropped_out)
    }

    fn best_rival(&self, seat: Seat) -> Option<(Seat, i64)> {
        let rivals = self.seats_in_play().filter(|&rival| rival != seat);
        rivals.map(|rival| (rival, self.players[rival.0].card.total())).max_by_key(|&(_, total)| total)
    }

    fn pass_the_dice(&mut self, log: &mut Log) {
        let later = self.seats_in_play().find(|&seat| seat > self.to_play);
        let first = self.seats_in_play().next();
        match (later, first) {
            (Some(seat), _) => self.to_play = seat,
            (None, Some(seat)) if self.round < self.last_round => {
                self.round += 1;
                self.to_play = seat;
            }
            _ => {
                self.is_over = true;
                log.say(Tone::Strong, || {
                    let totals = self.seats_in_play().map(|seat| self.players[seat.0].card.total());
                    format!("The game ends at {} points.", text::list(totals, "and"))
                });
            }
        }
    }

    fn narrate(&self, log: &mut Log, tone: Tone, deed: impl FnOnce() -> String) {
        log.say(tone, || match self.is_solitaire() {
            true => format!("The player {}.", deed()),
            false => format!("Seat {} {}.", self.to_play.0, deed()),
        });
    }
}
