// pack: yatzy
// Collects the commonest face with both rerolls, then takes the most points on offer.

fn turn(me) {
    if me.rolls_left == 0 {
        return score(richest_box(me));
    }
    let face = counts(me.dice)[0][0];
    keep(me.dice.filter(|die| die == face))
}

// The earliest box wins a tie.
fn richest_box(me) {
    let best = "";
    let most = -1;
    for box in me.open {
        let points = score_of(box, me.dice);
        if points > most {
            best = box;
            most = points;
        }
    }
    best
}
