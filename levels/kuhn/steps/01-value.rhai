// Bets only with the card that can't lose.

fn turn(me) {
    if "call" in me.moves() {
        "call"
    } else if me.view.card == "K" {
        "bet"
    } else {
        "check"
    }
}
