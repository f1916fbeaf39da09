// pack: yatzy
// Weighs a few plans by their odds: collect a face, fill a straight, make a full house, or score now.
// A plan is worth the mean of its endings, and an ending is worth its points less its box's price.

// A box can be filled only once, so using it has a price: about what it would add to a later round.
const PRICES = #{
    ones: 2, twos: 4, threes: 6, fours: 8, fives: 10, sixes: 12,
    one_pair: 12, two_pairs: 15, three_of_a_kind: 13, four_of_a_kind: 11,
    small_straight: 4, large_straight: 7, full_house: 13, chance: 24, yatzy: 7,
};
// No points can make up for this, so no plan aims at a box that is filled.
const FILLED = 1000;
// Three of each face just earns the bonus, so each point above or below that counts this much extra.
const BONUS_WEIGHT = 2;

const FACES = #{ ones: 1, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6 };
// The lower box for each number of dice alike.
const ALIKE = ["", "", "one_pair", "three_of_a_kind", "four_of_a_kind", "yatzy"];
const STRAIGHTS = [
    #{ box: "small_straight", faces: [1, 2, 3, 4, 5], points: 15 },
    #{ box: "large_straight", faces: [2, 3, 4, 5, 6], points: 20 },
];

// By rolls left, then by dice rolled: the chance of getting 0, 1, 2, ... more of one face.
const HIT_ODDS = [[], hit_odds(1.0 / 6.0), hit_odds(11.0 / 36.0)];
// By rolls left, then by faces missing: the chance of filling a straight.
const STRAIGHT_ODDS = [[], [1.0, 0.167, 0.056, 0.028, 0.019, 0.015], [1.0, 0.306, 0.164, 0.115, 0.096, 0.089]];

fn turn(me) {
    if me.rolls_left == 2 {
        this.price_boxes(me);
        this.value_faces();
    }
    let dice = me.dice;
    let best = this.score_now(me.open, dice);
    if me.rolls_left > 0 {
        let plans = this.face_plans(dice, me.rolls_left)
            + this.straight_plans(dice, me.rolls_left)
            + this.house_plans(dice, me.rolls_left);
        for plan in plans {
            if plan.worth > best.worth { best = plan; }
        }
    }
    best.action
}

// Sets this round's prices, what an upper point is worth, and the worth of a round that fails.
fn price_boxes(me) {
    let open = me.open;
    let reach = me.upper;
    for box in open { reach += 5 * (FACES[box] ?? 0); }
    let extra = if me.upper < 63 && reach >= 63 { BONUS_WEIGHT } else { 0 };

    this.upper_rate = 1 + extra;
    this.price = PRICES;
    this.failure = -FILLED;
    for box in BOXES {
        if box in open {
            this.price[box] += extra * 3 * (FACES[box] ?? 0);
            let scraps = if box == "chance" { 19 } else { 1 };
            this.failure = max(this.failure, scraps - this.price[box]);
        } else {
            this.price[box] = FILLED;
        }
    }
}

// Sets `this.worth[face][count]`: the worth of ending the round with that many of that face.
fn value_faces() {
    this.worth = [[]];
    for face in 1..=6 {
        let upper_price = this.price[BOXES[face - 1]];
        let row = [];
        let lower = this.failure;
        for count in 0..=5 {
            let points = face * count;
            if count >= 2 {
                lower = max(lower, (if count == 5 { 50 } else { points }) - this.price[ALIKE[count]]);
            }
            let chance = points + 3.5 * (5 - count) - this.price.chance;
            row.push(max(max(lower, points * this.upper_rate - upper_price), chance));
        }
        this.worth.push(row);
    }
}

fn score_now(open, dice) {
    let best = "";
    let most = -FILLED;
    for box in open {
        let rate = if box in FACES { this.upper_rate } else { 1 };
        let worth = score_of(box, dice) * rate - this.price[box];
        if worth > most {
            best = box;
            most = worth;
        }
    }
    #{ action: score(best), worth: most }
}

fn face_plans(dice, rolls) {
    let held = [[], [], [], [], [], [], []];
    for die in dice { held[die].push(die); }
    let plans = [];
    for face in 1..=6 {
        let count = held[face].len();
        let worth = 0.0;
        for (odds, hits) in HIT_ODDS[rolls][5 - count] {
            worth += odds * this.worth[face][count + hits];
        }
        plans.push(#{ action: keep(held[face]), worth: worth });
    }
    plans
}

fn straight_plans(dice, rolls) {
    let plans = [];
    for straight in STRAIGHTS {
        let price = this.price[straight.box];
        if price == FILLED { continue; }
        let held = [];
        for face in straight.faces {
            if dice.contains(face) { held.push(face); }
        }
        let odds = STRAIGHT_ODDS[rolls][5 - held.len()];
        plans.push(#{ action: keep(held), worth: odds * (straight.points - price) + (1 - odds) * this.failure });
    }
    plans
}

// Keeps two pairs, hoping that the fifth die matches either.
fn house_plans(dice, rolls) {
    let groups = counts(dice);
    if groups.len() < 2 || groups[1][1] < 2 { return []; }
    let a = groups[0][0];
    let b = groups[1][0];
    let miss = max(2 * (a + b) - this.price.two_pairs, max(this.worth[a][2], this.worth[b][2]));
    let odds = if rolls == 2 { 5.0 / 18.0 } else { 1.0 / 6.0 };
    let worth = (1 - 2 * odds) * miss;
    for face in [a, b] {
        let house = 2 * (a + b) + face - this.price.full_house;
        worth += odds * max(miss, max(house, this.worth[face][3]));
    }
    [#{ action: keep([a, a, b, b]), worth: worth }]
}

// For 0 to 5 dice that each hit with the chance `p`: the chance of each number of hits.
fn hit_odds(p) {
    let rows = [[1.0]];
    for dice in 1..=5 {
        let row = [0.0];
        for odds in rows[-1] {
            row[-1] += odds * (1 - p);
            row.push(odds * p);
        }
        rows.push(row);
    }
    rows
}

// The answer to the katas, where `score_of` is off.
fn points(box, dice) {
    let tally = [0, 0, 0, 0, 0, 0, 0];
    let sum = 0;
    for die in dice {
        tally[die] += 1;
        sum += die;
    }
    switch box {
        "one_pair" => 2 * highest_with(tally, 2),
        "two_pairs" => {
            let pairs = [1, 2, 3, 4, 5, 6].filter(|face| tally[face] >= 2);
            if pairs.len() == 2 { 2 * (pairs[0] + pairs[1]) } else { 0 }
        }
        "three_of_a_kind" => 3 * highest_with(tally, 3),
        "four_of_a_kind" => 4 * highest_with(tally, 4),
        "small_straight" => if tally == [0, 1, 1, 1, 1, 1, 0] { 15 } else { 0 },
        "large_straight" => if tally == [0, 0, 1, 1, 1, 1, 1] { 20 } else { 0 },
        "full_house" => if 3 in tally && 2 in tally { sum } else { 0 },
        "chance" => sum,
        "yatzy" => if 5 in tally { 50 } else { 0 },
        _ => FACES[box] * tally[FACES[box]],
    }
}

// The highest face that at least `count` dice show, or 0.
fn highest_with(tally, count) {
    for face in [6, 5, 4, 3, 2, 1] {
        if tally[face] >= count { return face; }
    }
    0
}
