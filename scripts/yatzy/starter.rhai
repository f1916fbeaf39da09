// pack: yatzy

// The first levels are katas: they ask what five dice are worth in a box.
// `box` is a name, such as "sixes", and `dice` is an array, such as [6, 2, 6, 1, 4].
fn points(box, dice) {
    0
}

// The later levels are games, which call this after every roll.
// Return `keep([faces])` to roll the other dice again, or `score(box)` to fill a box.
fn turn(me) {
    score(me.open[0])
}
