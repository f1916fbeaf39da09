// pack: yatzy
// Never rerolls, and takes the most points on offer.

fn turn(me) {
    score(richest_box(me))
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
