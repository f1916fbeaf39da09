// pack: tictactoe
//
// `turn` is called when you are to move. Return the number of an
// empty square:
//
//     0 1 2
//     3 4 5
//     6 7 8

fn turn(me) {
    me.moves().pick()
}
