// pack: algorithms
//
// Every exercise, and a warrior that uses them. This is the script as it
// stands after the last level, where the three searches have become one.

fn backwards(list) {
    let result = [];
    while !list.is_empty() {
        result.push(list.pop());
    }
    result
}

fn tally(words) {
    let counts = #{};
    for word in words {
        counts[word] = (counts[word] ?? 0) + 1;
    }
    counts
}

fn distinct(items) {
    set(items).to_array()
}

fn route_to(came_from, goal) {
    let places = [goal];
    while places[-1] in came_from {
        places.push(came_from[places[-1]]);
    }
    backwards(places)
}

fn reachable(start, neighbours) {
    let seen = set([start]);
    let waiting = [start];
    while !waiting.is_empty() {
        for next in neighbours.call(waiting.pop()) {
            if seen.add(next) {
                waiting.push(next);
            }
        }
    }
    seen.to_array()
}

fn cheapest_first(roads) {
    let waiting = queue();
    for road in roads {
        waiting.push(road.cost, road.to);
    }
    roads.map(|road| waiting.pop())
}

fn manhattan(a, b) {
    abs(a.x - b.x) + abs(a.y - b.y)
}

// Breadth-first search is Dijkstra's where every road costs the same.
fn bfs(start, goal, neighbours) {
    dijkstra(start, goal, |place| neighbours.call(place).map(|next| #{ to: next, cost: 1 }))
}

// Dijkstra's search is A* with no idea of how far the goal is.
fn dijkstra(start, goal, roads) {
    astar(start, goal, roads, |place| 0)
}

fn astar(start, goal, roads, estimate) {
    // The cheapest known way to each place: what it costs, and its last step.
    let best = table();
    let came_from = table();
    let waiting = queue();
    best[start] = 0;
    waiting.push(0, start);
    while !waiting.is_empty {
        let place = waiting.pop();
        // Only now is it certain that no cheaper way to the goal is still waiting.
        if place == goal {
            return route_to(came_from, goal);
        }
        for road in roads.call(place) {
            let cost = best[place] + road.cost;
            if road.to !in best || cost < best[road.to] {
                best[road.to] = cost;
                came_from[road.to] = place;
                waiting.push(cost + estimate.call(road.to), road.to);
            }
        }
    }
}

// The positions to step on, from the next one to the exit. A tile that
// has not been seen is taken for floor.
fn plan(me, forbidden) {
    let blows = table();
    for tile in me.listen() {
        blows[tile.position] = tile.health;
        if tile.unit == "sleeper" {
            for dir in DIRECTIONS {
                forbidden.add(tile.position.step(dir));
            }
        }
    }
    let roads = |place| {
        let found = [];
        for dir in DIRECTIONS {
            let next = place.step(dir);
            if next !in forbidden {
                found.push(#{ to: next, cost: 1 + (blows[next] ?? 0) });
            }
        }
        found
    };
    let exit = me.find_exit();
    astar(me.position, exit, roads, |place| manhattan(place, exit)).extract(1)
}

fn init(me) {
    this.walls = set();
    this.plan = [];
}

fn turn(me) {
    for dir in DIRECTIONS {
        let wall = me.look(dir)[-1].position;
        if this.walls.add(wall) && wall in this.plan {
            this.plan = [];
        }
    }
    if this.plan.is_empty() {
        this.plan = plan(me, this.walls);
    }
    let dir = me.direction_of(this.plan[0]);
    if me.feel(dir).is_enemy {
        return attack(dir);
    }
    this.plan.shift();
    move(dir)
}
