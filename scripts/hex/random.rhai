// pack: hex

// Random: buys a lot of anything that it can afford, and marches anywhere.
fn turn(me) {
    let step = me.moves().pick();
    let offers = me.purchases();
    if offers.is_empty() {
        return step;
    }
    // The match may end with this turn, but the bank of that position is still right.
    let purchase = offers.pick();
    [purchase, deploy(step.from, me.after(purchase).bank), step]
}
