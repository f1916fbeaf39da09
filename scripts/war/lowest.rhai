// pack: war
// Puts the lowest card first.

fn turn(me) {
    let cards = me.won;
    cards.sort(|a, b| a.rank - b.rank);
    stack(cards)
}
