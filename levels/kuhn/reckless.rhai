// Bets or calls with every card.

fn turn(me) {
    if "call" in me.moves() { "call" } else { "bet" }
}
