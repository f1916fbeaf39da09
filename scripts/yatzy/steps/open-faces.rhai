// pack: yatzy
// For the upper section: collects only a face whose box is still open.

fn turn(me) {
    for pair in counts(me.dice) {
        let face = pair[0];
        let box = BOXES[face - 1];
        if box in me.open {
            return if me.rolls_left > 0 { keep(me.dice.filter(|die| die == face)) } else { score(box) };
        }
    }
    // No die is of any use.
    if me.rolls_left > 0 { keep([]) } else { score(me.open[0]) }
}
