// pack: hex

// Ask `battle` first, and attack only with a stack that wins.
fn turn(me) {
    for step in me.moves() {
        let target = me.hex(step.to);
        if target.owner == "enemy" && battle(me.hex(step.from).army, target.army).winner == "attacker" {
            return step;
        }
    }
    hold()
}
