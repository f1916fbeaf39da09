// pack: war
// Puts the highest card first, so that strong cards come round sooner.

fn turn(me) {
    let cards = me.won;
    cards.sort(|a, b| b.rank - a.rank);
    stack(cards)
}
