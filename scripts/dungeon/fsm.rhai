// pack: dungeon
// A finite state machine. The warrior is always in one state, which says what to do and when to change.
//
//     explore --enemy near--> fight --weak--> flee --safe--> rest --healed--> explore
//
// Any state but `flee` goes to `fight` when an enemy is near, and a fight that is won goes to `rest`.

fn init(me) {
    this.state = "explore";
}

fn turn(me) {
    let enemy = DIRECTIONS.find(|dir| me.feel(dir).is_enemy);
    let next = next_state(this.state, me, enemy);
    if next != this.state {
        print(`${this.state} -> ${next}`);
        this.state = next;
    }

    switch this.state {
        "explore" => explore(me),
        "fight" => attack(enemy),
        "flee" => if me.inventory.contains("potion") { heal() } else { move(opposite(enemy)) },
        "rest" => heal(),
    }
}

// All of the transitions, in one place.
fn next_state(state, me, enemy) {
    let threatened = enemy != ();
    let hurt = me.health < me.max_health;
    switch state {
        "explore" | "rest" if threatened => "fight",
        "explore" | "rest" if hurt => "rest",
        "explore" | "rest" => "explore",
        "fight" | "flee" if !threatened => if hurt { "rest" } else { "explore" },
        "fight" | "flee" => if is_weak(me) { "flee" } else { "fight" },
    }
}

// Whether another blow like the last one would be the end.
fn is_weak(me) {
    me.health <= max(1, me.history[-1].health - me.health)
}

fn explore(me) {
    if me.look_down().is_item {
        return pickup();
    }
    for kind in ["item", "exit"] {
        let way = DIRECTIONS.find(|dir| me.look(dir).some(|tile| tile.kind == kind));
        if way != () {
            return move(way);
        }
    }
    let ways = DIRECTIONS.filter(|dir| me.feel(dir).is_free);
    ways.sort(|a, b| me.visits(me.feel(a).position) - me.visits(me.feel(b).position));
    if ways.is_empty() { wait() } else { move(ways[0]) }
}
