// Bets with the king, and folds the card that can't win.

fn turn(me) {
    let card = me.view.card;
    if "call" in me.moves() {
        if card == "J" { "fold" } else { "call" }
    } else {
        if card == "K" { "bet" } else { "check" }
    }
}
