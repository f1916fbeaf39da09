// Bets with the jack as if it were the king, and believes every bet of the rival's.

fn turn(me) {
    let card = me.view.card;
    if "call" in me.moves() {
        if card == "K" { "call" } else { "fold" }
    } else {
        if card == "Q" { "check" } else { "bet" }
    }
}
