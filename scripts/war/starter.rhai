// pack: war
//
// `turn` is called whenever you win a battle. Return the cards of `me.won` in the order
// in which you want to draw them again. The API (`rhaid api war`) lists all that `me` knows.

fn turn(me) {
    let cards = me.won;
    cards.shuffle();
    stack(cards)
}
