// pack: hex

// Send each stack after an enemy that it beats, around those that it doesn't.
fn turn(me) {
    let steps = queue();
    for step in me.moves() {
        let force = me.hex(step.from).army;
        let next = me.hex(step.to);
        if next.owner == "me" || !beats(force, next.army) {
            continue;
        }
        for prey in me.theirs {
            if beats(force, prey.army) {
                steps.push(me.distance(step.to, prey.id), step);
            }
        }
    }
    steps.pop() ?? hold()
}

fn beats(force, enemy) {
    battle(force, enemy).winner == "attacker"
}
