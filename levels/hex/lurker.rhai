// Looks weak, and waits. When a neighbor could be beaten by spending the whole stock on
// swordsmen, it does so.
fn turn(me) {
    let lots = min(me.stock.gold, me.stock.metal) / 10;
    let recruits = army(10 * lots, 0, 0);
    for step in me.moves() {
        let target = me.hex(step.to);
        if target.owner == "enemy" && battle(me.hex(step.from).army + recruits, target.army).winner == "attacker" {
            return [buy("swordsmen", lots), deploy(step.from, recruits), step];
        }
    }
    hold()
}
