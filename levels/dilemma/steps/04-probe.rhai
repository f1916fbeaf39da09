// Defects once to see what happens. It goes on defecting until the rival hits back, and from
// then on plays Tit for Two Tats.

fn turn(me) {
    let theirs = me.view.played[1 - me.seat];
    let is_meek = !("defect" in theirs);
    let is_hostile = theirs.len >= 4 && !("cooperate" in theirs.extract(-3));
    if is_meek || is_hostile { "defect" } else { "cooperate" }
}
