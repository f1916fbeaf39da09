// pack: war
// Sweeps the cards up in any order, so nobody can know its pile.

fn turn(me) {
    let cards = me.won;
    cards.shuffle();
    stack(cards)
}
