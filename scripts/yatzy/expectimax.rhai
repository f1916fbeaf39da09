// pack: yatzy

// Expectimax: looks at every way that the round can go. Where I choose, a position is worth its best
// choice, and where the dice choose, the mean of their outcomes. The search stops when a box is filled,
// and `outlook` estimates the rest of the game from there.

// What an open box adds to the rest of the game: the first number if it is the only one, and the second on
// top of that for each step of ln(open boxes), because a box that can wait for its dice is worth more.
// These and the three numbers below were fitted to the values of perfect play.
const WORTH = #{
    ones: [2.2, 0.4], twos: [4.2, 0.1], threes: [4.8, 0.8], fours: [6.4, 1.4], fives: [8.4, 1.7], sixes: [11.9, 1.3],
    one_pair: [11.4, 1.6], two_pairs: [12.9, 3.0], three_of_a_kind: [11.3, 2.0], four_of_a_kind: [5.7, 2.7],
    small_straight: [3.1, 1.5], large_straight: [4.7, 1.5], full_house: [7.6, 3.6], chance: [24.5, 0.8], yatzy: [2.3, 3.9],
};
const USUAL_DICE = 2.77;        // how many dice an upper box gets, when the bonus depends on it
const PATIENCE = 0.2;           // and how many more for each step of ln(open boxes)
const LUCK = 0.48;              // how far that number varies

const FACES = #{ ones: 1, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6 };

// The order of the dice doesn't matter, so a hand of up to five is one number whose digits count the faces:
// 200101 is two sixes, a three and a one. That leaves 462 hands, where there are 7,776 throws of five dice.
const DIE = [0, 1, 10, 100, 1_000, 10_000, 100_000];
const DICE = all_hands();       // for each hand, its dice; the smallest hands come first
const KEEPS = all_keeps();      // for each hand of five, the hands that can be kept of it

fn turn(me) {
    // The whole round is searched at its first roll, from the last roll back, so that each value is worked
    // out once however many ways lead to it. `this.means[n]` has the value of each hand that can be kept
    // with n rerolls left after the coming one.
    if me.rolls_left == 2 {
        this.worth = box_values(me.open, me.upper);
        let last = roll(fill_best_box(this.worth));
        this.means = [last, roll(keep_best_dice(last))];
    }
    let dice = me.dice;
    if me.rolls_left > 0 {
        let hand = dice.map(|face| DIE[face]).sum();
        let means = this.means[me.rolls_left - 1];
        let kept = KEEPS[hand].max_by(|kept| means[kept]);
        if kept != hand { return keep(DICE[kept]); }
    }
    let worth = this.worth;
    score(me.open.max_by(|box| worth[box][score_of(box, dice)]))
}

// My last choice. Each hand of five is worth its best box.
fn fill_best_box(worth) {
    let values = table();
    let open = worth.keys();
    for hand in KEEPS {
        let dice = DICE[hand];
        values[hand] = open.map(|box| worth[box][score_of(box, dice)]).max();
    }
    values
}

// The dice's choice. Given the values of the hands of five, it adds those of the smaller hands:
// each is worth the mean of the six hands that one more die makes of it.
fn roll(values) {
    let hands = DICE.keys();
    hands.reverse();
    for hand in hands {
        if hand !in values {
            let total = 0.0;
            for face in 1..=6 { total += values[hand + DIE[face]]; }
            values[hand] = total / 6.0;
        }
    }
    values
}

// My choice before a reroll. Each hand of five is worth the best that can be kept of it.
fn keep_best_dice(means) {
    let values = table();
    for hand in KEEPS {
        values[hand] = KEEPS[hand].map(|kept| means[kept]).max();
    }
    values
}

// Gives `worth[box][points]`: those points, and the outlook once they have gone into that box.
fn box_values(open, upper) {
    let worth = #{};
    for box in open {
        let others = open.filter(|other| other != box);
        let later = outlook(others, upper);
        let face = FACES[box];
        worth[box] = [];
        for points in 0..=50 {
            // Points in the upper section also bring the bonus nearer.
            if face != () && points % face == 0 && points <= 5 * face { later = outlook(others, upper + points); }
            worth[box].push(points + later);
        }
    }
    worth
}

// An estimate of the points still to come, with the bonus, when `open` is left and `upper` has been scored.
fn outlook(open, upper) {
    let time = ln(max(open.len, 1).to_float());
    let boxes = open.map(|box| WORTH[box][0] + WORTH[box][1] * time).sum();
    let faces = open.map(|box| FACES[box] ?? 0);
    boxes + 50.0 * bonus_chance(63 - upper, faces, USUAL_DICE + PATIENCE * time)
}

// The chance that the boxes of `faces` bring the `missing` points, if each usually gets that many `dice`.
fn bonus_chance(missing, faces, dice) {
    if missing <= 0 { return 1.0; }
    if missing > 5 * faces.sum() { return 0.0; }
    let spread = LUCK * sqrt(faces.map(|face| face * face).sum().to_float());
    1.0 / (1.0 + exp((missing - dice * faces.sum()) / spread))
}

fn all_hands() {
    let hands = table();
    hands[0] = [];
    for size in 1..=5 {
        for hand in hands.keys() {
            for face in 1..=6 { hands[hand + DIE[face]] = hands[hand] + [face]; }
        }
    }
    hands
}

fn all_keeps() {
    let keeps = table();
    for hand in DICE.keys().filter(|hand| DICE[hand].len == 5) {
        // Each die may be kept or not. The set drops the repeats that equal dice give.
        let parts = set([0]);
        for face in DICE[hand] {
            for part in parts { parts.add(part + DIE[face]); }
        }
        keeps[hand] = parts.to_array();
    }
    keeps
}
