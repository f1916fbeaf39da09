// pack: kuhn
//
// `turn` is called when you are to act. Return "check" or "bet", or
// when you face a bet, "fold" or "call". `me.moves()` says which.
// `me.view.card` is your card: "J", "Q" or "K".

fn turn(me) {
    me.moves().pick()
}
