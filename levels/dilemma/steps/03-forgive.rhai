// Tit for Two Tats: defects only when the rival has defected twice running.

fn turn(me) {
    let lately = me.view.played[1 - me.seat].extract(-2);
    if lately == ["defect", "defect"] { "defect" } else { "cooperate" }
}
