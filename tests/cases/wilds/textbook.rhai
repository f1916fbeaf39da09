// A* as a textbook gives it: no tie-breaking, no bounds, and a whole new search on every turn.

fn init(me) {
    this.walls = #{};
    this.goal = me.position;
}

fn turn(me) {
    for dir in DIRECTIONS {
        this.walls[me.look(dir)[-1].position.key] = true;
    }
    let captives = me.listen().filter(|tile| tile.is_captive).map(|tile| tile.position);
    if !captives.contains(this.goal) {
        captives.sort(|a, b| me.distance_to(a) - me.distance_to(b));
        this.goal = captives.get(0) ?? me.find_exit();
    }
    let dir = this.first_step(me.position, this.goal);
    switch me.feel(dir).kind {
        "enemy" => attack(dir),
        "captive" => rescue(dir),
        _ => move(dir),
    }
}

fn first_step(start, goal) {
    let steps = #{};
    let first = #{};
    let closed = #{};
    let open = queue();
    steps[start.key] = 0;
    open.push(0, start);
    loop {
        let here = open.pop();
        if here == goal {
            return first[here.key];
        }
        if closed.contains(here.key) {
            continue;
        }
        closed[here.key] = true;
        for dir in DIRECTIONS {
            let next = here.step(dir);
            let cost = steps[here.key] + 1;
            if !this.walls.contains(next.key) && cost < (steps[next.key] ?? 1000000) {
                steps[next.key] = cost;
                first[next.key] = first[here.key] ?? dir;
                open.push(cost + abs(next.x - goal.x) + abs(next.y - goal.y), next);
            }
        }
    }
}
