// An equilibrium: no rival can expect to win chips from it, even one that has read this file.

fn thirds(count, choice, otherwise) {
    if rand(1, 3) <= count { choice } else { otherwise }
}

fn turn(me) {
    let view = me.view;
    switch [view.card, "bet" in view.bets] {
        ["K", false] => "bet",
        ["K", true] => "call",
        ["Q", false] => "check",
        // Going first, it checks no king, so its queen has to call more often to deter a bluff.
        ["Q", true] => thirds(if view.first == me.seat { 2 } else { 1 }, "call", "fold"),
        ["J", false] => thirds(1, "bet", "check"),
        ["J", true] => "fold",
    }
}
