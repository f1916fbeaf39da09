// Wins when it can, and otherwise plays at random.

fn turn(me) {
    let wins = me.moves().filter(|square| me.after(square).outcome == "win");
    if wins.is_empty { me.moves().pick() } else { wins[0] }
}
