// pack: yatzy
// Collects the commonest face, then takes the box where the dice beat its price by most.

// A box can be filled only once, so using it has a price: about what it would add to a later round.
const PRICES = #{
    ones: 2, twos: 4, threes: 6, fours: 8, fives: 10, sixes: 12,
    one_pair: 12, two_pairs: 15, three_of_a_kind: 13, four_of_a_kind: 11,
    small_straight: 4, large_straight: 7, full_house: 13, chance: 24, yatzy: 7,
};
const FACES = #{ ones: 1, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6 };

fn turn(me) {
    if me.rolls_left == 0 {
        return score(best_box(me));
    }
    let face = counts(me.dice)[0][0];
    keep(me.dice.filter(|die| die == face))
}

fn best_box(me) {
    let best = "";
    let most = -1000;
    for box in me.open {
        let points = score_of(box, me.dice);
        let gain = points - PRICES[box];
        // Three of each face just earns the bonus, so each point above or below that counts extra.
        if box in FACES && me.upper < 63 {
            gain += 2 * (points - 3 * FACES[box]);
        }
        if gain > most {
            best = box;
            most = gain;
        }
    }
    best
}
