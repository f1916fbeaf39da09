// pack: pig
//
// `turn` is called before each roll. Return "roll" to risk the pot,
// or "hold" to bank it. A turn always begins with a roll.
// `me.view.pot` is what you have at stake.

fn turn(me) {
    me.moves().pick()
}
